// The global `camera`, and its clones.
#include "script/bind/scene/scene.h"

#include "scene/offscreen/canvas_view.h"
#include "scene/offscreen/offscreen.h"
#include "script/bind/core/named_args.h"
#include "script/bind/core/resource_ref.h"

static const char *const PROJECTIONS[] = {"perspective", "orthographic", NULL};
static const char *const CONTROLS[] = {"orbit", "trackball", "fly", "none", NULL};

// The global is a userdata of no size, and a clone is a ResourceRef.
static bool is_clone(lua_State *L, int index) {
  return object_test(L, index, CLASS_CAMERA) && lua_rawlen(L, index) > 0;
}

CameraClone *read_camera(lua_State *L, Arg arg) {
  if (!lua_isnil(L, arg.index) && !object_test(L, arg.index, CLASS_CAMERA))
    arg_refuse(L, arg, "a camera, as camera:clone{...} makes");
  return is_clone(L, arg.index) ? ref_read(L, arg, CLASS_CAMERA) : NULL;
}

// NULL for the global.
static CameraClone *clone_of(lua_State *L) {
  return is_clone(L, 1) ? ref_self(L, CLASS_CAMERA) : NULL;
}

static Camera *camera_of(lua_State *L) {
  return clone_of(L) ? &clone_of(L)->camera : &scene_of(L)->camera;
}

static View view_of(lua_State *L) {
  if (!clone_of(L)) return scene_view(scene_of(L));
  scene_refresh(scene_of(L));
  Scene seen = scene_through_clone(scene_of(L), clone_of(L));
  return scene_last_view(&seen);
}

static void *whole(lua_State *L) { return camera_of(L); }

static Camera *self(lua_State *L) {
  object_self(L, CLASS_CAMERA);
  return camera_of(L);
}

static void get_position(lua_State *L) { push_vector(L, camera_eye(camera_of(L))); }

static void set_position(lua_State *L, Arg value) {
  camera_of(L)->position = read_vector(L, value);
  camera_of(L)->placed = true;
}

static void set_target(lua_State *L, Arg value) {
  camera_of(L)->target = read_vector(L, value);
  camera_of(L)->aimed = true;
}

static void set_up(lua_State *L, Arg value) {
  camera_of(L)->up = read_direction(L, value);
  camera_of(L)->pole = glms_vec3_zero();
}

static void set_fov(lua_State *L, Arg value) {
  camera_of(L)->fov = (float)read_within(L, value, &RANGE_FOV);
  check_degrees(L, value, camera_of(L)->fov);
}

static void check_planes(lua_State *L, const Camera *camera) {
  OptionalFloat near = camera->near, far = camera->far;
  bool perspective = camera->projection == PROJECTION_PERSPECTIVE;
  if (perspective && near.set && near.value <= 0)
    vm_fail(L, "camera.near must be above 0 in a perspective view, not %g", near.value);
  if (perspective && far.set && far.value <= 0)
    vm_fail(L, "camera.far must be above 0 in a perspective view, not %g", far.value);
  if (near.set && far.set && near.value >= far.value)
    vm_fail(L, "camera.near (%g) must be less than camera.far (%g)", near.value, far.value);
}

void camera_check_planes(lua_State *L) {
  Bindings *bindings = bindings_of(L);
  if (!bindings->planes_changed.line) return;
  vm_blame(L, bindings->planes_changed);
  bindings->planes_changed.line = 0;
  const Scene *scene = scene_of(L);
  check_planes(L, &scene->camera);
  for (size_t i = 0; i < scene->offscreen.canvases.count; i++) {
    const CameraClone *clone = scene->offscreen.canvases.items[i]->camera;
    if (clone) check_planes(L, &clone->camera);
  }
}

// Nil makes it follow the scene again.
static void change_limit(lua_State *L, OptionalFloat *limit, Arg value) {
  *limit =
      lua_isnil(L, value.index) ? (OptionalFloat){0} : (OptionalFloat){true, read_float(L, value)};
  bindings_of(L)->planes_changed = vm_source(L);
}

static void get_near(lua_State *L) {
  OptionalFloat near = camera_of(L)->near;
  push_float(L, near.set ? near.value : view_of(L).near);
}

static void get_far(lua_State *L) {
  OptionalFloat far = camera_of(L)->far;
  push_float(L, far.set ? far.value : view_of(L).far);
}

static void set_near(lua_State *L, Arg value) { change_limit(L, &camera_of(L)->near, value); }
static void set_far(lua_State *L, Arg value) { change_limit(L, &camera_of(L)->far, value); }

static void set_projection(lua_State *L, Arg value) {
  camera_of(L)->projection = read_choice(L, value, PROJECTIONS);
  if (!bindings_of(L)->planes_changed.line) bindings_of(L)->planes_changed = vm_source(L);
}

static void get_height(lua_State *L) { push_float(L, camera_height(camera_of(L))); }

static void set_height(lua_State *L, Arg value) {
  camera_of(L)->height = lua_isnil(L, value.index)
                             ? (OptionalFloat){0}
                             : (OptionalFloat){true, (float)read_within(L, value, &RANGE_POSITIVE)};
}

static void get_projection_matrix(lua_State *L) { push_matrix(L, view_of(L).projection); }

static void set_projection_matrix(lua_State *L, Arg value) {
  bool given = !lua_isnil(L, value.index);
  if (given) camera_of(L)->matrix = read_matrix(L, value);
  camera_of(L)->has_matrix = given;
}

static void get_forward(lua_State *L) { push_vector(L, camera_axes(camera_of(L)).forward); }
static void get_right(lua_State *L) { push_vector(L, camera_axes(camera_of(L)).right); }
static void get_view_matrix(lua_State *L) { push_matrix(L, view_of(L).view); }

// Takes a changed copy, unless a sum in it has overflowed.
static int commit(lua_State *L, const Camera *camera) {
  if (!glms_vec3_isvalid(camera->position) || !glms_vec3_isvalid(camera->target) ||
      !glms_vec3_isvalid(camera->up))
    vm_fail(L, "this takes the camera to infinity");
  *camera_of(L) = *camera;
  return 0;
}

static int call_move(lua_State *L) {
  limit_arguments(L, 2, "camera:move({x, y, z})");
  self(L);
  vec3s offset = read_vector(L, ARG(2, "the offset"));
  Camera camera = *camera_of(L);
  camera_move(&camera, offset);
  return commit(L, &camera);
}

static int steer(lua_State *L, void (*how)(Camera *camera, float yaw, float pitch)) {
  Camera camera = *self(L);
  float yaw = read_float(L, ARG(2, "yaw"));
  float pitch = lua_isnoneornil(L, 3) ? 0 : read_float(L, ARG(3, "pitch"));
  if (yaw != 0 || pitch != 0) how(&camera, yaw, pitch);
  return commit(L, &camera);
}

static int call_turn(lua_State *L) {
  limit_arguments(L, 3, "camera:turn(yaw, pitch)");
  return steer(L, camera_turn);
}
static int call_orbit(lua_State *L) {
  limit_arguments(L, 3, "camera:orbit(yaw, pitch)");
  return steer(L, camera_orbit);
}

static int call_zoom(lua_State *L) {
  limit_arguments(L, 2, "camera:zoom(degrees)");
  Camera *camera = self(L);
  float span = tanf(glm_rad(camera->fov) / 2);
  camera_zoom(camera, read_float(L, ARG(2, "degrees")));
  if (camera->projection == PROJECTION_ORTHOGRAPHIC && camera->height.set) { // it overrides fov
    float height = camera->height.value * (tanf(glm_rad(camera->fov) / 2) / span);
    camera->height.value = glm_clamp(height, FLT_MIN, FLT_MAX);
  }
  return 0;
}

static int call_fit(lua_State *L) {
  limit_arguments(L, 2, "camera:fit(node)");
  Camera camera = *self(L);
  Scene *scene = scene_of(L);
  bool everything = lua_isnoneornil(L, 2) || object_test(L, 2, CLASS_SCENE);
  NodeIndex node = everything ? NODE_ROOT : read_node(L, ARG(2, "what to fit"));
  const CameraClone *clone = clone_of(L);
  float aspect = clone && clone->width ? (float)clone->width / (float)clone->height
                                       : scene->width / scene->height;
  if (!clone) output_of(L)->fit_aspect = aspect;
  camera_fit(&camera, node_bounds(scene, node), aspect);
  return commit(L, &camera);
}

static int call_view(lua_State *L) {
  limit_arguments(L, 2, "camera:view(side)");
  Camera camera = *self(L);
  vec3s side;
  vm_check(L, camera_parse_side(read_text(L, ARG(2, "the view")), &side, vm_error(L)));
  camera_look_from(&camera, side);
  return commit(L, &camera);
}

static int call_project(lua_State *L) {
  limit_arguments(L, 2, "camera:project({x, y, z})");
  self(L);
  vec3s point = read_vector(L, ARG(2, "the point"));
  View view = view_of(L);
  vec3s place = view_project(&view, point);
  for (int i = 0; i < 3; i++) push_float(L, place.raw[i]);
  return 3;
}

static int call_ray(lua_State *L) {
  self(L);
  vec2s place = read_screen_place(L, "camera:ray(x, y)");
  View view = view_of(L);
  Ray ray = view_ray(&view, place.x, place.y);
  push_vector(L, ray.origin);
  push_vector(L, ray.direction);
  return 2;
}

static void add_space(lua_State *L, const char *name, vec3s point) {
  push_vector(L, point);
  lua_setfield(L, -2, name);
}

static int call_trace(lua_State *L) {
  limit_arguments(L, 3, "camera:trace(node, {x, y, z})");
  self(L);
  vec3s point = lua_isnoneornil(L, 3) ? glms_vec3_zero() : read_vector(L, ARG(3, "the point"));
  mat4s model = node_world_matrix(scene_of(L), read_node(L, ARG(2, "what to trace")));
  View view = view_of(L);
  PointTrace trace = view_trace(&view, model, point);
  lua_createtable(L, 0, 6);
  add_space(L, "object", trace.object);
  add_space(L, "world", trace.world);
  add_space(L, "view", trace.view);
  add_space(L, "ndc", trace.ndc);
  add_space(L, "window", trace.window);
  lua_createtable(L, 4, 0);
  for (int i = 0; i < 4; i++) {
    push_float(L, trace.clip.raw[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "clip");
  return 1;
}

static int call_clone(lua_State *L) {
  limit_arguments(L, 2, "camera:clone(options)");
  lua_settop(L, 2);
  Camera camera = *self(L);
  refs_make_room(L, sizeof(CameraClone));
  ref_create(L, CLASS_CAMERA);
  ref_adopt(L, camera_clone_create(scene_of(L), &camera, vm_error(L)));
  lua_replace(L, 1);
  named_args_apply(L, CLASS_CAMERA, NULL);
  check_planes(L, camera_of(L));
  lua_settop(L, 1);
  return 1;
}

static int collect(lua_State *L) { return is_clone(L, 1) ? ref_collect(L) : 0; }

static const luaL_Reg METAMETHODS[] = {{"__gc", collect}, {0}};

static const Member MEMBERS[] = {
    {"position", .get = get_position, .set = set_position},
    {"target", FIELD(whole, Camera, target), .set = set_target},
    {"up", FIELD(whole, Camera, up), .set = set_up},
    {"fov", FIELD(whole, Camera, fov), .set = set_fov},
    {"near", .get = get_near, .set = set_near},
    {"far", .get = get_far, .set = set_far},
    {"projection", FIELD(whole, Camera, projection), .choices = PROJECTIONS, .set = set_projection},
    {"height", .get = get_height, .set = set_height},
    {"controls", FIELD(whole, Camera, controls), .choices = CONTROLS},
    {"projection_matrix", .get = get_projection_matrix, .set = set_projection_matrix},
    {"forward", .get = get_forward},
    {"right", .get = get_right},
    {"view_matrix", .get = get_view_matrix},
    {"move", .method = call_move},
    {"turn", .method = call_turn},
    {"zoom", .method = call_zoom},
    {"orbit", .method = call_orbit},
    {"fit", .method = call_fit},
    {"view", .method = call_view},
    {"project", .method = call_project},
    {"ray", .method = call_ray},
    {"trace", .method = call_trace},
    {"clone", .method = call_clone},
    {0},
};

const Class CAMERA_CLASS = {CLASS_CAMERA, "camera", {MEMBERS}, METAMETHODS, .is_global = true};
