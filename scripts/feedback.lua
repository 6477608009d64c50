-- Trails of light, from an effect that sees its last frame.
scene.background = "#070812"
camera.position = { 0, 0, 7.5 }

local glowing = material { unlit = true }
local ring = group { spin = -25, axis = { 0, 0, 1 } }
for i = 1, 8 do
  local arm = group { parent = ring, axis = { 0, 0, 1 }, angle = 45 * i }
  local wheel = group { parent = arm, x = 0.9, axis = { 0, 0.3, 1 }, spin = 170 }
  sphere {
    parent = wheel,
    x = 0.45,
    scale = 0.3,
    color = hsv(150 + 27 * i, 0.6, 1),
    material = glowing,
  }
end

-- The last result comes back a little larger, turned and dimmer, under the new picture.
local trails = material {
  uniforms = keep { fade = 0.012, swirl = 0.008 },
  shader = shader {
    fragment = [[
      uniform vec2 resolution;
      uniform float fade, swirl;
      void main() {
        mat2 turn = mat2(cos(swirl), sin(swirl), -sin(swirl), cos(swirl));
        vec2 from = 0.5 + 0.988 * (turn * ((uv - 0.5) * resolution)) / resolution;
        vec4 faded = texture(previous, from) * (1.0 - fade * vec4(1, 1.4, 0.7, 0));
        gl_FragColor = max(texture(picture, uv), faded);
      }]],
  },
}
scene.effects = { trails }

ui.slider(trails.uniforms, "fade", 0.002, 0.1)
ui.slider(trails.uniforms, "swirl", -0.03, 0.03)
