// Chooses the cheapest program that draws a thing rightly.
#pragma once

#include "render/gpu/meshes.h"
#include "render/gpu/textures.h"
#include "render/plan/plan.h"
#include "render/programs/program_text.h"

typedef struct {
  Features features;
  const Shader *shader; // the user's, or NULL
} Variant;

// `light_features` are for lit materials. Without any, all are unlit.
Variant variant_for(const Viewpoint *viewpoint, Features light_features, const Draw *draw,
                    Topology topology);

// How the material's pictures of colours are read.
TextureForm color_form_for(const Scene *scene, const Material *material);
