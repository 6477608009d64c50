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

static Selection describe(const Scene *scene, NodeIndex node, vec3s point) {
  const NodeDetail *details = scene->details.items;
  const Node *nodes = scene->nodes.items;
  SourceLine source = details[node].source;
  Selection selection = {node_id(scene, node),      point,       nodes[node].kind,
                         file_hash_of(scene, node), source.line, 0,
                         node_color(scene, node)};
  for (NodeIndex other = 1; other < node; other++)
    selection.rank += nodes[other].id && nodes[other].kind == selection.kind &&
                      details[other].source.line == source.line &&
                      details[other].source.file == source.file;
  return selection;
}

Selection selection_of(const Scene *scene, NodeIndex node, const Hit *hit) {
  if (!node) return (Selection){0};
  return describe(scene, node,
                  hit ? local_point(node_world_matrix(scene, node), hit) : VEC3(0, 0, 0));
}

// An edit may move its line, make more nodes before it or give it another colour, but seldom does
// all three. Of nodes that are otherwise as likely, the nearest in the file is taken.
static double likeness(const Selection *selection, const Scene *scene, NodeIndex node,
                       uint32_t rank) {
  const NodeDetail *detail = &scene->details.items[node];
  Color a = node_color(scene, node), b = selection->color;
  int same_id = node_id(scene, node) == selection->id, same_rank = rank == selection->rank;
  int same_color = a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
  double lines = fabs((double)detail->source.line - selection->line);
  if (!same_id && !(same_rank && (same_color || lines == 0))) return 0;
  return 2 * same_id + 2 * same_rank + 2.5 * same_color + 2 / (1 + lines);
}

Selection selection_carried(Selection selection, const Scene *scene) {
  NodeIndex best = NODE_ROOT;
  double most = 0;
  uint32_t file = 0;
  while (file < scene->files.count &&
         hash_text(0, scene_file_name(scene, (SourceLine){file, 1})) != selection.file_hash)
    file++;
  ARRAY(uint32_t) ranks = {0}; // by line
  for (NodeIndex node = 1; selection.id && node < scene->nodes.count; node++) {
    SourceLine source = scene->details.items[node].source;
    if (!node_id(scene, node) || scene->nodes.items[node].kind != selection.kind ||
        (source.line ? source.file != file : selection.line != 0))
      continue;
    size_t lines = (size_t)source.line + 1;
    if (!array_reserve(NULL, &ranks, lines) || !ranks.items) break;
    while (ranks.count < lines) ranks.items[ranks.count++] = 0;
    double like = likeness(&selection, scene, node, ranks.items[source.line]++);
    if (like > most) best = node;
    most = fmax(most, like);
  }
  array_free(&ranks);
  return best ? describe(scene, best, selection.point) : (Selection){0};
}
