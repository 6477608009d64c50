#include "script/animate/graph/graph.h"

#include <math.h>

#include "base/hash.h"

enum { MOST_TERMS = 100000, MOST_CASES = 16, NO_REF = -1 };

bool graph_begin(Graph *graph, Budget *budget, const Kernels *kernels) {
  *graph = (Graph){.budget = budget, .kernels = kernels};
  graph_constant(graph, 0);
  graph_constant(graph, 1);
  return !graph->is_full;
}

void graph_free(Graph *graph) {
  array_free(&graph->terms);
  map_free(&graph->by_content);
}

Ref graph_add(Graph *graph, Term term) {
  int32_t content[MOST_OPERANDS + 2] = {(int32_t)term.operation, term.detail};
  memcpy(content + 2, term.operands, sizeof term.operands);
  if (term.operation == OP_CONSTANT) memcpy(content + 2, &term.value, sizeof term.value);
  uint64_t key = hash_bytes(0, content, sizeof content);
  uintptr_t known = (uintptr_t)map_get(&graph->by_content, key), place = graph->terms.count;
  if (known) return (Ref)(known - 1);
  term.is_uncertain = term.operation == OP_CLOCK && term.detail == CLOCK_UNKNOWN;
  for (int i = 0; i < MOST_OPERANDS && term.rate != RATE_CONSTANT; i++)
    term.is_uncertain |= graph_term(graph, term.operands[i]).is_uncertain;
  graph->is_full = graph->is_full || place == MOST_TERMS ||
                   !array_push(graph->budget, &graph->terms, term) ||
                   // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through
                   !map_put(graph->budget, &graph->by_content, key, (void *)(place + 1));
  return graph->is_full ? REF_ZERO : (Ref)place;
}

Ref graph_constant(Graph *graph, double value) {
  return graph_add(graph, (Term){.operation = OP_CONSTANT, .value = value});
}

static bool is(const Graph *graph, Ref ref, Operation operation) {
  return graph_term(graph, ref).operation == operation;
}

static Ref operand(const Graph *graph, Ref ref, int which) {
  return graph_term(graph, ref).operands[which];
}

// Works out what does not differ by child, with the code that will run.
static Ref add_folded(Graph *graph, Operation operation, const Ref operands[MOST_OPERANDS]) {
  Term term = {.operation = operation};
  double groups[MOST_OPERANDS][LANE_GROUP], result[LANE_GROUP];
  Column columns[MOST_OPERANDS];
  for (int i = 0; i < MOST_OPERANDS; i++) {
    Term given = graph_term(graph, term.operands[i] = operands[i]);
    if (given.rate > term.rate) term.rate = given.rate;
    for (int lane = 0; lane < LANE_GROUP; lane++) groups[i][lane] = given.value;
    columns[i] = column_of_one(groups[i]);
  }
  if (term.rate == RATE_CHILD) return graph_add(graph, term);
  graph->kernels->run[operation](result, columns, LANE_GROUP);
  term.value = result[0];
  return term.rate == RATE_CONSTANT ? graph_constant(graph, term.value) : graph_add(graph, term);
}

static bool are_opposite(const Graph *graph, Ref a, Ref b) {
  return (is(graph, a, OP_NOT) && operand(graph, a, 0) == b) ||
         (is(graph, b, OP_NOT) && operand(graph, b, 0) == a);
}

// If `a` and `b` are the two ways out of one branch, the condition under which that is reached.
static Ref branch_of(const Graph *graph, Ref a, Ref b) {
  if (are_opposite(graph, a, b)) return REF_TRUE;
  bool are_siblings = is(graph, a, OP_AND) && is(graph, b, OP_AND) &&
                      operand(graph, a, 0) == operand(graph, b, 0) &&
                      are_opposite(graph, operand(graph, a, 1), operand(graph, b, 1));
  return are_siblings ? operand(graph, a, 0) : NO_REF;
}

// Conditions of which any one may hold.
typedef struct {
  Ref items[MOST_CASES];
  int count, room; // for more, counting those that were joined
} Cases;

// NOLINTNEXTLINE(misc-no-recursion): as often as there is room
static void add_case(const Graph *graph, Cases *cases, Ref ref) {
  if (--cases->room < 0) return;
  if (is(graph, ref, OP_OR)) {
    add_case(graph, cases, operand(graph, ref, 0));
    add_case(graph, cases, operand(graph, ref, 1));
    return;
  }
  for (int i = 0; i < cases->count; i++) {
    Ref both = cases->items[i] == ref ? ref : branch_of(graph, cases->items[i], ref);
    if (both == NO_REF) continue;
    cases->items[i] = cases->items[--cases->count];
    add_case(graph, cases, both);
    return;
  }
  if (cases->count == MOST_CASES) cases->room = -1;
  if (cases->count < MOST_CASES) cases->items[cases->count++] = ref;
}

// Where the ways through an `if` meet again, this gives back the condition from before it.
static Ref join(Graph *graph, Ref a, Ref b) {
  Cases cases = {.room = 4 * MOST_CASES};
  add_case(graph, &cases, a);
  add_case(graph, &cases, b);
  if (cases.room < 0) return NO_REF;
  for (int i = 0; i < cases.count; i++)
    if (cases.items[i] == REF_TRUE) return REF_TRUE;
  Ref any = cases.items[0];
  for (int i = 1; i < cases.count; i++)
    any = add_folded(graph, OP_OR, (Ref[MOST_OPERANDS]){any, cases.items[i]});
  return any;
}

// The float that `ref` is known to round to, without the cost of widening it first.
// NOLINTNEXTLINE(misc-no-recursion): `depth` deep
static Ref narrowed(Graph *graph, Ref ref, int depth) {
  Term term = graph_term(graph, ref);
  if (term.operation == OP_WIDEN) return term.operands[0];
  if (term.operation == OP_NARROW || term.operation == OP_PRIMARY) return ref;
  if (term.operation == OP_CONSTANT) return graph_constant(graph, (float)term.value);
  if (term.operation != OP_SELECT || depth == 0) return NO_REF;
  Ref yes = narrowed(graph, term.operands[1], depth - 1);
  Ref no = yes == NO_REF ? NO_REF : narrowed(graph, term.operands[2], depth - 1);
  return no == NO_REF ? NO_REF : GRAPH(graph, SELECT, term.operands[0], yes, no);
}

static Ref simplify_and(const Graph *graph, Ref a, Ref b) {
  if (a == REF_FALSE || b == REF_FALSE || are_opposite(graph, a, b)) return REF_FALSE;
  if (a == REF_TRUE || a == b) return b;
  return b == REF_TRUE ? a : NO_REF;
}

// NOLINTNEXTLINE(misc-no-recursion): each rule leads to a simpler operation
static Ref simplify(Graph *graph, Operation operation, Ref a, Ref b, Ref c) {
  switch (operation) {
  case OP_NOT: return is(graph, a, OP_NOT) ? operand(graph, a, 0) : NO_REF;
  case OP_AND: return simplify_and(graph, a, b);
  case OP_OR:
    if (a == REF_FALSE) return b;
    return b == REF_FALSE ? a : join(graph, a, b);
  case OP_SELECT:
    if (a == REF_TRUE || b == c) return b;
    if (a == REF_FALSE) return c;
    if (b == REF_TRUE && c == REF_FALSE) return a;
    return is(graph, a, OP_NOT) ? GRAPH(graph, SELECT, operand(graph, a, 0), c, b) : NO_REF;
  case OP_POWER: return b == graph_constant(graph, 2) ? GRAPH(graph, MULTIPLY, a, a) : NO_REF;
  case OP_NARROW: return narrowed(graph, a, 4);
  default: return NO_REF;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): see simplify
Ref graph_apply(Graph *graph, Operation operation, const Ref operands[MOST_OPERANDS]) {
  Ref simpler = simplify(graph, operation, operands[0], operands[1], operands[2]);
  return simpler == NO_REF ? add_folded(graph, operation, operands) : simpler;
}
