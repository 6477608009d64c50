// What the options of render and export amount to: the kind of file that a name asks for, and the
// frames in it.
#pragma once

#include "app/cli/options.h"

// Sets `output_kind`, and fails unless the output is named and suits the duration.
bool output_kind_choose(Options *options, Error *error);

// The same for export, whose other options must suit the kind.
bool export_kind_choose(Options *options, Error *error);

// The frame that --time names, and how many frames --duration covers from there: 1 without it.
int64_t render_first_frame(const Options *options);
int64_t render_frame_count(const Options *options);

// The file for one frame of an OUTPUT_FRAMES render: "frames/%04d.png" gives "frames/0012.png".
bool render_frame_path(const Options *options, int64_t frame, Path *path, Error *error);
