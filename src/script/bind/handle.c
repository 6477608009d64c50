#include "script/bind/handle.h"

#include <limits.h>

#include "script/bind/bindings.h"

// What it is worth, in bytes of garbage, to look at one pin or batch.
enum { PIN_WEIGHT = 4096, FEW_PINS = 16 };

static int collect(lua_State *L) {
  Handle *handle = lua_touserdata(L, 1);
  resource_release(handle->resource);
  handle->resource = NULL;
  return 0;
}

const luaL_Reg HANDLE_METAMETHODS[] = {{"__gc", collect}, {0}};

void handle_create(lua_State *L, ClassId class) {
  *(Handle *)object_create(L, class, sizeof(Handle), 1) = (Handle){0};
}

static void list_handle(lua_State *L, Table table, int index) {
  const Handle *handle = lua_touserdata(L, index);
  push_table(L, table);
  lua_pushvalue(L, index);
  lua_rawsetp(L, -2, handle->resource);
  lua_pop(L, 1);
}

void handle_adopt(lua_State *L, void *resource, const Error *error) {
  if (!resource) vm_raise(L, error);
  ((Handle *)lua_touserdata(L, -1))->resource = resource;
  list_handle(L, TABLE_HANDLES, lua_gettop(L));
}

void handle_push(lua_State *L, ClassId class, void *(*find)(lua_State *L)) {
  const void *resource = find(L);
  int type = lua_rawgetp(L, push_table(L, TABLE_HANDLES), resource);
  lua_remove(L, -2);
  if (!resource || type != LUA_TNIL) return;
  lua_pop(L, 1);
  handle_create(L, class);
  handle_adopt(L, resource_retain(find(L)), NULL); // again, as its owner may have been collected
}

static void *resource_of(lua_State *L, const Handle *handle, ClassId class) {
  if (handle->resource) return handle->resource;
  vm_fail(L, "this %s was collected, since only a finalizer could reach it",
          bindings_of(L)->classes[class].class->name);
}

void *handle_read(lua_State *L, Arg arg, ClassId class) {
  const Handle *handle = object_test(L, arg.index, class);
  if (handle) return resource_of(L, handle, class);
  const char *name = bindings_of(L)->classes[class].class->name;
  char wanted[64];
  snprintf(wanted, sizeof wanted, "a %s, as %s{...} makes", name, name);
  arg_refuse(L, arg, wanted);
}

void *handle_self(lua_State *L, ClassId class) {
  return resource_of(L, object_self(L, class), class);
}

static void unpin_unused(lua_State *L) {
  Bindings *bindings = bindings_of(L);
  scene_drop_empty_batches(scene_of(L));
  int pinned = push_table(L, TABLE_PINNED);
  for (lua_pushnil(L); lua_next(L, pinned); lua_pop(L, 1)) {
    Handle *handle = lua_touserdata(L, -1);
    if (handle->resource && handle->resource->references > 1) continue;
    handle->pinned = false;
    bindings->pinned_count--;
    lua_pushnil(L);
    lua_rawsetp(L, pinned, lua_touserdata(L, -3));
  }
  lua_pop(L, 1);
  bindings->growth = 0;
}

// Nothing tells us when the scene lets go, so the pins are looked over as often as that pays.
static void count_growth(lua_State *L, size_t size) {
  Bindings *bindings = bindings_of(L);
  bindings->growth += size;
  size_t work = bindings->pinned_count + scene_of(L)->batches.count + FEW_PINS;
  if (bindings->growth > work * PIN_WEIGHT) unpin_unused(L);
}

void handle_pin(lua_State *L, int index) {
  Handle *handle = lua_touserdata(L, index);
  if (handle->pinned) return;
  count_growth(L, 2 * PIN_WEIGHT);
  list_handle(L, TABLE_PINNED, index);
  handle->pinned = true;
  bindings_of(L)->pinned_count++;
}

void handles_make_room(lua_State *L, size_t size) {
  size_t kibibytes = size / 1024 + 1;
  count_growth(L, size);
  lua_gc(L, LUA_GCSTEP, kibibytes < INT_MAX ? (int)kibibytes : INT_MAX);
  if (budget_left(scene_of(L)->budget) / 4 >= size) return;
  unpin_unused(L);
  lua_gc(L, LUA_GCCOLLECT);
}
