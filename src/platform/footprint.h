// How much memory the process uses.
#pragma once

#include <stddef.h>

// The most memory that this program has had resident, in bytes; 0 if unknown.
size_t footprint_peak(void);

// The address space that it has mapped now, likewise.
size_t footprint_mapped(void);
