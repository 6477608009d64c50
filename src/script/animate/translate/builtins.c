// Each follows its binding in script/bind, operation for operation.
#include "script/animate/translate/builtins.h"

#include <float.h>
#include <string.h>
#include <strings.h>

#include "script/animate/translate/child.h"
#include "script/animate/translate/math_library.h"
#include "script/animate/translate/operators.h"
#include "script/animate/translate/tables.h"
#include "script/bind/core/object.h"

#define KNOWN_FUNCTIONS "mooncube.animate.builtins"

static Values call_clamp(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  bool has_limits = arguments->count > 1;
  Value x = as_number(t, arguments->at[0]);
  Value low = has_limits ? as_number(t, arguments->at[1]) : integer_of(t, 0);
  Value high = has_limits ? as_number(t, arguments->at[2]) : integer_of(t, 1);
  guard(t, TERM(t, AT_MOST, low.parts[0], high.parts[0]));
  Value at_most_high = merge(t, TERM(t, LESS, high.parts[0], x.parts[0]), high, x);
  return just(merge(t, TERM(t, LESS, x.parts[0], low.parts[0]), low, at_most_high));
}

static Ref blend(Translator *t, Ref from, Ref to, Ref share) {
  Ref between = TERM(t, ADD, from, TERM(t, MULTIPLY, TERM(t, SUBTRACT, to, from), share));
  return TERM(t, SELECT, TERM(t, EQUAL, share, REF_ONE), to, between);
}

static bool is_color(Translator *t, Value value) {
  if (value.kind != VALUE_TABLE && value.kind != VALUE_NEW_TABLE)
    return value.kind == VALUE_COLOR || value.kind == VALUE_TEXT || value.kind == VALUE_SOME_TEXT;
  Value signs[] = {table_get(t, value, integer_of(t, 4)),
                   table_get(t, value, text_of_size(t, "r", 1))};
  if (signs[0].kind == VALUE_NUMBER || signs[1].kind == VALUE_NUMBER) return true;
  if (signs[0].kind != VALUE_NIL || signs[1].kind != VALUE_NIL)
    refuse(t, "gives lerp what may be a color or a vector");
  return false;
}

static Value end_color(Translator *t, Value value) {
  Ref grey = value.parts[0];
  if (value.kind == VALUE_NUMBER) return (Value){VALUE_COLOR, .parts = {grey, grey, grey, REF_ONE}};
  value = as_color(t, value);
  for (int i = 0; i < 4; i++) value.parts[i] = TERM(t, WIDEN, TERM(t, NARROW, value.parts[i]));
  return value;
}

static Values call_lerp(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value from = arguments->at[0], to = arguments->at[1];
  Ref share = as_number(t, arguments->at[2]).parts[0];
  if (from.kind == VALUE_NUMBER && to.kind == VALUE_NUMBER)
    return just(float_of(blend(t, from.parts[0], to.parts[0], share)));
  if (from.kind <= VALUE_BOOLEAN || to.kind <= VALUE_BOOLEAN) {
    as_vector(t, from.kind <= VALUE_BOOLEAN ? from : to, false);
    return just(value_of_kind(VALUE_NEVER));
  }
  bool as_colors = is_color(t, from) || is_color(t, to);
  from = as_colors ? end_color(t, from) : as_vector(t, from, true);
  to = as_colors ? end_color(t, to) : as_vector(t, to, true);
  for (int i = 0; i < 3 + as_colors; i++) {
    from.parts[i] = blend(t, from.parts[i], to.parts[i], share);
    if (!as_colors) continue;
    guard_range(t, from.parts[i], -INFINITY, INFINITY, BREACH_VALUE);
    from.parts[i] = TERM(t, SATURATE, from.parts[i]);
  }
  return just(from);
}

static Ref share_between(Translator *t, Ref value, Ref from, Ref to) {
  Ref step = TERM(t, SELECT, TERM(t, AT_MOST, to, value), REF_ONE, REF_ZERO);
  Ref share = TERM(t, DIVIDE, TERM(t, SUBTRACT, value, from), TERM(t, SUBTRACT, to, from));
  return TERM(t, SELECT, TERM(t, EQUAL, from, to), step, share);
}

static Values call_remap(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref given[5];
  for (int i = 0; i < 5; i++) given[i] = as_number(t, arguments->at[i]).parts[0];
  return just(
      float_of(blend(t, given[3], given[4], share_between(t, given[0], given[1], given[2]))));
}

static Values call_smoothstep(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref given[3];
  for (int i = 0; i < 3; i++) given[i] = as_number(t, arguments->at[i]).parts[0];
  Ref share = share_between(t, given[2], given[0], given[1]);
  share = TERM(t, SELECT, TERM(t, LESS, REF_ZERO, share), TERM(t, SATURATE, share), REF_ZERO);
  Ref rest = TERM(t, SUBTRACT, constant(t, 3), TERM(t, MULTIPLY, constant(t, 2), share));
  return just(float_of(TERM(t, MULTIPLY, TERM(t, MULTIPLY, share, share), rest)));
}

static Values call_noise(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Values given = *arguments;
  if (given.at[0].kind > VALUE_NUMBER) {
    if (given.count > 2) return just(refuse(t, "gives noise too many arguments"));
    Value point = as_vector(t, given.at[0], false);
    given.at[3] = given.at[1];
    for (int i = 0; i < 3; i++) given.at[i] = float_of(point.parts[i]);
  }
  Ref point[MOST_OPERANDS] = {0};
  for (int i = 0; i < 4; i++)
    if (i == 0 || given.at[i].kind != VALUE_NIL) point[i] = as_finite(t, given.at[i]);
  return just(float_of(graph_apply(&t->graph, OP_NOISE, point)));
}

static Values call_hsv(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref hue = TERM(t, FMOD, as_finite(t, arguments->at[0]), constant(t, 360));
  Ref shares[2] = {REF_ONE, REF_ONE};
  for (int i = 0; i < 2; i++) {
    if (arguments->at[i + 1].kind == VALUE_NIL) continue;
    Ref share = as_number(t, arguments->at[i + 1]).parts[0];
    guard_range(t, share, -FLT_MAX, 1.999, BREACH_VALUE);
    shares[i] = TERM(t, SATURATE, share);
  }
  Value color = {VALUE_COLOR, .parts[3] = REF_ONE};
  for (int i = 0; i < 3; i++)
    color.parts[i] =
        TERM(t, WIDEN, TERM(t, PRIMARY, hue, shares[0], shares[1], constant(t, 120 * i)));
  if (arguments->at[3].kind == VALUE_NIL) return just(color);
  Ref alpha = as_color_part(t, float_of(as_finite(t, arguments->at[3])));
  color.parts[3] = TERM(t, WIDEN, TERM(t, NARROW, alpha));
  return just(color);
}

static Values call_vec3(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->count == 1) return just(as_vector(t, arguments->at[0], true));
  Value vector = value_of_kind(VALUE_VECTOR);
  for (int i = 0; i < arguments->count; i++)
    vector.parts[i] = as_number(t, arguments->at[i]).parts[0];
  return just(vector);
}

static Values call_key_down(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->at[0].kind != VALUE_TEXT) return just(refuse(t, "asks about a key that varies"));
  Value state = read_input(t, FROM_KEY_DOWN, 0, (TableKey){arguments->at[0].text, 0}, REF_ONE);
  if (state.kind != VALUE_NIL) return just(state);
  guard_range(t, REF_FALSE, 1, 1, BREACH_NEW_KEY);
  return just(boolean_of(clock_term(t, CLOCK_UNKNOWN)));
}

static Values call_mouse_down(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value name = arguments->at[1];
  bool is_of_mouse = arguments->at[0].kind == VALUE_OBJECT;
  if (is_of_mouse) {
    inputs_push_first(t->lua, t->inputs, arguments->at[0].id, TYPE_OBJECT);
    is_of_mouse = object_test(t->lua, -1, CLASS_MOUSE);
    lua_pop(t->lua, 1);
  }
  for (Button button = 0; is_of_mouse && button < BUTTON_COUNT; button++)
    if (name.text ? !strcasecmp(name.text, BUTTON_NAMES[button])
                  : name.kind == VALUE_NIL && button == BUTTON_LEFT)
      return just(read_input(t, FROM_BUTTON, 0, (TableKey){NULL, button}, REF_ONE));
  return just(refuse(t, "asks about a button that varies"));
}

static Values call_ipairs(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value next = {VALUE_METHOD, .id = METHOD_NEXT_IN_LIST}, list = arguments->at[0];
  if (list.kind != VALUE_TABLE && list.kind != VALUE_NEW_TABLE)
    return just(reject(t, list, "calls ipairs on"));
  return (Values){{next, list, integer_of(t, 0)}, .count = 3};
}

static Ref dot(Translator *t, Value a, Value b) {
  Ref sum = TERM(t, MULTIPLY, a.parts[0], b.parts[0]);
  for (int i = 1; i < 3; i++) sum = TERM(t, ADD, sum, TERM(t, MULTIPLY, a.parts[i], b.parts[i]));
  return sum;
}

static Values call_vector_method(Translator *t, const Values *arguments, int method) {
  Value a = arguments->at[0], result = value_of_kind(VALUE_VECTOR);
  if (a.kind != VALUE_VECTOR) return just(reject(t, a, "calls a vec3's method on"));
  Value b = arguments->count > 1 ? as_vector(t, arguments->at[1], false) : a;
  for (int i = 0; i < 3 && method == METHOD_DISTANCE; i++)
    a.parts[i] = TERM(t, SUBTRACT, a.parts[i], b.parts[i]);
  Ref length = TERM(t, LENGTH, a.parts[0], a.parts[1], a.parts[2]);
  if (method == METHOD_LENGTH || method == METHOD_DISTANCE) return just(float_of(length));
  if (method == METHOD_DOT) return just(float_of(dot(t, a, b)));
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    result.parts[i] = method == METHOD_CROSS
                          ? TERM(t, SUBTRACT, TERM(t, MULTIPLY, a.parts[j], b.parts[k]),
                                 TERM(t, MULTIPLY, a.parts[k], b.parts[j]))
                          : TERM(t, SELECT, TERM(t, EQUAL, length, REF_ZERO), REF_ZERO,
                                 TERM(t, DIVIDE, a.parts[i], length));
  }
  return just(result);
}

static Values call_move(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->at[0].kind != VALUE_CHILD) return just(refuse(t, "moves another node"));
  child_move(t, arguments->at[1]);
  return (Values){0};
}

static Values next_in_list(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->at[1].kind != VALUE_NUMBER || arguments->at[1].parts[1] != REF_TRUE)
    return just(refuse(t, "calls what ipairs gave by itself"));
  Value place = operate(t, LUA_OPADD, arguments->at[1], integer_of(t, 1));
  Value value = get_index(t, arguments->at[0], place), nil = value_of_kind(VALUE_NIL);
  Ref is_over = compare(t, LUA_OPEQ, value, nil);
  return (Values){{merge(t, is_over, nil, place), value}, 2, .is_ragged = true};
}

static const Builtin METHODS[] = {
    [METHOD_LENGTH] = {"length", call_vector_method, METHOD_LENGTH, 1, 1},
    [METHOD_NORMALIZED] = {"normalized", call_vector_method, METHOD_NORMALIZED, 1, 1},
    [METHOD_DOT] = {"dot", call_vector_method, METHOD_DOT, 2, 2},
    [METHOD_CROSS] = {"cross", call_vector_method, METHOD_CROSS, 2, 2},
    [METHOD_DISTANCE] = {"distance", call_vector_method, METHOD_DISTANCE, 2, 2},
    [METHOD_MOVE] = {"move", call_move, 0, 2, 2},
    [METHOD_NEXT_IN_LIST] = {"ipairs", next_in_list, 0, 2, 2},
};

static const Builtin GLOBALS[] = {
    {"clamp", call_clamp, 0, 1, 3},
    {"lerp", call_lerp, 0, 3, 3},
    {"noise", call_noise, 0, 1, 4},
    {"hsv", call_hsv, 0, 1, 4},
    {"vec3", call_vec3, 0, 0, 3},
    {"key_down", call_key_down, 0, 1, 1},
    {"remap", call_remap, 0, 5, 5},
    {"smoothstep", call_smoothstep, 0, 3, 3},
    {"ipairs", call_ipairs, 0, 1, 1},
    {"ease", NULL, 0, 2, 2},
    {0},
};

static const Builtin OF_MOUSE[] = {{"down", call_mouse_down, 0, 1, 2}, {0}};

static void add_known(lua_State *L, const char *owner, const Builtin *builtins) {
  lua_getglobal(L, owner);
  for (; builtins->name; builtins++) {
    lua_getfield(L, -1, builtins->name);
    lua_pushlightuserdata(L, (void *)builtins);
    lua_rawset(L, -4);
  }
  lua_pop(L, 1);
}

void builtins_open(lua_State *L) {
  lua_newtable(L);
  add_known(L, "_G", GLOBALS);
  add_known(L, "math", MATH_BUILTINS);
  add_known(L, "mouse", OF_MOUSE);
  lua_setfield(L, LUA_REGISTRYINDEX, KNOWN_FUNCTIONS);
}

static const Builtin *pop_builtin(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, KNOWN_FUNCTIONS);
  lua_insert(L, -2);
  lua_rawget(L, -2);
  const Builtin *builtin = lua_touserdata(L, -1);
  lua_pop(L, 2);
  return builtin;
}

bool builtin_is_ease(lua_State *L) {
  lua_pushvalue(L, -1);
  const Builtin *builtin = pop_builtin(L);
  return builtin && !builtin->apply;
}

// By the name under which it was found.
static Values refuse_call(Translator *t, int input) {
  const ScriptInput *found = &t->inputs->all.items[input];
  const char *name = found->key.name;
  if (found->origin == FROM_UPVALUE) {
    inputs_push_first(t->lua, t->inputs, found->parent, TYPE_FUNCTION);
    name = lua_getupvalue(t->lua, -1, (int)found->key.number);
    lua_pop(t->lua, 2);
  }
  return just(name ? refuse(t, "calls '%s'", name) : refuse(t, "calls a function of the API"));
}

Values builtin_call(Translator *t, Value function, const Values *arguments) {
  const Builtin *builtin =
      function.kind == VALUE_METHOD ? &METHODS[function.id] : pop_builtin(t->lua);
  if (!builtin) return refuse_call(t, function.id);
  if (arguments->count < builtin->least || arguments->count > builtin->most)
    return just(refuse(t, "calls '%s' with %d arguments", builtin->name, arguments->count));
  return each_case(t, builtin->apply, arguments, arguments->count, builtin->detail);
}
