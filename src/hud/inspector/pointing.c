#include "hud/inspector/pointing.h"

#include "hud/inspector/light_marks.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/resting.h"

static const float LINE_REACH = 4; // in pixels
enum { MOST_TWINS = 16, MOST_LINES = 200000 };

static bool pick_favouring(Scene *scene, vec2s point, NodeIndex favourite, Hit *hit) {
  if (!scene_pick(scene, point.x, point.y, hit)) return false;
  NodeIndex passed[MOST_TWINS];
  int count = 0;
  Hit next = *hit;
  while (favourite && count < MOST_TWINS && next.distance <= hit->distance * (1 + 1e-6F)) {
    if (node_is_within(scene, next.node, favourite)) {
      *hit = next;
      break;
    }
    passed[count++] = next.node;
    node_set_pickable(scene, next.node, false);
    if (!scene_pick(scene, point.x, point.y, &next)) break;
  }
  while (count > 0) node_set_pickable(scene, passed[--count], true);
  return true;
}

typedef struct {
  View view;
  Ray ray;
  float solid; // how far off the surface under the pointer is
  float least; // pixels between the pointer and the nearest line so far
  size_t lines_left;
  Hit nearest;
} LineSearch;

static void try_line(LineSearch *search, NodeIndex node, vec3s from, vec3s to, float reach) {
  vec3s direction = search->ray.direction, start = glms_vec3_sub(from, search->ray.origin);
  vec3s way = glms_vec3_sub(to, from);
  // Both as they look along the ray.
  vec3s flat_start = glms_vec3_muladds(direction, -glms_vec3_dot(start, direction), start);
  vec3s flat_way = glms_vec3_muladds(direction, -glms_vec3_dot(way, direction), way);
  float square = glms_vec3_norm2(flat_way);
  float part = square > 0 ? glm_clamp_zo(-glms_vec3_dot(flat_start, flat_way) / square) : 0;
  vec3s point = glms_vec3_muladds(way, part, from);
  float pixels =
      vector_length(glms_vec3_muladds(flat_way, part, flat_start)) / pixel_at(&search->view, point);
  if (!(pixels >= 0 && pixels < search->least) ||
      glms_vec3_distance(point, search->ray.origin) > reach)
    return;
  search->least = pixels;
  search->nearest = (Hit){.node = node, .point = point};
}

static void try_lines_of(LineSearch *search, Scene *scene, NodeIndex node) {
  const Geometry *geometry = node_mesh(scene, node)->geometry;
  size_t count = geometry->lines.count / 2 + geometry->points.count;
  bool is_grid = scene->nodes.items[node].kind == NODE_GRID; // which lies on most floors
  if (count > search->lines_left || (is_grid && isfinite(search->solid)) ||
      !node_is_shown(scene, node) || !node_is_pickable(scene, node))
    return;
  search->lines_left -= count;
  mat4s world = node_world_matrix_cached(scene, node);
  float reach = node_material(scene, node)->depth_test ? search->solid : INFINITY;
  for (size_t i = 0; i + 1 < geometry->lines.count; i += 2)
    try_line(search, node,
             matrix_point(world, geometry->vertices[geometry->lines.items[i]].position),
             matrix_point(world, geometry->vertices[geometry->lines.items[i + 1]].position), reach);
  for (size_t i = 0; i < geometry->points.count; i++) {
    vec3s point = matrix_point(world, geometry->vertices[geometry->points.items[i]].position);
    try_line(search, node, point, point, reach);
  }
}

static Hit line_at(Scene *scene, vec2s point, float solid) {
  LineSearch search = {
      .view = scene_view(scene), .solid = solid, .least = LINE_REACH, .lines_left = MOST_LINES};
  search.ray = view_ray(&search.view, point.x, point.y);
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    if (batch->appearance.mesh->geometry->triangles.count > 0) continue;
    for (size_t slot = 0; slot < batch->members.count && search.lines_left > 0; slot++)
      try_lines_of(&search, scene, batch->members.items[slot]);
  }
  return search.nearest;
}

static NodeIndex model_around(const Scene *scene, NodeIndex node) {
  SourceLine source = scene->details.items[node].source;
  NodeKind kind = scene->nodes.items[node].kind;
  for (NodeIndex above = node; above && (kind == NODE_SHAPE || kind == NODE_GROUP);) {
    above = scene->nodes.items[above].parent;
    SourceLine other = scene->details.items[above].source;
    if (!above || other.file != source.file || other.line != source.line) break;
    kind = scene->nodes.items[above].kind;
    if (kind == NODE_MODEL) return above;
  }
  return node;
}

Hit pointed_at(Scene *scene, const PlacedLabels *labels, vec2s point, NodeIndex favourite) {
  NodeIndex light = light_mark_at(scene, point);
  if (light) return (Hit){.node = light, .point = light_mark_place(scene, light)};
  Hit hit = {.distance = INFINITY};
  bool is_solid = pick_favouring(scene, point, favourite, &hit);
  View view = scene_view(scene);
  float depth = is_solid ? -matrix_point(view.view, hit.point).z : INFINITY;
  NodeIndex label = node_from_id(scene, labels_find(labels, point, depth));
  if (label && node_is_pickable(scene, label))
    return (Hit){.node = label, .point = glms_vec3(node_world_matrix(scene, label).col[3])};
  Hit line = line_at(scene, point, hit.distance);
  if (line.node || !is_solid) return line;
  hit.node = model_around(scene, hit.node);
  return hit;
}
