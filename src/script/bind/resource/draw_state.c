// A material's `cull`, `blend`, `depth_write` and `stencil`. Nil gives each its usual meaning.
#include "script/bind/resource/resource.h"

static const char *const CULLS[] = {"back", "front", "none", NULL};
static const char *const BLENDS[] = {"alpha", "add", "multiply", NULL};
static const char *const TESTS[] = {"equal", "not_equal", NULL};

enum { NAMED_WRITE, NAMED_TEST, NAMED_VALUE };
static const char *const STENCIL_NAMES[] = {"write", "test", "value", NULL};

static Material *self(lua_State *L) { return ref_self(L, CLASS_MATERIAL); }

// These count the choices from 1, with 0 for nil.
static void push_optional_choice(lua_State *L, unsigned choice, const char *const *choices) {
  lua_pushstring(L, choice ? choices[choice - 1] : NULL);
}

static unsigned read_optional_choice(lua_State *L, Arg value, const char *const *choices) {
  return lua_isnil(L, value.index) ? 0 : 1 + (unsigned)read_choice(L, value, choices);
}

void material_get_cull(lua_State *L) { push_optional_choice(L, self(L)->cull, CULLS); }

void material_set_cull(lua_State *L, Arg value) {
  Cull cull = read_optional_choice(L, value, CULLS);
  field_store(L, &self(L)->cull, &cull, sizeof cull);
}

void material_get_blend(lua_State *L) { push_optional_choice(L, self(L)->blend, BLENDS); }

void material_set_blend(lua_State *L, Arg value) {
  Blending blend = read_optional_choice(L, value, BLENDS);
  field_store(L, &self(L)->blend, &blend, sizeof blend);
}

void material_get_depth_write(lua_State *L) {
  if (self(L)->depth_write == DEPTH_WRITE_USUAL)
    lua_pushnil(L);
  else
    lua_pushboolean(L, self(L)->depth_write == DEPTH_WRITE_ON);
}

void material_set_depth_write(lua_State *L, Arg value) {
  DepthWrite wanted = DEPTH_WRITE_USUAL;
  if (!lua_isnil(L, value.index)) wanted = read_flag(L, value) ? DEPTH_WRITE_ON : DEPTH_WRITE_OFF;
  field_store(L, &self(L)->depth_write, &wanted, sizeof wanted);
}

void material_get_stencil(lua_State *L) {
  refuse_changing_copy(L, "stencil", "write material.stencil = {write = 1}");
  Stencil stencil = self(L)->stencil;
  if (!stencil_is_used(stencil)) {
    lua_pushnil(L);
    return;
  }
  lua_createtable(L, 0, 3);
  if (stencil.writes) {
    lua_pushinteger(L, stencil.value);
    lua_setfield(L, -2, "write");
  }
  if (!stencil.test) return;
  push_optional_choice(L, stencil.test, TESTS);
  lua_setfield(L, -2, "test");
  lua_pushinteger(L, stencil.value);
  lua_setfield(L, -2, "value");
}

static Stencil read_stencil(lua_State *L, Arg arg) {
  int args = named_args_push(L, arg, STENCIL_NAMES);
  Stencil stencil = {
      .test = (uint8_t)read_optional_choice(L, ARG(args + NAMED_TEST, "test"), TESTS),
      .writes = !lua_isnil(L, args + NAMED_WRITE),
  };
  if (!stencil_is_used(stencil) || lua_isnil(L, args + NAMED_VALUE) == (stencil.test != 0))
    arg_fail(L, arg, "must be {write = n}, or {test = \"equal\" or \"not_equal\", value = n}");
  if (stencil.writes)
    stencil.value = (uint8_t)read_integer(L, ARG(args + NAMED_WRITE, "write"), 0, UINT8_MAX);
  if (stencil.test) {
    int value = read_integer(L, ARG(args + NAMED_VALUE, "value"), 0, UINT8_MAX);
    if (stencil.writes && value != stencil.value)
      arg_fail(L, arg,
               "can write only the value that it tests for, as OpenGL has one number for both");
    stencil.value = (uint8_t)value;
  }
  lua_settop(L, args - 1);
  return stencil;
}

void material_set_stencil(lua_State *L, Arg value) {
  Stencil stencil = lua_isnil(L, value.index) ? (Stencil){0} : read_stencil(L, value);
  field_store(L, &self(L)->stencil, &stencil, sizeof stencil);
}
