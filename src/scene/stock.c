#include "scene/stock.h"

#include "base/hash.h"
#include "scene/scene.h"

// Keys that no hash is likely to hit.
enum { KEY_PLAIN_MATERIAL = NODE_KIND_COUNT, KEY_AXES_MATERIAL };

void *stock_get(const Scene *scene, uint64_t key) { return map_get(&scene->stock, key); }

void *stock_put(Scene *scene, uint64_t key, void *resource, Error *error) {
  if (!resource || map_put(scene->budget, &scene->stock, key, resource)) return resource;
  resource_release(resource);
  budget_exceeded(scene->budget, error);
  return NULL;
}

static Mesh *put_geometry(Scene *scene, uint64_t key, Geometry *geometry, Error *error) {
  if (!geometry) return NULL;
  Mesh *mesh = mesh_create(scene, geometry, error);
  geometry_release(geometry);
  return stock_put(scene, key, mesh, error);
}

static Geometry *primitive_of(NodeKind kind, Error *error) {
  switch (kind) {
  case NODE_SPHERE: return primitive_sphere(error);
  case NODE_CYLINDER: return primitive_cylinder(error);
  case NODE_CONE: return primitive_cone(error);
  case NODE_TORUS: return primitive_torus(error);
  case NODE_PLANE: return primitive_plane(error);
  default: return primitive_cube(&ATLAS_WHOLE, error);
  }
}

Mesh *stock_mesh(Scene *scene, NodeKind kind, Error *error) {
  Mesh *mesh = stock_get(scene, kind);
  return mesh ? mesh : put_geometry(scene, kind, primitive_of(kind, error), error);
}

Mesh *stock_cube(Scene *scene, const Atlas *atlas, Error *error) {
  if (atlas->columns == 1 && atlas->rows == 1) return stock_mesh(scene, NODE_CUBE, error);
  uint64_t key = hash_bytes(NODE_CUBE, atlas, sizeof *atlas);
  Mesh *mesh = stock_get(scene, key);
  return mesh ? mesh : put_geometry(scene, key, primitive_cube(atlas, error), error);
}

static uint64_t material_key(NodeKind kind) {
  return kind == NODE_AXES ? KEY_AXES_MATERIAL : KEY_PLAIN_MATERIAL;
}

Material *stock_existing_material(const Scene *scene, NodeKind kind) {
  return stock_get(scene, material_key(kind));
}

Material *stock_material(Scene *scene, NodeKind kind, Error *error) {
  Material *material = stock_existing_material(scene, kind);
  if (material) return material;
  material = material_create(scene, error);
  if (!material) return NULL;
  material->implicit = true;
  if (kind == NODE_AXES) {
    material->line_width = 3;
    material->point_size = 5;
    material->depth_test = false;
  }
  return stock_put(scene, material_key(kind), material, error);
}

void stock_clear(Scene *scene) {
  for (size_t i = 0; i < scene->stock.capacity; i++)
    resource_release(scene->stock.entries[i].value);
  map_free(&scene->stock);
}
