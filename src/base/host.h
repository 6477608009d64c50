// All that a script, its assets and the renderer may ask of the outside world. A script's is made
// in runtime/world.c, which is how every file comes to be watched. Tests supply their own.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"

typedef enum {
  FILE_TEXT,  // scripts, data and shaders: only from where the sandbox allows
  FILE_ASSET, // pictures, models, sounds and fonts, which a script never reads: from anywhere
} FileUse;

typedef enum { READ_OK, READ_MISSING, READ_FAILED } ReadResult;

typedef struct {
  void *context;

  // Fills the empty `bytes` with the whole file and a NUL after it, charged to `budget`. Either
  // failure sets `error` to a message that names the path and the cause.
  ReadResult (*read)(void *context, const char *path, FileUse use, Budget *budget, Bytes *bytes,
                     Error *error);

  // hash_bytes(0, ...) of an asset's content, without holding it in memory.
  ReadResult (*fingerprint)(void *context, const char *path, uint64_t *hash, Error *error);

  // True, with the reason, once the work in hand is out of time or no longer wanted.
  bool (*should_stop)(void *context, Error *reason);

  // The script's standard output.
  void (*print)(void *context, const char *text, size_t size);

  // Tells the user of something that is odd but stops nothing.
  void (*notice)(void *context, const Error *notice);

  // Gives the frame in hand as much time as a load has, since it does what one put off. May be
  // NULL.
  void (*allow_for_loading)(void *context);
} Host;
