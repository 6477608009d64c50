// One run of the ffmpeg program, started without a shell. Failures are FAULT_SYSTEM.
#pragma once

#include <sys/types.h>

#include "base/error.h"

// A zeroed one is not running.
typedef struct {
  pid_t process;
  FILE *input; // its standard input
  FILE *log;   // what it complains of
} Ffmpeg;

// `arguments` start with its name and end with NULL. FFMPEG_SHARED names `shared`, if that is
// given.
#define FFMPEG_SHARED "file:/dev/fd/3"
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, FILE *shared, Error *error);

bool ffmpeg_write(Ffmpeg *ffmpeg, const void *bytes, size_t size, Error *error);

// Ends its input and waits for it, or until signals_received. A failure quotes its complaint.
bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error);

// Kills it if it still runs, and frees all. Call it after any ffmpeg_start.
void ffmpeg_stop(Ffmpeg *ffmpeg);
