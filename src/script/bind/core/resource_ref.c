#include "script/bind/core/resource_ref.h"

#include <limits.h>

// What it is worth, in bytes of garbage, to look at one pin or batch.
enum { PIN_WEIGHT = 4096, FEW_PINS = 16 };

static void empty(ResourceRef *ref) {
  resource_release(ref->resource);
  ref->resource = NULL;
}

void ref_discard(lua_State *L, int index) {
  ResourceRef *ref = lua_touserdata(L, index);
  int refs = push_table(L, TABLE_REFS);
  lua_pushnil(L);
  lua_rawsetp(L, refs, ref->resource);
  lua_pop(L, 1);
  empty(ref);
}

int ref_collect(lua_State *L) {
  empty(lua_touserdata(L, 1));
  return 0;
}

const luaL_Reg REF_METAMETHODS[] = {{"__gc", ref_collect}, {0}};

void ref_create(lua_State *L, ClassId class) {
  *(ResourceRef *)object_create(L, class, sizeof(ResourceRef), 1) = (ResourceRef){0};
}

static void list_ref(lua_State *L, RegistryTable table, int index) {
  const ResourceRef *ref = lua_touserdata(L, index);
  push_table(L, table);
  lua_pushvalue(L, index);
  lua_rawsetp(L, -2, ref->resource);
  lua_pop(L, 1);
}

void ref_adopt(lua_State *L, void *resource) {
  vm_check(L, resource);
  ((ResourceRef *)lua_touserdata(L, -1))->resource = resource;
  list_ref(L, TABLE_REFS, lua_gettop(L));
}

void ref_push(lua_State *L, ClassId class, void *(*find)(lua_State *L)) {
  const void *resource = find(L);
  int type = lua_rawgetp(L, push_table(L, TABLE_REFS), resource);
  lua_remove(L, -2);
  if (!resource || type != LUA_TNIL) return;
  lua_pop(L, 1);
  ref_create(L, class);
  ref_adopt(L, resource_retain(find(L))); // again, as its owner may have been collected
}

void *ref_read(lua_State *L, Arg arg, ClassId class) {
  const ResourceRef *ref = object_test(L, arg.index, class);
  if (ref) return object_held(L, class, ref->resource);
  const char *name = bindings_of(L)->classes[class].class->name;
  char wanted[64];
  snprintf(wanted, sizeof wanted, "a %s, as %s{...} makes", name, name);
  arg_refuse(L, arg, wanted);
}

void *ref_self(lua_State *L, ClassId class) {
  const ResourceRef *ref = object_self(L, class);
  return object_held(L, class, ref->resource);
}

void *resource_exchange(lua_State *L, void *old, void *wanted) {
  if (old != wanted) scene_changed(scene_of(L));
  resource_retain(wanted);
  resource_release(old);
  return wanted;
}

static void unpin_unused(lua_State *L) {
  Bindings *bindings = bindings_of(L);
  scene_drop_empty_batches(scene_of(L));
  int pinned = push_table(L, TABLE_PINNED);
  for (lua_pushnil(L); lua_next(L, pinned); lua_pop(L, 1)) {
    ResourceRef *ref = lua_touserdata(L, -1);
    if (ref->resource && ref->resource->references > 1) continue;
    ref->pinned = false;
    bindings->pinned_count--;
    lua_pushnil(L);
    lua_rawsetp(L, pinned, lua_touserdata(L, -3));
  }
  lua_pop(L, 1);
  bindings->growth = 0;
}

// Nothing tells us when the scene lets go, so the pins are looked over as often as that pays.
static void count_growth(lua_State *L, uint64_t size) {
  Bindings *bindings = bindings_of(L);
  bindings->growth += size;
  uint64_t work = bindings->pinned_count + scene_of(L)->batches.count + FEW_PINS;
  if (bindings->growth > work * PIN_WEIGHT) unpin_unused(L);
}

void ref_pin(lua_State *L, int index) {
  ResourceRef *ref = lua_touserdata(L, index);
  if (ref->pinned) return;
  count_growth(L, 2 * PIN_WEIGHT);
  list_ref(L, TABLE_PINNED, index);
  ref->pinned = true;
  bindings_of(L)->pinned_count++;
}

void refs_make_room(lua_State *L, uint64_t size) {
  uint64_t kibibytes = size / 1024 + 1;
  count_growth(L, size);
  lua_gc(L, LUA_GCSTEP, kibibytes < INT_MAX ? (int)kibibytes : INT_MAX);
  if (budget_left(scene_of(L)->budget) / 4 >= size) return;
  unpin_unused(L);
  lua_gc(L, LUA_GCCOLLECT);
}
