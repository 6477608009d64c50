// Runs work that may crash or hang in a copy of the process.
#pragma once

#include "base/host.h"

// Host.isolate, for a host whose should_stop it asks while it waits. `result` is on no budget, and
// stays empty on failure. The job must take no lock that another thread might hold.
bool isolate_run(const Host *host, IsolatedJob *job, void *data, size_t memory, Bytes *result,
                 Error *error);
