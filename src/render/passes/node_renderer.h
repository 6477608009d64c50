// Turns the draws of a plan into OpenGL calls, for any pass that shows nodes.
#pragma once

#include "render/passes/depth_slice.h"
#include "render/passes/lights.h"
#include "render/plan/variant.h"
#include "render/programs/programs.h"
#include "scene/material/glow.h"

// What is drawn with no vertex buffer.
typedef enum { SHAPE_CUBE, SHAPE_LINE, SHAPE_KIND_COUNT } ShapeKind;

// All that drawing nodes needs, and keeps from frame to frame. It must stay in place once open.
typedef struct {
  Driver *driver;
  Textures textures;
  GpuCache meshes, programs;
  Instances instances;
  Map endless_shaders; // of the scene on show, by address
  Plan plan;
  GLuint vertex_array, shape_indices[SHAPE_KIND_COUNT], frame_block, lights_block;
  size_t draw_calls, drawn_nodes;

  // For the work in hand.
  const Host *host; // whose should_stop may cut it short; may be NULL
  bool interrupted; // it has, so that nothing more is drawn
  bool warms_up;    // only programs that have never drawn do, since drivers finish compiling then
} NodeRenderer;

// All that one pass depends on.
typedef struct {
  const Scene *scene;
  mat4s view, projection;
  const Target *target; // which is cleared first. With only depth, it gets what casts shadows
  int layer;
  float pixel_ratio;       // real pixels to a logical one
  const Lights *lights;    // for a target with colour
  const LightBounds *glow; // if not NULL, only what is brighter than white is drawn, for the bloom
  Casters casters;
  const mat4s *culling; // if not NULL, what is outside this projection is left out
} ScenePass;

void node_renderer_open(NodeRenderer *node_renderer, Driver *driver);
void node_renderer_close(NodeRenderer *node_renderer);

// Call after each slow step. Gives `interrupted`.
bool node_renderer_offer_pause(NodeRenderer *node_renderer);

vec2s scene_pass_size(const ScenePass *pass);

// A pass while it is being drawn.
typedef struct {
  NodeRenderer *node_renderer;
  const ScenePass *pass;
  Viewpoint viewpoint;
  Features light_features;
  bool mirrors;            // the projection does
  const DepthSlice *slice; // that drawing keeps to, or NULL
  bool finds_depth;        // what is see-through writes its depth too, and nothing is lit
  bool failed;
  Error *error; // the first failure
} Drawing;

void drawing_fail(Drawing *drawing, const Error *error);

// NULL if there is nothing to draw with it now.
const Program *drawing_program(Drawing *drawing, Variant variant);

// Draws some of the plan into the target that has been begun. After a fault the rest is still
// drawn.
void nodes_draw(Drawing *drawing, Span draws);
