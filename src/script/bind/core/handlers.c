#include "script/bind/core/handlers.h"

#include <limits.h>
#include <string.h>

int handler_next_id(lua_State *L) {
  Bindings *bindings = bindings_of(L);
  bindings->last_handler_id = bindings->last_handler_id % INT_MAX + 1;
  return bindings->last_handler_id;
}

void *handler_create(lua_State *L, HandlerList list, int function, size_t size, int user_values) {
  Handler *handler = memset(object_create(L, CLASS_HANDLER, size, user_values), 0, size);
  *handler = (Handler){list, handler_next_id(L), .source = vm_source(L)};
  lua_pushvalue(L, function);
  lua_setiuservalue(L, -2, 1);
  return handler;
}

void handler_append(lua_State *L) {
  Handler *handler = lua_touserdata(L, -1);
  int list = push_table(L, TABLE_HANDLERS + handler->list);
  lua_pushvalue(L, -2);
  lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
  lua_pop(L, 1);
  handler->live = true;
  bindings_of(L)->handler_counts[handler->list]++;
}

lua_Integer handlers_push_live(lua_State *L, int list) {
  lua_Integer count = (lua_Integer)lua_rawlen(L, list), kept = 0;
  lua_newtable(L);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_rawgeti(L, list, i);
    if (((const Handler *)lua_touserdata(L, -1))->live)
      lua_rawseti(L, -2, ++kept);
    else
      lua_pop(L, 1);
  }
  return kept;
}

static void drop_cancelled(lua_State *L, HandlerList list) {
  int old = push_table(L, TABLE_HANDLERS + list);
  if (lua_rawlen(L, old) > 2 * bindings_of(L)->handler_counts[list]) {
    handlers_push_live(L, old);
    lua_rawseti(L, LUA_REGISTRYINDEX, bindings_of(L)->tables[TABLE_HANDLERS + list]);
  }
  lua_pop(L, 1);
}

void handler_cancel(lua_State *L, Handler *handler) {
  if (!handler->live) return;
  handler->live = false;
  bindings_of(L)->handler_counts[handler->list]--;
  if (handler->list == HANDLERS_WIDGET) {
    ui_remove_widget(&output_of(L)->ui, handler->id);
    scene_changed(scene_of(L));
  } else if (handler->list == HANDLERS_KEY_DOWN || handler->list == HANDLERS_KEY_UP) {
    ui_cancel_binding(&output_of(L)->ui, handler->id);
  }
  drop_cancelled(L, handler->list);
}

HandlerCursor handlers_begin(lua_State *L, HandlerList list) {
  int index = push_table(L, TABLE_HANDLERS + list);
  return (HandlerCursor){index, 1, (lua_Integer)lua_rawlen(L, index)};
}

void *handlers_next(lua_State *L, HandlerCursor *cursor) {
  while (cursor->next <= cursor->count) {
    vm_poll(L);
    lua_settop(L, cursor->list);
    lua_rawgeti(L, cursor->list, cursor->next++);
    Handler *handler = lua_touserdata(L, -1);
    if (!handler->live) continue;
    vm_blame(L, handler->source);
    return handler;
  }
  lua_settop(L, cursor->list - 1);
  return NULL;
}

static int call_cancel(lua_State *L) {
  if (lua_rawequal(L, 1, lua_upvalueindex(1))) limit_arguments(L, 1, "handle:cancel()");
  handler_cancel(L, lua_touserdata(L, lua_upvalueindex(1)));
  return 0;
}

// It knows its handler, so handle.cancel() and handle:cancel() both work, and it may itself be
// a handler, whatever that is given.
static void get_cancel(lua_State *L) {
  object_self(L, CLASS_HANDLER);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, call_cancel, 1);
}

int handler_add(lua_State *L, HandlerList list, const char *argument_name) {
  read_function(L, ARG(1, argument_name));
  handler_create(L, list, 1, sizeof(Handler), 1);
  handler_append(L);
  return 1;
}

static int call_on_update(lua_State *L) {
  limit_arguments(L, 1, "on_update(handler)");
  return handler_add(L, HANDLERS_UPDATE, "on_update's argument");
}

static const Member MEMBERS[] = {{"cancel", .get = get_cancel}, {0}};

const Class HANDLER_CLASS = {
    CLASS_HANDLER, "handle", {MEMBERS}, .globals = {{"on_update", call_on_update}}};
