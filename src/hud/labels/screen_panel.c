#include "hud/labels/screen_panel.h"

#include "scene/node/appearance.h"

enum { MOST_CORNER_STEPS = 24, MOST_POINTS = 4 * (MOST_CORNER_STEPS + 1) };
static const float LARGEST = 1e7F; // in real pixels; floats cannot place the edges of a larger one

typedef struct {
  ScreenFrame frame; // to real pixels
  vec2s pixel;       // how many of the panel's own make a real one, along each side
  float radius;
  int steps; // in each corner
  bool has_texture;
} Shape;

// A level panel keeps to whole pixels, so that its edges are sharp and neighbours leave no seam.
static ScreenFrame in_real_pixels(ScreenFrame frame, float scale) {
  vec2s end = glms_vec2_scale(frame_point(&frame, frame.sides), scale);
  frame = (ScreenFrame){glms_vec2_scale(frame.corner, scale), glms_vec2_scale(frame.right, scale),
                        glms_vec2_scale(frame.down, scale), frame.sides};
  if (frame.right.y != 0 || frame.down.x != 0) return frame;
  frame.corner = VEC2(roundf(frame.corner.x), roundf(frame.corner.y));
  frame.right.x = (roundf(end.x) - frame.corner.x) / frame.sides.x;
  frame.down.y = (roundf(end.y) - frame.corner.y) / frame.sides.y;
  return frame;
}

// The outline, grown by so many real pixels, clockwise from the top left. Gives how many points.
static int trace(const Painter *painter, const Shape *shape, float growth, Rgba color,
                 DrawVertex *points) {
  vec2s sides = shape->frame.sides, half, radius;
  for (int i = 0; i < 2; i++) {
    half.raw[i] = fmaxf(sides.raw[i] / 2 + growth * shape->pixel.raw[i], 0);
    radius.raw[i] = shape->steps ? fmaxf(shape->radius + growth * shape->pixel.raw[i], 0) : 0;
  }
  int count = 0;
  for (int corner = 0; corner < 4; corner++) {
    vec2s toward = VEC2(corner == 1 || corner == 2 ? 1 : -1, corner >= 2 ? 1 : -1);
    vec2s center =
        glms_vec2_muladds(sides, 0.5F, glms_vec2_mul(toward, glms_vec2_sub(half, radius)));
    for (int step = 0; step <= shape->steps; step++) {
      float angle = GLM_PI_2f * ((float)corner + 2 + (float)step / fmaxf((float)shape->steps, 1));
      vec2s own = glms_vec2_add(center, glms_vec2_mul(radius, VEC2(cosf(angle), sinf(angle))));
      vec2s texel = shape->has_texture ? VEC2(own.x / sides.x, 1 - own.y / sides.y)
                                       : VEC2(ATLAS_SOLID, ATLAS_SOLID);
      points[count++] = painter_vertex(painter, frame_point(&shape->frame, own), texel, color);
    }
  }
  return count;
}

static void paint_shape(Painter *painter, const Shape *shape, Rgba color) {
  DrawVertex inner[MOST_POINTS], outer[MOST_POINTS];
  // The edges of a plain box lie between pixels, and need no feathering.
  bool is_crisp = shape->steps == 0 && shape->frame.right.y == 0 && shape->frame.down.x == 0;
  int count = trace(painter, shape, is_crisp ? 0 : -0.5F, color, inner);
  for (int i = 2; i < count; i++) paint_triangle(painter, inner[0], inner[i - 1], inner[i]);
  if (is_crisp) return;
  trace(painter, shape, 0.5F, color & ~0xFFU, outer);
  for (int i = 0, last = count - 1; i < count; last = i++)
    paint_quad(painter, inner[last], outer[last], outer[i], inner[i]);
}

// Panels in a row with the same picture are one draw.
static void note_picture(DrawList *list, size_t first, const Texture *texture) {
  DrawPicture picture = {first,
                         list->vertices.count,
                         texture->hash,
                         texture->is_canvas,
                         texture->sampling.filter == FILTER_NEAREST,
                         texture->sampling.mipmaps};
  if (list->pictures.count > 0) {
    DrawPicture *last = &list->pictures.items[list->pictures.count - 1];
    if (last->end == first && last->texture == picture.texture &&
        last->is_blocky == picture.is_blocky && last->has_mipmaps == picture.has_mipmaps) {
      last->end = picture.end;
      return;
    }
  }
  if (!array_push(NULL, &list->pictures, picture)) list->vertices.count = first;
}

static Rect box_around_frame(const ScreenFrame *frame) {
  vec2s center = frame_point(frame, glms_vec2_scale(frame->sides, 0.5F));
  float width = fabsf(frame->right.x) * frame->sides.x + fabsf(frame->down.x) * frame->sides.y;
  float height = fabsf(frame->right.y) * frame->sides.x + fabsf(frame->down.y) * frame->sides.y;
  return (Rect){center.x - width / 2, center.y - height / 2, width, height};
}

Rect screen_panel_draw(Painter *painter, const Scene *scene, NodeIndex panel) {
  ScreenFrame frame = panel_frame(scene, panel);
  if (frame.sides.x == 0 || frame.sides.y == 0) return (Rect){0};
  const Texture *texture = node_material(scene, panel)->texture;
  Shape shape = {in_real_pixels(frame, painter->scale), .radius = panel_radius(scene, panel),
                 .has_texture = texture};
  Rect real = box_around_frame(&shape.frame);
  float area = fabsf(glms_vec2_cross(shape.frame.right, shape.frame.down));
  if (!(area > 0 && fabsf(real.x) + fabsf(real.y) + real.width + real.height < LARGEST))
    return (Rect){0};
  shape.pixel =
      VEC2(glms_vec2_norm(shape.frame.down) / area, glms_vec2_norm(shape.frame.right) / area);
  // So many stray a tenth of a pixel from the circle.
  float steps = 1.8F * sqrtf(shape.radius / fminf(shape.pixel.x, shape.pixel.y));
  shape.steps = shape.radius > 0 ? (int)fminf(ceilf(steps), MOST_CORNER_STEPS) : 0;
  size_t first = painter->list.vertices.count;
  paint_shape(painter, &shape, color_packed(node_color(scene, panel)));
  if (texture) note_picture(&painter->list, first, texture);
  return box_around_frame(&frame);
}
