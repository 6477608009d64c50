#include "app/commands.h"
#include "app/headless.h"
#include "app/picture.h"
#include "app/progress.h"
#include "platform/video.h"

typedef struct {
  Headless run;
  Video *video;
  Bytes pixels;
} Film;

static bool save_picture(Headless *run, const char *path, Error *error) {
  return picture_save(run->stage.renderer, headless_width(run), headless_height(run), path, error);
}

static bool save_frame(Film *film, Error *error) {
  Headless *run = &film->run;
  if (film->video)
    return renderer_read(run->stage.renderer, &film->pixels, error) &&
           video_add_frame(film->video, (const uint8_t *)film->pixels.items, error);
  Path path;
  return options_frame_path(run->project->options, run->frame, &path, error) &&
         save_picture(run, path.text, error);
}

static bool save_frames(Film *film, Error *error) {
  Headless *run = &film->run;
  const Options *options = run->project->options;
  int64_t first = options_first_frame(options), count = options_frame_count(options);
  Progress progress = progress_begin(count);
  bool done = true;
  for (int64_t i = 0; i < count && done && !headless_has_quit(run); i++) {
    done = headless_run_to(run, first + i, error) && headless_draw(run, error) &&
           save_frame(film, error);
    progress_show(&progress, i + 1);
  }
  done = done && (!film->video || video_finish(film->video, error));
  progress_end(&progress);
  return done;
}

static bool render(Film *film, Error *error) {
  Headless *run = &film->run;
  const Options *options = run->project->options;
  if (options->output_kind == OUTPUT_PICTURE)
    return headless_run_to(run, options_first_frame(options), error) && headless_draw(run, error) &&
           save_picture(run, options->output, error);
  if (options->output_kind == OUTPUT_FRAMES) return save_frames(film, error);
  run->keeps_size = true;
  film->video =
      video_create(options->output, headless_width(run), headless_height(run), options->fps, error);
  return film->video && save_frames(film, error);
}

bool command_render(Project *project, Error *error) {
  Film film = {0};
  bool done = headless_open(&film.run, project, error) && render(&film, error);
  video_destroy(film.video);
  array_free(&film.pixels);
  headless_close(&film.run);
  return done;
}
