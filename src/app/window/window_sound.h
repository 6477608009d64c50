// What a window plays: the world on show, while its clock runs.
#pragma once

#include "app/window/viewer.h"
#include "audio/audio.h"

// A zeroed one is silent, and has opened no device.
typedef struct {
  Audio *audio;
  double owed;    // seconds that were played while a save held up the scene's clock
  int save_steps; // still to come, of those that a save may have held up
} WindowSound;

// Call after each poll of the reloader.
void window_sound_note_load(WindowSound *sound, const Reloader *reloader);

// How long a step to take after `elapsed` seconds. Music plays on while a save holds up the window,
// so the steps after that make up the time, and the music need not jump back.
double window_sound_step_length(WindowSound *sound, const Viewer *viewer, double elapsed);

// Call after each frame's steps. True if it wants the next frame soon.
bool window_sound_follow(WindowSound *sound, const Viewer *viewer);

void window_sound_close(WindowSound *sound);
