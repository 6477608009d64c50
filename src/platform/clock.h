// What the process has used: time and memory.
#pragma once

#include <stddef.h>

// Seconds from an arbitrary start. It never goes back.
double clock_now(void);

// A signal may end it early. No time, or less, is fine.
void clock_sleep(double seconds);

// The most memory that this program has had resident, in bytes; 0 if unknown.
size_t clock_peak_memory(void);

// The address space that it has mapped now, likewise.
size_t clock_mapped_memory(void);
