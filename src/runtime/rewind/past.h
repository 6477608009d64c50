// Puts any frame of a history on show, in place of the live world, which stands still meanwhile.
#pragma once

#include "runtime/rewind/seek.h"
#include "runtime/rewind/user_view.h"

// It must stay in place while open.
typedef struct {
  Reloader *reloader; // whose preview is the world on show
  History *history;
  void (*show)(void *context, World *world, bool has_new_code); // as in ReloadHooks
  void *context;

  FileLog files;   // as the last good save left them
  int saves;       // good ones, since it opened
  size_t quick[2]; // from and until which frame the last of those is known to have no slow step
  UserView view;
  Seek *shown;     // NULL while the live world is on show
  int shown_saves; // that the world on show has had
  Seek *spare;     // on its way to the frame that is wanted, or waiting where one soon may be
  bool spare_is_wanted;
} Past;

// Set the first four before this. False if the history has no frame.
bool past_open(Past *past);
// Goes back to the live world, or if it `plays_on` makes the one on show live and drops the later
// frames. `events` gets those that the live world has missed.
void past_close(Past *past, bool plays_on, Events *events);

// Whether a good save has come. If so, call past_take_save once nothing else reads `files`.
bool past_has_save(const Past *past);
void past_take_save(Past *past);

bool past_shows(const Past *past, size_t frame);

// Call in each of the window's frames, until that one is on show. It works on the caller's thread
// until `deadline` at most, but for one frame of the script's.
void past_approach(Past *past, size_t frame, double deadline);
// From 0 to 1.
double past_progress(const Past *past, size_t frame);

// While it shows what is wanted: readies a world at `frame`, so that seeks from there to `last` are
// short. True if there is more to do.
bool past_prepare(Past *past, size_t frame, size_t last, double deadline);
