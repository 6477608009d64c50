// Real time.
#pragma once

// Seconds from an arbitrary start. It never goes back.
double clock_now(void);

// A signal may end it early. No time, or less, is fine.
void clock_sleep(double seconds);
