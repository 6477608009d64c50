// Signals, timers and jobs.
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/job.h"
#include "platform/process.h"
#include "platform/signal_timer.h"
#include "unit.h"

// The wait status of a process that is asked to end, and then runs `next`.
static int status_after(int request, void (*next)(void)) {
  int status = 0;
  pid_t child = fork();
  if (child == 0) {
    signal(request, SIG_DFL);
    process_catch_signals();
    raise(SIGPIPE);
    raise(request);
    if (process_quit_signal() == request && next) next();
    _exit(process_quit_signal());
  }
  waitpid(child, &status, 0);
  return status;
}

static void ask_again(void) {
  clock_sleep(0.06);
  raise(SIGTERM);
}

TEST(a_signal_is_put_off_until_it_is_obeyed_or_repeated) {
  assert_int_equal(status_after(SIGHUP, NULL), W_EXITCODE(SIGHUP, 0));
  assert_int_equal(status_after(SIGINT, process_end_if_signalled), W_EXITCODE(0, SIGINT));
  assert_int_equal(status_after(SIGINT, ask_again), W_EXITCODE(0, SIGTERM));
}

typedef struct {
  pid_t thread;
  atomic_int ticks, strays;
  bool kept_errno, stayed_stopped;
} Spinner;

static void count_tick(void *context) {
  Spinner *spinner = context;
  spinner->strays += gettid() != spinner->thread;
  spinner->ticks++;
  errno = EIO;
}

static void spin(void *context) {
  Spinner *spinner = context;
  spinner->thread = gettid();
  SignalTimer timer = {.context = NULL};
  if (!signal_timer_start(&timer, 0.001, count_tick, spinner, &(Error){0})) return;
  errno = 0;
  while (spinner->ticks < 5) continue;
  spinner->kept_errno = errno == 0;
  signal_timer_stop(&timer);
  int ticks = spinner->ticks;
  clock_sleep(0.01);
  signal_timer_stop(&timer);
  spinner->stayed_stopped = spinner->ticks == ticks;
}

TEST(each_timer_interrupts_its_own_thread) {
  Spinner spinners[3] = {0};
  Job *jobs[COUNT_OF(spinners)];
  for (size_t i = 0; i < COUNT_OF(spinners); i++) jobs[i] = job_start(true, spin, &spinners[i]);
  for (size_t i = 0; i < COUNT_OF(spinners); i++) {
    job_wait(jobs[i]);
    assert_int_equal(spinners[i].strays, 0);
    assert_true(spinners[i].kept_errno && spinners[i].stayed_stopped);
  }
}

static void note_thread(void *thread) { *(pid_t *)thread = gettid(); }

TEST(a_job_runs_on_a_thread_or_else_at_once) {
  pid_t thread = 0;
  assert_null(job_start(false, note_thread, &thread));
  assert_int_equal(thread, gettid());
  job_wait(job_start(true, note_thread, &thread));
  assert_int_not_equal(thread, gettid());
}

enum { SLOW_TICKS = 10 };

static void tick_slowly(void *context) {
  atomic_int *ticks = context;
  if (++*ticks < SLOW_TICKS) clock_sleep(0.002);
}

TEST(work_goes_on_between_ticks_that_outlast_their_interval) {
  atomic_int ticks = 0;
  int seen = 0, turns = 0;
  SignalTimer timer = {.context = NULL};
  assert_true(signal_timer_start(&timer, 0.001, tick_slowly, &ticks, &(Error){0}));
  while (seen < SLOW_TICKS) {
    int now = ticks;
    turns += now != seen;
    seen = now;
  }
  signal_timer_stop(&timer);
  assert_true(turns > 1);
}

TEST(peak_memory_outlasts_the_memory) {
  size_t size = process_peak_memory() + 16 * MEBIBYTE;
  char *block = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  munmap(block, size);
  assert_in_range(process_peak_memory(), size - MEBIBYTE, 3 * size);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_signal_is_put_off_until_it_is_obeyed_or_repeated),
      cmocka_unit_test(a_job_runs_on_a_thread_or_else_at_once),
      cmocka_unit_test(each_timer_interrupts_its_own_thread),
      cmocka_unit_test(work_goes_on_between_ticks_that_outlast_their_interval),
      cmocka_unit_test(peak_memory_outlasts_the_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
