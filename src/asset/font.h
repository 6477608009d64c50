// Reads a font's file, and sees that it is a whole one of a kind that the desktop and browsers
// draw.
#pragma once

#include "base/host.h"

// Fills the empty `bytes`, or leaves them empty and names the file and the cause.
bool font_read(const Host *host, const char *path, Budget *budget, Bytes *bytes, Error *error);
