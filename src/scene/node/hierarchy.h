// Parents and children.
#pragma once

#include "scene/data/scene.h"

// NODE_ROOT if there is none. Each child's `next` leads on, in the order in which they were added.
NodeIndex node_first_child(const Scene *scene, NodeIndex node);
size_t node_child_count(const Scene *scene, NodeIndex node);

// Steps through `top` and its descendants, parents first: the one after `node`, or NODE_ROOT.
NodeIndex node_next_under(const Scene *scene, NodeIndex top, NodeIndex node);
// The same, but past each hidden descendant and all that is under it.
NodeIndex node_next_shown_under(const Scene *scene, NodeIndex top, NodeIndex node);

// Whether the node and all above it are so.
bool node_is_shown(const Scene *scene, NodeIndex node);
bool node_is_pickable(const Scene *scene, NodeIndex node);

// The nearest one above the node, or NODE_ROOT.
NodeIndex node_panel_around(const Scene *scene, NodeIndex node);
// Whether it is a panel, or a label that has a place on the screen or is in a panel.
bool node_is_on_screen(const Scene *scene, NodeIndex node);

// Keeps the local transform. Fails on a cycle and past NODE_DEPTH_LIMIT, and changes nothing then.
bool node_set_parent(Scene *scene, NodeIndex node, NodeIndex parent, Error *error);

// For node_create and node_remove. The parent has a space.
void node_link(Scene *scene, NodeIndex node, NodeIndex parent);
void node_unlink(Scene *scene, NodeIndex node);
