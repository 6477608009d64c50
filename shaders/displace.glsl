// Calls a user's `displace`, which follows all our text.
struct Surface { // only for the heads of the functions that this stage leaves out
  float unused;
};
vec3 displace(vec3 position);
void mc_supply(vec2 uv, vec3 normal, vec3 world_position, vec4 color);

uniform float mc_step;

// Of a mesh, in its node's own space.
struct MeshPoint {
  vec3 position, normal;
  vec2 uv;
  vec4 color;
};

vec3 displaced(Instance instance, MeshPoint point) {
  mc_supply(point.uv, point.normal, instance.basis * point.position + instance.origin, point.color);
  return displace(point.position);
}

// What becomes of a short stretch of the surface through `point`.
vec3 displaced_stretch(Instance instance, MeshPoint point, vec3 way, mat2x3 uv_gradients) {
  vec3 offset = way * mc_step;
  vec2 uv_offset = offset * uv_gradients;
  return displaced(instance, MeshPoint(point.position + offset, point.normal, point.uv + uv_offset, point.color)) -
         displaced(instance, MeshPoint(point.position - offset, point.normal, point.uv - uv_offset, point.color));
}

vec3 displaced_normal(Instance instance, MeshPoint point, mat2x3 uv_gradients) {
  vec3 first = normalize(cross(abs(point.normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), point.normal));
  return cross(unit(displaced_stretch(instance, point, first, uv_gradients)),
               unit(displaced_stretch(instance, point, cross(point.normal, first), uv_gradients)));
}
