-- Shaders in the manner of tutorials, three by two, none of which WebGL 2 takes as it stands.
local VERTEX = [[#version 330 core
  layout (location = 0) in vec3 aPos;
  layout (location = 1) in vec3 aNormal;
  layout (location = 2) in vec2 aTexCoords;
  out VS_OUT { vec3 FragPos, Normal; %s vec2 TexCoords; } vs_out;
  uniform mat4 model, view, projection;
  uniform float ripple = 0;
  void main() {
    vec3 moved = aPos * (1 + ripple * sin(20 * aPos.y));
    vs_out.FragPos = vec3(model * vec4(moved, 1));
    vs_out.Normal = mat3(transpose(inverse(model))) * aNormal;
    vs_out.TexCoords = aTexCoords;
    gl_Position = projection * view * vec4(vs_out.FragPos, 1);
  }]]

local LIT = [[#version 330 core
  #include "lights.glsl"
  in VS_OUT { vec3 FragPos, Normal; %s vec2 TexCoords; } fs_in;
  out vec4 FragColor;
  out vec4 BrightColor;
  struct Material { sampler2D diffuse; float ambient; };
  uniform Material material;
  uniform Lamp lamps[2];
  uniform vec3 viewPos = vec3(0, 0, 3);
  void main() {
    vec3 light = vec3(material.ambient);
    for (int i = 0; i < lamps.length(); ++i)
      light += shine(lamps[i], fs_in.FragPos, normalize(fs_in.Normal), viewPos);
    FragColor = vec4(light * textureLod(material.diffuse, fs_in.TexCoords, 2).rgb, 1);
    BrightColor = FragColor * 2;
  }]]

local function lit(interpolation, ripple)
  return material {
    shader = shader { vertex = VERTEX:format(interpolation), fragment = LIT:format(interpolation) },
    uniforms = {
      ripple = ripple,
      material = { diffuse = "builtin:uv", ambient = 0.3 },
      lamps = {
        { position = { 2, 2, 3 }, tint = "white", reach = 9 },
        { position = { -3, 0, 1 }, tint = "orange", reach = 2 },
      },
    },
  }
end

local function alone(fragment) return material { shader = shader { fragment = fragment } } end

local marched = alone [[#version 330 core
  out vec4 result;
  uniform int steps = 40;
  vec3 sun = normalize(vec3(uv, 1));
  float ring(vec3 p) { return length(vec2(length(p.xy) - 0.6, p.z)) - 0.25; };
  void main() {
    vec3 p = vec3(2 * uv - 1, 2);
    int taken = 0;
    while (taken++ < steps && ring(p) > 1e-3) p.z -= ring(p);
    result = vec4(vec3(1, 0.5, 0.2) * clamp(4 * p.z, 0, 1) + sun / 3, 1);
  }]]

local blurred = alone [[#version 450
  layout(location = 0) out vec4 result;
  uniform float weight[3] = { 0.4, 0.2, 0.1 };
  void main() {
    result = vec4(0, 0, 0, 1);
    for (int i = -2; i <= 2; i++) result.rg += weight[abs(i)] * (sin(9 * uv + i / 3.0) + 1) / 2;
  }]]

local affine = alone [[#version 330
  noperspective in vec2 uv;
  out vec4 result;
  void main() { result = vec4(0.5 + sin(12 * uv) / 2, 1, 1); }]]

scene.background = "black"
camera.position = { 0, 0, 3.4 }
cube { x = -1.4, y = 0.7, scale = 0.8, angle = 30, material = lit "" }
sphere { y = 0.7, material = lit("", 0.1) }
cube { x = 1.4, y = 0.7, scale = 0.8, angle = 20, material = lit "noperspective" }
cube { x = -1.4, y = -0.7, scale = 0.8, material = marched }
sphere { y = -0.7, material = blurred }
cube { x = 1.4, y = -0.7, scale = 0.8, angle = 20, material = affine }
