// Plays a script for some minutes of 60 Hz frames with no window, rewinds it, and prints JSON.
//
//     rewind_bench SCRIPT_TEXT MINUTES
#include <stdlib.h>

#include "platform/clock.h"
#include "runtime/rewinding.h"

enum { RATE = 60, MOVES_A_FRAME = 2, SEEKS = 7 };

// The snake goes round a square, and the mouse never rests.
static void add_input(Rewinding *run, int frame) {
  static const Key TURNS[] = {KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT};
  if (frame % 27 == 0) rewinding_add_tap(run, TURNS[frame / 27 % 4]);
  for (int i = 0; i < MOVES_A_FRAME; i++)
    rewinding_add(run,
                  (Event){EVENT_MOVE, .x = (float)(frame % 300), .y = (float)(frame % 200 + i)});
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count) {
  qsort(values, count, sizeof *values, compare);
  return values[count / 2];
}

static double timed_step(Rewinding *run, double elapsed) {
  double began = clock_now();
  rewinding_step(run, elapsed);
  return clock_now() - began;
}

// Two runs take turns, and only the first keeps a history. Gives the seconds that this adds to a
// step.
static double play(Rewinding runs[2], int frames) {
  double *costs = memory_zeroed(NULL, (size_t)frames * sizeof *costs);
  assert_non_null(costs);
  uint64_t seed = 1;
  runs[1].project.keeps_history = false;
  for (int frame = 0; frame < frames; frame++) {
    double elapsed = random_between(&seed, 0.9F, 1.1F) / RATE;
    add_input(&runs[0], frame);
    add_input(&runs[1], frame);
    costs[frame] = timed_step(&runs[0], elapsed);
    costs[frame] -= timed_step(&runs[1], elapsed);
  }
  double cost = median(costs, (size_t)frames);
  memory_free(costs);
  return cost;
}

// From the start to the frame before the last, which needs every step. Gives the seconds until that
// is on show, and keeps in `longest` the longest that one of the window's steps took.
static double seek(Rewinding *run, double *longest) {
  Rewind *rewind = &run->rewind;
  rewinding_tap(run, KEY_F(9));
  rewinding_seek(run, 0);
  seek_destroy(rewind->past.spare); // which would be there already
  rewind->past.spare = NULL;
  rewind_move_to(rewind, INFINITY);
  rewind_move_by_frames(rewind, -1);
  double began = clock_now();
  while (!past_shows(&rewind->past, rewind->playhead)) {
    *longest = fmax(*longest, timed_step(run, 0));
    clock_sleep(0.0005);
  }
  double seconds = clock_now() - began;
  rewind_abandon(rewind);
  rewinding_settle(run);
  return seconds;
}

int main(int argc, char **argv) {
  static Rewinding runs[2];
  void *folder = NULL;
  if (argc != 3 || scratch_enter(&folder)) return 2;
  rewinding_start(&runs[0], argv[1]);
  rewinding_start(&runs[1], argv[1]);
  double cost = play(runs, (int)(strtod(argv[2], NULL) * 60 * RATE)), seeks[SEEKS], longest = 0;
  size_t bytes = history_size(&runs[0].rewind.history);
  for (int i = 0; i < SEEKS; i++) seeks[i] = seek(&runs[0], &longest);
  printf("{\"keeping_ms\": %f, \"seek_ms\": %f, \"longest_step_ms\": %f, \"bytes\": %zu}\n",
         cost * 1000, median(seeks, SEEKS) * 1000, longest * 1000, bytes);
  rewinding_stop(&runs[0]);
  rewinding_stop(&runs[1]);
  return scratch_leave(&folder);
}
