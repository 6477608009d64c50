---@meta
-- Time and state
--
-- Handlers, tweens, timers and tasks all start afresh at each load. Only `keep` carries a script's
-- values through a save.

--- Calls `handler` in every frame, in the order registered, with the step and the clock. In a
--- window the step is at most 0.1. While paused it runs only after input or a reload, with dt = 0.
---@param handler fun(dt: number, t: number)
---@return Handler
function on_update(handler) end

--- Something that the script has begun.
---@class Cancellable
local Cancellable = {}

--- Ends it. A widget leaves the panel, and a tween stays where it is.
function Cancellable:cancel() end

--- Something that the script has registered.
---@class Handler: Cancellable
--- Read only. Whether it is from `animate`, and runs as vector code.
---@field compiled boolean
--- Read only. Why `animate` runs as a loop, with the line.
---@field reason string?

--- Glides the numbers, vectors, colours and lists of a node, table or other object to `goals`.
--- A newer tween takes a property over from an older one. `easing` is `"smooth"` unless given.
---@param object table|userdata
---@param seconds number
---@param goals table
---@param easing? EasingName|TweenOptions|(fun(share: number): number)
---@return Timer
function tween(object, seconds, goals, easing) end

--- In place of a tween's easing.
---@class TweenOptions
--- Its curve.
---@field easing? EasingName|(fun(share: number): number)
--- Seconds until it begins, from the values of that moment.
---@field delay? number
--- `true` starts it again and again, and `"back"` goes to and fro, until it is cancelled.
---@field loop? boolean|"back"
---@field [string] NoSuchOption

--- How far a tween with that easing has come after `share` of its time, which is held within 0..1.
---@param easing EasingName
---@param share number
---@return number
function ease(easing, share) end

--- A family's name alone eases in and out, but `back`, `elastic` and `bounce` only out. `in_quad`,
--- `easeInQuad` and the like are taken too; `ease_in`, `ease_out` and `ease_in_out` are quadratic.
---@alias EasingName "linear"|"smooth"
---| "sine"
---| "sine_in"
---| "sine_out"
---| "sine_in_out"
---| "quad"
---| "quad_in"
---| "quad_out"
---| "quad_in_out"
---| "cubic"
---| "cubic_in"
---| "cubic_out"
---| "cubic_in_out"
---| "quart"
---| "quart_in"
---| "quart_out"
---| "quart_in_out"
---| "quint"
---| "quint_in"
---| "quint_out"
---| "quint_in_out"
---| "expo"
---| "expo_in"
---| "expo_out"
---| "expo_in_out"
---| "circ"
---| "circ_in"
---| "circ_out"
---| "circ_in_out"
---| "back"
---| "back_in"
---| "back_out"
---| "back_in_out"
---| "elastic"
---| "elastic_in"
---| "elastic_out"
---| "elastic_in_out"
---| "bounce"
---| "bounce_in"
---| "bounce_out"
---| "bounce_in_out"

--- Calls `action` once, that much later.
---@param seconds number
---@param action fun()
---@return Timer
function after(seconds, action) end

--- Calls `action` at that interval, and at most once in a frame.
---@param seconds number
---@param action fun()
---@return Timer
function every(seconds, action) end

--- Runs `body` now, with the other arguments. Inside it, `wait` lets frames go by.
---@param body function
---@param ... any
---@return Timer
function task(body, ...) end

--- Pauses a task for some seconds, until a tween, timer, task or voice ends, or else for one
--- frame. It gives the step of the frame in which it wakes, or nothing if `what` had already ended.
---@param what? number|Timer|Voice
---@return number dt
function wait(what) end

--- A tween, a timer or a task.
---@class Timer: Cancellable
--- Read only. Whether it has ended or been cancelled.
---@field done boolean

--- A table that starts as `defaults`, and whose values carry through a save. It may hold numbers,
--- strings, booleans, vectors, matrices, colours and plain tables of those. Editing a default
--- resets that name, and editing one called `version` resets them all; F8 brings them back.
---@generic T: table
---@param defaults T
---@return T
function keep(defaults) end

--- A `keep` that lasts through F5 and from one window to the next, in the user's data folder.
--- Editing a default leaves a value that has changed as it is; editing `version` resets them all.
--- Without a window it starts from its defaults, and nothing is written.
---@generic T: table
---@param defaults T
---@return T
function store(defaults) end
