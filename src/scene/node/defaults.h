// The meshes and materials that nodes have unless they are given others. The scene shares each
// among them, so these give borrowed pointers; NULL is a failure.
#pragma once

#include "scene/data/scene.h"
#include "scene/geometry/primitives.h"

// For the solids and the plane.
Mesh *default_mesh(Scene *scene, NodeKind kind, Error *error);
Mesh *default_arrow(Scene *scene, float head, Error *error); // see primitive_arrow
Mesh *default_cube(Scene *scene, const Atlas *atlas, bool rounded, Error *error);

// The implicit material of a new node of this kind. It exists once there has been such a node.
Material *default_material(Scene *scene, NodeKind kind, Error *error);
Material *default_existing_material(const Scene *scene, NodeKind kind);
