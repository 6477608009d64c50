// It comes after tone mapping, so that what it hides altogether has the colour that was written.
#ifdef FOG
// As fog_share in src/scene/data/fog.h.
vec3 fogged(vec3 color, vec3 point) {
  float away = frame.eye.w > 0.0 ? length(toward_eye(point)) : dot(lights.to_depth, vec4(point, 1));
  float share = clamp((away - lights.fog_ramp.x) * lights.fog_ramp.y, 0.0, 1.0);
#if defined(ADDS) // each fades to what leaves the picture as it is
  return color * (1.0 - share);
#elif defined(MULTIPLIES)
  return mix(color, vec3(1), share);
#else
  return mix(color, lights.fog_color, share);
#endif
}

// How much of the sky it hides that way: all up to the horizon, where the far ground meets it.
float fog_before_sky(vec3 direction) { return 1.0 - smoothstep(0.02, 0.4, direction.y); }
#else
#define fogged(color, point) (color)
#endif
