// All that is remembered of a world once it has been looked at.
#pragma once

#include "runtime/world.h"
#include "scene/node/properties.h"

typedef struct {
  NodeId node;
  NodeProperty property;
  vec3s value;
} NodeMove;

typedef ARRAY(NodeMove) NodeMoves;

// Enough to tell later which of a node's properties differ.
typedef struct {
  NodeId id;
  uint32_t hashes[PROPERTY_COUNT];
} NodeMark;

typedef ARRAY(NodeMark) NodeMarks;

typedef struct {
  WidgetKind kind;
  double value, range;
  uint64_t rest;     // a hash of all else about it
  char label[64];    // perhaps cut short
  char caption[128]; // of a menu's choice, or a colour's code; likewise
} WidgetState;

// A zeroed one is of a script that failed.
typedef struct {
  bool loaded;
  char problem[200]; // if not
  bool runs_handlers;
  size_t node_count;
  Camera camera;
  ARRAY(WidgetState) widgets;

  // Of the node in question.
  bool has_node, is_simulated;
  NodeKind kind;
  SourceLine source;
  NodeProperties properties;

  size_t others;   // nodes that differ from their marks
  NodeMoves moves; // how they and that node do, unless they are very many
} TrialOutcome;

// These give false if memory runs out.
bool outcome_read(TrialOutcome *outcome, const World *world, NodeId node);
bool outcome_compare(TrialOutcome *outcome, const Scene *scene, NodeId node, const NodeMarks *marks,
                     bool lists_moves);
bool node_marks_read(NodeMarks *marks, const Scene *scene);

void outcome_free(TrialOutcome *outcome);
