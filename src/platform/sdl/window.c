#include "platform/window.h"

#include <math.h>
#include <string.h>

#include <SDL.h>

#include "platform/clock.h"
#include "platform/sdl/display_loss.h"
#include "platform/sdl/events.h"
#include "platform/sdl/gamepads.h"
#include "platform/sdl/x11.h"

enum { USUAL_REFRESH_RATE = 60 };

// The first that the driver has. NVIDIA's gives no more than is asked for, and shaders may need
// more.
static const struct {
  int profile, major, minor;
} CONTEXTS[] = {
    {SDL_GL_CONTEXT_PROFILE_CORE, 4, 6}, {SDL_GL_CONTEXT_PROFILE_CORE, 4, 5},
    {SDL_GL_CONTEXT_PROFILE_CORE, 4, 4}, {SDL_GL_CONTEXT_PROFILE_CORE, 4, 3},
    {SDL_GL_CONTEXT_PROFILE_CORE, 4, 2}, {SDL_GL_CONTEXT_PROFILE_CORE, 4, 1},
    {SDL_GL_CONTEXT_PROFILE_CORE, 4, 0}, {SDL_GL_CONTEXT_PROFILE_CORE, 3, 3},
    {SDL_GL_CONTEXT_PROFILE_ES, 3, 0},
};

struct Window {
  SDL_Window *handle;
  SDL_GLContext context;
  EventReader reader;
  Gamepads gamepads;
  float scale; // SDL's units to a logical pixel
};

static int scaled(int length, float scale) { return (int)fmaxf(roundf((float)length * scale), 1); }

// An input method takes keys to spell words with, and a scene has nowhere to type any. SDL cannot
// be told to leave it out and still say which symbol a key types, so it must find none.
static void hide_input_methods(void) {
  SDL_setenv("XMODIFIERS", "@im=none", true);    // XIM, and Fcitx
  SDL_setenv("SDL_IM_MODULE", "none", true);     // Fcitx
  SDL_setenv("IBUS_ADDRESS", "/dev/null", true); // SDL reads the address from this file
}

static bool start_video(void) {
  hide_input_methods();
  // Where this is not set, SDL's try at Wayland would complain on standard error as it fails.
  SDL_setenv("XDG_RUNTIME_DIR", "/dev/null", false);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // a stuck script would never read SDL's event
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_MOUSE_AUTO_CAPTURE, "1");
  SDL_SetHint(SDL_HINT_APP_NAME, "Mooncube");
  return !SDL_Init(SDL_INIT_VIDEO);
}

// With no display, SDL falls back on a driver whose windows nobody can see.
static bool has_display(void) {
  const char *const unseen[] = {"offscreen", "dummy", "evdev"};
  for (size_t i = 0; i < COUNT_OF(unseen); i++)
    if (!strcmp(SDL_GetCurrentVideoDriver(), unseen[i])) return false;
  return true;
}

static Window *open_window(const char *title, int width, int height, Uint32 flags, Error *error) {
  Window *window = memory_require(NULL, sizeof *window, error);
  if (!window) {
    SDL_Quit();
    return NULL;
  }
  window->scale = strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ? 1 : x11_scale();
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (size_t i = 0; i < COUNT_OF(CONTEXTS) && !window->context; i++) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, CONTEXTS[i].profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, CONTEXTS[i].major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, CONTEXTS[i].minor);
    // A window is made for one kind of context, so each try stays hidden.
    if (i == 0 || CONTEXTS[i].profile != CONTEXTS[i - 1].profile) {
      if (window->handle) SDL_DestroyWindow(window->handle);
      window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                        scaled(width, window->scale), scaled(height, window->scale),
                                        flags | SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
  }
  if (window->context) return window;
  error_set(error, FAULT_SYSTEM, "cannot start OpenGL 3.3 or OpenGL ES 3.0: %s", SDL_GetError());
  window_destroy(window);
  return NULL;
}

Window *window_create(const char *title, int width, int height, Error *error) {
  x11_catch_failures();
  if (!start_video() || !has_display()) {
    SDL_Quit();
    error_set(error, FAULT_SYSTEM,
              "there is no display to open a window on; 'mooncube render SCENE -o out.png' needs "
              "none");
    return NULL;
  }
  Window *window =
      open_window(title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error);
  if (!window) return NULL;
  SDL_ShowWindow(window->handle);
  SDL_GL_SetSwapInterval(1);
  // Wayland's compositor runs an input method of its own while text input is on. The symbols that
  // keys type come without it.
  SDL_StopTextInput();
  SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
  return window;
}

static Window *open_hidden(SDL_HintPriority priority, Error *error) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", priority);
  if (start_video()) return open_window("", 1, 1, 0, error);
  error_set(error, FAULT_SYSTEM, "cannot start OpenGL without a display: %s", SDL_GetError());
  SDL_Quit();
  return NULL;
}

// A driver that the user names comes first, but it may need a display that is not there.
Window *window_create_headless(Error *error) {
  Window *window = open_hidden(SDL_HINT_NORMAL, error);
  return window || !SDL_getenv("SDL_VIDEODRIVER") ? window : open_hidden(SDL_HINT_OVERRIDE, error);
}

void window_destroy(Window *window) {
  if (!window) return;
  display_loss_set_handler(NULL, NULL);
  x11_begin_closing();
  gamepads_use(&window->gamepads, false);
  if (window->context) SDL_GL_DeleteContext(window->context);
  if (window->handle) SDL_DestroyWindow(window->handle);
  SDL_Quit();
  memory_free(window);
}

void window_on_loss(Window *window, void (*finish)(void *context), void *context) {
  (void)window;
  display_loss_set_handler(finish, context);
}

bool window_is_in_page(void) { return false; }

GlFunction window_gl_function(const char *name) { return (GlFunction)SDL_GL_GetProcAddress(name); }

WindowSize window_size(const Window *window) {
  WindowSize size;
  SDL_GetWindowSize(window->handle, &size.width, &size.height);
  size.width = scaled(size.width, 1 / window->scale);
  size.height = scaled(size.height, 1 / window->scale);
  SDL_GL_GetDrawableSize(window->handle, &size.pixel_width, &size.pixel_height);
  return size;
}

void window_resize(Window *window, int width, int height) {
  SDL_SetWindowSize(window->handle, scaled(width, window->scale), scaled(height, window->scale));
}

void window_set_title(Window *window, const char *title) {
  if (strcmp(title, SDL_GetWindowTitle(window->handle)) != 0)
    SDL_SetWindowTitle(window->handle, title);
}

void window_toggle_full_screen(Window *window) {
  bool full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
  SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool window_is_visible(const Window *window) {
  return !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

void window_swap(Window *window) { SDL_GL_SwapWindow(window->handle); }

double window_refresh_rate(const Window *window) {
  SDL_DisplayMode mode = {0};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}

static bool exposes(const SDL_Event *event) {
  if (event->type != SDL_WINDOWEVENT) return false;
  Uint8 kind = event->window.event;
  return kind == SDL_WINDOWEVENT_EXPOSED || kind == SDL_WINDOWEVENT_SHOWN ||
         kind == SDL_WINDOWEVENT_RESTORED || kind == SDL_WINDOWEVENT_SIZE_CHANGED ||
         kind == SDL_WINDOWEVENT_DISPLAY_CHANGED;
}

static void make_logical(const Window *window, Event *event) {
  float least = event->kind == EVENT_RESIZE ? 1 : -INFINITY;
  event->x = fmaxf(roundf(event->x * (1 / window->scale)), least);
  event->y = fmaxf(roundf(event->y * (1 / window->scale)), least);
}

WindowChanges window_poll(Window *window, Events *events) {
  WindowChanges changes = {0};
  size_t first = events->count;
  SDL_Event event;
  gamepads_update(&window->gamepads);
  while (SDL_PollEvent(&event)) {
    changes.closed |= event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
    // On Wayland, SDL tells of a lost connection as a request to quit that no window made.
    if (event.type == SDL_QUIT && !changes.closed &&
        !strcmp(SDL_GetCurrentVideoDriver(), "wayland"))
      display_loss_end("the connection to it was closed");
    changes.closed |= event.type == SDL_QUIT;
    changes.exposed |= exposes(&event);
    event_reader_translate(&window->reader, &event, events);
    gamepads_translate(&window->gamepads, &event, events);
  }
  gamepads_report(&window->gamepads, events);
  for (size_t i = first; i < events->count; i++) make_logical(window, &events->items[i]);
  return changes;
}

// A window that has yet to get the focus waits for it. One that has lost it stays locked until
// that event is read, which then tells the scene.
void window_lock_mouse(Window *window, bool locks) {
  EventReader *reader = &window->reader;
  locks = locks && (reader->is_locked || SDL_GetKeyboardFocus() == window->handle);
  if (locks == reader->is_locked || SDL_SetRelativeMouseMode(locks)) return;
  reader->is_locked = locks;
  reader->entered = true;
}

void window_use_gamepads(Window *window, bool uses) { gamepads_use(&window->gamepads, uses); }

void window_wait(Window *window, double seconds) {
  if (!window) clock_sleep(seconds);
  if (window) seconds = fmin(seconds, gamepads_longest_sleep(&window->gamepads));
  if (window && seconds > 0) SDL_WaitEventTimeout(NULL, (int)ceil(seconds * 1000));
}

bool window_close_requested(Window *window) {
  (void)window;
  return SDL_QuitRequested();
}

bool window_has_presses(Window *window) {
  SDL_Event keys[64];
  bool pressed = window_close_requested(window) || SDL_HasEvent(SDL_MOUSEBUTTONDOWN);
  int count = SDL_PeepEvents(keys, COUNT_OF(keys), SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
  for (int i = 0; i < count; i++) pressed |= !keys[i].key.repeat;
  return pressed;
}
