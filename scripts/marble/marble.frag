#version 330 core
// The pattern fills space, so it runs on unbroken over edges and from one shape to the next.
in vec3 normal;
in vec3 world_position;
out vec4 result;

uniform float time; // filled in by Mooncube
uniform float veins, swirl;
uniform vec3 deep, shallow, vein;

void main() {
  // Flat layers, bent by ever finer waves.
  vec3 p = world_position;
  for (float wave = 1.0; wave <= 4.0; wave++)
    p += swirl / wave * sin(1.4 * wave * p.yzx + 0.3 * time + wave);
  float layer = sin(veins * (p.x + p.y + p.z) / 3.0);

  vec3 stone = mix(deep, shallow, smoothstep(-1.0, 1.0, layer));
  stone = mix(vein, stone, smoothstep(0.06, 0.1 + fwidth(layer), abs(layer)));

  float facing = max(dot(normalize(normal), normalize(vec3(-0.4, 0.7, 0.6))), 0.0);
  result = vec4(stone * (0.35 + 0.75 * facing) + 0.3 * pow(facing, 60.0), 1.0);
}
