// One gesture on its way into the script, and how the scene shows it meanwhile.
#pragma once

#include "runtime/editing/worker.h"

typedef struct {
  EditRequest request;
  bool is_dragged;    // the pointer is still down, so the request may yet change
  bool is_asked;      // the request as it is now has been put to the worker
  bool is_lost;       // a save has put another node in its place
  bool is_written;    // and waits for the reload
  double waits_since; // for that, or for the reload of someone else's save; or 0
  uint64_t node_key;  // by which its node is known again after such a save

  Proposal proposal;     // the latest
  unsigned solved_parts; // that it was asked to change
} EditTask;

// Changes with the node's kind, the text of its line, and the property that the request is about.
uint64_t task_node_key(const EditTask *task, const World *world);

// What has been done to a scene only for drawing it. A zeroed one is nothing.
typedef struct {
  NodeMoves saved;    // which put it back
  uint64_t hash;      // of what is shown
  uint64_t revisions; // that all showing and undoing has added to the scene's
} ShownMoves;

// Sets the nodes as they will be. `scripted` are the node's numbers that must not follow.
void task_show(const EditTask *task, Scene *scene, unsigned scripted, ShownMoves *shown);
void shown_moves_undo(ShownMoves *shown, Scene *scene);
