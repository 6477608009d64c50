// A glTF node has no colour of its own, so each colour that a material is seen in makes a material.
#pragma once

#include "export/glb/textures.h"

typedef enum { PART_TRIANGLES, PART_EDGES, PART_LINES, PART_POINTS, PART_COUNT } MeshPart;

typedef struct {
  long index;
  bool has_picture;
  bool has_tangents;
  int uv_sets[MAP_COUNT]; // the number of each map's TEXCOORD; those above 0 are its own
  CellLayout layout;
} GlbMaterial;

// For one part of the mesh of a node that has one.
GlbMaterial glb_material(GlbWriter *writer, NodeIndex node, MeshPart part);
