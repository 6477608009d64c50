// on_key, on_key_up and key_down.
#include "script/bind/core/named_args.h"
#include "script/bind/input/input.h"

typedef struct {
  Handler base;
  Chord chord;
  bool repeats;
} KeyHandler;

// A key that key_down has asked about.
typedef struct {
  Chord chord;
  bool has_help;
} PolledKey;

static const char *const HELP_ARG_NAME[] = {"help", NULL};

static Chord read_chord(lua_State *L, Arg arg) {
  Chord chord;
  vm_check(L, chord_parse(read_caption(L, arg), &chord, vm_error(L)));
  output_of(L)->uses_gamepad |= key_is_of_pad(chord.key);
  return chord;
}

// For the window's list of keys. False if memory runs out.
static bool list_binding(lua_State *L, int id, Chord chord, const char *help) {
  KeyBinding binding = {id, chord,
                        .help = help ? memory_copy_text(scene_of(L)->budget, help) : NULL};
  if ((binding.help || !help) &&
      array_push(scene_of(L)->budget, &output_of(L)->ui.bindings, binding))
    return true;
  memory_free(binding.help);
  return false;
}

static int add_handler(lua_State *L, HandlerList list) {
  static const char *const DOWN_ARG_NAMES[] = {"help", "repeats", NULL};
  bool down = list == HANDLERS_KEY_DOWN;
  lua_settop(L, 3);
  Chord chord = read_chord(L, ARG(1, "the key's name"));
  read_function(L, ARG(2, "the key's handler"));
  int args = named_args_push(L, ARG(3, down ? "on_key" : "on_key_up"),
                             down ? DOWN_ARG_NAMES : HELP_ARG_NAME);
  const char *help = lua_isnil(L, args) ? NULL : read_text(L, ARG(args, "help"));
  bool repeats = down && !lua_isnil(L, args + 1) && read_flag(L, ARG(args + 1, "repeats"));

  KeyHandler *key = handler_create(L, list, 2, sizeof *key, 1);
  key->chord = chord;
  key->repeats = repeats;
  handler_append(L);
  if (list_binding(L, key->base.id, chord, help)) return 1;
  handler_cancel(L, &key->base);
  vm_out_of_memory(L);
}

static int call_on_key(lua_State *L) {
  limit_arguments(L, 3, "on_key(key, handler, options)");
  return add_handler(L, HANDLERS_KEY_DOWN);
}
static int call_on_key_up(lua_State *L) {
  limit_arguments(L, 3, "on_key_up(key, handler, options)");
  return add_handler(L, HANDLERS_KEY_UP);
}

// Each name is parsed once, and remembered, since asking about a key takes it over.
static int call_key_down(lua_State *L) {
  limit_arguments(L, 2, "key_down(key, options)");
  Arg name = ARG(1, "the key's name");
  lua_settop(L, 2);
  read_caption(L, name);
  int args = named_args_push(L, ARG(2, "key_down"), HELP_ARG_NAME);
  const char *help = lua_isnil(L, args) ? NULL : read_text(L, ARG(args, "help"));
  int polled = push_table(L, TABLE_POLLED);
  lua_pushvalue(L, 1);
  lua_rawget(L, polled);
  PolledKey *key = lua_touserdata(L, -1);
  if (!key || (help && !key->has_help)) {
    lua_pushvalue(L, 1);
    key = lua_newuserdatauv(L, sizeof *key, 0);
    *key = (PolledKey){read_chord(L, name), help != NULL};
    lua_rawset(L, polled);
    if (!list_binding(L, handler_next_id(L), key->chord, help)) vm_out_of_memory(L);
  }
  lua_pushboolean(L, input_key_down(script_of(L)->setup.input, key->chord));
  return 1;
}

void keys_push_known_state(lua_State *L, int index) {
  int polled = push_table(L, TABLE_POLLED);
  lua_pushvalue(L, index);
  lua_rawget(L, polled);
  const PolledKey *key = lua_touserdata(L, -1);
  if (key) lua_pushboolean(L, input_key_down(script_of(L)->setup.input, key->chord));
  lua_copy(L, -1, polled);
  lua_settop(L, polled);
}

static int best_fit(lua_State *L, HandlerList list, const Event *event) {
  int best = 0;
  HandlerCursor cursor = handlers_begin(L, list);
  for (const KeyHandler *key; (key = handlers_next(L, &cursor));)
    if (chord_fit(key->chord, event) > best) best = chord_fit(key->chord, event);
  return best;
}

static bool was_polled(lua_State *L, const Event *event) {
  bool found = false;
  int polled = push_table(L, TABLE_POLLED);
  for (lua_pushnil(L); lua_next(L, polled); lua_pop(L, 1))
    found |= chord_fit(((const PolledKey *)lua_touserdata(L, -1))->chord, event) > 0;
  lua_pop(L, 1);
  return found;
}

void keys_dispatch(lua_State *L, void *key_dispatch) {
  KeyDispatch *self = key_dispatch;
  const Event *event = self->event;
  bool down = event->kind == EVENT_KEY_DOWN;
  int down_fit = best_fit(L, HANDLERS_KEY_DOWN, event),
      up_fit = best_fit(L, HANDLERS_KEY_UP, event);
  self->taken = down_fit || up_fit || was_polled(L, event);
  int wanted = down ? down_fit : up_fit;
  if (!wanted) return;
  HandlerCursor cursor = handlers_begin(L, down ? HANDLERS_KEY_DOWN : HANDLERS_KEY_UP);
  for (const KeyHandler *key; (key = handlers_next(L, &cursor));) {
    if (chord_fit(key->chord, event) != wanted || (event->repeat && !key->repeats)) continue;
    self->ran = true;
    lua_getiuservalue(L, -1, 1);
    lua_call(L, 0, 0);
  }
}

const luaL_Reg KEY_FUNCTIONS[] = {
    {"on_key", call_on_key}, {"on_key_up", call_on_key_up}, {"key_down", call_key_down}, {0}};
