#include "hud/panels/color_picker.h"

static const float BAR_WIDTH = 18, GAP = 8;
enum { HUE_STEPS = 6 };

vec3s picker_color(vec3s hsv) {
  Color color = color_from_hsv(360 * hsv.x, hsv.y, hsv.z);
  return VEC3(roundf(color.r * 255) / 255, roundf(color.g * 255) / 255,
              roundf(color.b * 255) / 255);
}

vec3s picker_hsv(vec3s color, vec3s last) {
  if (glms_vec3_distance(picker_color(last), color) < 0.01F) return last;
  float most = glms_vec3_max(color), spread = most - glms_vec3_min(color);
  if (spread == 0) return VEC3(last.x, 0, most);
  int top = color.y == most;
  if (color.z == most) top = 2;
  float sixths = 2 * (float)top + (color.raw[(top + 1) % 3] - color.raw[(top + 2) % 3]) / spread;
  return VEC3(fmodf(sixths / 6 + 1, 1), spread / most, most);
}

// Leaves the square in `area`.
static Rect cut_bar(Rect *area) {
  Rect bar = rect_cut_right(area, BAR_WIDTH);
  rect_cut_right(area, GAP);
  return bar;
}

PickerPart picker_part_at(Rect area, vec2s point) {
  Rect bar = cut_bar(&area);
  bool is_hue = point.x > bar.x - GAP / 2;
  return (PickerPart){is_hue, is_hue ? bar : area};
}

vec3s picker_pick(PickerPart part, vec3s hsv, vec2s point) {
  float across = glm_clamp_zo((point.x - part.area.x) / part.area.width);
  float down = glm_clamp_zo((point.y - part.area.y) / part.area.height);
  return part.is_hue ? VEC3(down, hsv.y, hsv.z) : VEC3(hsv.x, across, 1 - down);
}

// The colours go clockwise from the top left.
static void paint_gradient(Painter *painter, Rect rect, const Rgba colors[4]) {
  DrawVertex corners[4];
  for (int i = 0; i < 4; i++) {
    vec2s point =
        VEC2(i == 1 || i == 2 ? rect_right(rect) : rect.x, i < 2 ? rect.y : rect_bottom(rect));
    corners[i] = painter_vertex(
        painter, VEC2(roundf(point.x * painter->scale), roundf(point.y * painter->scale)),
        VEC2(ATLAS_SOLID, ATLAS_SOLID), colors[i]);
  }
  paint_quad(painter, corners[0], corners[1], corners[2], corners[3]);
}

static Rgba pure_hue(float hue) { return rgba_opaque(picker_color(VEC3(hue, 1, 1))); }

static void paint_marker(Painter *painter, vec2s center, Rgba color) {
  paint_disc(painter, center, 7, RGBA_HALO);
  paint_disc(painter, center, 6, RGBA_TEXT);
  paint_disc(painter, center, 4, color);
}

void picker_draw(Painter *painter, Rect area, vec3s hsv) {
  const Rgba white = 0xFFFFFFFF, black = 0x000000FF;
  Rect bar = cut_bar(&area), rest = bar;
  paint_gradient(painter, area, (Rgba[]){white, pure_hue(hsv.x), pure_hue(hsv.x), white});
  paint_gradient(painter, area, (Rgba[]){0, 0, black, black});
  for (int step = 0; step < HUE_STEPS; step++) {
    Rgba top = pure_hue((float)step / HUE_STEPS), bottom = pure_hue((float)(step + 1) / HUE_STEPS);
    paint_gradient(painter, rect_cut_top(&rest, bar.height / HUE_STEPS),
                   (Rgba[]){top, top, bottom, bottom});
  }
  paint_border(painter, area, 0, RGBA_HAIRLINE);
  paint_marker(painter, VEC2(rect_center(bar).x, bar.y + hsv.x * bar.height), pure_hue(hsv.x));
  paint_marker(painter, VEC2(area.x + hsv.y * area.width, area.y + (1 - hsv.z) * area.height),
               rgba_opaque(picker_color(hsv)));
}

void swatch_draw(Painter *painter, Rect control, Rgba color) {
  Rect code = rect_cut_right(&control, fmaxf(control.width / 3, 60)),
       swatch = rect_inset(control, 3, 3);
  paint_box(painter, swatch, 2, color | 0xFF);
  paint_border(painter, swatch, 2, RGBA_HAIRLINE);
  paint_text(painter, STYLE_NUMBERS, rect_inset(code, 6, 0), ALIGN_RIGHT,
             color_code(color | 0xFF).text);
}
