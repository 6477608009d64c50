#include "script/animate/translate/value.h"

#include <float.h>
#include <stdarg.h>
#include <string.h>

enum { MOST_STEPS = 200000, MOST_CASES = 24 };

Value text_of_size(Translator *t, const char *text, size_t size) {
  if (size > SHORT_TEXT || memchr(text, 0, size)) return value_of_kind(VALUE_OTHER);
  Value value = {VALUE_TEXT, .text = lua_pushlstring(t->lua, text, size)};
  inputs_keep(t->lua, t->inputs);
  return value;
}

Ref clock_term(Translator *t, Clock clock) {
  return graph_add(&t->graph, (Term){OP_CLOCK, .detail = (int32_t)clock, .rate = RATE_FRAME,
                                     .value = t->clocks[clock]});
}

Value refuse(Translator *t, const char *format, ...) {
  if (t->refusal.text[0]) return value_of_kind(VALUE_NEVER);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(t->refusal.text, sizeof t->refusal.text, format, arguments);
  va_end(arguments);
  t->refusal.source = t->source;
  return value_of_kind(VALUE_NEVER);
}

bool had_room(Translator *t, bool had) {
  if (!had) refuse(t, "is too long, once its loops and calls are written out");
  return had;
}

bool take_step(Translator *t) {
  vm_poll(t->lua);
  return had_room(t, ++t->steps < MOST_STEPS && !t->graph.is_full) && !t->refusal.text[0];
}

const char *kind_name(Value value) {
  switch (value.kind) {
  case VALUE_NIL: return "nil";
  case VALUE_BOOLEAN: return "a boolean";
  case VALUE_NUMBER: return "a number";
  case VALUE_VECTOR: return "a vec3";
  case VALUE_COLOR: return "a color";
  case VALUE_TEXT:
  case VALUE_SOME_TEXT: return "a string";
  case VALUE_TABLE:
  case VALUE_NEW_TABLE:
  case VALUE_DATA: return "a table";
  case VALUE_NODE:
  case VALUE_CHILD: return "a node";
  case VALUE_FUNCTION:
  case VALUE_METHOD: return "a function";
  case VALUE_OBJECT: return "an object";
  default: return "a huge integer, or a value of no simple type";
  }
}

static void add_guard(Translator *t, Ref term, double least, double most, Ref where,
                      Breach breach) {
  Term guarded = graph_term(&t->graph, term), reached = graph_term(&t->graph, where);
  if (where == REF_FALSE ||
      (guarded.rate == RATE_CONSTANT && guarded.value >= least && guarded.value <= most))
    return;
  Rate rate = guarded.rate > reached.rate ? guarded.rate : reached.rate;
  graph_add(&t->graph, (Term){OP_GUARD,
                              {term, constant(t, least), constant(t, most), where},
                              (int32_t)breach,
                              rate == RATE_CHILD ? rate : RATE_FRAME,
                              .source = t->source});
}

void guard_range(Translator *t, Ref term, double least, double most, Breach breach) {
  add_guard(t, term, least, most, t->where, breach);
}

void guard(Translator *t, Ref truth) { guard_range(t, truth, 1, 1, BREACH_VALUE); }

Ref never_folded(Translator *t, Ref term) {
  if (graph_term(&t->graph, term).rate != RATE_CONSTANT) return term;
  return TERM(t, SUBTRACT, term, clock_term(t, CLOCK_UNKNOWN));
}

Value reject(Translator *t, Value value, const char *doing) {
  if (value.kind != VALUE_NIL && value.kind != VALUE_BOOLEAN)
    return refuse(t, "%s %s", doing, kind_name(value));
  guard(t, REF_FALSE);
  return value_of_kind(VALUE_NEVER);
}

bool pin(Translator *t, Ref term, double *value) {
  Term known = graph_term(&t->graph, term);
  *value = known.value;
  if (known.rate == RATE_CHILD || known.is_uncertain) return false;
  if (isnan(*value)) // which lies in no range
    add_guard(t, TERM(t, EQUAL, term, term), 0, 0, REF_TRUE, BREACH_STALE);
  else
    add_guard(t, term, *value, *value, REF_TRUE, BREACH_STALE);
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): a choice has few cases
Ref truth_of(Translator *t, Value value) {
  switch (value.kind) {
  case VALUE_NIL: return REF_FALSE;
  case VALUE_BOOLEAN: return value.parts[0];
  case VALUE_LOST: refuse(t, "has a value of too many types"); return REF_FALSE;
  case VALUE_CHOICE: {
    Choice choice = t->choices.items[value.id];
    Ref yes = truth_of(t, choice.yes), no = truth_of(t, choice.no);
    if (yes == REF_FALSE && no == REF_TRUE) return TERM(t, NOT, value.parts[0]);
    return TERM(t, SELECT, value.parts[0], yes, no);
  }
  default: return REF_TRUE;
  }
}

static int case_count(Value value) { return value.kind == VALUE_CHOICE ? value.parts[1] : 1; }

static bool are_alike(Value a, Value b) {
  return a.kind == b.kind && a.id == b.id && a.text == b.text;
}

// NOLINTNEXTLINE(misc-no-recursion): a choice has few cases
Value merge(Translator *t, Ref condition, Value yes, Value no) {
  if (condition == REF_TRUE || no.kind == VALUE_NEVER) return yes;
  if (condition == REF_FALSE || yes.kind == VALUE_NEVER) return no;
  if (are_alike(yes, no)) {
    for (int i = 0; i < 4; i++)
      if (yes.parts[i] != no.parts[i])
        yes.parts[i] = TERM(t, SELECT, condition, yes.parts[i], no.parts[i]);
    return yes;
  }
  if (yes.kind == VALUE_CHOICE && no.kind != VALUE_CHOICE)
    return merge(t, TERM(t, NOT, condition), no, yes);
  if (no.kind == VALUE_CHOICE) { // a case that it already has makes it no larger
    Choice choice = t->choices.items[no.id];
    Ref other = TERM(t, NOT, condition), first = no.parts[0];
    if (are_alike(yes, choice.yes))
      return merge(t, TERM(t, OR, condition, first), merge(t, condition, yes, choice.yes),
                   choice.no);
    if (are_alike(yes, choice.no))
      return merge(t, TERM(t, AND, other, first), choice.yes, merge(t, condition, yes, choice.no));
  }
  int cases = case_count(yes) + case_count(no);
  if (cases > MOST_CASES ||
      !had_room(t, array_push(t->graph.budget, &t->choices, (Choice){yes, no})))
    return value_of_kind(VALUE_LOST);
  return (Value){VALUE_CHOICE, (int)t->choices.count - 1, .parts = {condition, cases}};
}

static bool never_come(const Values *values) {
  return values->count == 1 && values->at[0].kind == VALUE_NEVER;
}

Values merge_all(Translator *t, Ref condition, const Values *yes, const Values *no) {
  if (never_come(yes) || never_come(no)) return never_come(yes) ? *no : *yes;
  Values both = {.count = yes->count > no->count ? yes->count : no->count,
                 .is_ragged = yes->is_ragged || no->is_ragged || yes->count != no->count};
  for (int i = 0; i < both.count; i++) both.at[i] = merge(t, condition, yes->at[i], no->at[i]);
  return both;
}

// NOLINTNEXTLINE(misc-no-recursion): a choice has few cases
Values each_case(Translator *t, Application *apply, const Values *arguments, int count,
                 int detail) {
  if (t->where == REF_FALSE || !take_step(t)) return just(value_of_kind(VALUE_NEVER));
  for (int i = 0; i < count; i++) {
    Value value = arguments->at[i];
    if (value.kind == VALUE_NEVER) return just(value);
    if (value.kind == VALUE_LOST) return just(refuse(t, "has a value of too many types"));
    if (value.kind != VALUE_CHOICE) continue;
    Ref where = t->where;
    Values chosen = *arguments;
    chosen.at[i] = t->choices.items[value.id].yes;
    t->where = TERM(t, AND, where, value.parts[0]);
    Values yes = each_case(t, apply, &chosen, count, detail);
    chosen.at[i] = t->choices.items[value.id].no;
    t->where = TERM(t, AND, where, TERM(t, NOT, value.parts[0]));
    Values no = each_case(t, apply, &chosen, count, detail);
    t->where = where;
    return merge_all(t, value.parts[0], &yes, &no);
  }
  return apply(t, arguments, detail);
}

static Values keep_number(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value value = arguments->at[0];
  return just(value.kind == VALUE_NUMBER ? value : reject(t, value, "needs a number, and has"));
}

Value as_number(Translator *t, Value value) {
  if (value.kind == VALUE_NUMBER) return value;
  Values given = just(value);
  value = each_case(t, keep_number, &given, 1, 0).at[0];
  if (value.kind != VALUE_NUMBER) value = float_of(REF_ZERO);
  return number_of(never_folded(t, value.parts[0]), value.parts[1]);
}

Ref as_finite(Translator *t, Value value) {
  Ref size = as_number(t, value).parts[0];
  guard_range(t, size, -FLT_MAX, FLT_MAX, BREACH_VALUE);
  return size;
}
