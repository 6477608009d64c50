// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int64_t total;
  double began, shown_at;
  bool on_terminal;
} Progress;

Progress progress_begin(int64_t total);
void progress_show(Progress *progress, int64_t done);
void progress_end(const Progress *progress); // wipes the bar
