// A script's life: its globals, its top level and its frames.
#include "script/script.h"

#include "script/animate/animate.h"
#include "script/bind/bind.h"
#include "script/bind/body/body.h"
#include "script/bind/input/input.h"
#include "script/bind/resource/resource.h"
#include "script/bind/scene/scene.h"
#include "script/diagnostics/failure.h"
#include "script/diagnostics/hints.h"
#include "script/keep/keep.h"
#include "script/sandbox/sandbox.h"
#include "script/vm/embedded_lua.h"

#define TIMELINE "mooncube.timeline"

static void refresh_layers(lua_State *L, void *data) {
  (void)data;
  layers_refresh(L);
}

static bool run(Script *script, VmBody *body, void *data, Error *error) {
  bool done = vm_call(script, body, data);
  if (done && layers_are_stale(script)) done = vm_call(script, refresh_layers, NULL);
  ui_drop_cancelled(&script->setup.output->ui);
  if (done) return true;
  failure_describe(script->lua, script->root, error);
  return false;
}

static void set_arguments(lua_State *L) {
  const ScriptSetup *setup = &script_of(L)->setup;
  lua_createtable(L, setup->argument_count, 1);
  for (int i = 0; i <= setup->argument_count; i++) {
    lua_pushstring(L, i == 0 ? setup->path : setup->arguments[i - 1]);
    lua_rawseti(L, -2, i);
  }
  lua_setglobal(L, "arg");
}

static void open_timeline(lua_State *L) {
  lua_pushglobaltable(L);
  embedded_lua_run(L, "timeline", 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, TIMELINE);
  lua_pushvalue(L, -1);
  lua_pushglobaltable(L);
  embedded_lua_run(L, "easing", 2);
  lua_pushglobaltable(L);
  embedded_lua_run(L, "tween", 3);
  lua_pop(L, 1);
}

static void open_globals(lua_State *L, void *data) {
  (void)data;
  sandbox_open(L);
  set_arguments(L);
  bind_open(L);
  keep_open(L);
  animate_replace_math(L);
  open_timeline(L);
  hint_watch_globals(L);
  animate_open(L);
}

Script *script_create(const ScriptSetup *setup, Error *error) {
  Script *script = vm_create(setup, error);
  if (!script || !run(script, open_globals, NULL, error)) {
    vm_destroy(script);
    return NULL;
  }
  if (setup->polls_limit) stop_hook_start_polling(script);
  return script;
}

void script_destroy(Script *script) {
  if (script) physics_destroy(script->physics);
  vm_destroy(script);
}

void script_check_limit_soon(Script *script) { stop_hook_check_soon(script); }

const char *script_viewed_kind(const char *path) {
  static const struct {
    const char *extension, *kind;
  } KINDS[] = {
      {".glb", "model"},   {".gltf", "model"},  {".obj", "model"}, {".stl", "model"},
      {".frag", "shader"}, {".glsl", "shader"}, {".fs", "shader"},
  };
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if (path_has_extension(path, KINDS[i].extension)) return KINDS[i].kind;
  return NULL;
}

static void run_viewer(lua_State *L, void *data) {
  (void)data;
  const char *path = script_of(L)->setup.path;
  lua_pushglobaltable(L);
  lua_pushstring(L, script_viewed_kind(path));
  lua_pushstring(L, path_name(path));
  embedded_lua_run(L, "viewer", 3);
}

static void run_top_level(lua_State *L, void *data) {
  (void)data;
  const ScriptSetup *setup = &script_of(L)->setup;
  keep_receive(L);
  if (!sandbox_load(L, setup->path)) lua_error(L);
  luaL_checkstack(L, setup->argument_count, "too many arguments");
  for (int i = 0; i < setup->argument_count; i++) lua_pushstring(L, setup->arguments[i]);
  lua_call(L, setup->argument_count, 0);
  keep_check(L);
  hint_notice_unused_globals(L);
}

bool script_run(Script *script, Error *error) {
  return run(script, script_viewed_kind(script->setup.path) ? run_viewer : run_top_level, NULL,
             error);
}

static void run_frame(lua_State *L, void *data) {
  double dt = *(const double *)data;
  lua_pushnumber(L, dt);
  embedded_lua_call(L, TIMELINE, "begin_frame", 1, 0);
  double time = scene_of(L)->time;
  output_of(L)->ui.animations = (Animations){0};
  for (HandlerCursor cursor = handlers_begin(L, HANDLERS_UPDATE); handlers_next(L, &cursor);) {
    lua_getiuservalue(L, -1, 1);
    lua_pushnumber(L, dt);
    lua_pushnumber(L, time);
    lua_call(L, 2, 0);
  }
  camera_check_planes(L);
  embedded_lua_call(L, TIMELINE, "end_frame", 0, 1);
  script_of(L)->needs_updates =
      lua_toboolean(L, -1) || handlers_exist(script_of(L), HANDLERS_UPDATE);
  uniforms_update(L);
  Physics *physics = script_of(L)->physics;
  if (physics) vm_check(L, physics_end_frame(physics, vm_error(L)));
}

bool script_update(Script *script, double dt, Error *error) {
  return run(script, run_frame, &dt, error);
}

bool script_step_bodies(Script *script, double dt, Error *error) {
  return !script->physics || run(script, bodies_advance, &dt, error);
}

bool script_needs_updates(const Script *script) {
  return script->needs_updates || (script->physics && script->physics->is_awake);
}

bool script_key(Script *script, const Event *event, bool *taken, bool *ran, Error *error) {
  KeyDispatch dispatch = {.event = event};
  bool done = run(script, keys_dispatch, &dispatch, error);
  *taken = dispatch.taken;
  if (dispatch.ran) *ran = true;
  return done;
}

bool script_click(Script *script, Button button, bool *ran, Error *error) {
  if (!handlers_exist(script, HANDLERS_CLICK)) return true;
  *ran = true;
  return run(script, mouse_dispatch_click, &button, error);
}

bool script_use_widget(Script *script, WidgetAction action, Error *error) {
  return run(script, widgets_use, &action, error);
}

bool script_refresh_widgets(Script *script, Error *error) {
  return !handlers_exist(script, HANDLERS_WIDGET) || run(script, widgets_refresh, NULL, error);
}
