// Turns frames into a .gif, .mp4 or .webm file through ffmpeg. The file appears only once it is
// whole. Failures are FAULT_SYSTEM. Call process_catch_signals first, as ffmpeg may
// close its pipe.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "platform/soundtrack.h"

typedef struct Video Video;

// `path` must have one of those extensions, in any letter case.
// A GIF keeps at most 50 frames a second, as viewers slow faster ones down. An MP4 repeats its last
// row or column to make an odd size even. Only a WebM may have alpha.
Video *video_create(const char *path, int width, int height, double fps, bool has_alpha,
                    Error *error);

// `pixels` are RGB, or with `has_alpha` RGBA, top row first.
bool video_add_frame(Video *video, const uint8_t *pixels, Error *error);

// Waits for ffmpeg and puts the file in place. It fails early at a process_quit_signal. An MP4 or
// a WebM gets `sound`, unless that is NULL or all silence.
bool video_finish(Video *video, const Soundtrack *sound, Error *error);

// Unless the video was finished, nothing of it remains. NULL is fine.
void video_destroy(Video *video);
