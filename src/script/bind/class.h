// The types that scripts see. Each property or method is declared once, as a Member, which serves
// the constructor, the getter, the setter, `pairs` and the spelling suggestion.
#pragma once

#include "script/bind/arguments.h"

typedef enum {
  CLASS_NODE,
  CLASS_VEC3,
  CLASS_MAT4,
  CLASS_COLOR,
  CLASS_MESH,
  CLASS_TEXTURE,
  CLASS_SHADER,
  CLASS_MATERIAL,
  CLASS_SCENE,
  CLASS_CAMERA,
  CLASS_MOUSE,
  CLASS_HANDLER,
  CLASS_MAT4_LIBRARY,
  CLASS_UI_LIBRARY,
  CLASS_COUNT
} ClassId;

typedef enum {
  FIELD_NONE,
  FIELD_FLAG,
  FIELD_FLOAT,
  FIELD_DOUBLE,
  FIELD_CHOICE,
  FIELD_COLOR,
  FIELD_VECTOR,
} FieldType;

// All its functions find the object at index 1 of the stack.
typedef struct {
  const char *name;
  lua_CFunction method;
  void (*get)(lua_State *L);            // pushes one value
  void (*set)(lua_State *L, Arg value); // leaves the stack as high as it was
  unsigned kinds;                       // the bits of the kinds that have it; 0: all
  bool shorthand;                       // for the member before it, so not to be given with that

  // A plain field of the struct that `home` finds needs neither `get` nor `set`.
  bool read_only;
  FieldType type;
  void *(*home)(lua_State *L);
  size_t offset;
  const Range *range;         // for a number; may be NULL
  const char *const *choices; // for an enum
} Member;

// clang-format off
#define FIELD(find_home, Home, field)                                                              \
  .home = (find_home), .offset = offsetof(Home, field),                                            \
  .type = _Generic(((Home *)0)->field, bool: FIELD_FLAG, float: FIELD_FLOAT, double: FIELD_DOUBLE, \
                   unsigned: FIELD_CHOICE, Color: FIELD_COLOR, vec3s: FIELD_VECTOR)
// clang-format on

typedef struct {
  ClassId id;
  const char *name;
  const Member *members[6];    // lists that end with {0}; options apply in their order
  const luaL_Reg *metamethods; // may be NULL
  int parts;                   // of a value that is so many doubles, which read as [1] and up
  const char *advice;          // for one who sets a name that is like no member's; may be NULL

  // For a class with several kinds of object.
  unsigned (*kind_of)(lua_State *L);
  const char *const *kind_names;
} Class;

enum { MOST_MEMBERS = 64, MEMBER_BUCKETS = 256 };

// A class as one Lua state knows it. Lua keeps one copy of each short string, so a member is found
// by the address of its name, and no text is compared.
typedef struct {
  const Class *class;
  int metatable; // in the registry
  const void *metatable_address;
  int count;
  const Member *members[MOST_MEMBERS];
  const void *keys[MOST_MEMBERS];
  uint8_t buckets[MEMBER_BUCKETS]; // a member's rank plus 1, or 0
} LiveClass;

static inline uint8_t member_bucket(const void *key) {
  return (uint8_t)((uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15) >> 56);
}

// The place in `live->members` of the key at `index`, or -1.
static inline int member_rank(lua_State *L, const LiveClass *live, int index) {
  const void *key = lua_topointer(L, index);
  for (uint8_t bucket = member_bucket(key); live->buckets[bucket]; bucket++)
    if (live->keys[live->buckets[bucket] - 1] == key) return live->buckets[bucket] - 1;
  return -1;
}

static inline bool member_applies(lua_State *L, const Class *class, const Member *member) {
  return !member->kinds || (member->kinds >> class->kind_of(L) & 1);
}

static inline bool member_is_writable(const Member *member) {
  return member->set || (member->type != FIELD_NONE && !member->read_only);
}

void field_get(lua_State *L, const Member *member);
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
_Noreturn void member_refuse(lua_State *L, const LiveClass *live, int key, bool setting);

void class_open(lua_State *L, const Class *class);
// Also makes its one object, as the global of the same name.
void class_open_global(lua_State *L, const Class *class);

// NULL if the value is none of ours.
const Class *class_of(lua_State *L, int index);

// What messages call the object at index 1.
const char *object_name(lua_State *L, const Class *class);

// Pushes an object whose `size` bytes are unset.
void *object_create(lua_State *L, ClassId class, size_t size, int user_values);
// NULL if the value is not of that class.
void *object_test(lua_State *L, int index, ClassId class);
// The object at index 1. If it is not there, the error is that a method lacks its colon.
void *object_self(lua_State *L, ClassId class);
_Noreturn void object_refuse_self(lua_State *L, ClassId class);

// Raises if the value at index 1 is one of ours and the key at index 2 cannot be set on it.
void object_check_writable(lua_State *L);
