// The exact box around some nodes, as they stand now.
#include "scene/hierarchy.h"
#include "scene/scene.h"
#include "scene/transform.h"

typedef struct {
  const Scene *scene;
  Box things, grids;
  size_t vertices_left; // once these are spent, a turned mesh counts as its turned box
} Survey;

static bool keeps_axes(mat4s matrix) {
  int entries = 0;
  for (int i = 0; i < 9; i++) entries += matrix.raw[i / 3][i % 3] != 0;
  return entries <= 3;
}

static Box geometry_box(Survey *survey, const Geometry *geometry, mat4s world) {
  if (geometry->form == FORM_CUBE || keeps_axes(world) ||
      geometry->vertex_count > survey->vertices_left)
    return box_transform(geometry->bounds, world);
  survey->vertices_left -= geometry->vertex_count;
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < geometry->vertex_count; i++)
    box = box_include(box, matrix_point(world, geometry->vertices[i].position));
  return box;
}

static void survey_node(Survey *survey, NodeIndex node, mat4s world) {
  const Scene *scene = survey->scene;
  const Node *nodes = scene->nodes.items;
  if (nodes[node].batch) {
    Box *box = nodes[node].kind == NODE_GRID ? &survey->grids : &survey->things;
    *box = box_union(*box, geometry_box(survey, node_mesh(scene, node)->geometry, world));
  }
  for (NodeIndex child = node_first_child(scene, node); child; child = nodes[child].next)
    if (!nodes[child].hidden)
      survey_node(survey, child, glms_mat4_mul(world, node_local_matrix(scene, child)));
}

Box node_bounds(const Scene *scene, NodeIndex node) {
  Survey survey = {scene, BOX_EMPTY, BOX_EMPTY, .vertices_left = 2000000};
  survey_node(&survey, node, node_world_matrix(scene, node));
  return box_is_empty(survey.things) ? survey.grids : survey.things;
}
