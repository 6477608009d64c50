#include "script/chunk.h"

#include <string.h>

#include "base/text.h"
#include "script/encoding.h"
#include "script/state.h"
#include "script/trail.h"

static bool has_name(const Chunk *chunk, const char *name, size_t size) {
  return chunk->name_size == size && !memcmp(chunk->name, name, size);
}

const Chunk *chunk_named(const Script *script, const char *name, size_t size) {
  Vm *vm = script->vm;
  if (name[0] != '@' || vm->chunks.count == 0) return NULL;
  const Chunk *chunks = vm->chunks.items;
  if (has_name(&chunks[vm->recent_chunk], name, size)) return &chunks[vm->recent_chunk];
  for (size_t i = 0; i < vm->chunks.count; i++) {
    if (!has_name(&chunks[i], name, size)) continue;
    vm->recent_chunk = i;
    return &chunks[i];
  }
  return NULL;
}

const Chunk *chunk_at(const Script *script, Source source) {
  const Vm *vm = script->vm;
  for (size_t i = 0; source.line > 0 && i < vm->chunks.count; i++)
    if (vm->chunks.items[i].file == source.file) return &vm->chunks.items[i];
  return NULL;
}

void chunks_free(Script *script) {
  Vm *vm = script->vm;
  for (size_t i = 0; i < vm->chunks.count; i++) {
    memory_free(vm->chunks.items[i].name);
    array_free(&vm->chunks.items[i].text);
  }
  array_free(&vm->chunks);
}

void vm_locate(const Script *script, Source source, Error *error) {
  const Chunk *chunk = chunk_at(script, source);
  error_locate(error, chunk ? chunk->name + 1 : script->setup.path, chunk ? source.line : 0);
  if (chunk && chunk->text.count) error_quote(error, chunk->text.items, chunk->text.count);
}

const char *chunk_running_path(lua_State *L) {
  const Chunk *chunk = chunk_at(script_of(L), vm_source(L));
  return chunk ? chunk->name + 1 : script_of(L)->setup.path;
}

static bool is_argument(const ScriptSetup *setup, const char *name) {
  for (int i = 0; i < setup->argument_count; i++)
    if (!strcmp(setup->arguments[i], name)) return true;
  return false;
}

static bool has_quoted(lua_State *L, const Chunk *chunk, const char *name, char quote) {
  const char *quoted = lua_pushfstring(L, "%c%s%c", quote, name, quote);
  bool found = chunk->text.count && strstr(chunk->text.items, quoted);
  lua_pop(L, 1);
  return found;
}

// A path that is handed to a library in another folder is still relative to the caller that spells
// it out. One that nobody spells out belongs to the file that is running.
static const char *naming_path(lua_State *L, const char *name) {
  const Script *script = script_of(L);
  if (script->vm->chunks.count == 1) return chunk_running_path(L);
  Trail trail = {0};
  trail_add_running(&trail, script);
  for (int i = 0; i < trail.count; i++) {
    Chunk chunk = *chunk_at(script, trail.steps[i].source);
    if (has_quoted(L, &chunk, name, '"') || has_quoted(L, &chunk, name, '\''))
      return chunk.name + 1;
  }
  return chunk_running_path(L);
}

void vm_read_path(lua_State *L, int index, Path *path) {
  static const char BUILTIN[] = "builtin:";
  if (lua_type(L, index) != LUA_TSTRING)
    vm_fail(L, "a path must be a string, not %s", luaL_typename(L, index));
  size_t size = 0;
  const char *name = lua_tolstring(L, index, &size);
  if (size == 0) vm_fail(L, "the path is empty");
  if (strlen(name) != size) vm_fail(L, "the path '%s' is followed by a zero byte", name);
  bool as_typed =
      !strncmp(name, BUILTIN, sizeof BUILTIN - 1) || is_argument(&script_of(L)->setup, name);
  Error error;
  if (!path_beside(path, as_typed ? "" : naming_path(L, name), name, &error)) vm_raise(L, &error);
}

ReadResult chunk_read(lua_State *L, const char *path) {
  const Host *host = script_of(L)->setup.host;
  Bytes *bytes = &vm_of(L)->scratch;
  Error error;
  vm_poll(L);
  array_free(bytes);
  ReadResult result =
      host->read(host->context, path, FILE_TEXT, scene_of(L)->budget, bytes, &error);
  if (result == READ_OK)
    lua_pushlstring(L, bytes->items, bytes->count);
  else
    lua_pushstring(L, error.message);
  array_free(bytes);
  return result;
}

typedef struct {
  const char *text;
  size_t size;
} Unread;

// Small pieces keep the compiler within reach of the time limit.
static const char *next_piece(lua_State *L, void *data, size_t *size) {
  enum { PIECE = 4096 };
  Unread *unread = data;
  vm_poll(L);
  *size = unread->size < PIECE ? unread->size : PIECE;
  unread->text += *size;
  unread->size -= *size;
  return unread->text - *size;
}

bool chunk_compile(lua_State *L, const char *text, size_t size, const char *name) {
  int status = lua_load(L, next_piece, &(Unread){text, size}, name, "t");
  vm_poll(L);
  if (status == LUA_ERRMEM) lua_error(L);
  return status == LUA_OK;
}

static Chunk *add_chunk(lua_State *L, const char *name) {
  Vm *vm = vm_of(L);
  Budget *budget = scene_of(L)->budget;
  Chunk chunk = {.name_size = strlen(name)};
  if (chunk_named(script_of(L), name, chunk.name_size)) return &vm->chunks.items[vm->recent_chunk];

  // An empty function shows how Lua shortens the name.
  lua_Debug empty;
  if (!chunk_compile(L, "", 0, name)) lua_error(L);
  lua_getinfo(L, ">S", &empty);
  memcpy(chunk.short_name, empty.short_src, strlen(empty.short_src) + 1);

  Error error;
  if (!scene_add_file(scene_of(L), name + 1, &chunk.file, &error)) vm_raise(L, &error);
  if (!array_reserve(budget, &vm->chunks, vm->chunks.count + 1)) vm_out_of_memory(L);
  chunk.name = memory_copy_text(budget, name);
  if (!chunk.name) vm_out_of_memory(L);
  vm->chunks.items[vm->chunks.count] = chunk;
  return &vm->chunks.items[vm->chunks.count++];
}

// The size of a byte order mark and a "#!" line, without its end, so that lines keep their numbers.
static size_t preamble_size(const char *text, size_t size) {
  size_t mark = text_bom_size(text, size);
  return mark + (text[mark] == '#' ? strcspn(text + mark, "\r\n") : 0);
}

bool chunk_compile_file(lua_State *L, const char *path) {
  int bytes = lua_gettop(L);
  size_t size = 0;
  const char *text = lua_tolstring(L, bytes, &size);
  Chunk *chunk = add_chunk(L, lua_pushfstring(L, "@%s", path));
  chunk->text.count = 0;

  size_t skip = preamble_size(text, size);
  bool compiled = chunk_compile(L, text + skip, size - skip, chunk->name);
  const char *problem = compiled ? NULL : encoding_problem(text, size);
  if (problem) {
    lua_pushfstring(L, "%s:1: %s", chunk->short_name, problem);
  } else {
    if (!bytes_append(scene_of(L)->budget, &chunk->text, text, size)) vm_out_of_memory(L);
    if (!compiled) encoding_explain(L, chunk);
  }
  lua_replace(L, bytes);
  lua_settop(L, bytes);
  return compiled;
}
