#include "glsl/prune.h"

#include <string.h>

#include "base/text.h"
#include "glsl/declarations.h"
#include "glsl/editor.h"

// Of a function, a macro or a global variable.
typedef struct {
  GlslToken name;
  const char *start, *end; // of its body
  bool is_function, is_reached;
} Definition;

typedef ARRAY(Definition) Definitions;

// Functions come in the order of the text. An initialiser runs whether or not it is used.
static bool list_declared(Definitions *all, const char *text) {
  for (GlslDeclaration each = glsl_declarations(text); glsl_next_declaration(&each);) {
    GlslToken next = glsl_token_after(each.name);
    GlslToken body = glsl_is(next, "(") ? glsl_token_after(glsl_closing(next)) : next;
    Definition definition = {each.name, body.start, .is_function = glsl_is(next, "(")};
    if (!glsl_is(body, definition.is_function ? "{" : "=")) continue;
    GlslToken last = definition.is_function ? glsl_closing(body) : glsl_find(body.start, ";");
    definition.end = last.start + last.size;
    if (!array_push(NULL, all, definition)) return false;
  }
  return true;
}

static bool list_macros(Definitions *all, const char *text) {
  for (GlslToken token = glsl_token_at(text); token.size; token = glsl_token_after(token)) {
    const char *rest = glsl_directive(token, "define");
    if (!rest) continue;
    const char *end = rest + strcspn(rest, "\n");
    while (*end && (end[-1] == '\\' || (end[-1] == '\r' && end[-2] == '\\')))
      end += 1 + strcspn(end + 1, "\n");
    if (!array_push(NULL, all, ((Definition){glsl_token_at(rest), rest, .end = end}))) return false;
  }
  return true;
}

// `waiting` has room for them all.
static void reach(Definitions *all, GlslToken name, size_t *waiting, size_t *count) {
  for (size_t i = 0; i < all->count; i++) {
    if (all->items[i].is_reached || !glsl_same(all->items[i].name, name)) continue;
    all->items[i].is_reached = true;
    waiting[(*count)++] = i;
  }
}

static bool mark_reached(Definitions *all, const char *entry) {
  size_t *waiting = memory_zeroed(NULL, (all->count + 1) * sizeof *waiting), count = 0;
  if (!waiting) return false;
  reach(all, glsl_token_at(entry), waiting, &count);
  for (size_t i = 0; i < all->count; i++)
    if (*all->items[i].start == '=') reach(all, all->items[i].name, waiting, &count);
  while (count > 0) {
    const Definition *next = &all->items[waiting[--count]];
    for (GlslToken token = glsl_token_at(next->start); token.size && token.start < next->end;
         token = glsl_token_after(token))
      if (glsl_is_word(token)) reach(all, token, waiting, &count);
  }
  memory_free(waiting);
  return true;
}

void glsl_prune(TextBuilder *out, const char *text, const char *entry) {
  Definitions all = {0};
  GlslEditor editor = {text, out};
  out->failed |=
      !list_declared(&all, text) || !list_macros(&all, text) || !mark_reached(&all, entry);
  for (size_t i = 0; i < all.count; i++) {
    const Definition *each = &all.items[i];
    if (!each->is_function || each->is_reached || each->start < editor.copied) continue;
    glsl_insert(&editor, each->start, ";");
    for (; editor.copied < each->end; editor.copied++)
      if (text_ends_line(editor.copied)) text_add(out, "\n");
  }
  text_add(out, "%s", editor.copied);
  array_free(&all);
}
