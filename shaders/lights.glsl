// What arrives at a point from each light, in either look.
// The block mirrors LightsBlock in src/render/passes/lights.h.
#ifdef LIT
struct Light {
  vec4 place; // a point, or with w = 0 the direction to a distant light
  vec3 color;
  float inverse_range;
  int first_map; // its shadow maps, finest first
  int map_count;
};

layout(std140) uniform MooncubeLights {
  mat4 to_map[SHADOW_MAP_LIMIT];
  vec3 ambient;
  int count;
  Light each[LIGHT_LIMIT];
}
lights;

#ifdef SHADOWS
uniform highp sampler2DArrayShadow mc_shadow_maps;

// How much of a light reaches a point, from 0 to 1. Map space is a unit cube, scaled evenly in x
// and y.
float reach(Light light, vec3 point, vec3 normal) {
  float texel = 1.0 / float(textureSize(mc_shadow_maps, 0).x);
  int map = light.first_map, last = light.first_map + light.map_count - 1;
  for (; map < last; map++) {
    vec2 from_center = abs((lights.to_map[map] * vec4(point, 1)).xy - 0.5);
    if (max(from_center.x, from_center.y) < 0.5 - 6.0 * texel) break;
  }
  mat4 to_map = lights.to_map[map];
  mat3 rows = transpose(mat3(to_map));
  vec3 scales = vec3(length(rows[0]), length(rows[1]), length(rows[2]));
  vec3 at = (to_map * vec4(point + normal * 1.5 * texel / scales.x, 1)).xyz;

  // Each sample is compared at the depth that this surface has there, so it cannot shade itself.
  vec3 facing = mat3(to_map) * normal / scales;
  vec2 slope = facing.xy / max(-facing.z, 0.1) * scales.z / scales.x;
  at.z -= 0.5 * texel * (abs(slope.x) + abs(slope.y)) + 1e-6;
  float sum = 0.0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      vec2 offset = vec2(x, y) * 1.25 * texel;
      vec4 probe = vec4(at.xy + offset, map, at.z + dot(offset, slope));
      sum += texture(mc_shadow_maps, probe) * float((2 - abs(x)) * (2 - abs(y)));
    }
  }
  return sum / 16.0;
}
#endif

#ifdef ONE_LIGHT
#define LIGHT_COUNT 1
#else
#define LIGHT_COUNT lights.count
#endif

struct Arrival {
  vec3 toward; // the light, as a unit vector
  vec3 light;  // on a surface that faces it, after distance and shadows
};

// `normal` is the geometry's, before any map bends it.
Arrival arrival_at(int index, vec3 point, vec3 normal) {
  Light light = lights.each[index];
  vec3 toward = light.place.xyz - point * light.place.w;
  float distance = max(length(toward), 1e-20), spent = min(distance * light.inverse_range, 1.0);
  float fade = 1.0 - spent * spent;
  Arrival arrival = Arrival(toward / distance, light.color * fade * fade);
#ifdef SHADOWS
  if (light.map_count > 0) arrival.light *= reach(light, point, normal);
#endif
  return arrival;
}
#endif
