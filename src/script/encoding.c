#include "script/encoding.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "script/advice.h"

typedef struct {
  uint32_t first, last;
  const char *advice;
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

bool encoding_is_wide(const char *text, size_t size) {
  return size >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2));
}

const char *encoding_problem(const char *text, size_t size) {
  bool alternates =
      size >= 4 && !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
  if (encoding_is_wide(text, size) || alternates) return "this file is UTF-16: save it as UTF-8";
  if (!strncmp(text, LUA_SIGNATURE, strlen(LUA_SIGNATURE)))
    return "this file is compiled Lua, and only source text can run";
  if (memchr(text, '\0', size)) return "this file is binary, not Lua source text";
  return NULL;
}

static const char *advice_for(uint32_t character) {
  for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
    if (character >= LOOK_ALIKES[i].first && character <= LOOK_ALIKES[i].last)
      return LOOK_ALIKES[i].advice;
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
static const char *advice_for_code(const char *line) {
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
      const char *advice = advice_for(character);
      return advice ? advice : "a character that Lua allows only in strings and comments";
    }
  }
  return NULL;
}

static bool has_curly_quote(const char *line) {
  while (*line && *line != '\r' && *line != '\n')
    if (advice_for(text_next(&line)) == CURLY) return true;
  return false;
}

void encoding_explain(lua_State *L, const Chunk *chunk) {
  const char *message = lua_tostring(L, -1);
  size_t name_size = strlen(chunk->short_name);
  if (strncmp(message, chunk->short_name, name_size) != 0 || message[name_size] != ':') return;
  const char *line = start_of_line(chunk->text.items, strtol(message + name_size + 1, NULL, 10));
  const char *advice = NULL;
  if (strstr(message, "near '<\\")) advice = advice_for_code(line);
  if (strstr(message, "unfinished string") && has_curly_quote(line)) advice = CURLY;
  const char *ending = advice ? advice : advice_for_syntax(message, line);
  if (!ending) return;
  lua_pushfstring(L, "%s%s", advice ? "; this line has " : "", ending);
  lua_concat(L, 2);
}
