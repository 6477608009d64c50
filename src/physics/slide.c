#include "physics/query.h"
#include "physics/shape/sweep.h"
#include "physics/sync.h"
#include "scene/node/transform.h"
#include "scene/resting.h"

// The mover is taken in by a skin, and kept that far from all else. So it rests just on a floor,
// fits a gap of its own width, and does not catch on the seams between tiles.
static const float SKIN = 5e-5F, ROUNDING = 4e-7F; // the second is a share of its coordinates
static const float STEEPEST_GROUND = 0.64F;        // the cosine of 50 degrees
static const float FARTHEST = 1e6F;

enum { MOST_PUSHES = 6, MOST_SURFACES = 4 };

typedef struct {
  Physics *physics;
  NodeIndex node;
  Parts parts; // in the world, where it was
  vec3s offset, moved;
  float skin;
  SlideHits *hits;
  bool only_stands; // it has met nothing but the ground that it was on

  // Of the search in hand.
  bool (*try_piece)(void *slide, const Convex *obstacle);
  Sweep sweep;
  Convex solid;
  const Body *body, *met;
} Slide;

static bool try_depth(void *context, const Convex *obstacle) {
  Slide *slide = context;
  // A dynamic one gets out of the way by itself.
  if (slide->body->role == BODY_DYNAMIC) return false;
  heap_poll();
  Gap gap = bullet_gap(&slide->solid, slide->moved, obstacle);
  if (gap.distance < slide->sweep.gap.distance) {
    slide->sweep.gap = gap;
    slide->met = slide->body;
  }
  return true;
}

static bool try_sweep(void *context, const Convex *obstacle) {
  Slide *slide = context;
  heap_poll();
  if (sweep_against(&slide->sweep, &slide->solid, obstacle)) slide->met = slide->body;
  return true;
}

static void try_body(void *context, const Body *body) {
  Slide *slide = context;
  const Scene *scene = slide->physics->scene;
  heap_poll();
  if (!boxes_meet(body_bounds(body, body->shown),
                  sweep_bounds(&slide->sweep, slide->parts.bounds)) ||
      body->settings.sensor || node_is_within(scene, body->node, slide->node) ||
      node_is_within(scene, slide->node, body->node))
    return;
  slide->body = body;
  mat4s matrix = rigid_matrix(body->shown);
  for (size_t i = 0; i < slide->parts.all.count; i++) {
    const Part *part = &slide->parts.all.items[i];
    slide->solid = convex_inset(part->convex, slide->skin);
    parts_search(&body->shape->parts, matrix, sweep_bounds(&slide->sweep, part->bounds),
                 slide->try_piece, slide);
  }
}

static bool meets_any(Slide *slide, vec3s move, bool (*try_piece)(void *, const Convex *)) {
  slide->sweep = (Sweep){slide->moved, move, slide->skin / 4, 1, {.distance = slide->skin / 2}};
  slide->try_piece = try_piece;
  slide->met = NULL;
  bodies_search(slide->physics, sweep_bounds(&slide->sweep, slide->parts.bounds), try_body, slide);
  return slide->met;
}

// What is left of a move along all the surfaces that it has met, the newest last.
static vec3s along_surfaces(vec3s move, const vec3s *normals, int count) {
  const float inward = -1e-4F * vector_length(move);
  vec3s newest = normals[count - 1];
  vec3s along = glms_vec3_muladds(newest, -glms_vec3_dot(move, newest), move);
  bool is_in_crease = false;
  for (int i = 0; i < count - 1; i++) {
    if (glms_vec3_dot(along, normals[i]) >= inward) continue;
    if (is_in_crease) return glms_vec3_zero();
    vec3s crease = vector_unit(glms_vec3_cross(newest, normals[i]));
    along = glms_vec3_scale(crease, glms_vec3_dot(move, crease));
    is_in_crease = true;
    i = -1;
  }
  return along;
}

static vec3s down_of(const Slide *slide) {
  vec3s gravity = slide->physics->gravity;
  return glms_vec3_eq(gravity, 0) ? VEC3(0, -1, 0) : vector_unit(gravity);
}

static void note_hit(Slide *slide, float distance) {
  const Gap *gap = &slide->sweep.gap;
  Hit hit = {slide->met->node, gap->point, gap->normal, distance};
  if (!slide->hits->first.node || slide->only_stands) slide->hits->first = hit;
  if (glms_vec3_dot(hit.normal, down_of(slide)) < -STEEPEST_GROUND) slide->hits->ground = hit;
}

// Rounding gives a face that is square to an axis a slight tilt.
static vec3s without_noise(vec3s normal) {
  for (int i = 0; i < 3; i++)
    if (fabsf(normal.raw[i]) < 2e-6F) normal.raw[i] = 0;
  return normal;
}

static void find_way(void *context) {
  Slide *slide = context;
  Gap *gap = &slide->sweep.gap;
  for (int i = 0; i < MOST_PUSHES && meets_any(slide, glms_vec3_zero(), try_depth); i++)
    slide->moved = glms_vec3_muladds(gap->normal, slide->skin - gap->distance, slide->moved);
  vec3s left = slide->offset, normals[MOST_SURFACES];
  float gone = 0;
  for (int count = 0; count < MOST_SURFACES && !glms_vec3_eq(left, 0);) {
    bool meets = meets_any(slide, left, try_sweep);
    vec3s start = slide->moved;
    slide->moved = glms_vec3_muladds(left, slide->sweep.share, start);
    if (!meets) return;
    gone += vector_length(left) * slide->sweep.share;
    normals[count++] = gap->normal = without_noise(gap->normal);
    note_hit(slide, gone);
    float back = slide->met->role == BODY_DYNAMIC && gap->distance < -slide->skin
                     ? 0
                     : slide->skin - gap->distance;
    slide->moved = glms_vec3_muladds(gap->normal, back, slide->moved);
    left = glms_vec3_scale(left, 1 - slide->sweep.share);
    bool was_there =
        glms_vec3_dot(glms_vec3_sub(start, slide->moved), gap->normal) < 2 * slide->skin;
    slide->only_stands = count == 1 && slide->hits->ground.node && was_there;
    if (slide->only_stands) { // so its weight does not make it slip down a slope
      vec3s down = down_of(slide);
      slide->moved = start;
      gone = 0;
      left = glms_vec3_muladds(down, -fmaxf(glms_vec3_dot(slide->offset, down), 0), slide->offset);
    }
    left = along_surfaces(left, normals, count);
  }
}

static bool find_offset(Physics *physics, NodeIndex node, vec3s *offset, SlideHits *hits,
                        Error *error) {
  Scene *scene = physics->scene;
  Slide slide = {physics, node, .offset = *offset, .hits = hits};
  PartSource source = {scene, .hulls = &physics->hulls};
  mat4s world = node_world_matrix_cached(scene, node);
  if (!parts_gather(&slide.parts, &source, node, world))
    return budget_exceeded(scene->budget, error);
  Box box = slide.parts.bounds;
  float reach = fmaxf(glms_vec3_norm_inf(box.min), glms_vec3_norm_inf(box.max));
  slide.skin = SKIN + ROUNDING * reach;
  bool done = false;
  if (slide.parts.all.count == 0)
    error_set(error, FAULT_SCENE, "slide needs a shape, and this node draws none");
  else if (!(reach + vector_length(*offset) < FARTHEST))
    error_set(error, FAULT_SCENE, "slide must stay within a million units of the origin");
  else
    done = heap_run(&physics->heap, find_way, &slide, error);
  parts_free(&slide.parts);
  // One that stands still must not creep, or the window could not sleep.
  for (int i = 0; i < 3; i++)
    if (fabsf(slide.moved.raw[i]) < slide.skin / 8 && hits->first.node) slide.moved.raw[i] = 0;
  *offset = slide.moved;
  return done;
}

bool physics_slide(Physics *physics, NodeIndex node, vec3s offset, SlideHits *hits, Error *error) {
  Scene *scene = physics->scene;
  *hits = (SlideHits){0};
  mat4s to_world = node_world_matrix_cached(scene, scene->nodes.items[node].parent), to_parent;
  if (!matrix_invert(to_world, &to_parent))
    return error_set(error, FAULT_SCENE, "cannot slide a node whose parent's scale is 0");
  offset = matrix_direction(to_world, offset);
  if (!physics_sync(physics, error) || !find_offset(physics, node, &offset, hits, error))
    return false;
  if (!glms_vec3_eq(offset, 0)) node_move(scene, node, matrix_direction(to_parent, offset));
  return true;
}
