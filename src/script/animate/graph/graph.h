// What a function does to one child, as operations with no control flow. Building it folds
// constants, and never makes the same term twice.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "base/source_line.h"
#include "script/animate/graph/kernels.h"

// A term's place in its graph, which is after those of its operands.
typedef int32_t Ref;
enum { REF_ZERO, REF_ONE, REF_FALSE = REF_ZERO, REF_TRUE = REF_ONE };

typedef enum { RATE_CONSTANT, RATE_FRAME, RATE_CHILD } Rate; // how often a term can differ

typedef struct {
  Operation operation;
  Ref operands[MOST_OPERANDS]; // REF_ZERO for those that are not used
  int32_t detail;
  Rate rate;
  double value;      // in the frame in which it was built, unless it differs by child
  SourceLine source; // of a guard
  bool is_uncertain; // it depends on CLOCK_UNKNOWN. graph_add sets this
} Term;

typedef struct {
  Budget *budget;
  const Kernels *kernels;
  ARRAY(Term) terms;
  Map by_content;
  bool is_full; // or memory ran out. Terms since then are wrong
} Graph;

// False if memory runs out. Free it in either case.
bool graph_begin(Graph *graph, Budget *budget, const Kernels *kernels);
void graph_free(Graph *graph);

static inline Term graph_term(const Graph *graph, Ref ref) { return graph->terms.items[ref]; }

// Adds it as it is. For constants and for what has no kernel.
Ref graph_add(Graph *graph, Term term);
Ref graph_constant(Graph *graph, double value);

// GRAPH(graph, ADD, a, b), with as many operands as the operation takes.
#define GRAPH(graph, name, ...) graph_apply(graph, OP_##name, (Ref[MOST_OPERANDS]){__VA_ARGS__})
Ref graph_apply(Graph *graph, Operation operation, const Ref operands[MOST_OPERANDS]);
