#include "render/lighting/map_pass.h"

GLuint map_pass_begin(NodeRenderer *node_renderer, const char *file, const Target *target,
                      const Target *picture, Error *error) {
  const Program *program =
      programs_get_pass(&node_renderer->programs, node_renderer->driver, file, error);
  if (!program) return 0;
  target_begin(target, 0, NULL);
  driver_set_state((DrawState){0});
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_2D, picture ? picture->texture : 0);
  glBindVertexArray(node_renderer->vertex_array);
  glUseProgram(program->id);
  return program->id;
}

bool map_pass_draw_depths(NodeRenderer *node_renderer, ScenePass pass, const Target *depths,
                          int layer, Error *error) {
  pass.target = depths;
  pass.layer = layer;
  pass.pixel_ratio = 1;
  pass.lights = NULL;
  return scene_pass_draw(node_renderer, &pass, NULL, error);
}
