// The OpenGL 3.3 or ES 3.0 context, with or without a window to show. A process has one at a time,
// and only the thread that made it may use it. Every failure is FAULT_SYSTEM.
#pragma once

#include "base/error.h"
#include "input/input.h"

typedef struct Window Window;

typedef struct {
  int width, height;             // in logical pixels, as events count them
  int pixel_width, pixel_height; // of the framebuffer
} WindowSize;

// What happened besides input.
typedef struct {
  bool closed;  // the user has asked to close the window
  bool exposed; // its picture must be presented again
} WindowChanges;

typedef void (*GlFunction)(void);

// Its framebuffer has colour only, with no depth or multisampling. Fails if there is no display.
Window *window_create(const char *title, int width, int height, Error *error);
// Needs no display, and uses none unless the user names a video driver that has one. Draw to a
// target of your own.
Window *window_create_headless(Error *error);
void window_destroy(Window *window); // NULL is fine

// If the display goes away, the program cannot go on, not even to return from the call that learns
// of it. So that call runs `finish`, which must leave the window and OpenGL alone, and then ends
// the process with a message and FAULT_SYSTEM.
void window_on_loss(Window *window, void (*finish)(void *context), void *context);

// Whether it is part of a web page, which only the user closes.
bool window_is_in_page(void);

// For gladLoadGL, once a window exists.
GlFunction window_gl_function(const char *name);

WindowSize window_size(const Window *window);
// A request, which window_poll answers with EVENT_RESIZE if it is granted.
void window_resize(Window *window, int width, int height);
void window_set_title(Window *window, const char *title); // cheap if it is the same
void window_toggle_full_screen(Window *window);
bool window_is_visible(const Window *window); // neither minimised nor hidden

// Waits for the display where there is vsync. Not all have it, so pace frames by the rate too.
void window_swap(Window *window);
double window_refresh_rate(const Window *window); // in Hz; 60 if the display does not say

// Appends all input to `events`, on no budget. Losing the focus releases every key and button.
WindowChanges window_poll(Window *window, Events *events);

// These two are cheap if nothing changes. A locked mouse is hidden and gives EVENT_LOOK, and if the
// system takes it back or refuses it, EVENT_UNLOCK. Gamepads cost nothing until they are used.
void window_lock_mouse(Window *window, bool locks);
void window_use_gamepads(Window *window, bool uses);

// Sleeps until there is something for window_poll, for at most `seconds`. With NULL it only sleeps.
void window_wait(Window *window, double seconds);

// Whether the user has asked to close the window. It leaves all events for window_poll.
bool window_close_requested(Window *window);
// The same, or has pressed a key or a button.
bool window_has_presses(Window *window);
