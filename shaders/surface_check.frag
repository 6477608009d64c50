// Uses all that a user's `surface` can set, so that no uniform or loop of it is optimised away.
out vec4 result;

void main() {
  Surface s = read_surface(vec4(1), normalize(mc_normal));
#ifdef OWN_SURFACE
  change_surface(s);
#endif
  result = vec4(s.color + s.normal + s.emissive, s.alpha + s.metallic + s.roughness + s.occlusion);
}
