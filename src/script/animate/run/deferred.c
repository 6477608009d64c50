#include "script/animate/run/deferred.h"

#include "script/bind/node/node.h"

static vec3s with_parts(vec3s vector, Trait first, Traits left, const Column *results,
                        size_t lane) {
  for (unsigned i = 0; i < 3; i++)
    if (left >> (first + i) & 1) vector.raw[i] = (float)column_at(results[first + i], lane);
  return vector;
}

static void store_traits(lua_State *L, NodeIndex node, Traits left, const Column *results,
                         size_t lane) {
  Scene *scene = scene_of(L);
  if (left & (TRAITS_POSITION | TRAITS_SHAPE)) {
    Pose pose = node_pose(scene, node);
    pose.position = with_parts(pose.position, TRAIT_POSITION, left, results, lane);
    pose.rotation = with_parts(pose.rotation, TRAIT_ROTATION, left, results, lane);
    pose.scale = with_parts(pose.scale, TRAIT_SCALE, left, results, lane);
    node_set_pose(scene, node, &pose);
  }
  if (left >> TRAIT_ANGLE & 1)
    node_set_turn(scene, node, column_at(results[TRAIT_ANGLE], lane),
                  scene->nodes.items[node].spin);
  // A group hands even the colour that it has on to its nodes, but only where that is set.
  if (left & TRAITS_COLOR && column_at(results[RESULT_COLORED], lane) != 0) {
    vec3s rgb = with_parts(glms_vec3_zero(), TRAIT_RGB, left, results, lane);
    node_apply_color(L, node,
                     (Color){rgb.x, rgb.y, rgb.z, (float)column_at(results[TRAIT_ALPHA], lane)});
  }
  if (left >> TRAIT_VISIBLE & 1)
    vm_check(L, node_set_visible(scene, node, column_at(results[TRAIT_VISIBLE], lane) != 0,
                                 vm_error(L)));
}

// From a type and its numbers.
static void push_result(lua_State *L, const Column *result, size_t lane) {
  double first = column_at(result[1], lane);
  switch ((Type)column_at(result[0], lane)) {
  case TYPE_FLOAT: lua_pushnumber(L, first); break;
  case TYPE_INTEGER: lua_pushinteger(L, (lua_Integer)first); break;
  case TYPE_BOOLEAN: lua_pushboolean(L, first != 0); break;
  case TYPE_VECTOR:
    value_push(L, CLASS_VEC3,
               (double[]){first, column_at(result[2], lane), column_at(result[3], lane)});
    break;
  default: lua_pushnil(L);
  }
}

// The stack has the table of data tables at `tables`, and after that the keys.
static void store_data(lua_State *L, int tables, int key_count, NodeIndex node,
                       const Column *results, size_t lane) {
  bool has_table = false;
  for (int key = 1; key <= key_count; key++, results += RESULTS_PER_KEY) {
    if (column_at(results[0], lane) == TYPE_COUNT) continue;
    if (!has_table && lua_rawgeti(L, tables, node) == LUA_TNIL) {
      lua_newtable(L);
      lua_copy(L, -1, -2);
      node_set_entry(L, TABLE_DATA, node);
    }
    has_table = true;
    lua_pushvalue(L, tables + key);
    push_result(L, results, lane);
    lua_rawset(L, -3);
  }
  if (has_table) lua_pop(L, 1);
}

void deferred_store(lua_State *L, const Runner *runner) {
  int key_count = (int)runner->compiled->data_keys.count;
  luaL_checkstack(L, key_count + LUA_MINSTACK, NULL);
  int tables = push_table(L, TABLE_DATA);
  for (int i = 0; i < key_count; i++) key_push(L, runner->compiled->data_keys.items[i]);
  for (size_t i = 0; i < runner->outcomes.count; i++) {
    Outcome outcome = runner->outcomes.items[i];
    if (!outcome.has_deferred) continue;
    const CrowdBlock *block = &runner->crowd->blocks.items[i];
    Column results[MOST_RESULTS];
    runner_deferred_results(runner, i, results);
    vm_poll(L);
    for (size_t lane = 0; lane < block->count; lane++) {
      if (outcome.left) store_traits(L, block->nodes[lane], outcome.left, results, lane);
      inputs_prefetch_data(runner->inputs, i * LANE_BLOCK + lane);
      store_data(L, tables, key_count, block->nodes[lane], results + RESULT_DATA, lane);
    }
  }
  lua_settop(L, tables - 1);
}
