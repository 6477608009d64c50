#include "platform/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

#include "platform/clock.h"

// `timeout` and closing terminals send their one request twice over.
static const double ECHO_SECONDS = 0.05;

// A signal handler has no other way to tell the program.
static struct {
  atomic_int signal;
  _Atomic double time;
} request;

static void end_by(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

static void note_request(int number) {
  if (!request.signal) {
    request.time = clock_now();
    request.signal = number;
  } else if (clock_now() - request.time > ECHO_SECONDS) {
    end_by(number);
  }
}

void signals_catch(void) {
  struct sigaction action = {.sa_handler = note_request, .sa_flags = SA_RESTART}, hangup;
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL); // leave `nohup` its effect
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

int signals_received(void) { return request.signal; }

void signals_obey(void) {
  if (!request.signal) return;
  fflush(NULL);
  end_by(request.signal);
}
