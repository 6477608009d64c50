// joint{...}. To Lua a joint is its id, so one that was removed is always recognised.
#include "physics/joint.h"
#include "script/bind/body/body.h"
#include "script/bind/core/named_args.h"

static const char *const KINDS[] = {"hinge", "ball", "spring", "fixed", NULL};

// Those from MOTOR on are properties too.
enum { A, B, KIND_NAME, AT, AXIS, MOTOR };
static const char *const OPTIONS[] = {"a",         "b",       "kind",     "at",
                                      "axis",      "motor",   "strength", "limits",
                                      "stiffness", "damping", "length",   NULL};

static const Range MOTOR_SPEED = {-5000, 5000, "from -5000 to 5000 degrees a second"};
static const Range AMOUNT = {0, 1e9, "0 or more, up to a billion"};
static const Range LENGTH = {0, 1e4, "from 0 to 10,000"};
static const float FARTHEST = 1e6F;

typedef struct {
  uint64_t id;
  JointKind kind;
} JointRef;

static const JointRef *ref_self(lua_State *L) { return object_self(L, CLASS_JOINT); }
static unsigned kind_of(lua_State *L) { return ref_self(L)->kind; }
static Joint *find_self(lua_State *L) { return joint_from_id(physics_of(L), ref_self(L)->id); }

static Joint *joint_self(lua_State *L) {
  Joint *joint = find_self(L);
  if (!joint)
    vm_fail(L, "this joint or one of its bodies was removed, and it cannot be used; its `removed` "
               "property tells so safely");
  return joint;
}

static void *whole(lua_State *L) { return joint_self(L); }
static void *settings_of(lua_State *L) { return &joint_self(L)->settings; }

static void change(lua_State *L, void *field, const void *value, size_t size) {
  if (!memcmp(field, value, size)) return;
  memcpy(field, value, size);
  joint_changed(physics_of(L), joint_self(L));
}

#define SETTER(name, range)                                                                        \
  static void set_##name(lua_State *L, Arg arg) {                                                  \
    float value = (float)read_within(L, arg, range);                                               \
    change(L, &joint_self(L)->settings.name, &value, sizeof value);                                \
  }

SETTER(strength, &AMOUNT)
SETTER(stiffness, &AMOUNT)
SETTER(damping, &AMOUNT)
SETTER(length, &LENGTH)

static void get_motor(lua_State *L) {
  const JointSettings *settings = settings_of(L);
  if (settings->has_motor)
    push_float(L, settings->motor);
  else
    lua_pushnil(L);
}

static void set_motor(lua_State *L, Arg value) {
  bool has_motor = !lua_isnil(L, value.index);
  float motor = has_motor ? (float)read_within(L, value, &MOTOR_SPEED) : 0;
  change(L, &joint_self(L)->settings.has_motor, &has_motor, sizeof has_motor);
  change(L, &joint_self(L)->settings.motor, &motor, sizeof motor);
}

static void get_limits(lua_State *L) {
  refuse_changing_copy(L, "limits", "write joint.limits = {least, most}");
  JointSettings settings = joint_self(L)->settings;
  if (!settings.has_limits) {
    lua_pushnil(L);
    return;
  }
  lua_createtable(L, 2, 0);
  push_float(L, settings.least);
  lua_rawseti(L, -2, 1);
  push_float(L, settings.most);
  lua_rawseti(L, -2, 2);
}

static void set_limits(lua_State *L, Arg value) {
  static const Tuple LIMITS = {
      2, 2, {"least", "most"}, "two angles such as {-90, 90}", .closed = true};
  bool has_limits = !lua_isnil(L, value.index);
  double parts[2] = {0};
  if (has_limits) read_tuple(L, value, &LIMITS, parts);
  if (parts[0] < -180 || parts[0] > parts[1] || parts[1] > 180)
    arg_fail(L, value, "must be from -180 to 180, with the lesser first");
  JointSettings *settings = settings_of(L);
  change(L, &settings->has_limits, &has_limits, sizeof has_limits);
  change(L, &settings->least, &(float){(float)parts[0]}, sizeof(float));
  change(L, &settings->most, &(float){(float)parts[1]}, sizeof(float));
}

static void get_angle(lua_State *L) {
  vm_check(L, physics_sync(physics_of(L), vm_error(L)));
  push_float(L, joint_angle(physics_of(L), joint_self(L)));
}

static void get_a(lua_State *L) { push_node(L, node_from_id(scene_of(L), joint_self(L)->ends[0])); }
static void get_b(lua_State *L) { push_node(L, node_from_id(scene_of(L), joint_self(L)->ends[1])); }
static void get_removed(lua_State *L) { lua_pushboolean(L, !find_self(L)); }

static int call_remove(lua_State *L) {
  limit_arguments(L, 1, "joint:remove()");
  Joint *joint = find_self(L);
  if (joint) joint_remove(physics_of(L), joint);
  return 0;
}

// The joint is at index 1, and its options from MOTOR on follow.
static int apply_options(lua_State *L) {
  lua_newtable(L);
  for (int i = 0; OPTIONS[MOTOR + i]; i++) {
    lua_pushvalue(L, 2 + i);
    lua_setfield(L, -2, OPTIONS[MOTOR + i]);
  }
  lua_replace(L, 2);
  named_args_apply(L, CLASS_JOINT, NULL);
  return 0;
}

static int construct(lua_State *L) {
  limit_arguments(L, 1, "joint{a = node, b = node, kind = \"hinge\"}");
  lua_settop(L, 1);
  int first = named_args_push(L, ARG(1, "joint"), OPTIONS), last = lua_gettop(L);
  bool has_at = !lua_isnil(L, first + AT), has_axis = !lua_isnil(L, first + AXIS);
  JointKind kind = JOINT_BALL;
  if (!lua_isnil(L, first + KIND_NAME))
    kind = read_choice(L, ARG(first + KIND_NAME, "kind"), KINDS);
  if (has_axis && kind != JOINT_HINGE && lua_isnil(L, first + KIND_NAME)) kind = JOINT_HINGE;
  vec3s at = has_at ? read_vector(L, ARG(first + AT, "at")) : glms_vec3_zero();
  if (vector_length(at) > FARTHEST) vm_fail(L, "at must be within a million units of the origin");
  vec3s axis = has_axis ? read_direction(L, ARG(first + AXIS, "axis")) : VEC3(0, 1, 0);
  JointRef *ref = object_create(L, CLASS_JOINT, sizeof *ref, 0);

  Physics *physics = physics_of(L);
  Body *a = read_body(L, ARG(first + A, "the joint's a"));
  Body *b = lua_isnil(L, first + B) ? NULL : read_body(L, ARG(first + B, "the joint's b"));
  if (a == b) vm_fail(L, "a joint cannot join a body to itself");
  if (a->kind != BODY_DYNAMIC && (!b || b->kind != BODY_DYNAMIC))
    vm_fail(L, "a joint needs a node that has body = true, or it has nothing to hold");
  vm_check(L, physics_sync(physics, vm_error(L)));
  Joint *joint = joint_create(physics, kind, a, b, has_at ? &at : NULL, vector_unit(axis));
  if (!joint) vm_out_of_memory(L);
  *ref = (JointRef){joint->id, kind};

  lua_pushcfunction(L, apply_options);
  lua_pushvalue(L, -2);
  for (int i = first + MOTOR; i <= last; i++) lua_pushvalue(L, i);
  if (lua_pcall(L, last - first - MOTOR + 2, 0, 0) == LUA_OK) return 1;
  joint_remove(physics, joint); // which lasts until the next step
  return lua_error(L);
}

#define HINGE (1U << JOINT_HINGE)
#define SPRING (1U << JOINT_SPRING)
#define SETTING(name, kind)                                                                        \
  { #name, FIELD(settings_of, JointSettings, name), .set = set_##name, .kinds = (kind) }

static const Member MEMBERS[] = {
    {"a", .get = get_a},
    {"b", .get = get_b},
    {"kind", FIELD(whole, Joint, kind), .choices = KINDS, .read_only = true},
    {"motor", .get = get_motor, .set = set_motor, .kinds = HINGE},
    SETTING(strength, HINGE),
    {"limits", .get = get_limits, .set = set_limits, .kinds = HINGE},
    {"angle", .get = get_angle, .kinds = HINGE},
    SETTING(stiffness, SPRING),
    SETTING(damping, SPRING),
    SETTING(length, SPRING),
    {"removed", .get = get_removed},
    {"remove", .method = call_remove},
    {0},
};

static const char *const KIND_NAMES[] = {"a hinge", "a ball joint", "a spring", "a fixed joint"};

const Class JOINT_CLASS = {CLASS_JOINT,        "joint",
                           {MEMBERS},          .globals = {{"joint", construct}},
                           .kind_of = kind_of, .kind_names = KIND_NAMES};
