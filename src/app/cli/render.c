#include <inttypes.h>

#include "app/cli/commands.h"
#include "app/cli/headless.h"
#include "app/cli/output_options.h"
#include "app/cli/take.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/video.h"

#define WIPE_LINE "\r\x1b[K"

typedef struct {
  int64_t total;
  double began, shown_at;
} Progress;

static void show_progress(Progress *progress, int64_t done) {
  static const char BAR[] = "##############################";
  enum { WIDTH = sizeof BAR - 1 };
  double now = clock_now(), share = (double)done / (double)progress->total;
  if (now - progress->shown_at < 0.1 && done < progress->total) return;
  progress->shown_at = now;
  long left = lround((now - progress->began) * (1 - share) / share);
  fprintf(stderr, WIPE_LINE "[%-*.*s] %3.0f%%  frame %" PRId64 " of %" PRId64 ", %ld:%02ld left",
          WIDTH, (int)(share * WIDTH), BAR, share * 100, done, progress->total, left / 60,
          left % 60);
}

// A later frame may yet read the file that a picture would replace, so it waits for the end.
typedef struct {
  int64_t frame;
  StagedFile *file;
} Replacement;
typedef ARRAY(Replacement) Replacements;

static bool add_replacement(Replacements *waiting, int64_t frame, const char *path,
                            const Bytes *png, Error *error) {
  if (!array_reserve(NULL, waiting, waiting->count + 1)) return budget_exceeded(NULL, error);
  StagedFile *file = file_stage(path, png->items, png->count, error);
  if (file) waiting->items[waiting->count++] = (Replacement){frame, file};
  return file;
}

// With no `waiting`, it replaces any file at once.
static bool save_picture(Headless *run, const char *path, Replacements *waiting, Error *error) {
  Bytes png = {0};
  bool done =
      headless_check_output(run, path, error) && viewer_encode_picture(&run->viewer, &png, error) &&
      (waiting && file_exists(path) ? add_replacement(waiting, run->frame, path, &png, error)
                                    : file_write(path, png.items, png.count, error));
  array_free(&png);
  return done;
}

// Replaces no file unless the run is `done`, and none of them is an input.
static bool finish_replacements(Headless *run, const Options *options, Replacements *waiting,
                                bool done, Error *error) {
  Path path;
  for (size_t i = 0; done && i < waiting->count; i++)
    done = render_frame_path(options, waiting->items[i].frame, &path, error) &&
           headless_check_output(run, path.text, error);
  for (size_t i = 0; i < waiting->count; i++) {
    if (done)
      done = file_commit(waiting->items[i].file, error);
    else
      file_discard(waiting->items[i].file);
  }
  array_free(waiting);
  return done;
}

static bool save_numbered(Headless *run, const Options *options, Replacements *waiting,
                          Error *error) {
  Path path;
  return render_frame_path(options, run->frame, &path, error) &&
         save_picture(run, path.text, waiting, error);
}

static bool add_to_video(Headless *run, const Options *options, Video *video, Bytes *pixels,
                         Error *error) {
  return headless_check_output(run, options->output, error) &&
         renderer_read(run->viewer.renderer, pixels, error) &&
         video_add_frame(video, (const uint8_t *)pixels->items, error);
}

static bool save_frame(Headless *run, const Options *options, int64_t frame, Video *video,
                       Bytes *pixels, Replacements *waiting, Error *error) {
  if (options->output_kind == OUTPUT_WAV)
    return headless_run_to(run, frame, error) && headless_check_output(run, options->output, error);
  return headless_draw_frame(run, frame, error) &&
         (video ? add_to_video(run, options, video, pixels, error)
                : save_numbered(run, options, waiting, error));
}

// To `video`, or without one to numbered pictures or a sound file.
static bool save_frames(Headless *run, const Options *options, Video *video, Error *error) {
  Progress progress = {render_frame_count(options), .began = clock_now()};
  Bytes pixels = {0};
  Replacements waiting = {0};
  Take take = take_begin(options->run.fps);
  OutputKind kind = options->output_kind;
  bool has_sound = kind == OUTPUT_WAV || kind == OUTPUT_MP4 || kind == OUTPUT_WEBM;
  bool done = true, on_terminal = process_has_terminal();
  for (int64_t i = 0; i < progress.total && done && !run->requests.quit; i++) {
    done = save_frame(run, options, render_first_frame(options) + i, video, &pixels, &waiting,
                      error) &&
           (!has_sound || take_add_frame(&take, run->viewer.world->scene, error));
    if (on_terminal) show_progress(&progress, i + 1);
  }
  array_free(&pixels);
  if (kind == OUTPUT_FRAMES)
    done = finish_replacements(run, options, &waiting, done, error);
  else
    done = done && (video ? video_finish(video, &take.track, error)
                          : soundtrack_save(&take.track, options->output, error));
  take_free(&take);
  if (on_terminal) fputs(WIPE_LINE, stderr);
  return done;
}

static bool render(Headless *run, const Options *options, Error *error) {
  run->allows_alpha = true;
  if (options->output_kind == OUTPUT_PICTURE)
    return headless_draw_frame(run, render_first_frame(options), error) &&
           save_picture(run, options->output, NULL, error);
  if (options->output_kind == OUTPUT_FRAMES || options->output_kind == OUTPUT_WAV)
    return save_frames(run, options, NULL, error);
  run->keeps_format = true;
  const Scene *scene = run->viewer.world->scene;
  run->allows_alpha =
      path_has_extension(options->output, ".webm") && scene->settings.background.a < 1;
  Video *video = video_create(options->output, (int)scene->width, (int)scene->height,
                              options->run.fps, run->allows_alpha, error);
  bool done = video && save_frames(run, options, video, error);
  video_destroy(video);
  return done;
}

bool command_render(const Options *options, Error *error) {
  Headless run;
  bool done = headless_open(&run, options, error) && render(&run, options, error);
  headless_close(&run);
  return done;
}
