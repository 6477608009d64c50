-- Any bytes as the choices that make a function for node:animate, and its crowd.
local folder = arg[0]:match("^(.*)/fuzz/") .. "/api/"
package.preload.animate_formulas = assert(loadfile(folder .. "animate_formulas.lua"))
local make_twins = dofile(folder .. "animate_twins.lua")

-- A formula is no file of the script's, so the API's errors have the line of its caller.
local function without_place(problem) return problem and (problem:gsub("^.-:%d+: ", "")) end

-- `run(handler, dt, t)` does what a frame would.
function _G.compare(input, run)
  local at = 0
  local twins = make_twins(function(n)
    at = at + 1
    return (input:byte(at) or 0) % n + 1
  end)
  local handler = twins.animate()
  for frame = 1, 4 do
    local wanted = without_place(twins.loop(0.25, frame / 4))
    local got = without_place(select(2, pcall(run, handler, 0.25, frame / 4)))
    assert(got == wanted, ("the error was %s, not %s, in\n%s"):format(got, wanted, twins.formula))
    if got then break end
    twins.compare()
    twins.change(frame)
  end
  handler:cancel()
  twins.remove()
end
