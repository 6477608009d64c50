// The objects that scripts hold, and what the bindings remember for one script.
#pragma once

#include <string.h>

#include "script/bind/core/member.h"

typedef enum {
  HANDLERS_UPDATE,
  HANDLERS_KEY_DOWN,
  HANDLERS_KEY_UP,
  HANDLERS_CLICK,
  HANDLERS_WIDGET,
  HANDLERS_TOUCH, // which are in TABLE_TOUCHES instead
  HANDLERS_COUNT
} HandlerList;

typedef enum {
  TABLE_DATA,     // NodeIndex: its `data`
  TABLE_FILES,    // NodeIndex: its `file`
  TABLE_TOUCHES,  // NodeIndex: its touch handlers, some perhaps cancelled
  TABLE_COLORS,   // text: the colour, held weakly
  TABLE_REFS,     // resource: its ResourceRef, held weakly
  TABLE_PINNED,   // resource: its ResourceRef
  TABLE_LOADED,   // hash of a path: the texture, model or sound from there
  TABLE_LAYERED,  // hash of two materials: the ref of what layers_combine made of them
  TABLE_SCRATCH,  // 1: a spare buffer, held weakly
  TABLE_NOTICED,  // hash of a shader and a uniform's name, or of a line: true
  TABLE_POLLED,   // name of a key that key_down was asked about: its Chord
  TABLE_HANDLERS, // and on, one for each HandlerList: its handlers, some perhaps cancelled
  TABLE_COUNT = TABLE_HANDLERS + HANDLERS_COUNT
} RegistryTable;

typedef struct {
  OpenClass classes[CLASS_COUNT];
  int tables[TABLE_COUNT]; // in the registry
  size_t handler_counts[HANDLERS_COUNT];
  int last_handler_id;
  bool nodes_have_entries; // in a table by NodeIndex
  bool radians_noticed;
  bool looks_pass_on; // some group or model has had a colour or a material
  size_t layered_count;
  uint64_t layered_edits; // of the resources, when those were last brought up to date
  size_t pinned_count;
  uint64_t growth;           // in bytes of resources, since the pins were last looked over
  SourceLine planes_changed; // where near, far or projection was last set, until they are checked
} Bindings;

static inline Bindings *bindings_of(lua_State *L) { return script_of(L)->bindings; }

// Gives the table's index on the stack.
static inline int push_table(lua_State *L, RegistryTable table) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, bindings_of(L)->tables[table]);
  return lua_gettop(L);
}

// NULL if the value is none of ours.
const Class *class_of(lua_State *L, int index);

// Pushes an object whose `size` bytes are unset.
void *object_create(lua_State *L, ClassId class, size_t size, int user_values);
// NULL if the value is not of that class.
void *object_test(lua_State *L, int index, ClassId class);

// A vec3, a color or a mat4 (by columns) is so many bytes of doubles, which never change and which
// read as [1] and up. It is 0 for other classes.
static inline size_t value_size(ClassId class) {
  static const size_t PARTS[CLASS_COUNT] = {[CLASS_VEC3] = 3, [CLASS_COLOR] = 4, [CLASS_MAT4] = 16};
  return PARTS[class] * sizeof(double);
}

static inline void value_push(lua_State *L, ClassId class, const double *parts) {
  memcpy(object_create(L, class, value_size(class), 0), parts, value_size(class));
}
