#include "script/animate/translate/tables.h"

#include <float.h>
#include <string.h>

#include "math/color.h"
#include "script/bind/core/arguments.h"

enum { MOST_ENTRIES = 64 }; // in one new table

Ref input_part(Translator *t, int input, Part part, Ref row) {
  Term place = graph_term(&t->graph, row);
  Term term = {OP_LOOKUP,
               {row},
               lookup_detail(input, part),
               .rate = place.rate == RATE_CHILD ? RATE_CHILD : RATE_FRAME};
  inputs_look_up(t->inputs, term.detail, column_of_one(&place.value), 1, &term.value);
  return graph_add(&t->graph, term);
}

static Value value_of_type(Translator *t, int input, Type type, Ref row) {
  Value value = {.id = input, .parts = {row}};
  switch (type) {
  case TYPE_NIL: return value_of_kind(VALUE_NIL);
  case TYPE_BOOLEAN: return boolean_of(input_part(t, input, 0, row));
  case TYPE_INTEGER: return number_of(input_part(t, input, 0, row), REF_TRUE);
  case TYPE_FLOAT: return float_of(input_part(t, input, 0, row));
  case TYPE_VECTOR:
  case TYPE_COLOR:
    value = type == TYPE_COLOR ? value_of_kind(VALUE_COLOR) : (Value){VALUE_VECTOR, .id = 1};
    for (Part part = 0; part < 3U + (type == TYPE_COLOR); part++)
      value.parts[part] = input_part(t, input, part, row);
    return value;
  case TYPE_TEXT:
    value.kind = VALUE_SOME_TEXT;
    if (!t->inputs->all.items[input].is_lone) return value;
    inputs_push_first(t->lua, t->inputs, input, TYPE_TEXT);
    value = (Value){VALUE_TEXT, .text = lua_tostring(t->lua, -1)};
    lua_pop(t->lua, 1);
    return value;
  case TYPE_TABLE: value.kind = VALUE_TABLE; return value;
  case TYPE_NODE: value.kind = VALUE_NODE; return value;
  case TYPE_FUNCTION: value.kind = VALUE_FUNCTION; return value;
  case TYPE_OBJECT: value.kind = VALUE_OBJECT; return value;
  default: return value_of_kind(VALUE_OTHER);
  }
}

// A case for each type that the input has.
static Value value_at(Translator *t, int input, Ref row) {
  ScriptInput read = t->inputs->all.items[input];
  if (read.shape.types >> TYPE_UNREADABLE & 1) {
    if (read.origin == FROM_ELEMENTS)
      return refuse(t,
                    "looks into a table that is no plain list, or a huge one for so few children");
    return refuse(t, "reads '%s', which may take code to work out, or depend on the children",
                  read.key.name ? read.key.name : "a table");
  }
  Value value = value_of_kind(VALUE_NEVER);
  for (int type = TYPE_COUNT - 1; type >= 0; type--) {
    if (!(read.shape.types >> type & 1)) continue;
    Ref has_type = TERM(t, EQUAL, input_part(t, input, PART_TYPE, row), constant(t, type));
    value = merge(t, has_type, value_of_type(t, input, type, row), value);
  }
  return value;
}

Value read_input(Translator *t, Origin origin, int parent, TableKey key, Ref row) {
  int input = inputs_add(t->lua, t->inputs, origin, parent, key);
  return had_room(t, input >= 0) ? value_at(t, input, row) : value_of_kind(VALUE_NEVER);
}

static Value read_element(Translator *t, Value table, Value key) {
  int input = inputs_add(t->lua, t->inputs, FROM_ELEMENTS, table.id, (TableKey){0});
  if (!had_room(t, input >= 0)) return value_of_kind(VALUE_NEVER);
  Ref k = key.parts[0], which = table.parts[0];
  Ref is_there = TERM(t, AND, TERM(t, AT_MOST, input_part(t, input, PART_LOWEST, which), k),
                      TERM(t, AT_MOST, k, input_part(t, input, PART_HIGHEST, which)));
  if (key.parts[1] != REF_TRUE)
    is_there = TERM(t, AND, is_there, TERM(t, EQUAL, k, TERM(t, FLOOR, k)));
  Ref row = TERM(t, ADD, k, input_part(t, input, PART_SHIFT, which));
  return value_at(t, input, TERM(t, SELECT, is_there, row, REF_ZERO));
}

bool key_of(const Translator *t, Value value, TableKey *key) {
  Term term = graph_term(&t->graph, value.kind == VALUE_NUMBER ? value.parts[0] : REF_ZERO);
  bool is_whole = value.kind == VALUE_NUMBER && term.rate == RATE_CONSTANT &&
                  term.value == floor(term.value) && fabs(term.value) <= LARGEST_INTEGER;
  *key = (TableKey){value.text, is_whole ? (int64_t)term.value : 0};
  return is_whole || value.kind == VALUE_TEXT;
}

// Its place, or 0.
static int find_entry(const Translator *t, Value table, TableKey key) {
  int place = t->entries.items[table.id].next;
  while (place && !keys_equal(t->entries.items[place].key, key))
    place = t->entries.items[place].next;
  return place;
}

static int entry_count(const Translator *t, Value table) {
  int count = 0;
  for (int place = table.id; (place = t->entries.items[place].next);) count++;
  return count;
}

static Value entry_at(const Translator *t, Value table, TableKey key) {
  int place = find_entry(t, table, key);
  return place ? t->entries.items[place].value : value_of_kind(VALUE_NIL);
}

static Value entry_by_number(Translator *t, Value table, Ref number) {
  Value value = value_of_kind(VALUE_NIL);
  for (int place = table.id; (place = t->entries.items[place].next);) {
    Entry entry = t->entries.items[place];
    if (entry.key.name) continue;
    Ref is_it = TERM(t, EQUAL, number, constant(t, (double)entry.key.number));
    value = merge(t, is_it, entry.value, value);
  }
  return value;
}

Value table_get(Translator *t, Value table, Value key) {
  TableKey known;
  bool is_known = key_of(t, key, &known);
  if (table.kind == VALUE_NEW_TABLE && is_known) return entry_at(t, table, known);
  if (is_known) return read_input(t, FROM_FIELD, table.id, known, table.parts[0]);
  if (key.kind == VALUE_NIL) key = float_of(constant(t, NAN)); // neither is in any table
  if (key.kind == VALUE_NUMBER && table.kind == VALUE_NEW_TABLE)
    return entry_by_number(t, table, key.parts[0]);
  if (key.kind == VALUE_NUMBER && table.kind == VALUE_TABLE) return read_element(t, table, key);
  return refuse(t, "has %s that varies as a key", kind_name(key));
}

Value table_make(Translator *t) {
  if (!had_room(t, array_push(t->graph.budget, &t->entries, (Entry){.made_where = t->where})))
    return value_of_kind(VALUE_NEVER);
  return (Value){VALUE_NEW_TABLE, .id = (int)t->entries.count - 1};
}

void table_set(Translator *t, Value table, Value key, Value value) {
  TableKey known;
  if (!key_of(t, key, &known)) {
    refuse(t, "sets a key that varies");
    return;
  }
  Entry first = t->entries.items[table.id];
  if (t->where != first.made_where) value = merge(t, t->where, value, entry_at(t, table, known));
  int place = find_entry(t, table, known);
  if (place)
    t->entries.items[place].value = value;
  else if (had_room(t, entry_count(t, table) < MOST_ENTRIES &&
                           array_push(t->graph.budget, &t->entries,
                                      (Entry){known, value, .next = first.next})))
    t->entries.items[table.id].next = (int)t->entries.count - 1;
}

Value table_length(Translator *t, Value table) {
  if (table.kind == VALUE_TABLE)
    return read_input(t, FROM_LENGTH, table.id, (TableKey){0}, table.parts[0]);
  int length = 0;
  for (Value next; (next = entry_at(t, table, (TableKey){NULL, length + 1})).kind != VALUE_NIL;
       length++)
    if (next.kind != VALUE_BOOLEAN && truth_of(t, next) != REF_TRUE) break;
  if (length != entry_count(t, table)) return refuse(t, "takes the length of what may be no list");
  return integer_of(t, length);
}

// The parts of a new table that is all a list, or has just such names. Gives how many, or 0.
static int list_parts(Translator *t, Value table, const char *names, Value parts[4]) {
  int count = entry_count(t, table);
  bool is_list = find_entry(t, table, (TableKey){NULL, 1});
  if (count < 3 || count > (int)strlen(names)) return 0;
  for (int i = 0; i < count; i++) {
    TableKey key =
        is_list ? (TableKey){NULL, i + 1} : (TableKey){text_of_size(t, names + i, 1).text, 0};
    if (!find_entry(t, table, key)) return 0;
    parts[i] = entry_at(t, table, key);
  }
  return count;
}

static Values to_vector(Translator *t, const Values *arguments, int spread) {
  Value value = arguments->at[0], parts[4];
  if (value.kind == VALUE_VECTOR) return *arguments;
  if (value.kind == VALUE_NUMBER && spread)
    return just(vector_of(value.parts[0], value.parts[0], value.parts[0]));
  if (value.kind == VALUE_TABLE)
    return just(as_vector(t, read_input(t, FROM_AS_VECTOR, value.id, (TableKey){0}, value.parts[0]),
                          false));
  if (value.kind != VALUE_NEW_TABLE || !list_parts(t, value, "xyz", parts))
    return just(reject(t, value, "needs three numbers, and has"));
  value = value_of_kind(VALUE_VECTOR);
  for (int i = 0; i < 3; i++) value.parts[i] = as_number(t, parts[i]).parts[0];
  return just(value);
}

static Values without_identity(Translator *t, const Values *arguments, int spread) {
  Values vector = to_vector(t, arguments, spread);
  vector.at[0].id = 0;
  return vector;
}

Value as_vector(Translator *t, Value value, bool spread) {
  Values given = just(value);
  value = each_case(t, without_identity, &given, 1, spread).at[0];
  if (value.kind != VALUE_VECTOR) value = value_of_kind(VALUE_VECTOR);
  // Some functions take a table of two numbers, which is left to the loop.
  if (given.at[0].kind == VALUE_TABLE || given.at[0].kind == VALUE_CHOICE)
    for (int i = 0; i < 3; i++) value.parts[i] = never_folded(t, value.parts[i]);
  return value;
}

Ref as_color_part(Translator *t, Value value) {
  Ref part = as_number(t, value).parts[0];
  guard_range(t, part, -DBL_MAX, nextafter(2, 0), BREACH_VALUE);
  return TERM(t, SATURATE, part);
}

static Value named_color(Translator *t, const char *name) {
  Color color;
  if (!color_parse(name, &color, &(Error){0})) return reject(t, value_of_kind(VALUE_NIL), "");
  return (Value){VALUE_COLOR, .parts = {constant(t, widen(color.r)), constant(t, widen(color.g)),
                                        constant(t, widen(color.b)), constant(t, widen(color.a))}};
}

static Values to_color(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value value = arguments->at[0], parts[4] = {[3] = float_of(REF_ONE)};
  if (value.kind == VALUE_COLOR) return *arguments;
  if (value.kind == VALUE_TEXT) return just(named_color(t, value.text));
  if (value.kind == VALUE_TABLE || value.kind == VALUE_SOME_TEXT)
    return just(as_color(t, read_input(t, FROM_AS_COLOR, value.id, (TableKey){0}, value.parts[0])));
  for (int i = 0; i < 3; i++) parts[i] = float_of(value.parts[i]);
  if (value.kind != VALUE_VECTOR &&
      (value.kind != VALUE_NEW_TABLE || !list_parts(t, value, "rgba", parts)))
    return just(reject(t, value, "needs a color, and has"));
  value = value_of_kind(VALUE_COLOR);
  for (int i = 0; i < 4; i++) value.parts[i] = as_color_part(t, parts[i]);
  return just(value);
}

Value as_color(Translator *t, Value value) {
  Values given = just(value);
  value = each_case(t, to_color, &given, 1, 0).at[0];
  return value.kind == VALUE_COLOR ? value : value_of_kind(VALUE_COLOR);
}
