-- What happens over time: `after`, `every`, `task` and `wait`, and the clock that tweens share.

---@type table
local globals = ...
local vm = _ENV.vm

---@class Handle
---@field cancel fun()
---@field done boolean

---@class Action Anything that has a handle.
---@field handle Handle
---@field source integer the line that started it
---@field done boolean
---@field start number
---@field seconds number from `start` until it is due
---@field advance? fun(action: Action, elapsed: number) called each frame until then
---@field fire fun(action: Action) called when it is due
---@field release? fun(action: Action) called when it ends, in whatever way
---@field waiters? Task[]
---@field is_woken? boolean what it waited for has ended, and put it among those that are due

---@class Task: Action
---@field thread thread
---@field resume function

-- Times this close are the same, so that rounding never costs a frame.
local SLACK = 1e-7
local ONE_FRAME = 2 * SLACK
local NEVER = math.huge
local EMPTY = {}

local now, now_error, last_dt = 0.0, 0.0, 0.0
---@type number? When the running action was due. What it starts counts from then, without drift.
local due_time
local between_frames = false

---@type Action[], Action[]
local animations, timers = {}, {}
---@type Action[] Started by input, which belongs to the coming frame.
local from_input = {}
---@type Action[] To be fired in this frame.
local due = {}
local any_ended = false

---@type table<Handle, Action>
local action_of = setmetatable({}, { __mode = "k" })
---@type table<thread, Task>
local task_of = setmetatable({}, { __mode = "k" })

local timeline = {}

local Handle = { __metatable = "handle" }

function Handle.__index(handle, key)
  if key == "done" then return action_of[handle].done end
end

function Handle.__newindex(_, key)
  if key == "done" then error("handle.done is read only; to end it, call handle:cancel()") end
  error("handle has no property '" .. tostring(key) .. "'")
end

function Handle.__pairs(handle) return pairs { cancel = handle.cancel, done = handle.done } end

--- Refuses any of `...`, which are the arguments after the first `most`, that is not nil.
---@param signature string
---@param most integer
function timeline.limit_arguments(signature, most, ...)
  for surplus = select("#", ...), 1, -1 do
    if select(surplus, ...) ~= nil then
      local noun = most == 1 and "argument" or "arguments"
      error(string.format("%s takes %d %s, not %d", signature, most, noun, most + surplus))
    end
  end
end

---@param action Action
---@param seconds number
local function schedule(action, seconds)
  -- Time that has been missed altogether is not caught up.
  action.start = due_time and due_time + seconds > now + SLACK and due_time or now
  action.seconds = seconds
  if between_frames then from_input[#from_input + 1] = action end
end

---@param action Action
function timeline.finish(action)
  if action.done then return end
  action.done, any_ended = true, true
  for _, waiter in ipairs(action.waiters or EMPTY) do
    waiter.start, waiter.seconds, waiter.is_woken = due_time or now, 0, true
    due[#due + 1] = waiter
    if between_frames then from_input[#from_input + 1] = waiter end
  end
  if action.release then action.release(action) end
end

local finish = timeline.finish

--- Makes an action of a table that has its `fire`.
---@param action table
---@param seconds number
---@return Handle
function timeline.add(action, seconds)
  action.source, action.done = vm.source(), false
  local function cancel(first, ...) -- which may be a handler, whatever that is given
    if first == action.handle then timeline.limit_arguments("handle:cancel()", 0, ...) end
    finish(action)
  end
  action.handle = setmetatable({ cancel = cancel }, Handle)
  action_of[action.handle] = action
  schedule(action, seconds)
  table.insert(action.advance and animations or timers, action)
  return action.handle
end

---@param name string
---@param seconds any
function timeline.check_seconds(name, seconds)
  if type(seconds) == "number" and seconds >= 0 then return end
  local found = type(seconds) == "number" and tostring(seconds) or type(seconds)
  error(name .. " needs a number of seconds, 0 or more, not " .. found)
end

---@param name string
---@param body any
local function check_function(name, body)
  if type(body) ~= "function" then error(name .. " needs a function to run, not " .. type(body)) end
end

globals.after = vm.expose(function(seconds, body, ...)
  timeline.limit_arguments("after(seconds, action)", 2, ...)
  timeline.check_seconds("after", seconds)
  check_function("after", body)
  local function fire_once(action)
    body()
    finish(action)
  end
  return timeline.add({ fire = fire_once }, seconds)
end)

globals.every = vm.expose(function(seconds, body, ...)
  timeline.limit_arguments("every(seconds, action)", 2, ...)
  timeline.check_seconds("every", seconds)
  check_function("every", body)
  local function fire_again(action)
    -- Ticks that fell within this frame are dropped, and the rhythm stays.
    local tick = due_time or now
    local dropped = seconds > SLACK and math.floor((now + SLACK - tick) / seconds)
    action.start = dropped and tick + dropped * seconds or now
    body()
  end
  return timeline.add({ fire = fire_again }, seconds)
end)

---@param task Task
local function close_task(task)
  if coroutine.status(task.thread) ~= "suspended" then return end
  local closed, problem = coroutine.close(task.thread)
  if not closed then error(problem, 0) end
end

---@param task Task
local function resume_task(task, ...)
  schedule(task, ONE_FRAME) -- unless `wait` says otherwise, as after a bare coroutine.yield
  task.resume(...)
  if task.done then
    close_task(task) -- it cancelled itself
  elseif coroutine.status(task.thread) == "dead" then
    finish(task)
  end
end

---@param task Task
local function fire_task(task)
  if coroutine.status(task.thread) == "dead" then return finish(task) end -- its error was caught
  resume_task(task, last_dt)
end

globals.task = vm.expose(function(body, ...)
  check_function("task", body)
  local task = { fire = fire_task, release = close_task }
  task.resume = coroutine.wrap(function(...)
    task.thread = coroutine.running()
    task_of[task.thread] = task
    body(...)
  end)
  local handle = timeline.add(task, NEVER)
  resume_task(task, ...)
  return handle
end)

globals.wait = vm.expose(function(what, ...)
  timeline.limit_arguments("wait(what)", 1, ...)
  local task, other = task_of[coroutine.running()], action_of[what]
  if not task then error("wait works only inside a task: task(function() ... wait(1) ... end)") end
  if other then
    if other == task then error("a task cannot wait for itself") end
    if other.done then return end
    other.waiters = other.waiters or {}
    table.insert(other.waiters, task)
    schedule(task, NEVER)
  elseif getmetatable(what) == "voice" then -- whose end moves with its pitch
    local dt
    while not what.done do
      dt = coroutine.yield()
    end
    return dt
  elseif type(what) == "number" then
    timeline.check_seconds("wait", what)
    schedule(task, what)
  elseif what ~= nil then
    error("wait takes seconds, a tween, a timer, a task, a voice or nothing, not " .. type(what))
  end
  return coroutine.yield()
end)

---@param action Action
local function fire(action)
  due_time = action.start + action.seconds
  if due_time > now - SLACK or action.seconds == ONE_FRAME then due_time = now end
  vm.blame(action.source)
  action.fire(action)
  due_time = nil
end

local function advance_animations()
  local blame, deadline = vm.blame, now + SLACK
  for i = 1, #animations do
    local action = animations[i]
    if not action.done then
      if action.start + action.seconds <= deadline then
        fire(action)
      else
        blame(action.source)
        action.advance(action, now - action.start)
      end
    end
  end
end

---@param a Action
---@param b Action
local function is_due_before(a, b) return a.start + a.seconds < b.start + b.seconds - SLACK end

local function fire_timers()
  local deadline = now + SLACK
  for i = 1, #timers do
    local timer = timers[i]
    if timer.start + timer.seconds <= deadline and not timer.is_woken then due[#due + 1] = timer end
  end
  if #due == 0 then return end
  table.sort(due, is_due_before)
  for _, timer in ipairs(due) do -- which grows when a task that others wait for ends
    timer.is_woken = false
    if not timer.done then fire(timer) end
  end
  due = {}
end

---@param actions Action[]
local function drop_ended(actions)
  local count = 0
  for i = 1, #actions do
    local action = actions[i]
    actions[i] = nil
    if not action.done then
      count = count + 1
      actions[count] = action
    end
  end
end

---@param dt number
function timeline.begin_frame(dt)
  -- A compensated sum, so that hours of small steps still add up.
  local step = dt - now_error
  local sum = now + step
  now, now_error, last_dt = sum, (sum - now) - step, dt

  between_frames = false
  for i = #from_input, 1, -1 do
    from_input[i].start, from_input[i] = now, nil
  end
  advance_animations()
  fire_timers()
  vm.blame(0)
  if any_ended then
    drop_ended(animations)
    drop_ended(timers)
    any_ended = false
  end
end

---@return boolean busy whether anything is still to come
function timeline.end_frame()
  between_frames = true
  return #animations + #timers > 0
end

return timeline
