// What the command line asks for.
#pragma once

#include "runtime/project.h"

typedef enum {
  COMMAND_WINDOW,
  COMMAND_RENDER,
  COMMAND_CHECK,
  COMMAND_BENCH,
  COMMAND_EXPORT,
  COMMAND_NEW,
  COMMAND_EXAMPLES,
  COMMAND_HELP,
  COMMAND_VERSION,
} Command;

typedef enum {
  OUTPUT_PICTURE, // one PNG
  OUTPUT_FRAMES,  // numbered PNGs: see render_frame_path
  OUTPUT_GIF,
  OUTPUT_MP4,
  OUTPUT_WEBM,
  OUTPUT_WAV,
  OUTPUT_PAGE,
  OUTPUT_GLB,
} OutputKind;

enum { MOST_EXTRAS = 1024 };

// Every text points into the arguments, and is NULL if it was not given.
typedef struct {
  Command command;
  RunSettings run;
  int msaa;
  bool hud;
  const char *record;

  double time, duration; // in seconds; the duration is 0 for one picture
  int scale;             // for render
  const char *output;
  OutputKind output_kind;

  bool edit; // for export, as are those below
  const char *extras[MOST_EXTRAS];
  int extra_count;
  struct {
    bool timeout, memory, msaa;
  } given;

  int frames;                   // for bench
  const char *folder, *example; // for new; the example's name has no "example:"
} Options;

// Takes main's own parameters, and does not touch the disk. Every failure is a FAULT_USAGE.
bool options_parse(Options *options, int argc, char *const *argv, Error *error);

// The command that `word` may be a slip for, or NULL. A lone word is taken for a scene, so this is
// for when there turns out to be no such file.
const char *options_command_like(const char *word);
