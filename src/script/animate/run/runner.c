#include "script/animate/run/runner.h"

#include <string.h>

// Work is counted in instructions on one block, which take about 50 ns each.
enum {
  WORK_OF_A_BLOCK = 20,         // besides its instructions
  WORK_FOR_A_CORE = 2000,       // less is done before a thread has woken
  WORK_BETWEEN_CHECKS = 200000, // of the time limit, on each core
  WORK_AT_A_TIME = 400,         // that a core takes
  CACHE_LINE = 64,
};

// Blocks that the cores take in turn.
typedef struct {
  Runner *runner;
  Scene *scene;
  atomic_size_t next;
  size_t end, at_a_time;
} Round;

static Column column_in(const Program *program, const double *columns, Slot slot) {
  if (slot < 0) return column_of_one(program->shared.items + (size_t)~slot * LANE_GROUP);
  return column_of_each(columns + (size_t)slot * LANE_BLOCK);
}

// Any but those that read the child. False if it is a guard that does not hold.
static inline bool perform(const Runner *runner, const Instruction *step, const double *columns,
                           double *result, size_t count) {
  Column operands[MOST_OPERANDS];
  for (int i = 0; i < MOST_OPERANDS; i++)
    operands[i] = column_in(&runner->compiled->program, columns, step->operands[i]);
  if (step->operation == OP_GUARD) return !runner->kernels->breached(operands, count);
  if (step->operation == OP_LOOKUP)
    inputs_look_up(runner->inputs, step->detail, operands[0], count, result);
  else
    runner->kernels->run[step->operation](result, operands, count);
  return true;
}

Obstacle runner_begin_frame(Runner *runner) {
  Program *program = &runner->compiled->program;
  Obstacle first = {0};
  for (size_t i = 0; i < program->each_frame.count; i++) {
    const Instruction *step = &program->each_frame.items[i];
    double *result = program->shared.items + (size_t)~step->result * LANE_GROUP;
    if (step->operation == OP_CLOCK)
      for (int lane = 0; lane < LANE_GROUP; lane++) result[lane] = runner->clocks[step->detail];
    else if (!perform(runner, step, NULL, result, LANE_GROUP) &&
             (!first.breach || step->detail == BREACH_STALE))
      first = (Obstacle){(Breach)step->detail, step->source};
  }
  return first;
}

static Obstacle compute(const Round *round, size_t index, double *columns) {
  const Runner *runner = round->runner;
  const Instructions *steps = &runner->compiled->program.each_block;
  const CrowdBlock *block = &runner->crowd->blocks.items[index];
  size_t count = whole_groups(block->count);
  if (block->has_special && runner->compiled->traits & TRAITS_POSE)
    return (Obstacle){BREACH_SPECIAL, runner->compiled->source};
  for (size_t i = 0; i < steps->count; i++) {
    const Instruction *step = &steps->items[i];
    double *result = columns + (size_t)step->result * LANE_BLOCK;
    if (step->operation == OP_INDEX) {
      int first = (int)(index * LANE_BLOCK) + 1;
      for (int lane = 0; lane < LANE_BLOCK; lane++) result[lane] = first + lane;
      for (size_t lane = block->count; lane < count; lane++) result[lane] = result[lane - 1];
    } else if (step->operation == OP_TRAIT) {
      crowd_load(round->scene, block, (Trait)step->detail, result);
    } else if (!perform(runner, step, columns, result, count)) {
      return (Obstacle){(Breach)step->detail, step->source};
    }
  }
  return (Obstacle){0};
}

static size_t deferred_per_block(const Program *program) {
  size_t count = 0;
  for (size_t i = 0; i < program->results.count; i++) count += program->results.items[i] >= 0;
  return count * LANE_BLOCK;
}

void runner_deferred_results(const Runner *runner, size_t block, Column *results) {
  const Program *program = &runner->compiled->program;
  size_t first = block * deferred_per_block(program) / LANE_BLOCK;
  for (size_t i = 0; i < program->results.count; i++) {
    Slot slot = program->results.items[i];
    results[i] = column_in(program, runner->deferred.items, slot < 0 ? slot : (Slot)first++);
  }
}

static bool can_defer(const Runner *runner) {
  return runner->deferred.capacity >=
         runner->crowd->blocks.count * deferred_per_block(&runner->compiled->program);
}

static Outcome run_block(const Round *round, size_t index, double *columns) {
  const Runner *runner = round->runner;
  const Compiled *compiled = runner->compiled;
  const Program *program = &compiled->program;
  CrowdBlock *block = &runner->crowd->blocks.items[index];
  if (index + 1 < round->end) crowd_prefetch(round->scene, block + 1);
  Outcome outcome = {.obstacle = compute(round, index, columns)};
  if (outcome.obstacle.breach) return outcome;

  Column results[MOST_RESULTS];
  for (size_t i = 0; i < program->results.count; i++)
    results[i] = column_in(program, columns, program->results.items[i]);
  Traits left = crowd_beyond_rows(round->scene, block, compiled->traits, results);
  bool must_defer = left || compiled->data_keys.count > 0;
  if (must_defer && !can_defer(runner)) return (Outcome){.is_pending = true};
  crowd_store(round->scene, block, compiled->traits & ~left, results);
  if (!must_defer) return outcome;

  size_t place = index * deferred_per_block(program);
  for (size_t i = 0; i < program->results.count; i++) {
    if (!results[i].spread) continue;
    memcpy(runner->deferred.items + place, results[i].lanes, block->count * sizeof(double));
    place += LANE_BLOCK;
  }
  return (Outcome){.left = left, .has_deferred = true};
}

static size_t lanes_per_core(const Runner *runner) {
  return (runner->compiled->program.column_count + 1) * LANE_BLOCK; // with room to align them
}

static void work(void *context, int core) {
  Round *round = context;
  Runner *runner = round->runner;
  double *columns = runner->columns.items + (size_t)core * lanes_per_core(runner);
  columns += -(uintptr_t)columns % CACHE_LINE / sizeof *columns;
  for (size_t first; (first = atomic_fetch_add(&round->next, round->at_a_time)) < round->end;)
    for (size_t i = first; i < first + round->at_a_time && i < round->end; i++)
      if (runner->outcomes.items[i].is_pending)
        runner->outcomes.items[i] = run_block(round, i, columns);
}

static size_t work_per_block(const Runner *runner) {
  return WORK_OF_A_BLOCK + runner->compiled->program.each_block.count;
}

// Runs the blocks that are pending. Says whether some still are.
static bool run_rounds(lua_State *L, Runner *runner, int helpers) {
  const Cores *cores = &script_of(L)->setup.cores;
  size_t count = runner->crowd->blocks.count, each = work_per_block(runner);
  size_t per_round = (size_t)(helpers + 1) * (WORK_BETWEEN_CHECKS / each + 1);
  for (size_t first = 0; first < count; first += per_round) {
    if (first > 0) vm_poll_now(L);
    Round round = {runner, scene_of(L), first,
                   first + per_round < count ? first + per_round : count,
                   cores->shares_little ? 1 : WORK_AT_A_TIME / each + 1};
    if (helpers > 0)
      cores->share(helpers, work, &round);
    else
      work(&round, 0);
    crowd_announce(runner->crowd, scene_of(L), (Span){first, round.end});
  }
  bool is_pending = false;
  for (size_t i = 0; i < count; i++) is_pending |= runner->outcomes.items[i].is_pending;
  return is_pending;
}

static bool make_room_to_defer(Runner *runner, Budget *budget) {
  size_t size = runner->crowd->blocks.count * deferred_per_block(&runner->compiled->program);
  return array_reserve(budget, &runner->deferred, size);
}

bool runner_run(lua_State *L, Runner *runner) {
  Budget *budget = scene_of(L)->budget;
  size_t count = runner->crowd->blocks.count;
  uint64_t worth = (uint64_t)count * work_per_block(runner) / WORK_FOR_A_CORE;
  const Cores *cores = &script_of(L)->setup.cores;
  int helpers = cores->helpers;
  if (!cores->shares_little && worth <= (uint64_t)helpers) helpers = worth > 0 ? (int)worth - 1 : 0;
  // The columns are on no budget, or the number of cores could decide whether a scene fits.
  if (!array_reserve(NULL, &runner->columns, (size_t)(helpers + 1) * lanes_per_core(runner)) ||
      !array_reserve(budget, &runner->outcomes, count) ||
      (runner->compiled->data_keys.count > 0 && !make_room_to_defer(runner, budget)))
    return false;
  runner->outcomes.count = count;
  for (size_t i = 0; i < count; i++) runner->outcomes.items[i] = (Outcome){.is_pending = true};
  if (run_rounds(L, runner, helpers) && make_room_to_defer(runner, budget))
    run_rounds(L, runner, helpers);
  return true;
}

void runner_free(Runner *runner) {
  array_free(&runner->outcomes);
  array_free(&runner->deferred);
  array_free(&runner->columns);
}
