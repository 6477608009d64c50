#include "render/gpu/driver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "glsl/translate.h"

enum { VERTICES_PER_FLUSH = 36000, MOST_DATA_ROW_BITS = 14 };

bool driver_open(Driver *driver, GLADloadfunc loader, Error *error) {
  const char *version = (const char *)((PFNGLGETSTRINGPROC)loader("glGetString"))(GL_VERSION);
  bool es = strstr(version, "OpenGL ES") == version;
  if (es ? gladLoadGLES2(loader) < GLAD_MAKE_VERSION(3, 0)
         : gladLoadGL(loader) < GLAD_MAKE_VERSION(3, 3))
    return error_set(error, FAULT_SYSTEM, "the graphics driver lacks OpenGL 3.3 and OpenGL ES 3.0");
  const char *language = (const char *)glGetString(GL_SHADING_LANGUAGE_VERSION);
  driver->glsl_version = es ? GLSL_ES : (int)lrint(100 * strtod(language, NULL));
  driver->name = (const char *)glGetString(GL_RENDERER);
  bool is_llvmpipe = strstr(driver->name, "llvmpipe");
  driver->in_browser = strstr(version, "WebGL");
  driver->in_software = is_llvmpipe && !driver->in_browser;
  // llvmpipe cuts a shader short after 65,535 turns, and draws whatever results.
  driver->most_loop_turns = is_llvmpipe ? 50000 : 500000;
  const char *extensions = es ? (const char *)glGetString(GL_EXTENSIONS) : NULL;
  driver->draws_floats = !es || strstr(extensions, "EXT_color_buffer_float") ||
                         strstr(extensions, "EXT_color_buffer_half_float");
  glGetIntegerv(GL_MAX_SAMPLES, &driver->most_samples);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver->largest_texture);
  driver->data_row_bits = (int)fmin(ilogb(driver->largest_texture), MOST_DATA_ROW_BITS);
  if (!es) glEnable(GL_PROGRAM_POINT_SIZE); // as ES always has these
  if (!es) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  return true;
}

void driver_close(Driver *driver) {
  for (size_t i = 0; i < COUNT_OF(driver->fences); i++) glDeleteSync(driver->fences[i]);
}

// A browser takes the context away instead, and asking it holds the page up until it has drawn.
bool driver_ran_out_of_memory(const Driver *driver) {
  return !driver->in_browser && glGetError() == GL_OUT_OF_MEMORY;
}

static void enable(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

static void set_blending(DrawState state) {
  enable(GL_BLEND, state.blends || state.keeps_alpha || state.screens || state.is_black);
  GLenum added = state.blends ? GL_SRC_ALPHA : GL_ONE,
         left = state.blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO;
  if (state.is_black) added = GL_ZERO;
  if (state.screens)
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, state.keeps_alpha ? GL_ZERO : GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA);
  else if (state.blends && state.blending == BLEND_ADD)
    glBlendFuncSeparate(added, GL_ONE, GL_ZERO, GL_ONE);
  else if (state.blends && state.blending == BLEND_MULTIPLY)
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
  else
    glBlendFuncSeparate(added, left, state.keeps_alpha ? GL_ZERO : GL_ONE, left);
}

static void set_stencil(Stencil stencil) {
  static const GLenum TESTS[] = {
      [STENCIL_ALWAYS] = GL_ALWAYS, [STENCIL_EQUAL] = GL_EQUAL, [STENCIL_NOT_EQUAL] = GL_NOTEQUAL};
  enable(GL_STENCIL_TEST, stencil_is_used(stencil));
  if (!stencil_is_used(stencil)) return;
  glStencilFunc(TESTS[stencil.test], stencil.value, UINT8_MAX);
  glStencilOp(GL_KEEP, GL_KEEP, stencil.writes ? GL_REPLACE : GL_KEEP);
}

void driver_set_state(DrawState state) {
  enable(GL_DEPTH_TEST, state.depth_test);
  glDepthFunc(state.depth_test ? state.depth_test : GL_ALWAYS);
  glDepthMask(state.writes_depth);
  set_blending(state);
  set_stencil(state.stencil);
  enable(GL_CULL_FACE, state.hidden_side);
  glCullFace(state.hidden_side ? state.hidden_side : GL_BACK);
  glFrontFace(state.front_is_clockwise ? GL_CW : GL_CCW);
  enable(GL_POLYGON_OFFSET_FILL, state.offsets_depth);
  glPolygonOffset(1, 1);
  glLineWidth(fmaxf(state.line_width, 1));
  glDisable(GL_DITHER);
}

// Mesa's software rasteriser shades vertices on this thread, and starts its other threads on the
// pixels only at a flush. Flushing often lets both work at once, on data that is still in cache.
// Waiting for an earlier flush keeps this thread from piling up triangles in memory.
void driver_note_draw(Driver *driver, size_t vertices) {
  driver->unflushed_vertices += vertices;
  if (!driver->in_software || driver->unflushed_vertices < VERTICES_PER_FLUSH) return;
  driver->unflushed_vertices = 0;
  GLsync *fence = &driver->fences[driver->flush_count++ % COUNT_OF(driver->fences)];
  if (*fence) glClientWaitSync(*fence, 0, GL_TIMEOUT_IGNORED);
  glDeleteSync(*fence);
  *fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
}
