// The global `ui`, which makes widgets.
#include "script/bind/core/named_args.h"
#include "script/bind/input/input.h"
#include "script/diagnostics/hints.h"
#include "script/sandbox/sandbox.h"

enum { MOST_WIDGETS = 1000 };

enum { NAMED_LABEL, NAMED_STEP, NAMED_ON_CHANGE };
static const char *const ARG_NAMES[] = {"label", "step", "on_change", NULL};

// A widget on its way. Its strings are on the stack until it is added.
typedef struct {
  Widget widget;
  const char *label;
  int captions; // the index of a list of a menu's, or 0
  int handler;  // an index
} NewWidget;

// `options` is the last argument that it takes.
static void check_call(lua_State *L, Arg options) {
  if (object_test(L, 1, CLASS_UI_LIBRARY))
    vm_fail(L, "write %s(...) with a dot, not a colon", options.name);
  limit_arguments(L, options.index, options.name);
}

// Reads the options at `table`, which is the last argument, and pushes the handler.
static NewWidget begin_widget(lua_State *L, WidgetKind kind, Arg table, int object, int key) {
  lua_settop(L, table.index);
  int args = named_args_push(L, table, ARG_NAMES);
  NewWidget made = {.widget.kind = kind};
  Arg label = ARG(args + NAMED_LABEL, "label"), step = ARG(args + NAMED_STEP, "step");
  Arg on_change = ARG(args + NAMED_ON_CHANGE, "on_change");
  if (kind != WIDGET_SLIDER && !lua_isnil(L, step.index))
    vm_fail(L, "%s has no use for 'step', which is for ui.slider", table.name);
  if (kind == WIDGET_TEXT && !lua_isnil(L, on_change.index))
    vm_fail(L, "ui.text has no use for 'on_change', since the user cannot change it");
  if (!lua_isnil(L, label.index)) made.label = read_caption(L, label);
  if (!lua_isnil(L, step.index)) made.widget.step = read_within(L, step, &RANGE_NOT_NEGATIVE);
  if (!lua_isnil(L, on_change.index)) read_function(L, on_change);
  if (key && !made.label) made.label = luaL_tolstring(L, key, NULL);

  WidgetHandler *handler =
      handler_create(L, HANDLERS_WIDGET, on_change.index, sizeof *handler, BOUND_VALUE_COUNT);
  handler->kind = kind;
  handler->chosen = -1;
  made.widget.id = handler->base.id;
  made.handler = lua_gettop(L);
  lua_pushvalue(L, object);
  lua_setiuservalue(L, made.handler, BOUND_OBJECT);
  lua_pushvalue(L, key ? key : label.index);
  lua_setiuservalue(L, made.handler, BOUND_KEY);
  return made;
}

static bool copy_strings(lua_State *L, const NewWidget *made, Widget *widget) {
  Budget *budget = scene_of(L)->budget;
  size_t count = made->captions ? lua_rawlen(L, made->captions) : 0;
  widget->label = memory_copy_text(budget, made->label);
  if (!widget->label || !array_reserve(budget, &widget->choices, count)) return false;
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, made->captions, (lua_Integer)i + 1);
    char *caption = memory_copy_text(budget, lua_tostring(L, -1));
    lua_pop(L, 1);
    if (!caption) return false;
    widget->choices.items[widget->choices.count++] = caption;
  }
  return true;
}

// Returns the handle.
static int add_widget(lua_State *L, const NewWidget *made) {
  Scene *scene = scene_of(L);
  Ui *ui = &output_of(L)->ui;
  if (ui->widgets.count >= MOST_WIDGETS)
    vm_fail(L, "too many widgets: there may be %d; make each once, not in every frame",
            MOST_WIDGETS);
  lua_pushvalue(L, made->handler);
  handler_append(L);
  if (!array_push(scene->budget, &ui->widgets, made->widget) ||
      !copy_strings(L, made, &ui->widgets.items[ui->widgets.count - 1])) {
    handler_cancel(L, lua_touserdata(L, made->handler));
    vm_out_of_memory(L);
  }
  scene_changed(scene);
  return 1;
}

static _Noreturn void refuse_key(lua_State *L, const char *name) {
  Suggestion nearest = hint_nearest_key(L, 1, luaL_tolstring(L, 2, NULL));
  vm_fail(L, "%s: the table has no '%s'%s", name, nearest.typed,
          nearest.best ? suggestion_hint(&nearest) : "; give it a first value");
}

// For a widget whose first two arguments are an object and its key.
static NewWidget begin_bound(lua_State *L, WidgetKind kind, Arg args) {
  check_call(L, args);
  if (!lua_istable(L, 1) && !class_of(L, 1))
    arg_refuse(L, ARG(1, "what a widget is bound to"), "a table or a node");
  if (lua_type(L, 2) != LUA_TSTRING && !lua_isinteger(L, 2))
    arg_refuse(L, ARG(2, "a widget's key"), "a name such as \"speed\"");
  object_check_writable(L);
  NewWidget made = begin_widget(L, kind, args, 1, 2);
  lua_pushvalue(L, 2);
  if (lua_gettable(L, 1) == LUA_TNIL && lua_istable(L, 1)) refuse_key(L, args.name);
  return made;
}

static bool is_whole(double number) { return number == floor(number) && fabs(number) < 0x1p53; }

static int call_slider(lua_State *L) {
  NewWidget made = begin_bound(L, WIDGET_SLIDER, ARG(5, "ui.slider"));
  Widget *widget = &made.widget;
  widget->min = read_number(L, ARG(3, "a slider's min"));
  widget->max = read_number(L, ARG(4, "a slider's max"));
  if (widget->min >= widget->max)
    vm_fail(L, "a slider's min (%g) must be less than its max (%g)", widget->min, widget->max);
  ((WidgetHandler *)lua_touserdata(L, made.handler))->whole =
      widget->step > 0 && is_whole(widget->step) && is_whole(widget->min) && is_whole(widget->max);
  widget->value = widget_read_value(L, made.handler);
  return add_widget(L, &made);
}

static int call_toggle(lua_State *L) {
  NewWidget made = begin_bound(L, WIDGET_TOGGLE, ARG(3, "ui.toggle"));
  made.widget.value = widget_read_value(L, made.handler);
  return add_widget(L, &made);
}

static int call_color(lua_State *L) {
  NewWidget made = begin_bound(L, WIDGET_COLOR, ARG(3, "ui.color"));
  made.widget.value = widget_read_value(L, made.handler);
  return add_widget(L, &made);
}

static int call_menu(lua_State *L) {
  NewWidget made = begin_bound(L, WIDGET_MENU, ARG(4, "ui.menu"));
  if (!lua_istable(L, 3)) arg_refuse(L, ARG(3, "a menu's choices"), "a list");
  lua_newtable(L);
  made.captions = lua_gettop(L);
  lua_newtable(L);
  lua_Integer count = 0;
  while (lua_rawgeti(L, 3, count + 1) != LUA_TNIL) {
    vm_poll(L);
    luaL_tolstring(L, -1, NULL);
    lua_rawseti(L, made.captions, ++count);
    lua_rawseti(L, -2, count);
  }
  if (count == 0) vm_fail(L, "a menu needs a list of choices, such as {\"slow\", \"fast\"}");
  if (pairs_sequence_length(L, 3) < 0)
    vm_fail(L, "a menu's choices must count from 1, with no nil among them and no names");
  lua_pop(L, 1);
  lua_setiuservalue(L, made.handler, BOUND_CHOICES);
  made.widget.value = widget_read_value(L, made.handler);
  return add_widget(L, &made);
}

static int call_button(lua_State *L) {
  Arg options = ARG(3, "ui.button");
  check_call(L, options);
  const char *text = read_caption(L, ARG(1, "a button's text"));
  read_function(L, ARG(2, "a button's action"));
  NewWidget made = begin_widget(L, WIDGET_BUTTON, options, 2, 0);
  if (!made.label) made.label = text;
  return add_widget(L, &made);
}

// A function is first called when the panel is refreshed, by when all that it reads will exist.
static int call_text(lua_State *L) {
  Arg options = ARG(2, "ui.text");
  check_call(L, options);
  Arg content = ARG(1, "ui.text's argument");
  if (!lua_isstring(L, 1) && !lua_isfunction(L, 1))
    arg_refuse(L, content, "a string or a function");
  const char *text = lua_isstring(L, 1) ? read_caption(L, content) : "";
  NewWidget made = begin_widget(L, WIDGET_TEXT, options, 1, 0);
  made.label = text;
  return add_widget(L, &made);
}

static const Member MEMBERS[] = {
    {"slider", .method = call_slider},
    {"toggle", .method = call_toggle},
    {"menu", .method = call_menu},
    {"button", .method = call_button},
    {"text", .method = call_text},
    {"color", .method = call_color},
    {0},
};

const Class UI_LIBRARY = {CLASS_UI_LIBRARY, "ui", {MEMBERS}, .is_global = true};
