// The browser's entry: web/player/run.ts has the loop, and calls these. It makes the program afresh
// for each scene. Those that may run the script can be suspended, and until they return only those
// that merely look may be called.
#include <string.h>

#include "app/window/window_app.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/web/page.h"

enum { FPS = 60 };
static const double SKIPPING_SECONDS = 0.05; // at a time

// These match web/player/program.ts.
typedef enum {
  STATE_MOVING = 1,
  STATE_WORKING = 2,
  STATE_PAUSED = 4,
  STATE_ENDED = 8,
  STATE_TOOL_OPEN = 16,
} State;

static struct {
  ARRAY(char *) arguments;
  Project project;
  WindowApp app;
  int64_t pauses_at; // a frame of the fixed step, or -1
} player;

static bool succeeded(bool done, const Error *error) {
  if (!done) console_fault(error);
  return done;
}

FOR_PAGE bool player_add_argument(char *argument) {
  return array_push(NULL, &player.arguments, argument);
}

// The texts stay with the program. With a `time` from 0 on, it runs the fixed step to there.
FOR_PAGE bool player_open(const char *main_file, const char *name, double timeout, int mebibytes,
                          int samples, bool shows_hud, double time) {
  WindowSize size = window_size(NULL);
  RunSettings settings = {
      .scene = main_file,
      .arguments = player.arguments.items,
      .argument_count = (int)player.arguments.count,
      .width = size.width,
      .height = size.height,
      .size_given = true,
      .fixed_step = time >= 0,
      .fps = FPS,
      .timeout = timeout,
      .memory = (size_t)mebibytes * MEBIBYTE,
  };
  error_names_options = false;
  player.pauses_at = time >= 0 ? llround(time * FPS) : -1;
  Error error;
  bool done = project_open(&player.project, &settings, &error);
  text_copy(player.project.name, sizeof player.project.name, name, strlen(name));
  done = done && window_app_init(&player.app, &player.project, samples, NULL, &error);
  player.app.viewer.shows_hud = shows_hud;
  return succeeded(done, &error);
}

FOR_PAGE void player_close(void) {
  Error ignored;
  window_app_quit(&player.app, &ignored);
}

static bool is_skipping(void) {
  const WindowApp *app = &player.app;
  return app->frame <= player.pauses_at && app->viewer.world->script && !app->ended &&
         !app->viewer.reloader.pending;
}

static bool skip_to_pause(Error *error) {
  WindowApp *app = &player.app;
  for (double began = clock_now(); is_skipping() && clock_now() - began < SKIPPING_SECONDS;)
    if (!window_app_skip_frame(app, error)) return false;
  if (player.pauses_at < 0 || app->frame <= player.pauses_at) return true;
  app->viewer.world->scene->settings.paused = true;
  player.pauses_at = -1;
  return true;
}

// The browser paces what moves: a frame is due whenever the display asks for one, and only then.
FOR_PAGE bool player_frame(bool display_asks) {
  WindowApp *app = &player.app;
  app->viewer.is_quiet = page_is_quiet();
  if (!app->pace.asleep && !player.project.settings.fixed_step)
    app->pace.next_frame = display_asks ? 0 : INFINITY;
  Error error;
  return succeeded(skip_to_pause(&error) && window_app_frame(app, &(double){0}, &error), &error);
}

static bool is_paused(const Viewer *viewer) {
  return viewer->rewind.is_open ? !viewer->rewind.is_playing
                                : viewer->world->scene->settings.paused;
}

// It only looks.
FOR_PAGE unsigned player_state(void) {
  const WindowApp *app = &player.app;
  const Reloader *reloader = &app->viewer.reloader;
  bool works = reloader->pending || reloader->save_began > 0 || editor_is_busy(&app->viewer.editor);
  bool has_tool = hud_is_open(app->viewer.hud, PANEL_INSPECTOR) || app->viewer.rewind.is_open;
  return (app->pace.asleep ? 0 : STATE_MOVING) | (works ? STATE_WORKING : 0) |
         (is_paused(&app->viewer) ? STATE_PAUSED : 0) | (app->ended ? STATE_ENDED : 0) |
         (has_tool ? STATE_TOOL_OPEN : 0);
}

// Whether the scene wants a chord that the browser has a use for too. It only looks.
FOR_PAGE bool player_uses_chord(const char *name) {
  const Viewer *viewer = &player.app.viewer;
  Chord chord;
  Error ignored;
  if (!viewer->world || !chord_parse(name, &chord, &ignored)) return false;
  const Ui *ui = &viewer->world->output.ui;
  for (size_t i = 0; i < ui->bindings.count; i++) {
    Chord bound = ui->bindings.items[i].chord;
    if (bound.key == chord.key && bound.modifiers == chord.modifiers) return true;
  }
  return chord.key == KEY_TAB && hud_is_open(viewer->hud, PANEL_INSPECTOR);
}

// Whether a key of the window's own is the browser's in a page. It only looks.
FOR_PAGE bool player_leaves_key(const char *name) {
  Chord chord;
  if (!chord_parse(name, &chord, &(Error){0})) return false;
  const WindowKey *row = WINDOW_KEYS;
  while (row->key && row->key != chord.key) row++;
  return row->key && !row->help_in_page;
}

FOR_PAGE void player_restart(void) {
  hud_clear_notices(player.app.viewer.hud);
  rewind_close(&player.app.viewer.rewind);
  reloader_start(&player.app.viewer.reloader, LOAD_RESTART, clock_now());
}

FOR_PAGE void player_set_paused(bool paused) {
  Viewer *viewer = &player.app.viewer;
  if (!viewer->rewind.is_open)
    viewer->world->scene->settings.paused = paused;
  else if (paused != is_paused(viewer))
    rewind_toggle_playing(&viewer->rewind);
}

FOR_PAGE void player_write_values(void) { reloader_write_values(&player.app.viewer.reloader); }

// Call it while the context is lost, so that nothing of the old is asked of the new.
FOR_PAGE void player_lose_context(void) {
  renderer_destroy(player.app.viewer.renderer);
  player.app.viewer.renderer = NULL;
}

FOR_PAGE bool player_regain_context(void) {
  Viewer *viewer = &player.app.viewer;
  Error error;
  if (!viewer_attach(viewer, viewer->window, player.app.samples, &error))
    return succeeded(false, &error);
  // The loss may have been why.
  if (viewer->reloader.failed) reloader_start(&viewer->reloader, LOAD_SAVE, clock_now());
  return true;
}

// Draws the scene with nothing over it but its labels, for the page to copy in the same turn.
FOR_PAGE bool player_draw_bare(void) {
  Error error;
  player.app.picture_is_stale = true;
  bool done = viewer_draw_bare(&player.app.viewer, &error);
  if (done) renderer_present(player.app.viewer.renderer);
  return done;
}
