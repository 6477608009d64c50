// The lists that a mesh is made from, in memory that Lua owns.
#pragma once

#include "script/bind/core/named_args.h"

typedef enum {
  LIST_POSITIONS,
  LIST_NORMALS,
  LIST_UVS,
  LIST_COLORS,
  LIST_INDICES,
  LIST_COUNT
} ListKind;

// A userdata whose items are of the type that MeshLists has for that kind.
typedef struct {
  size_t count;
  unsigned char items[];
} MeshList;

// Each pushes the list.
MeshList *list_create(lua_State *L, ListKind kind, uint64_t count); // unfilled
MeshList *list_from_geometry(lua_State *L, ListKind kind, const Geometry *geometry);
// `vertex_count` tells whether a flat list of colours has alphas.
MeshList *list_read(lua_State *L, ListKind kind, Arg arg, size_t vertex_count, int first_index);

// Where some numbers lie in a flat list that has `stride` of them for each vertex.
typedef struct {
  size_t first, width, stride;
} Columns;

// These take a list that has been checked with read_list.
MeshList *list_read_columns(lua_State *L, ListKind kind, Arg arg, Columns columns);
void floats_read_columns(lua_State *L, Arg arg, Columns columns, size_t vertex_count,
                         float *values);
