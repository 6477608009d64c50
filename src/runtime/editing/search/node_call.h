// The call that made the node in question.
#pragma once

#include "edit/call.h"
#include "runtime/editing/search/trials.h"

typedef struct {
  bool found; // in one of the scene's own files
  size_t file;
  LuaCall call;
} NodeCall;

NodeCall node_call_find(Trials *trials);
