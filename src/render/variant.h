// Chooses the cheapest program that draws a thing rightly.
#pragma once

#include "render/meshes.h"
#include "render/pass_surfaces.h"

typedef struct {
  unsigned features;
  const Shader *shader; // the user's, or NULL
} Variant;

Variant variant_for(const SurfacePass *pass, const Draw *draw, Part part);
