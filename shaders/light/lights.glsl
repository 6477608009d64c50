// What arrives at a point from each light, in either look.
// The block mirrors LightsBlock in src/render/passes/lights.h. On llvmpipe each number that a pixel
// reads of it costs as much as a dozen sums, so the shaders read few.
#if defined(LIT) || defined(FOG)
struct Light {
  vec4 place; // a point, or with w = 0 the direction to a distant light
  vec3 color;
  float inverse_range;
  vec4 cone; // times the direction to the light and 1: 0 at a spot's rim, and 1 where it is full
};

struct Shadow {
  int first_map, map_count; // a sun's from fine to coarse, or the faces of a cube round a lamp
  // For a soft sun, from the first map to each: an offset and a scale. Then how many times as wide
  // the narrowest penumbra is at its rim, which is MAP_GROWTH if another map follows.
  vec4 squares[SUN_MAP_LIMIT];
};

layout(std140) uniform MooncubeLights {
  mat4 map_rows[SHADOW_MAP_LIMIT]; // transposed: a point times one is its place in that map
  Shadow shadows[SHADOW_LIGHT_LIMIT];
  ivec4 casting; // the light that each of those belongs to; the last may be -1
  vec4 to_depth; // gives how far ahead of the eye a point is
  vec3 fog_color;
  float depth_steps; // see occlusion.glsl
  vec2 fog_ramp;     // where it begins, and what each unit adds
  float pixel_size;  // in the world, at a distance of 1 if that matters
  vec3 ambient;
  int count;
  Light each[LIGHT_LIMIT + 1];
}
lights;
#endif

#ifdef LIT
// A browser's software rasteriser keeps a loop of one turn, at a tenth of a frame's time.
#ifdef ONE_LIGHT
#define MC_FOR_EACH_LIGHT(index) const int index = 0;
#else
#define MC_FOR_EACH_LIGHT(index) for (int index = 0; index < lights.count; index++)
#endif

struct Arrival {
  vec3 toward; // the light, as a unit vector
  vec3 light;  // on a surface that faces it, after distance and shadows
};

Arrival unhindered(int index, vec3 point) {
  vec4 place = lights.each[index].place;
  vec3 toward = place.xyz - point * place.w;
  float distance = max(length(toward), 1e-20), spent = min(distance * lights.each[index].inverse_range, 1.0);
  float fade = 1.0 - spent * spent;
  Arrival arrival = Arrival(toward / distance, lights.each[index].color * fade * fade);
#ifdef SPOTS
  arrival.light *= smoothstep(0.0, 1.0, dot(lights.each[index].cone, vec4(arrival.toward, 1)));
#endif
  return arrival;
}

#if defined(SUN_SHADOWS) || defined(LAMP_SHADOWS)
#define SHADOWS
vec4 mc_unshadowed; // of each light in `casting`: find_shadows must fill it first
#endif

Arrival arrival_at(int index, vec3 point, vec3 normal) {
  Arrival arrival = unhindered(index, point);
#if defined(SHADOWS) && defined(ONE_LIGHT)
  arrival.light *= mc_unshadowed.x;
#elif defined(SHADOWS)
  vec4 is_it = vec4(equal(lights.casting, ivec4(index)));
  arrival.light *= dot(is_it, mc_unshadowed) + (1.0 - dot(is_it, is_it));
#endif
  return arrival;
}
#endif
