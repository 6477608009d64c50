#include "render/lighting/shadow_views.h"

#include "render/plan/plan.h"
#include "scene/batch/batch.h"

enum { PLAIN_MAP_LIMIT = 4 };
static const float WIDEST_SPOT = 0.55F; // the cosine of half a cone that one map serves

static float stepped(float reach) { return exp2f(ceilf(4 * log2f(reach)) / 4); }

// A square around `center` in the light's view. It moves by whole multiples of `texels`, and
// callers change its size in steps, so that edges do not shimmer while things move.
static mat4s square_around(vec3s center, float reach, int texels, float nearest, float farthest) {
  float step = 2 * reach / SHADOW_MAP_SIZE * (float)texels;
  float x = roundf(center.x / step) * step, y = roundf(center.y / step) * step;
  return glms_ortho(x - reach, x + reach, y - reach, y + reach, -nearest, -farthest);
}

static mat4s plain_square(vec3s center, float reach, Box content) {
  reach = stepped(reach * 1.02F);
  return square_around(center, reach, 1, content.max.z + reach / 8, content.min.z - reach / 8);
}

static float reach_of(Box box) { return glm_max(box_half_size(box).x, box_half_size(box).y); }

// How far toward the target the finest map belongs, as a share of the way. An eye that skims the
// floor sees things far nearer than its target.
static float nearest_focus(const Scene *scene, const Camera *camera) {
  if (camera->projection != PROJECTION_PERSPECTIVE) return 1;
  float slope = fabsf(camera->position.y - scene->bounds.min.y) / camera_distance(camera);
  return slope < 1.0F / 32 ? 1.0F / 16 : slope < 1.0F / 8 ? 1.0F / 4 : 1;
}

static mat4s view_from(vec3s toward_sun) {
  return matrix_look_at(glms_vec3_zero(), glms_vec3_negate(toward_sun), VEC3(0, 1, 0));
}

int shadow_views_of_sun(const Scene *scene, const Camera *camera, vec3s toward_sun, MapView *maps) {
  mat4s view = view_from(toward_sun);
  Box content = box_transform(scene->bounds, view);
  float whole = reach_of(content);
  if (box_is_empty(content) || !isnormal(whole)) return 0;
  int count = 0;
  for (float share = nearest_focus(scene, camera); count < PLAIN_MAP_LIMIT - 1; count++) {
    float reach = share * camera_height(camera);
    if (!(reach > 0 && 1.5F * reach < whole)) break;
    vec3s focus = glms_vec3_lerp(camera->position, camera->target, fminf(share, 1));
    maps[count] =
        (MapView){view, .projection = plain_square(matrix_point(view, focus), reach, content)};
    share *= 4;
  }
  maps[count++] = (MapView){view, .projection = plain_square(box_center(content), whole, content)};
  return count;
}

// A floor cannot shade itself, so each shadow falls on or from something in this box.
static Box box_without_floor(const Scene *scene) {
  const Batch *floor = plan_floor_of(scene);
  Box rest = BOX_EMPTY;
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    if (batch->appearance.hidden || box_is_empty(batch->bounds)) continue;
    if (batch_is_displaced(batch)) return scene->bounds; // its shadow may fall anywhere
    if (batch != floor) rest = box_union(rest, batch->bounds);
  }
  return rest;
}

// In the light's view, around the part of the frustum that is at the height of anything.
static Box box_of_seen(const Scene *scene, const View *seen, mat4s view) {
  mat4s to_world = glms_mat4_inv(seen->view), to_eye = glms_mat4_inv(seen->projection);
  vec3s corners[8];
  for (int i = 0; i < 8; i++) {
    vec3s corner = box_corner(box_around(glms_vec3_zero(), glms_vec3_one()), i);
    vec4s point = glms_mat4_mulv(to_eye, glms_vec4(corner, 1));
    corners[i] = matrix_point(to_world, glms_vec3_divs(glms_vec3(point), point.w));
    if (!(point.w > 0 && glms_vec3_isvalid(corners[i]))) return box_transform(scene->bounds, view);
  }
  Box box = BOX_EMPTY;
  for (int edge = 0; edge < 8 * 3; edge++) {
    vec3s from = corners[edge / 3], to = corners[edge / 3 ^ 1 << edge % 3];
    float height = glm_clamp(from.y, scene->bounds.min.y, scene->bounds.max.y);
    float share = height == from.y ? 0 : (height - from.y) / (to.y - from.y);
    if (share >= 0 && share <= 1)
      box = box_include(box, matrix_point(view, glms_vec3_lerp(from, to, share)));
  }
  return box;
}

// Narrows the depths of `content` to what the scene's heights allow, within `margin` of `busy`. A
// huge floor would otherwise use up their precision.
static Box depths_near(const Scene *scene, mat4s view, Box busy, float margin) {
  Box content = box_transform(scene->bounds, view), near = BOX_EMPTY;
  vec3s up = glms_vec3(view.col[1]);
  if (fabsf(up.z) < 0.02F) return content;
  busy = box_around(box_center(busy), glms_vec3_adds(box_half_size(busy), margin));
  for (int i = 0; i < 8; i++) {
    vec3s corner = box_corner(busy, i);
    float height = i & 4 ? scene->bounds.max.y : scene->bounds.min.y;
    corner.z = (height - up.x * corner.x - up.y * corner.y) / up.z;
    near = box_include(near, corner);
  }
  return (Box){glms_vec3_maxv(near.min, content.min), glms_vec3_minv(near.max, content.max)};
}

// Of the least square around `center` that holds the box.
static float reach_from(vec3s center, Box box) {
  if (box_is_empty(box) || box.min.y > box.max.y) return 0;
  vec3s far = glms_vec3_maxv(glms_vec3_sub(box.max, center), glms_vec3_sub(center, box.min));
  return fmaxf(far.x, far.y);
}

// Larger maps lie further ahead of the eye, so that less of them is behind it.
static vec3s focus_for(const Camera *camera, float reach, float share) {
  float ahead = fminf(share, 1) * camera_distance(camera);
  if (camera->projection == PROJECTION_PERSPECTIVE) ahead = fmaxf(ahead, 0.6F * reach);
  return glms_vec3_muladds(camera_axes(camera).forward, ahead, camera_eye(camera));
}

int shadow_views_of_soft_sun(const Scene *scene, const Camera *camera, const View *seen,
                             vec3s toward_sun, MapView *maps) {
  // Upright edges are the commonest, and their steps show least when they run aslant in the map.
  mat4s view = glms_mat4_mul(matrix_turn(27, VEC3(0, 0, 1)), view_from(toward_sun));
  Box busy = box_transform(box_without_floor(scene), view), wanted = box_of_seen(scene, seen, view);
  wanted = (Box){glms_vec3_maxv(wanted.min, busy.min), glms_vec3_minv(wanted.max, busy.max)};
  float share = nearest_focus(scene, camera);
  float reach = stepped(0.8F * share * camera_height(camera));
  // A floor alone still gets a map, or a second node would need new shaders.
  float whole = fmaxf(box_is_empty(busy) ? 0 : 1.2F * reach_of(busy), reach);
  if (box_is_empty(scene->bounds) || !isnormal(reach) || !isfinite(whole)) return 0;

  Box depths = depths_near(scene, view, box_is_empty(busy) ? (Box){0} : busy, 2 * whole);
  float nearest = depths.max.z + whole / 8, farthest = fminf(depths.min.z, nearest) - whole / 8;
  int count = 0;
  for (float fullness = 1; fullness >= 1; count++) {
    vec3s center = matrix_point(view, focus_for(camera, reach, share));
    fullness = count + 1 < SUN_MAP_LIMIT
                   ? glm_percentc(0.85F, 0.93F, reach_from(center, wanted) / reach)
                   : 0;
    maps[count] =
        (MapView){view, square_around(center, reach, PENUMBRA_CELL, nearest, farthest), fullness};
    reach *= MAP_GROWTH;
  }
  return count;
}

static float farthest_from(vec3s place, Box box) {
  vec3s apart = glms_vec3_abs(glms_vec3_sub(box_center(box), place));
  return vector_length(glms_vec3_add(apart, box_half_size(box)));
}

int shadow_views_of_lamp(const Scene *scene, const LightRecord *lamp, MapView *maps) {
  static const vec3s WAYS[FACE_COUNT] = {{{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                                         {{0, -1, 0}}, {{0, 0, 1}},  {{0, 0, -1}}};
  vec3s place = glms_vec3(lamp->place), back = glms_vec3(lamp->cone);
  Box busy = box_without_floor(scene);
  float far = 1.01F * farthest_from(place, box_is_empty(busy) ? scene->bounds : busy);
  if (lamp->inverse_range > 0) far = fminf(far, 1.01F / lamp->inverse_range);
  if (box_is_empty(scene->bounds) || !isnormal(far)) return 0;
  float rim = -lamp->cone.w / vector_length(back);
  bool is_narrow = rim > WIDEST_SPOT;
  // A little wider, for the samples around a point at the edge.
  float tangent = 1.02F * (is_narrow ? fmaxf(tanf(acosf(fminf(rim, 1))), 0.01F) : 1);
  mat4s projection = glms_perspective(2 * atanf(tangent), 1, far / 1e4F, far);
  int count = is_narrow ? 1 : FACE_COUNT;
  for (int i = 0; i < count; i++) {
    mat4s turn = view_from(is_narrow ? back : glms_vec3_negate(WAYS[i]));
    maps[i] = (MapView){glms_translate(turn, glms_vec3_negate(place)), .projection = projection};
  }
  return count;
}
