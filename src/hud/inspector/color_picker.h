// A square of shades beside a bar of hues.
#pragma once

#include "hud/inspector/target.h"

static const float PICKER_HEIGHT = 96;

// Hue, saturation and value, each from 0 to 1. Grey has no hue, so those of the `last` pick are
// kept for as long as they give the colour.
vec3s picker_hsv(vec3s color, vec3s last);
vec3s picker_color(vec3s hsv); // in whole bytes

DragTarget picker_target_at(Rect area, vec2s point);
vec3s picker_pick(DragTarget target, vec3s hsv, vec2s point);

void picker_draw(Painter *painter, Rect area, vec3s hsv);
