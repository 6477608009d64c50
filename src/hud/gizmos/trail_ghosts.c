#include "hud/gizmos/trail_ghosts.h"

#include "hud/draw/theme.h"

static const double LEAST_INTERVAL = 0.1; // seconds from one ghost to the next
static const float LEAST_STEP = 1.5F;     // pixels from one point of the line to the next
static const Rgba RGBA_EARLIER = 0xDDE4F2B0;
enum { MOST_GHOSTS = 48, MOST_VERTICES = 600, DIRECTIONS = 24 };

typedef struct {
  Painter *painter;
  View view;
  const ShownTrail *shown;
} GhostPainter;

static Rgba with_alpha(Rgba color, float alpha) {
  return (color & ~0xFFU) | (Rgba)lrintf(alpha * 255);
}

// Gives x, y and the depth. False if it is behind the eye, or far outside the picture.
static bool project(const View *view, mat4s model, vec3s point, vec3s *place) {
  vec4s clip = glms_mat4_mulv(view->view_projection, glms_vec4(matrix_point(model, point), 1));
  *place = VEC3((1 + clip.x / clip.w) / 2 * view->width, (1 - clip.y / clip.w) / 2 * view->height,
                glm_clamp((clip.z / clip.w + 1) / 2, 0, 1));
  return fabsf(clip.x) < 4 * clip.w && fabsf(clip.y) < 4 * clip.w;
}

static vec2s flat(vec3s place) { return VEC2(place.x, place.y); }

static bool is_in_span(const ShownTrail *shown, const TrailPoint *point) {
  return point->time >= shown->from && point->time <= shown->to;
}

static float step_before(const Trail *trail, size_t i) {
  const TrailPoint *points = trail->points.items;
  if (i >= trail->points.count || !points[i].continues) return 0;
  return glms_vec4_distance(points[i].world.col[3], points[i - 1].world.col[3]);
}

// A node that moves smoothly and is then put somewhere else, as at a new life, passes nothing
// between.
static bool is_joined(const Trail *trail, size_t i) {
  float around = i > 0 ? fmaxf(step_before(trail, i - 1), step_before(trail, i + 1)) : 0;
  return trail->points.items[i].continues && (around == 0 || step_before(trail, i) < 12 * around);
}

static void draw_path(const GhostPainter *ghosts, const Trail *trail, float width, Rgba color) {
  vec3s from = {0}, to;
  bool has_from = false;
  for (size_t i = 0; i < trail->points.count; i++) {
    const TrailPoint *point = &trail->points.items[i];
    bool shows = is_in_span(ghosts->shown, point) &&
                 project(&ghosts->view, point->world, VEC3(0, 0, 0), &to);
    bool joins = shows && has_from && is_joined(trail, i);
    has_from = shows;
    if (!shows || (joins && glms_vec2_distance(flat(from), flat(to)) < LEAST_STEP)) continue;
    if (joins) paint_line(ghosts->painter, flat(from), flat(to), width, color);
    from = to;
  }
}

static void paint_face(Painter *painter, const vec2s *points, int count, float fill,
                       float strength) {
  paint_polygon(painter, points, count, with_alpha(RGBA_SELECTION, fill * strength));
  paint_outline(painter, points, count, 1, with_alpha(RGBA_SELECTION, 0.6F * strength));
}

static void draw_cube(const GhostPainter *ghosts, mat4s model, Box box, float strength) {
  static const float FILLS[3] = {0.1F, 0.3F, 0.18F}; // by axis, as if lit from above
  vec3s corners[8];
  for (int i = 0; i < 8; i++)
    if (!project(&ghosts->view, model, box_corner(box, i), &corners[i])) return;
  for (int face = 0; face < 6; face++) {
    int axis = face / 2, base = (face % 2) << axis, u = 1 << (axis + 1) % 3,
        v = 1 << (axis + 2) % 3;
    bool swaps = (face % 2 != 0) != matrix_mirrors(model);
    vec2s points[4] = {flat(corners[base]), flat(corners[base | (swaps ? v : u)]),
                       flat(corners[base | u | v]), flat(corners[base | (swaps ? u : v)])};
    float area =
        glms_vec2_cross(glms_vec2_sub(points[2], points[0]), glms_vec2_sub(points[3], points[1]));
    if (area > 2) paint_face(ghosts->painter, points, 4, FILLS[axis], strength);
  }
}

// The convex outline, from the vertex that lies furthest in each of some directions.
static void draw_hull(const GhostPainter *ghosts, mat4s model, const Geometry *geometry,
                      float strength) {
  vec2s ways[DIRECTIONS], furthest[DIRECTIONS];
  for (int i = 0; i < DIRECTIONS; i++) {
    float angle = 2 * GLM_PIf * ((float)i + 0.3F) / DIRECTIONS;
    ways[i] = VEC2(cosf(angle), sinf(angle));
  }
  size_t stride = geometry->vertex_count / MOST_VERTICES + 1;
  for (size_t i = 0; i < geometry->vertex_count; i += stride) {
    vec3s place;
    if (!project(&ghosts->view, model, geometry->vertices[i].position, &place)) return;
    for (int way = 0; way < DIRECTIONS; way++)
      if (i == 0 || glms_vec2_dot(glms_vec2_sub(flat(place), furthest[way]), ways[way]) > 0)
        furthest[way] = flat(place);
  }
  vec2s points[DIRECTIONS];
  int count = 0;
  for (int way = 0; way < DIRECTIONS && geometry->vertex_count; way++)
    if (glms_vec2_distance(furthest[way], furthest[(way + 1) % DIRECTIONS]) > 0.2F)
      points[count++] = furthest[way];
  if (count >= 3) paint_face(ghosts->painter, points, count, 0.2F, strength);
}

static void draw_ghost(const GhostPainter *ghosts, const Geometry *geometry,
                       const TrailPoint *point) {
  float strength = point->time <= ghosts->shown->now ? 1 : 0.65F;
  if (geometry->form == FORM_CUBE)
    draw_cube(ghosts, point->world, geometry->bounds, strength);
  else
    draw_hull(ghosts, point->world, geometry, strength);
}

// Whether the two would hardly be told apart. `other` may be NULL.
static bool overlaps(const Geometry *geometry, const TrailPoint *point, const TrailPoint *other) {
  if (!other) return false;
  vec3s low = geometry->bounds.min, high = geometry->bounds.max;
  float size =
      glms_vec3_distance(matrix_point(point->world, low), matrix_point(point->world, high));
  return fmaxf(glms_vec3_distance(matrix_point(point->world, low), matrix_point(other->world, low)),
               glms_vec3_distance(matrix_point(point->world, high),
                                  matrix_point(other->world, high))) < size / 2;
}

// They stand at whole multiples of an interval, so that they stay put while the playhead moves, and
// their spacing shows the speed.
static void draw_ghosts(const GhostPainter *ghosts, const Trail *trail) {
  double span = ghosts->shown->to - ghosts->shown->from;
  double interval = LEAST_INTERVAL * ceil(span / MOST_GHOSTS / LEAST_INTERVAL);
  const TrailPoint *points = trail->points.items, *last = NULL, *present = NULL;
  for (size_t i = 0; i < trail->points.count && points[i].time <= ghosts->shown->now; i++)
    present = &points[i];
  for (size_t i = 1; i < trail->points.count; i++) {
    vec3s place;
    if (!is_in_span(ghosts->shown, &points[i]) ||
        floor(points[i].time / interval) == floor(points[i - 1].time / interval) ||
        !project(&ghosts->view, points[i].world, VEC3(0, 0, 0), &place))
      continue;
    const Geometry *geometry = trail->geometry;
    if (geometry && !overlaps(geometry, &points[i], last) &&
        !overlaps(geometry, &points[i], present)) {
      last = &points[i];
      ghosts->painter->depth = place.z;
      draw_ghost(ghosts, geometry, last);
      ghosts->painter->depth = 0;
    }
    paint_disc(ghosts->painter, flat(place), 2.5F, RGBA_SELECTION);
  }
}

void trail_ghosts_draw(Painter *painter, Scene *scene, const ShownTrail *shown) {
  GhostPainter ghosts = {painter, scene_view(scene), shown};
  draw_path(&ghosts, shown->earlier, 3, RGBA_HALO);
  draw_path(&ghosts, shown->earlier, 1.2F, RGBA_EARLIER);
  draw_path(&ghosts, shown->trail, 3.5F, RGBA_HALO);
  draw_ghosts(&ghosts, shown->trail);
  draw_path(&ghosts, shown->trail, 1.8F, RGBA_SELECTION);
}
