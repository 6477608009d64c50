#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep(double seconds) {
  if (!(seconds > 0)) return;
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

static size_t memory_figure(const char *label) {
  FILE *status = fopen("/proc/self/status", "re");
  if (!status) return 0;
  size_t kibibytes = 0, length = strlen(label);
  for (char line[256]; !kibibytes && fgets(line, sizeof line, status);)
    if (!strncmp(line, label, length)) kibibytes = strtoul(line + length, NULL, 10);
  fclose(status);
  return kibibytes * 1024;
}

// Not getrusage, whose peak starts from that of the program that launched this one.
size_t clock_peak_memory(void) { return memory_figure("VmHWM:"); }

size_t clock_mapped_memory(void) { return memory_figure("VmSize:"); }
