// What kind a light is, and the properties that suit each kind.
#include "script/bind/node/node.h"

static const char *const KINDS[] = {"directional", "point", "spot", NULL};
static const Range CONE = {0.1, 180, "from 0.1 to 180 degrees"};
static const Range SOFTNESS = {0, 1, "from 0 to 1"};

static Light *light_at(lua_State *L, NodeIndex node) {
  return &scene_of(L)->details.items[node].extra->light;
}

static Light *self(lua_State *L) { return light_at(L, node_self(L)); }
static void *light_of(lua_State *L) { return self(L); }

static bool is_decided(const Light *light) {
  return light->has_own_kind || light->has_own_direction;
}

static void change_kind(lua_State *L, Light *light, LightKind kind) {
  if (kind == LIGHT_SPOT && !light->has_own_direction) light->direction = VEC3(0, -1, 0);
  field_store(L, &light->kind, &kind, sizeof kind);
}

void light_check_placed(lua_State *L, NodeIndex node) {
  Light *light = light_at(L, node);
  if (!is_decided(light))
    change_kind(L, light, LIGHT_POINT);
  else if (light->kind == LIGHT_DIRECTIONAL && !light->has_own_direction)
    refuse_no_effect(L, "a position does not aim a directional light; give it a direction");
}

// Every node tells its kind, but only a light's is a choice.
static void get_kind(lua_State *L) {
  NodeKind kind = node_kind(L, node_self(L));
  lua_pushstring(L, kind == NODE_LIGHT ? KINDS[self(L)->kind] : NODE_KIND_NAMES[kind]);
}

static void set_kind(lua_State *L, Arg value) {
  NodeKind own = node_kind(L, node_self(L));
  if (own != NODE_LIGHT) vm_fail(L, "%s.kind is read only", NODE_KIND_NAMES[own]);
  change_kind(L, self(L), read_choice(L, value, KINDS));
  self(L)->has_own_kind = true;
}

static void set_direction(lua_State *L, Arg value) {
  vec3s direction = read_direction(L, value);
  Light *light = self(L);
  if (!is_decided(light) && light->range == 0) change_kind(L, light, LIGHT_DIRECTIONAL);
  if (light->kind == LIGHT_POINT)
    refuse_no_effect(L, "a point light has no use for a direction, as it shines every way");
  light->has_own_direction = true;
  field_store(L, &light->direction, &direction, sizeof direction);
}

static void get_range(lua_State *L) {
  if (self(L)->range == 0)
    lua_pushnil(L);
  else
    push_float(L, self(L)->range);
}

static void set_range(lua_State *L, Arg value) {
  float range = lua_isnil(L, value.index) ? 0 : (float)read_within(L, value, &RANGE_POSITIVE);
  Light *light = self(L);
  if (range > 0 && !is_decided(light)) change_kind(L, light, LIGHT_POINT);
  if (range > 0 && light->kind == LIGHT_DIRECTIONAL)
    refuse_no_effect(L,
                     "a directional light has no use for a range, which is for a point or a spot");
  field_store(L, &light->range, &range, sizeof range);
}

static Light *as_spot(lua_State *L) {
  Light *light = self(L);
  if (!light->has_own_kind) change_kind(L, light, LIGHT_SPOT);
  light->has_own_kind = true;
  if (light->kind != LIGHT_SPOT) refuse_no_effect(L, "only a spot has a use for cone and softness");
  return light;
}

static void set_cone(lua_State *L, Arg value) {
  float cone = (float)read_within(L, value, &CONE);
  check_degrees(L, value, cone);
  field_store(L, &as_spot(L)->cone, &cone, sizeof cone);
}

static void set_softness(lua_State *L, Arg value) {
  float softness = (float)read_within(L, value, &SOFTNESS);
  field_store(L, &as_spot(L)->softness, &softness, sizeof softness);
}

const Member NODE_LIGHT_MEMBERS[] = {
    {"kind", .get = get_kind, .set = set_kind},
    {"cone", FIELD(light_of, Light, cone), .set = set_cone, .kinds = KIND(LIGHT)},
    {"softness", FIELD(light_of, Light, softness), .set = set_softness, .kinds = KIND(LIGHT)},
    {"direction", FIELD(light_of, Light, direction), .set = set_direction, .kinds = KIND(LIGHT)},
    {"intensity", FIELD(light_of, Light, intensity), .range = &RANGE_NOT_NEGATIVE,
     .kinds = KIND(LIGHT)},
    {"range", .get = get_range, .set = set_range, .kinds = KIND(LIGHT)},
    {"shadows", FIELD(light_of, Light, shadows), .kinds = KIND(LIGHT)},
    {0},
};
