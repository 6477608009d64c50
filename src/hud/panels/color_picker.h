// A square of shades beside a bar of hues.
#pragma once

#include "hud/draw/theme.h"

static const float PICKER_HEIGHT = 96;

// Hue, saturation and value, each from 0 to 1. Grey has no hue, so those of the `last` pick are
// kept for as long as they give the colour.
vec3s picker_hsv(vec3s color, vec3s last);
vec3s picker_color(vec3s hsv); // in whole bytes

typedef struct {
  bool is_hue; // or else it is the square
  Rect area;
} PickerPart;

PickerPart picker_part_at(Rect area, vec2s point); // the nearer
vec3s picker_pick(PickerPart part, vec3s hsv, vec2s point);

void picker_draw(Painter *painter, Rect area, vec3s hsv);

// A colour and its code, on a control.
void swatch_draw(Painter *painter, Rect control, Rgba color);
