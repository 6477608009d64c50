#include "script/bind/core/class.h"

#include <assert.h>
#include <string.h>

#include "script/diagnostics/hints.h"

static const OpenClass *upvalue_class(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

const char *object_name(lua_State *L, const Class *class) {
  return class->kind_of ? class->kind_names[class->kind_of(L)] : class->name;
}

// One for the object's kind comes before one for its class.
static const char *foreign_hint(lua_State *L, const Class *class, const char *name) {
  const char *hint = hint_for_foreign_name(object_name(L, class), name);
  return hint ? hint : hint_for_foreign_name(class->name, name);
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
  const char *hint = foreign_hint(L, class, member->name);
  vm_fail(L, "%s has no property '%s', which is for %s%s", object_name(L, class), member->name,
          owners, hint ? hint : "");
}

void member_refuse(lua_State *L, const OpenClass *opened, int key, bool setting) {
  const Class *class = opened->class;
  const char *object = object_name(L, class);
  int rank = member_rank(L, opened, key);
  if (rank >= 0) {
    const Member *member = opened->members[rank];
    if (!member_applies(L, class, member)) refuse_other_kind(L, class, member);
    vm_fail(L, "%s.%s %s", object, member->name,
            member->method ? "is there to be called, and cannot be set" : "is read only");
  }
  if (lua_type(L, key) != LUA_TSTRING) {
    vm_fail(L, "%s has properties by name, and cannot be indexed by %s", object,
            describe_value(L, key).text);
  }
  Suggestion suggestion = {.typed = lua_tostring(L, key)};
  for (int i = 0; i < opened->count; i++)
    if (member_applies(L, class, opened->members[i]))
      suggestion_offer(&suggestion, opened->members[i]->name);
  const char *hint = foreign_hint(L, class, suggestion.typed);
  // One letter away from x or y lie many names of the script's own, such as vy.
  bool own_name = class->hint && strlen(suggestion.typed) <= 2 && suggestion.distance > 0;
  if (own_name) suggestion.best = NULL;
  if (!hint && !suggestion.best && (setting || class->id == CLASS_NODE)) hint = class->hint;
  vm_fail(L, "%s has no property '%s'%s", object, suggestion.typed,
          hint ? hint : suggestion_hint(&suggestion));
}

static void field_get(lua_State *L, const Member *member) {
  const void *field = (const char *)member->owner(L) + member->offset;
  switch (member->type) {
  case FIELD_FLAG: lua_pushboolean(L, *(const bool *)field); break;
  case FIELD_FLOAT: push_float(L, *(const float *)field); break;
  case FIELD_DOUBLE: lua_pushnumber(L, *(const double *)field); break;
  case FIELD_CHOICE: lua_pushstring(L, member->choices[*(const unsigned *)field]); break;
  case FIELD_COLOR: push_color(L, *(const Color *)field); break;
  default: push_vector(L, *(const vec3s *)field); break;
  }
}

static double read_ranged(lua_State *L, const Member *member, Arg arg) {
  return member->range ? read_within(L, arg, member->range) : read_number(L, arg);
}

void field_set(lua_State *L, const Member *member, Arg value) {
  union {
    bool flag;
    float single;
    double number;
    unsigned choice;
    Color color;
    vec3s vector;
  } wanted;
  switch (member->type) {
  case FIELD_FLAG: wanted.flag = read_flag(L, value); break;
  case FIELD_FLOAT: wanted.single = (float)read_ranged(L, member, value); break;
  case FIELD_DOUBLE: wanted.number = read_ranged(L, member, value); break;
  case FIELD_CHOICE: wanted.choice = (unsigned)read_choice(L, value, member->choices); break;
  case FIELD_COLOR: wanted.color = read_color(L, value); break;
  default: wanted.vector = read_vector(L, value);
  }
  field_store(L, (char *)member->owner(L) + member->offset, &wanted, member->size);
}

void field_store(lua_State *L, void *field, const void *value, size_t size) {
  if (!memcmp(field, value, size)) return;
  memcpy(field, value, size);
  scene_changed(scene_of(L));
}

static void member_get(lua_State *L, const Member *member) {
  if (member->get)
    member->get(L);
  else if (member->method)
    lua_pushcfunction(L, member->method);
  else
    field_get(L, member);
}

static size_t part_count(const Class *class) { return value_size(class->id) / sizeof(double); }

// Past the end there is nil, as ipairs expects.
static int index_part(lua_State *L, const Class *class) {
  const double *parts = object_self(L, class->id);
  lua_Integer place = lua_tointeger(L, 2);
  if (place >= 1 && (lua_Unsigned)place <= part_count(class))
    lua_pushnumber(L, parts[place - 1]);
  else
    lua_pushnil(L);
  return 1;
}

static int object_index(lua_State *L) {
  const OpenClass *opened = upvalue_class(L);
  int rank = member_rank(L, opened, 2);
  if (rank >= 0 && member_applies(L, opened->class, opened->members[rank])) {
    member_get(L, opened->members[rank]);
    return 1;
  }
  if (part_count(opened->class) && lua_type(L, 2) == LUA_TNUMBER)
    return index_part(L, opened->class);
  member_refuse(L, opened, 2, false);
}

static inline const Member *writable_member(lua_State *L, const OpenClass *opened) {
  int rank = member_rank(L, opened, 2);
  if (rank < 0 || !member_is_writable(opened->members[rank]) ||
      !member_applies(L, opened->class, opened->members[rank]))
    member_refuse(L, opened, 2, true);
  return opened->members[rank];
}

static int object_new_index(lua_State *L) {
  member_set(L, writable_member(L, upvalue_class(L)), 3);
  return 0;
}

const Member *object_assign(lua_State *L, ClassId class) {
  const Member *member = writable_member(L, &bindings_of(L)->classes[class]);
  member_set(L, member, 3);
  return member;
}

void object_check_writable(lua_State *L) {
  const Class *class = class_of(L, 1);
  if (class) writable_member(L, &bindings_of(L)->classes[class->id]);
}

static int object_next(lua_State *L) {
  const OpenClass *opened = upvalue_class(L);
  lua_settop(L, 2);
  for (int rank = member_rank(L, opened, 2) + 1; rank < opened->count; rank++) {
    if (!member_applies(L, opened->class, opened->members[rank])) continue;
    lua_pushstring(L, opened->members[rank]->name);
    member_get(L, opened->members[rank]);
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
  if (!part_count(class)) vm_fail(L, "%s is not a list, and has no length", object_name(L, class));
  lua_pushinteger(L, (lua_Integer)part_count(class));
  return 1;
}

// Only values are equal to other objects.
static int object_equal(lua_State *L) {
  const Class *class = upvalue_class(L)->class;
  const double *a = object_test(L, 1, class->id), *b = object_test(L, 2, class->id);
  bool same = a && b && part_count(class);
  for (size_t i = 0; same && i < part_count(class); i++) same = a[i] == b[i];
  lua_pushboolean(L, same);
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

static void add_member(lua_State *L, OpenClass *opened, const Member *member) {
  assert(opened->count < MOST_MEMBERS);
  lua_pushstring(L, member->name);
  const void *key = lua_topointer(L, -1);
  lua_rawseti(L, -2, opened->count + 1); // in the metatable, which keeps that address in use
  uint8_t bucket = member_bucket(key);
  while (opened->buckets[bucket]) bucket++;
  opened->members[opened->count] = member;
  opened->keys[opened->count] = key;
  opened->buckets[bucket] = (uint8_t)++opened->count;
}

void class_open(lua_State *L, const Class *class) {
  static const luaL_Reg COMMON[] = {
      {"__index", object_index},   {"__newindex", object_new_index},
      {"__pairs", object_pairs},   {"__len", object_length},
      {"__eq", object_equal},      {"__tostring", object_to_string},
      {"__concat", object_concat}, {0},
  };
  OpenClass *opened = &bindings_of(L)->classes[class->id];
  opened->class = class;
  lua_createtable(L, 0, 16);
  lua_pushlightuserdata(L, opened);
  luaL_setfuncs(L, COMMON, 1);
  if (class->metamethods) luaL_setfuncs(L, class->metamethods, 0);
  lua_pushstring(L, class->name);
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, class->name);
  lua_setfield(L, -2, "__metatable");
  for (size_t list = 0; list < COUNT_OF(class->members) && class->members[list]; list++)
    for (const Member *member = class->members[list]; member->name; member++)
      add_member(L, opened, member);
  opened->metatable_address = lua_topointer(L, -1);
  opened->metatable = luaL_ref(L, LUA_REGISTRYINDEX);
  for (const luaL_Reg *global = class->globals; global->name; global++)
    lua_register(L, global->name, global->func);
  if (!class->is_global) return;
  object_create(L, class->id, 0, 0);
  lua_setglobal(L, class->name);
}

void class_extend(lua_State *L, ClassId class, const Member *members) {
  OpenClass *opened = &bindings_of(L)->classes[class];
  lua_rawgeti(L, LUA_REGISTRYINDEX, opened->metatable);
  for (; members->name; members++) add_member(L, opened, members);
  lua_pop(L, 1);
}

void *object_self(lua_State *L, ClassId class) {
  void *object = object_test(L, 1, class);
  if (!object) object_refuse_self(L, class);
  return object;
}

void *object_held(lua_State *L, ClassId class, void *pointer) {
  if (pointer) return pointer;
  vm_fail(L, "this %s was collected, since only a finalizer could reach it",
          bindings_of(L)->classes[class].class->name);
}

void object_refuse_self(lua_State *L, ClassId class) {
  const OpenClass *opened = &bindings_of(L)->classes[class];
  const char *name = opened->class->name;
  lua_Debug call;
  if (lua_getstack(L, 0, &call) && lua_getinfo(L, "f", &call)) {
    lua_CFunction running = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    for (int rank = 0; rank < opened->count; rank++) {
      const Member *member = opened->members[rank];
      if (member->method == running)
        vm_fail(L, "%s is a method: write %s:%s(...), with a colon", member->name, name,
                member->name);
    }
  }
  vm_fail(L, "this is for a %s, not %s", name, describe_value(L, 1).text);
}
