#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "render/glsl.h"

// A word, a whole preprocessor line that needs handling, or one other character.
typedef struct {
  const char *start;
  size_t size; // 0 at the end
} Token;

static bool is(Token token, const char *text) {
  return token.size == strlen(text) && !memcmp(token.start, text, token.size);
}

static bool is_any(Token token, const char *const *texts) {
  while (*texts && !is(token, *texts)) texts++;
  return *texts;
}

static bool in_word(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static bool ends_line(const char *at) { return *at == '\n' || (*at == '\r' && at[1] != '\n'); }

// What follows the directive's name, or NULL if `text` does not start with that directive.
static const char *after_directive(const char *text, const char *name) {
  if (*text != '#') return NULL;
  text += 1 + strspn(text + 1, " \t");
  return strncmp(text, name, strlen(name)) ? NULL : text + strlen(name);
}

static const char *skip_blanks_and_comments(const char *text) {
  for (;;) {
    text += strspn(text, " \t\r\n");
    if (!strncmp(text, "//", 2)) {
      text += strcspn(text, "\r\n");
    } else if (!strncmp(text, "/*", 2) && strstr(text + 2, "*/")) {
      text = strstr(text + 2, "*/") + 2;
    } else {
      return text;
    }
  }
}

static Token token_at(const char *text) {
  text = skip_blanks_and_comments(text);
  if (after_directive(text, "version") || after_directive(text, "extension"))
    return (Token){text, strcspn(text, "/\r\n")};
  size_t size = 0;
  while (in_word(text[size])) size++;
  return (Token){text, size ? size : *text != '\0'};
}

static Token token_after(Token token) { return token_at(token.start + token.size); }

static bool is_type(Token token) {
  static const char *const TYPES[] = {"float", "int",  "bool", "vec2",      "vec3", "vec4",
                                      "mat2",  "mat3", "mat4", "sampler2D", NULL};
  return is_any(token, TYPES);
}

GlslUse glsl_use_of(const char *text, ShaderStage stage, const char *name, char type[16]) {
  GlslUse use = GLSL_UNUSED;
  Token declared = {"", 0}, before = declared;
  bool passed = false;
  int depth = 0;
  for (Token token = token_at(text); token.size; before = token, token = token_after(token)) {
    depth += (is(token, "{") || is(token, "(")) - (is(token, "}") || is(token, ")"));
    if (is(token, name)) use = GLSL_UNDECLARED;
    if (depth > 0) continue;
    if (is(token, ";") || is(token, "}")) passed = false;
    if (is(token, "varying") || is(token, stage == STAGE_VERTEX ? "out" : "in")) passed = true;
    if (is_type(token)) declared = token;
    if (is(token, name) && (is_type(before) || is(before, ",") || is(before, "define"))) {
      snprintf(type, 16, "%.*s", (int)declared.size, declared.start);
      return passed ? GLSL_PASSED : GLSL_OTHER;
    }
  }
  return use;
}

int glsl_line_of(const char *text, const char *name) {
  Token token = token_at(text);
  while (token.size && !is(token, name)) token = token_after(token);
  int line = 1;
  for (; text < token.start; text++) line += ends_line(text);
  return token.size ? line : 0;
}

// Skips all from an #if to its #endif, since only the compiler knows which of that counts.
static Token certain_token_after(Token token) {
  int depth = 0;
  for (token = token_after(token); token.size; token = token_after(token)) {
    depth += after_directive(token.start, "if") != NULL;
    if (depth == 0) break;
    depth -= after_directive(token.start, "endif") != NULL;
  }
  return token;
}

static bool comes_again(Token token, const char *name) {
  do token = certain_token_after(token);
  while (token.size && !is(token, name));
  return token.size;
}

bool glsl_find_unfed_input(const char *fragment, const char *vertex, char name[64]) {
  Token before = {fragment, 0};
  bool passed = false, by_location = false;
  int depth = 0;
  for (Token token; (token = certain_token_after(before)).size; before = token) {
    depth += (is(token, "{") || is(token, "(")) - (is(token, "}") || is(token, ")"));
    if (depth > 0) continue;
    if (is(token, ";") || is(token, "}")) passed = by_location = false;
    passed |= is(token, "in") || is(token, "varying");
    by_location |= is(token, "layout");
    if (!passed || by_location || !(is_type(before) || is(before, ","))) continue;
    snprintf(name, 64, "%.*s", (int)token.size, token.start);
    if (comes_again(token, name) && !glsl_line_of(vertex, name)) return true;
  }
  return false;
}

// Words that WebGL 1 leaves free for variables.
static const char *const TAKEN_LATER[] = {"texture", "flat",   "smooth", "layout", "centroid",
                                          "filter",  "active", "common", "case",   NULL};

typedef struct {
  ShaderStage stage;
  int version; // as written; 100 for WebGL 1
  bool writes_frag_color;
  bool renames[COUNT_OF(TAKEN_LATER)];
} Dialect;

static Dialect dialect_of(const char *text, ShaderStage stage) {
  Dialect dialect = {stage, .version = 100};
  Token before = {"", 0};
  for (Token token = token_at(text); token.size; before = token, token = token_after(token)) {
    const char *number = after_directive(token.start, "version");
    if (number) dialect.version = (int)(strtol(number, NULL, 10) % 10000);
    dialect.writes_frag_color |= is(token, "gl_FragColor");
    for (size_t i = 0; TAKEN_LATER[i]; i++)
      dialect.renames[i] |= dialect.version <= 120 && is_type(before) && is(token, TAKEN_LATER[i]);
  }
  return dialect;
}

static bool append(Bytes *out, const char *text) {
  return bytes_append(NULL, out, text, strlen(text));
}

static bool append_token(Bytes *out, const Dialect *dialect, Token token) {
  if (*token.start == '#' && token.size > 1) return true; // it went into the head
  if (is(token, "attribute")) return append(out, "in");
  if (is(token, "varying")) return append(out, dialect->stage == STAGE_VERTEX ? "out" : "in");
  if (is(token, "texture2D")) return append(out, "texture");
  if (is(token, "texture2DLod") || is(token, "texture2DLodEXT")) return append(out, "textureLod");
  if (is(token, "texture2DProj")) return append(out, "textureProj");
  if (is(token, "gl_FragColor")) return append(out, "mc_result");
  bool renamed = false;
  for (size_t i = 0; TAKEN_LATER[i]; i++)
    renamed |= dialect->renames[i] && is(token, TAKEN_LATER[i]);
  return bytes_append(NULL, out, token.start, token.size) &&
         append(out, renamed ? GLSL_RENAMED : "");
}

// Keeps only the line breaks of blanks and comments, in which some drivers refuse accents.
static bool append_gap(Bytes *out, const char *from, const char *to) {
  bool done = from == to || append(out, " ");
  for (; from < to && done; from++)
    if (ends_line(from)) done = append(out, "\n");
  return done;
}

// Extensions must come before any declaration, and WebGL 1's are all part of GLSL 3.30.
static bool append_head(Bytes *out, const Dialect *dialect, const char *text, int driver_version) {
  int version = dialect->version < 330 ? 330 : dialect->version;
  char line[32];
  snprintf(line, sizeof line, "#version %d core\n",
           version < driver_version ? version : driver_version);
  bool done = append(out, line);
  if (version > driver_version)
    done = done && append(out, "#extension GL_ARB_shading_language_420pack : enable\n"
                               "#extension GL_ARB_explicit_uniform_location : enable\n"
                               "#extension GL_ARB_separate_shader_objects : enable\n");
  for (Token token = token_at(text); token.size && done; token = token_after(token))
    if (dialect->version > 100 && after_directive(token.start, "extension"))
      done = bytes_append(NULL, out, token.start, token.size) && append(out, "\n");
  return done && append(out, dialect->writes_frag_color ? "out vec4 mc_result;\n" : "");
}

bool glsl_adapt(const StageSource *source, ShaderStage stage, int driver_version,
                const char *declarations, Bytes *out) {
  const char *text = source->text;
  Dialect dialect = dialect_of(text, stage);
  bool done = append_head(out, &dialect, text, driver_version) && append(out, declarations) &&
              append(out, "#line 1\n");
  for (Token token = token_at(text); token.size && done; token = token_after(token)) {
    done = append_gap(out, text, token.start) && append_token(out, &dialect, token);
    text = token.start + token.size;
  }
  return done && append(out, "\n");
}
