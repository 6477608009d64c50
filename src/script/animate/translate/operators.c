#include "script/animate/translate/operators.h"

#include <string.h>

#include "script/animate/translate/child.h"
#include "script/animate/translate/tables.h"

static Value checked(Translator *t, Ref size, Ref is_integer) {
  Ref where = t->where;
  t->where = TERM(t, AND, where, is_integer);
  guard_range(t, size, -LARGEST_INTEGER, LARGEST_INTEGER, BREACH_OVERFLOW);
  t->where = where;
  bool is_huge = !(fabs(graph_term(&t->graph, size).value) <= LARGEST_INTEGER);
  return number_of(is_huge ? never_folded(t, size) : size, is_integer);
}

Value whole_result(Translator *t, Ref size, Ref is_integer) {
  return checked(t, TERM(t, SELECT, is_integer, TERM(t, ADD, size, REF_ZERO), size), is_integer);
}

void guard_divisor(Translator *t, Ref divisor, Ref is_integer) {
  guard(t, TERM(t, NOT, TERM(t, AND, is_integer, TERM(t, EQUAL, divisor, REF_ZERO))));
}

Ref as_integer(Translator *t, Value value) {
  value = as_number(t, value);
  Ref size = value.parts[0];
  if (value.parts[1] == REF_TRUE) return size;
  guard(t, TERM(t, EQUAL, size, TERM(t, FLOOR, size)));
  return whole_result(t, size, REF_TRUE).parts[0];
}

static Value on_bits(Translator *t, int code, Value first, Value second) {
  Ref a = as_integer(t, first), b = as_integer(t, second);
  switch (code) {
  case LUA_OPBAND: return checked(t, TERM(t, BIT_AND, a, b), REF_TRUE);
  case LUA_OPBOR: return checked(t, TERM(t, BIT_OR, a, b), REF_TRUE);
  case LUA_OPBXOR: return checked(t, TERM(t, BIT_XOR, a, b), REF_TRUE);
  case LUA_OPSHL: return checked(t, TERM(t, SHIFT_LEFT, a, b), REF_TRUE);
  case LUA_OPSHR: return checked(t, TERM(t, SHIFT_LEFT, a, TERM(t, NEGATE, b)), REF_TRUE);
  default: return checked(t, TERM(t, SUBTRACT, constant(t, -1), a), REF_TRUE);
  }
}

static Value on_numbers(Translator *t, int code, Value first, Value second) {
  Ref a = first.parts[0], b = second.parts[0];
  Ref is_integer = TERM(t, AND, first.parts[1], second.parts[1]);
  if (code == LUA_OPMOD || code == LUA_OPIDIV) guard_divisor(t, b, is_integer);
  switch (code) {
  case LUA_OPADD: return checked(t, TERM(t, ADD, a, b), is_integer);
  case LUA_OPSUB: return checked(t, TERM(t, SUBTRACT, a, b), is_integer);
  case LUA_OPMUL: return whole_result(t, TERM(t, MULTIPLY, a, b), is_integer);
  case LUA_OPMOD: return whole_result(t, TERM(t, FLOORED, TERM(t, FMOD, a, b), b), is_integer);
  case LUA_OPIDIV: return whole_result(t, TERM(t, FLOOR, TERM(t, DIVIDE, a, b)), is_integer);
  case LUA_OPUNM: return whole_result(t, TERM(t, NEGATE, a), is_integer);
  case LUA_OPDIV: return float_of(TERM(t, DIVIDE, a, b));
  case LUA_OPPOW: return float_of(TERM(t, POWER, a, b));
  default: return on_bits(t, code, first, second);
  }
}

static Value on_vectors(Translator *t, int code, Value first, Value second) {
  Operation operation = OP_SUBTRACT;
  switch (code) {
  case LUA_OPADD: operation = OP_ADD; break;
  case LUA_OPMUL: operation = OP_MULTIPLY; break;
  case LUA_OPDIV: operation = OP_DIVIDE; break;
  case LUA_OPUNM: first = float_of(REF_ZERO); break;
  case LUA_OPSUB: break;
  default: return refuse(t, "uses an operator that a vec3 lacks");
  }
  Value a = as_vector(t, first, true), b = as_vector(t, second, true);
  for (int i = 0; i < 3; i++)
    a.parts[i] = graph_apply(&t->graph, operation, (Ref[MOST_OPERANDS]){a.parts[i], b.parts[i]});
  return a;
}

static Values apply_operator(Translator *t, const Values *arguments, int code) {
  Value a = arguments->at[0], b = arguments->at[1];
  if (a.kind == VALUE_NUMBER && b.kind == VALUE_NUMBER) return just(on_numbers(t, code, a, b));
  if (a.kind == VALUE_VECTOR || b.kind == VALUE_VECTOR) return just(on_vectors(t, code, a, b));
  if (a.kind != VALUE_NUMBER) reject(t, a, "does arithmetic on");
  if (b.kind != VALUE_NUMBER) reject(t, b, "does arithmetic on");
  return just(value_of_kind(VALUE_NEVER));
}

Value operate(Translator *t, int operator_code, Value a, Value b) {
  return each_case(t, apply_operator, &(Values){{a, b}, .count = 2}, 2, operator_code).at[0];
}

// Values that Lua can tell apart by one number have the same family.
static ValueKind family_of(Value value) {
  if (value.kind == VALUE_SOME_TEXT) return VALUE_TEXT;
  return value.kind == VALUE_CHILD ? VALUE_NODE : value.kind;
}

static Ref identity_of(Translator *t, Value value) {
  if (value.kind == VALUE_TEXT) return constant(t, (double)(uintptr_t)value.text);
  if (value.kind == VALUE_CHILD) return child_trait(t, TRAIT_ID);
  if (value.kind == VALUE_SOME_TEXT || value.kind == VALUE_NODE)
    return input_part(t, value.id, 0, value.parts[0]);
  return value.parts[0];
}

static bool is_simple(Value value) {
  return family_of(value) <= VALUE_TEXT || family_of(value) == VALUE_NODE;
}

static Value are_equal(Translator *t, Value a, Value b) {
  bool may_be_number = a.kind == VALUE_OTHER || b.kind == VALUE_OTHER;
  bool is_false = a.kind <= VALUE_BOOLEAN || b.kind <= VALUE_BOOLEAN;
  if ((may_be_number && !is_false) || (!is_simple(a) && !is_simple(b)))
    return refuse(t, "compares %s", kind_name(is_simple(a) ? b : a));
  if (family_of(a) != family_of(b)) return boolean_of(REF_FALSE);
  if (a.kind != VALUE_VECTOR && a.kind != VALUE_COLOR)
    return boolean_of(TERM(t, EQUAL, identity_of(t, a), identity_of(t, b)));
  Ref same = REF_TRUE;
  for (int i = 0; i < 4; i++) same = TERM(t, AND, same, TERM(t, EQUAL, a.parts[i], b.parts[i]));
  // A vec3 with NaN in it is equal to itself alone, which only the loop can tell.
  for (int i = 0; i < 3; i++) guard(t, TERM(t, EQUAL, a.parts[i], a.parts[i]));
  return boolean_of(never_folded(t, same));
}

static Values apply_comparison(Translator *t, const Values *arguments, int comparison) {
  if (comparison == LUA_OPEQ) return just(are_equal(t, arguments->at[0], arguments->at[1]));
  Ref a = as_number(t, arguments->at[0]).parts[0], b = as_number(t, arguments->at[1]).parts[0];
  return just(boolean_of(comparison == LUA_OPLT ? TERM(t, LESS, a, b) : TERM(t, AT_MOST, a, b)));
}

Ref compare(Translator *t, int comparison, Value a, Value b) {
  return truth_of(
      t, each_case(t, apply_comparison, &(Values){{a, b}, .count = 2}, 2, comparison).at[0]);
}

static Value method_of(Method method) { return (Value){VALUE_METHOD, .id = (int)method}; }

static Value get_part(Translator *t, Value whole, TableKey key) {
  static const char *const METHODS[] = {"length", "normalized", "dot", "cross", "distance"};
  const char *names = whole.kind == VALUE_VECTOR ? "xyz" : "rgba";
  for (size_t i = 0; names[i]; i++)
    if (key.name ? key.name[0] == names[i] && !key.name[1] : key.number == (int64_t)i + 1)
      return float_of(whole.parts[i]);
  if (!key.name) return value_of_kind(VALUE_NIL);
  for (Method i = 0; i < COUNT_OF(METHODS) && whole.kind == VALUE_VECTOR; i++)
    if (!strcmp(key.name, METHODS[i])) return method_of(i);
  return refuse(t, "reads '%s' of %s", key.name, kind_name(whole));
}

static Values apply_get(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value object = arguments->at[0];
  TableKey key;
  switch (object.kind) {
  case VALUE_TABLE:
  case VALUE_NEW_TABLE:
  case VALUE_NODE:
  case VALUE_OBJECT: return just(table_get(t, object, arguments->at[1]));
  case VALUE_VECTOR:
  case VALUE_COLOR:
  case VALUE_CHILD:
  case VALUE_DATA: break;
  case VALUE_NUMBER: return just(reject(t, value_of_kind(VALUE_NIL), ""));
  default: return just(reject(t, object, "looks into"));
  }
  if (!key_of(t, arguments->at[1], &key) || (object.kind == VALUE_CHILD && !key.name))
    return just(refuse(t, "looks into %s with a key that varies", kind_name(object)));
  if (object.kind == VALUE_DATA) return just(child_get_data(t, key));
  if (object.kind != VALUE_CHILD) return just(get_part(t, object, key));
  if (!strcmp(key.name, "data")) return just(value_of_kind(VALUE_DATA));
  return just(strcmp(key.name, "move") ? child_get(t, key.name) : method_of(METHOD_MOVE));
}

Value get_index(Translator *t, Value object, Value key) {
  return each_case(t, apply_get, &(Values){{object, key}, .count = 2}, 2, 0).at[0];
}

static Values apply_set_data(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  TableKey key;
  if (key_of(t, arguments->at[1], &key))
    child_set_data(t, key, arguments->at[2]);
  else
    refuse(t, "sets a key that varies");
  return (Values){0};
}

static Values apply_set(Translator *t, const Values *arguments, int unused) {
  Value object = arguments->at[0], key = arguments->at[1], value = arguments->at[2];
  if (object.kind == VALUE_DATA) return each_case(t, apply_set_data, arguments, 3, unused);
  if (object.kind == VALUE_NEW_TABLE)
    table_set(t, object, key, value);
  else if (object.kind == VALUE_CHILD && key.kind == VALUE_TEXT)
    child_set(t, key.text, value);
  else if (object.kind > VALUE_BOOLEAN && key.kind == VALUE_TEXT)
    refuse(t, "sets '%s', which is not the child's own", key.text);
  else
    reject(t, object, "changes");
  return (Values){0};
}

void set_index(Translator *t, Value object, Value key, Value value) {
  each_case(t, apply_set, &(Values){{object, key, value}, .count = 3}, 2, 0);
}

static Values apply_length(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value object = arguments->at[0];
  if (object.kind == VALUE_TABLE || object.kind == VALUE_NEW_TABLE)
    return just(table_length(t, object));
  return just(reject(t, object, "takes the length of"));
}

Value get_length(Translator *t, Value object) {
  return each_case(t, apply_length, &(Values){{object}, .count = 1}, 1, 0).at[0];
}
