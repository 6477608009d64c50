// Lines of any width, which a core profile lacks: four vertices make each one a quad on the screen.
uniform highp usampler2D mc_vertices; // three texels each: Vertex in src/scene/geometry/geometry.h
uniform highp usampler2D mc_ends;     // the vertices of two lines in each texel

vec3 world_position_of(Instance instance, uint vertex) {
  vec4 first = fetch_floats(mc_vertices, 3 * int(vertex));
  vec3 normal = vec3(first.w, fetch_floats(mc_vertices, 3 * int(vertex) + 1).xy);
  vec3 local = rounded(instance, first.xyz, normal);
#ifdef DISPLACED
  local = displaced(instance, MeshPoint(local, unit(normal), fetch_floats(mc_vertices, 3 * int(vertex) + 1).zw,
                                        instance.color * fetch_floats(mc_vertices, 3 * int(vertex) + 2)));
#endif
  return instance.basis * local + instance.origin;
}

// An end behind the near plane has no place on the screen, so it slides along the line to there.
vec4 clipped(vec4 end, vec4 other) {
  float before = end.z + end.w;
  return before < 0.0 ? mix(end, other, before / (before - other.z - other.w)) : end;
}

void main() {
  int line = mc_first_shape + (gl_VertexID >> 2), corner = gl_VertexID & 3;
  bool at_end = corner >= 2;
  Instance instance = read_instance(gl_InstanceID);
  uvec4 pair = fetch(mc_ends, line >> 1);
  uvec2 ends = (line & 1) == 0 ? pair.xy : pair.zw;
  vec3 start = world_position_of(instance, ends.x), end = world_position_of(instance, ends.y);

  int own = 3 * int(at_end ? ends.y : ends.x);
  vec4 middle = fetch_floats(mc_vertices, own + 1);
  mc_uv = middle.zw;
  mc_normal = unit(cofactors(instance.basis) * vec3(fetch_floats(mc_vertices, own).w, middle.xy) *
                  sign_of(determinant(instance.basis)));
  mc_world_position = at_end ? end : start;
  mc_color = mc_to_mixed(instance.color * fetch_floats(mc_vertices, own + 2));

  vec4 from = frame.view_projection * vec4(start, 1), to = frame.view_projection * vec4(end, 1);
  bool unseen = instance.hidden || (from.z < -from.w && to.z < -to.w);
  vec4 a = clipped(from, to), b = clipped(to, from);
#ifdef FOG // which must go by where the end has slid to
  vec2 before = vec2(from.z + from.w, to.z + to.w);
  if ((at_end ? before.y : before.x) < 0.0)
    mc_world_position = mix(start, end, before.x / (before.x - before.y));
#endif
  vec2 along = (b.xy / b.w - a.xy / a.w) * frame.viewport;
  along = dot(along, along) > 1e-8 ? normalize(along) : vec2(1, 0);
  // Wide lines run on past their ends, which fills the corners where they meet.
  float width = mc_line_width * mc_pixel_ratio;
  float overshoot = (at_end ? 1.0 : -1.0) * max(width - 1.0, 0.0);
  float aside = (corner & 1) == 0 ? width : -width;
  gl_Position = at_end ? b : a;
  gl_Position.xy +=
      (along * overshoot + vec2(-along.y, along.x) * aside) / frame.viewport * gl_Position.w;
  if (unseen) gl_Position = OUT_OF_VIEW;
}
