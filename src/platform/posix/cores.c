#include "platform/cores.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

#include "platform/job.h"

// One team serves every world. A world that finds it busy works alone.
static struct {
  pthread_mutex_t in_use, lock; // the second is for all that follows
  pthread_cond_t offered, finished;
  int threads, seats, working; // `seats` more may join
  CoreWork *work;
  void *context;
} team = {.in_use = PTHREAD_MUTEX_INITIALIZER,
          .lock = PTHREAD_MUTEX_INITIALIZER,
          .offered = PTHREAD_COND_INITIALIZER,
          .finished = PTHREAD_COND_INITIALIZER};

static void *help(void *unused) {
  pthread_mutex_lock(&team.lock);
  for (;;) {
    while (team.seats == 0) pthread_cond_wait(&team.offered, &team.lock);
    int core = team.seats--;
    team.working++;
    pthread_mutex_unlock(&team.lock);
    team.work(team.context, core);
    pthread_mutex_lock(&team.lock);
    if (--team.working == 0) pthread_cond_signal(&team.finished);
  }
  return unused;
}

// They inherit a mask that leaves every signal to the other threads.
static void start_threads(int count) {
  if (team.threads >= count) return;
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &old);
  for (pthread_t thread; team.threads < count && !pthread_create(&thread, NULL, help, NULL);) {
    pthread_detach(thread);
    team.threads++;
  }
  pthread_sigmask(SIG_SETMASK, &old, NULL);
}

static void share(int helpers, CoreWork *work, void *context) {
  if (pthread_mutex_trylock(&team.in_use)) {
    work(context, 0);
    return;
  }
  start_threads(helpers);
  pthread_mutex_lock(&team.lock);
  team.work = work;
  team.context = context;
  team.seats = helpers;
  pthread_mutex_unlock(&team.lock);
  pthread_cond_broadcast(&team.offered);

  work(context, 0);

  pthread_mutex_lock(&team.lock);
  team.seats = 0; // nobody waits for a thread that has yet to wake
  while (team.working > 0) pthread_cond_wait(&team.finished, &team.lock);
  pthread_mutex_unlock(&team.lock);
  pthread_mutex_unlock(&team.in_use);
}

static int setting(const char *name, int otherwise, int most) {
  const char *text = getenv(name);
  long number = text ? strtol(text, NULL, 10) : 0;
  if (number < 1) number = otherwise;
  return number < most ? (int)number : most;
}

Cores cores_available(void) {
  cpu_set_t allowed;
  int count = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
  return (Cores){
      .helpers = job_has_threads() ? setting("MOONCUBE_CORES", count, MOST_CORES) - 1 : 0,
      .vector_bits = setting("MOONCUBE_VECTOR_BITS", 0, 512),
      .share = share,
  };
}
