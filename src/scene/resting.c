#include "scene/resting.h"

#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/picking.h"

enum { MOST_CORNERS = 4000, GRID_SIDE = 17 };
static const float INSET = 0.002F; // of its width, so that a wall which it touches is not below it

typedef struct {
  Scene *scene;
  NodeIndex node;
  Box bounds;
  float start;    // the height from which rays look down, at least
  float lowest;   // of its corners
  float distance; // the least so far
} Falling;

bool node_is_within(const Scene *scene, NodeIndex node, NodeIndex top) {
  while (node && node != top) node = scene->nodes.items[node].parent;
  return node;
}

static bool find_below(const Falling *falling, vec3s point, Hit *hit) {
  vec3s center = box_center(falling->bounds), from = glms_vec3_lerp(point, center, INSET);
  from.y = fmaxf(point.y, falling->start);
  bool was_pickable = !falling->scene->nodes.items[falling->node].unpickable;
  node_set_pickable(falling->scene, falling->node, false);
  bool found = scene_raycast(falling->scene, (Ray){from, VEC3(0, -1, 0)}, hit);
  node_set_pickable(falling->scene, falling->node, was_pickable);
  return found;
}

static void drop_point(Falling *falling, vec3s point, bool looks_below) {
  Hit hit;
  falling->lowest = fminf(falling->lowest, point.y);
  if (looks_below && find_below(falling, point, &hit))
    falling->distance = fminf(falling->distance, point.y - hit.point.y);
}

static size_t count_corners(const Scene *scene, NodeIndex top) {
  size_t count = 0;
  for (NodeIndex node = top; node; node = node_next_under(scene, top, node))
    if (node_mesh(scene, node)) count += node_mesh(scene, node)->geometry->vertex_count;
  return count;
}

// Of very many, it takes a sample and each that is the lowest yet.
static void drop_corners(Falling *falling) {
  Scene *scene = falling->scene;
  size_t stride = count_corners(scene, falling->node) / MOST_CORNERS + 1, seen = 0;
  vec3s lowest = VEC3(0, INFINITY, 0);
  for (NodeIndex node = falling->node; node; node = node_next_under(scene, falling->node, node)) {
    const Mesh *mesh = node_mesh(scene, node);
    if (!mesh || !node_is_shown(scene, node)) continue;
    mat4s world = node_world_matrix_cached(scene, node);
    for (size_t i = 0; i < mesh->geometry->vertex_count; i++) {
      vec3s corner = matrix_point(world, mesh->geometry->vertices[i].position);
      drop_point(falling, corner, seen++ % stride == 0);
      if (corner.y < lowest.y) lowest = corner;
    }
  }
  drop_point(falling, isfinite(lowest.y) ? lowest : box_center(falling->bounds), true);
}

// For what is smaller than the node, and so passes between its corners.
static void drop_underside(Falling *falling) {
  Box bounds = falling->bounds;
  for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
    int column = i % GRID_SIDE, row = i / GRID_SIDE;
    vec3s point =
        VEC3(glm_lerp(bounds.min.x, bounds.max.x, (float)column / (GRID_SIDE - 1)), bounds.min.y,
             glm_lerp(bounds.min.z, bounds.max.z, (float)row / (GRID_SIDE - 1)));
    Hit below, above;
    if (!find_below(falling, point, &below)) continue;
    // From just over it, and up to where the node was found to begin.
    float lift = 1e-4F * (1 + fabsf(below.point.y));
    Ray up = {glms_vec3_add(below.point, VEC3(0, lift, 0)), VEC3(0, 1, 0)};
    if (below.point.y < falling->lowest + 2 * lift && below.point.y > falling->lowest - 2 * lift)
      falling->distance = fminf(falling->distance, 0);
    else if (scene_raycast(falling->scene, up, &above) &&
             node_is_within(falling->scene, above.node, falling->node))
      falling->distance = fminf(falling->distance, above.distance + lift);
  }
}

// A grid stops no ray, but stands for the ground.
static void drop_to_grid(Falling *falling) {
  const Scene *scene = falling->scene;
  for (NodeIndex node = 1; node < scene->nodes.count; node++) {
    if (scene->nodes.items[node].kind != NODE_GRID || !node_is_shown(scene, node) ||
        node_is_within(scene, node, falling->node))
      continue;
    float level = node_world_matrix(scene, node).m31;
    if (level <= falling->start)
      falling->distance = fminf(falling->distance, falling->lowest - level);
  }
}

bool node_distance_to_rest(Scene *scene, NodeIndex node, float *distance) {
  Falling falling = {scene, node, node_bounds(scene, node), .lowest = INFINITY,
                     .distance = INFINITY};
  vec3s origin = glms_vec3(node_world_matrix(scene, node).col[3]);
  if (box_is_empty(falling.bounds)) falling.bounds = (Box){origin, origin};
  // From its middle first, or a chair would climb the table that it is pushed under.
  const float starts[] = {box_center(falling.bounds).y, falling.bounds.max.y};
  for (size_t i = 0; i < COUNT_OF(starts) && isinf(falling.distance); i++) {
    falling.start = starts[i] + 1e-3F * (1 + box_half_size(falling.bounds).y);
    drop_corners(&falling);
    drop_underside(&falling);
    if (isinf(falling.distance)) drop_to_grid(&falling);
  }
  *distance = falling.distance;
  return isfinite(falling.distance);
}
