// A mesh's triangles or points, once for each instance.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in vec4 a_tangent; // these: see src/scene/geometry/maps.h
layout(location = 5) in vec2 a_emissive_uv;
layout(location = 6) in vec2 a_normal_uv;
layout(location = 7) in vec2 a_metallic_roughness_uv;
layout(location = 8) in vec2 a_occlusion_uv;
#ifdef DISPLACED
layout(location = 9) in vec3 a_u_gradient; // as in src/scene/geometry/tangents.h
layout(location = 10) in vec3 a_v_gradient;
#endif

void main() {
  Instance instance = read_instance(gl_InstanceID);
  float mirror = sign_of(determinant(instance.basis));
  vec3 flip = vec3(1);
  mc_uv = a_uv;
#if defined(ATLAS) && !defined(ROUND)
  mc_cell = mc_cells[gl_VertexID / 4]; // a cube has four vertices for each face
#endif
#ifdef SOLID
  // A mirror reverses the winding. A solid is its own mirror image, so a second one puts it right.
  flip.x = mirror;
  mc_uv.x = mirror < 0.0 ? 1.0 - a_uv.x : a_uv.x;
#endif
  vec3 local = rounded(instance, a_position, a_normal) * flip;
#ifdef ROUND
  int side = gl_VertexID % 6; // the vertices take the faces in turn
  vec3 face = vec3(equal(ivec3(side / 2), ivec3(0, 1, 2))) * float(1 - 2 * (side & 1)) * flip;
  mc_uv = mc_cube_uv(local, face);
#ifdef ATLAS
  mc_cell = mc_cells[cell_of(face)];
  mc_uv = mc_cell.xy + mc_uv * mc_cell.zw;
#endif
#endif
  vec3 normal = a_normal * instance.size * flip;
#ifdef DISPLACED
  MeshPoint point = MeshPoint(local, unit(normal), mc_uv, instance.color * a_color);
  local = displaced(instance, point);
#ifndef DEPTH_ONLY
  normal = displaced_normal(instance, point, mat2x3(a_u_gradient * flip * flip.x, a_v_gradient * flip));
#endif
#endif
  mc_normal = unit(cofactors(instance.basis) * normal * mirror);
  mc_world_position = instance.basis * local + instance.origin;
  mc_color = mc_to_mixed(instance.color * a_color);
  gl_Position = instance.hidden ? OUT_OF_VIEW : frame.view_projection * vec4(mc_world_position, 1);
#ifdef OCCLUSION_FADES
  mc_occlusion_share = occlusion_share(instance);
#endif
#ifdef DEPTH_ONLY
  // A sun's map is only as deep as the scene's bounds, which know nothing of the displacement.
  if (frame.eye.w == 0.0) gl_Position.z = max(gl_Position.z, -1.0);
#endif
#ifdef ONE_SIDED
  mc_mirror = mirror;
#endif
#ifdef MASK
  mc_color.a = instance.color.a;
  mc_vertex_alpha = a_color.a;
#endif
#ifdef MAP_UVS
  mc_first_uvs = vec4(a_emissive_uv, a_normal_uv);
  mc_second_uvs = vec4(a_metallic_roughness_uv, a_occlusion_uv);
#endif
#ifdef TANGENTS
  mc_tangent = vec4(unit(instance.basis * a_tangent.xyz), a_tangent.w * mirror);
#endif
#ifdef POINTS
  gl_PointSize = mc_point_size * mc_pixel_ratio;
#endif
}
