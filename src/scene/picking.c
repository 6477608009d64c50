#include "scene/picking.h"

#include "scene/batch/batch.h"
#include "scene/batch/tree.h"
#include "scene/geometry/rounded_cube.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

typedef struct {
  Scene *scene;
  Ray ray;         // its direction has unit length
  mat4s to_ray;    // turns the ray onto -z
  Hit nearest;     // its distance is as far as the search still reaches
  size_t triangle; // of that hit
} Cast;

// The same ray, against one node's mesh.
typedef struct {
  Cast *cast;
  NodeIndex node;
  const Geometry *geometry;
  mat4s world, to_ray;
  float rounding; // the most by which to_ray misplaces a point
  bool two_sided, mirrored;
  Rounding edges; // if it is a rounded cube
} MeshCast;

// Where the ray passes a triangle given in the ray's space: each corner's weight, scaled by twice
// the triangle's signed area. Neighbours work out their shared side alike, so no ray slips between.
static bool weigh_corners(const vec3s corners[3], double weights[3]) {
  for (int i = 0; i < 3; i++) {
    vec3s a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
    weights[i] = (double)a.x * b.y - (double)a.y * b.x;
  }
  bool some_above = weights[0] > 0 || weights[1] > 0 || weights[2] > 0;
  bool some_below = weights[0] < 0 || weights[1] < 0 || weights[2] < 0;
  return some_above != some_below;
}

// A built-in solid stands for the smooth shape; any other mesh is the triangles that it is.
static vec3s normal_at(const MeshCast *at, const uint32_t *triangle, const double *shares) {
  const Geometry *geometry = at->geometry;
  Vertex corners[3];
  for (int k = 0; k < 3; k++) corners[k] = rounding_vertex(&at->edges, geometry, triangle[k]);
  const Vertex *a = &corners[0], *b = &corners[1], *c = &corners[2];
  if (geometry->form == FORM_OPEN)
    return glms_vec3_cross(vector_unit(glms_vec3_sub(b->position, a->position)),
                           vector_unit(glms_vec3_sub(c->position, a->position)));
  vec3s normal = glms_vec3_scale(a->normal, (float)shares[0]);
  normal = glms_vec3_muladds(b->normal, (float)shares[1], normal);
  return glms_vec3_muladds(c->normal, (float)shares[2], normal);
}

// A tie goes to the earlier node and triangle, so that the order of the search does not matter.
static bool is_nearer(const Cast *cast, float distance, NodeIndex node, size_t triangle) {
  const Hit *best = &cast->nearest;
  if (distance != best->distance || !best->node) return distance < best->distance;
  if (node == best->node) return triangle < cast->triangle;
  return node_id(cast->scene, node) < node_id(cast->scene, best->node);
}

static void cast_at_triangle(void *context, size_t index) {
  const MeshCast *at = context;
  const uint32_t *triangle = &at->geometry->triangles.items[3 * index];
  vec3s corners[3];
  double weights[3];
  for (int k = 0; k < 3; k++) {
    const Vertex *vertex = &at->geometry->vertices[triangle[k]];
    corners[k] =
        matrix_point(at->to_ray, at->geometry->rounded ? rounding_position(&at->edges, vertex)
                                                       : vertex->position);
  }
  if (!weigh_corners(corners, weights)) return;
  double area = weights[0] + weights[1] + weights[2], distance = 0;
  bool from_behind = (area < 0) != at->mirrored;
  for (int k = 0; k < 3; k++) {
    weights[k] /= area;
    distance -= weights[k] * corners[k].z;
  }
  if ((from_behind && !at->two_sided) || distance < 0 ||
      !is_nearer(at->cast, (float)distance, at->node, index))
    return;
  vec3s normal = matrix_normal(at->world, normal_at(at, triangle, weights));
  at->cast->nearest = (Hit){at->node, .normal = from_behind ? glms_vec3_negate(normal) : normal,
                            .distance = (float)distance};
  at->cast->triangle = index;
}

// The box goes to the ray's space, since a flattened node has no inverse to bring the ray to it.
static bool reaches_part(void *context, Box box) {
  const MeshCast *at = context;
  box = box_transform(box, at->to_ray);
  return !(glms_vec3_max(box.min) > at->rounding || fminf(box.max.x, box.max.y) < -at->rounding ||
           -box.max.z > at->cast->nearest.distance + at->rounding);
}

static void cast_at_mesh(Cast *cast, NodeIndex node, Appearance appearance, mat4s world) {
  const Geometry *geometry = appearance.mesh->geometry;
  mat4s to_ray = world;
  to_ray.col[3] = glms_vec4_sub(world.col[3], glms_vec4(cast->ray.origin, 0));
  to_ray = glms_mat4_mul(cast->to_ray, to_ray);
  vec4s farthest = glms_vec4(
      glms_vec3_maxv(glms_vec3_abs(geometry->bounds.min), glms_vec3_abs(geometry->bounds.max)), 1);
  MeshCast at = {cast,
                 node,
                 geometry,
                 world,
                 to_ray,
                 .two_sided = appearance_is_two_sided(cast->scene, appearance),
                 .mirrored = matrix_mirrors(world)};
  for (int i = 0; i < 4; i++)
    at.rounding += 1e-6F * farthest.raw[i] * glms_vec3_norm_inf(glms_vec3(to_ray.col[i]));
  if (!geometry->rounded) {
    mesh_search(appearance.mesh, &(BoxSearch){reaches_part, cast_at_triangle, &at});
    return;
  }
  at.edges = rounding_of(node_local_matrix(cast->scene, node), node_round(cast->scene, node));
  for (size_t i = 0; i < geometry->triangles.count / 3; i++) cast_at_triangle(&at, i);
}

static bool reaches(void *context, Box box) {
  const Cast *cast = context;
  return ray_meets_box(cast->ray, box, cast->nearest.distance);
}

static void cast_at_cluster(Cast *cast, Batch *batch, size_t cluster) {
  const Scene *scene = cast->scene;
  Span slots = span_of(cluster, CLUSTER_SIZE, batch->members.count);
  batch->ray_visits += slots.end - slots.first;
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    NodeIndex node = batch->members.items[slot];
    const Space *space = node_parent_space(scene, node);
    if (space->hidden) continue;
    mat4s world = glms_mat4_mul(space->world, node_local_matrix(scene, node));
    if (reaches(cast, box_transform(batch->appearance.mesh->geometry->bounds, world)) &&
        node_is_pickable(scene, node))
      cast_at_mesh(cast, node, batch->appearance, world);
  }
}

static void cast_at_batch(void *context, Batch *batch) {
  Cast *cast = context;
  if (!reaches(cast, batch->bounds) || batch->appearance.mesh->geometry->triangles.count == 0)
    return;
  batch_sort_if_rays_pay(cast->scene, batch);
  for (size_t region = 0; region < batch->regions.count; region++) {
    if (!reaches(cast, batch->regions.items[region].bounds)) continue;
    Span clusters = span_of(region, REGION_CLUSTERS, batch->clusters.count);
    for (size_t cluster = clusters.first; cluster < clusters.end; cluster++)
      if (reaches(cast, batch->clusters.items[cluster].bounds))
        cast_at_cluster(cast, batch, cluster);
  }
}

static bool cast_between(Scene *scene, Ray ray, float from, float to, Hit *hit) {
  scene_place_spaces(scene);
  vec3s direction = vector_unit(ray.direction);
  Cast cast = {
      .scene = scene,
      .ray = {glms_vec3_muladds(direction, from, ray.origin), direction},
      .to_ray = matrix_look_at(glms_vec3_zero(), direction, VEC3(0, 1, 0)),
      .nearest = {.distance = to - from},
  };
  batch_tree_search(scene, reaches, cast_at_batch, &cast);
  if (!cast.nearest.node) return false;
  *hit = cast.nearest;
  hit->point = glms_vec3_muladds(direction, hit->distance, cast.ray.origin);
  hit->distance += from;
  return true;
}

bool scene_raycast(Scene *scene, Ray ray, Hit *hit) {
  return cast_between(scene, ray, 0, INFINITY, hit);
}

bool scene_raycast_past(Scene *scene, Ray ray, float range, NodeIndex *ignored, size_t count,
                        Hit *hit) {
  Node *nodes = scene->nodes.items;
  size_t changed = 0;
  for (size_t i = 0; i < count; i++) {
    if (nodes[ignored[i]].unpickable) continue;
    nodes[ignored[i]].unpickable = true;
    ignored[changed++] = ignored[i];
  }
  bool found = cast_between(scene, ray, 0, nextafterf(range, INFINITY), hit);
  for (size_t i = 0; i < changed; i++) nodes[ignored[i]].unpickable = false;
  return found;
}

bool scene_pick(Scene *scene, float x, float y, Hit *hit) {
  View view = scene_view(scene);
  Ray ray = view_ray(&view, x, y);
  if (scene->camera.has_matrix) return scene_raycast(scene, ray, hit);
  float depth_per_unit = glms_vec3_dot(ray.direction, view.forward);
  float start = fminf(view.near, 0); // see view_ray
  return cast_between(scene, ray, (view.near - start) / depth_per_unit,
                      (view.far - start) / depth_per_unit, hit);
}
