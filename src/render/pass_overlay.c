#include "render/pass_overlay.h"

#include "render/programs.h"

static void feed(GLuint location, GLint size, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, GL_TRUE, sizeof(DrawVertex), gl_offset(offset));
}

static bool prepare(Overlay *overlay, Error *error) {
  overlay->program = program_from_files("shaders/overlay.vert", "shaders/overlay.frag", error);
  if (!overlay->program) return false;
  glGenTextures(1, &overlay->atlas);
  glGenBuffers(1, &overlay->vertices);
  glGenVertexArrays(1, &overlay->vertex_array);
  glBindVertexArray(overlay->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
  feed(0, 3, GL_FLOAT, offsetof(DrawVertex, x));
  feed(1, 2, GL_FLOAT, offsetof(DrawVertex, u));
  feed(2, 4, GL_UNSIGNED_BYTE, offsetof(DrawVertex, rgba));
  return true;
}

static void bind_atlas(Overlay *overlay, const DrawList *list) {
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_2D, overlay->atlas);
  if (overlay->atlas_version == list->atlas_version) return;
  overlay->atlas_version = list->atlas_version;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, list->atlas_width, list->atlas_height, 0, GL_RED,
               GL_UNSIGNED_BYTE, list->atlas);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

bool overlay_draw(Overlay *overlay, const DrawList *list, vec2s viewport, Error *error) {
  if (list->vertices.count == 0) return true;
  if (!overlay->program && !prepare(overlay, error)) return false;
  bind_atlas(overlay, list);
  glUseProgram(overlay->program);
  glUniform2f(glGetUniformLocation(overlay->program, "viewport"), viewport.x, viewport.y);
  glBindVertexArray(overlay->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->vertices.count * sizeof(DrawVertex)),
               list->vertices.items, GL_STREAM_DRAW);
  glDisable(GL_CULL_FACE);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glEnable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glDrawArrays(GL_TRIANGLES, 0, (GLsizei)list->vertices.count);
  glDepthMask(GL_TRUE);
  return true;
}

void overlay_free(Overlay *overlay) {
  glDeleteProgram(overlay->program);
  glDeleteVertexArrays(1, &overlay->vertex_array);
  glDeleteBuffers(1, &overlay->vertices);
  glDeleteTextures(1, &overlay->atlas);
}
