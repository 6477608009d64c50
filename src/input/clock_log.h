// What os.time and os.clock told a script, so that they can tell it the same again.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { OS_TIME, OS_CLOCK, OS_CLOCKS } OsClock;

enum { CLOCK_MOST_READINGS = 8 }; // a loop that waits on a clock would have no end of them

typedef struct {
  double value;
  uint32_t calls; // that gave it, in a row
} ClockReading;

// Of one clock, in one frame or one top level.
typedef struct {
  ClockReading items[CLOCK_MOST_READINGS];
  uint32_t count;
} ClockReadings;

// Plain data. A zeroed one takes note of the readings.
typedef struct {
  ClockReadings readings[OS_CLOCKS];
  double first[OS_CLOCKS]; // as the script was made

  bool replays; // it gives `readings` out, and after them runs on from where the clock then stood
  double age;   // the script's, in seconds
  struct {
    uint32_t next;
    double last, offset;
    bool runs_on;
  } given[OS_CLOCKS];
} ClockLog;

// Gives what the script is to see of a clock that really stands at `now`.
double clock_log_read(ClockLog *log, OsClock clock, double now);

// Forgets the readings.
void clock_log_begin_frame(ClockLog *log);
