// Gives the objects of a class their properties and methods, as member.h describes them.
#pragma once

#include "script/bind/core/arguments.h"

static inline uint8_t member_bucket(const void *key) {
  return (uint8_t)((uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15) >> 56);
}

// The place in `opened->members` of the key at `index`, or -1.
static inline int member_rank(lua_State *L, const OpenClass *opened, int index) {
  const void *key = lua_topointer(L, index);
  // In 32 bits, a node's id may well equal a string's address. A 64-bit heap lies above all ids.
  if (sizeof key < sizeof(uint64_t) && lua_type(L, index) != LUA_TSTRING) return -1;
  for (uint8_t bucket = member_bucket(key); opened->buckets[bucket]; bucket++)
    if (opened->keys[opened->buckets[bucket] - 1] == key) return opened->buckets[bucket] - 1;
  return -1;
}

static inline bool member_applies(lua_State *L, const Class *class, const Member *member) {
  return !member->kinds || (member->kinds >> class->kind_of(L) & 1);
}

static inline bool member_is_writable(const Member *member) {
  return member->set || (member->type != FIELD_NONE && !member->read_only);
}

void field_set(lua_State *L, const Member *member, Arg value);
// Tells the scene only of a real change, so that setting the same value lets the window sleep.
void field_store(lua_State *L, void *field, const void *value, size_t size);

static inline void member_set(lua_State *L, const Member *member, int index) {
  if (member->set)
    member->set(L, ARG(index, member->name));
  else
    field_set(L, member, ARG(index, member->name));
}

// Says why the object at index 1 cannot have the key at `key` read, or set.
_Noreturn void member_refuse(lua_State *L, const OpenClass *opened, int key, bool setting);

// Makes its metatable, and sets its globals.
void class_open(lua_State *L, const Class *class);
// Adds members, which end with {0}, to a class that is open.
void class_extend(lua_State *L, ClassId class, const Member *members);

// What messages call the object at index 1.
const char *object_name(lua_State *L, const Class *class);

// The object at index 1. If it is not there, the error is that a method lacks its colon.
void *object_self(lua_State *L, ClassId class);
_Noreturn void object_refuse_self(lua_State *L, ClassId class);

// Gives the pointer that an object of that class holds. Its __gc leaves NULL, for which this
// raises.
void *object_held(lua_State *L, ClassId class, void *pointer);

// What __newindex does, for a class that has its own. Gives the member that was set.
const Member *object_assign(lua_State *L, ClassId class);

// Raises if the value at index 1 is one of ours and the key at index 2 cannot be set on it.
void object_check_writable(lua_State *L);
