// Any text may be a user's script. Its tokens must be Lua's, and an edit must leave it one that
// compiles.
#include <lauxlib.h>

#include "edit/call.h"
#include "edit/excerpt.h"
#include "edit/history.h"
#include "edit/literal.h"
#include "edit/statement.h"
#include "fuzz.h"

static int gather(lua_State *L, const void *bytes, size_t size, void *code) {
  (void)L;
  return !bytes_append(NULL, code, bytes, size);
}

static bool compiles(const Bytes *text) {
  static lua_State *lua;
  if (!lua) lua = luaL_newstate();
  bool done = luaL_loadbufferx(lua, text->items, text->count, "", "t") == LUA_OK;
  lua_settop(lua, 0);
  return done;
}

// Empty if it does not compile.
static Bytes compiled(const Bytes *text) {
  Bytes code = {0};
  lua_State *L = luaL_newstate();
  if (luaL_loadbufferx(L, text->items, text->count, "", "t") == LUA_OK)
    lua_dump(L, gather, &code, true);
  lua_close(L);
  return code;
}

// With spaces between the tokens and nothing else, each on its line, it is the same program.
static void check_tokens(const LuaText *text, bool is_valid) {
  Bytes spaced = {0};
  require(bytes_append_text(NULL, &spaced, ""));
  for (int token = 0, line = 1; token < text->count; token++) {
    LuaToken self = token_at(text, token);
    require(self.size > 0 && token_end(text, token) <= token_start(text, token + 1));
    require(token_partner(text, token_partner(text, token)) == token &&
            token_parent(text, token) < token);
    for (; line < self.line; line++) require(bytes_append_text(NULL, &spaced, "\n"));
    require(bytes_append(NULL, &spaced, self.start, self.size) &&
            bytes_append_text(NULL, &spaced, " "));
    line = self.end_line;
  }
  // Lua alone takes "\n\r" for one line break.
  if (is_valid && !strstr(text->bytes.items, "\n\r")) {
    Bytes one = compiled(&text->bytes), other = compiled(&spaced);
    require(one.items && other.items && one.count == other.count &&
            !memcmp(one.items, other.items, one.count));
    array_free(&one);
    array_free(&other);
  }
  array_free(&spaced);
}

// Frees the splices.
static void check_edit(const LuaText *text, Splices *splices, bool must_compile) {
  Bytes edited = {0}, undone = {0}, other = {0};
  if (splices_apply(splices, &text->bytes, &edited)) {
    require(!must_compile || compiles(&edited));
    excerpt_add_splices(&(Excerpt){0}, "a.lua", &edited, splices);
    require(edit_reapply(&edited, &text->bytes, &edited, &undone) == REAPPLIED);
    require(undone.count == text->bytes.count &&
            !memcmp(undone.items, text->bytes.items, undone.count));
    edit_reapply(&text->bytes, &edited, &edited, &other);
  } else {
    require(!must_compile);
  }
  array_free(&edited);
  array_free(&undone);
  array_free(&other);
  splices_free(splices);
}

static void try_edits(const LuaText *text, int token, bool is_valid) {
  static const NewField FIELDS[] = {{"x", {"1"}, "", "y z"}, {"z", {"-2"}, "x y", ""}};
  Splices splices = {0};
  NumberLiteral literal;
  LuaCall call;
  TokenRange statement;
  if (literal_read_number(text, token, &literal) && !literal_steers(text, literal)) {
    literal_write_number(text, literal, token % 2 ? -1.5 : 2, &splices);
    check_edit(text, &splices, is_valid);
  }
  if (!call_read(text, token, &call)) return;
  if (call_can_take_fields(text, call, true)) {
    call_add_fields(text, call, FIELDS, 2, &splices);
    check_edit(text, &splices, is_valid);
  }
  if (!statement_around(text, token, &statement)) return;
  // What is left may break a rule about labels or constants, or join a bracket that follows.
  bool is_plain =
      is_valid && !token_is(text, statement.first, "local") && !strstr(text->bytes.items, "goto");
  statement_find_use(text, statement);
  statement_copy(text, statement, &splices);
  check_edit(text, &splices, is_plain);
  statement_remove(text, statement, &splices);
  check_edit(text, &splices, is_plain);
}

FUZZ_TARGET {
  enum { MOST_TOKENS = 60 };
  LuaText text;
  require(lua_text_read(&text, (const char *)data, size));
  bool is_valid = strlen(text.bytes.items) == size && compiles(&text.bytes);
  check_tokens(&text, is_valid);
  for (int token = 0; token < text.count && token < MOST_TOKENS; token++)
    try_edits(&text, token, is_valid);
  Splices splices = {0};
  statement_add_last(&text, "camera.fov = 1", &splices);
  check_edit(&text, &splices, is_valid);
  statement_find_setting(&text, "camera", NULL, &(TokenRange){0}, &(TokenRange){0});
  excerpt_of_line(&(Excerpt){0}, "a.lua", &text.bytes, 2, 3);
  lua_text_free(&text);
  return 0;
}
