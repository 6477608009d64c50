// How a script holds a mesh, texture, shader or material. Each resource has at most one ref, so
// `==` works on them.
#pragma once

#include "script/bind/core/class.h"

typedef struct {
  Resource *resource; // counted once; NULL until it is adopted, and once it is collected
  bool pinned;
} ResourceRef;

// The __gc of every class of ref.
int ref_collect(lua_State *L);
extern const luaL_Reg REF_METAMETHODS[]; // just that

// A new resource takes two steps, so that nothing can raise while it has no owner. The first pushes
// an empty ref with one user value. The second gives the caller's reference to the ref on top
// of the stack, or raises vm_error if there is no resource.
void ref_create(lua_State *L, ClassId class);
void ref_adopt(lua_State *L, void *resource);
// Lets go at once, for a ref that the script has never seen.
void ref_discard(lua_State *L, int index);

// Pushes the ref of the resource that `find` borrows from the object at index 1, or nil.
void ref_push(lua_State *L, ClassId class, void *(*find)(lua_State *L));

// These give the resource, borrowed until the next allocation in Lua.
void *ref_read(lua_State *L, Arg arg, ClassId class);
void *ref_self(lua_State *L, ClassId class);

// Moves a reference from one resource to another, and gives that one.
void *resource_exchange(lua_State *L, void *old, void *wanted);

// Keeps the ref at `index`, and so its user value, for as long as the scene uses its resource.
void ref_pin(lua_State *L, int index);

// Call before making a resource of about `size` bytes. Lua's collector sees only the small refs,
// and left to itself would let garbage fill the budget.
void refs_make_room(lua_State *L, uint64_t size);
