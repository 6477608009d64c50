#include "script/keep/keep.h"

#include "base/hash.h"
#include "base/map.h"
#include "script/keep/kept.h"
#include "script/keep/snapshot.h"
#include "script/sandbox/sandbox.h"
#include "script/vm/embedded_lua.h"
#include "script/vm/serial.h"

#define KEEP "mooncube.keep"
#define TABLES "mooncube.keep.tables" // by their serials in the script before

// Saving so many takes about as long as it does to copy the process.
enum { FEW_ENTRIES = 4000, BYTES_AN_ENTRY = 256 };

// fingerprint(table): the same integer for the same data, or nil if it cannot be carried over.
static int fingerprint(lua_State *L) {
  Bytes *bytes = &script_of(L)->scratch;
  array_free(bytes);
  if (snapshot_write(L, SNAPSHOT_CANONICAL, scene_of(L)->budget, bytes))
    lua_pushinteger(L, (lua_Integer)hash_bytes(0, bytes->items, bytes->count));
  else
    lua_pushnil(L);
  array_free(bytes);
  return 1;
}

// accepts(value): whether it can be carried over, leaving aside what a table holds.
static int accepts(lua_State *L) {
  lua_pushboolean(L, snapshot_accepts(L, 1));
  return 1;
}

// kind_of(value): "function", "node", "material" and so on.
static int kind_of(lua_State *L) {
  if (!lua_isuserdata(L, 1) || luaL_getmetafield(L, 1, "__name") != LUA_TSTRING)
    lua_pushstring(L, lua_isthread(L, 1) ? "coroutine" : luaL_typename(L, 1));
  return 1;
}

// keys_of(table): a list, in the order of `pairs`, whatever the table's metatable says.
static int keys_of(lua_State *L) {
  pairs_push_keys(L, 1);
  return 1;
}

void keep_open(lua_State *L) {
  static const luaL_Reg NATIVES[] = {
      {"accepts", accepts},
      {"fingerprint", fingerprint},
      {"keys_of", keys_of},
      {"kind_of", kind_of},
      {0},
  };
  luaL_newlib(L, NATIVES);
  embedded_lua_run(L, "keep_records", 1);
  lua_pushstring(L, script_of(L)->setup.path);
  embedded_lua_run(L, "keep", 2);
  lua_getfield(L, -1, "keep");
  lua_setglobal(L, "keep");
  lua_getfield(L, -1, "store");
  lua_setglobal(L, "store");
  lua_setfield(L, LUA_REGISTRYINDEX, KEEP);
}

static void push_from_file(lua_State *L, const Bytes *bytes) {
  lua_newtable(L);
  snapshot_read(L, bytes ? bytes : &(Bytes){0}, lua_gettop(L), 0);
  lua_remove(L, -2);
}

void keep_receive(lua_State *L) {
  const ScriptSetup *setup = &script_of(L)->setup;
  luaL_getsubtable(L, LUA_REGISTRYINDEX, TABLES);
  snapshot_read(L, setup->kept ? setup->kept : &(Bytes){0}, lua_gettop(L), 0);
  push_from_file(L, setup->stored);
  push_from_file(L, setup->restored);
  embedded_lua_call(L, KEEP, "receive", 3, 0);
  lua_pop(L, 1);
}

// Appends the values to `bytes`, and pushes the list of their tables. False if one was left out.
static bool write_part(lua_State *L, KeptPart part, Budget *budget, Bytes *bytes) {
  static const char *const GATHERERS[] = {
      [KEPT_FOR_SAVE] = "gather",        [KEPT_FOR_RESTART] = "gather_stores",
      [KEPT_FOR_COMPARING] = "gather",   [KEPT_HELD] = "export_held",
      [KEPT_STORED] = "export_stored",   [KEPT_BOTH] = "export_both",
      [KEPT_DROPPED] = "export_dropped",
  };
  embedded_lua_call(L, KEEP, GATHERERS[part], 0, 1);
  if (lua_rawlen(L, -1) == 0) return true;
  SnapshotStyle style = part >= KEPT_HELD ? SNAPSHOT_CANONICAL : SNAPSHOT_IDENTIFIED;
  return snapshot_write(L, style, budget, bytes);
}

// Always false.
static bool describe_fault(lua_State *L, KeptPart part, Error *error) {
  lua_pushboolean(L, part == KEPT_FOR_RESTART || part == KEPT_STORED);
  embedded_lua_call(L, KEEP, "find_fault", 1, 2);
  error_set(error, FAULT_SCENE, "%s", luaL_optstring(L, -2, "a kept value cannot be carried over"));
  vm_locate(script_of(L), embedded_lua_source(L, -1), error);
  lua_pop(L, 2);
  return false;
}

void keep_check(lua_State *L) {
  Bytes *bytes = &script_of(L)->scratch;
  array_free(bytes);
  bool complete = write_part(L, KEPT_FOR_SAVE, scene_of(L)->budget, bytes);
  array_free(bytes);
  vm_check(L, complete || describe_fault(L, KEPT_FOR_SAVE, vm_error(L)));
  lua_pop(L, 1);
}

// Not through vm_call, since neither limit may cost the user their values. The script may even be
// in the middle of a call, if the display is lost then. False if memory ran out.
static bool call_unlimited(Script *script, lua_CFunction body, void *data) {
  lua_State *L = script->lua;
  const Activation *running = script->running;
  script->running = NULL;
  script->unmetered = true;
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, data);
  int status = lua_pcall(L, 1, 0, 0);
  script->unmetered = false;
  script->running = running;
  if (status != LUA_OK) lua_pop(L, 1);
  return status == LUA_OK;
}

typedef struct {
  KeptPart part;
  Bytes *bytes;
  Error *error;
  bool complete;
} Saving;

static int save(lua_State *L) {
  Saving *saving = lua_touserdata(L, 1);
  saving->complete = write_part(L, saving->part, NULL, saving->bytes) ||
                     describe_fault(L, saving->part, saving->error);
  return 0;
}

bool kept_save(Script *script, KeptPart part, Bytes *bytes, Error *error) {
  Saving saving = {part, bytes, error, false};
  if (call_unlimited(script, save, &saving)) return saving.complete;
  array_free(bytes);
  return budget_exceeded(NULL, error);
}

// It makes no garbage, as collecting that among many values would itself hold a frame up.
typedef struct {
  size_t entries;
  Map seen;
} Count;

// Of the value on top of the stack, which it pops. It gives up beyond FEW_ENTRIES.
static void count_entries(lua_State *L, Count *count) {
  int top = lua_gettop(L);
  if (lua_type(L, top) == LUA_TSTRING) count->entries += lua_rawlen(L, top) / BYTES_AN_ENTRY;
  if (lua_istable(L, top) && !map_get(&count->seen, serial_of(L, top))) {
    if (!map_put(NULL, &count->seen, serial_of(L, top), count)) vm_out_of_memory(L);
    luaL_checkstack(L, 3, NULL);
    for (lua_pushnil(L); count->entries <= FEW_ENTRIES && lua_next(L, top);) {
      count->entries++;
      count_entries(L, count);
      lua_pushvalue(L, -1);
      count_entries(L, count);
    }
  }
  lua_settop(L, top - 1);
}

static int count_kept(lua_State *L) {
  Count *count = lua_touserdata(L, 1);
  embedded_lua_call(L, KEEP, "gather", 0, 1);
  count_entries(L, count);
  embedded_lua_call(L, KEEP, "gather_dropped", 0, 1);
  count_entries(L, count);
  return 0;
}

bool kept_is_small(Script *script) {
  Count count = {0};
  bool counted = call_unlimited(script, count_kept, &count);
  map_free(&count.seen);
  return counted && count.entries <= FEW_ENTRIES;
}

static int look_for_dropped(lua_State *L) {
  bool *found = lua_touserdata(L, 1);
  embedded_lua_call(L, KEEP, "has_dropped", 0, 1);
  *found = lua_toboolean(L, -1);
  return 0;
}

bool kept_has_dropped(Script *script) {
  bool found = true;
  call_unlimited(script, look_for_dropped, &found);
  return found;
}

static int forget_dropped(lua_State *L) {
  embedded_lua_call(L, KEEP, "forget_dropped", 0, 0);
  return 0;
}

void kept_forget_dropped(Script *script) { call_unlimited(script, forget_dropped, NULL); }

static int merge(lua_State *L) {
  enum { CHANGES = 1, KNOWN, MODULE, SETTER };
  luaL_getsubtable(L, LUA_REGISTRYINDEX, TABLES);
  lua_getfield(L, LUA_REGISTRYINDEX, KEEP);
  lua_getfield(L, MODULE, "apply_change");
  snapshot_read(L, lua_touserdata(L, CHANGES), KNOWN, SETTER);
  embedded_lua_call(L, KEEP, "receive_late", 1, 0);
  lua_pushnil(L);
  lua_setfield(L, LUA_REGISTRYINDEX, TABLES);
  return 0;
}

bool kept_merge(Script *script, const Bytes *changes, Error *error) {
  return call_unlimited(script, merge, (void *)changes) || budget_exceeded(NULL, error);
}
