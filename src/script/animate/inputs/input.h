// What a function reads from outside itself, copied out of Lua in each frame so that other threads
// can use it. Each input is a list of rows, reached from its parent's rows by one step: `s.speed`
// has one row, `points[k].x` has one for each point, and `c.data.v` one for each child.
#pragma once

#include <string.h>

#include "base/map.h"
#include "scene/node/crowd.h"
#include "script/vm/vm.h"

typedef enum {
  FROM_BODY,     // the function that animates
  FROM_DATA,     // each child's data table
  FROM_UPVALUE,  // the one at the key's number
  FROM_FIELD,    // [key]
  FROM_ELEMENTS, // [k], for each integer k from the lowest key to the highest
  FROM_LENGTH,
  FROM_AS_COLOR, // as the API reads one, or nil if it would not
  FROM_AS_VECTOR,
  FROM_KEY_DOWN, // of the key's name; nil until key_down has been asked about it
  FROM_BUTTON,   // mouse:down of the key's number
} Origin;

typedef enum {
  TYPE_NIL,
  TYPE_BOOLEAN,
  TYPE_INTEGER,
  TYPE_FLOAT,
  TYPE_VECTOR,
  TYPE_COLOR,
  TYPE_TEXT, // its number is the address of a short string, of which Lua has one copy
  TYPE_TABLE,
  TYPE_NODE, // its number is the id
  TYPE_FUNCTION,
  TYPE_OBJECT,     // of the API
  TYPE_OTHER,      // true, and of no other use
  TYPE_UNREADABLE, // reading it could run code, fail, or see what an earlier child was given
  TYPE_COUNT
} Type;

// The columns of an input. The first four are a value's numbers.
typedef enum {
  PART_TYPE = 4,
  // FROM_ELEMENTS has these for each row of its parent.
  PART_LOWEST,
  PART_HIGHEST,
  PART_SHIFT, // from a key to its row
  PART_COUNT
} Part;

enum { SHORT_TEXT = 40 }; // Lua's LUAI_MAXSHORTLEN
#define LARGEST_INTEGER (0x1p53 - 1)

typedef struct {
  const char *name; // the text of a Lua string that is kept alive, or NULL
  int64_t number;
} TableKey;

static inline void key_push(lua_State *L, TableKey key) {
  if (key.name)
    lua_pushstring(L, key.name);
  else
    lua_pushinteger(L, key.number);
}

// A program holds for as long as each input has no other types, and the same identity.
typedef struct {
  unsigned types;       // a bit for each
  const void *identity; // of the function in all its rows, or of a lone text or object
} Shape;

typedef struct {
  Origin origin;
  int parent;
  TableKey key;
  bool is_lone; // it always has one row
  size_t rows;  // besides row 0, which is nil
  Shape shape, compiled_for;
  ARRAY(double) parts[PART_COUNT];
} ScriptInput;

// Set `crowd` and `parent`, and zero the rest.
typedef struct {
  const Crowd *crowd;
  NodeIndex parent;
  int body, values; // on the stack: the function, and a table for the inputs' Lua values
  ARRAY(ScriptInput) all;
  Map by_key;
  bool sets_data;
  Map data_tables;          // by address, while it does
  ARRAY(const void *) data; // each child's table in this frame, or NULL
  bool data_is_mapped;
  bool shares_data;     // a table that is set is another child's too, or has a metatable
  bool reads_undefined; // a global, about which the loop may have a hint
  size_t elements_left; // that are worth copying in this frame
} Inputs;

// The tables lie all over the heap, and waiting for each in turn would cost more than all else. So
// a pass over them calls this for each child, to ask for later ones. It has no effect on any
// result.
static inline void inputs_prefetch_data(const Inputs *inputs, size_t child) {
  enum { AHEAD = 12, CACHE_LINE = 64, SLOT_SIZE = 24, MOST_BITS = 3 };
  struct { // how a Table of Lua 5.4 begins
    void *next;
    uint8_t type, marks, flags, slot_bits;
    unsigned list_size;
    const char *list, *slots;
  } table;
  if (child + AHEAD + AHEAD >= inputs->data.count || !inputs->data.items[child + AHEAD]) return;
  __builtin_prefetch(inputs->data.items[child + AHEAD + AHEAD]);
  memcpy(&table, inputs->data.items[child + AHEAD], sizeof table);
  size_t size = (size_t)SLOT_SIZE << (table.slot_bits < MOST_BITS ? table.slot_bits : MOST_BITS);
  for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch(table.slots + at);
  __builtin_prefetch(table.slots + size - 1);
}

// Pushes the first of its values that has this type, which is one that Lua holds by reference.
static inline void inputs_push_first(lua_State *L, const Inputs *inputs, int input, Type type) {
  const double *types = inputs->all.items[input].parts[PART_TYPE].items;
  lua_Integer row = 1;
  while (types[row] != type) row++;
  lua_rawgeti(L, inputs->values, input + 1);
  lua_rawgeti(L, -1, row);
  lua_remove(L, -2);
}
