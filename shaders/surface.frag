// Every built-in material. The renderer defines only the features that one uses.
out vec4 result;

uniform float mc_cutoff;

void main() {
  vec4 picture = read_picture();
  vec3 normal = geometry_normal();
  Surface s = read_surface(picture, normal);
#ifdef OWN_SURFACE
  change_surface(s);
#endif
#if defined(LIT) && defined(STUDIO)
  s.roughness = roughness_over_pixel(s);
#endif
  mc_cull(); // only now, since derivatives are undefined after a discard
#ifdef SLICE
  if (s.alpha < 0.002) discard; // what is quite clear must not use up a layer
#endif
#ifdef MASK
  if (picture.a * mc_vertex_alpha < mc_cutoff) discard;
  s.alpha = mc_read_color().a;
#endif
#ifdef CUT_OUT
  if (picture.a < 0.5) discard;
  s.alpha = mc_read_color().a;
#endif
#ifdef POINTS
  if (distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
#endif

#if defined(PER_FACE)
  mc_unshadowed = vec4(mc_face_unshadowed);
#elif defined(SHADOWS)
  find_shadows(mc_world_position, normal);
#endif
#ifdef OCCLUSION
  s.occlusion *= open_sky_at(mc_world_position, normal);
#endif
#ifdef LIT
  result = shade(s, mc_world_position, normal);
#else
  result = vec4(s.color, s.alpha);
#endif
#if defined(GLOW) && defined(LIT)
  result.rgb = glow_of(result.rgb * frame.exposure, s.emissive * frame.exposure);
#elif defined(GLOW)
  result.rgb = glow_of(vec3(0), s.emissive * frame.exposure);
#elif defined(STUDIO) && defined(LIT)
  result.rgb = tone_mapped((result.rgb + s.emissive) * frame.exposure);
#else
  result.rgb += s.emissive;
#endif

#if defined(GLOW) // fog takes from it, and has no glow of its own
  result.rgb = fogged(result.rgb, mc_world_position) - fogged(vec3(0), mc_world_position);
#elif defined(STUDIO) && (defined(LIT) || defined(FOG))
  result.rgb = displayed(fogged(result.rgb, mc_world_position));
#elif defined(VEILS) // with no light, it is a veil being drawn into a light's map
  result.rgb = vec3(1.0 - result.a);
#else
  result.rgb = mc_to_written(fogged(result.rgb, mc_world_position));
#endif
}
