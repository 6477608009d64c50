// Runs a user's Lua against a scene. One thread at a time may use a script, and it need not always
// be the same one. After any failure a script is good only for keep/kept.h and destroying.
#pragma once

#include "script/vm/setup.h"

// Runs none of the user's code.
Script *script_create(const ScriptSetup *setup, Error *error);
// Runs none either, so it is quick whatever the script did. NULL is fine.
void script_destroy(Script *script);

// Makes running Lua ask the host's should_stop soon. Call it from a signal handler on the thread
// that runs the script: until then, the limit costs nothing. With `polls_limit` it is not needed.
void script_check_limit_soon(Script *script);

// What a main file is shown as, "model" or "shader", or NULL if it is a script.
const char *script_viewed_kind(const char *path);

// The top level.
bool script_run(Script *script, Error *error);

// Calls the handlers of a completed key event. `taken`: the script has bound that key, so the
// window's own use of it gives way. `ran` is set if a handler ran, and otherwise left alone.
bool script_key(Script *script, const Event *event, bool *taken, bool *ran, Error *error);
// Calls the click handlers with what lies under the pointer.
bool script_click(Script *script, Button button, bool *ran, Error *error);
bool script_use_widget(Script *script, WidgetAction action, Error *error);

// Brings the bodies up to a clock that has just moved on by `dt`, and calls their touch handlers.
bool script_step_bodies(Script *script, double dt, Error *error);
// Timelines and then update handlers, at the scene's time.
bool script_update(Script *script, double dt, Error *error);
// Whether the last update left any handler, timeline or waking body for the next.
bool script_needs_updates(const Script *script);
// Reads the values that the widgets are bound to into the scene's interface.
bool script_refresh_widgets(Script *script, Error *error);
