// What the program tells its user outside the picture: on a desktop, standard error.
#pragma once

#include "base/error.h"

// What stopped a script, or kept a load from being shown.
void console_fault(const Error *fault);

// Something odd that stops nothing.
void console_notice(const Error *notice);

// Output from here on is that of a new run of the script.
void console_load_began(void);

// That run is on show. `report` is a line to say so, or NULL.
void console_load_shown(const char *report);
