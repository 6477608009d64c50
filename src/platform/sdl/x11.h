// What SDL leaves to Xlib.
#pragma once

// Real pixels to a logical one, from the resource Xft.dpi: 1 to 4.
float x11_scale(void);

// Sends Xlib's fatal errors to display_loss_end, rather than to an exit with status 1. Call it
// before SDL starts, which passes on the errors that it does not expect.
void x11_catch_failures(void);

// From now on, a request that the server refuses is no failure: it may name the window that is
// going.
void x11_begin_closing(void);
