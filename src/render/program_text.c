#include "render/program_text.h"

#include <stdarg.h>
#include <string.h>

#include "base/embedded.h"
#include "render/glsl.h"
#include "render/lights.h"
#include "render/programs.h"

__attribute__((format(printf, 2, 3))) static bool add_line(Bytes *text, const char *format, ...) {
  char line[128];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  return bytes_append_text(NULL, text, line) && bytes_append_text(NULL, text, "\n");
}

static bool add_file(Bytes *text, const char *name) {
  const Embedded *file = embedded_find(name);
  return bytes_append(NULL, text, file->bytes, embedded_size(file));
}

static bool add_head(Bytes *text, unsigned features) {
  static const char *const NAMES[] = {
      "CUBES",   "LINES", "POINTS",    "SOLID", "MANY_SPACES", "ATLAS",     "TEXTURE", "TEXTURE2",
      "CUT_OUT", "LIT",   "ONE_LIGHT", "SHINY", "SHADOWS",     "TWO_SIDED", "FAN",     "TINT_ONLY",
  };
  bool done = add_line(text, "#version 330 core");
  for (size_t i = 0; i < COUNT_OF(NAMES) && done; i++)
    if (features >> i & 1) done = add_line(text, "#define %s", NAMES[i]);
  return done;
}

bool program_text_from_file(const char *name, Bytes *text) {
  return add_head(text, 0) && add_file(text, name);
}

// Gives our outputs the names by which a user's fragment stage takes them, and declares there those
// that it uses without declaring.
static bool join_stages(const char *fragment, Bytes *vertex, Bytes *declarations) {
  static const struct {
    const char *type, *name;
  } INPUTS[] = {{"vec2", "uv"}, {"vec3", "normal"}, {"vec3", "world_position"}, {"vec4", "color"}};
  bool done = true, rgb_color = false;
  for (size_t i = 0; i < COUNT_OF(INPUTS) && done; i++) {
    const char *name = INPUTS[i].name;
    char type[16] = "";
    GlslUse use = glsl_use_of(fragment, STAGE_FRAGMENT, name, type);
    if (use == GLSL_UNDECLARED) done = add_line(declarations, "in %s %s;", INPUTS[i].type, name);
    if (use == GLSL_UNDECLARED || use == GLSL_PASSED)
      done = done && add_line(vertex, "#define v_%s %s", name, name);
    rgb_color = use == GLSL_PASSED && !strcmp(name, "color") && !strcmp(type, "vec3");
  }
  return done && add_line(vertex, "#define COLOR_TYPE %s", rgb_color ? "vec3" : "vec4");
}

static const char *vertex_file(unsigned features) {
  if (features & FEATURE_TRIAL) return "shaders/trial.vert";
  if (features & FEATURE_FAN) return "shaders/cube_fan.vert";
  if (features & FEATURE_CUBES) return "shaders/cube.vert";
  return features & FEATURE_LINES ? "shaders/line.vert" : "shaders/mesh.vert";
}

static bool write_our_vertex(unsigned features, const char *users_fragment, Bytes *text,
                             Bytes *declarations) {
  return add_head(text, features) &&
         join_stages(users_fragment ? users_fragment : "", text, declarations) &&
         add_file(text, "shaders/frame.glsl") && add_file(text, "shaders/instance.glsl") &&
         add_file(text, vertex_file(features));
}

static bool write_our_fragment(unsigned features, Bytes *text) {
  return add_head(text, features) && add_line(text, "#define LIGHT_LIMIT %d", LIGHT_LIMIT) &&
         add_line(text, "#define SHADOW_MAP_LIMIT %d", SHADOW_MAP_LIMIT) &&
         add_file(text, "shaders/frame.glsl") && add_file(text, "shaders/lighting.glsl") &&
         add_file(text, "shaders/surface.frag");
}

static bool write_plain_fragment(const char *vertex, Bytes *text) {
  char type[16] = "";
  bool has_uv =
      glsl_use_of(vertex, STAGE_VERTEX, "uv", type) == GLSL_PASSED && !strcmp(type, "vec2");
  bool has_color = glsl_use_of(vertex, STAGE_VERTEX, "color", type) == GLSL_PASSED &&
                   (!strcmp(type, "vec3") || !strcmp(type, "vec4"));
  return add_head(text, has_uv ? FEATURE_TEXTURE : 0) &&
         (!has_color || add_line(text, "#define COLOR_TYPE %s", type)) &&
         add_file(text, "shaders/plain.frag");
}

static bool put_on_trial(Bytes *text, ShaderStage stage) {
  Bytes plain = *text;
  *text = (Bytes){0};
  bool done = glsl_guard_loops(plain.items, text) &&
              (stage != STAGE_VERTEX || add_line(text, "#define MC_VERTEX")) &&
              add_file(text, "shaders/trial.glsl");
  array_free(&plain);
  return done;
}

bool program_text_write(unsigned features, const Shader *shader, int driver_version,
                        Bytes texts[STAGE_COUNT]) {
  static const StageSource OURS[STAGE_COUNT] = {0};
  const StageSource *stages = shader ? shader->description.stages : OURS;
  const StageSource *vertex = &stages[STAGE_VERTEX], *fragment = &stages[STAGE_FRAGMENT];
  Bytes declarations = {0};
  bool done = vertex->text
                  ? glsl_adapt(vertex, STAGE_VERTEX, driver_version, "", &texts[STAGE_VERTEX])
                  : write_our_vertex(features, fragment->text, &texts[STAGE_VERTEX], &declarations);
  if (fragment->text) {
    done = done && glsl_adapt(fragment, STAGE_FRAGMENT, driver_version,
                              declarations.count ? declarations.items : "", &texts[STAGE_FRAGMENT]);
  } else {
    done = done && (vertex->text ? write_plain_fragment(vertex->text, &texts[STAGE_FRAGMENT])
                                 : write_our_fragment(features, &texts[STAGE_FRAGMENT]));
  }
  array_free(&declarations);
  for (ShaderStage stage = 0; stage < STAGE_COUNT && done && features & FEATURE_TRIAL; stage++)
    done = put_on_trial(&texts[stage], stage);
  return done;
}
