// The window is the page's canvas. The page has made its context, and hands its input in.
#include "platform/window.h"

#include <emscripten/html5_webgl.h>

#include "input/gamepad.h"
#include "platform/web/page.h"

struct Window {
  Events events;
  bool exposed, locks_mouse, uses_gamepads;
  Gamepad told;
};

static Window canvas;

static Key key_named(const char *name) {
  Chord chord;
  Error ignored;
  return name[0] && chord_parse(name, &chord, &ignored) ? chord.key : KEY_NONE;
}

// The keys are given as scripts name them, or empty.
FOR_PAGE void window_add_key(bool down, const char *key, const char *physical, const char *typed) {
  KeyPress press = key_press_of(key_named(key), key_named(physical));
  Key symbol = key_named(typed);
  if (symbol && symbol != press.key) press.typed = symbol;
  Event event = {.kind = down ? EVENT_KEY_DOWN : EVENT_KEY_UP, .press = press};
  (void)array_push(NULL, &canvas.events, event);
}

FOR_PAGE void window_add_move(float x, float y, bool enters) {
  Event event = {.kind = EVENT_MOVE, .x = x, .y = y, .enters = enters};
  (void)array_push(NULL, &canvas.events, event);
}

FOR_PAGE void window_add_button(Button button, bool down, bool cancelled) {
  Event event = {
      .kind = down ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP, .button = button, .cancelled = cancelled};
  (void)array_push(NULL, &canvas.events, event);
}

FOR_PAGE void window_add_wheel(float steps) {
  Event event = {.kind = EVENT_WHEEL, .steps = steps};
  (void)array_push(NULL, &canvas.events, event);
}

FOR_PAGE void window_add_look(float dx, float dy) { events_add_look(&canvas.events, dx, dy); }

FOR_PAGE void window_add_unlock(void) {
  canvas.locks_mouse = false;
  (void)array_push(NULL, &canvas.events, (Event){.kind = EVENT_UNLOCK});
}

FOR_PAGE void window_expose(void) { canvas.exposed = true; }

void window_lock_mouse(Window *window, bool locks) {
  if (locks == window->locks_mouse) return;
  window->locks_mouse = locks;
  page_lock_mouse(locks);
}

void window_use_gamepads(Window *window, bool uses) { window->uses_gamepads = uses; }

static Gamepad read_gamepads(const Window *window) {
  Gamepad all = {0};
  for (int place = page_gamepads_look(window->uses_gamepads); place-- > 0;) {
    Gamepad one = {0};
    one.buttons = page_gamepad_read(place, one.axes);
    gamepad_merge(&all, &one);
  }
  return all;
}

WindowChanges window_poll(Window *window, Events *events) {
  WindowChanges changes = {.closed = page_is_closing(), .exposed = window->exposed};
  for (size_t i = 0; i < window->events.count; i++)
    (void)array_push(NULL, events, window->events.items[i]);
  gamepad_report(&window->told, read_gamepads(window), events);
  window->events.count = 0;
  window->exposed = false;
  return changes;
}

Window *window_create(const char *title, int width, int height, Error *error) {
  (void)title;
  (void)width;
  (void)height;
  (void)error;
  return &canvas;
}

void window_destroy(Window *window) {
  if (window) array_free(&window->events);
}

bool window_is_in_page(void) { return true; }

GlFunction window_gl_function(const char *name) {
  return (GlFunction)emscripten_webgl_get_proc_address(name);
}

WindowSize window_size(const Window *window) {
  (void)window;
  int sizes[4];
  page_size(sizes);
  return (WindowSize){sizes[0], sizes[1], sizes[2], sizes[3]};
}

void window_set_title(Window *window, const char *title) {
  (void)window;
  page_set_title(title);
}

bool window_is_visible(const Window *window) {
  (void)window;
  return page_is_visible();
}

double window_refresh_rate(const Window *window) {
  (void)window;
  return 60;
}

// It is asked while a script keeps the thread busy, which is when the page needs a turn.
bool window_close_requested(Window *window) {
  (void)window;
  if (page_must_yield()) page_yield();
  return page_is_closing();
}

// Drawing only queues work for the browser, so it is never long enough to give way.
bool window_has_presses(Window *window) {
  (void)window;
  return false;
}

// The rest is the browser's to do.

void window_on_loss(Window *window, void (*finish)(void *context), void *context) {
  (void)window;
  (void)finish;
  (void)context;
}

void window_resize(Window *window, int width, int height) {
  (void)window;
  (void)width;
  (void)height;
}

void window_toggle_full_screen(Window *window) { (void)window; }
void window_swap(Window *window) { (void)window; }
