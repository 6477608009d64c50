#include "platform/ticker.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "platform/cause.h"
#include "platform/clock.h"

// Any faster, and the thread would do little but handle ticks.
static const double SHORTEST_INTERVAL = 1e-4, LONGEST_INTERVAL = 1e6;

// Setting a hook walks Lua's whole stack, which in endless recursion outlasts any fixed interval.
static const double WORK_PER_TICK = 10;

static void arm(const Ticker *ticker, double seconds) {
  seconds = fmin(fmax(seconds, SHORTEST_INTERVAL), LONGEST_INTERVAL);
  struct timespec wait = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
  timer_settime(ticker->timer, 0, &(struct itimerspec){.it_value = wait}, NULL);
}

static void handle(int number, siginfo_t *info, void *interrupted) {
  (void)number, (void)interrupted;
  if (info->si_code != SI_TIMER) return;
  Ticker *ticker = info->si_value.sival_ptr;
  int saved = errno;
  void (*tick)(void *) = ticker->tick;
  if (tick) {
    double began = clock_now();
    tick(ticker->context);
    arm(ticker, fmax(ticker->interval, WORK_PER_TICK * (clock_now() - began)));
  }
  errno = saved;
}

bool ticker_start(Ticker *ticker, double interval, void (*tick)(void *context), void *context,
                  Error *error) {
  struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGALRM, &action, NULL);

  struct sigevent event = {
      .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGALRM, .sigev_value.sival_ptr = ticker};
  event._sigev_un._tid = gettid(); // glibc has no public name for this field
  if (timer_create(CLOCK_MONOTONIC, &event, &ticker->timer))
    return error_set(error, FAULT_SYSTEM, "cannot start a timer: %s", cause_of(errno).text);
  ticker->context = context;
  ticker->interval = interval;
  ticker->tick = tick;
  arm(ticker, interval);
  return true;
}

void ticker_stop(Ticker *ticker) {
  if (!ticker->tick) return;
  ticker->tick = NULL;
  timer_delete(ticker->timer);
}
