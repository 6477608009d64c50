// The values of the uniforms that are filled by their names.
#pragma once

#include "scene/data/scene.h"

// What an effect's samplers read, as OpenGL's names of textures.
typedef struct {
  unsigned picture, original, depth, previous;
} EffectPictures;

typedef struct {
  const Scene *scene;
  mat4s model, view, projection;
  vec2s resolution;             // in real pixels
  const EffectPictures *effect; // NULL for a node
} DrawFacts;

// Gives how many numbers it has, or 0. `picture` is the one whose size may be asked for, or NULL.
size_t automatic_uniform_value(AutomaticUniform uniform, const DrawFacts *facts,
                               const Texture *picture, double numbers[16]);
