#include "hud/gizmos/click_selection.h"

#include "base/hash.h"
#include "scene/node/transform.h"

static uint64_t file_hash_of(const Scene *scene, NodeIndex node) {
  return hash_text(0, scene_file_name(scene, scene->details.items[node].source));
}

// A node that is scaled flat has no inverse. Giving it a thickness changes no point on it.
static vec3s local_point(mat4s world, const Hit *hit) {
  for (int axis = 0; axis < 3; axis++)
    if (vector_length(glms_vec3(world.col[axis])) == 0) world.col[axis] = glms_vec4(hit->normal, 0);
  mat4s inverse;
  return matrix_invert(world, &inverse) ? matrix_point(inverse, hit->point) : VEC3(0, 0, 0);
}

Selection selection_of(const Scene *scene, NodeIndex node, const Hit *hit) {
  if (!node) return (Selection){0};
  return (Selection){node_id(scene, node),
                     hit ? local_point(node_world_matrix(scene, node), hit) : VEC3(0, 0, 0),
                     scene->nodes.items[node].kind, file_hash_of(scene, node)};
}

Selection selection_carried(Selection selection, const Scene *scene) {
  NodeIndex node = node_from_id(scene, selection.id);
  bool same = node && scene->nodes.items[node].kind == selection.kind &&
              file_hash_of(scene, node) == selection.file_hash;
  return same ? selection : (Selection){0};
}
