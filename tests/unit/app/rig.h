// The live loop without its window: main.lua in a scratch folder, followed, stepped and drawn.
#pragma once

#include "app/live.h"
#include "platform/scratch.h"

enum { RIG_WIDTH = 160, RIG_HEIGHT = 120 };

// It must stay in place once open.
typedef struct {
  Options options;
  Project project;
  Stage stage;
  Live live;
  Events events; // for the next frame
  int64_t frames;
  Error error; // of the last call that failed
} Rig;

// A group's set-up and tear-down, for the one OpenGL context.
int rig_start_context(void **state);
int rig_end_context(void **state);

// `brief`, or `thorough` under `./dev soak`.
int rig_effort(int brief, int thorough);

// Starts the first load. Call rig_close afterwards, whatever the result.
bool rig_open(Rig *rig, Renderer *renderer);
void rig_close(Rig *rig);

// The same with a renderer of its own, and it waits for that load.
void rig_start(Rig *rig);
void rig_stop(Rig *rig);

// One short turn of the loop. True if a load was taken, good or bad.
bool rig_poll(Rig *rig);
// Polls until a load has been taken. True if it was good.
bool rig_await_load(Rig *rig);
// Polls until all that was saved has been dealt with.
void rig_settle(Rig *rig);

// Steps by `seconds`, and draws. False at a fault.
bool rig_frame(Rig *rig, double seconds);
// The hash of the last frame's pixels.
uint64_t rig_picture(Rig *rig);
// What the error panel would show, or NULL.
const Error *rig_shown_error(const Rig *rig);

void rig_save(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));
// A PNG of one colour. With `whole` false, only the first half of the file.
void rig_save_picture(const char *path, uint32_t color, bool whole);

#define assert_done(rig, done)                                                                     \
  do {                                                                                             \
    if (!(done))                                                                                   \
      fail_msg("%s:%d: %s", (rig)->error.file, (rig)->error.line, (rig)->error.message);           \
  } while (0)
