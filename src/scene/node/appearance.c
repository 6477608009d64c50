#include "scene/node/appearance.h"

#include <string.h>

#include "scene/batch/batch.h"
#include "scene/node/defaults.h"
#include "scene/node/space.h"

Mesh *node_mesh(const Scene *scene, NodeIndex node) {
  const Batch *batch = scene->nodes.items[node].batch;
  return batch ? batch->appearance.mesh : NULL;
}

Material *node_material(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  if (self->batch) return self->batch->appearance.material;
  const NodeExtra *extra = scene->details.items[node].extra;
  return extra && extra->material ? extra->material : default_existing_material(scene, self->kind);
}

static Appearance appearance_of(const Scene *scene, NodeIndex node) {
  return (Appearance){node_mesh(scene, node), node_material(scene, node),
                      scene->nodes.items[node].hidden, scene->details.items[node].alpha < 1};
}

static bool set_appearance(Scene *scene, NodeIndex node, Appearance appearance, Error *error) {
  NodeExtra *extra = scene->details.items[node].extra;
  if (appearance.mesh && !batch_join(scene, node, appearance, error)) return false;
  if (!appearance.mesh &&
      appearance.material != default_existing_material(scene, scene->nodes.items[node].kind)) {
    extra = node_extra(scene, node, error);
    if (!extra) return false;
  }
  if (extra) {
    Material *old = extra->material;
    extra->material = appearance.mesh ? NULL : resource_retain(appearance.material);
    resource_release(old);
  }
  if (!appearance.mesh) batch_leave(scene, node);
  return true;
}

bool node_set_color(Scene *scene, NodeIndex node, Color color, Error *error) {
  Color own = node_color(scene, node);
  if (color_equal(own, color)) return true;
  if ((color.a < 1) != (own.a < 1)) {
    Appearance appearance = appearance_of(scene, node);
    appearance.see_through = color.a < 1;
    if (!set_appearance(scene, node, appearance, error)) return false;
  }
  scene->spots.items[node].rgb = VEC3(color.r, color.g, color.b);
  scene->details.items[node].alpha = color.a;
  const Node *self = &scene->nodes.items[node];
  if (self->batch) batch_recolored(self, color);
  scene_changed(scene);
  return true;
}

bool node_set_visible(Scene *scene, NodeIndex node, bool visible, Error *error) {
  Appearance appearance = appearance_of(scene, node);
  if (appearance.hidden != visible) return true;
  appearance.hidden = !visible;
  if (!set_appearance(scene, node, appearance, error)) return false;
  scene->nodes.items[node].hidden = appearance.hidden;
  space_moved(scene, scene->nodes.items[node].space);
  scene_node_changed(scene, node);
  return true;
}

void node_set_pickable(Scene *scene, NodeIndex node, bool pickable) {
  scene->nodes.items[node].unpickable = !pickable;
}

bool node_set_mesh(Scene *scene, NodeIndex node, Mesh *mesh, Error *error) {
  Appearance appearance = appearance_of(scene, node);
  appearance.mesh = mesh;
  return set_appearance(scene, node, appearance, error);
}

bool node_set_material(Scene *scene, NodeIndex node, Material *material, Error *error) {
  Appearance appearance = appearance_of(scene, node);
  appearance.material =
      material ? material : default_existing_material(scene, scene->nodes.items[node].kind);
  return set_appearance(scene, node, appearance, error);
}

bool node_set_text(Scene *scene, NodeIndex label, const char *text, Error *error) {
  Label *own = &scene->details.items[label].extra->label;
  if (own->text && !strcmp(own->text, text)) return true;
  char *copy = memory_copy_text(scene->budget, text);
  if (!copy) return budget_exceeded(scene->budget, error);
  memory_free(own->text);
  own->text = copy;
  scene_changed(scene);
  return true;
}

bool node_set_guide(Scene *scene, NodeIndex node, GuideSize guide, Error *error) {
  NodeExtra *extra = node_extra(scene, node, error);
  if (!extra) return false;
  if (extra->guide.size == guide.size && extra->guide.step == guide.step) return true;
  Geometry *geometry =
      scene->nodes.items[node].kind == NODE_AXES
          ? primitive_axes(guide.size, error)
          : primitive_grid(guide.size, guide.step, budget_left(scene->budget), error);
  Mesh *mesh = geometry ? mesh_create(&scene->resources, geometry, error) : NULL;
  bool done = mesh && node_set_mesh(scene, node, mesh, error);
  if (done) extra->guide = guide;
  resource_release(mesh);
  geometry_release(geometry);
  return done;
}

bool node_set_atlas(Scene *scene, NodeIndex cube, const Atlas *atlas, Error *error) {
  Mesh *mesh = default_cube(scene, atlas, node_round(scene, cube) > 0, error);
  return mesh && node_set_mesh(scene, cube, mesh, error);
}

bool node_set_round(Scene *scene, NodeIndex cube, float radius, Error *error) {
  if (radius == node_round(scene, cube)) return true;
  Atlas atlas = node_atlas(scene, cube);
  Mesh *mesh = default_cube(scene, &atlas, radius > 0, error);
  NodeExtra *extra = mesh ? node_extra(scene, cube, error) : NULL;
  if (!extra || !node_set_mesh(scene, cube, mesh, error)) return false;
  extra->round = radius;
  batch_reshaped(scene->nodes.items[cube].batch, scene->nodes.items[cube].slot);
  scene_node_changed(scene, cube);
  return true;
}

Atlas node_atlas(const Scene *scene, NodeIndex cube) {
  const vec4s *cells = node_mesh(scene, cube)->geometry->cells;
  Atlas atlas = {.columns = (int)lrintf(1 / cells[0].z), .rows = (int)lrintf(1 / cells[0].w)};
  for (int face = 0; face < FACE_COUNT; face++) {
    int column = (int)lrintf(cells[face].x / cells[face].z);
    int row = atlas.rows - 1 - (int)lrintf(cells[face].y / cells[face].w);
    atlas.cells[face] = row * atlas.columns + column;
  }
  return atlas;
}
