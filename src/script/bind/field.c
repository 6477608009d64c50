// Properties that are plain fields of a struct.
#include <string.h>

#include "script/bind/class.h"

typedef union {
  bool flag;
  float single;
  double number;
  unsigned choice;
  Color color;
  vec3s vector;
} FieldValue;

static const size_t SIZES[] = {
    [FIELD_FLAG] = sizeof(bool),     [FIELD_FLOAT] = sizeof(float),
    [FIELD_DOUBLE] = sizeof(double), [FIELD_CHOICE] = sizeof(unsigned),
    [FIELD_COLOR] = sizeof(Color),   [FIELD_VECTOR] = sizeof(vec3s),
};

void field_get(lua_State *L, const Member *member) {
  const void *field = (const char *)member->home(L) + member->offset;
  switch (member->type) {
  case FIELD_FLAG: lua_pushboolean(L, *(const bool *)field); break;
  case FIELD_FLOAT: push_float(L, *(const float *)field); break;
  case FIELD_DOUBLE: lua_pushnumber(L, *(const double *)field); break;
  case FIELD_CHOICE: lua_pushstring(L, member->choices[*(const unsigned *)field]); break;
  case FIELD_COLOR: push_color(L, *(const Color *)field); break;
  default: push_vector(L, *(const vec3s *)field); break;
  }
}

static double read_ranged(lua_State *L, const Member *member, Arg arg) {
  return member->range ? read_within(L, arg, member->range) : read_number(L, arg);
}

static FieldValue read_field(lua_State *L, const Member *member, Arg arg) {
  switch (member->type) {
  case FIELD_FLAG: return (FieldValue){.flag = read_flag(L, arg)};
  case FIELD_FLOAT: return (FieldValue){.single = (float)read_ranged(L, member, arg)};
  case FIELD_DOUBLE: return (FieldValue){.number = read_ranged(L, member, arg)};
  case FIELD_CHOICE: return (FieldValue){.choice = (unsigned)read_choice(L, arg, member->choices)};
  case FIELD_COLOR: return (FieldValue){.color = read_color(L, arg)};
  default: return (FieldValue){.vector = read_vector(L, arg)};
  }
}

void field_set(lua_State *L, const Member *member, Arg value) {
  FieldValue wanted = read_field(L, member, value);
  field_store(L, (char *)member->home(L) + member->offset, &wanted, SIZES[member->type]);
}

void field_store(lua_State *L, void *field, const void *value, size_t size) {
  if (!memcmp(field, value, size)) return;
  memcpy(field, value, size);
  scene_changed(scene_of(L));
}
