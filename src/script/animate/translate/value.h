// Lua's values while a function is translated: a type that is known now, and terms of the graph for
// whatever is known only later.
#pragma once

#include "script/animate/graph/graph.h"
#include "script/animate/inputs/inputs.h"
#include "script/animate/translate/bytecode.h"

typedef enum {
  VALUE_NIL,
  VALUE_BOOLEAN,   // parts: whether it is true
  VALUE_NUMBER,    // parts: its size, and whether it is an integer
  VALUE_VECTOR,    // parts: x, y, z. `id` is 1 if the script already has that very vec3
  VALUE_COLOR,     // parts: r, g, b, a
  VALUE_TEXT,      // `text`
  VALUE_SOME_TEXT, // this and the next four are at a row, parts[0], of the input `id`
  VALUE_TABLE,
  VALUE_NODE,
  VALUE_OBJECT,
  VALUE_FUNCTION,
  VALUE_METHOD,    // of the child or a vec3, or what ipairs gives: the Method in `id`
  VALUE_NEW_TABLE, // made by the function; `id` is its first Entry
  VALUE_CHILD,
  VALUE_DATA,   // the child's
  VALUE_CHOICE, // parts: a condition, and how many cases there are in all. `id` is a Choice
  VALUE_OTHER,  // true, and of no other use
  VALUE_LOST,   // a choice of too many cases
  VALUE_NEVER,  // no child that gets here is left to the program
} ValueKind;

typedef struct {
  ValueKind kind;
  int id;
  Ref parts[4];
  const char *text; // of a short string that the inputs keep, so equal texts have one address
} Value;

enum { MOST_VALUES = 12, MOST_DATA_KEYS = 32 };

// Arguments or results. Those past `count` are nil.
typedef struct {
  Value at[MOST_VALUES];
  int count;
  bool is_ragged; // some ways through a function give fewer
} Values;

typedef struct {
  Value yes, no;
} Choice;

// A table that the function made is a list of these, of which the first has no key.
typedef struct {
  TableKey key;
  Value value;
  Ref made_where; // the first's
  int next;       // or 0
} Entry;

// What has been set so far, for the children where it has.
typedef struct {
  Ref where, value;
} Setting;

typedef struct {
  TableKey key;
  Ref where;
  Value value;
  Ref type, parts[3]; // the same, as it is handed back; TYPE_COUNT where it is not set
} DataSetting;

// The children that wait at an instruction, with their registers.
typedef struct {
  int target; // or below 0, once they have gone on
  Ref where;
  size_t registers; // the first, in `saved`
} Waiting;

typedef struct {
  int input;
  Bytecode bytecode;
  bool is_users;
  uint32_t file;
} Callee;

typedef struct {
  SourceLine source;
  char text[112]; // empty if there is none
} Refusal;

typedef struct {
  lua_State *lua;
  Inputs *inputs;
  const double *clocks; // each Clock, in this frame
  Graph graph;
  Ref where;         // the children that reach the present instruction
  SourceLine source; // of that
  int steps, depth;
  Refusal refusal; // once there is one, all else is meaningless

  Setting settings[TRAIT_COUNT];
  ARRAY(DataSetting) data;
  ARRAY(Choice) choices;
  ARRAY(Entry) entries;
  ARRAY(Waiting) waiting;
  ARRAY(Value) saved;
  ARRAY(Callee) callees;
} Translator;

#define TERM(t, name, ...) GRAPH(&(t)->graph, name, __VA_ARGS__)

static inline Ref constant(Translator *t, double value) { return graph_constant(&t->graph, value); }

static inline Value value_of_kind(ValueKind kind) { return (Value){.kind = kind}; }
static inline Value boolean_of(Ref truth) { return (Value){VALUE_BOOLEAN, .parts = {truth}}; }
static inline Value number_of(Ref size, Ref is_integer) {
  return (Value){VALUE_NUMBER, .parts = {size, is_integer}};
}
static inline Value float_of(Ref size) { return number_of(size, REF_FALSE); }
static inline Value integer_of(Translator *t, double size) {
  return number_of(constant(t, size), REF_TRUE);
}
static inline Value vector_of(Ref x, Ref y, Ref z) {
  return (Value){VALUE_VECTOR, .parts = {x, y, z}};
}
static inline Values just(Value value) { return (Values){{value}, .count = 1}; }

Value text_of_size(Translator *t, const char *text, size_t size);
Ref clock_term(Translator *t, Clock clock);

// The function does not compile. The text completes "it ...". Only the first reason counts.
Value refuse(Translator *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Refuses unless there was room, and says whether there was.
bool had_room(Translator *t, bool had);
// Counts one step of work. False once translation should end.
bool take_step(Translator *t);
// Such as "a table".
const char *kind_name(Value value);

// Children that get here with `term` out of this range, or with `truth` false, go to the loop.
void guard_range(Translator *t, Ref term, double least, double most, Breach breach);
void guard(Translator *t, Ref truth);
// The same value, but no constant. Where a guard fails and Lua raises no error, the loop has
// another value than the graph. Both ways of a branch on it must then be checked for effects.
Ref never_folded(Translator *t, Ref term);
// For a value that has no place here, as in "does arithmetic on". With nil or a boolean that is
// Lua's error, and so for the loop to raise. Any other might run a metamethod.
Value reject(Translator *t, Value value, const char *doing);
// Builds the term's present value into the program. False if it may differ by child.
bool pin(Translator *t, Ref term, double *value);

Ref truth_of(Translator *t, Value value);

// `yes` where the condition holds, and `no` elsewhere.
Value merge(Translator *t, Ref condition, Value yes, Value no);
Values merge_all(Translator *t, Ref condition, const Values *yes, const Values *no);

// Calls `apply` for each case of the first `count` arguments, and merges the results. It is never
// given a choice among those, nor a value that is lost or never is.
typedef Values Application(Translator *t, const Values *arguments, int detail);
Values each_case(Translator *t, Application *apply, const Values *arguments, int count, int detail);

// As one number, with the other cases rejected.
Value as_number(Translator *t, Value value);
// The same, within the range of floats.
Ref as_finite(Translator *t, Value value);
