-- A shadow map made by hand, from a canvas of depths.
scene.background = "#1d2433"
camera.position, camera.target, camera.fov = { 6, 6, 10 }, { 0, 0, 0 }, 35

-- The first pass: how far each thing is from the sun.
local sun = camera:clone { projection = "orthographic", height = 10, near = 2, far = 16 }
local map = canvas { width = 1024, format = "depth", camera = sun, material = material() }

-- The second: lit.frag compares each point with that.
local lit = material { shader = shader { fragment = "lit.frag" }, uniforms = { map = map } }
lit.uniforms.bias = 0.002
local things = group { material = lit }
cylinder { parent = things, y = -0.15, scale = { 9, 0.3, 9 }, color = "#e9e2d4" }
torus {
  parent = things,
  y = 1.7,
  scale = 2.6,
  axis = { 1, 0, 1 },
  angle = 40,
  spin = 25,
  color = "#f0a93b",
}
for i = 1, 7 do
  local around, height = i * 2 * math.pi / 7, 0.5 + 0.2 * i
  local place = { 3 * math.cos(around), height / 2, 3 * math.sin(around) }
  cube {
    parent = things,
    position = place,
    scale = { 0.6, height, 0.6 },
    color = hsv(160 + 12 * i, 0.55, 0.85),
  }
end

local inset = material {
  uniforms = { map = map },
  shader = shader {
    fragment = [[
      uniform sampler2D map;
      uniform vec2 resolution;
      void main() {
        vec2 place = gl_FragCoord.xy / (0.28 * resolution.y) - 0.1;
        gl_FragColor = place == fract(place) ? texture(map, place).rrra : texture(picture, uv);
      }]],
  },
}

local s = keep { show_map = true }
ui.slider(lit.uniforms, "bias", 0, 0.03)
ui.toggle(s, "show_map", { label = "show the map" })

on_update(function(_, t)
  sun.position = { -6 * math.cos(0.2 * t), 6.5, 6 * math.sin(0.2 * t) }
  lit.uniforms.to_sun = -sun.forward
  lit.uniforms.to_map = sun.projection_matrix * sun.view_matrix
  scene.effects = s.show_map and { inset } or {}
end)
