#include "scene/trail.h"

#include "scene/node/appearance.h"
#include "scene/node/matrices.h"

void trail_add(Trail *trail, const Scene *scene, NodeId id, double time) {
  NodeIndex node = node_from_id(scene, id);
  bool continues = trail->points.count > 0 && !trail->is_broken;
  trail->is_broken = node == NODE_ROOT || scene->nodes.items[node].hidden ||
                     !array_push(NULL, &trail->points,
                                 (TrailPoint){node_world_matrix(scene, node), time, continues});
  const Mesh *mesh = trail->is_broken ? NULL : node_mesh(scene, node);
  if (mesh && !trail->geometry) trail->geometry = geometry_retain(mesh->geometry);
}

void trail_free(Trail *trail) {
  array_free(&trail->points);
  geometry_release(trail->geometry);
  *trail = (Trail){0};
}
