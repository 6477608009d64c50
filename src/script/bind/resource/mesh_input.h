// What a mesh was made from. Its ref keeps that, so that `update` needs only the lists that change.
#pragma once

#include "script/bind/resource/mesh_lists.h"

// A userdata, which a NamedAttribute's values point into.
typedef struct {
  NamedAttribute attribute;
  size_t vertex_count;
  float values[];
} AttributeList;

// One part of each vertex in an interleaved list.
typedef struct {
  char name[ATTRIBUTE_NAME_SIZE];
  ListKind kind; // LIST_COUNT for a named attribute
  size_t width;
} LayoutPart;

enum { LAYOUT_PART_LIMIT = LIST_INDICES + NAMED_ATTRIBUTE_LIMIT };

// A userdata.
typedef struct {
  LayoutPart parts[LAYOUT_PART_LIMIT];
  size_t count, stride;
} VertexLayout;

// A userdata whose user values are all that it points at, in this order.
typedef struct {
  MeshMode mode;
  int first_index;
  size_t columns, rows; // of a surface, which has only positions; else 0
  const MeshList *lists[LIST_COUNT];
  const AttributeList *attributes[NAMED_ATTRIBUTE_LIMIT]; // any may be NULL
  const VertexLayout *layout;
} MeshInput;

enum {
  INPUT_FIRST_ATTRIBUTE = LIST_COUNT + 1,
  INPUT_LAYOUT = INPUT_FIRST_ATTRIBUTE + NAMED_ATTRIBUTE_LIMIT,
};

static inline size_t input_vertex_count(const MeshInput *input) {
  return input->lists[LIST_POSITIONS] ? input->lists[LIST_POSITIONS]->count : 0;
}

// Pops a list or nil into the input below it.
static inline void input_take(lua_State *L, ListKind kind) {
  ((MeshInput *)lua_touserdata(L, -2))->lists[kind] = lua_touserdata(L, -1);
  lua_setiuservalue(L, -2, (int)kind + 1);
}

// Each reads an option, which may be nil, into the input on top of the stack. `vertices` go by the
// layout, and attributes by the positions, that it has.
void input_read_layout(lua_State *L, Arg layout);
void input_read_vertices(lua_State *L, Arg vertices);
void input_read_attributes(lua_State *L, Arg attributes);
