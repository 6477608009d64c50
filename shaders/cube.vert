// Cubes with no vertex buffer. At most three faces of a cube can face the eye, so each gets twelve
// vertices, which become whichever three those are. Where no stage needs a uv at each vertex,
// cube_fan.vert does the same in fewer.
#ifdef ATLAS
uniform vec4 mc_cells[6];
flat out vec4 v_cell;
#endif

void main() {
  int cube = gl_VertexID / 12, corner = gl_VertexID - 12 * cube, axis = corner >> 2;
  Instance instance = read_instance(cube);
  vec3 outward = vec3(axis == 0, axis == 1, axis == 2);
  vec3 facing = cofactors(instance.basis) * outward;
  float mirror = sign_of(determinant(instance.basis));
  float side = sign_of(dot(facing, toward_eye(instance.origin))) * mirror;

  // A mirror reverses the winding; taking the corners from the other end puts it right.
  vec2 at = (vec2(corner & 1, corner >> 1 & 1) - 0.5) * vec2(mirror, 1);
  vec3 local = axis == 0   ? vec3(0.5 * side, at.y, -at.x * side)
               : axis == 1 ? vec3(at.x, 0.5 * side, -at.y * side)
                           : vec3(at.x * side, at.y, 0.5 * side);

  v_uv = at + 0.5;
#ifdef ATLAS
  v_cell = mc_cells[2 * axis + int(side < 0.0)];
  v_uv = v_cell.xy + v_uv * v_cell.zw;
#endif
  v_normal = unit(facing * side * mirror);
  v_world_position = instance.basis * local + instance.origin;
  v_color = COLOR_TYPE(instance.color);
  gl_Position = frame.view_projection * vec4(v_world_position, 1);
}
