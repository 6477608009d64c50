// Draws a scene's nodes from one viewpoint: the camera's, or a light's for its shadows.
#pragma once

#include "render/plan.h"
#include "render/programs.h"

// All that drawing nodes needs, and keeps from frame to frame.
typedef struct {
  Textures textures;
  GpuCache meshes;
  Programs programs;
  Instances instances;
  Plan plan;
  GLuint vertex_array, cube_indices[2], frame_block;
  size_t draw_calls, drawn_nodes;
  bool in_software;
  size_t unflushed_vertices, flush_count;
  GLsync fences[10]; // of the last flushes
} Surfaces;

typedef struct {
  Scene *scene;
  mat4s view, projection;
  vec2s viewport; // in real pixels
  float pixel_ratio;
  bool shadows_only;
  unsigned light_features; // for lit materials
} SurfacePass;

void surfaces_init(Surfaces *surfaces);
void surfaces_free(Surfaces *surfaces);

// Draws into the bound framebuffer. After a failure the rest is still drawn.
bool surfaces_draw(Surfaces *surfaces, const SurfacePass *pass, Error *error);
