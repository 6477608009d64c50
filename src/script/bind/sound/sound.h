// Sounds, and the voices that play them.
#pragma once

#include "script/vm/vm.h"

void bind_sounds(lua_State *L);
