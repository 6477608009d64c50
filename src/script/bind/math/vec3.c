// vec3: three doubles that never change.
#include <ctype.h>
#include <string.h>

#include "script/bind/math/math.h"
#include "script/diagnostics/source_notes.h"

typedef struct {
  double x, y, z;
} Vec3;

static void *self(lua_State *L) { return object_self(L, CLASS_VEC3); }

static int give(lua_State *L, double x, double y, double z) {
  value_push(L, CLASS_VEC3, (double[]){x, y, z});
  return 1;
}

static Vec3 read_other(lua_State *L, Arg arg, const Tuple *tuple) {
  double parts[3] = {0};
  read_any_tuple(L, arg, tuple, parts);
  return (Vec3){parts[0], parts[1], parts[2]};
}

// As in GLSL, a number stands for a vector of three of it.
static Vec3 read_operand(lua_State *L, int index) {
  static const Tuple OPERAND = {3, 3, {"x", "y", "z"}, .words = "a number or a vector"};
  if (lua_type(L, index) != LUA_TNUMBER)
    return read_other(L, ARG(index, "the other side of arithmetic on a vec3"), &OPERAND);
  double number = lua_tonumber(L, index);
  return (Vec3){number, number, number};
}

static int add(lua_State *L) {
  Vec3 a = read_operand(L, 1), b = read_operand(L, 2);
  return give(L, a.x + b.x, a.y + b.y, a.z + b.z);
}

static int subtract(lua_State *L) {
  Vec3 a = read_operand(L, 1), b = read_operand(L, 2);
  return give(L, a.x - b.x, a.y - b.y, a.z - b.z);
}

static int multiply(lua_State *L) {
  if (object_test(L, 2, CLASS_MAT4)) vm_fail(L, "the matrix comes first: write matrix * point");
  Vec3 a = read_operand(L, 1), b = read_operand(L, 2);
  return give(L, a.x * b.x, a.y * b.y, a.z * b.z);
}

static int divide(lua_State *L) {
  Vec3 a = read_operand(L, 1), b = read_operand(L, 2);
  return give(L, a.x / b.x, a.y / b.y, a.z / b.z);
}

static int negate(lua_State *L) {
  const Vec3 *a = self(L);
  return give(L, 0 - a->x, 0 - a->y, 0 - a->z); // so that 0 stays 0, and not -0
}

static int to_string(lua_State *L) {
  const Vec3 *a = self(L);
  char text[96];
  // The sums turn -0 into 0, so that equal vectors have the same text, which serves as a key.
  snprintf(text, sizeof text, "vec3(%.14g, %.14g, %.14g)", a->x + 0.0, a->y + 0.0, a->z + 0.0);
  lua_pushstring(L, text);
  return 1;
}

// The advice is for the property that the line names, as in c.rotation.y = 1.
static int refuse_change(lua_State *L) {
  const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  bool is_axis = strlen(key) == 1 && strchr("xyz", key[0]);
  ChangedPart part = source_changed_part(L, vm_source(L));
  if (!part.property)
    vm_fail(L, "a vec3 cannot be changed; assign a whole new one, as in v = vec3(x, y, z)");
  const char *owner = isalpha((unsigned char)part.owner[0]) ? part.owner : "node";
  if (is_axis && !strcmp(part.property, "position") && strcmp(owner, "camera") != 0)
    vm_fail(L,
            "a vec3 cannot be changed; to move a node write %s.%s = ..., and otherwise assign a "
            "whole new vector",
            owner, key);
  vm_fail(L, "a vec3 cannot be changed; assign a whole new one, as in %s.%s = vec3(x, y, z)", owner,
          part.property);
}

static double length_of(const Vec3 *a) {
  double squared = a->x * a->x + a->y * a->y + a->z * a->z;
  return isnormal(squared) ? sqrt(squared) : hypot(hypot(a->x, a->y), a->z);
}

static int call_length(lua_State *L) {
  limit_arguments(L, 1, "vec3:length()");
  lua_pushnumber(L, length_of(self(L)));
  return 1;
}

static int call_normalized(lua_State *L) {
  limit_arguments(L, 1, "vec3:normalized()");
  const Vec3 *a = self(L);
  double length = length_of(a);
  return length == 0 ? give(L, 0, 0, 0) : give(L, a->x / length, a->y / length, a->z / length);
}

static Vec3 read_second(lua_State *L) {
  if (lua_gettop(L) < 2) object_refuse_self(L, CLASS_VEC3);
  return read_other(L, ARG(2, "the other vector"), &TUPLE_VECTOR);
}

static int call_dot(lua_State *L) {
  limit_arguments(L, 2, "vec3:dot({x, y, z})");
  Vec3 a = *(const Vec3 *)self(L), b = read_second(L);
  lua_pushnumber(L, a.x * b.x + a.y * b.y + a.z * b.z);
  return 1;
}

static int call_distance(lua_State *L) {
  limit_arguments(L, 2, "vec3:distance({x, y, z})");
  Vec3 a = *(const Vec3 *)self(L), b = read_second(L);
  lua_pushnumber(L, length_of(&(Vec3){a.x - b.x, a.y - b.y, a.z - b.z}));
  return 1;
}

static int call_cross(lua_State *L) {
  limit_arguments(L, 2, "vec3:cross({x, y, z})");
  Vec3 a = *(const Vec3 *)self(L), b = read_second(L);
  return give(L, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static int construct(lua_State *L) {
  int count = lua_gettop(L);
  if (count == 0) return give(L, 0, 0, 0);
  if (count > 3) vm_fail(L, "vec3 takes three numbers, not %d", count);
  if (count == 1 && lua_type(L, 1) != LUA_TNUMBER) {
    Vec3 a = read_other(L, ARG(1, "vec3's argument"), &TUPLE_POINT);
    return give(L, a.x, a.y, a.z);
  }
  double x = read_any_number(L, ARG(1, "x"));
  if (count == 1) return give(L, x, x, x);
  double y = read_any_number(L, ARG(2, "y"));
  return give(L, x, y, count == 3 ? read_any_number(L, ARG(3, "z")) : 0);
}

static const Member MEMBERS[] = {
    {"x", FIELD(self, Vec3, x), .read_only = true},
    {"y", FIELD(self, Vec3, y), .read_only = true},
    {"z", FIELD(self, Vec3, z), .read_only = true},
    {"length", .method = call_length},
    {"normalized", .method = call_normalized},
    {"distance", .method = call_distance},
    {"dot", .method = call_dot},
    {"cross", .method = call_cross},
    {0},
};

static const luaL_Reg METAMETHODS[] = {
    {"__add", add},    {"__sub", subtract},       {"__mul", multiply},           {"__div", divide},
    {"__unm", negate}, {"__tostring", to_string}, {"__newindex", refuse_change}, {0},
};

const Class VEC3_CLASS = {
    CLASS_VEC3, "vec3", {MEMBERS}, METAMETHODS, .globals = {{"vec3", construct}}};
