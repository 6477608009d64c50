// What a script remembers beside its Lua state. Plain data, which the whole layer shares.
#pragma once

#include <signal.h>
#include <stdatomic.h>

#include <lauxlib.h>
#include <lua.h>

#include "script/vm/setup.h"

// Raising this text is how Lua's own lack of memory is raised.
#define LUA_OUT_OF_MEMORY "not enough memory"

// One of the user's files of Lua.
typedef struct {
  char *name; // "@" and the path
  size_t name_size;
  char short_name[LUA_IDSIZE]; // the path as Lua's messages give it, cut if it is long
  uint32_t file;               // as in a SourceLine
  Bytes text;
} Chunk;

typedef struct {
  SourceLine source;
  char function[48]; // empty if it has no name
  int defined;       // the line where that function starts
  bool repeated;
} StackFrame;

// The user's lines on a call stack: innermost first, each once. A zeroed one is empty.
typedef struct {
  StackFrame frames[8];
  int count;
  bool cut; // frames before the last were left out
} StackTrace;

// A Lua thread that is running, or waiting for one that it resumed. It lives on the C stack.
typedef struct Activation {
  lua_State *thread;
  const struct Activation *resumer;
} Activation;

struct Script {
  ScriptSetup setup;
  lua_State *lua;
  // vm_call runs its body in this coroutine, because a coroutine that fails keeps its stack for us
  // to read, even when memory ran out and no message handler would have been called.
  lua_State *root;
  _Atomic(const Activation *) running; // NULL outside vm_call
  uintptr_t stack_base;                // of the C stack, in vm_call
  void *bindings;                      // for bind/, which gives it memory that Lua owns
  struct Physics *physics;             // NULL until the script first needs it
  bool needs_updates;
  bool unmetered;                 // Lua may go over the budget
  Bytes scratch;                  // for a C function that may raise before it has freed its bytes
  uint64_t last_serial;           // see serial.h
  size_t table_size, thread_size; // as Lua asks for them

  ARRAY(Chunk) chunks;
  size_t recent_chunk;
  SourceLine blame;           // see vm_blame
  Error error;                // see vm_error
  StackTrace coroutine_trace; // where the last error that left a coroutine came from

  volatile sig_atomic_t checks_due; // of the time limit; never 0 while it polls or is stopping
  bool polling, stopping;
  int polls_skipped; // since the host was last asked
  Error stop_reason;
  StackTrace stop_trace;
  lua_CFunction deferred; // see vm_defer
  bool in_deferred;
  lua_Integer finalizers_queued, finalizers_run;
};

static inline Script *script_of(lua_State *L) { return *(Script **)lua_getextraspace(L); }
static inline Scene *scene_of(lua_State *L) { return script_of(L)->setup.scene; }
static inline ScriptOutput *output_of(lua_State *L) { return script_of(L)->setup.output; }
