#include "script/animate/inputs/reading.h"

#include "script/bind/input/input.h"
#include "script/bind/node/node.h"

enum { MOST_INHERITANCE = 8 };

typedef struct {
  lua_State *lua;
  Inputs *inputs;
  ScriptInput *input;
  const ScriptInput *parent;
  int index;
  int parent_values, key, values; // on the stack; the last is nil until it is needed
  bool out_of_memory;
} Reading;

// Gives the column that many rows after row 0. New ones hold 0.
static double *column_with(Reading *reading, Part part, size_t rows) {
  __typeof__(&reading->input->parts[0]) column = &reading->input->parts[part];
  if (rows < column->count) return column->items;
  if (!array_reserve(scene_of(reading->lua)->budget, column, rows + 1)) {
    reading->out_of_memory = true;
    return NULL;
  }
  memset(column->items + column->count, 0, (rows + 1 - column->count) * sizeof(double));
  column->count = rows + 1;
  return column->items;
}

static bool set_rows(Reading *reading, size_t rows) {
  reading->input->rows = rows;
  return column_with(reading, PART_TYPE, rows) && column_with(reading, 0, rows);
}

static void set_type(Reading *reading, size_t row, Type type) {
  reading->input->parts[PART_TYPE].items[row] = type;
  reading->input->shape.types |= 1U << type;
}

static Type take_parts(Reading *reading, size_t row, ClassId class) {
  const double *parts = lua_touserdata(reading->lua, -1);
  for (Part part = 0; part < value_size(class) / sizeof(double); part++) {
    double *column = column_with(reading, part, reading->input->rows);
    if (column) column[row] = parts[part];
  }
  return class == CLASS_VEC3 ? TYPE_VECTOR : TYPE_COLOR;
}

static Type take_identity(Reading *reading, Type type) {
  const void **identity = &reading->input->shape.identity, *own = lua_topointer(reading->lua, -1);
  if (*identity && *identity != own) return TYPE_OTHER;
  *identity = own;
  return type;
}

static Type take_reference(Reading *reading, size_t row, int lua_type) {
  lua_State *L = reading->lua;
  double *number = &reading->input->parts[0].items[row];
  bool is_lone = reading->input->is_lone;
  if (lua_type == LUA_TTABLE) return TYPE_TABLE;
  if (lua_type == LUA_TFUNCTION) return take_identity(reading, TYPE_FUNCTION);
  if (lua_type == LUA_TLIGHTUSERDATA) {
    *number = (double)(NodeId)lua_touserdata(L, -1);
    return TYPE_NODE;
  }
  if (lua_type == LUA_TSTRING) {
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    *number = (double)(uintptr_t)text;
    if (size > SHORT_TEXT || strlen(text) != size) return TYPE_OTHER;
    return is_lone ? take_identity(reading, TYPE_TEXT) : TYPE_TEXT;
  }
  const Class *class = class_of(L, -1);
  if (class && (class->id == CLASS_VEC3 || class->id == CLASS_COLOR))
    return take_parts(reading, row, class->id);
  return class && is_lone ? take_identity(reading, TYPE_OBJECT) : TYPE_OTHER;
}

static void keep_for_later_inputs(Reading *reading, size_t row) {
  lua_State *L = reading->lua;
  if (lua_isnil(L, reading->values)) {
    lua_newtable(L);
    lua_copy(L, -1, reading->values);
    lua_rawseti(L, reading->inputs->values, reading->index + 1);
  }
  lua_pushvalue(L, -1);
  lua_rawseti(L, reading->values, (lua_Integer)row);
}

// Makes the value on top of the stack that row. LUA_TNONE stands for one that cannot be read.
static inline void take(Reading *reading, size_t row, int lua_type) {
  double *number = &reading->input->parts[0].items[row];
  Type type = lua_type == LUA_TNONE ? TYPE_UNREADABLE : TYPE_NIL;
  if (lua_type == LUA_TNUMBER) {
    *number = lua_tonumber(reading->lua, -1);
    type = TYPE_FLOAT;
    if (*number == floor(*number) && lua_isinteger(reading->lua, -1))
      type = fabs(*number) <= LARGEST_INTEGER ? TYPE_INTEGER : TYPE_OTHER;
  } else if (lua_type == LUA_TBOOLEAN) {
    *number = lua_toboolean(reading->lua, -1);
    type = TYPE_BOOLEAN;
  } else if (lua_type > LUA_TNIL) {
    type = take_reference(reading, row, lua_type);
    if (type != TYPE_VECTOR && type != TYPE_COLOR) keep_for_later_inputs(reading, row);
  }
  set_type(reading, row, type);
}

// Each push_ function is given the parent's value on top of the stack. It pushes its own, perhaps
// over others, and gives the Lua type.

static bool is_set_by_children(const Reading *reading) {
  return reading->inputs->sets_data &&
         map_get(&reading->inputs->data_tables, (uintptr_t)lua_topointer(reading->lua, -1));
}

static int push_table_field(Reading *reading) {
  lua_State *L = reading->lua;
  for (int depth = 0; depth < MOST_INHERITANCE; depth++) {
    if (depth > 0 || reading->parent->origin != FROM_DATA)
      reading->inputs->shares_data |= is_set_by_children(reading);
    lua_pushvalue(L, reading->key);
    int type = lua_rawget(L, -2);
    if (type != LUA_TNIL) return type;
    type = luaL_getmetafield(L, -2, "__index");
    if (type == LUA_TNIL) return type;
    if (type == LUA_TTABLE) continue;
    lua_getfield(L, LUA_REGISTRYINDEX, GLOBALS_INDEX);
    if (!lua_rawequal(L, -1, -2)) break;
    reading->inputs->reads_undefined = true;
    return LUA_TNIL;
  }
  return LUA_TNONE;
}

static bool is_animated(const Reading *reading, NodeIndex node) {
  const Node *nodes = scene_of(reading->lua)->nodes.items;
  while (node && nodes[node].parent != reading->inputs->parent) node = nodes[node].parent;
  return node;
}

// Of a node, the mouse, the gamepad or the scene, where reading it can neither fail nor change
// anything.
static int push_property(Reading *reading) {
  static const char *const PLAIN_GETTERS[] = {"angle", "color", "visible"};
  lua_State *L = reading->lua;
  const Class *class = class_of(L, -1);
  int rank = member_rank(L, &bindings_of(L)->classes[class->id], reading->key);
  if (rank < 0) return LUA_TNONE;
  const Member *member = bindings_of(L)->classes[class->id].members[rank];
  bool is_plain = member->method || (member->type != FIELD_NONE && !member->get);
  if (class->id == CLASS_NODE) {
    NodeIndex node = node_test(L, -1);
    if (!node || is_animated(reading, node)) return LUA_TNONE;
    for (size_t i = 0; i < COUNT_OF(PLAIN_GETTERS); i++)
      is_plain |= !strcmp(member->name, PLAIN_GETTERS[i]);
  } else if (class->id == CLASS_MOUSE || class->id == CLASS_PAD) {
    is_plain = true;
  } else if (class->id != CLASS_SCENE) {
    return LUA_TNONE;
  }
  return is_plain && !member->kinds ? lua_getfield(L, -1, member->name) : LUA_TNONE;
}

static bool has_metatable(lua_State *L) {
  bool found = lua_getmetatable(L, -1);
  lua_pop(L, found);
  return found;
}

static int convert_to_color(lua_State *L) {
  push_color(L, read_color(L, ARG(1, "")));
  return 1;
}

// It refuses all that any reader of vectors does.
static int convert_to_vector(lua_State *L) {
  static const Tuple STRICTEST = {3, 3, {"x", "y", "z"}, "", .false_keys = {"w", "order"}};
  double parts[3];
  read_any_tuple(L, ARG(1, ""), &STRICTEST, parts);
  value_push(L, CLASS_VEC3, parts);
  return 1;
}

static int push_whole(Reading *reading, Type type) {
  lua_State *L = reading->lua;
  if (type == TYPE_TABLE && has_metatable(L)) return LUA_TNONE;
  reading->inputs->shares_data |= is_set_by_children(reading);
  if (reading->input->origin == FROM_LENGTH) {
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    return LUA_TNUMBER;
  }
  lua_pushcfunction(L,
                    reading->input->origin == FROM_AS_COLOR ? convert_to_color : convert_to_vector);
  lua_insert(L, -2);
  return lua_pcall(L, 1, 1, 0) == LUA_OK ? LUA_TUSERDATA : LUA_TNIL;
}

// False if no value of its type could have led to this input.
static bool push_parent(const Reading *reading, size_t row, Type *type) {
  if (reading->parent->origin == FROM_DATA) {
    NodeIndex child = reading->inputs->crowd->nodes.items[row - 1];
    inputs_prefetch_data(reading->inputs, row - 1);
    *type = lua_rawgeti(reading->lua, reading->parent_values, child) ? TYPE_TABLE : TYPE_NIL;
    return true;
  }
  *type = (Type)reading->parent->parts[PART_TYPE].items[row];
  Origin origin = reading->input->origin;
  bool leads_here = *type == TYPE_TABLE || (origin == FROM_AS_COLOR && *type == TYPE_TEXT) ||
                    (origin == FROM_FIELD && (*type == TYPE_NODE || *type == TYPE_OBJECT));
  if (leads_here) lua_rawgeti(reading->lua, reading->parent_values, (lua_Integer)row);
  return leads_here;
}

static void read_each_row(Reading *reading) {
  if (!set_rows(reading, reading->parent->rows)) return;
  for (size_t row = 1; row <= reading->input->rows; row++) {
    Type type;
    if (row % LANE_BLOCK == 0) vm_poll(reading->lua);
    if (!push_parent(reading, row, &type))
      reading->input->parts[PART_TYPE].items[row] = TYPE_NIL;
    else if (type == TYPE_NIL) // a data table that has yet to be made
      set_type(reading, row, TYPE_NIL);
    else if (reading->input->origin != FROM_FIELD)
      take(reading, row, push_whole(reading, type));
    else
      take(reading, row, type == TYPE_TABLE ? push_table_field(reading) : push_property(reading));
    lua_settop(reading->lua, reading->values);
  }
}

// Of the table on top of the stack. False if it has other numbers as keys, or too wide a range.
static bool find_key_range(Reading *reading, double *lowest, double *highest) {
  lua_State *L = reading->lua;
  size_t *left = &reading->inputs->elements_left, seen = 0;
  double low = INFINITY, high = -INFINITY;
  if (has_metatable(L)) return false;
  for (lua_pushnil(L); lua_next(L, -2);) {
    lua_pop(L, 1);
    if (++seen > *left) return false;
    if (lua_type(L, -1) != LUA_TNUMBER) continue;
    double key = lua_tonumber(L, -1);
    if (key != floor(key) || fabs(key) > INT32_MAX) return false;
    low = key < low ? key : low;
    high = key > high ? key : high;
  }
  double cost = fmax(high - low + 1, (double)seen);
  if (cost > (double)*left) return false;
  *left -= (size_t)cost;
  if (low > high) return true;
  *lowest = low;
  *highest = high;
  return true;
}

static void read_elements(Reading *reading) {
  lua_State *L = reading->lua;
  size_t tables = reading->parent->rows;
  double *lowest = column_with(reading, PART_LOWEST, tables);
  double *highest = column_with(reading, PART_HIGHEST, tables);
  double *shift = column_with(reading, PART_SHIFT, tables);
  if (!set_rows(reading, 0) || reading->out_of_memory) return;
  set_type(reading, 0, TYPE_NIL);
  for (size_t table = 1; table <= tables; table++, lua_settop(L, reading->values)) {
    Type type;
    vm_poll(L);
    lowest[table] = 1;
    highest[table] = 0;
    if (!push_parent(reading, table, &type)) continue;
    reading->inputs->shares_data |= is_set_by_children(reading);
    if (!find_key_range(reading, &lowest[table], &highest[table])) {
      reading->input->shape.types |= 1U << TYPE_UNREADABLE;
      return;
    }
    size_t row = reading->input->rows + 1;
    shift[table] = (double)row - lowest[table];
    if (!set_rows(reading, (size_t)(highest[table] + shift[table]))) return;
    for (lua_Integer key = (lua_Integer)lowest[table]; row <= reading->input->rows; lua_pop(L, 1))
      take(reading, row++, lua_rawgeti(L, -1, key++));
  }
}

static void find_data_tables(Reading *reading) {
  lua_State *L = reading->lua;
  Inputs *inputs = reading->inputs;
  size_t count = reading->input->rows = inputs->crowd->count;
  inputs->data_is_mapped &= inputs->data.count == count;
  reading->out_of_memory = !array_reserve(scene_of(L)->budget, &inputs->data, count);
  inputs->data.count = reading->out_of_memory ? 0 : count;
  for (size_t i = 0; i < inputs->data.count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, reading->parent_values, inputs->crowd->nodes.items[i]);
    const void *table = lua_topointer(L, -1);
    inputs->data_is_mapped = inputs->data_is_mapped && inputs->data.items[i] == table;
    inputs->data.items[i] = table;
  }
}

// One child must not see what another sets.
static void check_data_tables(Reading *reading) {
  lua_State *L = reading->lua;
  Inputs *inputs = reading->inputs;
  size_t tables = 0;
  if (!inputs->data_is_mapped) map_free(&inputs->data_tables);
  for (size_t i = 0; i < inputs->data.count; i++, lua_settop(L, reading->values)) {
    if (lua_rawgeti(L, reading->parent_values, inputs->crowd->nodes.items[i]) == LUA_TNIL) continue;
    inputs_prefetch_data(inputs, i);
    tables++;
    inputs->shares_data |= lua_getmetatable(L, -1);
    if (!inputs->data_is_mapped)
      reading->out_of_memory |= !map_put(scene_of(L)->budget, &inputs->data_tables,
                                         (uintptr_t)inputs->data.items[i], inputs);
  }
  inputs->data_is_mapped = !reading->out_of_memory;
  inputs->shares_data |= inputs->data_tables.count != tables;
}

static int push_lone(const Reading *reading) {
  lua_State *L = reading->lua;
  TableKey key = reading->input->key;
  switch (reading->input->origin) {
  case FROM_BODY: lua_pushvalue(L, reading->inputs->body); break;
  case FROM_KEY_DOWN: keys_push_known_state(L, reading->key); break;
  case FROM_BUTTON:
    lua_pushboolean(L, input_button_down(script_of(L)->setup.input, (Button)key.number));
    break;
  default:
    if (!(reading->parent->shape.types >> TYPE_FUNCTION & 1)) return LUA_TNIL;
    inputs_push_first(L, reading->inputs, reading->input->parent, TYPE_FUNCTION);
    if (!lua_getupvalue(L, -1, (int)key.number)) return LUA_TNIL;
  }
  return lua_type(L, -1);
}

bool input_read(lua_State *L, Inputs *inputs, int index) {
  ScriptInput *input = &inputs->all.items[index];
  const ScriptInput *parent = &inputs->all.items[input->parent];
  int top = lua_gettop(L);
  Reading reading = {L, inputs, input, parent, index, top + 1, top + 2, top + 3, false};
  luaL_checkstack(L, 2 * MOST_INHERITANCE + LUA_MINSTACK, NULL);
  if (input->origin == FROM_DATA || parent->origin == FROM_DATA)
    push_table(L, TABLE_DATA);
  else
    lua_rawgeti(L, inputs->values, input->parent + 1);
  key_push(L, input->key);
  lua_rawgeti(L, inputs->values, index + 1);

  input->shape = (Shape){0};
  switch (input->origin) {
  case FROM_DATA:
    find_data_tables(&reading);
    if (inputs->sets_data) check_data_tables(&reading);
    break;
  case FROM_ELEMENTS: read_elements(&reading); break;
  case FROM_FIELD:
  case FROM_LENGTH:
  case FROM_AS_COLOR:
  case FROM_AS_VECTOR: read_each_row(&reading); break;
  default:
    if (set_rows(&reading, 1)) take(&reading, 1, push_lone(&reading));
  }
  lua_settop(L, top);
  return !reading.out_of_memory;
}
