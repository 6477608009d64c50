#include "script/animate/graph/program.h"

typedef struct {
  Ref last_user; // 0 if it is not needed
  Slot slot;
} Use;

typedef struct {
  Program *program;
  Budget *budget;
  Use *uses;
  ARRAY(Slot) free_columns;
} Builder;

static void find_uses(const Graph *graph, Use *uses, const Ref *results, size_t count) {
  for (size_t i = 0; i < count; i++) uses[results[i]].last_user = INT32_MAX;
  for (Ref ref = (Ref)graph->terms.count - 1; ref > REF_ONE; ref--) {
    Term term = graph_term(graph, ref);
    if (term.operation == OP_GUARD) uses[ref].last_user = ref;
    for (int i = 0; i < MOST_OPERANDS && uses[ref].last_user; i++)
      if (!uses[term.operands[i]].last_user) uses[term.operands[i]].last_user = ref;
  }
}

static bool share(Builder *builder, double value, Slot *slot) {
  Program *program = builder->program;
  *slot = ~(Slot)(program->shared.count / LANE_GROUP);
  for (int lane = 0; lane < LANE_GROUP; lane++)
    if (!array_push(builder->budget, &program->shared, value)) return false;
  return true;
}

// The column that was freed last is the likeliest to be in the cache.
static Slot take_column(Builder *builder) {
  if (builder->free_columns.count == 0) return (Slot)builder->program->column_count++;
  return builder->free_columns.items[--builder->free_columns.count];
}

static bool add_term(Builder *builder, Term term, Ref ref) {
  Use *uses = builder->uses;
  if (term.rate != RATE_CHILD && !share(builder, term.value, &uses[ref].slot)) return false;
  if (term.operation == OP_CONSTANT) return true;
  if (term.rate == RATE_CHILD && term.operation != OP_GUARD) uses[ref].slot = take_column(builder);

  Instruction step = {term.operation, term.detail, uses[ref].slot, .source = term.source};
  for (int i = 0; i < MOST_OPERANDS; i++) {
    Use *use = &uses[term.operands[i]];
    step.operands[i] = use->slot;
    if (use->last_user != ref || use->slot < 0) continue;
    use->last_user = 0;
    if (!array_push(builder->budget, &builder->free_columns, use->slot)) return false;
  }
  Program *program = builder->program;
  Instructions *steps = term.rate == RATE_CHILD ? &program->each_block : &program->each_frame;
  return array_push(builder->budget, steps, step);
}

bool program_build(Program *program, const Graph *graph, const Ref *results, size_t count) {
  Use *uses = memory_zeroed(graph->budget, graph->terms.count * sizeof *uses);
  if (!uses) return false;
  Builder builder = {program, graph->budget, uses, {0}};
  find_uses(graph, uses, results, count);
  bool done = true;
  for (Ref ref = 0; done && (size_t)ref < graph->terms.count; ref++)
    if (uses[ref].last_user) done = add_term(&builder, graph_term(graph, ref), ref);
  for (size_t i = 0; done && i < count; i++)
    done = array_push(graph->budget, &program->results, uses[results[i]].slot);
  array_free(&builder.free_columns);
  memory_free(uses);
  return done;
}

void program_free(Program *program) {
  array_free(&program->each_frame);
  array_free(&program->each_block);
  array_free(&program->shared);
  array_free(&program->results);
  *program = (Program){0};
}
