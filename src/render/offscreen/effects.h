// Runs a scene's effects over its picture, each reading the result of the one before.
#pragma once

#include "render/offscreen/feedback.h"

// A zeroed one is ready.
typedef struct {
  Target steps[2];        // which the effects that keep no result take in turn
  Target original, depth; // the first only for a picture that keeps its alpha
  bool in_use;
} Effects;

typedef struct {
  Effects *effects;
  Feedback *feedback;
  Sheet *sheet;
  NodeRenderer *node_renderer;
} EffectsContext;

// A PictureFilter. After a fault in one effect the rest still run.
bool effects_draw(void *effects_context, const ScenePass *pass, Error *error);

// The program that draws an effect.
static inline Features effect_features(const Shader *shader) {
  return shader->description.stages[STAGE_VERTEX].text ? 0 : FEATURE_EFFECT;
}

void effects_free(Effects *effects);
