// Meshes, from lists and from functions.
#include "scene/geometry/geometry.h"
#include "script/bind/resource/mesh_input.h"
#include "script/bind/resource/resource.h"

// The lists come first, in the order of ListKind.
enum { NAMED_MODE = LIST_COUNT, NAMED_ATTRIBUTES, NAMED_VERTICES, NAMED_LAYOUT, NAMED_FIRST_INDEX };
static const char *const ARG_NAMES[] = {"positions", "normals",     "uvs",        "colors",
                                        "indices",   "mode",        "attributes", "vertices",
                                        "layout",    "first_index", NULL};
static const char *const MODES[] = {"triangles", "strip", "lines", "line_strip", "points", NULL};

enum { DEFAULT_CELLS = 32, MOST_CELLS = 1 << 20 };

static Mesh *self(lua_State *L) { return ref_self(L, CLASS_MESH); }

// NULL for the mesh of a model. Pushes one value, which keeps it alive.
static const MeshInput *push_input(lua_State *L) {
  self(L);
  lua_getiuservalue(L, 1, 1);
  return lua_touserdata(L, -1);
}

static MeshInput *input_create(lua_State *L) {
  MeshInput *input = lua_newuserdatauv(L, sizeof *input, INPUT_LAYOUT);
  *input = (MeshInput){.first_index = 1};
  return input;
}

static Geometry *input_to_geometry(const MeshInput *input, size_t memory, Error *error) {
  const void *items[LIST_COUNT];
  for (int kind = 0; kind < LIST_COUNT; kind++)
    items[kind] = input->lists[kind] ? input->lists[kind]->items : NULL;
  if (input->columns)
    return geometry_from_surface(items[LIST_POSITIONS], input->columns, input->rows, memory, error);
  NamedAttribute attributes[NAMED_ATTRIBUTE_LIMIT];
  MeshLists lists = {
      .mode = input->mode,
      .vertex_count = input_vertex_count(input),
      .positions = items[LIST_POSITIONS],
      .normals = items[LIST_NORMALS],
      .uvs = items[LIST_UVS],
      .colors = items[LIST_COLORS],
      .indices = items[LIST_INDICES],
      .index_count = items[LIST_INDICES] ? input->lists[LIST_INDICES]->count : 0,
      .counts_from_zero = input->first_index == 0,
      .attributes = attributes,
  };
  for (int i = 0; i < NAMED_ATTRIBUTE_LIMIT; i++)
    if (input->attributes[i]) attributes[lists.attribute_count++] = input->attributes[i]->attribute;
  return geometry_from_lists(&lists, memory, error);
}

// Gives the ref at index 1, empty or not, the input on top of the stack, and returns it.
static int build(lua_State *L) {
  ResourceRef *ref = lua_touserdata(L, 1);
  const MeshInput *input = lua_touserdata(L, -1);
  Scene *scene = scene_of(L);
  refs_make_room(L, (uint64_t)input_vertex_count(input) * 2 * sizeof(Vertex));
  Geometry *geometry = input_to_geometry(input, budget_left(scene->budget), vm_error(L));
  vm_check(L, geometry);
  Mesh *old = (Mesh *)ref->resource;
  Mesh *made = old ? NULL : mesh_create(&scene->resources, geometry, vm_error(L));
  bool done = old ? mesh_set_geometry(old, geometry, vm_error(L)) : made != NULL;
  geometry_release(geometry);
  vm_check(L, done);
  lua_setiuservalue(L, 1, 1);
  lua_settop(L, 1);
  if (made) ref_adopt(L, made);
  return 1;
}

static bool layout_has(const VertexLayout *layout, ListKind kind) {
  for (size_t i = 0; i < layout->count; i++)
    if (layout->parts[i].kind == kind) return true;
  return false;
}

// Reads the options that start at `options` into the input on top of the stack.
static void input_read(lua_State *L, int args) {
  MeshInput *input = lua_touserdata(L, -1);
  if (!lua_isnil(L, args + NAMED_MODE))
    input->mode = read_choice(L, ARG(args + NAMED_MODE, "mode"), MODES);
  if (!lua_isnil(L, args + NAMED_FIRST_INDEX))
    input->first_index = read_integer(L, ARG(args + NAMED_FIRST_INDEX, "first_index"), 0, 1);
  if (!lua_isnil(L, args + NAMED_LAYOUT) && lua_isnil(L, args + NAMED_VERTICES))
    vm_fail(L, "a layout tells what is in vertices = {...}, which are missing");
  input_read_layout(L, ARG(args + NAMED_LAYOUT, "layout"));
  input_read_vertices(L, ARG(args + NAMED_VERTICES, "vertices"));
  for (int kind = 0; kind < LIST_COUNT; kind++) {
    Arg arg = ARG(args + kind, ARG_NAMES[kind]);
    if (lua_isnil(L, arg.index)) continue;
    if (!lua_isnil(L, args + NAMED_VERTICES) && layout_has(input->layout, kind))
      vm_fail(L, "%s are given twice, since the layout has them too", arg.name);
    if (lua_toboolean(L, arg.index))
      list_read(L, kind, arg, input_vertex_count(input), input->first_index);
    else
      lua_pushnil(L);
    input_take(L, kind);
  }
  if (!input->lists[LIST_POSITIONS]) vm_fail(L, "a mesh needs positions");
  for (int kind = LIST_NORMALS; kind <= LIST_COLORS; kind++) {
    const MeshList *list = input->lists[kind];
    if (!list || list->count == input_vertex_count(input)) continue;
    vm_fail(L, "there are %zu positions but %zu %s%s", input_vertex_count(input), list->count,
            ARG_NAMES[kind],
            lua_isnil(L, args + kind) ? " from before; give new ones, or false to drop them" : "");
  }
  input_read_attributes(L, ARG(args + NAMED_ATTRIBUTES, "attributes"));
}

static int construct_mesh(lua_State *L) {
  limit_arguments(L, 1, "mesh(lists)");
  lua_settop(L, 1);
  ref_create(L, CLASS_MESH);
  lua_insert(L, 1);
  int args = named_args_push(L, ARG(2, "mesh"), ARG_NAMES);
  input_create(L);
  input_read(L, args);
  return build(L);
}

static vec3s evaluate(lua_State *L, double u, double v) {
  int first = lua_gettop(L) + 1;
  vm_poll(L);
  lua_pushvalue(L, 2);
  lua_pushnumber(L, u);
  lua_pushnumber(L, v);
  lua_call(L, 2, 4);
  bool whole = lua_istable(L, first) || lua_isuserdata(L, first);
  if (!lua_isnil(L, first + (whole ? 1 : 3)))
    vm_fail(L, "a surface's function must return x, y, z or one vector, and nothing more");
  vec3s point;
  if (whole) {
    point = read_vector(L, ARG(first, "a surface's point"));
  } else {
    for (int i = 0; i < 3; i++) {
      if (lua_type(L, first + i) != LUA_TNUMBER)
        vm_fail(L, "a surface's function must return x, y, z, but its %c at u = %g, v = %g is %s",
                'x' + i, u, v, describe_value(L, first + i).text);
      double part = lua_tonumber(L, first + i);
      if (!fits_float(part)) vm_fail(L, "the surface is not finite at u = %g, v = %g", u, v);
      point.raw[i] = (float)part;
    }
  }
  lua_settop(L, first - 1);
  return point;
}

// From the function at index 2, and the numbers of cells after it.
static int build_surface(lua_State *L, size_t columns, size_t rows) {
  read_function(L, ARG(2, "a surface"));
  if (!lua_isnoneornil(L, 3)) columns = rows = (size_t)read_integer(L, ARG(3, "nu"), 1, MOST_CELLS);
  if (!lua_isnoneornil(L, 4)) rows = (size_t)read_integer(L, ARG(4, "nv"), 1, MOST_CELLS);
  uint64_t count = (uint64_t)(columns + 1) * (rows + 1);
  refs_make_room(L, count * sizeof(Vertex));
  if (count * sizeof(Vertex) > budget_left(scene_of(L)->budget))
    vm_fail(L, "out of memory: a surface of %zu by %zu cells is too large%s", columns, rows,
            SEE_OPTION("--memory"));
  MeshInput *input = input_create(L);
  input->columns = columns;
  input->rows = rows;
  vec3s *point = (vec3s *)list_create(L, LIST_POSITIONS, count)->items;
  for (size_t row = 0; row <= rows; row++)
    for (size_t column = 0; column <= columns; column++)
      *point++ = evaluate(L, (double)column / (double)columns, (double)row / (double)rows);
  input_take(L, LIST_POSITIONS);
  return build(L);
}

static int construct_surface(lua_State *L) {
  limit_arguments(L, 3, "surface(point, nu, nv)");
  lua_settop(L, 3);
  ref_create(L, CLASS_MESH);
  lua_insert(L, 1);
  return build_surface(L, DEFAULT_CELLS, DEFAULT_CELLS);
}

// Pushes a input for the mesh as it is. A surface or a model's mesh becomes plain triangles.
static MeshInput *input_copy(lua_State *L) {
  const MeshInput *old = push_input(L);
  MeshInput *input = input_create(L);
  if (old && !old->columns) {
    *input = *old;
    for (int value = 1; value <= INPUT_LAYOUT; value++) {
      lua_getiuservalue(L, -2, value);
      lua_setiuservalue(L, -2, value);
    }
    return input;
  }
  for (int kind = 0; kind < LIST_COUNT; kind++) {
    if (kind == LIST_NORMALS) continue;
    list_from_geometry(L, kind, self(L)->geometry);
    input_take(L, kind);
  }
  return input;
}

static bool only_positions(lua_State *L, int args) {
  for (int place = LIST_NORMALS; place <= NAMED_FIRST_INDEX; place++)
    if (!lua_isnil(L, args + place)) return false;
  return !lua_isnil(L, args + LIST_POSITIONS);
}

static int call_update(lua_State *L) {
  if (lua_istable(L, 2)) limit_arguments(L, 2, "mesh:update(lists)");
  limit_arguments(L, 4, "mesh:update(point, nu, nv)");
  lua_settop(L, 4);
  const MeshInput *old = push_input(L);
  bool was_surface = old && old->columns;
  if (lua_isfunction(L, 2))
    return build_surface(L, was_surface ? old->columns : DEFAULT_CELLS,
                         was_surface ? old->rows : DEFAULT_CELLS);
  read_table(L, ARG(2, "what to update"));
  int args = named_args_push(L, ARG(2, "update"), ARG_NAMES);
  if (was_surface && only_positions(L, args)) {
    MeshInput *input = input_create(L);
    input_read(L, args);
    if (input_vertex_count(input) != input_vertex_count(old))
      vm_fail(L, "this surface has %zu positions, not %zu; give it a function to change its size",
              input_vertex_count(old), input_vertex_count(input));
    input->columns = old->columns;
    input->rows = old->rows;
  } else {
    input_copy(L);
    input_read(L, args);
  }
  return build(L);
}

static void get_mode(lua_State *L) {
  const MeshInput *input = push_input(L);
  const char *mode = MODES[input ? input->mode : MESH_TRIANGLES];
  lua_pop(L, 1);
  lua_pushstring(L, mode);
}

static void get_vertex_count(lua_State *L) {
  const MeshInput *input = push_input(L);
  size_t count = input ? input_vertex_count(input) : self(L)->geometry->vertex_count;
  lua_pop(L, 1);
  lua_pushinteger(L, (lua_Integer)count);
}

static const Member MEMBERS[] = {
    {"mode", .get = get_mode},
    {"vertex_count", .get = get_vertex_count},
    {"update", .method = call_update},
    {0},
};

const Class MESH_CLASS = {CLASS_MESH,
                          "mesh",
                          .members = {MEMBERS},
                          .metamethods = REF_METAMETHODS,
                          .globals = {{"mesh", construct_mesh}, {"surface", construct_surface}},
                          .hint = "; change it with mesh:update{positions = ...}"};
