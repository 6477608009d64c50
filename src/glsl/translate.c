#include "glsl/translate.h"

#include <stdlib.h>

#include "base/text.h"
#include "glsl/declarations.h"
#include "glsl/shadertoy.h"
#include "glsl/zero_variables.h"

// Words that WebGL 1 leaves free for variables.
static const char *const TAKEN_LATER[] = {"texture", "flat",   "smooth", "layout", "centroid",
                                          "filter",  "active", "common", "case"};

static const struct {
  const char *old, *in_stage[STAGE_COUNT];
} REPLACEMENTS[] = {
    {"attribute", {"in", "in"}},
    {"varying", {"out", "in"}},
    {"texture2D textureCube", {"texture", "texture"}},
    {"texture2DLod texture2DLodEXT textureCubeLod textureCubeLodEXT", {"textureLod", "textureLod"}},
    {"texture2DProj", {"textureProj", "textureProj"}},
    {"gl_FragColor", {"gl_FragColor", "mc_result"}},
    {"gl_FragData", {"gl_FragData", "mc_results"}},
    {"lowp mediump", {"highp", "highp"}}, // which a desktop ignores, so that ES draws the same
};

// As written; 100 for WebGL 1.
static int version_of(const char *text) {
  for (GlslToken token = glsl_token_at(text); token.size; token = glsl_token_after(token)) {
    const char *number = glsl_directive(token, "version");
    if (number) return (int)(strtol(number, NULL, 10) % 10000);
  }
  return 100;
}

// A bit for each of TAKEN_LATER that is the name of a variable here.
static unsigned find_taken_names(const char *text) {
  unsigned taken = 0;
  for (GlslToken token = glsl_token_at(text); token.size; token = glsl_token_after(token))
    if (glsl_is_any(token, "float int bool vec2 vec3 vec4 mat2 mat3 mat4 sampler2D samplerCube"))
      for (size_t i = 0; i < COUNT_OF(TAKEN_LATER); i++)
        taken |= (unsigned)glsl_is(glsl_token_after(token), TAKEN_LATER[i]) << i;
  return taken;
}

static void add_token(TextBuilder *out, GlslToken token, ShaderStage stage, unsigned taken) {
  for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
    if (!glsl_is_any(token, REPLACEMENTS[i].old)) continue;
    text_add(out, "%s", REPLACEMENTS[i].in_stage[stage]);
    return;
  }
  if (!glsl_is_heading(token)) text_add(out, "%.*s", token.size, token.start);
  for (size_t i = 0; i < COUNT_OF(TAKEN_LATER); i++)
    if (taken >> i & 1 && glsl_is(token, TAKEN_LATER[i])) text_add(out, GLSL_RENAMED);
}

// Keeps only the line breaks of blanks and comments, in which some drivers refuse accents.
static void add_gap(TextBuilder *out, const char *from, const char *to) {
  if (from < to) text_add(out, " ");
  for (; from < to; from++)
    if (text_ends_line(from)) text_add(out, "\n");
}

// They have been followed already.
static bool is_about_includes(GlslToken extension) {
  return glsl_is_any(glsl_token_at(glsl_directive(extension, "extension")),
                     "GL_GOOGLE_include_directive GL_ARB_shading_language_include");
}

void glsl_add_heading(TextBuilder *out, const char *text, int driver_version) {
  int written = version_of(text), wanted = written < 330 ? 330 : written;
  bool es = driver_version == GLSL_ES;
  text_add(out, "#version %d %s\n", wanted < driver_version ? wanted : driver_version,
           es ? "es" : "core");
  if (wanted > driver_version && !es)
    text_add(out, "#extension GL_ARB_shading_language_420pack : enable\n"
                  "#extension GL_ARB_explicit_uniform_location : enable\n"
                  "#extension GL_ARB_separate_shader_objects : enable\n");
  // Extensions must come before any declaration, and WebGL 1's are all built in by now.
  for (GlslToken token = glsl_token_at(text); token.size; token = glsl_token_after(token))
    if (written > 100 && glsl_directive(token, "extension") && !is_about_includes(token))
      text_add(out, "%.*s\n", token.size, token.start);
  if (es)
    text_add(out, "precision highp float; precision highp int; precision highp sampler2D; "
                  "precision highp samplerCube;\n");
}

static bool has_frag_color(const char *text, ShaderStage stage) {
  return stage == STAGE_FRAGMENT && glsl_find(text, "gl_FragColor").size;
}

typedef struct {
  GlslToken last, closing; // of the outermost brackets so far
  bool closes_function;
} Statements;

// Whether `token`, the next, is a semicolon after a function or after a declaration's own. The
// desktop's drivers let those pass, against the standard.
static bool is_stray_semicolon(Statements *statements, GlslToken token) {
  GlslToken last = statements->last;
  statements->last = token;
  if (token.start < statements->closing.start) return false;
  if (glsl_nesting(token) > 0) {
    statements->closing = glsl_closing(token);
    statements->closes_function = glsl_is(last, ")") && glsl_is(token, "{");
  }
  return glsl_is(token, ";") &&
         (glsl_is(last, ";") || (glsl_is(last, "}") && statements->closes_function));
}

static void add_body(TextBuilder *out, const char *text, ShaderStage stage,
                     const GlslAdditions *additions) {
  unsigned taken = version_of(text) <= 120 ? find_taken_names(text) : 0;
  const char *clear = has_frag_color(text, stage) ? "mc_result = vec4(0);" : "";
  GlslDeclaration declaration = glsl_declarations(text);
  glsl_next_declaration(&declaration);
  GlslToken body = glsl_find_main(text);
  Statements statements = {{text, 0}, {text, 0}, false};
  for (GlslToken token = glsl_token_at(text); token.size; token = glsl_token_after(token)) {
    add_gap(out, text, token.start);
    if (token.start == declaration.name.start) {
      if (glsl_is_any(token, additions->supplied)) text_add(out, "mc_unused_");
      glsl_next_declaration(&declaration);
    }
    if (!is_stray_semicolon(&statements, token)) add_token(out, token, stage, taken);
    if (token.start == body.start) {
      text_add(out, "%s%s", additions->main_start, clear);
      body = glsl_find_main(token.start); // each branch of an #if may have its own
    }
    text = token.start + token.size;
  }
  text_add(out, "\n");
}

void glsl_translate(TextBuilder *out, const char *text, ShaderStage stage, int driver_version,
                    const GlslAdditions *additions) {
  TextBuilder whole = {0}, zeroed = {0};
  glsl_add_heading(out, text, driver_version);
  if (stage == STAGE_FRAGMENT && glsl_is_shadertoy(text)) {
    glsl_add_shadertoy_uniforms(out, text);
    glsl_add_shadertoy_body(&whole, text);
    text = text_of(&whole);
  }
  if (version_of(text) < 330) {
    glsl_zero_variables(&zeroed, text);
    text = text_of(&zeroed);
  }
  if (has_frag_color(text, stage)) text_add(out, "out vec4 mc_result;\n");
  if (stage == STAGE_FRAGMENT && glsl_find(text, "gl_FragData").size)
    text_add(out, "out vec4 mc_results[4];\n"); // as many as every driver has
  text_add(out, "%s" GLSL_USERS_START, additions->prelude);
  add_body(out, text, stage, additions);
  out->failed |= whole.failed || zeroed.failed;
  array_free(&whole.bytes);
  array_free(&zeroed.bytes);
}
