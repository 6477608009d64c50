#include "runtime/carry_over.h"

CarriedValues carry_over_values(const Scene *scene) {
  const SceneSettings *settings = &scene->settings;
  return (CarriedValues){scene->camera, settings->wireframe, settings->paused, settings->speed,
                         scene->time};
}

bool carry_over_same_pose(const Camera *a, const Camera *b) {
  return glms_vec3_eqv(a->position, b->position) && glms_vec3_eqv(a->target, b->target) &&
         glms_vec3_eqv(a->up, b->up) && a->placed == b->placed && a->aimed == b->aimed;
}

static bool same_optional(OptionalFloat a, OptionalFloat b) {
  return a.set == b.set && (!a.set || a.value == b.value);
}

static bool same_matrix(const Camera *a, const Camera *b) {
  return a->has_matrix == b->has_matrix && (!a->has_matrix || matrix_equal(a->matrix, b->matrix));
}

bool carry_over_same_camera(const Camera *a, const Camera *b) {
  return carry_over_same_pose(a, b) && a->fov == b->fov && same_optional(a->near, b->near) &&
         same_optional(a->far, b->far) && same_optional(a->height, b->height) &&
         a->projection == b->projection && a->controls == b->controls && same_matrix(a, b);
}

static void copy_camera_where_same(Camera *to, const Camera *from, const Camera *a,
                                   const Camera *b) {
  if (carry_over_same_pose(a, b)) camera_copy_pose(to, from);
  if (a->fov == b->fov) to->fov = from->fov;
  if (same_optional(a->near, b->near)) to->near = from->near;
  if (same_optional(a->far, b->far)) to->far = from->far;
  if (same_optional(a->height, b->height)) to->height = from->height;
  if (a->projection == b->projection) to->projection = from->projection;
  if (a->controls == b->controls) to->controls = from->controls;
  if (same_matrix(a, b)) {
    to->has_matrix = from->has_matrix;
    to->matrix = from->matrix;
  }
}

// Copies each part in which `a` and `b` agree.
static void copy_where_same(CarriedValues *to, const CarriedValues *from, const CarriedValues *a,
                            const CarriedValues *b) {
  copy_camera_where_same(&to->camera, &from->camera, &a->camera, &b->camera);
  if (a->wireframe == b->wireframe) to->wireframe = from->wireframe;
  if (a->paused == b->paused) to->paused = from->paused;
  if (a->speed == b->speed) to->speed = from->speed;
  if (a->time == b->time) to->time = from->time;
}

static void set_unedited(const CarryOver *carry, Scene *scene, const CarriedValues *wanted) {
  CarriedValues values = carry_over_values(scene);
  copy_where_same(&values, wanted, &carry->declared.values, &carry->declared_before.values);
  scene->camera = values.camera;
  scene->settings.wireframe = values.wireframe;
  scene->settings.paused = values.paused;
  scene->settings.speed = values.speed;
  scene->time = values.time;
}

void carry_over_begin(CarryOver *carry, Scene *scene, const CarryOver *old,
                      const Scene *old_scene) {
  *carry = (CarryOver){true, carry_over_values(old_scene), .declared_before = old->declared};
  scene->time = old_scene->time;
}

static bool same_aim(const Camera *a, const Camera *b) {
  const float rounding = 1e-3F;
  CameraAxes one = camera_axes(a), other = camera_axes(b);
  return glms_vec3_eqv(a->target, b->target) && a->height.set == b->height.set &&
         glms_vec3_distance(one.forward, other.forward) < rounding &&
         glms_vec3_distance(one.up, other.up) < rounding;
}

// Leaves the two differing only in what the user edited.
static void isolate_edits(TopLevelValues *before, const TopLevelValues *now) {
  // How far a fit backs off, and the height that it gives, turn on the picture's shape.
  if (now->fit_aspect > 0 && before->fit_aspect > 0 && now->fit_aspect != before->fit_aspect &&
      same_aim(&now->values.camera, &before->values.camera)) {
    camera_copy_pose(&before->values.camera, &now->values.camera);
    before->values.camera.height = now->values.camera.height;
  }
  // A time that a top level did not set is only the one that it started at.
  if (!before->sets_time) before->values.time = NAN;
  if (!now->sets_time) before->values.time = now->values.time;
}

void carry_over_apply(CarryOver *carry, Scene *scene, const ScriptOutput *output) {
  carry->declared =
      (TopLevelValues){carry_over_values(scene), output->sets_time, output->fit_aspect};
  if (!carry->active) return;
  isolate_edits(&carry->declared_before, &carry->declared);
  set_unedited(carry, scene, &carry->taken);
}

void carry_over_catch_up(const CarryOver *carry, Scene *scene, const CarriedValues *old) {
  CarriedValues own = carry_over_values(scene), latest = *old;
  copy_where_same(&latest, &own, old, &carry->taken);
  set_unedited(carry, scene, &latest);
}
