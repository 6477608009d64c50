#include "script/diagnostics/source_notes.h"

#include <string.h>

#include "edit/lua_token.h"

// A file's notes are a list of these tables.
enum {
  NOTES_NAMES = 1,  // name: false if it is excused, or else {line that Lua may give: its own line}
  NOTES_PROPERTIES, // line: the property of which it changes a part, or false if it is not clear
  NOTES_OWNERS,     // line: what comes before that property
  NOTES_COUNT = NOTES_OWNERS
};

static const char NOTES_KEY; // in the registry, by address: for each file, its notes

// These would take a nil for an argument that was left out.
static const char LENIENT_FUNCTIONS[] =
    "cube sphere cylinder cone torus plane group shape model axes grid label light material "
    "texture "
    "surface clone rotate turn orbit fit trace tween wait on_key on_key_up key_down down slider "
    "toggle menu button hsv noise look_at";

// Libraries look for these, to tell which Lua they are in.
static const char OTHER_LUAS[] =
    "unpack setfenv getfenv loadstring module newproxy gcinfo jit bit bit32 ffi ngx love";

typedef enum { IN_BLOCK, IN_BRACES, IN_LENIENT_CALL, IN_BRACKETS } Nesting;

enum { DEEPEST = 256 }; // more than Lua compiles

typedef struct {
  lua_State *lua;
  int notes;          // the index of the first of the tables
  LuaToken before[4]; // the nearest first
  LuaToken token, next, line_start;
  Nesting nestings[DEEPEST]; // the innermost is at `depth`
  int depth;
} Reader;

static int table_of(const Reader *reader, int which) { return reader->notes + which - 1; }

static void push_text(lua_State *L, LuaToken token) { lua_pushlstring(L, token.start, token.size); }

static void excuse(const Reader *reader, LuaToken name) {
  push_text(reader->lua, name);
  lua_pushboolean(reader->lua, false);
  lua_rawset(reader->lua, table_of(reader, NOTES_NAMES));
}

// Pushes what the notes have for it.
static int push_lines(const Reader *reader, LuaToken name) {
  push_text(reader->lua, name);
  return lua_rawget(reader->lua, table_of(reader, NOTES_NAMES));
}

// Lua may read the last value of a list only once it has seen the bracket that ends it.
static void add_bare_name(const Reader *reader) {
  lua_State *L = reader->lua;
  if (push_lines(reader, reader->token) == LUA_TNIL) {
    lua_newtable(L);
    push_text(L, reader->token);
    lua_pushvalue(L, -2);
    lua_rawset(L, table_of(reader, NOTES_NAMES));
  }
  LuaToken later = lua_token_after(reader->next);
  const int lines[] = {reader->token.line, reader->next.line,
                       lua_token_is(later, "}") ? later.line : reader->next.line};
  size_t count = lua_token_is(reader->before[0], "=") ? 1 : COUNT_OF(lines);
  for (size_t i = 0; lua_istable(L, -1) && i < count; i++) {
    lua_pushinteger(L, reader->token.line);
    lua_rawseti(L, -2, lines[i]);
  }
}

static bool is_bare_value(const Reader *reader) {
  LuaToken before = reader->before[0], next = reader->next;
  switch (reader->nestings[reader->depth]) {
  case IN_BRACES: return lua_token_is(before, "{ , ; =") && lua_token_is(next, ", ; }");
  case IN_LENIENT_CALL: return lua_token_is(before, "( ,") && lua_token_is(next, ", )");
  case IN_BLOCK: // thing.key = name
    return lua_token_is(before, "=") && lua_token_is(reader->before[2], ".") &&
           !lua_token_is_literal(next) && (next.kind != TOKEN_SYMBOL || lua_token_is(next, ";"));
  default: return false;
  }
}

// A global that is assigned may be nil on purpose, as in `last = cube{parent = last}`. Not so if
// that is only further down the top level, which is too late.
static void read_assignment(const Reader *reader) {
  if (reader->nestings[reader->depth] != IN_BLOCK || lua_token_is(reader->before[0], "local for ,"))
    return;
  LuaToken end = reader->next;
  while (lua_token_is(end, ",")) end = lua_token_after(lua_token_after(end));
  if (!lua_token_is(end, "=")) return;
  for (LuaToken name = reader->token; name.start < end.start;
       name = lua_token_after(lua_token_after(name))) {
    if (push_lines(reader, name) == LUA_TNIL || reader->depth > 0) excuse(reader, name);
    lua_pop(reader->lua, 1);
  }
}

static void read_variable(const Reader *reader) {
  if (lua_token_is(reader->next, "or and == ~= then") ||
      lua_token_is(reader->before[0], "not == ~= while until"))
    excuse(reader, reader->token);
  else if (is_bare_value(reader) && !lua_token_is(reader->token, OTHER_LUAS))
    add_bare_name(reader);
  else
    read_assignment(reader);
}

static bool has_part_changed(const Reader *reader) {
  LuaToken token = reader->next;
  if (lua_token_is(token, ",")) // table.insert(thing.key, ...)
    return lua_token_is(reader->before[2], "(") && lua_token_is(reader->before[3], "insert");
  if (lua_token_is(token, ".")) {
    token = lua_token_after(token);
  } else if (lua_token_is(token, "[")) {
    while (token.line == reader->token.line && token.kind && !lua_token_is(token, "]"))
      token = lua_token_after(token);
  } else {
    return false;
  }
  return lua_token_is(lua_token_after(token), "=");
}

static bool same_text(LuaToken a, LuaToken b) {
  return a.size == b.size && !memcmp(a.start, b.start, a.size);
}

// Whether the line has the same property of something else, as in a.size[1] = b.size[1].
static bool has_namesake(const Reader *reader) {
  LuaToken owner = {0}, dot = {0};
  for (LuaToken token = reader->line_start; token.kind && token.line == reader->token.line;
       token = lua_token_after(token)) {
    bool same_owner = owner.kind == TOKEN_NAME && same_text(owner, reader->before[1]);
    if (token.start != reader->token.start && same_text(token, reader->token) &&
        lua_token_is(dot, ".") && !same_owner)
      return true;
    owner = dot;
    dot = token;
  }
  return false;
}

static void read_property(const Reader *reader) {
  lua_State *L = reader->lua;
  if (!has_part_changed(reader)) return;
  int line = reader->token.line;
  if (lua_rawgeti(L, table_of(reader, NOTES_PROPERTIES), line) != LUA_TNIL || has_namesake(reader))
    lua_pushboolean(L, false);
  else
    push_text(L, reader->token);
  lua_rawseti(L, table_of(reader, NOTES_PROPERTIES), line);
  push_text(L, reader->before[1]);
  lua_rawseti(L, table_of(reader, NOTES_OWNERS), line);
}

static void follow_nesting(Reader *reader) {
  LuaToken token = reader->token;
  if (lua_token_is(token, "} ) ] end until") && reader->depth > 0) reader->depth--;
  if (!lua_token_is(token, "{ ( [ function do if repeat") || reader->depth == DEEPEST - 1) return;
  Nesting nesting = token.kind == TOKEN_KEYWORD ? IN_BLOCK : IN_BRACKETS;
  if (*token.start == '{') nesting = IN_BRACES;
  if (*token.start == '(' && lua_token_is(reader->before[0], LENIENT_FUNCTIONS))
    nesting = IN_LENIENT_CALL;
  reader->nestings[++reader->depth] = nesting;
}

// Into the tables from `notes` to the top of the stack.
static void read_file(lua_State *L, int notes, const Bytes *text) {
  Reader reader = {L, notes, .token = lua_token_first(text->items)};
  for (int top = lua_gettop(L); reader.token.kind; reader.token = reader.next) {
    vm_poll(L);
    reader.next = lua_token_after(reader.token);
    if (reader.token.line != reader.line_start.line) reader.line_start = reader.token;
    if (reader.token.kind != TOKEN_NAME)
      follow_nesting(&reader);
    else if (lua_token_is(reader.before[0], "."))
      read_property(&reader);
    else if (!lua_token_is(reader.before[0], ": :: goto"))
      read_variable(&reader);
    lua_settop(L, top);
    memmove(reader.before + 1, reader.before, sizeof reader.before - sizeof *reader.before);
    reader.before[0] = reader.token;
  }
}

// Pushes several values, of which the last is the notes of that line's file.
static int push_notes(lua_State *L, SourceLine source) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &NOTES_KEY) == LUA_TNIL) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &NOTES_KEY);
  }
  int files = lua_gettop(L);
  if (lua_rawgeti(L, files, source.file) != LUA_TNIL) return lua_gettop(L);
  lua_createtable(L, NOTES_COUNT, 0);
  int notes = lua_gettop(L);
  for (int i = 0; i < NOTES_COUNT; i++) lua_newtable(L);
  const Chunk *chunk = chunk_at(script_of(L), source);
  if (chunk && chunk->text.count) read_file(L, notes + 1, &chunk->text);
  for (int i = NOTES_COUNT; i > 0; i--) lua_rawseti(L, notes, i);
  lua_pushvalue(L, notes);
  lua_rawseti(L, files, source.file);
  return notes;
}

int source_take_bare_name(lua_State *L, SourceLine source, int name_index) {
  int top = lua_gettop(L), line = 0;
  lua_rawgeti(L, push_notes(L, source), NOTES_NAMES);
  lua_pushvalue(L, name_index);
  if (lua_rawget(L, -2) == LUA_TTABLE && lua_rawgeti(L, -1, source.line) != LUA_TNIL) {
    line = (int)lua_tointeger(L, -1);
    lua_pushnil(L);
    lua_rawseti(L, -3, source.line);
  }
  lua_settop(L, top);
  return line;
}

bool source_has_bare_name(lua_State *L, int name_index) {
  const Script *script = script_of(L);
  int top = lua_gettop(L);
  bool found = false;
  for (size_t i = 0; !found && i < script->chunks.count; i++) {
    const Chunk *chunk = &script->chunks.items[i];
    if (!chunk->text.count || !strstr(chunk->text.items, lua_tostring(L, name_index))) continue;
    lua_rawgeti(L, push_notes(L, (SourceLine){chunk->file, 1}), NOTES_NAMES);
    lua_pushvalue(L, name_index);
    found = lua_rawget(L, -2) == LUA_TTABLE;
    lua_settop(L, top);
  }
  return found;
}

ChangedPart source_changed_part(lua_State *L, SourceLine source) {
  if (!source.line) return (ChangedPart){0};
  int top = lua_gettop(L);
  int notes = push_notes(L, source);
  lua_rawgeti(L, notes, NOTES_OWNERS);
  lua_rawgeti(L, -1, source.line);
  lua_rawgeti(L, notes, NOTES_PROPERTIES);
  lua_rawgeti(L, -1, source.line);
  ChangedPart part = {lua_tostring(L, -3), lua_tostring(L, -1)};
  lua_settop(L, top);
  return part;
}
