#include "render/passes/overlay.h"

static void feed(GLuint location, GLint size, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, GL_TRUE, sizeof(DrawVertex), gl_offset(offset));
}

static void prepare(Overlay *overlay) {
  glGenTextures(1, &overlay->atlas);
  glGenBuffers(1, &overlay->vertices);
  glGenVertexArrays(1, &overlay->vertex_array);
  glBindVertexArray(overlay->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
  feed(0, 3, GL_FLOAT, offsetof(DrawVertex, x));
  feed(1, 2, GL_FLOAT, offsetof(DrawVertex, u));
  feed(2, 4, GL_UNSIGNED_BYTE, offsetof(DrawVertex, rgba));
}

static void bind_atlas(const Overlay *overlay) {
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_2D, overlay->atlas);
}

void overlay_upload(Overlay *overlay, const DrawList *list) {
  if (list->vertices.count == 0) return;
  overlay->list = list;
  if (!overlay->vertex_array) prepare(overlay);
  glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->vertices.count * sizeof(DrawVertex)),
               list->vertices.items, GL_STREAM_DRAW);
  if (overlay->atlas_version == list->atlas_version) return;
  overlay->atlas_version = list->atlas_version;
  bind_atlas(overlay);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, list->atlas_width, list->atlas_height, 0, GL_RED,
               GL_UNSIGNED_BYTE, list->atlas);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

typedef struct {
  const Overlay *overlay;
  NodeRenderer *node_renderer;
  const Target *target;
  const DepthSlice *slice;
} OverlayPass;

// With the atlas, unless there is a `picture`.
static bool draw_vertices(const OverlayPass *pass, size_t first, size_t end,
                          const DrawPicture *picture, Error *error) {
  if (first == end) return true;
  NodeRenderer *node_renderer = pass->node_renderer;
  Features features =
      FEATURE_OVERLAY | (pass->slice ? FEATURE_SLICE : 0) | (picture ? FEATURE_TEXTURE : 0);
  const Program *program =
      programs_get(&node_renderer->programs, node_renderer->driver, features, NULL, true, error);
  if (!program) return false;
  if (picture) {
    Sampling sampling = {picture->is_blocky ? FILTER_NEAREST : FILTER_LINEAR, WRAP_CLAMP,
                         WRAP_CLAMP, picture->has_mipmaps};
    Texture stand_in = {
        .sampling = sampling, .hash = picture->texture, .is_canvas = picture->is_canvas};
    textures_bind(&node_renderer->textures, &stand_in, UNIT_TEXTURE);
  } else {
    bind_atlas(pass->overlay);
  }
  glUseProgram(program->id);
  depth_slice_bind(pass->slice, program, &node_renderer->textures);
  glUniform2f(glGetUniformLocation(program->id, "viewport"), (float)pass->target->shape.width,
              (float)pass->target->shape.height);
  glDrawArrays(GL_TRIANGLES, (GLint)first, (GLsizei)(end - first));
  return true;
}

bool overlay_draw(const Overlay *overlay, NodeRenderer *node_renderer, const Target *target,
                  size_t count, const DepthSlice *slice, Error *error) {
  if (count == 0) return true;
  target_begin(target, 0, NULL);
  driver_set_state((DrawState){
      .depth_test = GL_LEQUAL, .blends = true, .keeps_alpha = target->shape.keeps_alpha});
  glBindVertexArray(overlay->vertex_array);
  const OverlayPass pass = {overlay, node_renderer, target, slice};
  size_t drawn = 0;
  for (size_t i = 0; i < overlay->list->pictures.count; i++) {
    const DrawPicture *picture = &overlay->list->pictures.items[i];
    if (picture->end > count) break;
    if (!draw_vertices(&pass, drawn, picture->first, NULL, error) ||
        !draw_vertices(&pass, picture->first, picture->end, picture, error))
      return false;
    drawn = picture->end;
  }
  return draw_vertices(&pass, drawn, count, NULL, error);
}

void overlay_free(Overlay *overlay) {
  glDeleteVertexArrays(1, &overlay->vertex_array);
  glDeleteBuffers(1, &overlay->vertices);
  glDeleteTextures(1, &overlay->atlas);
}
