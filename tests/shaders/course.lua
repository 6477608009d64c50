-- A course's advanced chapters in the desktop's GLSL, which WebGL 2 takes only once translated.
camera.position = { 0, 0, 4 }
light { direction = { -1, -1, -2 }, shadows = true }

local bumps = texture {
  width = 32,
  height = 32,
  pixel = function(x, y) return 0.5 + 0.3 * math.sin(x), 0.5 + 0.3 * math.sin(y), 0.9 end,
}
local mapped = shader {
  vertex = [[#version 330 core
    in vec3 aPos, aNormal, aTangent, aBitangent;
    in vec2 aTexCoords;
    uniform mat4 model, view, projection;
    uniform mat3 normalMatrix;
    out mat3 TBN;
    out vec2 TexCoords;
    void main() {
      TBN = normalMatrix * mat3(aTangent, aBitangent, aNormal);
      TexCoords = aTexCoords;
      gl_Position = projection * view * model * vec4(aPos, 1);
    }]],
  fragment = [[#version 330 core
    in mat3 TBN;
    in vec2 TexCoords;
    uniform sampler2D normalMap;
    out vec4 FragColor;
    void main() {
      vec3 normal = normalize(TBN * (texture(normalMap, TexCoords).rgb * 2 - 1));
      FragColor = vec4(vec3(0.9, 0.6, 0.4) * max(dot(normal, vec3(0.48, 0.6, 0.64)), 0), 1);
    }]],
}
cube { x = -1, angle = 30, material = material { shader = mapped, texture = bumps } }

local rippled = shader {
  surface = [[uniform float depth = 0.05;
    vec3 displace(vec3 p) { return p + normal * depth * sin(14 * p.y); }
    void surface(inout Surface s) { s.emissive.r = 3 * step(0.7, uv.y); }]],
}
sphere { x = 1, scale = 1.4, color = "teal", material = material { shader = rippled } }

local excess = shader {
  fragment = [[uniform sampler2D hdr;
    void main() { gl_FragColor = texture(picture, uv) + max(texture(hdr, 1 - uv) - 1, 0) / 4; }]],
}
local hdr = canvas { width = 160, height = 120, format = "float" }
scene.effects = { material { shader = excess, uniforms = { hdr = hdr } } }
