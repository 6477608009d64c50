#include "script/animate/inputs/inputs.h"

#include "base/hash.h"
#include "script/animate/inputs/reading.h"

enum { MOST_INPUTS = 8192 };

void inputs_open(lua_State *L) {
  lua_pushglobaltable(L);
  if (luaL_getmetafield(L, -1, "__index") != LUA_TNIL)
    lua_setfield(L, LUA_REGISTRYINDEX, GLOBALS_INDEX);
  lua_pop(L, 1);
}

// To copy an element costs about a fiftieth of what the loop spends on a child.
static void allow_elements(Inputs *inputs) {
  inputs->elements_left = 16384 + 32 * inputs->crowd->count;
}

int inputs_add(lua_State *L, Inputs *inputs, Origin origin, int parent, TableKey key) {
  const int64_t content[] = {origin, parent, (intptr_t)key.name, key.number};
  uint64_t hash = hash_bytes(0, content, sizeof content);
  uintptr_t known = (uintptr_t)map_get(&inputs->by_key, hash), index = inputs->all.count;
  if (known) return (int)known - 1;

  if (index == 0) allow_elements(inputs);
  bool is_lone =
      origin != FROM_DATA && origin != FROM_ELEMENTS &&
      (origin == FROM_BODY || origin == FROM_UPVALUE || inputs->all.items[parent].is_lone);
  Budget *budget = scene_of(L)->budget;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through
  void *place = (void *)(index + 1);
  if (index == MOST_INPUTS ||
      !array_push(budget, &inputs->all, (ScriptInput){origin, parent, key, .is_lone = is_lone}) ||
      !input_read(L, inputs, (int)index) || !map_put(budget, &inputs->by_key, hash, place))
    return -1;
  ScriptInput *input = &inputs->all.items[index];
  input->compiled_for = input->shape;
  // No other value must come to have that address.
  static const Type WITH_IDENTITY[] = {TYPE_FUNCTION, TYPE_TEXT, TYPE_OBJECT};
  for (size_t i = 0; i < COUNT_OF(WITH_IDENTITY); i++) {
    if (!(input->shape.types >> WITH_IDENTITY[i] & 1)) continue;
    inputs_push_first(L, inputs, (int)index, WITH_IDENTITY[i]);
    inputs_keep(L, inputs);
  }
  return (int)index;
}

bool inputs_refresh(lua_State *L, Inputs *inputs) {
  allow_elements(inputs);
  inputs->reads_undefined = inputs->shares_data = false;
  // The data tables come first, so that any other table can be compared with them.
  for (int pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < inputs->all.count; i++)
      if ((inputs->all.items[i].origin == FROM_DATA) == (pass == 0) &&
          !input_read(L, inputs, (int)i))
        return false;
  return true;
}

bool inputs_fit_program(const Inputs *inputs, bool exactly) {
  for (size_t i = 0; i < inputs->all.count; i++) {
    Shape now = inputs->all.items[i].shape, then = inputs->all.items[i].compiled_for;
    if (now.types & ~then.types || (exactly && now.types != then.types)) return false;
    if (now.identity && now.identity != then.identity) return false;
  }
  return true;
}

void inputs_keep(lua_State *L, const Inputs *inputs) {
  lua_pushboolean(L, true);
  lua_rawset(L, inputs->values);
}

void inputs_clear(Inputs *inputs) {
  for (size_t i = 0; i < inputs->all.count; i++)
    for (Part part = 0; part < PART_COUNT; part++) array_free(&inputs->all.items[i].parts[part]);
  array_free(&inputs->all);
  array_free(&inputs->data);
  map_free(&inputs->by_key);
  map_free(&inputs->data_tables);
  *inputs = (Inputs){inputs->crowd, inputs->parent, inputs->body, .values = inputs->values};
}
