// The command line, read and checked. Nothing here touches the disk.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/path.h"

typedef enum {
  COMMAND_WINDOW,
  COMMAND_RENDER,
  COMMAND_CHECK,
  COMMAND_BENCH,
  COMMAND_NEW,
  COMMAND_EXAMPLES,
  COMMAND_HELP,
  COMMAND_VERSION,
} Command;

typedef enum {
  OUTPUT_PICTURE, // one PNG
  OUTPUT_FRAMES,  // numbered PNGs: see options_frame_path
  OUTPUT_GIF,
  OUTPUT_MP4,
  OUTPUT_WEBM,
} OutputKind;

enum { OPTIONS_MOST_ALLOWED = 64 };

// Every text points into the arguments, and is NULL if it was not given.
typedef struct {
  Command command;
  const char *scene;      // as typed; a window may have none
  char *const *arguments; // what follows "--"
  int argument_count;

  int width, height;
  bool size_given; // if not, `scene.size` comes before the default above
  int msaa;
  bool hud;

  double time, duration; // in seconds; the duration is 0 for one picture
  double fps;
  const char *input, *record;

  const char *output;
  OutputKind output_kind;

  double timeout; // in seconds
  size_t memory;  // in bytes
  const char *allowed[OPTIONS_MOST_ALLOWED];
  int allowed_count;

  int frames;                   // for bench
  const char *folder, *example; // for new; the example's name has no "example:"
} Options;

// Takes main's own parameters. Every failure is a FAULT_USAGE.
bool options_parse(Options *options, int argc, char *const *argv, Error *error);

void options_print_help(FILE *stream);

// The command that `word` may be a slip for, or NULL. A lone word is taken for a scene, so this is
// for when there turns out to be no such file.
const char *options_command_like(const char *word);

// Whether input is replayed or recorded, which puts a window on the fixed step.
static inline bool options_fix_step(const Options *options) {
  return options->input || options->record;
}

// The frame that --time names, and how many frames --duration covers from there: 1 without it.
int64_t options_first_frame(const Options *options);
int64_t options_frame_count(const Options *options);

// The file for one frame of an OUTPUT_FRAMES render: "frames/%04d.png" gives "frames/0012.png".
bool options_frame_path(const Options *options, int64_t frame, Path *path, Error *error);
