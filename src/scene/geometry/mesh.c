#include "scene/geometry/mesh.h"

// Fewer than this are as quickly gone through.
enum { FEW_TRIANGLES = 32 };

static void clear(void *resource) {
  Mesh *mesh = resource;
  if (mesh->geometry) budget_refund(mesh->resource.owner->budget, mesh->geometry->size);
  geometry_release(mesh->geometry);
  box_tree_free(&mesh->triangles);
  mesh->full_searches = 0;
}

Mesh *mesh_create(Resources *owner, Geometry *geometry, Error *error) {
  Mesh *mesh = resource_create(owner, RESOURCE_MESH, sizeof *mesh, clear, error);
  if (mesh && mesh_set_geometry(mesh, geometry, error)) return mesh;
  resource_release(mesh);
  return NULL;
}

bool mesh_set_geometry(Mesh *mesh, Geometry *geometry, Error *error) {
  Resources *owner = mesh->resource.owner;
  if (mesh->geometry && mesh->geometry->hash == geometry->hash) return true;
  if (!budget_charge(owner->budget, geometry->size)) return budget_exceeded(owner->budget, error);
  owner->reshapes += mesh->geometry != NULL;
  clear(mesh);
  mesh->geometry = geometry_retain(geometry);
  owner->revision++;
  owner->edits++;
  return true;
}

static Box triangle_box(const void *items, size_t triangle) {
  const Geometry *geometry = items;
  Box box = BOX_EMPTY;
  for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++)
    box = box_include(box, geometry->vertices[geometry->triangles.items[i]].position);
  return box;
}

void mesh_index(Mesh *mesh) {
  size_t count = mesh->geometry->triangles.count / 3;
  if (mesh->triangles.count || count <= FEW_TRIANGLES) return;
  mesh->full_searches = 0;
  box_tree_build(&mesh->triangles, mesh->resource.owner->budget, count, triangle_box,
                 mesh->geometry);
}

void mesh_search(Mesh *mesh, const BoxSearch *search) {
  size_t count = mesh->geometry->triangles.count / 3;
  if (!mesh->triangles.count && count > FEW_TRIANGLES && ++mesh->full_searches >= BOX_TREE_COST)
    mesh_index(mesh);
  box_tree_search(&mesh->triangles, search);
  for (size_t i = mesh->triangles.count; i < count; i++) search->visit(search->context, i);
}
