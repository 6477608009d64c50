// Drags are measured in picture heights and dollies multiply, so that the feel is the same for any
// frame rate, window and scene.
#include "scene/camera/controls.h"

static const float ORBIT_DEGREES = 240; // for a drag over the picture's height
static const float DOLLY_FACTOR = 16;   // likewise
static const float LOOK_FIELDS = 2;     // likewise, in fields of view
static const float LOCKED_LOOK = 400;   // steps of a locked mouse to one field of view
static const float WHEEL_FACTOR = 1.12F;
static const float WIDEST_FOV = 120;     // that the wheel goes to
static const float CROSSING_SECONDS = 4; // to fly across the scene
static const float SHIFT_FACTOR = 4;     // with Shift

void controls_orbit(Camera *camera, float dx, float dy, float height) {
  float rate = ORBIT_DEGREES / fmaxf(height, 1);
  if (camera->controls == CONTROLS_TRACKBALL)
    camera_orbit_free(camera, -dx * rate, dy * rate);
  else
    camera_orbit_level(camera, -dx * rate, dy * rate);
}

// Whatever is as far off as the target stays under the pointer.
static void pan(Camera *camera, float dx, float dy, float height) {
  View view = camera_view(camera, BOX_EMPTY, height, height);
  float w = view.projection.m33 - view.projection.m23 * camera_distance(camera);
  float pixel = 2 * w / (view.projection.m11 * view.height);
  if (!isfinite(pixel)) return;
  camera_move(camera, glms_vec3_add(glms_vec3_scale(view.right, -dx * pixel),
                                    glms_vec3_scale(view.up, dy * pixel)));
}

static void drag(Camera *camera, Button button, bool shift, float dx, float dy, float height) {
  bool flying = camera->controls == CONTROLS_FLY;
  float look = LOOK_FIELDS * camera->fov / height;
  if (button == BUTTON_MIDDLE || (shift && !flying))
    pan(camera, dx, dy, height);
  else if (flying)
    camera_turn(camera, -dx * look, -dy * look);
  else if (button == BUTTON_RIGHT)
    camera_dolly(camera, powf(DOLLY_FACTOR, dy / height));
  else
    controls_orbit(camera, dx, dy, height);
}

static void roll_wheel(Camera *camera, float steps) {
  float factor = powf(WHEEL_FACTOR, -steps);
  if (camera->controls == CONTROLS_FLY && camera->projection == PROJECTION_PERSPECTIVE)
    camera->fov =
        glm_clamp(camera->fov * factor, fminf(1, camera->fov), fmaxf(WIDEST_FOV, camera->fov));
  else
    camera_dolly(camera, factor);
}

// The tremble of a click moves nothing, but counts once the click turns out to be a drag.
static void follow_pointer(Controls *controls, Camera *camera, const Input *input,
                           const Event *event, float height) {
  for (Button button = 0; button < BUTTON_COUNT; button++) {
    const HeldButton *held = &input->buttons[button];
    if (!controls->dragging[button] || !held->held || !held->dragged) continue;
    drag(camera, button, event->modifiers & MOD_SHIFT, event->x - controls->x,
         event->y - controls->y, fmaxf(height, 1));
    controls->x = event->x;
    controls->y = event->y;
    return;
  }
}

void controls_event(Controls *controls, Camera *camera, const Input *input, const Event *event,
                    float height) {
  if (event->kind == EVENT_BUTTON_DOWN || event->kind == EVENT_BUTTON_UP) {
    controls->dragging[event->button] = event->kind == EVENT_BUTTON_DOWN;
    controls->x = input->x;
    controls->y = input->y;
  }
  if (camera->controls == CONTROLS_NONE) return;
  if (event->kind == EVENT_MOVE) follow_pointer(controls, camera, input, event, height);
  if (event->kind == EVENT_LOOK && camera->controls == CONTROLS_FLY)
    camera_turn(camera, -event->dx * camera->fov / LOCKED_LOOK,
                -event->dy * camera->fov / LOCKED_LOOK);
  if (event->kind == EVENT_WHEEL) roll_wheel(camera, event->steps);
}

static vec3s steer(const Input *input, Key toward, Key away, vec3s direction) {
  int push = input_key_down(input, (Chord){.key = toward, .physical = true}) -
             input_key_down(input, (Chord){.key = away, .physical = true});
  return glms_vec3_scale(direction, (float)push);
}

void controls_fly(Camera *camera, const Input *input, Box content, float dt) {
  unsigned modifiers = input_modifiers(input);
  if (camera->controls != CONTROLS_FLY || modifiers & ~(unsigned)MOD_SHIFT) return;
  CameraAxes axes = camera_axes(camera);
  vec3s way =
      glms_vec3_add(steer(input, 'w', 's', axes.forward), steer(input, 'd', 'a', axes.right));
  way = glms_vec3_add(way, steer(input, 'e', 'q', camera_vertical(camera)));
  if (vector_length(way) < 0.01F || dt <= 0) return;
  float across = box_is_empty(content) ? 0 : 2 * vector_length(box_half_size(content));
  float pace = fmaxf(across, 2 * camera_distance(camera)) / CROSSING_SECONDS;
  if (modifiers & MOD_SHIFT) pace *= SHIFT_FACTOR;
  if (isfinite(pace)) camera_move(camera, glms_vec3_scale(vector_unit(way), pace * dt));
}
