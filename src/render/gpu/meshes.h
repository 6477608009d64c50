// Geometry on the GPU, each topology uploaded when it is first drawn.
#pragma once

#include "render/gpu/cache.h"
#include "render/gpu/data_texture.h"
#include "scene/geometry/geometry.h"
#include "scene/material/shader.h"

typedef enum {
  TOPOLOGY_TRIANGLES,
  TOPOLOGY_EDGES,
  TOPOLOGY_LINES,
  TOPOLOGY_POINTS,
  TOPOLOGY_COUNT
} Topology;

// How many indices the geometry has of that topology.
size_t topology_size(const Geometry *geometry, Topology topology);

// Binds the mesh's vertices, and that topology's indices to the bound vertex array.
bool mesh_bind_buffers(GpuCache *meshes, const Geometry *geometry, Topology topology, Error *error);
// Then these feed a vertex shader's input at `location` from those vertices.
bool mesh_feed(GpuCache *meshes, const Geometry *geometry, Attribute attribute, GLuint location,
               Error *error);
// `type` is the input's: GL_FLOAT, GL_INT or GL_UNSIGNED_INT.
bool mesh_feed_named(GpuCache *meshes, const Geometry *geometry, const NamedAttribute *attribute,
                     GLenum type, GLuint location, Error *error);

// Binds the same as data textures, for shaders/line.vert.
bool mesh_bind_lines(GpuCache *meshes, const Driver *driver, const Geometry *geometry,
                     Topology topology, Error *error);
