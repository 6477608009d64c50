#include "edit/literal.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DECIMALS = 12 };

static bool only_spaces_follow(const LuaText *text, int token) {
  size_t after = token_end(text, token);
  return after + strspn(text->bytes.items + after, " ") == token_start(text, token + 1);
}

// The sign of -2^x is not that of the 2. Nor is one taken in that a comment or a line parts from
// it.
static bool has_sign(const LuaText *text, int token) {
  return token_is(text, token - 1, "-") && !token_ends_value(text, token - 2) &&
         !token_is(text, token + 1, "^") && only_spaces_follow(text, token - 1);
}

bool literal_read_number(const LuaText *text, int token, NumberLiteral *literal) {
  LuaToken digits = token_at(text, token);
  if (digits.kind != TOKEN_NUMBER) return false;
  char *end = NULL;
  double value = strtod(digits.start, &end);
  bool negative = has_sign(text, token);
  *literal = (NumberLiteral){token - negative, token, negative ? -value : value};
  return end == digits.start + digits.size && isfinite(value);
}

// In the head of `for i = 1, 2, 3 do`, outside any brackets.
static bool counts_loop(const LuaText *text, int token) {
  enum { LONGEST_HEAD = 40 };
  int parent = token_parent(text, token);
  if (token_is(text, parent, "( [ {")) return false;
  for (int back = token - 1; back > parent && back > token - LONGEST_HEAD; back--)
    if (token_is(text, back, "= do")) return token_is(text, back - 2, "for");
  return false;
}

// Any fraction there is an error, and finding that out by trial takes two loads for each.
static bool must_be_whole(const LuaText *text, int token) {
  int parent = token_parent(text, token);
  if (token_is(text, parent, "(")) return token_is(text, parent - 1, "random randomseed");
  for (; token_is(text, parent, "{"); parent = token_parent(text, parent))
    if (token_is(text, parent - 1, "=") && token_is(text, parent - 2, "indices atlas")) return true;
  return false;
}

bool literal_steers(const LuaText *text, NumberLiteral literal) {
  static const char COMPARISONS[] = "== ~= < > <= >=";
  int before = literal.first - 1, after = literal.last + 1;
  return token_is(text, before, COMPARISONS) || token_is(text, after, COMPARISONS) ||
         token_is(text, before, "% //") || token_is(text, token_parent(text, literal.last), "[") ||
         counts_loop(text, literal.first) || must_be_whole(text, literal.last);
}

bool literal_is_value_of(const LuaText *text, NumberLiteral literal, const char *key) {
  return token_is(text, literal.first - 1, "=") &&
         (!key || token_is(text, literal.first - 2, key)) &&
         expression_end(text, literal.first) == literal.last + 1;
}

ByteRange literal_range(const LuaText *text, NumberLiteral literal) {
  return (ByteRange){token_start(text, literal.first), token_end(text, literal.last)};
}

// Whether it follows a + or a - that could take its sign, as that of `a - 2 * b` can.
static bool starts_term(const LuaText *text, NumberLiteral literal) {
  int sign = literal.first - 1;
  if (!token_is(text, sign, "+ -") || !token_ends_value(text, sign - 1) ||
      !only_spaces_follow(text, sign) || token_is(text, literal.last + 1, "^"))
    return false;
  int end = expression_end(text, literal.last);
  for (int token = literal.last; token < end; token = token_skip(text, token))
    if (token_is(text, token, "% //")) return false;
  return true;
}

void literal_write_number(const LuaText *text, NumberLiteral literal, double value,
                          Splices *splices) {
  ByteRange range = literal_range(text, literal);
  if (value < 0 && starts_term(text, literal)) {
    size_t sign = token_start(text, literal.first - 1);
    splice(splices, (ByteRange){sign, range.to}, "%c%*s%s",
           text->bytes.items[sign] == '+' ? '-' : '+', (int)(range.from - sign - 1), "",
           number_text(-value).text);
    return;
  }
  unsigned char before = range.from ? (unsigned char)text->bytes.items[range.from - 1] : ' ';
  // "a--1" would start a comment, and "return1" is a name.
  bool needs_space = value < 0 ? before == '-' : isalnum(before);
  if (value < 0 && token_is(text, literal.last + 1, "^"))
    splice(splices, range, "(%s)", number_text(value).text);
  else
    splice(splices, range, "%s%s", needs_space ? " " : "", number_text(value).text);
}

double number_shortest(double value, double tolerance) {
  double scale = 1;
  for (int decimals = 0; decimals < MOST_DECIMALS; decimals++) {
    double rounded = round(value * scale) / scale;
    if (fabs(rounded - value) <= tolerance) return rounded;
    scale *= 10;
  }
  return value;
}

NumberText number_text(double value) {
  NumberText number;
  snprintf(number.text, sizeof number.text, "%.14g", value == 0 ? 0 : value);
  return number;
}

bool literal_read_string(const LuaText *text, int token, char *content, size_t capacity) {
  LuaToken string = token_at(text, token);
  if (string.kind != TOKEN_STRING || *string.start == '[' || string.size < 2 ||
      string.size - 2 >= capacity || memchr(string.start, '\\', string.size))
    return false;
  memcpy(content, string.start + 1, string.size - 2);
  content[string.size - 2] = '\0';
  return true;
}

bool literal_write_string(const LuaText *text, int token, const char *content, Splices *splices) {
  if (strpbrk(content, "\\\r\n") || strchr(content, *token_at(text, token).start)) return false;
  splice(splices, (ByteRange){token_start(text, token) + 1, token_end(text, token) - 1}, "%s",
         content);
  return true;
}
