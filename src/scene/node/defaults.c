#include "scene/node/defaults.h"

#include "base/hash.h"
#include "scene/geometry/rounded_cube.h"

// Keys that no hash is likely to hit.
enum { KEY_PLAIN_MATERIAL = NODE_KIND_COUNT, KEY_AXES_MATERIAL, KEY_LINE_MATERIAL };

static Mesh *put_geometry(Scene *scene, uint64_t key, Geometry *geometry, Error *error) {
  if (!geometry) return NULL;
  Mesh *mesh = mesh_create(&scene->resources, geometry, error);
  geometry_release(geometry);
  return resources_share(&scene->resources, key, mesh, error);
}

static Geometry *primitive_of(NodeKind kind, Error *error) {
  switch (kind) {
  case NODE_SPHERE: return primitive_sphere(error);
  case NODE_CYLINDER: return primitive_cylinder(error);
  case NODE_CONE: return primitive_cone(error);
  case NODE_TORUS: return primitive_torus(error);
  case NODE_LINE: return primitive_line(error);
  case NODE_PLANE: return primitive_plane(error);
  default: return primitive_cube(&ATLAS_WHOLE, error);
  }
}

Mesh *default_mesh(Scene *scene, NodeKind kind, Error *error) {
  Mesh *mesh = resources_shared(&scene->resources, kind);
  return mesh ? mesh : put_geometry(scene, kind, primitive_of(kind, error), error);
}

Mesh *default_cube(Scene *scene, const Atlas *atlas, bool rounded, Error *error) {
  if (atlas->columns == 1 && atlas->rows == 1 && !rounded)
    return default_mesh(scene, NODE_CUBE, error);
  uint64_t key = hash_bytes(NODE_CUBE + rounded, atlas, sizeof *atlas);
  Mesh *mesh = resources_shared(&scene->resources, key);
  if (mesh) return mesh;
  return put_geometry(scene, key, (rounded ? primitive_rounded_cube : primitive_cube)(atlas, error),
                      error);
}

Mesh *default_arrow(Scene *scene, float head, Error *error) {
  uint64_t key = hash_bytes(NODE_ARROW, &head, sizeof head);
  Mesh *mesh = resources_shared(&scene->resources, key);
  return mesh ? mesh : put_geometry(scene, key, primitive_arrow(head, error), error);
}

static uint64_t material_key(NodeKind kind) {
  if (kind == NODE_LINE) return KEY_LINE_MATERIAL;
  return kind == NODE_AXES ? KEY_AXES_MATERIAL : KEY_PLAIN_MATERIAL;
}

Material *default_existing_material(const Scene *scene, NodeKind kind) {
  return resources_shared(&scene->resources, material_key(kind));
}

Material *default_material(Scene *scene, NodeKind kind, Error *error) {
  Material *material = default_existing_material(scene, kind);
  if (material) return material;
  material = material_create(&scene->resources, error);
  if (!material) return NULL;
  material->implicit = true;
  if (kind == NODE_LINE) material->line_width = 2;
  if (kind == NODE_AXES) {
    material->line_width = 3;
    material->point_size = 5;
    material->depth_test = false;
  }
  return resources_share(&scene->resources, material_key(kind), material, error);
}
