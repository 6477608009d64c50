// Calls a user's `surface`, which follows all our text.
#ifdef OWN_SURFACE
void surface(inout Surface s);
void mc_supply(vec2 uv, vec3 normal, vec3 world_position, vec4 color);

// It gets and gives colours as a script writes them, so that it means the same in both looks.
void change_surface(inout Surface s) {
  vec4 color = mc_read_color();
  mc_supply(mc_read_uv(), s.normal, mc_world_position, vec4(mc_to_written(color.rgb), color.a));
  s.color = mc_to_written(s.color);
  s.emissive = mc_to_written(s.emissive);
  vec3 normal = s.normal;
  surface(s);
  s.color = mc_from_written(max(s.color, 0.0));
  s.emissive = mc_from_written(max(s.emissive, 0.0));
  s.normal = dot(s.normal, s.normal) > 0.0 ? normalize(s.normal) : normal;
  s.metallic = clamp(s.metallic, 0.0, 1.0);
  s.roughness = clamp(s.roughness, 0.0, 1.0);
}
#endif
