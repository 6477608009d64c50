// Geometry on the GPU, each part uploaded when it is first drawn.
#pragma once

#include "render/gpu.h"

typedef enum { PART_TRIANGLES, PART_EDGES, PART_LINES, PART_POINTS, PART_COUNT } Part;

typedef struct {
  Cached cached;
  TexelBuffer vertices;
  TexelBuffer indices[PART_COUNT];
} GpuMesh;

void meshes_init(GpuCache *meshes);

// How many indices the part has.
size_t part_size(const Geometry *geometry, Part part);

// With that part uploaded. NULL if memory runs out.
const GpuMesh *meshes_get(GpuCache *meshes, const Geometry *geometry, Part part);

// Feeds a vertex shader's input at `location` from the mesh, through the bound vertex array.
void mesh_feed(const GpuMesh *mesh, Attribute attribute, GLuint location);
