// Resources that nodes share without being asked to. The scene holds each until it is destroyed, so
// these give borrowed pointers; NULL is a failure.
#pragma once

#include "scene/node.h"

// For the solids and the plane.
Mesh *stock_mesh(Scene *scene, NodeKind kind, Error *error);
Mesh *stock_cube(Scene *scene, const Atlas *atlas, Error *error);

// The implicit material of a new node of this kind. It exists once there has been such a node.
Material *stock_material(Scene *scene, NodeKind kind, Error *error);
Material *stock_existing_material(const Scene *scene, NodeKind kind);

// For keys that the caller makes by hashing. stock_put takes over the caller's reference, even if
// it fails, and passes a NULL resource through.
void *stock_get(const Scene *scene, uint64_t key);
void *stock_put(Scene *scene, uint64_t key, void *resource, Error *error);

void stock_clear(Scene *scene);
