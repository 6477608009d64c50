// The globals `scene` and `camera`.
#pragma once

#include "scene/picking.h"
#include "script/bind/node/node.h"

extern const Class SCENE_CLASS, CAMERA_CLASS;
extern const Member SCENE_LOOK_MEMBERS[];

// NULL is nil.
void push_hit(lua_State *L, const Hit *hit);
// Pushes what lies at that point of the picture, as scene:pick gives it.
void push_pick(lua_State *L, float x, float y);

// A method's x and y. A depth may follow, so that all that camera:project gives can be passed on.
vec2s read_screen_place(lua_State *L, const char *signature);

// Near, far and projection must agree, but may be set in any order, so they are checked once a
// frame. Raises at the line that set the last of them.
void camera_check_planes(lua_State *L);

// NULL for nil, and for the scene's own camera.
CameraClone *read_camera(lua_State *L, Arg arg);

// Adds `canvas` and `scene.effects`, once the classes are open.
void bind_offscreen(lua_State *L);
