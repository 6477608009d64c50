-- Shaders as a script makes them, and the live table of their values.
local expect = require "expect"
local case, equal, near, fails, refuses =
  expect.case, expect.equal, expect.near, expect.fails, expect.refuses

case("shaders", function()
  local glow = shader { fragment = "void main () { gl_FragColor = vec4(1.0); }" }
  equal(material { shader = glow }.shader, glow)
  fails("vertex = ..., fragment = ... or both", shader, {})
  fails("has no main", shader, { fragment = "void mian() {}" })
  fails("gone%.frag", shader, { fragment = "gone.frag" })
  fails("did you mean 'position'", shader, { attributes = { postion = "p" } })
  fails("shader must be a shader", material, { shader = "a.frag" })
end)

case("uniforms read back as they were set", function()
  local given = { gain = 2, on = false, shift = vec3(1, 2, 3), wall = "builtin:uv", tint = "red" }
  local c = cube { material = material { uniforms = given } }
  given.gain = 9
  collectgarbage()
  local u = c.material.uniforms
  equal({ u.gain, u.on, u.shift, u.wall }, { 2, false, vec3(1, 2, 3), texture("builtin:uv") })
  near(u.tint, { 1, 0, 0, 1 })
  u.gain, u.tint = 3, nil
  local names = {}
  for name in pairs(u) do
    names[#names + 1] = name
  end
  equal({ u.gain, names }, { 3, { "gain", "on", "shift", "wall" } })
  c.material.uniforms = { other = 1 }
  equal({ u.other, u.gain }, { 1 })
end)

case("structs and arrays are live", function()
  local u =
    material { uniforms = { lamps = { { power = 1 }, { power = 2 } }, w = { 1, 2 } } }.uniforms
  u.lamps[2].power = 5
  u.w[3] = 3
  equal({ #u.lamps, u.lamps[2].power, { table.unpack(u.w) } }, { 2, 5, { 1, 2, 3 } })
  refuses("no gaps", u.w, 9, 1)
  refuses("named fields too", u.w, "x", 1)
  refuses("named fields too", u.lamps[1], 1, 1)
end)

case("mistakes change nothing", function()
  local m = material { uniforms = { gain = 1 } }
  local loop = {}
  loop.inner = loop
  refuses("gain must be finite", m.uniforms, "gain", 0 / 0)
  refuses(
    "uniform lamp%.colors%[1%] must be a number, boolean",
    m.uniforms,
    "lamp",
    { colors = { 1, print } }
  )
  refuses("holds itself", m.uniforms, "gain", loop)
  refuses("no gaps", m.uniforms, "gain", { 1, name = 2 })
  refuses("cannot be the name", m.uniforms, "two words", 1)
  refuses("cannot be the name", m, "uniforms", { 1, 2 })
  refuses("uniforms must be a table", m, "uniforms", 3)
  equal(m.uniforms.gain, 1)
end)
