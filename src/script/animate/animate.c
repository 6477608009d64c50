#include "script/animate/animate.h"

#include "base/path.h"
#include "script/animate/run/deferred.h"
#include "script/animate/translate/builtins.h"
#include "script/bind/core/handlers.h"
#include "script/bind/node/node.h"

#define ANIMATION "mooncube.animation"
#define REASON_FORMAT "%s:%d: it %s"

// The user values of an Animation.
enum { ITS_BODY = 1, ITS_PARENT, ITS_INPUT_VALUES };

typedef struct {
  Crowd crowd;
  Inputs inputs;
  Compiled compiled;
  Runner runner;
  double clocks[CLOCK_COUNT];
  bool is_translated, has_run;
  Refusal why_loop; // in the last frame
} Animation;

static const Kernels *kernels_of(lua_State *L) {
  return kernels_widest(script_of(L)->setup.cores.vector_bits);
}

static bool give_reason(Animation *self, SourceLine source, const char *text) {
  if (self->why_loop.text[0]) return false;
  self->why_loop.source = source;
  snprintf(self->why_loop.text, sizeof self->why_loop.text, "%s", text);
  return false;
}

static bool lacks_memory(Animation *self) {
  return give_reason(self, self->compiled.source, "needs more memory than is left");
}

// True if there is none.
static bool note_obstacle(Animation *self, Obstacle obstacle) {
  static const char *const REASONS[] = {
      [BREACH_VALUE] = "met nil, NaN or another value that needs the loop",
      [BREACH_OVERFLOW] = "met a whole number beyond 2^53",
      [BREACH_SPECIAL] = "places a light, a label or a node with a matrix",
      [BREACH_STALE] = NULL,
  };
  if (REASONS[obstacle.breach]) give_reason(self, obstacle.source, REASONS[obstacle.breach]);
  return !obstacle.breach;
}

// The Animation is at `index`. Its inputs' values are on top of the stack, and are replaced.
static void compile(lua_State *L, Animation *self, int index) {
  self->is_translated = false;
  inputs_clear(&self->inputs);
  lua_newtable(L);
  lua_copy(L, -1, self->inputs.values);
  lua_setiuservalue(L, index, ITS_INPUT_VALUES);
  translate(L, &self->compiled, &self->inputs, self->runner.kernels, self->clocks);
  self->is_translated = true;
}

// Reads this frame's inputs, and compiles if it must. Says whether the program is to run.
static bool prepare(lua_State *L, Animation *self, int index, NodeIndex parent) {
  Inputs *inputs = &self->inputs;
  const Refusal *refusal = &self->compiled.refusal;
  self->why_loop.text[0] = '\0';
  self->clocks[CLOCK_POSE_TIME] = scene_pose_time(scene_of(L));
  lua_getiuservalue(L, index, ITS_BODY);
  lua_getiuservalue(L, index, ITS_INPUT_VALUES);
  inputs->parent = parent;
  inputs->values = lua_gettop(L);
  inputs->body = inputs->values - 1;
  if (!crowd_gather(&self->crowd, scene_of(L), parent)) return lacks_memory(self);

  bool holds = self->is_translated && inputs_refresh(L, inputs) &&
               inputs_fit_program(inputs, refusal->text[0]);
  Obstacle obstacle = holds ? runner_begin_frame(&self->runner) : (Obstacle){0};
  if (!holds || obstacle.breach == BREACH_STALE) {
    compile(L, self, index);
    if (inputs->sets_data && !inputs_refresh(L, inputs)) return lacks_memory(self);
    obstacle = runner_begin_frame(&self->runner);
  }
  if (refusal->text[0]) return give_reason(self, refusal->source, refusal->text);
  if (inputs->shares_data)
    return give_reason(self, self->compiled.source,
                       "sets data in a table that is shared, or has a metatable");
  return note_obstacle(self, obstacle);
}

// The script may do anything to the children, so their ids are taken first, with 0 for those to
// skip.
static NodeId *push_ids(lua_State *L, size_t count) {
  return memset(vm_push_block(L, (uint64_t)count * sizeof(NodeId)), 0, count * sizeof(NodeId));
}

static void call_for_each(lua_State *L, const Animation *self, const NodeId *ids, size_t count) {
  double time = self->clocks[CLOCK_TIME], step = self->clocks[CLOCK_STEP];
  for (size_t i = 0; i < count; i++) {
    if (!ids[i]) continue;
    vm_poll(L);
    lua_pushvalue(L, self->inputs.body);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through
    lua_pushlightuserdata(L, (void *)ids[i]);
    lua_pushinteger(L, (lua_Integer)i + 1);
    lua_pushnumber(L, time);
    lua_pushnumber(L, step);
    lua_call(L, 4, 0);
  }
}

static void loop_over_all(lua_State *L, const Animation *self, NodeIndex parent) {
  const Scene *scene = scene_of(L);
  size_t count = 0;
  NodeId *ids = push_ids(L, node_child_count(scene, parent));
  for (NodeIndex child = node_first_child(scene, parent); child;
       child = scene->nodes.items[child].next)
    ids[count++] = node_id(scene, child);
  call_for_each(L, self, ids, count);
}

// No child depends on another, so those that the program could not serve may come last.
static void loop_over_rest(lua_State *L, Animation *self) {
  NodeId *ids = NULL;
  for (size_t i = 0; i < self->runner.outcomes.count; i++) {
    Outcome outcome = self->runner.outcomes.items[i];
    if (outcome.is_pending ? lacks_memory(self) : note_obstacle(self, outcome.obstacle)) continue;
    if (!ids) ids = push_ids(L, self->crowd.count);
    const CrowdBlock *block = &self->crowd.blocks.items[i];
    for (size_t lane = 0; lane < block->count; lane++)
      ids[i * LANE_BLOCK + lane] = node_id(scene_of(L), block->nodes[lane]);
  }
  if (ids) call_for_each(L, self, ids, self->crowd.count);
}

static void report(lua_State *L, const Animation *self, size_t children) {
  Animations *all = &output_of(L)->ui.animations;
  if (!self->why_loop.text[0]) {
    all->compiled += children;
    return;
  }
  if (children > all->largest_loop || !all->reason[0]) {
    all->largest_loop = children;
    const char *path = scene_file_name(scene_of(L), self->why_loop.source);
    snprintf(all->reason, sizeof all->reason, REASON_FORMAT, path_name(path),
             (int)self->why_loop.source.line, self->why_loop.text);
  }
  all->looped += children;
}

// Only the collector frees an Animation, and it does not see what one holds.
static void pace_collector(lua_State *L, size_t used_before) {
  size_t used = scene_of(L)->budget->used;
  if (used > used_before + MEBIBYTE / 16 && lua_gc(L, LUA_GCISRUNNING))
    lua_gc(L, LUA_GCSTEP, (int)((used - used_before) / 1024));
}

// The update handler, which has an Animation as its upvalue.
static int update(lua_State *L) {
  Animation *self = lua_touserdata(L, lua_upvalueindex(1));
  self->clocks[CLOCK_STEP] = lua_tonumber(L, 1);
  self->clocks[CLOCK_TIME] = lua_tonumber(L, 2);
  lua_settop(L, 0);
  lua_getiuservalue(L, lua_upvalueindex(1), ITS_PARENT);
  NodeIndex parent = node_self(L);
  size_t children = node_child_count(scene_of(L), parent), used = scene_of(L)->budget->used;
  // Only the loop tells an observer of lines, or gives a hint about a global.
  bool runs = prepare(L, self, lua_upvalueindex(1), parent) && !script_of(L)->setup.observer.used &&
              (self->has_run || !self->inputs.reads_undefined);
  if (!self->has_run) pace_collector(L, used);
  self->has_run = true;
  if (runs && (runner_run(L, &self->runner) || lacks_memory(self))) {
    deferred_store(L, &self->runner);
    loop_over_rest(L, self);
  } else {
    loop_over_all(L, self, parent);
  }
  report(L, self, children);
  return 0;
}

static int destroy(lua_State *L) {
  Animation *self = lua_touserdata(L, 1);
  runner_free(&self->runner);
  compiled_free(&self->compiled);
  inputs_clear(&self->inputs);
  crowd_free(&self->crowd);
  self->has_run = true; // so that it is not compiled again, should a finalizer bring it back
  return 0;
}

static int call_animate(lua_State *L) {
  limit_arguments(L, 2, "node:animate(function(child, index, time, dt) ... end)");
  node_self(L);
  read_function(L, ARG(2, "animate's argument"));
  Animation *self = lua_newuserdatauv(L, sizeof *self, ITS_INPUT_VALUES);
  *self = (Animation){
      .inputs.crowd = &self->crowd,
      .compiled.source = vm_source(L),
      .runner = {&self->compiled, &self->inputs, &self->crowd, kernels_of(L),
                 .clocks = self->clocks},
  };
  luaL_setmetatable(L, ANIMATION);
  lua_pushvalue(L, 2);
  lua_setiuservalue(L, -2, ITS_BODY);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, ITS_PARENT);
  lua_pushcclosure(L, update, 1);
  handler_create(L, HANDLERS_UPDATE, lua_gettop(L), sizeof(Handler), 1);
  handler_append(L);
  return 1;
}

// Of the handler at index 1, or NULL if it is of another kind. Before its first frame, it is
// compiled for things as they are.
static const Refusal *why_loop(lua_State *L) {
  object_self(L, CLASS_HANDLER);
  lua_getiuservalue(L, 1, 1);
  if (lua_tocfunction(L, -1) != update) return NULL;
  lua_getupvalue(L, -1, 1);
  int index = lua_gettop(L);
  Animation *self = lua_touserdata(L, index);
  lua_getiuservalue(L, index, ITS_PARENT);
  NodeIndex parent = node_test(L, -1);
  if (!self->has_run && parent) prepare(L, self, index, parent);
  return &self->why_loop;
}

static void get_compiled(lua_State *L) {
  int top = lua_gettop(L);
  const Refusal *refusal = why_loop(L);
  lua_settop(L, top);
  lua_pushboolean(L, refusal && !refusal->text[0]);
}

static void get_reason(lua_State *L) {
  int top = lua_gettop(L);
  const Refusal *refusal = why_loop(L);
  lua_settop(L, top);
  if (refusal && refusal->text[0])
    lua_pushfstring(L, REASON_FORMAT, scene_file_name(scene_of(L), refusal->source),
                    (int)refusal->source.line, refusal->text);
  else
    lua_pushnil(L);
}

// These replace Lua's, so that the loop and the vector code agree to the last bit.

static int call_sin(lua_State *L) {
  lua_pushnumber(L, kernels_of(L)->sin(luaL_checknumber(L, 1)));
  return 1;
}

static int call_cos(lua_State *L) {
  lua_pushnumber(L, kernels_of(L)->cos(luaL_checknumber(L, 1)));
  return 1;
}

void animate_replace_math(lua_State *L) {
  static const luaL_Reg OF_MATH[] = {{"sin", call_sin}, {"cos", call_cos}, {0}};
  lua_getglobal(L, "math");
  luaL_setfuncs(L, OF_MATH, 0);
  lua_pop(L, 1);
}

void animate_open(lua_State *L) {
  static const Member OF_NODES[] = {{"animate", .method = call_animate}, {0}};
  static const Member OF_HANDLERS[] = {
      {"compiled", .get = get_compiled}, {"reason", .get = get_reason}, {0}};
  luaL_newmetatable(L, ANIMATION);
  lua_pushcfunction(L, destroy);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);
  class_extend(L, CLASS_NODE, OF_NODES);
  class_extend(L, CLASS_HANDLER, OF_HANDLERS);
  builtins_open(L);
  inputs_open(L);
}
