// The threads that share the work on a crowd. None starts before it is first needed.
#pragma once

#include "base/cores.h"

// All that the process may run on. MOONCUBE_CORES and MOONCUBE_VECTOR_BITS say otherwise, for tests
// and measurements.
Cores cores_available(void);
