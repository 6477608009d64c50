---@meta
-- Keys, mouse and widgets
--
-- A key is named by its character in the user's layout, such as `a`, `1` or `+`, or is one of
-- `space`, `enter`, `escape`, `tab`, `backspace`, `delete`, `insert`, `home`, `end`, `page_up`,
-- `page_down`, `up`, `down`, `left`, `right`, `caps_lock`, `shift`, `ctrl`, `alt`, `super` and `f1`
-- to `f12`. Modifiers go in front, as in `ctrl+shift+s`. `physical:w` is whichever key lies where a
-- US keyboard has W. Letter case does not matter.
--
-- A gamepad's buttons are keys too, by their places on an Xbox pad: `pad:a`, `pad:b`, `pad:x`,
-- `pad:y`, `pad:up`, `pad:down`, `pad:left`, `pad:right`, `pad:start`, `pad:back`, `pad:guide`,
-- `pad:left_shoulder`, `pad:left_trigger`, `pad:left_stick` and their twins on the right.

--- Calls `handler` when the key goes down. `x` also fires with Shift, unless `shift+x` is bound.
--- Binding one of the window's own keys takes it over.
---@param key string
---@param handler fun()
---@param options? KeyOptions
---@return Handler
function on_key(key, handler, options) end

--- Calls `handler` when the key comes up, or the window loses focus while it is held.
---@param key string
---@param handler fun()
---@param options? KeyUpOptions
---@return Handler
function on_key_up(key, handler, options) end

--- For `on_key_up` and `key_down`.
---@class KeyUpOptions
--- What F1 says that the key does.
---@field help? string
---@field [string] NoSuchOption

--- For `on_key`.
---@class KeyOptions: KeyUpOptions
--- Whether it fires again while held. Default: `false`.
---@field repeats? boolean

--- Whether the key is held. A tap shorter than a frame counts for that frame.
---@param key string
---@param options? KeyUpOptions
---@return boolean
function key_down(key, options) end

--- Calls `handler` at each click with what is under the pointer, or nil. A drag is no click.
---@param handler fun(hit: Hit?, button: Button)
---@return Handler
function on_click(handler) end

--- The mouse's buttons.
---@alias Button "left"|"middle"|"right"

--- The pointer, as it is in this frame.
---@type Mouse
mouse = ...

--- Distances are in logical pixels.
---@class Mouse
--- Read only. From the left.
---@field x number
--- Read only. From the top.
---@field y number
--- Read only. How far right it moved in this frame.
---@field dx number
--- Read only. How far down it moved in this frame.
---@field dy number
--- Read only. The wheel's steps in this frame, positive away from the user.
---@field wheel number
--- Hides and holds it, in the middle of the picture, while `dx` and `dy` go on without limit.
--- Escape frees it, and a click locks it again: see [Games](games.md#locking-the-mouse).
--- Default: `false`.
---@field locked boolean
local Mouse = {}

--- Whether a button is held; the left one unless given.
---@param button? Button
---@return boolean
function Mouse:down(button) end

--- The gamepad, as it is in this frame. Several act as one.
---@type Pad
pad = ...

--- Each is 0 within a dead zone, and with no gamepad plugged in.
---@class Pad
--- Read only. The left stick, from -1 to 1 toward the right.
---@field left_x number
--- Read only. The same, upward.
---@field left_y number
--- Read only. The right stick, from -1 to 1 toward the right.
---@field right_x number
--- Read only. The same, upward.
---@field right_y number
--- Read only. From 0 to 1. Past a half, the key `pad:left_trigger` is down too.
---@field left_trigger number
--- Read only. Likewise.
---@field right_trigger number

---@class Ui
--- Makes widgets, in a panel at the top left. Those with an `object` and a `key` show and set
--- `object[key]`, where the object is a table, a node, a material, `scene` or `camera`.
ui = {}

--- A slider for a number.
---@param object table|userdata
---@param key string|integer
---@param min number
---@param max number
---@param options? WidgetOptions
---@return Handler
function ui.slider(object, key, min, max, options) end

--- A switch for a boolean.
---@param object table|userdata
---@param key string|integer
---@param options? WidgetOptions
---@return Handler
function ui.toggle(object, key, options) end

--- A menu of values. It reports every choice, even that of the current one.
---@param object table|userdata
---@param key string|integer
---@param choices any[]
---@param options? WidgetOptions
---@return Handler
function ui.menu(object, key, choices, options) end

--- A swatch that opens a colour picker. The value keeps its alpha, and its form: text stays text,
--- and a list a list.
---@param object table|userdata
---@param key string|integer
---@param options? WidgetOptions
---@return Handler
function ui.color(object, key, options) end

--- A button that calls `action`.
---@param text string|number
---@param action fun()
---@param options? WidgetOptions
---@return Handler
function ui.button(text, action, options) end

--- A line of text. A function is asked for it again as the scene runs.
---@param text string|number|(fun(): any)
---@param options? WidgetOptions
---@return Handler
function ui.text(text, options) end

--- For any widget.
---@class WidgetOptions
--- Its caption, in place of the key.
---@field label? string|number
--- What a slider moves by. With whole numbers for this, `min` and `max`, it gives integers.
---@field step? number
--- Called with the new value, after the user has set it.
---@field on_change? fun(value: any)
---@field [string] NoSuchOption
