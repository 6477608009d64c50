#include "input/clock_log.h"

#include <math.h>
#include <stddef.h>

static void note(ClockReadings *readings, double now) {
  ClockReading *last = readings->count ? &readings->items[readings->count - 1] : NULL;
  if (last && last->value == now)
    last->calls += last->calls < UINT32_MAX;
  else if (readings->count < CLOCK_MOST_READINGS)
    readings->items[readings->count++] = (ClockReading){now, 1};
}

double clock_log_read(ClockLog *log, OsClock clock, double now) {
  ClockReadings *readings = &log->readings[clock];
  if (!log->replays) {
    note(readings, now);
    return now;
  }
  if (log->given[clock].next < readings->count) {
    ClockReading *reading = &readings->items[log->given[clock].next];
    log->given[clock].next += --reading->calls == 0;
    return log->given[clock].last = reading->value;
  }
  if (!log->given[clock].runs_on)
    log->given[clock].offset = fmax(log->given[clock].last, log->first[clock] + log->age) - now;
  log->given[clock].runs_on = true;
  return log->given[clock].last = now + log->given[clock].offset;
}

void clock_log_begin_frame(ClockLog *log) {
  for (OsClock clock = 0; clock < OS_CLOCKS; clock++) {
    log->readings[clock].count = 0;
    log->given[clock].next = 0;
    log->given[clock].runs_on = false;
  }
}
