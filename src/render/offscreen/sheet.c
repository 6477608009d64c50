#include "render/offscreen/sheet.h"

void sheet_free(Sheet *sheet) { geometry_release(sheet->square); }

static Geometry *square_create(Error *error) {
  const vec3s corners[] = {VEC3(-1, -1, 0), VEC3(1, -1, 0), VEC3(-1, 1, 0), VEC3(1, 1, 0)};
  const vec2s uvs[] = {{{0, 0}}, {{1, 0}}, {{0, 1}}, {{1, 1}}};
  MeshLists lists = {MESH_STRIP, COUNT_OF(corners), corners, .uvs = uvs};
  return geometry_from_lists(&lists, SIZE_MAX, error);
}

bool sheet_draw(Sheet *sheet, NodeRenderer *node_renderer, const Program *program,
                const Material *material, Error *error) {
  const Shader *shader = material ? material->shader : NULL;
  if (!sheet->square) sheet->square = square_create(error);
  if (!sheet->square) return false;
  glBindVertexArray(node_renderer->vertex_array);
  driver_set_state(material ? (DrawState){.blends = material->blend, .blending = material->blend}
                            : (DrawState){0});
  bool done =
      mesh_bind_buffers(&node_renderer->meshes, sheet->square, TOPOLOGY_TRIANGLES, error) &&
      vertex_inputs_feed(&program->inputs, shader, &node_renderer->meshes, sheet->square, error);
  if (done)
    glDrawElements(GL_TRIANGLES, (GLsizei)sheet->square->triangles.count, GL_UNSIGNED_INT, NULL);
  vertex_inputs_stop(&program->inputs);
  node_renderer->draw_calls++;
  return done;
}

bool sheet_copy(Sheet *sheet, NodeRenderer *node_renderer, Copy copy, Error *error) {
  const Program *program = programs_get(&node_renderer->programs, node_renderer->driver,
                                        FEATURE_EFFECT, NULL, true, error);
  if (!program) return false;
  glUseProgram(program->id);
  glUniform1i(glGetUniformLocation(program->id, "kind"), (GLint)copy.kind);
  textures_bind_drawn(&node_renderer->textures, copy.from->texture, FILTER_NEAREST, UNIT_TEXTURE);
  textures_bind_drawn(&node_renderer->textures, (copy.other ? copy.other : copy.from)->texture,
                      FILTER_NEAREST, UNIT_TEXTURE2);
  target_begin(copy.to, 0, NULL);
  return sheet_draw(sheet, node_renderer, program, NULL, error);
}
