#include "script/vm/raise.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "script/vm/chunk.h"
#include "script/vm/stack_trace.h"

void vm_raise_message(lua_State *L) {
  SourceLine source = vm_source(L);
  const Chunk *chunk = chunk_at(script_of(L), source);
  if (chunk) {
    lua_pushfstring(L, "%s:%d: ", chunk->short_name, source.line);
    lua_insert(L, -2);
    lua_concat(L, 2);
  }
  lua_error(L);
  abort(); // lua_error is not declared _Noreturn
}

static _Noreturn void raise_text(lua_State *L, const char *message) {
  luaL_checkstack(L, 3, NULL);
  lua_pushstring(L, message);
  vm_raise_message(L);
}

void vm_fail(lua_State *L, const char *format, ...) {
  char message[2 * sizeof vm_error(L)->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  raise_text(L, message);
}

// Scripts see a string, as they do of any error. If none catches it, it is known by its text.
static void format_error(const Error *error, char text[sizeof(Error)]) {
  if (!error->file[0])
    snprintf(text, sizeof(Error), "%s", error->message);
  else if (error->line > 0)
    snprintf(text, sizeof(Error), "%s:%d: %s", error->file, error->line, error->message);
  else
    snprintf(text, sizeof(Error), "%s: %s", error->file, error->message);
}

void vm_raise(lua_State *L) {
  char text[sizeof(Error)];
  format_error(vm_error(L), text);
  raise_text(L, text);
}

bool vm_was_raised(const Script *script, const char *message) {
  char text[sizeof(Error)];
  format_error(&script->error, text);
  size_t size = strlen(message), text_size = strlen(text);
  return text_size > 0 && size >= text_size && !strcmp(message + size - text_size, text);
}

void vm_out_of_memory(lua_State *L) {
  budget_exceeded(scene_of(L)->budget, vm_error(L));
  vm_raise(L);
}

void vm_notice(lua_State *L, SourceLine source, const char *format, ...) {
  const Host *host = script_of(L)->setup.host;
  Error notice;
  va_list arguments;
  va_start(arguments, format);
  error_set_from_list(&notice, FAULT_SCENE, format, arguments);
  va_end(arguments);
  vm_locate(script_of(L), source, &notice);
  host->notice(host->context, &notice);
}
