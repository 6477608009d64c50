// The properties that only some kinds of node have, apart from lights, labels, panels and lines.
#include "script/bind/core/named_args.h"
#include "script/bind/core/resource_ref.h"
#include "script/bind/node/node.h"

static const char *const FACES[] = {"right", "left", "top", "bottom", "front", "back", NULL};

enum { MOST_ATLAS_CELLS = 1024 }; // along a side

static NodeExtra *extra_of(lua_State *L) { return scene_of(L)->details.items[node_self(L)].extra; }
static bool is_flat(lua_State *L) { return kind_is_flat(node_kind(L, node_self(L))); }

static void change_guide(lua_State *L, GuideSize guide) {
  vm_check(L, node_set_guide(scene_of(L), node_self(L), guide, vm_error(L)));
}

static void get_step(lua_State *L) { push_float(L, extra_of(L)->guide.step); }

static void set_step(lua_State *L, Arg value) {
  float step = (float)read_within(L, value, &RANGE_POSITIVE);
  change_guide(L, (GuideSize){extra_of(L)->guide.size, step});
}

static void get_size(lua_State *L) {
  if (is_flat(L))
    flat_get_size(L);
  else
    push_float(L, extra_of(L)->guide.size);
}

static void set_size(lua_State *L, Arg value) {
  if (is_flat(L)) {
    flat_set_size(L, value);
  } else {
    float size = (float)read_within(L, value, &RANGE_NOT_NEGATIVE);
    change_guide(L, (GuideSize){size, extra_of(L)->guide.step});
  }
}

// The faces take the cells in order, and start again if there are fewer than six.
static Atlas atlas_in_order(int columns, int rows) {
  Atlas atlas = {columns, rows, {0}};
  for (int face = 0; face < FACE_COUNT; face++) atlas.cells[face] = face % (columns * rows);
  return atlas;
}

static void change_atlas(lua_State *L, Atlas atlas) {
  vm_check(L, node_set_atlas(scene_of(L), node_self(L), &atlas, vm_error(L)));
}

static void get_atlas(lua_State *L) {
  refuse_changing_copy(L, "atlas", "write node.atlas = {columns, rows}");
  Atlas atlas = node_atlas(scene_of(L), node_self(L));
  push_integers(L, atlas.columns, atlas.rows);
}

static void set_atlas(lua_State *L, Arg value) {
  static const Tuple GRID = {
      2, 2, {"columns", "rows"}, "{columns, rows} (the cells go in faces)", .closed = true};
  int sides[2] = {1, 1};
  if (!lua_isnil(L, value.index)) read_sides(L, value, &GRID, MOST_ATLAS_CELLS, sides);
  change_atlas(L, atlas_in_order(sides[0], sides[1]));
}

static void get_faces(lua_State *L) {
  refuse_changing_copy(L, "faces", "write node.faces = {top = 2}");
  Atlas atlas = node_atlas(scene_of(L), node_self(L));
  lua_createtable(L, 0, FACE_COUNT);
  for (int face = 0; face < FACE_COUNT; face++) {
    lua_pushinteger(L, atlas.cells[face] + 1);
    lua_setfield(L, -2, FACES[face]);
  }
}

static void set_faces(lua_State *L, Arg value) {
  int first = named_args_push(L, value, FACES);
  Atlas atlas = node_atlas(scene_of(L), node_self(L));
  atlas = atlas_in_order(atlas.columns, atlas.rows);
  for (int face = 0; face < FACE_COUNT; face++)
    if (!lua_isnil(L, first + face))
      atlas.cells[face] = read_integer(L, ARG(first + face, FACES[face]), 1, INT32_MAX) - 1;
  for (int face = 0; atlas.columns * atlas.rows == 1 && face < FACE_COUNT; face++)
    if (atlas.cells[face] > 0) vm_fail(L, "faces picks cells of an atlas, so set atlas first");
  lua_settop(L, first - 1);
  change_atlas(L, atlas);
}

static void get_round(lua_State *L) {
  if (is_flat(L))
    panel_get_round(L);
  else
    push_float(L, node_round(scene_of(L), node_self(L)));
}

static void set_round(lua_State *L, Arg value) {
  if (is_flat(L)) {
    panel_set_round(L, value);
  } else {
    float radius = (float)read_within(L, value, &RANGE_NOT_NEGATIVE);
    vm_check(L, node_set_round(scene_of(L), node_self(L), radius, vm_error(L)));
  }
}

static void *find_mesh(lua_State *L) { return node_mesh(scene_of(L), node_self(L)); }
static void get_mesh(lua_State *L) { ref_push(L, CLASS_MESH, find_mesh); }

static void set_mesh(lua_State *L, Arg value) {
  Mesh *mesh = lua_isnil(L, value.index) ? NULL : ref_read(L, value, CLASS_MESH);
  if (mesh) ref_pin(L, value.index);
  vm_check(L, node_set_mesh(scene_of(L), node_self(L), mesh, vm_error(L)));
}

const Member NODE_KIND_MEMBERS[] = {
    {"mesh", .get = get_mesh, .set = set_mesh, .kinds = KIND(SHAPE)},
    {"file", .get = model_get_file, .set = model_set_file, .kinds = KIND(MODEL)},
    {"atlas", .get = get_atlas, .set = set_atlas, .kinds = KIND(CUBE)},
    {"faces", .get = get_faces, .set = set_faces, .kinds = KIND(CUBE)},
    {"round", .get = get_round, .set = set_round, .kinds = KIND(CUBE) | KIND(PANEL)},
    {"step", .get = get_step, .set = set_step, .kinds = KIND(GRID)},
    {"size", .get = get_size, .set = set_size,
     .kinds = KIND(AXES) | KIND(GRID) | KIND(LABEL) | KIND(PANEL)},
    {0},
};
