// The lists of functions that a script wants called. A cursor sees the handlers that there were
// when it began and are still there, so they may add and cancel each other freely.
#pragma once

#include "script/bind/core/class.h"

extern const Class HANDLER_CLASS;

// The start of the userdata that the script gets as a handle. Its first user value is its function.
typedef struct {
  HandlerList list;
  int id; // in the script's Ui too
  bool live;
  SourceLine source;
} Handler;

int handler_next_id(lua_State *L);

// Pushes a handler for the function at `function`, zeroed to `size` bytes. It is in no list yet.
void *handler_create(lua_State *L, HandlerList list, int function, size_t size, int user_values);
// Puts the handler on top of the stack at the end of its list.
void handler_append(lua_State *L);
// Both steps, for the function in argument 1. Gives 1, for the handler.
int handler_add(lua_State *L, HandlerList list, const char *argument_name);
void handler_cancel(lua_State *L, Handler *handler);
// Pushes a new list, since an iteration may be under way in the old one, of the handlers that were
// not cancelled, and gives their count. `list` is an absolute index, of a table or of nil.
lua_Integer handlers_push_live(lua_State *L, int list);

typedef struct {
  int list; // on the stack
  lua_Integer next, count;
} HandlerCursor;

// Each step leaves the list and the handler on top of the stack, and has that handler's line answer
// for errors. The step that gives NULL leaves the stack as it was before.
HandlerCursor handlers_begin(lua_State *L, HandlerList list);
void *handlers_next(lua_State *L, HandlerCursor *cursor);

static inline bool handlers_exist(const Script *script, HandlerList list) {
  return ((const Bindings *)script->bindings)->handler_counts[list] > 0;
}
