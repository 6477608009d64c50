// node:assign(property, numbers): one property of every child, in one call. All the numbers are
// checked before the first child changes.
#include <string.h>

#include "script/bind/node/node.h"

typedef enum { AS_X, AS_Y, AS_Z, AS_ANGLE, AS_SCALE, AS_POSITION, AS_ROTATION, AS_COLOR } Assigned;
static const char *const NAMES[] = {"x",        "y",        "z",     "angle", "scale",
                                    "position", "rotation", "color", NULL};

enum { NUMBERS = 3, AT_ONCE = 256 }; // the list's index, and how many of it go on the stack at once

// Takes the spare buffer out of its table, in case a metamethod calls assign again, and pushes it.
static double *push_buffer(lua_State *L, size_t count) {
  int scratch = push_table(L, TABLE_SCRATCH);
  lua_rawgeti(L, scratch, 1);
  lua_pushboolean(L, false);
  lua_rawseti(L, scratch, 1);
  if (!lua_isuserdata(L, -1) || lua_rawlen(L, -1) < count * sizeof(double)) {
    lua_pop(L, 1);
    lua_newuserdatauv(L, count * sizeof(double), 0);
  }
  return lua_touserdata(L, -1);
}

static Arg entry_on_top(lua_State *L, size_t place) {
  return (Arg){"assign's list", lua_gettop(L), (int)place + 1};
}

static void read_flat(lua_State *L, double *numbers, size_t count) {
  int top = lua_gettop(L);
  if (!lua_checkstack(L, AT_ONCE + LUA_MINSTACK)) vm_out_of_memory(L);
  for (size_t i = 0; i < count;) {
    for (size_t end = i + AT_ONCE < count ? i + AT_ONCE : count; i < end; i++) {
      bool is_number = lua_rawgeti(L, NUMBERS, (lua_Integer)i + 1) == LUA_TNUMBER;
      numbers[i] = lua_tonumber(L, -1);
      if (!is_number || !fits_float(numbers[i])) read_number(L, entry_on_top(L, i)); // raises
    }
    lua_settop(L, top);
  }
}

// A vector or a colour for each child, in `width` numbers.
static void read_whole(lua_State *L, Assigned what, double *numbers, size_t count, size_t width) {
  for (size_t i = 0; i < count; i++) {
    vm_poll(L);
    lua_rawgeti(L, NUMBERS, (lua_Integer)i + 1);
    if (what == AS_COLOR) {
      Color color = read_color(L, entry_on_top(L, i));
      memcpy(numbers + i * width, (double[]){color.r, color.g, color.b, color.a},
             4 * sizeof *numbers);
    } else {
      read_tuple(L, entry_on_top(L, i), &TUPLE_VECTOR, numbers + i * width);
    }
    lua_pop(L, 1);
  }
}

static void clamp_colors(lua_State *L, double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (numbers[i] < 0 || numbers[i] > 1)
      numbers[i] = read_color_part(L, entry_on_top(L, i), numbers[i]);
}

static void change_pose(Scene *scene, NodeIndex child, Assigned what, const double *numbers,
                        size_t width) {
  vec3s given = width == 1 ? glms_vec3_broadcast((float)numbers[0])
                           : VEC3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
  if (what == AS_SCALE || what == AS_ROTATION) {
    Pose pose = node_pose(scene, child);
    *(what == AS_SCALE ? &pose.scale : &pose.rotation) = given;
    node_set_pose(scene, child, &pose);
    return;
  }
  vec3s position = what == AS_POSITION ? given : scene->spots.items[child].position;
  if (what != AS_POSITION) position.raw[what] = given.x;
  node_set_position(scene, child, position);
}

static void check_placed(lua_State *L) {
  const Scene *scene = scene_of(L);
  if (scene->lights.count + scene->labels.count == 0) return;
  for (NodeIndex child = node_first_child(scene, node_self(L)); child;
       child = scene->nodes.items[child].next)
    node_check_placed(L, child);
}

static void apply(lua_State *L, Assigned what, const double *numbers, size_t width) {
  Scene *scene = scene_of(L);
  for (NodeIndex child = node_first_child(scene, node_self(L)); child; numbers += width) {
    if (what == AS_ANGLE)
      node_set_angle(scene, child, numbers[0]);
    else if (what == AS_COLOR)
      node_apply_color(L, child,
                       (Color){(float)numbers[0], (float)numbers[1], (float)numbers[2],
                               width == 4 ? (float)numbers[3] : 1});
    else
      change_pose(scene, child, what, numbers, width);
    child = scene->nodes.items[child].next;
  }
}

int node_call_assign(lua_State *L) {
  limit_arguments(L, 3, "node:assign(property, values)");
  size_t children = node_child_count(scene_of(L), node_self(L));
  Assigned what = read_choice(L, ARG(2, "the property to assign"), NAMES);
  if (!lua_istable(L, NUMBERS)) arg_refuse(L, ARG(NUMBERS, "what to assign"), "a list of numbers");
  int first = lua_rawgeti(L, NUMBERS, 1);
  bool flat = what < AS_SCALE || first == LUA_TNUMBER || first == LUA_TNIL;
  size_t length = lua_rawlen(L, NUMBERS), each = flat && what >= AS_POSITION ? 3 : 1;
  if (length != children * each)
    vm_fail(L, "assign needs %zu %s for the %s of %zu children, but the list's length is %zu",
            children * each, flat ? "numbers" : "entries", NAMES[what], children, length);

  size_t width = flat ? each : 3 + (what == AS_COLOR);
  double *numbers = push_buffer(L, children * width);
  if (flat)
    read_flat(L, numbers, length);
  else
    read_whole(L, what, numbers, length, width);
  if (flat && what == AS_COLOR) clamp_colors(L, numbers, length);
  if (node_child_count(scene_of(L), node_self(L)) != children)
    vm_fail(L, "the children changed while assign was reading its list");
  if (what <= AS_Z || what == AS_POSITION) check_placed(L);
  apply(L, what, numbers, width);
  lua_rawseti(L, -2, 1); // the buffer is spare again
  return 0;
}
