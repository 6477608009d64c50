// The numbers that take the clicked point to the screen.
#pragma once

#include "hud/draw/theme.h"
#include "scene/scene.h"

static const float NAME_WIDTH = 62; // of the column that says what a row is

float spaces_height(void);
// `point` is in the node's own space.
void spaces_draw(Painter *painter, Rect rect, Scene *scene, NodeIndex node, vec3s point);

// Takes its height off the top of `rest`.
void draw_rule(Painter *painter, Rect *rest);
static const float RULE_HEIGHT = 11;

// At most seven characters, so that columns never meet.
void format_number(char *text, size_t capacity, float number);
