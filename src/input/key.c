#include "input/key.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <string.h>
#include <strings.h>
#include <wctype.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

typedef struct {
  const char *name;
  Key key;
} NamedKey;

// clang-format off
static const NamedKey NAMES[] = {
    {"space", KEY_SPACE}, {"up", KEY_UP}, {"down", KEY_DOWN}, {"left", KEY_LEFT},
    {"right", KEY_RIGHT}, {"enter", KEY_ENTER}, {"escape", KEY_ESCAPE}, {"tab", KEY_TAB},
    {"backspace", KEY_BACKSPACE}, {"delete", KEY_DELETE}, {"insert", KEY_INSERT},
    {"home", KEY_HOME}, {"end", KEY_END}, {"page_up", KEY_PAGE_UP}, {"page_down", KEY_PAGE_DOWN},
    {"caps_lock", KEY_CAPS_LOCK}, {"shift", KEY_SHIFT}, {"ctrl", KEY_CTRL}, {"alt", KEY_ALT},
    {"super", KEY_SUPER}, {"f1", KEY_F(1)}, {"f2", KEY_F(2)}, {"f3", KEY_F(3)}, {"f4", KEY_F(4)},
    {"f5", KEY_F(5)}, {"f6", KEY_F(6)}, {"f7", KEY_F(7)}, {"f8", KEY_F(8)}, {"f9", KEY_F(9)},
    {"f10", KEY_F(10)}, {"f11", KEY_F(11)}, {"f12", KEY_F(12)},
    {"pad:a", KEY_PAD_A}, {"pad:b", KEY_PAD_B}, {"pad:x", KEY_PAD_X}, {"pad:y", KEY_PAD_Y},
    {"pad:back", KEY_PAD_BACK}, {"pad:guide", KEY_PAD_GUIDE}, {"pad:start", KEY_PAD_START},
    {"pad:left_stick", KEY_PAD_LEFT_STICK}, {"pad:right_stick", KEY_PAD_RIGHT_STICK},
    {"pad:left_shoulder", KEY_PAD_LEFT_SHOULDER}, {"pad:right_shoulder", KEY_PAD_RIGHT_SHOULDER},
    {"pad:up", KEY_PAD_UP}, {"pad:down", KEY_PAD_DOWN}, {"pad:left", KEY_PAD_LEFT},
    {"pad:right", KEY_PAD_RIGHT}, {"pad:left_trigger", KEY_PAD_LEFT_TRIGGER},
    {"pad:right_trigger", KEY_PAD_RIGHT_TRIGGER},
};

// Read, but never written.
static const NamedKey ALIASES[] = {
    {"spacebar", KEY_SPACE}, {"return", KEY_ENTER}, {"esc", KEY_ESCAPE}, {"del", KEY_DELETE},
    {"ins", KEY_INSERT}, {"pgup", KEY_PAGE_UP}, {"pgdn", KEY_PAGE_DOWN}, {"arrow_up", KEY_UP},
    {"arrow_down", KEY_DOWN}, {"arrow_left", KEY_LEFT}, {"arrow_right", KEY_RIGHT},
    {"control", KEY_CTRL}, {"option", KEY_ALT}, {"cmd", KEY_SUPER}, {"command", KEY_SUPER},
    {"meta", KEY_SUPER}, {"win", KEY_SUPER}, {"plus", '+'}, {"minus", '-'}, {"equals", '='},
    {"equal", '='}, {"comma", ','}, {"period", '.'}, {"dot", '.'}, {"slash", '/'},
    {"backslash", '\\'}, {"semicolon", ';'}, {"colon", ':'}, {"quote", '\''}, {"apostrophe", '\''},
    {"backquote", '`'}, {"grave", '`'}, {"left_bracket", '['}, {"right_bracket", ']'},
    {"hash", '#'}, {"asterisk", '*'}, {"question", '?'}, {"underscore", '_'},
    {"pad:select", KEY_PAD_BACK}, {"pad:dp_up", KEY_PAD_UP}, {"pad:dp_down", KEY_PAD_DOWN},
    {"pad:dp_left", KEY_PAD_LEFT}, {"pad:dp_right", KEY_PAD_RIGHT},
    {"pad:lb", KEY_PAD_LEFT_SHOULDER}, {"pad:rb", KEY_PAD_RIGHT_SHOULDER},
    {"pad:lt", KEY_PAD_LEFT_TRIGGER}, {"pad:rt", KEY_PAD_RIGHT_TRIGGER},
    {"pad:l1", KEY_PAD_LEFT_SHOULDER}, {"pad:r1", KEY_PAD_RIGHT_SHOULDER},
    {"pad:l2", KEY_PAD_LEFT_TRIGGER}, {"pad:r2", KEY_PAD_RIGHT_TRIGGER},
};
// clang-format on

static const char PHYSICAL[] = "physical:";

Key key_from_character(uint32_t character) {
  if (character < 0x80) return (Key)tolower((int)character);
  // The process's own locale is "C", which knows the case of ASCII only.
  locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  if (!unicode) return character;
  Key key = towlower_l(character, unicode);
  freelocale(unicode);
  return key;
}

unsigned key_modifier(Key key) {
  switch (key) {
  case KEY_SHIFT: return MOD_SHIFT;
  case KEY_CTRL: return MOD_CTRL;
  case KEY_ALT: return MOD_ALT;
  case KEY_SUPER: return MOD_SUPER;
  default: return 0;
  }
}

// "page_up" may also be written "PageUp", "page-up" or "page up".
static bool spells(const char *word, const char *name) {
  for (; *name; name++) {
    if (*name == '_')
      word += *word == '_' || *word == '-' || *word == ' ';
    else if (tolower((unsigned char)*word++) != *name)
      return false;
  }
  return !*word;
}

static Key find_named(const NamedKey *table, size_t count, const char *word) {
  for (size_t i = 0; i < count; i++)
    if (spells(word, table[i].name)) return table[i].key;
  return KEY_NONE;
}

static Key find_key(const char *word) {
  enum { STRAY_BYTE = 0xFFFD };
  const char *rest = word;
  uint32_t first = text_next(&rest);
  bool control = first < ' ' || (first >= 0x7F && first < 0xA0);
  if (!control && first != STRAY_BYTE && !*rest) return key_from_character(first);
  Key key = find_named(NAMES, COUNT_OF(NAMES), word);
  return key ? key : find_named(ALIASES, COUNT_OF(ALIASES), word);
}

static bool refuse_key(const char *word, Error *error) {
  Suggestion suggestion = {.typed = word};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) suggestion_offer(&suggestion, NAMES[i].name);
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++) suggestion_offer(&suggestion, ALIASES[i].name);
  // Such as "ctrl-s", which would otherwise be taken for a slip of "ctrl".
  bool misjoined =
      suggestion.best && key_modifier(find_key(suggestion.best)) && strpbrk(word, "- ");
  const char *hint =
      suggestion.best && !misjoined
          ? suggestion_hint(&suggestion)
          : "; keys have names such as 'a', 'space', 'up', 'f1', 'pad:a' and 'ctrl+s'";
  return error_set(error, FAULT_SCENE, "unknown key '%s'%s", word, hint);
}

// Copies what precedes the next joining '+' into `word`, less the spaces around it. A '+' that
// comes first is the key itself, and so is a lone space.
static const char *take_word(const char *text, ChordName *word) {
  while (text[0] == ' ' && text[1]) text++;
  size_t size = *text ? 1 + strcspn(text + 1, "+") : 0;
  const char *rest = text + size;
  while (size > 1 && text[size - 1] == ' ') size--;
  text_copy(word->text, sizeof word->text, text, size);
  return rest;
}

bool chord_parse(const char *name, Chord *chord, Error *error) {
  Chord parsed = {0};
  for (const char *rest = name;; rest++) {
    if (!strncasecmp(rest, PHYSICAL, strlen(PHYSICAL))) {
      parsed.physical = true;
      rest += strlen(PHYSICAL);
    }
    if (!*rest) return error_set(error, FAULT_SCENE, "the key is missing from '%s'", name);
    ChordName word;
    rest = take_word(rest, &word);
    parsed.key = find_key(word.text);
    if (!parsed.key) return refuse_key(word.text, error);
    if (!*rest) break;
    if (!key_modifier(parsed.key))
      return error_set(error, FAULT_SCENE,
                       "'%s' in '%s' is not a modifier; those are ctrl, alt, shift and super",
                       word.text, name);
    parsed.modifiers |= key_modifier(parsed.key);
  }
  parsed.modifiers &= ~key_modifier(parsed.key);
  *chord = parsed;
  return true;
}

static const char *find_name(Key key) {
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (NAMES[i].key == key) return NAMES[i].name;
  return NULL;
}

static void encode_utf8(uint32_t character, char *out) {
  static const unsigned char LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  *out++ = (char)(LEADS[more] | character >> 6 * more);
  while (more--) *out++ = (char)(0x80 | (character >> 6 * more & 0x3F));
  *out = '\0';
}

ChordName chord_name(Chord chord) {
  char character[MB_LEN_MAX];
  const char *key = find_name(chord.key);
  if (!key) encode_utf8(chord.key, character);
  ChordName name;
  snprintf(name.text, sizeof name.text, "%s%s%s%s%s%s", chord.modifiers & MOD_CTRL ? "ctrl+" : "",
           chord.modifiers & MOD_ALT ? "alt+" : "", chord.modifiers & MOD_SHIFT ? "shift+" : "",
           chord.modifiers & MOD_SUPER ? "super+" : "", chord.physical ? PHYSICAL : "",
           key ? key : character);
  return name;
}
