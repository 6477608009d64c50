// Works out what a drag asks of the node, from where the pointer is.
#pragma once

#include "hud/inspector/handles.h"

// A zeroed one is not under way.
typedef struct {
  DragTarget target;
  NodeChange change; // as of the last drag_follow
  vec2s start;
  bool has_begun; // it is more than a click

  Handles handles;                       // at its start
  vec3s grabbed;                         // a point in world space, whose depth the node keeps
  vec3s offset;                          // from there to its origin
  float start_angle, last_angle, turned; // on a ring
  vec3s hsv;
} Drag;

// `grabbed` matters for the node's body, and `hsv` for the colour picker.
Drag drag_begin(Scene *scene, NodeIndex node, DragTarget target, const Handles *handles,
                vec2s point, vec3s grabbed, vec3s hsv);

// Ctrl snaps, and Shift scales all ways alike.
void drag_follow(Drag *drag, Scene *scene, vec2s point, unsigned modifiers);

// Lowers the node onto what is below it. False if nothing is.
bool change_to_rest(Scene *scene, NodeIndex node, NodeChange *change);
