#include "edit/excerpt.h"

#include <string.h>

#include "base/text.h"
#include "edit/lua_token.h"

enum { LEAD = 120, LONGEST_LINE = 220 }; // in bytes: of a long line, before its mark and in all

static void locate(Excerpt *excerpt, const char *path, int line) {
  size_t size = strlen(path),
         skipped = size < sizeof excerpt->file ? 0 : size + 1 - sizeof excerpt->file;
  while (text_continues(path[skipped])) skipped++;
  text_copy(excerpt->file, sizeof excerpt->file, path + skipped, size - skipped);
  excerpt->line = line;
}

static bool is_marked(const Splices *splices, size_t at) {
  for (size_t i = 0; splices && i < splices->list.count; i++)
    if (at >= splices->list.items[i].landed.from && at < splices->list.items[i].landed.to)
      return true;
  return false;
}

// The commas and spaces at the ends of a mark are no news.
static void trim_marks(Excerpt *excerpt, size_t from) {
  size_t end = strlen(excerpt->text);
  for (size_t i = from; i < end; i++)
    if (strchr(", ", excerpt->text[i]) && (i == from || !excerpt->marked[i - 1]))
      excerpt->marked[i] = false;
  for (size_t i = end; i-- > from;)
    if (strchr(", ", excerpt->text[i]) && !excerpt->marked[i + 1]) excerpt->marked[i] = false;
}

// Gives where the line ends.
static size_t add_line(Excerpt *excerpt, const Bytes *text, size_t from, const Splices *splices) {
  size_t used = strlen(excerpt->text), end = from + strcspn(text->items + from, "\r\n");
  from += text_bom_size(text->items + from, end - from);
  from += strspn(text->items + from, " \t");
  if (from == end || used + 2 >= EXCERPT_SIZE) return end;
  if (used > 0) excerpt->text[used++] = '\n';
  size_t room = EXCERPT_SIZE - used < LONGEST_LINE ? EXCERPT_SIZE - used : LONGEST_LINE;
  text_copy(excerpt->text + used, room, text->items + from, end - from);
  for (size_t i = 0; excerpt->text[used + i]; i++) {
    if (excerpt->text[used + i] == '\t') excerpt->text[used + i] = ' ';
    excerpt->marked[used + i] = is_marked(splices, from + i);
  }
  trim_marks(excerpt, used);
  return end;
}

static int open_brackets(const char *code) {
  int count = 0;
  for (LuaToken token = lua_token_first(code); token.kind; token = lua_token_after(token))
    count += lua_token_is(token, "( {") - lua_token_is(token, ") }");
  return count;
}

void excerpt_of_line(Excerpt *excerpt, const char *path, const Bytes *text, int line, int count) {
  *excerpt = (Excerpt){0};
  locate(excerpt, path, line);
  for (size_t at = 0; at < text->count && count > 0; at++) {
    if (line <= 1 && (at == 0 || text_ends_line(text->items + at - 1))) {
      add_line(excerpt, text, at, NULL);
      count = open_brackets(excerpt->text) > 0 ? count - 1 : 0;
    }
    line -= text_ends_line(text->items + at);
  }
}

static int line_at(const Bytes *text, size_t at) {
  int line = 1;
  for (size_t i = 0; i < at; i++) line += text_ends_line(text->items + i);
  return line;
}

void excerpt_add_splices(Excerpt *excerpt, const char *path, const Bytes *result,
                         const Splices *splices) {
  size_t shown = 0;
  for (size_t i = 0; i < splices->list.count; i++) {
    ByteRange landed = splices->list.items[i].landed;
    size_t mark = landed.from + strspn(result->items + landed.from, ", \t\r\n"), from = mark;
    if (mark >= landed.to || mark < shown) continue;
    while (from > 0 && mark - from < LEAD && !strchr("\r\n", result->items[from - 1])) from--;
    while (text_continues(result->items[from])) from++;
    if (!excerpt->line) locate(excerpt, path, line_at(result, mark));
    shown = add_line(excerpt, result, from, splices);
  }
}
