// What the editor remembers. editor.h has its functions.
#pragma once

#include "edit/history.h"
#include "edit/report.h"
#include "runtime/editing/task.h"
#include "runtime/reload.h"

enum { EDITOR_MOST_TASKS = 16 };

// It must stay in place once open.
typedef struct {
  Reloader *reloader;
  World *world; // on show
  EditReport report;
  NodeId selected;
  Excerpt source;      // of that node
  double load_seconds; // that a trial takes

  EditTask tasks[EDITOR_MOST_TASKS]; // the oldest first; only the last may be dragged
  int task_count;
  int choice; // for the next drag of this property
  NodeProperty chosen_property;
  Worker worker;
  EditHistory history;
  ShownMoves shown;

  // Of the edit whose reload is due.
  bool awaits_reload, was_of_node;
  uint64_t written_hash;
  NodeId selects;
} Editor;
