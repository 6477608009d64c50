#include "script/animate/translate/math_library.h"

#include <string.h>

#include "script/animate/translate/operators.h"

static const double PI = 3.141592653589793238462643383279502884;

static Value argument(Translator *t, const Values *arguments, int place) {
  return as_number(t, arguments->at[place]);
}

static Ref apply_to(Translator *t, int operation, Ref x) {
  return graph_apply(&t->graph, (Operation)operation, (Ref[MOST_OPERANDS]){x});
}

static Values of_float(Translator *t, const Values *arguments, int operation) {
  return just(float_of(apply_to(t, operation, argument(t, arguments, 0).parts[0])));
}

static Values absolute(Translator *t, const Values *arguments, int operation) {
  Value x = argument(t, arguments, 0);
  return just(number_of(apply_to(t, operation, x.parts[0]), x.parts[1]));
}

static Values rounded(Translator *t, const Values *arguments, int operation) {
  return just(
      whole_result(t, apply_to(t, operation, argument(t, arguments, 0).parts[0]), REF_TRUE));
}

static Values converted_angle(Translator *t, const Values *arguments, int to_degrees) {
  Ref factor = constant(t, to_degrees ? 180 / PI : PI / 180);
  return just(float_of(TERM(t, MULTIPLY, argument(t, arguments, 0).parts[0], factor)));
}

static Values arc_tangent(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref x = arguments->at[1].kind == VALUE_NIL ? REF_ONE : argument(t, arguments, 1).parts[0];
  return just(float_of(TERM(t, ATAN, argument(t, arguments, 0).parts[0], x)));
}

static Values logarithm(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref x = argument(t, arguments, 0).parts[0], result = TERM(t, LOG, x);
  if (arguments->at[1].kind == VALUE_NIL) return just(float_of(result));
  Ref base = argument(t, arguments, 1).parts[0];
  result = TERM(t, DIVIDE, result, TERM(t, LOG, base));
  result = TERM(t, SELECT, TERM(t, EQUAL, base, constant(t, 10)), TERM(t, LOG10, x), result);
  return just(
      float_of(TERM(t, SELECT, TERM(t, EQUAL, base, constant(t, 2)), TERM(t, LOG2, x), result)));
}

static Values remainder_of(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value a = argument(t, arguments, 0), b = argument(t, arguments, 1);
  Ref is_integer = TERM(t, AND, a.parts[1], b.parts[1]);
  guard_divisor(t, b.parts[0], is_integer);
  return just(whole_result(t, TERM(t, FMOD, a.parts[0], b.parts[0]), is_integer));
}

static Values whole_and_fraction(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref x = argument(t, arguments, 0).parts[0];
  Ref whole = TERM(t, SELECT, TERM(t, LESS, x, REF_ZERO), TERM(t, CEIL, x), TERM(t, FLOOR, x));
  return (Values){{whole_result(t, whole, REF_TRUE), float_of(TERM(t, SUBTRACT, x, whole))},
                  .count = 2};
}

static Values extreme(Translator *t, const Values *arguments, int is_greatest) {
  if (arguments->count == 1) return *arguments; // of any type
  Value best = argument(t, arguments, 0);
  for (int i = 1; i < arguments->count; i++) {
    Value next = argument(t, arguments, i);
    Ref is_better = is_greatest ? TERM(t, LESS, best.parts[0], next.parts[0])
                                : TERM(t, LESS, next.parts[0], best.parts[0]);
    best = merge(t, is_better, next, best);
  }
  return just(best);
}

static Values to_integer(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->at[0].kind <= VALUE_BOOLEAN) return just(value_of_kind(VALUE_NIL));
  Ref x = argument(t, arguments, 0).parts[0], is_whole = TERM(t, EQUAL, x, TERM(t, FLOOR, x));
  Value integer = whole_result(t, x, is_whole);
  return just(merge(t, is_whole, number_of(integer.parts[0], REF_TRUE), value_of_kind(VALUE_NIL)));
}

static Values number_type(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  if (arguments->at[0].kind <= VALUE_BOOLEAN) return just(value_of_kind(VALUE_NIL));
  Ref is_integer = never_folded(t, argument(t, arguments, 0).parts[1]); // math.floor(1e99) is none
  return just(merge(t, is_integer, text_of_size(t, "integer", strlen("integer")),
                    text_of_size(t, "float", strlen("float"))));
}

static Values unsigned_less(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Ref a = as_integer(t, arguments->at[0]), b = as_integer(t, arguments->at[1]);
  Ref b_is_huge = TERM(t, LESS, b, REF_ZERO);
  Ref are_alike = TERM(t, EQUAL, TERM(t, LESS, a, REF_ZERO), b_is_huge);
  return just(boolean_of(TERM(t, SELECT, are_alike, TERM(t, LESS, a, b), b_is_huge)));
}

const Builtin MATH_BUILTINS[] = {
    {"abs", absolute, OP_ABS, 1, 1},
    {"acos", of_float, OP_ACOS, 1, 1},
    {"asin", of_float, OP_ASIN, 1, 1},
    {"atan", arc_tangent, 0, 1, 2},
    {"ceil", rounded, OP_CEIL, 1, 1},
    {"cos", of_float, OP_COS, 1, 1},
    {"deg", converted_angle, true, 1, 1},
    {"exp", of_float, OP_EXP, 1, 1},
    {"floor", rounded, OP_FLOOR, 1, 1},
    {"fmod", remainder_of, 0, 2, 2},
    {"log", logarithm, 0, 1, 2},
    {"max", extreme, true, 1, MOST_VALUES},
    {"min", extreme, false, 1, MOST_VALUES},
    {"modf", whole_and_fraction, 0, 1, 1},
    {"rad", converted_angle, false, 1, 1},
    {"sin", of_float, OP_SIN, 1, 1},
    {"sqrt", of_float, OP_SQRT, 1, 1},
    {"tan", of_float, OP_TAN, 1, 1},
    {"tointeger", to_integer, 0, 1, 1},
    {"type", number_type, 0, 1, 1},
    {"ult", unsigned_less, 0, 2, 2},
    {0},
};
