uniform sampler2D map;
uniform mat4 to_map;
uniform vec3 to_sun;
uniform float bias; // too little, and a surface shades itself; too much, and shadows come loose

void main() {
  vec3 place = (to_map * vec4(world_position, 1)).xyz * 0.5 + 0.5;
  float facing = max(dot(normalize(normal), to_sun), 0.0);
  float depth = place.z - bias / max(facing, 0.15);

  // Nine looks soften the edge.
  float sunlit = 0.0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      sunlit += step(depth, texture(map, place.xy + vec2(x, y) / 1024.0).r) / 9.0;

  vec3 sky = vec3(0.36, 0.4, 0.52) + 0.08 * normal.y;
  gl_FragColor = vec4(color.rgb * (sky + vec3(0.85, 0.76, 0.58) * facing * sunlit), 1);
}
