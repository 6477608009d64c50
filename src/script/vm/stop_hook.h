// The Lua hook that stops a script when the host's should_stop says so. The host is asked from a
// count hook, and from vm_poll in C. Either a signal sets that hook now and then, or it stands and
// the script polls.
#pragma once

#include <limits.h>

#include "script/vm/state.h"

// See script_check_limit_soon.
void stop_hook_check_soon(Script *script);
// See ScriptSetup.polls_limit.
void stop_hook_start_polling(Script *script);
// For the allocator: whether it must refuse to grow by `size` bytes.
bool stop_hook_refuses(Script *script, size_t size);

void stop_hook_check(lua_State *L);

// Raises if the script must stop. Cheap: call it in any C loop whose length the user controls.
static inline void vm_poll(lua_State *L) {
  if (script_of(L)->checks_due) stop_hook_check(L);
}

// The same after a long stretch of work, which a script that polls must not count as one step.
static inline void vm_poll_now(lua_State *L) {
  script_of(L)->polls_skipped = INT_MAX - 1;
  vm_poll(L);
}

// lua_resume and lua_closethread, within reach of the time limit. They do not raise, so call
// vm_poll before touching `thread` again.
int vm_resume(lua_State *L, lua_State *thread, int count, int *results);
int vm_close_thread(lua_State *L, lua_State *thread);

// Has the hook call `work` before the next instruction, in protected mode. It replaces any other.
void vm_defer(Script *script, lua_CFunction work);
