#include "glsl/make_way.h"

#include "glsl/declarations.h"
#include "glsl/editor.h"

// Each name is followed by a space.
static void list_globals(TextBuilder *names, const char *text) {
  for (GlslDeclaration each = glsl_declarations(text); glsl_next_declaration(&each);)
    text_add(names, "%.*s ", each.name.size, each.name.start);
}

void glsl_make_way(TextBuilder *out, const char *ours, const char *theirs, const char *shared) {
  TextBuilder their_names = {0}, taken = {0}, undefined = {0};
  list_globals(&their_names, theirs);
  for (GlslDeclaration each = glsl_declarations(ours); glsl_next_declaration(&each);)
    if (glsl_is_any(each.name, text_of(&their_names)) && !glsl_is_any(each.name, shared))
      text_add(&taken, "%.*s ", each.name.size, each.name.start);
  GlslEditor editor = {ours, out};
  GlslToken token = glsl_token_at(ours);
  for (; token.size; token = glsl_token_after(token)) {
    if (glsl_is_any(token, text_of(&taken))) glsl_insert(&editor, token.start, "mc_own_");
    const char *rest = glsl_directive(token, "define");
    if (rest)
      text_add(&undefined, "#undef %.*s\n", glsl_token_at(rest).size, glsl_token_at(rest).start);
  }
  glsl_insert(&editor, token.start, text_of(&undefined));
  out->failed |= their_names.failed || taken.failed || undefined.failed;
  array_free(&their_names.bytes);
  array_free(&taken.bytes);
  array_free(&undefined.bytes);
}
