// The scene's labels and panels: text in the world that faces the viewer, and the screen layer.
#pragma once

#include "hud/draw/obstacles.h"
#include "hud/draw/painter.h"
#include "scene/scene.h"

typedef struct PlacedLabel PlacedLabel;

// Room to sort them in, kept from frame to frame. A zeroed one is empty; free it with array_free.
typedef ARRAY(PlacedLabel) PlacedLabels;

void labels_draw(PlacedLabels *placed, Painter *painter, Scene *scene);

// Adds the places of those that were last drawn fixed to the screen.
void labels_add_obstacles(const PlacedLabels *placed, Obstacles *obstacles, Rect window);

// Of those that were last drawn: the one that shows at a point, in front of a surface that far
// ahead of the eye, or 0; and what one covers, which is empty if it is not among them.
NodeId labels_find(const PlacedLabels *placed, vec2s point, float distance);
Rect labels_place_of(const PlacedLabels *placed, NodeId id);
