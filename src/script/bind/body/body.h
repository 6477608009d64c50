// Bodies, their touches and their joints.
#pragma once

#include "physics/physics.h"
#include "script/bind/node/node.h"

extern const Member NODE_BODY_MEMBERS[], SCENE_BODY_MEMBERS[];
extern const Class JOINT_CLASS;
extern const luaL_Reg TOUCH_FUNCTIONS[];

// Makes it, if this is the script's first need of it.
Physics *physics_of(lua_State *L);

// The body of a node, which must have one.
Body *read_body(lua_State *L, Arg arg);

// A VmBody: the steps that so many seconds make due, and the handlers of their touches.
void bodies_advance(lua_State *L, void *seconds);
