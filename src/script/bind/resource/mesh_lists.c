#include "script/bind/resource/mesh_lists.h"

#include <string.h>

static const struct {
  size_t size;
  size_t offset; // in a Vertex
  int width;     // how many numbers an item has in a flat list
} LAYOUTS[LIST_COUNT] = {
    {sizeof(vec3s), offsetof(Vertex, position), 3},
    {sizeof(vec3s), offsetof(Vertex, normal), 3},
    {sizeof(vec2s), offsetof(Vertex, uv), 2},
    {sizeof(Color), offsetof(Vertex, color), 3},
    {sizeof(uint32_t), 0, 1},
};

MeshList *list_create(lua_State *L, ListKind kind, uint64_t count) {
  MeshList *list = vm_push_block(L, sizeof *list + count * LAYOUTS[kind].size);
  list->count = (size_t)count;
  return list;
}

MeshList *list_from_geometry(lua_State *L, ListKind kind, const Geometry *geometry) {
  size_t size = LAYOUTS[kind].size;
  if (kind == LIST_INDICES) {
    MeshList *list = list_create(L, kind, geometry->triangles.count);
    memcpy(list->items, geometry->triangles.items, list->count * size);
    return list;
  }
  MeshList *list = list_create(L, kind, geometry->vertex_count);
  for (size_t i = 0; i < list->count; i++)
    memcpy(list->items + i * size, (const char *)&geometry->vertices[i] + LAYOUTS[kind].offset,
           size);
  return list;
}

// Pushes an entry of the list, counted from 0.
static Arg push_entry(lua_State *L, Arg list, size_t place) {
  vm_poll(L);
  lua_rawgeti(L, list.index, (lua_Integer)place + 1);
  return (Arg){list.name, lua_gettop(L), (int)place + 1};
}

static uint32_t read_index(lua_State *L, Arg entry, int first_index) {
  if (first_index > 0 && lua_type(L, entry.index) == LUA_TNUMBER &&
      lua_tonumber(L, entry.index) == 0)
    arg_fail(L, entry, "is 0, but indices count from 1, unless first_index = 0 is given");
  return (uint32_t)(read_integer(L, entry, first_index, INT32_MAX) - first_index);
}

static MeshList *read_flat_indices(lua_State *L, Arg arg, size_t length, int first_index) {
  MeshList *list = list_create(L, LIST_INDICES, length);
  for (size_t i = 0; i < length; i++) {
    ((uint32_t *)list->items)[i] = read_index(L, push_entry(L, arg, i), first_index);
    lua_pop(L, 1);
  }
  return list;
}

MeshList *list_read_columns(lua_State *L, ListKind kind, Arg arg, Columns columns) {
  MeshList *list = list_create(L, kind, lua_rawlen(L, arg.index) / columns.stride);
  for (size_t i = 0; i < list->count; i++) {
    float parts[4] = {0, 0, 0, 1};
    for (size_t part = 0; part < columns.width; part++) {
      Arg entry = push_entry(L, arg, i * columns.stride + columns.first + part);
      parts[part] = kind == LIST_COLORS ? read_color_part(L, entry, read_number(L, entry))
                                        : read_float(L, entry);
      lua_pop(L, 1);
    }
    memcpy(list->items + i * LAYOUTS[kind].size, parts, LAYOUTS[kind].size);
  }
  return list;
}

void floats_read_columns(lua_State *L, Arg arg, Columns columns, size_t vertex_count,
                         float *values) {
  for (size_t i = 0; i < vertex_count; i++) {
    for (size_t part = 0; part < columns.width; part++) {
      *values++ = read_float(L, push_entry(L, arg, i * columns.stride + columns.first + part));
      lua_pop(L, 1);
    }
  }
}

static void read_item(lua_State *L, ListKind kind, Arg entry, void *item) {
  static const Tuple UV = {2, 2, {"u", "v"}, .words = "a pair such as {0, 1}"};
  static const Tuple *const TUPLES[] = {&TUPLE_POINT, &TUPLE_VECTOR, &UV};
  if (kind == LIST_COLORS) {
    *(Color *)item = read_color(L, entry);
    return;
  }
  double parts[3] = {0};
  read_tuple(L, entry, TUPLES[kind], parts);
  for (int i = 0; i < LAYOUTS[kind].width; i++) ((float *)item)[i] = (float)parts[i];
}

// Indices as {{1, 2, 3}, ...}, or in pairs for lines.
static MeshList *read_index_groups(lua_State *L, Arg arg, size_t length, int first_index) {
  static const Tuple PAIR = {
      2, 2, {"a", "b"}, "a pair such as {1, 2}, like the first", .closed = true};
  static const Tuple TRIPLE = {
      3, 3, {"a", "b", "c"}, "a triangle such as {1, 2, 3}", .closed = true};
  bool paired = lua_rawgeti(L, arg.index, 1) == LUA_TTABLE && lua_rawlen(L, -1) == 2;
  lua_pop(L, 1);
  size_t width = paired ? 2 : 3;
  MeshList *list = list_create(L, LIST_INDICES, (uint64_t)length * width);
  for (size_t i = 0; i < length; i++) {
    double parts[3] = {0};
    Arg entry = push_entry(L, arg, i);
    read_tuple(L, entry, paired ? &PAIR : &TRIPLE, parts);
    for (size_t part = 0; part < width; part++) {
      lua_pushnumber(L, parts[part]);
      lua_replace(L, entry.index);
      ((uint32_t *)list->items)[i * width + part] = read_index(L, entry, first_index);
    }
    lua_pop(L, 1);
  }
  return list;
}

MeshList *list_read(lua_State *L, ListKind kind, Arg arg, size_t vertex_count, int first_index) {
  read_list(L, arg);
  if (lua_rawlen(L, arg.index) > INT32_MAX) arg_fail(L, arg, "has more than %d entries", INT32_MAX);
  size_t length = (size_t)lua_rawlen(L, arg.index);
  bool flat = lua_rawgeti(L, arg.index, 1) == LUA_TNUMBER;
  lua_pop(L, 1);
  if (kind == LIST_INDICES)
    return (flat ? read_flat_indices : read_index_groups)(L, arg, length, first_index);
  if (flat) {
    size_t width = kind == LIST_COLORS && length == 4 * vertex_count ? 4 : LAYOUTS[kind].width;
    if (length % width != 0)
      arg_fail(L, arg, "is a flat list of %zu numbers, but each vertex takes %zu", length, width);
    return list_read_columns(L, kind, arg, (Columns){0, width, width});
  }
  MeshList *list = list_create(L, kind, length);
  for (size_t i = 0; i < length; i++) {
    read_item(L, kind, push_entry(L, arg, i), list->items + i * LAYOUTS[kind].size);
    lua_pop(L, 1);
  }
  return list;
}
