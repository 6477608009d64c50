// An ordinary point of a surface, for a fragment shader whose loops are checked. Zeros could make a sound loop
// endless.
void main() {
  mc_uv = vec2(0.37, 0.61);
  mc_normal = vec3(0.48, 0.6, 0.64);
  mc_world_position = vec3(0.37, 0.61, 0.23);
  mc_color = vec4(0.8, 0.6, 0.4, 1);
#ifdef DISPLACED
  Instance instance = Instance(mat3(1), vec3(0), mc_color, false, vec3(1), 0.0);
  MeshPoint point = MeshPoint(mc_world_position, mc_normal, mc_uv, mc_color);
  mc_world_position = displaced(instance, point);
  mc_normal = displaced_normal(instance, point, mat2x3(1));
#endif
  gl_Position = vec4(mc_world_position, 1);
}
