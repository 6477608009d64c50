#include "glsl/loop_guard.h"

#include <ctype.h>
#include <string.h>

#include "glsl/declarations.h"
#include "glsl/editor.h"
#include "glsl/translate.h"

// Whether the head of a `for` reads (int NAME = NUMBER; NAME < NUMBER; NAME++), or much the same.
static bool plainly_counts(GlslToken opening) {
  GlslToken end = glsl_closing(opening), token = glsl_token_after(opening);
  if (!glsl_is(token, "int")) return false;
  GlslToken name = glsl_token_after(token);
  int pluses = 0, limits = 0;
  for (token = name; token.start < end.start; token = glsl_token_after(token)) {
    pluses += glsl_is(token, "+");
    limits += glsl_is(token, "<");
    if (glsl_is_word(token) && !isdigit((unsigned char)*token.start) && !glsl_same(token, name))
      return false;
  }
  return pluses == 2 && limits == 1;
}

// Guards the loop that starts at `token`, and gives the bracket that ends its head.
static GlslToken guard(GlslEditor *editor, GlslToken token, bool always) {
  bool is_for = glsl_is(token, "for");
  token = glsl_token_after(token);
  if (!glsl_is(token, "(") || (is_for && !always && plainly_counts(token))) return token;
  if (!is_for) glsl_insert_after(editor, token, "!mc_spent(__LINE__) && (");
  token = glsl_closing(token);
  glsl_insert_after(editor, token, is_for ? " if (mc_spent(__LINE__)) break; else " : ")");
  return token;
}

// Gives the first token after the heading.
static GlslToken begin(GlslEditor *editor) {
  GlslToken token = glsl_token_at(editor->copied);
  while (glsl_is_heading(token)) token = glsl_token_after(token);
  glsl_insert(editor, token.start, "\nbool mc_spent(highp int line);\n");
  return token;
}

void glsl_guard_loops(TextBuilder *out, const char *text) {
  GlslEditor editor = {text, out};
  GlslToken token = begin(&editor);
  const char *users = strstr(token.start, GLSL_USERS_START);
  if (users) token = glsl_token_at(users);
  for (; token.size; token = glsl_token_after(token))
    if (glsl_is_any(token, "for while")) token = guard(&editor, token, false);
  glsl_insert(&editor, token.start, "\n");
}

// Where the qualifiers of the next output at or after `from` start, or NULL.
static const char *next_output(GlslDeclaration *each, const char *from) {
  do {
    GlslToken first = each->layout.size ? each->layout : each->storage;
    if (glsl_is(each->storage, "out") && first.start >= from) return first.start;
  } while (glsl_next_declaration(each));
  return NULL;
}

void glsl_guard_for_check(TextBuilder *out, const char *text, ShaderStage stage) {
  GlslEditor editor = {text, out};
  GlslDeclaration output = glsl_declarations(stage == STAGE_FRAGMENT ? text : "");
  GlslToken token = begin(&editor);
  text_add(out, "void mc_discard();\n#define main mc_main\n");
  for (; token.size; token = glsl_token_after(token)) {
    if (token.start == next_output(&output, token.start)) {
      glsl_insert(&editor, token.start, "");
      token = glsl_find(token.start, "out");
      editor.copied = token.start + token.size;
    } else if (glsl_is_any(token, "for while")) {
      token = guard(&editor, token, true);
    } else if (glsl_is(token, "discard")) {
      glsl_insert(&editor, token.start, "mc_");
      glsl_insert_after(&editor, token, "()");
    }
  }
  glsl_insert(&editor, token.start, "\n#undef main\n");
}
