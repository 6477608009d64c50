// What the program gives a script to run with.
#pragma once

#include "asset/assets.h"
#include "base/cores.h"
#include "base/host.h"
#include "input/clock_log.h"
#include "input/input.h"
#include "scene/scene.h"
#include "script/vm/output.h"

typedef struct Script Script;

// Is told of each line that is about to read, set or call anything of any node.
typedef struct {
  void (*used)(void *context, SourceLine line); // NULL for none, which costs nothing
  void *context;
} NodeObserver;

// All of it is borrowed, and outlives the script.
typedef struct {
  const char *path; // of the main file, as the user typed it
  const char *const *arguments;
  int argument_count;
  Scene *scene; // whose budget pays for Lua's memory too
  ScriptOutput *output;
  bool size_is_fixed; // by the user, so that scene.size does not change it
  const Input *input;
  ClockLog *clocks; // or NULL
  const Host *host;
  Assets *assets;
  Cores cores;
  NodeObserver observer;
  // Snapshots, each NULL or empty if there is none: see keep/kept.h. Only the top level reads them.
  const Bytes *kept;     // from the script before
  const Bytes *stored;   // from an earlier run
  const Bytes *restored; // what F8 brings back
  // For a host with no signals: running Lua asks should_stop by itself, every few microseconds and
  // at about half its speed, in every call that may run the user's code.
  bool polls_limit;
} ScriptSetup;
