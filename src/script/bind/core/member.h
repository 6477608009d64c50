// How a type that scripts see is described. Each property or method is declared once, as a Member,
// which serves the constructor, the getter, the setter, `pairs` and the spelling suggestion.
#pragma once

#include "script/vm/vm.h"

// A value on the stack, and what messages call it.
typedef struct {
  const char *name;
  int index; // positive
  int entry; // from 1, if it came out of the list of that name
} Arg;

#define ARG(index, name) ((Arg){(name), (index), 0})

typedef struct {
  double least, most;
  const char *words; // completes "must be ..."; if NULL, a number outside is clamped
} Range;

typedef enum {
  CLASS_NODE,
  CLASS_VEC3,
  CLASS_MAT4,
  CLASS_COLOR,
  CLASS_MESH,
  CLASS_TEXTURE,
  CLASS_SHADER,
  CLASS_MATERIAL,
  CLASS_SOUND,
  CLASS_VOICE,
  CLASS_SCENE,
  CLASS_CAMERA,
  CLASS_MOUSE,
  CLASS_PAD,
  CLASS_HANDLER,
  CLASS_JOINT,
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
  int overrides;                        // so many members before it, which cannot be given with it

  // A plain field of the struct that `owner` finds needs neither `get` nor `set`.
  bool read_only;
  FieldType type;
  void *(*owner)(lua_State *L);
  size_t offset, size;
  const Range *range;         // for a number; may be NULL
  const char *const *choices; // for an enum
} Member;

// clang-format off
#define FIELD(find_owner, Type, field)                                                             \
  .owner = (find_owner), .offset = offsetof(Type, field), .size = sizeof(((Type *)0)->field),      \
  .type = _Generic(((Type *)0)->field, bool: FIELD_FLAG, float: FIELD_FLOAT, double: FIELD_DOUBLE, \
                   unsigned: FIELD_CHOICE, Color: FIELD_COLOR, vec3s: FIELD_VECTOR)
// clang-format on

typedef struct {
  ClassId id;
  const char *name;
  const Member *members[10];   // lists that end with {0}; named arguments apply in their order
  const luaL_Reg *metamethods; // may be NULL
  luaL_Reg globals[3];         // the functions that go with it, such as its constructor
  bool is_global;              // it has one object, which is the global of the same name
  const char *hint;            // for one who sets a name that is like no member's; may be NULL

  // For a class with several kinds of object.
  unsigned (*kind_of)(lua_State *L);
  const char *const *kind_names;
} Class;

enum { MOST_MEMBERS = 128, MEMBER_BUCKETS = 256 };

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
} OpenClass;
