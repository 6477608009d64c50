// The cube at the top right that shows how the view is turned and turns it, and its two buttons.
#pragma once

#include "hud/glide.h"
#include "hud/hud.h"
#include "hud/pane.h"

typedef enum { TARGET_NONE, TARGET_SIDE, TARGET_HOME, TARGET_PROJECTION } TargetKind;

typedef struct {
  TargetKind kind;
  vec3s side; // as camera_look_from takes it
} CubeTarget;

// A zeroed one is at rest.
typedef struct {
  CubeTarget pressed;
  vec2s followed; // where the pointer was when the camera last followed it
  bool dragging;
  Glide glide;
} ViewCube;

// What the cube may cover as it turns, with its buttons. Empty if it is hidden.
Rect view_cube_area(const Scene *scene);

CubeTarget view_cube_target(const Scene *scene, vec2s point);
void view_cube_event(ViewCube *cube, const HudFrame *frame, const Event *event);
void view_cube_draw(const ViewCube *cube, Painter *painter, const Scene *scene, vec2s pointer);
