// What arrives at a point from each light, in either look.
// The block mirrors LightsBlock in src/render/passes/lights.h.
#if defined(LIT) || defined(FOG)
struct Light {
  vec4 place; // a point, or with w = 0 the direction to a distant light
  vec3 color;
  float inverse_range;
  vec4 cone; // times the direction to the light and 1: 0 at a spot's rim, and 1 where it is full
};

struct Shadow {
  int first_map, map_count;      // a sun's from fine to coarse, or the faces of a cube round a lamp
  float rounding;                // how far off a depth may be
  vec4 squares[SUN_MAP_LIMIT]; // from the first map's x and y to each's: an offset, and a scale
};

layout(std140) uniform MooncubeLights {
  mat4 to_map[SHADOW_MAP_LIMIT];
  Shadow shadows[SHADOW_LIGHT_LIMIT];
  ivec4 casting; // the light that each of those belongs to, or -1
  vec4 to_depth; // gives how far ahead of the eye a point is
  vec3 fog_color;
  float depth_steps; // see occlusion.glsl
  vec2 fog_ramp;     // where it begins, and what each unit adds
  vec3 ambient;
  int count;
  Light each[LIGHT_LIMIT];
}
lights;
#endif

#ifdef LIT
#ifdef ONE_LIGHT
#define LIGHT_COUNT 1
#else
#define LIGHT_COUNT lights.count
#endif

struct Arrival {
  vec3 toward; // the light, as a unit vector
  vec3 light;  // on a surface that faces it, after distance and shadows
};

float unshadowed(int index, vec3 point, vec3 normal, Arrival arrival); // in shadows.glsl

// `normal` is the geometry's, before any map bends it.
Arrival arrival_at(int index, vec3 point, vec3 normal) {
  Light light = lights.each[index];
  vec3 toward = light.place.xyz - point * light.place.w;
  float distance = max(length(toward), 1e-20), spent = min(distance * light.inverse_range, 1.0);
  float fade = 1.0 - spent * spent;
  Arrival arrival = Arrival(toward / distance, light.color * fade * fade);
#ifdef SPOTS
  arrival.light *= smoothstep(0.0, 1.0, dot(light.cone, vec4(arrival.toward, 1)));
#endif
#if defined(SUN_SHADOWS) || defined(LAMP_SHADOWS)
  arrival.light *= unshadowed(index, point, normal, arrival);
#endif
  return arrival;
}
#endif
