// Where a node is.
#include "script/bind/node/node.h"

static void *spot_of(lua_State *L) { return &scene_of(L)->spots.items[node_self(L)]; }
static void *detail_of(lua_State *L) { return &scene_of(L)->details.items[node_self(L)]; }
static void *turn_of(lua_State *L) { return &scene_of(L)->nodes.items[node_self(L)]; }

static void change_pose(lua_State *L, size_t offset, vec3s value) {
  NodeIndex node = node_self(L);
  Pose pose = node_pose(scene_of(L), node);
  memcpy((char *)&pose + offset, &value, sizeof value);
  node_set_pose(scene_of(L), node, &pose);
}

static inline void set_coordinate(lua_State *L, int axis, Arg value) {
  float coordinate = read_float(L, value);
  NodeIndex node = node_self(L);
  vec3s position = scene_of(L)->spots.items[node].position;
  position.raw[axis] = coordinate;
  node_check_placed(L, node);
  node_set_position(scene_of(L), node, position);
}

static void set_x(lua_State *L, Arg value) { set_coordinate(L, 0, value); }
static void set_y(lua_State *L, Arg value) { set_coordinate(L, 1, value); }
static void set_z(lua_State *L, Arg value) { set_coordinate(L, 2, value); }

static void set_position(lua_State *L, Arg value) {
  vec3s position = read_vector(L, value);
  NodeIndex node = node_self(L);
  node_check_placed(L, node);
  node_set_position(scene_of(L), node, position);
}

static void set_rotation(lua_State *L, Arg value) {
  static const Tuple EULER = {
      3, 3, {"x", "y", "z"}, "a vector of angles such as {0, 45, 0}", .false_keys = {"w", "order"}};
  double parts[3] = {0};
  read_tuple(L, value, &EULER, parts);
  vec3s rotation = VEC3((float)parts[0], (float)parts[1], (float)parts[2]);
  for (int i = 0; i < 3; i++) check_degrees(L, value, rotation.raw[i]);
  change_pose(L, offsetof(Pose, rotation), rotation);
}

static void set_axis(lua_State *L, Arg value) {
  change_pose(L, offsetof(Pose, axis), read_direction(L, value));
}

static void set_scale(lua_State *L, Arg value) {
  change_pose(L, offsetof(Pose, scale), read_scale(L, value));
}

static void get_angle(lua_State *L) { lua_pushnumber(L, node_angle(scene_of(L), node_self(L))); }

static void set_angle(lua_State *L, Arg value) {
  double angle = read_degrees(L, value);
  node_set_angle(scene_of(L), node_self(L), angle);
}

static void set_spin(lua_State *L, Arg value) {
  double spin = read_degrees(L, value);
  node_set_spin(scene_of(L), node_self(L), spin);
}

static void get_matrix(lua_State *L) {
  push_matrix(L, node_local_matrix(scene_of(L), node_self(L)));
}

// Nil ends the override.
static void set_matrix(lua_State *L, Arg value) {
  Scene *scene = scene_of(L);
  NodeIndex node = node_self(L);
  if (lua_isnil(L, value.index)) {
    node_set_position(scene, node, scene->spots.items[node].position);
    return;
  }
  mat4s matrix = read_matrix(L, value);
  bool same =
      scene->nodes.items[node].has_matrix && matrix_equal(matrix, node_local_matrix(scene, node));
  if (!same) vm_check(L, node_set_matrix(scene, node, matrix, vm_error(L)));
}

static mat4s world_of(lua_State *L) { return node_world_matrix_cached(scene_of(L), node_self(L)); }

static void push_axis(lua_State *L, vec3s own) {
  push_vector(L, vector_unit(matrix_direction(world_of(L), own)));
}

static void get_world_matrix(lua_State *L) { push_matrix(L, world_of(L)); }
static void get_world_position(lua_State *L) { push_vector(L, glms_vec3(world_of(L).col[3])); }
static void get_forward(lua_State *L) { push_axis(L, VEC3(0, 0, -1)); }
static void get_right(lua_State *L) { push_axis(L, VEC3(1, 0, 0)); }
static void get_up(lua_State *L) { push_axis(L, VEC3(0, 1, 0)); }

// Each method checks its node first, so that a missing colon is the mistake that is reported.

static int call_move(lua_State *L) {
  limit_arguments(L, 2, "node:move({x, y, z})");
  node_self(L);
  vec3s offset = read_vector(L, ARG(2, "the offset"));
  vec3s end = glms_vec3_add(((const NodeSpot *)spot_of(L))->position, offset);
  if (!glms_vec3_isvalid(end)) vm_fail(L, "this move takes the node to infinity");
  node_check_placed(L, node_self(L));
  if (!glms_vec3_eq(offset, 0)) node_move(scene_of(L), node_self(L), offset);
  return 0;
}

static int call_rotate(lua_State *L) {
  limit_arguments(L, 3, "node:rotate(angle, {x, y, z})");
  node_self(L);
  double angle = read_degrees(L, ARG(2, "the angle"));
  vec3s axis = lua_isnoneornil(L, 3) ? VEC3(0, 1, 0) : read_direction(L, ARG(3, "the axis"));
  if (angle != 0) node_rotate(scene_of(L), node_self(L), angle, axis);
  return 0;
}

static int call_look_at(lua_State *L) {
  limit_arguments(L, 2, "node:look_at({x, y, z})");
  if (lua_gettop(L) < 2) object_refuse_self(L, CLASS_NODE);
  Arg target = ARG(2, "the point");
  vec3s point = lua_islightuserdata(L, 2)
                    ? glms_vec3(node_world_matrix_cached(scene_of(L), read_node(L, target)).col[3])
                    : read_vector(L, target);
  if (kind_is_flat(node_kind(L, node_self(L)))) {
    refuse_no_effect(
        L, "a panel or a label faces the viewer by itself, and cannot look at anything else");
    return 0;
  }
  node_look_at(scene_of(L), node_self(L), point);
  return 0;
}

// A node that draws nothing is a point.
static int call_bounds(lua_State *L) {
  limit_arguments(L, 1, "node:bounds()");
  Box box = node_bounds_cached(scene_of(L), node_self(L));
  if (box_is_empty(box)) box.min = box.max = glms_vec3(world_of(L).col[3]);
  push_vector(L, box.min);
  push_vector(L, box.max);
  return 2;
}

const Member NODE_TRANSFORM_MEMBERS[] = {
    {"position", FIELD(spot_of, NodeSpot, position), .set = set_position},
    {"x", FIELD(spot_of, NodeSpot, position.x), .set = set_x},
    {"y", FIELD(spot_of, NodeSpot, position.y), .set = set_y},
    {"z", FIELD(spot_of, NodeSpot, position.z), .set = set_z},
    {"rotation", FIELD(detail_of, NodeDetail, rotation), .set = set_rotation},
    {"axis", FIELD(detail_of, NodeDetail, axis), .set = set_axis},
    {"angle", .get = get_angle, .set = set_angle},
    {"spin", FIELD(turn_of, Node, spin), .set = set_spin},
    {"scale", FIELD(detail_of, NodeDetail, scale), .set = set_scale},
    {"matrix", .get = get_matrix, .set = set_matrix, .overrides = 9},
    {"world_position", .get = get_world_position},
    {"world_matrix", .get = get_world_matrix},
    {"forward", .get = get_forward},
    {"right", .get = get_right},
    {"up", .get = get_up},
    {"move", .method = call_move},
    {"rotate", .method = call_rotate},
    {"look_at", .method = call_look_at},
    {"bounds", .method = call_bounds},
    {0},
};
