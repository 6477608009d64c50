#include "render/lighting/penumbras.h"

enum { TILE = SHADOW_MAP_SIZE / PENUMBRA_CELL };

bool penumbras_find(Penumbras *penumbras, NodeRenderer *node_renderer, const PenumbraSource *source,
                    Error *error) {
  TargetShape tile = {TILE, TILE, .format = TARGET_WORDS, .is_flat = true}, all = tile;
  all.width *= SUN_MAP_LIMIT;
  all.height *= SHADOW_LIGHT_LIMIT;
  if (!target_reshape(&penumbras->edges, tile, error) ||
      !target_reshape(&penumbras->reach, all, error))
    return false;
  GLuint program =
      map_pass_begin(node_renderer, "shaders/light/edges.frag", &penumbras->edges, NULL, error);
  if (!program) return false;
  float texels_deep = SHADOW_MAP_SIZE * fabsf(source->projection.m00 / source->projection.m22);
  textures_bind_depths(&node_renderer->textures, source->maps->texture, UNIT_LAYER_0);
  glUniform2i(glGetUniformLocation(program, "layers"), source->layer, source->layer_count);
  glUniform1f(glGetUniformLocation(program, "texels_deep"), texels_deep);
  map_pass_draw();

  if (!map_pass_begin(node_renderer, "shaders/light/penumbras.frag", &penumbras->reach,
                      &penumbras->edges, error))
    return false;
  glViewport(TILE * source->level, TILE * source->slot, TILE, TILE);
  map_pass_draw();
  return true;
}

void penumbras_free(Penumbras *penumbras) {
  target_free(&penumbras->edges);
  target_free(&penumbras->reach);
}
