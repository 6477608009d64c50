// It follows the getters and setters in script/bind/node.
#include "script/animate/translate/child.h"

#include <string.h>

#include "script/animate/translate/tables.h"

typedef enum { AS_FLOAT, AS_VECTOR, AS_SCALE, AS_COLOR, AS_ANGLE, AS_FLAG, AS_SPIN } Notation;

typedef struct {
  const char *name;
  Trait first;
  Notation notation;
} Property;

static const Property PROPERTIES[] = {
    {"x", TRAIT_POSITION, AS_FLOAT},         {"y", TRAIT_POSITION + 1, AS_FLOAT},
    {"z", TRAIT_POSITION + 2, AS_FLOAT},     {"position", TRAIT_POSITION, AS_VECTOR},
    {"rotation", TRAIT_ROTATION, AS_VECTOR}, {"scale", TRAIT_SCALE, AS_SCALE},
    {"color", TRAIT_RGB, AS_COLOR},          {"angle", TRAIT_ANGLE, AS_ANGLE},
    {"visible", TRAIT_VISIBLE, AS_FLAG},     {"spin", TRAIT_SPIN, AS_SPIN},
};

static const Property *property_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++)
    if (!strcmp(PROPERTIES[i].name, name)) return &PROPERTIES[i];
  return NULL;
}

Ref child_index(Translator *t) {
  return graph_add(&t->graph, (Term){OP_INDEX, .rate = RATE_CHILD});
}

Ref child_trait(Translator *t, Trait trait) {
  Setting setting = t->settings[trait];
  Ref before = graph_add(&t->graph, (Term){OP_TRAIT, .detail = (int32_t)trait, .rate = RATE_CHILD});
  return TERM(t, SELECT, setting.where, setting.value, before);
}

static void set_trait(Translator *t, Trait trait, Ref value) {
  Setting *setting = &t->settings[trait];
  if (trait <= TRAIT_ALPHA) value = TERM(t, NARROW, value);
  setting->value =
      setting->where == REF_FALSE ? value : TERM(t, SELECT, t->where, value, setting->value);
  setting->where = TERM(t, OR, setting->where, t->where);
}

static Ref turn_so_far(Translator *t) {
  return TERM(t, MULTIPLY, child_trait(t, TRAIT_SPIN), clock_term(t, CLOCK_POSE_TIME));
}

Value child_get(Translator *t, const char *name) {
  const Property *property = property_named(name);
  if (!property) return refuse(t, "reads the child's '%s'", name);
  Ref first = child_trait(t, property->first);
  switch (property->notation) {
  case AS_FLOAT: return float_of(TERM(t, WIDEN, first));
  case AS_ANGLE: return float_of(TERM(t, ADD, first, turn_so_far(t)));
  case AS_FLAG: return boolean_of(first);
  case AS_SPIN: return float_of(first);
  default: break;
  }
  Value value = value_of_kind(property->notation == AS_COLOR ? VALUE_COLOR : VALUE_VECTOR);
  for (unsigned i = 0; i < 3U + (property->notation == AS_COLOR); i++)
    value.parts[i] = TERM(t, WIDEN, child_trait(t, property->first + i));
  return value;
}

static Values set_visible(Translator *t, const Values *arguments, int unused) {
  (void)unused;
  Value value = arguments->at[0];
  if (value.kind == VALUE_BOOLEAN)
    set_trait(t, TRAIT_VISIBLE, value.parts[0]);
  else
    guard(t, REF_FALSE);
  return (Values){0};
}

void child_set(Translator *t, const char *name, Value value) {
  const Property *property = property_named(name);
  Values given = just(value);
  switch (property ? property->notation : AS_SPIN) {
  case AS_FLOAT: set_trait(t, property->first, as_finite(t, value)); break;
  case AS_ANGLE:
    set_trait(t, property->first, TERM(t, SUBTRACT, as_finite(t, value), turn_so_far(t)));
    break;
  case AS_FLAG: each_case(t, set_visible, &given, 1, 0); break;
  case AS_COLOR:
    value = as_color(t, value);
    for (unsigned i = 0; i < 4; i++) set_trait(t, property->first + i, value.parts[i]);
    break;
  case AS_VECTOR:
  case AS_SCALE:
    value = as_vector(t, value, property->notation == AS_SCALE);
    for (unsigned i = 0; i < 3; i++)
      set_trait(t, property->first + i, as_finite(t, float_of(value.parts[i])));
    break;
  case AS_SPIN: refuse(t, "sets the child's '%s'", name);
  }
}

void child_move(Translator *t, Value offset) {
  offset = as_vector(t, offset, false);
  for (unsigned i = 0; i < 3; i++) {
    Ref step = TERM(t, NARROW, as_finite(t, float_of(offset.parts[i])));
    Ref end = TERM(t, ADD, child_trait(t, TRAIT_POSITION + i), step);
    set_trait(t, TRAIT_POSITION + i, as_finite(t, float_of(end)));
  }
}

static DataSetting *find_setting(const Translator *t, TableKey key) {
  for (size_t i = 0; i < t->data.count; i++)
    if (keys_equal(t->data.items[i].key, key)) return &t->data.items[i];
  return NULL;
}

static int data_input(Translator *t) {
  int input = inputs_add(t->lua, t->inputs, FROM_DATA, 0, (TableKey){0});
  had_room(t, input >= 0);
  return input;
}

Value child_get_data(Translator *t, TableKey key) {
  const DataSetting *setting = find_setting(t, key);
  if (setting && setting->where == REF_TRUE) return setting->value;
  int data = data_input(t);
  if (data < 0) return value_of_kind(VALUE_NEVER);
  Value before = read_input(t, FROM_FIELD, data, key, child_index(t));
  return setting ? merge(t, setting->where, setting->value, before) : before;
}

void child_set_data(Translator *t, TableKey key, Value value) {
  bool is_new_vector = value.kind == VALUE_VECTOR && !value.id;
  if (value.kind != VALUE_NUMBER && value.kind != VALUE_BOOLEAN && value.kind != VALUE_NIL &&
      !is_new_vector) {
    refuse(t, "puts %s in the child's data",
           value.kind == VALUE_VECTOR ? "a vec3 from elsewhere" : kind_name(value));
    return;
  }
  DataSetting unset = {key, .value.kind = VALUE_NEVER, .type = constant(t, TYPE_COUNT)};
  if (data_input(t) < 0 ||
      !had_room(t, find_setting(t, key) || (t->data.count < MOST_DATA_KEYS &&
                                            array_push(t->graph.budget, &t->data, unset))))
    return;

  Ref type = constant(t, value.kind == VALUE_BOOLEAN ? TYPE_BOOLEAN : TYPE_NIL);
  if (is_new_vector) type = constant(t, TYPE_VECTOR);
  if (value.kind == VALUE_NUMBER)
    type = TERM(t, SELECT, value.parts[1], constant(t, TYPE_INTEGER), constant(t, TYPE_FLOAT));
  DataSetting *setting = find_setting(t, key);
  setting->type = TERM(t, SELECT, t->where, type, setting->type);
  for (int i = 0; i < (is_new_vector ? 3 : 1); i++)
    setting->parts[i] = setting->where == REF_FALSE
                            ? value.parts[i]
                            : TERM(t, SELECT, t->where, value.parts[i], setting->parts[i]);
  setting->value = merge(t, t->where, value, setting->value);
  setting->where = TERM(t, OR, setting->where, t->where);
}
