// As fog_share in src/scene/data/fog.h. It comes after tone mapping, so that what it hides quite has
// the colour that was written.
#ifdef FOG
vec3 fogged(vec3 color, vec3 point) {
  float away = frame.eye.w > 0.0 ? length(toward_eye(point)) : dot(lights.to_depth, vec4(point, 1));
  return mix(color, lights.fog_color, clamp((away - lights.fog_ramp.x) * lights.fog_ramp.y, 0.0, 1.0));
}
#else
#define fogged(color, point) (color)
#endif
