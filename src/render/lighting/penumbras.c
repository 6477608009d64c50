#include "render/lighting/penumbras.h"

enum { TILE = SHADOW_MAP_SIZE / PENUMBRA_CELL };

// The tangent of the angle from the sun's middle to its rim.
static const float SUN_RADIUS = 0.06F;

bool penumbras_find(Penumbras *penumbras, NodeRenderer *node_renderer, const PenumbraSource *source,
                    Error *error) {
  TargetShape tile = {.width = TILE, .height = TILE};
  TargetShape all = {.width = TILE * SUN_MAP_LIMIT, .height = TILE * SHADOW_LIGHT_LIMIT};
  if (!target_reshape(&penumbras->edges, tile, error) ||
      !target_reshape(&penumbras->radii, all, error))
    return false;
  GLuint program =
      map_pass_begin(node_renderer, "shaders/light/edges.frag", &penumbras->edges, NULL, error);
  if (!program) return false;
  float texels_deep = SHADOW_MAP_SIZE * fabsf(source->projection.m00 / source->projection.m22);
  textures_bind_depths(&node_renderer->textures, source->maps->texture, UNIT_LAYER_0);
  glUniform1i(glGetUniformLocation(program, "layer"), source->layer);
  glUniform1f(glGetUniformLocation(program, "spread"), texels_deep * SUN_RADIUS / PENUMBRA_LIMIT);
  map_pass_draw();

  if (!map_pass_begin(node_renderer, "shaders/light/penumbras.frag", &penumbras->radii,
                      &penumbras->edges, error))
    return false;
  glViewport(TILE * source->level, TILE * source->slot, TILE, TILE);
  map_pass_draw();
  return true;
}

void penumbras_free(Penumbras *penumbras) {
  target_free(&penumbras->edges);
  target_free(&penumbras->radii);
}
