// The pointer as a script sees it.
#pragma once

#include "script/vm/state.h"

static inline bool pointer_is_locked(lua_State *L) {
  return output_of(L)->wants_mouse && !script_of(L)->setup.input->mouse_is_freed;
}

// A locked one is in the middle of the picture.
static inline vec2s pointer_place(lua_State *L) {
  const Input *input = script_of(L)->setup.input;
  if (pointer_is_locked(L)) return (vec2s){{scene_of(L)->width / 2, scene_of(L)->height / 2}};
  return (vec2s){{input->x, input->y}};
}
