// What one frame brought a world from outside, and its few bytes in the history. A frame is a start
// if it has anything to say, an entry for each event, and an end. The bytes never leave the
// process.
#pragma once

#include "runtime/step.h"

// All that the window's own keys and gizmos can do to a world.
typedef struct {
  Camera camera;
  uint32_t wireframe, paused, single_steps;
} Controlled;

enum { CONTROLLED_WORDS = sizeof(Controlled) / sizeof(uint32_t) };

// New values for some words of a Controlled. The rest are left to the script, which may be another.
typedef struct {
  uint64_t mask;
  uint32_t words[CONTROLLED_WORDS];
} Change;

void controlled_read(Controlled *controlled, const World *world);
// What has happened to `world` since `before`. The camera's pose counts as one.
Change change_since(const Controlled *before, const World *world);
void change_add_pose(Change *change, const World *world);
void change_apply(const Change *change, World *world);

// A widget as another version of its script can know it, where its id means nothing.
typedef struct {
  uint32_t label;        // a hash, with its kind
  uint32_t twins;        // how many before it have that label
  uint32_t place, count; // among those of its kind, for when the label was edited
  uint32_t kind;
} WidgetName;

WidgetName widget_name_of(const Ui *ui, int id);
const Widget *widget_by_name(const Ui *ui, WidgetName name); // or NULL

typedef enum { ENTRY_START, ENTRY_EVENT, ENTRY_END } EntryKind;

typedef struct {
  EntryKind kind;
  Change change; // since the last frame, at the event, or after all events

  ClockReadings readings[OS_CLOCKS]; // a start's

  Event event;
  PointerUse use; // but for its action's id
  WidgetName widget;
  bool aims; // a click that reached the script, through this camera
  Camera camera;

  bool asked_for_restart; // an end's
} Entry;

// `pointer` is where that stood before the entry. False if memory runs out.
bool entry_write(Entry *entry, vec2s pointer, Bytes *bytes);
// Fills the zeroed `entry`, and gives the next one's bytes.
const char *entry_read(Entry *entry, vec2s pointer, const char *bytes);
