// os.time, os.clock and os.date, which go through the script's log of the clocks if it has one.
#include <math.h>

#include "script/sandbox/sandbox.h"

enum { ORIGINAL = 1, ORIGINAL_TIME };

static double call_for_number(lua_State *L, int function) {
  lua_pushvalue(L, function);
  lua_call(L, 0, 1);
  double number = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number;
}

static double read_clock(lua_State *L, OsClock clock, int upvalue) {
  return clock_log_read(script_of(L)->setup.clocks, clock,
                        call_for_number(L, lua_upvalueindex(upvalue)));
}

static void push_time(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)floor(read_clock(L, OS_TIME, ORIGINAL_TIME)));
}

static int call_clock(lua_State *L) {
  lua_pushnumber(L, read_clock(L, OS_CLOCK, ORIGINAL));
  return 1;
}

static int call_time(lua_State *L) {
  if (!lua_isnoneornil(L, 1)) return lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
  push_time(L);
  return 1;
}

static int call_date(lua_State *L) {
  if (lua_isnoneornil(L, 2)) {
    lua_settop(L, 1);
    push_time(L);
  }
  return lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
}

void clocks_open(lua_State *L) {
  static const luaL_Reg WRAPPERS[] = {
      {"clock", call_clock}, {"date", call_date}, {"time", call_time}};
  ClockLog *log = script_of(L)->setup.clocks;
  if (!log) return;
  int os = lua_gettop(L);
  lua_getfield(L, os, "time");
  lua_getfield(L, os, "clock");
  if (!log->replays) {
    log->first[OS_TIME] = call_for_number(L, os + 1);
    log->first[OS_CLOCK] = call_for_number(L, os + 2);
  }
  for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++) {
    lua_getfield(L, os, WRAPPERS[i].name);
    lua_pushvalue(L, os + 1);
    lua_pushcclosure(L, WRAPPERS[i].func, 2);
    lua_setfield(L, os, WRAPPERS[i].name);
  }
  lua_settop(L, os);
}
