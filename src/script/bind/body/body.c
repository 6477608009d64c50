// The properties of bodies, and the methods that ask about shapes.
#include "script/bind/body/body.h"

#include "physics/query.h"
#include "scene/node/stroke.h"
#include "script/bind/scene/scene.h"

#define WITH_SHAPE                                                                                 \
  (KIND(GROUP) | KIND(CUBE) | KIND(SPHERE) | KIND(CYLINDER) | KIND(CONE) | KIND(TORUS) |           \
   KIND(PLANE) | KIND(SHAPE) | KIND(MODEL) | KIND(LINE) | KIND(ARROW))

static const char *const KINDS[] = {"dynamic", "static", "kinematic", NULL}; // as BodyKind, less 1

static const Range MASS = {1e-6, 1e6,
                           "from 0.000001 to a million (one that stays has body = \"static\")"};
static const Range FRICTION = {0, 100, "from 0 to 100"}, DAMPING = {0, 100, "from 0 to 100"};
static const Range BOUNCE = {0, 1, "from 0 to 1"};
static const float STRONGEST_GRAVITY = 10000, THIN_ROD = 0.05F;

Physics *physics_of(lua_State *L) {
  Script *script = script_of(L);
  if (!script->physics)
    script->physics = physics_create(script->setup.scene, script->setup.host, vm_error(L));
  vm_check(L, script->physics);
  return script->physics;
}

Body *read_body(lua_State *L, Arg arg) {
  Body *body = body_of(script_of(L)->physics, read_node(L, arg));
  if (!body || body->kind == BODY_NONE)
    arg_fail(L, arg, "has no body; give it body = true, \"static\" or \"kinematic\" first");
  return body;
}

// NULL if the node at index 1 has none.
static Body *own_body(lua_State *L) { return body_of(script_of(L)->physics, node_self(L)); }

static Body *require_body(lua_State *L) {
  Body *body = body_require(physics_of(L), node_self(L), vm_error(L));
  vm_check(L, body);
  return body;
}

static void get_body(lua_State *L) {
  const Body *body = own_body(L);
  if (body && body->kind != BODY_NONE)
    lua_pushstring(L, KINDS[body->kind - 1]);
  else
    lua_pushboolean(L, false);
}

// A line with no thickness has no shape, so it becomes a thin rod.
static void thicken_line(lua_State *L) {
  Scene *scene = scene_of(L);
  NodeIndex node = node_self(L);
  if (node_kind(L, node) != NODE_LINE || stroke_of(scene, node).thickness > 0) return;
  Stroke rod = {stroke_of(scene, node).to, THIN_ROD};
  vm_check(L, stroke_set(scene, node, node_origin(scene, node), rod, vm_error(L)));
}

static void set_body(lua_State *L, Arg value) {
  BodyKind kind = lua_toboolean(L, value.index) ? BODY_DYNAMIC : BODY_NONE;
  if (lua_type(L, value.index) == LUA_TSTRING)
    kind = (BodyKind)(read_choice(L, value, KINDS) + 1);
  else if (kind != BODY_NONE && !lua_isboolean(L, value.index))
    arg_refuse(L, value, "true, false, \"dynamic\", \"static\" or \"kinematic\"");
  if (kind == BODY_NONE && !own_body(L)) return;
  if (kind != BODY_NONE) thicken_line(L);
  Body *body = require_body(L);
  vm_check(L, body_set_kind(physics_of(L), body, kind, vm_error(L)));
}

// Only read through.
static void *settings_of(lua_State *L) {
  Body *body = own_body(L);
  return body ? &body->settings : (void *)&BODY_DEFAULTS;
}

static void change_setting(lua_State *L, size_t offset, const void *value, size_t size) {
  Body *body = require_body(L);
  BodySettings settings = body->settings;
  memcpy((char *)&settings + offset, value, size);
  body_configure(physics_of(L), body, &settings);
}

#define SETTER(name, Type, value)                                                                  \
  static void set_##name(lua_State *L, Arg arg) {                                                  \
    change_setting(L, offsetof(BodySettings, name), &(Type){(Type)(value)}, sizeof(Type));         \
  }

SETTER(mass, float, read_within(L, arg, &MASS))
SETTER(friction, float, read_within(L, arg, &FRICTION))
SETTER(bounce, float, read_within(L, arg, &BOUNCE))
SETTER(damping, float, read_within(L, arg, &DAMPING))
SETTER(upright, bool, read_flag(L, arg))
SETTER(sensor, bool, read_flag(L, arg))

static Velocity own_velocity(lua_State *L) {
  const Body *body = own_body(L);
  return body ? body->velocity : (Velocity){0};
}

static void get_velocity(lua_State *L) { push_vector(L, own_velocity(L).linear); }

static void get_angular_velocity(lua_State *L) {
  push_vector(L, glms_vec3_scale(own_velocity(L).angular, (float)(180 / M_PI)));
}

// NULL if the node at index 1 has no dynamic body.
static Body *body_to_move(lua_State *L, const char *by, vec3s amount) {
  Body *body = own_body(L);
  if (body && body->kind == BODY_DYNAMIC) return body;
  char message[160];
  snprintf(message, sizeof message, "%s moves only a node that has body = true%s", by,
           body && body->kind ? "; move this one by its position or its spin" : "");
  if (!glms_vec3_eq(amount, 0)) refuse_no_effect(L, message);
  return NULL;
}

static void set_velocity(lua_State *L, Arg value) {
  vec3s linear = read_vector(L, value);
  Body *body = body_to_move(L, value.name, linear);
  if (!body) return;
  body->sped_in = physics_of(L)->frame;
  body_set_velocity(physics_of(L), body, (Velocity){linear, body->velocity.angular});
}

static void set_angular_velocity(lua_State *L, Arg value) {
  vec3s angular = glms_vec3_scale(read_vector(L, value), (float)(M_PI / 180));
  Body *body = body_to_move(L, value.name, angular);
  if (!body) return;
  body->sped_in = physics_of(L)->frame;
  body_set_velocity(physics_of(L), body, (Velocity){body->velocity.linear, angular});
}

static int call_push(lua_State *L) {
  limit_arguments(L, 3, "node:push(impulse, point)");
  node_self(L);
  bool has_point = !lua_isnoneornil(L, 3);
  vec3s impulse = read_vector(L, ARG(2, "the impulse"));
  vec3s arm = has_point ? read_vector(L, ARG(3, "the point")) : glms_vec3_zero();
  Body *body = body_to_move(L, "push", impulse);
  if (!body) return 0;
  vm_check(L, physics_sync(physics_of(L), vm_error(L)));
  if (has_point) arm = glms_vec3_sub(arm, body_mass_frame(body, body->shown).position);
  body_push(physics_of(L), body, impulse, arm);
  return 0;
}

static int call_overlaps(lua_State *L) {
  limit_arguments(L, 2, "node:overlaps(other)");
  if (lua_gettop(L) < 2) object_refuse_self(L, CLASS_NODE);
  NodeIndex node = node_self(L), other = read_node(L, ARG(2, "the other"));
  bool overlaps = false;
  vm_check(L, physics_overlap(physics_of(L), node, other, &overlaps, vm_error(L)));
  lua_pushboolean(L, overlaps);
  return 1;
}

static int call_slide(lua_State *L) {
  limit_arguments(L, 2, "node:slide({x, y, z})");
  node_self(L);
  vec3s offset = read_vector(L, ARG(2, "the offset"));
  SlideHits hits;
  vm_check(L, physics_slide(physics_of(L), node_self(L), offset, &hits, vm_error(L)));
  push_hit(L, hits.first.node ? &hits.first : NULL);
  if (!hits.ground.node) return 1;
  push_hit(L, &hits.ground);
  return 2;
}

#define SETTING(name)                                                                              \
  { #name, FIELD(settings_of, BodySettings, name), .set = set_##name, .kinds = WITH_SHAPE }

const Member NODE_BODY_MEMBERS[] = {
    {"body", .get = get_body, .set = set_body, .kinds = WITH_SHAPE},
    SETTING(mass),
    SETTING(friction),
    SETTING(bounce),
    SETTING(damping),
    SETTING(upright),
    SETTING(sensor),
    {"velocity", .get = get_velocity, .set = set_velocity, .kinds = WITH_SHAPE},
    {"angular_velocity", .get = get_angular_velocity, .set = set_angular_velocity,
     .kinds = WITH_SHAPE},
    {"push", .method = call_push, .kinds = WITH_SHAPE},
    {"overlaps", .method = call_overlaps, .kinds = WITH_SHAPE},
    {"slide", .method = call_slide, .kinds = WITH_SHAPE},
    {0},
};

static void get_gravity(lua_State *L) {
  const Physics *physics = script_of(L)->physics;
  push_vector(L, physics ? physics->gravity : DEFAULT_GRAVITY);
}

static void set_gravity(lua_State *L, Arg value) {
  vec3s gravity = read_vector(L, value);
  if (vector_length(gravity) > STRONGEST_GRAVITY) arg_fail(L, value, "may be up to 10,000 long");
  physics_set_gravity(physics_of(L), gravity);
}

const Member SCENE_BODY_MEMBERS[] = {{"gravity", .get = get_gravity, .set = set_gravity}, {0}};
