#include "script/bind/class.h"

#include <assert.h>
#include <string.h>

#include "base/suggest.h"
#include "script/advice.h"
#include "script/bind/bindings.h"

static const LiveClass *upvalue_class(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

const char *object_name(lua_State *L, const Class *class) {
  return class->kind_of ? class->kind_names[class->kind_of(L)] : class->name;
}

static _Noreturn void refuse_other_kind(lua_State *L, const Class *class, const Member *member) {
  char owners[256] = "";
  for (unsigned kind = 0; member->kinds >> kind; kind++) {
    if (!(member->kinds >> kind & 1)) continue;
    const char *joint = member->kinds >> kind > 1 ? ", " : " and ";
    size_t used = strlen(owners);
    snprintf(owners + used, sizeof owners - used, "%s%s", used ? joint : "",
             class->kind_names[kind]);
  }
  const char *advice = advice_for_member(class->name, member->name);
  vm_fail(L, "%s has no property '%s', which is for %s%s", object_name(L, class), member->name,
          owners, advice ? advice : "");
}

void member_refuse(lua_State *L, const LiveClass *live, int key, bool setting) {
  const Class *class = live->class;
  const char *object = object_name(L, class);
  int rank = member_rank(L, live, key);
  if (rank >= 0) {
    const Member *member = live->members[rank];
    if (!member_applies(L, class, member)) refuse_other_kind(L, class, member);
    vm_fail(L, "%s.%s %s", object, member->name,
            member->method ? "is there to be called, and cannot be set" : "is read only");
  }
  if (lua_type(L, key) != LUA_TSTRING) {
    Words found = describe_value(L, key);
    vm_fail(L, "%s has properties by name, and cannot be indexed by %s", object, found.text);
  }
  Suggestion suggestion = {.typed = lua_tostring(L, key)};
  for (int i = 0; i < live->count; i++)
    if (member_applies(L, class, live->members[i]))
      suggestion_offer(&suggestion, live->members[i]->name);
  const char *advice = advice_for_member(class->name, suggestion.typed);
  if (!advice && setting && !suggestion.best) advice = class->advice;
  vm_fail(L, "%s has no property '%s'%s", object, suggestion.typed,
          advice ? advice : suggestion_hint(&suggestion));
}

static void member_get(lua_State *L, const Member *member) {
  if (member->get)
    member->get(L);
  else if (member->method)
    lua_pushcfunction(L, member->method);
  else
    field_get(L, member);
}

// Past the end there is nil, as ipairs expects.
static int index_part(lua_State *L, const Class *class) {
  const double *parts = object_self(L, class->id);
  lua_Integer place = lua_tointeger(L, 2);
  if (place >= 1 && place <= class->parts)
    lua_pushnumber(L, parts[place - 1]);
  else
    lua_pushnil(L);
  return 1;
}

static int object_index(lua_State *L) {
  const LiveClass *live = upvalue_class(L);
  int rank = member_rank(L, live, 2);
  if (rank >= 0 && member_applies(L, live->class, live->members[rank])) {
    member_get(L, live->members[rank]);
    return 1;
  }
  if (live->class->parts && lua_type(L, 2) == LUA_TNUMBER) return index_part(L, live->class);
  member_refuse(L, live, 2, false);
}

static inline const Member *writable_member(lua_State *L, const LiveClass *live) {
  int rank = member_rank(L, live, 2);
  if (rank < 0 || !member_is_writable(live->members[rank]) ||
      !member_applies(L, live->class, live->members[rank]))
    member_refuse(L, live, 2, true);
  return live->members[rank];
}

static int object_new_index(lua_State *L) {
  member_set(L, writable_member(L, upvalue_class(L)), 3);
  return 0;
}

void object_check_writable(lua_State *L) {
  const Class *class = class_of(L, 1);
  if (class) writable_member(L, &bindings_of(L)->classes[class->id]);
}

static int object_next(lua_State *L) {
  const LiveClass *live = upvalue_class(L);
  lua_settop(L, 2);
  for (int rank = member_rank(L, live, 2) + 1; rank < live->count; rank++) {
    if (!member_applies(L, live->class, live->members[rank])) continue;
    lua_pushstring(L, live->members[rank]->name);
    member_get(L, live->members[rank]);
    return 2;
  }
  return 0;
}

static int object_pairs(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushcclosure(L, object_next, 1);
  lua_pushvalue(L, 1);
  return 2;
}

static int object_length(lua_State *L) {
  const Class *class = upvalue_class(L)->class;
  if (!class->parts) vm_fail(L, "%s is not a list, and has no length", object_name(L, class));
  lua_pushinteger(L, class->parts);
  return 1;
}

// No address, so that a script prints the same on every run.
static int object_to_string(lua_State *L) {
  lua_pushstring(L, upvalue_class(L)->class->name);
  return 1;
}

static int object_concat(lua_State *L) {
  for (int side = 1; side <= 2; side++) {
    if (!lua_isstring(L, side) && !class_of(L, side))
      vm_fail(L, "attempt to concatenate a %s value", luaL_typename(L, side));
    luaL_tolstring(L, side, NULL);
  }
  lua_concat(L, 2);
  return 1;
}

static void add_member(lua_State *L, LiveClass *live, const Member *member) {
  assert(live->count < MOST_MEMBERS);
  lua_pushstring(L, member->name);
  const void *key = lua_topointer(L, -1);
  lua_rawseti(L, -2, live->count + 1); // in the metatable, which keeps that address in use
  uint8_t bucket = member_bucket(key);
  while (live->buckets[bucket]) bucket++;
  live->members[live->count] = member;
  live->keys[live->count] = key;
  live->buckets[bucket] = (uint8_t)++live->count;
}

void class_open(lua_State *L, const Class *class) {
  static const luaL_Reg COMMON[] = {
      {"__index", object_index},
      {"__newindex", object_new_index},
      {"__pairs", object_pairs},
      {"__len", object_length},
      {"__tostring", object_to_string},
      {"__concat", object_concat},
      {0},
  };
  LiveClass *live = &bindings_of(L)->classes[class->id];
  live->class = class;
  lua_createtable(L, 0, 16);
  lua_pushlightuserdata(L, live);
  luaL_setfuncs(L, COMMON, 1);
  if (class->metamethods) luaL_setfuncs(L, class->metamethods, 0);
  lua_pushstring(L, class->name);
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, class->name);
  lua_setfield(L, -2, "__metatable");
  for (size_t list = 0; list < COUNT_OF(class->members) && class->members[list]; list++)
    for (const Member *member = class->members[list]; member->name; member++)
      add_member(L, live, member);
  live->metatable_address = lua_topointer(L, -1);
  live->metatable = luaL_ref(L, LUA_REGISTRYINDEX);
}

void class_open_global(lua_State *L, const Class *class) {
  class_open(L, class);
  object_create(L, class->id, 0, 0);
  lua_setglobal(L, class->name);
}

static const void *metatable_address(lua_State *L, int index) {
  if (!lua_getmetatable(L, index)) return NULL;
  const void *address = lua_topointer(L, -1);
  lua_pop(L, 1);
  return address;
}

const Class *class_of(lua_State *L, int index) {
  const void *address = metatable_address(L, index);
  const LiveClass *classes = bindings_of(L)->classes;
  for (int id = 0; address && id < CLASS_COUNT; id++)
    if (classes[id].metatable_address == address) return classes[id].class;
  return NULL;
}

void *object_create(lua_State *L, ClassId class, size_t size, int user_values) {
  void *object = lua_newuserdatauv(L, size, user_values);
  lua_rawgeti(L, LUA_REGISTRYINDEX, bindings_of(L)->classes[class].metatable);
  lua_setmetatable(L, -2);
  return object;
}

void *object_test(lua_State *L, int index, ClassId class) {
  void *object = lua_touserdata(L, index);
  const LiveClass *live = &bindings_of(L)->classes[class];
  return object && metatable_address(L, index) == live->metatable_address ? object : NULL;
}

void *object_self(lua_State *L, ClassId class) {
  void *object = object_test(L, 1, class);
  if (!object) object_refuse_self(L, class);
  return object;
}

void object_refuse_self(lua_State *L, ClassId class) {
  const LiveClass *live = &bindings_of(L)->classes[class];
  const char *name = live->class->name;
  lua_Debug call;
  if (lua_getstack(L, 0, &call) && lua_getinfo(L, "f", &call)) {
    lua_CFunction running = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    for (int rank = 0; rank < live->count; rank++) {
      const Member *member = live->members[rank];
      if (member->method == running)
        vm_fail(L, "%s is a method: write %s:%s(...), with a colon", member->name, name,
                member->name);
    }
  }
  Words found = describe_value(L, 1);
  vm_fail(L, "this is for a %s, not %s", name, found.text);
}
