#include "platform/footprint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
size_t footprint_peak(void) { return memory_figure("VmHWM:"); }

size_t footprint_mapped(void) { return memory_figure("VmSize:"); }
