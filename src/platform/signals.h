// Requests from outside to end the program, put off so that it can clean up first.
#pragma once

// From now on SIGINT, SIGTERM and SIGHUP are only noted, though asking again ends the process at
// once. A write to a closed pipe or past a size limit fails instead of killing.
void signals_catch(void);

// The signal that asked, or 0. Any thread may call it.
int signals_received(void);

// If a signal asked, flushes the standard streams and ends the process by it, as shells expect.
void signals_obey(void);
