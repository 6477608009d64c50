// How a script holds a mesh, texture, shader or material. Each resource has at most one handle, so
// `==` works on them.
#pragma once

#include "script/bind/class.h"

typedef struct {
  Resource *resource; // one reference; NULL until it is adopted, and once it is collected
  bool pinned;
} Handle;

// The __gc of every class of handle.
extern const luaL_Reg HANDLE_METAMETHODS[];

// A new resource takes two steps, so that nothing can raise while it has no owner. The first pushes
// an empty handle with one user value. The second gives the caller's reference to the handle on top
// of the stack, or raises `error` if there is no resource.
void handle_create(lua_State *L, ClassId class);
void handle_adopt(lua_State *L, void *resource, const Error *error);

// Pushes the handle of the resource that `find` borrows from the object at index 1, or nil.
void handle_push(lua_State *L, ClassId class, void *(*find)(lua_State *L));

// These give the resource, borrowed until the next allocation in Lua.
void *handle_read(lua_State *L, Arg arg, ClassId class);
void *handle_self(lua_State *L, ClassId class);

// Keeps the handle at `index`, and so its user value, for as long as the scene uses its resource.
void handle_pin(lua_State *L, int index);

// Call before making a resource of about `size` bytes. Lua's collector sees only the small handles,
// and left to itself would let garbage fill the budget.
void handles_make_room(lua_State *L, size_t size);
