// All that a window shows and answers to: the world on show, the HUD over it, and the renderer.
// The commands that have no display use it too, so that they give the same pixels.
#pragma once

#include "app/window/keys.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "runtime/editing/editor.h"
#include "runtime/rewind/rewind.h"

// It must stay in place once open.
typedef struct {
  Reloader reloader;
  Rewind rewind;
  World *world; // the reloader's, or one of the past
  uint64_t worlds_shown;
  Editor editor;
  Hud *hud;
  bool shows_hud;
  Window *window;
  Renderer *renderer;

  // For the caller to set between steps.
  Events events;
  float pixel_ratio;
  bool is_quiet;  // an editor beside it tells of errors, the scene's notices and saves
  double loading; // seconds that the pending load has taken, or 0
  FrameStats stats;

  double now;
  double script_seconds; // of the last step
  uint64_t scene_key;    // of the scene's picture after it
  bool scene_was_still;
  const DrawList *overlay;
  PictureFormat drawn; // of the last picture
  uint64_t drawn_scene_key;
  double work_began, next_look; // of the renderer's work in hand
  bool is_preparing;            // a save needs more steps of that
} Viewer;

// Starts with an empty world. Call viewer_close afterwards, whatever the result.
bool viewer_open(Viewer *viewer, Project *project, bool shows_hud, Error *error);
void viewer_close(Viewer *viewer);
// Before that: writes the edits that the user has made. It may take a while, so the window goes
// first.
void viewer_finish_edits(Viewer *viewer);

// Takes over `window`, and makes the renderer. NULL, with its `error`, is a failure passed on.
bool viewer_attach(Viewer *viewer, Window *window, int samples, Error *error);

// world_step with `events`, which the caller then clears, and after it the HUD's draw list. `now`
// is in seconds, on a clock that never pauses. False if the script failed, with the world's error.
bool viewer_step(Viewer *viewer, double now, double elapsed, Requests *requests);

// After a step: whether later pictures depend on this frame's, through a canvas or an effect.
bool viewer_must_draw_each_frame(const Viewer *viewer);

// After a step: whether the window should hold the mouse.
bool viewer_locks_mouse(const Viewer *viewer);

// After a step: changes whenever viewer_draw would give another picture.
uint64_t viewer_picture_key(const Viewer *viewer);

// These stop the script at a fault of the scene's, as a step does, and also put it in `error`.
bool viewer_check(Viewer *viewer, Error *error); // compiles the shaders that handlers made
// With `may_yield`, a long frame gives way to input or a save, as renderer_stats then says.
bool viewer_draw(Viewer *viewer, PictureFormat format, bool may_yield, Error *error);
// The last picture again, with no panels.
bool viewer_draw_bare(Viewer *viewer, Error *error);

// Fills the empty `png` with the last picture. Free it, whatever the result.
bool viewer_encode_picture(Viewer *viewer, Bytes *png, Error *error);

// Shows nothing on the fixed step, since a recording's frames must be those of its replay.
void viewer_notice(Viewer *viewer, const char *text, bool is_important);
