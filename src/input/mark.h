// A moment of note in a window's history, which the timeline shows.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef enum { MARK_KEY, MARK_CLICK, MARK_SAVE, MARK_RESTART, MARK_ERROR, MARK_KINDS } MarkKind;

typedef struct {
  double time; // in seconds of the history
  uint32_t frame;
  MarkKind kind;
} Mark;

typedef ARRAY(Mark) Marks;
