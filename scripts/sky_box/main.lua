-- A sky box, and shapes that reflect and refract it.
camera.position, camera.fov = { 0.6, 0.3, 7.5 }, 50

local sky = texture {
  faces = { "right.jpg", "left.jpg", "top.jpg", "bottom.jpg", "front.jpg", "back.jpg" },
}

-- The box turns with the eye but does not move with it, and `xyww` puts it behind everything.
local backdrop = shader {
  vertex = [[
    #version 330 core
    in vec3 aPos;
    uniform mat4 view, projection;
    out vec3 direction;
    void main() {
      direction = aPos;
      gl_Position = (projection * mat4(mat3(view)) * vec4(aPos, 1)).xyww;
    }]],
  fragment = [[
    #version 330 core
    in vec3 direction;
    uniform samplerCube sky;
    out vec4 result;
    void main() { result = texture(sky, direction); }]],
}
cube {
  scale = 100,
  material = material { shader = backdrop, cull = "front", uniforms = { sky = sky } },
}

local shiny = shader {
  fragment = [[
    uniform samplerCube sky;
    uniform vec3 viewPos;
    uniform float glass;
    void main() {
      vec3 ray = normalize(world_position - viewPos), facing = normalize(normal);
      float through = glass * (1.0 - pow(1.0 - abs(dot(ray, facing)), 3.0));
      vec4 mirrored = texture(sky, reflect(ray, facing));
      gl_FragColor = color * mix(mirrored, texture(sky, refract(ray, facing, 1.0 / 1.52)), through);
    }]],
}
local skin = material { shader = shiny, uniforms = { sky = sky, glass = 0 } }
sphere { x = -0.4, scale = 2.4, material = skin }
torus { x = 2.3, scale = 2, axis = { 1, 1, 0 }, angle = 70, spin = 15, material = skin }
cube { x = -3, round = 0.15, axis = { 1, 2, 1 }, angle = 50, spin = 15, material = skin }

ui.slider(skin.uniforms, "glass", 0, 1)
