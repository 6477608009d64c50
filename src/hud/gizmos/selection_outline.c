// The marks that show what is selected.
#include "base/hash.h"
#include "base/map.h"
#include "hud/draw/theme.h"
#include "hud/gizmos/click_selection.h"
#include "scene/node/appearance.h"
#include "scene/node/transform.h"

static const float LIFT = 16; // toward the eye, in pixels, so that no surface hides its own outline

enum { MOST_TRIANGLES = 100000 };

typedef struct {
  vec2s from, to;
  float depth;
} Segment;

static vec2s to_screen(const View *view, vec4s clip) {
  return VEC2((1 + clip.x / clip.w) / 2 * view->width, (1 - clip.y / clip.w) / 2 * view->height);
}

// The part of a line in clip space that lies ahead of the eye and between the picture's sides.
static bool clip_line(const View *view, vec4s from, vec4s to, Segment *segment) {
  float enter = 0, leave = 1;
  for (int plane = 0; plane < 4; plane++) {
    float sign = plane % 2 ? 1.0F : -1.0F;
    float start = from.w + sign * from.raw[plane / 2], end = to.w + sign * to.raw[plane / 2];
    if (start < 0 && end < 0) return false;
    if (start < 0) enter = fmaxf(enter, start / (start - end));
    if (end < 0) leave = fminf(leave, start / (start - end));
  }
  *segment = (Segment){to_screen(view, glms_vec4_lerp(from, to, enter)),
                       to_screen(view, glms_vec4_lerp(from, to, leave)), 0};
  return enter < leave && isfinite(glms_vec2_distance(segment->from, segment->to));
}

static void paint_segment(Painter *painter, Segment segment, float width, Rgba color) {
  painter->depth = segment.depth;
  paint_line(painter, segment.from, segment.to, width, color);
  painter->depth = 0;
}

static void draw_segments(Painter *painter, const Segment *segments, size_t count) {
  for (size_t i = 0; i < count; i++) paint_segment(painter, segments[i], 3.5F, RGBA_HALO);
  for (size_t i = 0; i < count; i++) paint_segment(painter, segments[i], 1.8F, RGBA_SELECTION);
}

// Whether the eye sees the outside of a face of the box, from its corners in clip space.
static bool faces_eye(const vec4s corners[8], int axis, int corner, bool mirrored) {
  int side = 1 << axis, base = corner & side;
  const int picks[3] = {base, base | 1 << (axis + 1) % 3, base | 1 << (axis + 2) % 3};
  mat3s triangle;
  for (int i = 0; i < 3; i++)
    triangle.col[i] = VEC3(corners[picks[i]].x, corners[picks[i]].y, corners[picks[i]].w);
  return (glms_mat3_det(triangle) > 0) == ((base != 0) != mirrored);
}

// Edges at the back are faint.
static void draw_box(Painter *painter, const View *view, mat4s model, Box box) {
  vec4s corners[8];
  bool mirrored = matrix_mirrors(model);
  for (int i = 0; i < 8; i++) corners[i] = view_trace(view, model, box_corner(box, i)).clip;
  Segment fronts[12];
  size_t count = 0;
  for (int i = 0; i < 8 * 3; i++) {
    int corner = i / 3, axis = i % 3, other = corner | 1 << axis;
    Segment edge;
    if (other == corner || !clip_line(view, corners[corner], corners[other], &edge)) continue;
    if (faces_eye(corners, (axis + 1) % 3, corner, mirrored) ||
        faces_eye(corners, (axis + 2) % 3, corner, mirrored))
      fronts[count++] = edge;
    else
      paint_line(painter, edge.from, edge.to, 1, (RGBA_SELECTION & ~0xFFU) | 0x60);
  }
  draw_segments(painter, fronts, count);
}

// The same for all vertices in one place, as on the two sides of a seam.
static uint64_t place_key(const Geometry *geometry, uint32_t vertex) {
  enum { STEPS = 1 << 18 };
  vec3s place = glms_vec3_sub(geometry->vertices[vertex].position, box_center(geometry->bounds));
  long steps[3];
  for (int i = 0; i < 3; i++) steps[i] = lrintf(place.raw[i] / geometry->radius * STEPS);
  return hash_bytes(0, steps, sizeof steps);
}

// Which way a triangle runs on the screen. It works from the sides, which stay exact in a small
// one.
static bool runs_clockwise(const Geometry *geometry, const uint32_t *triangle, mat4s to_clip) {
  vec3s first = geometry->vertices[triangle[0]].position;
  mat3s columns;
  for (int i = 0; i < 3; i++) {
    vec3s side = glms_vec3_sub(geometry->vertices[triangle[i]].position, first);
    vec4s clip = glms_mat4_mulv(to_clip, i == 0 ? glms_vec4(first, 1) : glms_vec4(side, 0));
    columns.col[i] = VEC3(clip.x, clip.y, clip.w);
  }
  return glms_mat3_det(columns) < 0;
}

// The sides that are shared by triangles which run the same way cancel out, and the silhouette is
// left. Each value in `sides` is where one starts in the list of triangles.
static bool find_silhouette(const Geometry *geometry, mat4s to_clip, Map *sides) {
  for (size_t first = 0; first < geometry->triangles.count; first += 3) {
    uint32_t *triangle = &geometry->triangles.items[first];
    bool clockwise = runs_clockwise(geometry, triangle, to_clip);
    uint64_t places[3];
    for (int i = 0; i < 3; i++) places[i] = place_key(geometry, triangle[i]);
    for (int i = 0; i < 3; i++) {
      uint64_t from = places[i], to = places[(i + 1) % 3], key = from + to + clockwise;
      if (map_get(sides, key))
        map_remove(sides, key);
      else if (from != to && !map_put(NULL, sides, key, &triangle[i]))
        return false;
    }
  }
  return true;
}

static float lifted_depth(const View *view, PointTrace trace) {
  trace.view.z += LIFT * fabsf(2 * trace.clip.w / (view->projection.m11 * view->height));
  vec4s clip = glms_mat4_mulv(view->projection, glms_vec4(trace.view, 1));
  return clip.w > 0 ? glm_clamp((clip.z / clip.w + 1) / 2, 0, 1) : 0;
}

// It lies in depth, so that the folds at the back of a shape stay hidden.
static void draw_silhouette(Painter *painter, const View *view, mat4s model,
                            const Geometry *geometry) {
  mat4s to_clip = glms_mat4_mul(view->projection, glms_mat4_mul(view->view, model));
  Map sides = {0};
  ARRAY(Segment) segments = {0};
  bool found =
      find_silhouette(geometry, to_clip, &sides) && array_reserve(NULL, &segments, sides.count);
  for (size_t i = 0; found && i < sides.capacity; i++) {
    const uint32_t *start = sides.entries[i].value;
    if (!start) continue;
    const uint32_t *end = (start - geometry->triangles.items) % 3 == 2 ? start - 2 : start + 1;
    PointTrace from = view_trace(view, model, geometry->vertices[*start].position);
    PointTrace to = view_trace(view, model, geometry->vertices[*end].position);
    Segment segment;
    if (!clip_line(view, from.clip, to.clip, &segment)) continue;
    segment.depth = fminf(lifted_depth(view, from), lifted_depth(view, to));
    found = array_push(NULL, &segments, segment);
  }
  draw_segments(painter, segments.items, segments.count);
  array_free(&segments);
  map_free(&sides);
}

// A cube gets all its edges, and a mesh with no triangles, or too many to go through in each frame,
// those of its box.
static void draw_outline(Painter *painter, const View *view, mat4s model,
                         const Geometry *geometry) {
  size_t triangles = geometry->triangles.count / 3;
  if (geometry->form != FORM_CUBE && triangles > 0 && triangles <= MOST_TRIANGLES)
    draw_silhouette(painter, view, model, geometry);
  else if (!box_is_empty(geometry->bounds))
    draw_box(painter, view, model, geometry->bounds);
}

void selection_outline_draw(Selection selection, Painter *painter, Scene *scene) {
  NodeIndex node = node_from_id(scene, selection.id);
  if (node == NODE_ROOT) return;
  View view = scene_view(scene);
  mat4s model = node_world_matrix(scene, node);
  const Mesh *mesh = node_mesh(scene, node);
  if (mesh) draw_outline(painter, &view, model, mesh->geometry);
  Box carried = mesh ? BOX_EMPTY : node_bounds_cached(scene, node);
  if (!box_is_empty(carried)) draw_box(painter, &view, glms_mat4_identity(), carried);
}

void selection_draw(Selection selection, Painter *painter, Scene *scene) {
  NodeIndex node = node_from_id(scene, selection.id);
  if (node == NODE_ROOT) return;
  selection_outline_draw(selection, painter, scene);
  // The dot would hide a light or a label.
  if (!node_mesh(scene, node) && box_is_empty(node_bounds_cached(scene, node))) return;
  View view = scene_view(scene);
  PointTrace trace = view_trace(&view, node_world_matrix(scene, node), selection.point);
  if (!(fabsf(trace.clip.x) < trace.clip.w && fabsf(trace.clip.y) < trace.clip.w)) return;
  vec2s point = VEC2(trace.window.x, view.height - trace.window.y);
  paint_disc(painter, point, 5.5F, RGBA_PANEL);
  paint_disc(painter, point, 3.5F, RGBA_SELECTION);
}
