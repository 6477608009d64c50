#include "export/page/mentions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "edit/lua_token.h"

#define DEFAULT_TEMPLATES "?.lua;?/init.lua" // as in script/lua/require.lua

static char *put_utf8(char *out, unsigned long code) {
  static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *out++ = (char)(LEADS[more] | code >> 6 * more);
  while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
  return out;
}

static unsigned long read_digits(const char **at, size_t most, int base) {
  char digits[16] = "";
  size_t size = strspn(*at, base == 10 ? "0123456789" : "0123456789abcdefABCDEF");
  if (size > most) size = most;
  memcpy(digits, *at, size);
  *at += size;
  return strtoul(digits, NULL, base);
}

// `*at` is past the backslash. What it puts is never longer than what it reads.
static char *put_escape(char *out, const char **at) {
  static const char LETTERS[] = "abfnrtv", MEANINGS[] = "\a\b\f\n\r\t\v";
  char letter = **at;
  if (!isdigit((unsigned char)letter)) ++*at;
  if (letter == 'z') {
    while (isspace((unsigned char)**at)) ++*at;
  } else if (letter == 'u' && **at == '{') {
    ++*at;
    out = put_utf8(out, read_digits(at, 8, 16));
    *at += **at == '}';
  } else if (letter == 'x' || isdigit((unsigned char)letter)) {
    *out++ = (char)(letter == 'x' ? read_digits(at, 2, 16) : read_digits(at, 3, 10));
  } else {
    const char *known = strchr(LETTERS, letter);
    *out++ = (char)(known ? MEANINGS[known - LETTERS] : letter);
  }
  return out;
}

// Puts the string's value in `text`, in place of what was there.
static bool read_string(LuaToken token, Bytes *text, Error *error) {
  text->count = 0;
  if (!bytes_append(NULL, text, token.start, token.size)) return budget_exceeded(NULL, error);
  char *out = text->items;
  bool is_long = *out == '[';
  size_t bracket = is_long ? 2 + strspn(out + 1, "=") : 1;
  const char *at = out + bracket, *end = out + token.size - bracket;
  if (is_long) at += strspn(at, "\r\n");
  while (at < end) {
    char letter = *at++;
    if (letter == '\\' && !is_long)
      out = put_escape(out, &at);
    else
      *out++ = letter;
  }
  *out = '\0';
  return true;
}

// The string that a function is called with, as in f "x", f("x") or pcall(f, "x"), or else the end.
static LuaToken sole_argument(LuaToken function) {
  LuaToken next = lua_token_after(function);
  if (next.kind == TOKEN_STRING) return next;
  if (!lua_token_is(next, "( ,")) return (LuaToken){0};
  next = lua_token_after(next);
  bool is_whole = next.kind == TOKEN_STRING && lua_token_is(lua_token_after(next), ") ,");
  return is_whole ? next : (LuaToken){0};
}

static bool report_module(MentionFinder *finder, const char *name, int line, Error *error) {
  size_t dots = strspn(name, "./"); // "./" and "../" keep theirs
  while (dots && name[dots - 1] != '/') dots--;
  TextBuilder path = {0};
  bool done = true;
  for (const char *at = text_of(&finder->templates); *at && done; at++) {
    if (*at == '?') {
      for (size_t i = 0; name[i]; i++)
        text_add(&path, "%c", name[i] == '.' && i >= dots ? '/' : name[i]);
    } else if (*at != ';') {
      text_add(&path, "%c", *at);
    } else if (path.bytes.count) {
      done = finder->found(finder->context, (Mention){MENTION_MODULE, text_of(&path), line}, error);
      path.bytes.count = 0;
    }
  }
  array_free(&path.bytes);
  return done && (!path.failed || budget_exceeded(NULL, error));
}

// Each stands between two semicolons.
static void add_templates(MentionFinder *finder, const char *templates) {
  TextBuilder added = {0};
  text_add(&added, ";%s;", templates);
  if (!strstr(text_of(&finder->templates), text_of(&added)))
    text_add(&finder->templates, "%s", text_of(&added));
  finder->templates.failed |= added.failed;
  array_free(&added.bytes);
}

// Notes what holds for the whole script. With `computes_modules`, any string may name a module.
static bool survey(MentionFinder *finder, const char *script, Bytes *text, bool *computes_modules,
                   Error *error) {
  add_templates(finder, DEFAULT_TEMPLATES);
  for (LuaToken token = lua_token_first(script); token.size; token = lua_token_after(token)) {
    finder->names_shader |= lua_token_is(token, "shader 'shader' \"shader\"");
    finder->loads_text |= lua_token_is(token, "load");
    *computes_modules |= lua_token_is(token, "require") && !sole_argument(token).size;
    if (token.kind != TOKEN_STRING) continue;
    if (!read_string(token, text, error)) return false;
    if (strstr(text->items, "?.lua") || strstr(text->items, "?/init.lua"))
      add_templates(finder, text->items);
  }
  return !finder->templates.failed || budget_exceeded(NULL, error);
}

bool mentions_find(MentionFinder *finder, const char *script, Error *error) {
  enum { LONGEST_MODULE = 255 };
  Bytes text = {0};
  bool computes_modules = false, done = survey(finder, script, &text, &computes_modules, error);
  const char *module = NULL, *chunk = NULL; // the tokens that are known to name those
  for (LuaToken token = lua_token_first(script); token.size && done;
       token = lua_token_after(token)) {
    if (lua_token_is(token, "require")) module = sole_argument(token).start;
    if (lua_token_is(token, "dofile loadfile")) chunk = sole_argument(token).start;
    if (token.kind != TOKEN_STRING) continue;
    MentionKind kind = token.start == chunk ? MENTION_SCRIPT : MENTION_STRING;
    done = read_string(token, &text, error) &&
           finder->found(finder->context, (Mention){kind, text.items, token.line}, error);
    if (done && (computes_modules || token.start == module) && token.size <= LONGEST_MODULE)
      done = report_module(finder, text.items, token.line, error);
  }
  array_free(&text);
  return done;
}

void mention_finder_free(MentionFinder *finder) { array_free(&finder->templates.bytes); }
