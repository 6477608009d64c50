#include "platform/sdl/x11.h"
#include "platform/sdl/display_loss.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include <X11/Xlib.h>

static const float PLAIN_DPI = 96, LARGEST_SCALE = 4;

static bool is_closing;

float x11_scale(void) {
  Display *display = XOpenDisplay(NULL);
  if (!display) return 1;
  const char *dpi = XGetDefault(display, "Xft", "dpi");
  float scale = dpi ? strtof(dpi, NULL) / PLAIN_DPI : 1;
  XCloseDisplay(display);
  return fminf(fmaxf(scale, 1), LARGEST_SCALE);
}

static int end_at_disconnection(Display *display) {
  (void)display;
  display_loss_end("the connection to it was closed");
}

// Such as when another program has destroyed the window.
static int end_at_refusal(Display *display, XErrorEvent *event) {
  if (is_closing) return 0;
  char reason[256];
  XGetErrorText(display, event->error_code, reason, sizeof reason);
  display_loss_end(reason);
}

void x11_begin_closing(void) { is_closing = true; }

void x11_catch_failures(void) {
  is_closing = false;
  XSetIOErrorHandler(end_at_disconnection);
  XSetErrorHandler(end_at_refusal);
}
