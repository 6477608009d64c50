#include "app/cli/output_options.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_NUMBER = 20 };

static const struct {
  const char *extension;
  OutputKind kind;
} FORMATS[] = {{".png", OUTPUT_PICTURE},
               {".gif", OUTPUT_GIF},
               {".mp4", OUTPUT_MP4},
               {".webm", OUTPUT_WEBM},
               {".wav", OUTPUT_WAV}};

// A '%', any digits and a 'd'. Any other '%' is just text.
typedef struct {
  const char *start, *end; // NULL if there is none
  long width;
} Pattern;

static Pattern find_pattern(const char *text) {
  for (const char *start = strchr(text, '%'); start; start = strchr(start + 1, '%')) {
    size_t digits = strspn(start + 1, "0123456789");
    long width = digits ? strtol(start + 1, NULL, 10) : 0;
    // printf would pad "%20d" with spaces. Nobody wants that, but "my%20dog.png" is a likely name.
    bool padded = digits == 0 || start[1] == '0';
    if (padded && start[1 + digits] == 'd') return (Pattern){start, start + digits + 2, width};
  }
  return (Pattern){0};
}

// A folder's name is never a pattern.
static Pattern frame_pattern(const Options *options) {
  return find_pattern(path_name(options->output));
}

static bool find_kind(Options *options, Error *error) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    if (!path_has_extension(options->output, FORMATS[i].extension)) continue;
    bool numbered = FORMATS[i].kind == OUTPUT_PICTURE && frame_pattern(options).start;
    options->output_kind = numbered ? OUTPUT_FRAMES : FORMATS[i].kind;
    return true;
  }
  return error_set(
      error, FAULT_USAGE,
      "cannot tell what to write to '%s': end its name in .png, .gif, .mp4, .webm or .wav",
      options->output);
}

static bool check_pattern(const Options *options, Error *error) {
  Pattern pattern = frame_pattern(options);
  if (find_pattern(pattern.end).start)
    return error_set(error, FAULT_USAGE, "'%s' has more than one place for the frame's number",
                     options->output);
  if (pattern.width > WIDEST_NUMBER)
    return error_set(error, FAULT_USAGE, "the frame's number in '%s' may have at most %d digits",
                     options->output, WIDEST_NUMBER);
  return true;
}

bool output_kind_choose(Options *options, Error *error) {
  if (!options->output)
    return error_set(error, FAULT_USAGE, "render needs a file to write, such as -o picture.png");
  if (!find_kind(options, error)) return false;
  bool moves = options->output_kind != OUTPUT_PICTURE, lasts = options->duration > 0;
  if (moves && !lasts)
    return error_set(error, FAULT_USAGE, "'%s' needs a length in seconds, such as --duration 3",
                     options->output);
  if (lasts && !moves)
    return error_set(error, FAULT_USAGE,
                     "'%s' is one picture; with --duration, write to a .gif, .mp4 or .webm, or "
                     "number the frames as in frames/%%04d.png",
                     options->output);
  if (render_frame_count(options) < 1)
    return error_set(error, FAULT_USAGE, "--duration %g holds no frame at %g frames a second",
                     options->duration, options->run.fps);
  return options->output_kind != OUTPUT_FRAMES || check_pattern(options, error);
}

bool export_kind_choose(Options *options, Error *error) {
  const char *output = options->output;
  if (!output)
    return error_set(error, FAULT_USAGE, "export needs a file to write, such as -o scene.html");
  bool is_page = path_has_extension(output, ".html") || path_has_extension(output, ".htm");
  if (!is_page && !path_has_extension(output, ".glb"))
    return error_set(error, FAULT_USAGE,
                     "cannot tell what to write to '%s': end its name in .html or .glb", output);
  options->output_kind = is_page ? OUTPUT_PAGE : OUTPUT_GLB;
  if (!is_page && (options->edit || options->extra_count))
    return error_set(error, FAULT_USAGE, "%s applies only to a page, and '%s' is a model",
                     options->edit ? "--edit" : "--with", output);
  if (!options->run.scene && (options->extra_count || options->run.argument_count))
    return error_set(error, FAULT_USAGE, "%s needs a scene",
                     options->extra_count ? "--with" : "what follows --");
  return true;
}

int64_t render_first_frame(const Options *options) {
  return llround(options->time * options->run.fps);
}

int64_t render_frame_count(const Options *options) {
  return options->duration > 0 ? llround(options->duration * options->run.fps) : 1;
}

bool render_frame_path(const Options *options, int64_t frame, Path *path, Error *error) {
  Pattern pattern = frame_pattern(options);
  int size = snprintf(path->text, sizeof path->text, "%.*s%0*" PRId64 "%s",
                      (int)(pattern.start - options->output), options->output, (int)pattern.width,
                      frame, pattern.end);
  return (size_t)size < sizeof path->text ||
         error_set(error, FAULT_USAGE, "the path '%.60s...' is too long", options->output);
}
