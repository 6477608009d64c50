#include "hud/inspector/light_marks.h"

#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

static const float MARK_RADIUS = 13;
enum { RAY_COUNT = 8, RIM_CORNERS = 32 };

float light_marks_radius(const Scene *scene) {
  return fminf(0.36F * camera_height(&scene->camera), 0.7F * camera_distance(&scene->camera));
}

bool light_mark_is_sun(const Scene *scene, NodeIndex node) {
  return node_has_property(scene, node, PROPERTY_DIRECTION) &&
         !node_has_property(scene, node, PROPERTY_POSITION);
}

vec3s light_mark_place(const Scene *scene, NodeIndex light) {
  mat4s world = node_world_matrix(scene, light);
  if (!light_mark_is_sun(scene, light)) return glms_vec3(world.col[3]);
  vec3s way =
      vector_unit(matrix_direction(world, scene->details.items[light].extra->light.direction));
  return glms_vec3_muladds(way, -light_marks_radius(scene), scene->camera.target);
}

static bool find_mark(const Scene *scene, const View *view, NodeIndex light, vec2s *point) {
  vec3s place = light_mark_place(scene, light);
  *point = on_screen(view, place);
  return node_is_shown(scene, light) && pixel_at(view, place) > 0 && isfinite(point->x + point->y);
}

NodeIndex light_mark_at(Scene *scene, vec2s point) {
  View view = scene_view(scene);
  NodeIndex found = NODE_ROOT;
  vec2s mark;
  for (size_t i = 0; i < scene->lights.count; i++)
    if (find_mark(scene, &view, scene->lights.items[i], &mark) &&
        glms_vec2_distance(mark, point) <= MARK_RADIUS)
      found = scene->lights.items[i];
  return found;
}

static void draw_mark(Painter *painter, vec2s center, Rgba color, bool is_selected) {
  paint_disc(painter, center, MARK_RADIUS + (is_selected ? 1.5F : 0.5F),
             is_selected ? RGBA_SELECTION : RGBA_TRACK);
  paint_disc(painter, center, MARK_RADIUS - 0.5F, RGBA_COVER);
  paint_disc(painter, center, 4, color);
  for (int i = 0; i < RAY_COUNT; i++) {
    float angle = 2 * GLM_PIf * (float)i / RAY_COUNT;
    vec2s way = VEC2(cosf(angle), sinf(angle));
    paint_line(painter, glms_vec2_muladds(way, 6.5F, center), glms_vec2_muladds(way, 9.5F, center),
               1.4F, color);
  }
}

// Toward the target, which is the way that the light goes.
static void draw_beam(Painter *painter, vec2s mark, vec2s target, float most, Rgba color) {
  float length = fminf(glms_vec2_distance(mark, target), most);
  if (length < MARK_RADIUS + 12) return;
  vec2s way = glms_vec2_normalize(glms_vec2_sub(target, mark)), side = VEC2(-way.y, way.x);
  vec2s tip = glms_vec2_muladds(way, length, mark), neck = glms_vec2_muladds(way, -8, tip);
  vec2s head[] = {tip, glms_vec2_muladds(side, 4, neck), glms_vec2_muladds(side, -4, neck)};
  paint_line(painter, mark, neck, 3.2F, RGBA_HALO);
  paint_outline(painter, head, 3, 2, RGBA_HALO);
  paint_line(painter, mark, neck, 1.5F, color);
  paint_polygon(painter, head, 3, color);
}

// A spot's cone, with sides that look about `length` pixels long.
static void draw_cone(Painter *painter, const Scene *scene, const View *view, NodeIndex node,
                      float length, Rgba color) {
  const Light *light = &scene->details.items[node].extra->light;
  mat4s world = node_world_matrix(scene, node);
  vec3s tip = glms_vec3(world.col[3]), way = vector_unit(matrix_direction(world, light->direction));
  vec3s aside = vector_unit(glms_vec3_ortho(way));
  vec3s side = glms_vec3_scale(matrix_direction(matrix_turn(light->cone / 2, aside), way),
                               length * pixel_at(view, tip));
  vec2s rim[RIM_CORNERS];
  for (int i = 0; i < RIM_CORNERS; i++) {
    mat4s turn = matrix_turn(360.0 * i / RIM_CORNERS, way);
    vec3s corner = glms_vec3_add(tip, matrix_direction(turn, side));
    rim[i] = on_screen(view, corner);
    if (!(pixel_at(view, corner) > 0 && isfinite(rim[i].x + rim[i].y))) return;
  }
  for (int is_halo = 1; is_halo >= 0; is_halo--) {
    float width = is_halo ? 3.2F : 1.5F;
    for (int i = 0; i < RIM_CORNERS; i++) {
      Rgba ink = is_halo ? RGBA_HALO : color;
      paint_line(painter, rim[i], rim[(i + 1) % RIM_CORNERS], width, ink);
      if (i % (RIM_CORNERS / 4) == 0) paint_line(painter, on_screen(view, tip), rim[i], width, ink);
    }
  }
}

void light_marks_draw(Painter *painter, Scene *scene, NodeIndex selected) {
  View view = scene_view(scene);
  for (size_t i = 0; i < scene->lights.count; i++) {
    NodeIndex light = scene->lights.items[i];
    vec2s mark;
    if (!find_mark(scene, &view, light, &mark)) continue;
    // A dark light would not show on the dark disc.
    Rgba color = rgba_opaque(
        glms_vec3_lerp(node_properties(scene, light).of[PROPERTY_COLOR], glms_vec3_one(), 0.25F));
    if (scene->details.items[light].extra->light.kind == LIGHT_SPOT)
      draw_cone(painter, scene, &view, light, light == selected ? 130 : 44,
                light == selected ? RGBA_SELECTION : color);
    if (light_mark_is_sun(scene, light))
      draw_beam(painter, mark, on_screen(&view, scene->camera.target),
                light == selected ? INFINITY : 36, light == selected ? RGBA_SELECTION : color);
    draw_mark(painter, mark, color, light == selected);
  }
}
