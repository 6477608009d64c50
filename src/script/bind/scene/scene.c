// The global `scene`.
#include "script/bind/scene/scene.h"

#include <string.h>

#include "base/text.h"
#include "scene/screen_layer.h"
#include "script/bind/core/named_args.h"
#include "script/bind/core/pointer.h"

enum { LARGEST_SIDE = 16384 };

static const Range TIME = {0, 1e9, "from 0 to a billion seconds"};
static const Range SPEED = {0, 1e6, "0 or more, up to a million"};

static void *settings_of(lua_State *L) { return &scene_of(L)->settings; }
static void *whole(lua_State *L) { return scene_of(L); }

static Scene *self(lua_State *L) {
  object_self(L, CLASS_SCENE);
  return scene_of(L);
}

// A grey reads as the number that it would be written as.
static void get_ambient(lua_State *L) {
  Color color = scene_of(L)->settings.ambient;
  if (color.r == color.g && color.g == color.b)
    push_float(L, color.r);
  else
    push_color(L, color);
}

static void set_ambient(lua_State *L, Arg value) {
  Color color = COLOR_WHITE;
  if (lua_type(L, value.index) == LUA_TNUMBER)
    color.r = color.g = color.b = read_color_part(L, value, read_number(L, value));
  else
    color = read_color(L, value);
  field_store(L, &scene_of(L)->settings.ambient, &color, sizeof color);
}

static void get_title(lua_State *L) { lua_pushstring(L, output_of(L)->title); }

static void set_title(lua_State *L, Arg value) {
  const char *text = lua_isnil(L, value.index) ? "" : read_caption(L, value);
  char title[sizeof output_of(L)->title] = "";
  text_copy(title, sizeof title, text, strlen(text));
  field_store(L, output_of(L)->title, title, sizeof title);
}

// In whole pixels, and so as an integer, unless the display's scale makes it otherwise.
static void push_side(lua_State *L, float side) {
  if (side == floorf(side))
    lua_pushinteger(L, (lua_Integer)side);
  else
    push_float(L, side);
}

static void get_width(lua_State *L) { push_side(L, scene_of(L)->width); }
static void get_height(lua_State *L) { push_side(L, scene_of(L)->height); }

static void get_size(lua_State *L) {
  refuse_changing_copy(L, "size", "write scene.size = {width, height}");
  const Scene *scene = scene_of(L);
  if (output_of(L)->width)
    push_integers(L, output_of(L)->width, output_of(L)->height);
  else
    push_integers(L, (int)scene->width, (int)scene->height);
}

static void set_size(lua_State *L, Arg value) {
  static const Tuple SIZE = {2, 2, {"width", "height"}, "{width, height}", .closed = true};
  int sides[2];
  read_sides(L, value, &SIZE, LARGEST_SIDE, sides);
  Scene *scene = scene_of(L);
  field_store(L, &output_of(L)->width, &sides[0], sizeof(int));
  field_store(L, &output_of(L)->height, &sides[1], sizeof(int));
  if (script_of(L)->setup.size_is_fixed || scene->started) return;
  scene->width = (float)sides[0];
  scene->height = (float)sides[1];
}

static void set_time(lua_State *L, Arg value) {
  scene_of(L)->time = read_within(L, value, &TIME);
  output_of(L)->sets_time = true;
}

static void get_count(lua_State *L) { lua_pushinteger(L, (lua_Integer)scene_of(L)->node_count); }
static void get_children(lua_State *L) { push_children(L, NODE_ROOT); }

static int call_find(lua_State *L) {
  limit_arguments(L, 2, "scene:find(name)");
  Scene *scene = self(L);
  push_node(L, node_find(scene, read_text(L, ARG(2, "the name"))));
  return 1;
}

void push_hit(lua_State *L, const Hit *hit) {
  if (!hit) {
    lua_pushnil(L);
    return;
  }
  lua_createtable(L, 0, 4);
  push_node(L, hit->node);
  lua_setfield(L, -2, "node");
  push_vector(L, hit->point);
  lua_setfield(L, -2, "point");
  push_vector(L, hit->normal);
  lua_setfield(L, -2, "normal");
  push_float(L, hit->distance);
  lua_setfield(L, -2, "distance");
}

// A locked mouse aims past panels, since one of them may well be its crosshair.
void push_pick(lua_State *L, float x, float y) {
  vec2s own = {{0, 0}};
  NodeIndex panel =
      pointer_is_locked(L) ? NODE_ROOT : screen_pick(scene_of(L), (vec2s){{x, y}}, &own);
  Hit hit = {panel, VEC3(own.x, own.y, 0), VEC3(0, 0, 1), 0};
  push_hit(L, panel || scene_pick(scene_of(L), x, y, &hit) ? &hit : NULL);
}

vec2s read_screen_place(lua_State *L, const char *signature) {
  bool has_depth = lua_gettop(L) == 4 && lua_type(L, 4) == LUA_TNUMBER;
  if (!has_depth) limit_arguments(L, 3, signature);
  float x = read_float(L, ARG(2, "x"));
  return (vec2s){{x, read_float(L, ARG(3, "y"))}};
}

static int call_pick(lua_State *L) {
  self(L);
  vec2s place = read_screen_place(L, "scene:pick(x, y)");
  push_pick(L, place.x, place.y);
  return 1;
}

// A node or a list of them, in a block on the stack. Those that were removed are no more in the
// way.
static NodeIndex *read_ignored(lua_State *L, Arg arg, size_t *count) {
  bool is_list = lua_istable(L, arg.index);
  if (is_list) read_list(L, arg);
  *count = is_list ? lua_rawlen(L, arg.index) : 1;
  NodeIndex *nodes = vm_push_block(L, (uint64_t)*count * sizeof *nodes);
  size_t kept = 0;
  for (size_t i = 0; i < *count; i++) {
    if (is_list)
      lua_rawgeti(L, arg.index, (lua_Integer)i + 1);
    else
      lua_pushvalue(L, arg.index);
    if (!lua_islightuserdata(L, -1))
      arg_refuse(L, (Arg){arg.name, lua_gettop(L), is_list ? (int)i + 1 : 0},
                 is_list ? "a node" : "a node or a list of nodes");
    nodes[kept] = node_test(L, -1);
    kept += nodes[kept] != NODE_ROOT;
    lua_pop(L, 1);
  }
  *count = kept;
  return nodes;
}

static int call_raycast(lua_State *L) {
  static const char *const OPTIONS[] = {"range", "ignore", NULL};
  limit_arguments(L, 4, "scene:raycast(origin, direction, options)");
  Scene *scene = self(L);
  Ray ray = {.origin = read_vector(L, ARG(2, "the origin"))};
  ray.direction = read_direction(L, ARG(3, "the direction"));
  lua_settop(L, 4);
  int first = named_args_push(L, ARG(4, "raycast"), OPTIONS);
  float range = INFINITY;
  if (!lua_isnil(L, first) && lua_tonumber(L, first) != HUGE_VAL)
    range = (float)read_within(L, ARG(first, "range"), &RANGE_NOT_NEGATIVE);
  size_t count = 0;
  NodeIndex *ignored =
      lua_isnil(L, first + 1) ? NULL : read_ignored(L, ARG(first + 1, "ignore"), &count);
  Hit hit;
  push_hit(L, scene_raycast_past(scene, ray, range, ignored, count, &hit) ? &hit : NULL);
  return 1;
}

static int call_attach(lua_State *L) {
  limit_arguments(L, 2, "scene:attach(child)");
  self(L);
  node_adopt(L, NODE_ROOT, read_node(L, ARG(2, "the child")));
  return 0;
}

// It needs no colon, so that it may be a handler, whatever that is given.
static int make_request(lua_State *L, Request request, const char *signature) {
  if (object_test(L, 1, CLASS_SCENE)) limit_arguments(L, 1, signature);
  output_of(L)->request = request;
  return 0;
}

static int call_restart(lua_State *L) {
  return make_request(L, REQUEST_RESTART, "scene:restart()");
}
static int call_quit(lua_State *L) { return make_request(L, REQUEST_QUIT, "scene:quit()"); }

static const Member MEMBERS[] = {
    {"ambient", .get = get_ambient, .set = set_ambient},
    {"wireframe", FIELD(settings_of, SceneSettings, wireframe)},
    {"depth_test", FIELD(settings_of, SceneSettings, depth_test)},
    {"title", .get = get_title, .set = set_title},
    {"size", .get = get_size, .set = set_size},
    {"view_cube", FIELD(settings_of, SceneSettings, view_cube)},
    {"time", FIELD(whole, Scene, time), .set = set_time},
    {"speed", FIELD(settings_of, SceneSettings, speed), .range = &SPEED},
    {"paused", FIELD(settings_of, SceneSettings, paused)},
    {"width", .get = get_width},
    {"height", .get = get_height},
    {"count", .get = get_count},
    {"children", .get = get_children},
    {"find", .method = call_find},
    {"pick", .method = call_pick},
    {"raycast", .method = call_raycast},
    {"attach", .method = call_attach},
    {"restart", .method = call_restart},
    {"quit", .method = call_quit},
    {0},
};

const Class SCENE_CLASS = {CLASS_SCENE, "scene", {SCENE_LOOK_MEMBERS, MEMBERS}, .is_global = true};
