// What a node looks like. Most of it is held by the node's batch, so a change moves it to another.
#pragma once

#include "scene/data/scene.h"
#include "scene/geometry/primitives.h"

Mesh *node_mesh(const Scene *scene, NodeIndex node);         // may be NULL
Material *node_material(const Scene *scene, NodeIndex node); // may be implicit, but is not NULL
Atlas node_atlas(const Scene *scene, NodeIndex cube);

// A failure is for want of memory unless noted, and changes nothing. Resources are retained.
bool node_set_color(Scene *scene, NodeIndex node, Color color, Error *error);
bool node_set_visible(Scene *scene, NodeIndex node, bool visible, Error *error);
void node_set_pickable(Scene *scene, NodeIndex node, bool pickable);
bool node_set_mesh(Scene *scene, NodeIndex node, Mesh *mesh, Error *error); // NULL: none
// NULL: the default for its kind.
bool node_set_material(Scene *scene, NodeIndex node, Material *material, Error *error);
bool node_set_text(Scene *scene, NodeIndex label, const char *text, Error *error);
// For axes and grids. Also fails if a grid would have too many lines.
bool node_set_guide(Scene *scene, NodeIndex node, GuideSize guide, Error *error);
bool node_set_atlas(Scene *scene, NodeIndex cube, const Atlas *atlas, Error *error);
bool node_set_round(Scene *scene, NodeIndex cube, float radius, Error *error);
