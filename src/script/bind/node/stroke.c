// The properties of lines and arrows.
#include "scene/node/stroke.h"
#include "script/bind/node/node.h"

static Stroke self(lua_State *L) { return stroke_of(scene_of(L), node_self(L)); }
static vec3s start_of(lua_State *L) { return node_origin(scene_of(L), node_self(L)); }

static void change(lua_State *L, vec3s from, Stroke stroke) {
  vm_check(L, stroke_set(scene_of(L), node_self(L), from, stroke, vm_error(L)));
}

static void get_from(lua_State *L) { push_vector(L, start_of(L)); }
static void get_to(lua_State *L) { push_vector(L, self(L).to); }

static void set_from(lua_State *L, Arg value) {
  vec3s from = read_vector(L, value);
  change(L, from, self(L));
}

static void set_to(lua_State *L, Arg value) {
  vec3s to = read_vector(L, value);
  change(L, start_of(L), (Stroke){to, self(L).thickness});
}

static void get_thickness(lua_State *L) {
  if (self(L).thickness > 0)
    push_float(L, self(L).thickness);
  else
    lua_pushnil(L);
}

static void set_thickness(lua_State *L, Arg value) {
  float thickness = lua_isnil(L, value.index) ? 0 : (float)read_within(L, value, &RANGE_POSITIVE);
  change(L, start_of(L), (Stroke){self(L).to, thickness});
}

const Member NODE_STROKE_MEMBERS[] = {
    {"from", .get = get_from, .set = set_from, .kinds = KIND(LINE) | KIND(ARROW)},
    {"to", .get = get_to, .set = set_to, .kinds = KIND(LINE) | KIND(ARROW)},
    {"thickness", .get = get_thickness, .set = set_thickness, .kinds = KIND(LINE) | KIND(ARROW)},
    {0},
};
