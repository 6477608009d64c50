-- A red square, turned by a vertex shader.
scene.background = "white"
scene.view_cube = false
camera.position = { 0, 0, 1 }
camera.projection, camera.height = "orthographic", 2.4
camera.controls = "none"

local turning = shader {
  vertex = [[
    attribute vec2 position;
    uniform mat4 projection, view;
    uniform float theta;

    void main() {
      mat2 turn = mat2(cos(theta), sin(theta), -sin(theta), cos(theta));
      gl_Position = projection * view * vec4(turn * position, 0, 1);
    }
  ]],
  fragment = "void main() { gl_FragColor = vec4(1, 0, 0, 1); }",
}

local paint = material { shader = turning }
local strip = mesh { mode = "strip", positions = { { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 } } }
shape { mesh = strip, material = paint }

local SLOWEST, FASTEST = 1 / 16, 8 -- radians a second
local s = keep { theta = 0, speed = 1, direction = 1, action = "reverse" }

on_update(function(dt)
  s.theta = (s.theta + s.direction * s.speed * dt) % (2 * math.pi)
  paint.uniforms.theta = s.theta
end)

local actions = {
  reverse = function() s.direction = -s.direction end,
  faster = function() s.speed = math.min(s.speed * 2, FASTEST) end,
  slower = function() s.speed = math.max(s.speed / 2, SLOWEST) end,
}

on_key("1", actions.reverse, { help = "reverse" })
on_key("2", actions.faster, { help = "double the speed" })
on_key("3", actions.slower, { help = "halve the speed" })

ui.slider(s, "speed", SLOWEST, FASTEST)
ui.button("reverse", actions.reverse)
ui.menu(s, "action", { "reverse", "faster", "slower" }, {
  on_change = function(choice) actions[choice]() end,
})

label {
  text = "1: reverse\n2: faster\n3: slower",
  screen = { -20, -16 },
  size = 18,
  color = "#667",
  outline = scene.background,
}
