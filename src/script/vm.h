// The Lua state: the one protected door into it, and what bindings need on the inside.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "script/script.h"

struct Script {
  ScriptSetup setup;
  lua_State *lua;
};

static inline Script *script_of(lua_State *L) { return *(Script **)lua_getextraspace(L); }
static inline Scene *scene_of(lua_State *L) { return script_of(L)->setup.scene; }

// Runs `body` in protected mode. Whatever it raises becomes `error`, placed in the user's file.
typedef void VmBody(lua_State *L, void *data);
bool vm_call(Script *script, VmBody *body, void *data, Error *error);

// Raise an error at the line of the user's code that is running, however many embedded functions
// lie between. vm_raise keeps the error's own place, if it has one.
_Noreturn void vm_fail(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void vm_raise(lua_State *L, const Error *error);

// That line.
Source vm_source(lua_State *L);

// Raises if the script must stop. Cheap: call it in any C loop whose length the user controls.
void vm_poll(lua_State *L);

// Runs src/script/lua/NAME.lua, passing it the `count` values on top of the stack, which its one
// result replaces. It has globals of its own: the standard ones, which the user cannot change.
void vm_run_embedded(lua_State *L, const char *name, int count);
