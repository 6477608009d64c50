// Cubes with no vertex buffer. At most three faces of a cube can face the eye, and seven vertices
// make them: the corner nearest the eye, and a fan of six triangles around it.
void main() {
  int cube = gl_VertexID / 7, vertex = gl_VertexID - 7 * cube;
  Instance instance = read_instance(mc_first_shape + cube);
  float mirror = sign_of(determinant(instance.basis));
  mat3 facings = cofactors(instance.basis) * mirror;
  vec3 nearest = mix(vec3(1), vec3(-1), lessThan(toward_eye(instance.origin) * facings, vec3(0)));

  // For each axis, a bit for each vertex: which lie at its far end, and which end its face's fan.
  vec3 corner = 0.5 - vec3(ivec3(0x1C, 0x70, 0x46) >> vertex & 1);
  vec3 axis = vec3(ivec3(0x42, 0x0C, 0x30) >> vertex & 1);
  // Each reflection reverses the winding; one more, of y onto z, puts an odd number right.
  bool reversed = nearest.x * nearest.y * nearest.z * mirror < 0.0;
  mc_local = (reversed ? corner.xzy : corner) * nearest;
  mc_face = (reversed ? axis.xzy : axis) * nearest;

#ifdef ATLAS
  mc_cell = mc_cells[cell_of(mc_face)];
#endif
  mc_normal = unit(facings * mc_face);
  mc_world_position = instance.basis * mc_local + instance.origin;
  mc_color = mc_to_mixed(instance.color);
  gl_Position = frame.view_projection * vec4(mc_world_position, 1);

#ifdef PER_FACE
  mc_face_unshadowed = unshadowed(0, instance.basis * (0.5 * mc_face) + instance.origin, mc_normal);
#endif
#ifdef OCCLUSION_FADES
  mc_occlusion_share = occlusion_share(instance);
#endif
}
