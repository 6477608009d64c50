// Names the cause when a file looks right in an editor and still is not Lua.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "script/diagnostics/hints.h"

typedef struct {
  uint32_t first, last;
  const char *hint;
} LookAlike;

static const char CURLY[] = "a curly quote: use a straight one, \" or '";
static const char SPACE[] = "a no-break space or the like: use an ordinary one";
static const char INVISIBLE[] = "an invisible character: type the line again";
static const char DASH[] = "a typographic dash: use -";

static const LookAlike LOOK_ALIKES[] = {
    {0x00A0, 0x00A0, SPACE},
    {0x00AD, 0x00AD, INVISIBLE},
    {0x00D7, 0x00D7, "a multiplication sign: use *"},
    {0x2000, 0x200A, SPACE},
    {0x200B, 0x200F, INVISIBLE},
    {0x2010, 0x2015, DASH},
    {0x2018, 0x201F, CURLY},
    {0x2026, 0x2026, "an ellipsis: use three dots"},
    {0x202F, 0x202F, SPACE},
    {0x2060, 0x2060, INVISIBLE},
    {0x2212, 0x2212, DASH},
    {0x3000, 0x3000, SPACE},
    {0xFEFF, 0xFEFF, INVISIBLE},
    {0xFF01, 0xFF5E, "a full-width character: use the plain one"},
    {0xFFFD, 0xFFFD, "a byte that is not UTF-8: save the file as UTF-8"},
};

const char *encoding_problem(const char *text, size_t size) {
  if (text_is_wide(text, size)) return "this file is UTF-16: save it as UTF-8";
  if (!strncmp(text, LUA_SIGNATURE, strlen(LUA_SIGNATURE)))
    return "this file is compiled Lua, and only source text can run";
  if (memchr(text, '\0', size))
    return "this file is binary or UTF-16, not Lua source text in UTF-8";
  return NULL;
}

static const char *hint_for_character(uint32_t character) {
  for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
    if (character >= LOOK_ALIKES[i].first && character <= LOOK_ALIKES[i].last)
      return LOOK_ALIKES[i].hint;
  return NULL;
}

static const char *start_of_line(const char *text, long line) {
  for (text += text_bom_size(text, strlen(text)); line > 1 && *text; line--) {
    text += strcspn(text, "\r\n");
    if (*text) text += 1 + (text[0] == '\r' && text[1] == '\n');
  }
  return text;
}

// About the first character on the line that is not ASCII and stands outside quotes.
static const char *hint_for_code(const char *line) {
  uint32_t quote = 0;
  while (*line && *line != '\r' && *line != '\n') {
    uint32_t character = text_next(&line);
    if (quote && character == '\\' && *line) {
      text_next(&line);
    } else if (quote) {
      if (character == quote) quote = 0;
    } else if (character == '"' || character == '\'') {
      quote = character;
    } else if (character >= 0x80) {
      const char *hint = hint_for_character(character);
      return hint ? hint : "a character that Lua allows only in strings and comments";
    }
  }
  return NULL;
}

static bool has_curly_quote(const char *line) {
  while (*line && *line != '\r' && *line != '\n')
    if (hint_for_character(text_next(&line)) == CURLY) return true;
  return false;
}

typedef struct {
  const char *in_message, *in_line;
  const char *hint;
} ForeignSyntax;

static const char COMMENT[] = "; a comment starts with --";
static const char COMPOUND[] = "; Lua has no += or the like: write a = a + 1";
static const char LOGIC[] = "; Lua writes and, or, not";
static const char LOCAL[] = "; declare a variable with local";
static const char BRACES[] = "; vectors and lists go in braces, as in {1, 2, 3}";

// The first that fits is given.
static const ForeignSyntax FOREIGN_SYNTAX[] = {
    {"near '!'", "!=", "; Lua writes ~= for 'not equal'"},
    {"near '!'", "", LOGIC},
    {"near '&'", "&&", LOGIC},
    {"near '|'", "||", LOGIC},
    {"near '//'", "", COMMENT},
    {"near '/'", "/*", COMMENT},
    {"near '+'", "+=", COMPOUND},
    {"near '+'", "++", COMPOUND},
    {"near '-'", "-=", COMPOUND},
    {"near '*'", "*=", COMPOUND},
    {"near '/'", "/=", COMPOUND},
    {"unexpected symbol near '['", "", BRACES},
    {"')' expected near ','", "=(", BRACES},
    {"')' expected near ','", "= (", BRACES},
    {"<name> expected near '('", "for", "; write a loop as for i = 1, 10 do ... end"},
    {"<name> expected", ":", "; in a table, write name = value, with no colon"},
    {"syntax error", "const ", LOCAL},
    {"syntax error", "let ", LOCAL},
    {"syntax error", "var ", LOCAL},
    {"near", "=>", "; write a function as function(x) ... end"},
    {"invalid escape sequence", "", "; in a path write /, and elsewhere \\\\ for a backslash"},
};

static const char *hint_for_foreign_syntax(const char *message, const char *line) {
  size_t size = strcspn(line, "\r\n");
  for (size_t i = 0; i < COUNT_OF(FOREIGN_SYNTAX); i++) {
    const ForeignSyntax *syntax = &FOREIGN_SYNTAX[i];
    if (strstr(message, syntax->in_message) &&
        memmem(line, size, syntax->in_line, strlen(syntax->in_line)))
      return syntax->hint;
  }
  return NULL;
}

void hint_add_for_syntax(lua_State *L, const Chunk *chunk) {
  const char *message = lua_tostring(L, -1);
  size_t name_size = strlen(chunk->short_name);
  if (strncmp(message, chunk->short_name, name_size) != 0 || message[name_size] != ':') return;
  const char *line = start_of_line(chunk->text.items, strtol(message + name_size + 1, NULL, 10));
  const char *hint = NULL;
  if (strstr(message, "near '<\\")) hint = hint_for_code(line);
  if (strstr(message, "unfinished string") && has_curly_quote(line)) hint = CURLY;
  const char *ending = hint ? hint : hint_for_foreign_syntax(message, line);
  if (!ending) return;
  lua_pushfstring(L, "%s%s", hint ? "; this line has " : "", ending);
  lua_concat(L, 2);
}
