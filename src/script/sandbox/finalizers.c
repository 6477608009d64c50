// Lua calls __gc with hooks off, and in the middle of any allocation. So the user's tables are
// never marked for it. Each has a sentinel that is collected with it and joins a queue, which the
// VM's hook empties between two instructions.
#include "script/failure.h"
#include "script/sandbox/sandbox.h"
#include "script/state.h"

#define SENTINEL "mooncube.sentinel"
#define SENTINELS "mooncube.sentinels" // weak keys: from each table to its sentinel
#define QUEUE "mooncube.finalizers"

enum { SENTINEL_TABLE = 1, SENTINEL_NEXT = 2 };
enum { QUEUE_FIRST = 1, QUEUE_LAST = 2 };

// The links are user values, so that this needs no memory.
static int enqueue(lua_State *L) {
  int queue = lua_upvalueindex(1);
  bool empty = lua_getiuservalue(L, queue, QUEUE_FIRST) == LUA_TNIL;
  lua_getiuservalue(L, queue, QUEUE_LAST);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, empty ? queue : -2, empty ? QUEUE_FIRST : SENTINEL_NEXT);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, queue, QUEUE_LAST);
  vm_of(L)->finalizers_due = true;
  vm_interrupt(vm_of(L));
  return 0;
}

// Finalizes the queue's tables, in a coroutine of its own.
static int drain(lua_State *L) {
  enum { QUEUE_AT = 1, SENTINELS_AT, SENTINEL_AT, TABLE_AT };
  lua_getfield(L, LUA_REGISTRYINDEX, QUEUE);
  lua_getfield(L, LUA_REGISTRYINDEX, SENTINELS);
  while (lua_getiuservalue(L, QUEUE_AT, QUEUE_FIRST) != LUA_TNIL) {
    vm_poll(L);
    lua_getiuservalue(L, SENTINEL_AT, SENTINEL_NEXT);
    lua_setiuservalue(L, QUEUE_AT, QUEUE_FIRST);
    lua_getiuservalue(L, SENTINEL_AT, SENTINEL_TABLE);
    lua_pushnil(L);
    lua_setiuservalue(L, SENTINEL_AT, SENTINEL_TABLE);
    lua_pushvalue(L, TABLE_AT);
    lua_pushnil(L);
    lua_rawset(L, SENTINELS_AT);
    if (luaL_getmetafield(L, TABLE_AT, "__gc") == LUA_TFUNCTION) {
      lua_pushvalue(L, TABLE_AT);
      lua_call(L, 1, 0);
    }
    lua_settop(L, SENTINELS_AT);
  }
  vm_of(L)->finalizers_due = false;
  return 0;
}

static int drain_and_report(lua_State *L) {
  const Host *host = script_of(L)->setup.host;
  while (vm_of(L)->finalizers_due) {
    lua_State *thread = lua_newthread(L);
    lua_pushcfunction(thread, drain);
    int results = 0;
    int status = vm_resume(L, thread, 0, &results);
    vm_poll(L);
    if (status == LUA_OK) break;
    // As in plain Lua, a failed finalizer stops nothing.
    Error notice;
    failure_describe(thread, &notice);
    host->notice(host->context, &notice);
    if (status != LUA_ERRRUN || !lua_getstack(thread, 0, &(lua_Debug){0})) break;
    lua_pop(L, 1);
  }
  return 0;
}

void finalizers_run(lua_State *L) {
  Vm *vm = vm_of(L);
  if (vm->finalizing) return;
  // Only a stop may be raised from a hook: any other error would leave hooks off for its handlers.
  int top = lua_gettop(L);
  vm->finalizing = true;
  lua_pushcfunction(L, drain_and_report);
  lua_pcall(L, 0, 0, 0);
  vm->finalizing = false;
  lua_settop(L, top);
  vm_poll(L);
}

static void add_sentinel(lua_State *L, int table) {
  // Dead sentinels count as live for one more cycle, which delays the next. Unless each one also
  // hurries the collector, a steady stream of them makes the heap grow without end.
  if (lua_gc(L, LUA_GCISRUNNING)) lua_gc(L, LUA_GCSTEP, 1);
  lua_getfield(L, LUA_REGISTRYINDEX, SENTINELS);
  lua_pushvalue(L, table);
  if (lua_rawget(L, -2) == LUA_TNIL) {
    lua_pushvalue(L, table);
    lua_newuserdatauv(L, 0, 2);
    lua_pushvalue(L, table);
    lua_setiuservalue(L, -2, SENTINEL_TABLE);
    lua_pushvalue(L, -1);
    lua_replace(L, -4);
    lua_rawset(L, -4);
    luaL_setmetatable(L, SENTINEL); // last, so that a sentinel that was not stored is not queued
  }
  lua_pop(L, 2);
}

static int set_metatable(lua_State *L) {
  enum { TABLE = 1, METATABLE, KEY, FINALIZER };
  luaL_checktype(L, TABLE, LUA_TTABLE);
  bool removes = lua_isnil(L, METATABLE);
  luaL_argexpected(L, removes || lua_istable(L, METATABLE), METATABLE, "nil or table");
  if (luaL_getmetafield(L, TABLE, "__metatable") != LUA_TNIL)
    return luaL_error(L, "cannot change a protected metatable");
  lua_settop(L, METATABLE);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, KEY);
  bool finalizes = !removes && lua_rawget(L, METATABLE) != LUA_TNIL;
  if (finalizes) { // Lua must not see __gc while it sets the metatable
    add_sentinel(L, TABLE);
    lua_pushvalue(L, KEY);
    lua_pushnil(L);
    lua_rawset(L, METATABLE);
  }
  lua_pushvalue(L, METATABLE);
  lua_setmetatable(L, TABLE);
  if (finalizes) lua_rawset(L, METATABLE);
  lua_settop(L, TABLE);
  return 1;
}

void finalizers_open(lua_State *L) {
  luaL_newmetatable(L, SENTINEL);
  lua_newuserdatauv(L, 0, 2);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, QUEUE);
  lua_pushcclosure(L, enqueue, 1);
  lua_setfield(L, -2, "__gc");
  lua_pop(L, 1);

  lua_newtable(L);
  lua_newtable(L);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_setfield(L, LUA_REGISTRYINDEX, SENTINELS);

  lua_pushliteral(L, "__gc");
  lua_pushcclosure(L, set_metatable, 1);
  lua_setfield(L, -2, "setmetatable");
}
