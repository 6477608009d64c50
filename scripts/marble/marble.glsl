// The pattern fills space, so it runs on unbroken over edges and from one shape to the next.
uniform float time; // filled in by Mooncube
uniform float veins, swirl;
uniform vec3 deep, shallow, vein;

void surface(inout Surface s) {
  // Flat layers, bent by ever finer waves.
  vec3 p = world_position;
  for (float wave = 1.0; wave <= 4.0; wave++)
    p += swirl / wave * sin(1.4 * wave * p.yzx + 0.3 * time + wave);
  float layer = sin(veins * (p.x + p.y + p.z) / 3.0);

  float stone = smoothstep(0.06, 0.1 + fwidth(layer), abs(layer));
  s.color = mix(vein, mix(deep, shallow, smoothstep(-1.0, 1.0, layer)), stone);
  s.metallic = 1.0 - stone;
  s.roughness = mix(0.4, 0.15, stone);
}
