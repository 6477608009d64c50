// on_touch and on_touch_end. In TABLE_TOUCHES a node has a list of its own handlers.
#include "physics/touch.h"
#include "script/bind/body/body.h"
#include "script/bind/core/handlers.h"

typedef struct {
  Handler base;
  bool is_for_beginning;
} TouchHandler;

static void append_to_node(lua_State *L, NodeIndex node) {
  int handler = lua_gettop(L);
  node_push_entry(L, TABLE_TOUCHES, node);
  lua_Integer kept = handlers_push_live(L, handler + 1);
  lua_pushvalue(L, handler);
  lua_rawseti(L, -2, kept + 1);
  node_set_entry(L, TABLE_TOUCHES, node);
  lua_settop(L, handler);
}

static int add_handler(lua_State *L, bool is_for_beginning) {
  read_body(L, ARG(1, "the node"));
  read_function(L, ARG(2, "the handler"));
  TouchHandler *handler = handler_create(L, HANDLERS_TOUCH, 2, sizeof *handler, 1);
  handler->is_for_beginning = is_for_beginning;
  append_to_node(L, read_node(L, ARG(1, "the node")));
  handler->base.live = true;
  bindings_of(L)->handler_counts[HANDLERS_TOUCH]++;
  body_listen(physics_of(L), read_body(L, ARG(1, "the node")));
  return 1;
}

static int call_on_touch(lua_State *L) {
  limit_arguments(L, 2, "on_touch(node, handler)");
  return add_handler(L, true);
}

static int call_on_touch_end(lua_State *L) {
  limit_arguments(L, 2, "on_touch_end(node, handler)");
  return add_handler(L, false);
}

const luaL_Reg TOUCH_FUNCTIONS[] = {
    {"on_touch", call_on_touch}, {"on_touch_end", call_on_touch_end}, {0}};

static void push_contact(lua_State *L, const TouchNews *news) {
  lua_createtable(L, 0, 3);
  push_vector(L, news->point);
  lua_setfield(L, -2, "point");
  push_vector(L, news->normal);
  lua_setfield(L, -2, "normal");
  push_float(L, news->speed);
  lua_setfield(L, -2, "speed");
}

// An earlier handler may have removed either.
static bool still_holds(const Scene *scene, const TouchNews *news) {
  return node_from_id(scene, news->node) && (!news->begins || node_from_id(scene, news->other));
}

static void tell(lua_State *L, const TouchNews *news) {
  const Scene *scene = scene_of(L);
  node_push_entry(L, TABLE_TOUCHES, node_from_id(scene, news->node));
  HandlerCursor cursor = {lua_gettop(L), 1, (lua_Integer)lua_rawlen(L, -1)};
  for (const TouchHandler *handler; (handler = handlers_next(L, &cursor));) {
    if (handler->is_for_beginning != news->begins || !still_holds(scene, news)) continue;
    lua_getiuservalue(L, -1, 1);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as push_node, but it may be a removed one
    lua_pushlightuserdata(L, (void *)news->other);
    if (news->begins) push_contact(L, news);
    lua_call(L, 1 + news->begins, 0);
  }
}

void bodies_advance(lua_State *L, void *seconds) {
  Physics *physics = physics_of(L);
  vm_check(L, physics_begin_frame(physics, *(const double *)seconds, vm_error(L)));
  while (physics_step_is_due(physics)) {
    vm_check(L, physics_step(physics, vm_error(L)));
    if (!touches_have_news(physics)) continue;
    vm_check(L, physics_draw(physics, 1, vm_error(L)));
    for (TouchNews news; touches_next_news(physics, &news);) tell(L, &news);
  }
  vm_check(L, physics_show(physics, vm_error(L)));
}
