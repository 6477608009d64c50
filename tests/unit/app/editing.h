// A user at the inspector, for editing_test.c: the pointer, the keys, and waiting for the edit.
#pragma once

#include "fixture.h"
#include "hud/inspector/target.h"
#include "platform/clock.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"

// 100 pixels to a unit, with the origin at (800, 300), which is clear of the panel.
#define FRONT                                                                                      \
  "camera.position, camera.target = { -3, 0, 5 }, { -3, 0, 0 } camera.projection, camera.height "  \
  "= 'orthographic', 6\n"

static Fixture fixture;
static Renderer *renderer;

static inline Scene *scene(void) { return fixture.viewer.world->scene; }
static inline const EditReport *report(void) { return &fixture.viewer.editor.report; }

static inline void frame(void) {
  viewer_step(&fixture.viewer, clock_now(), 0.01, &(Requests){0});
  fixture.viewer.events.count = 0;
}

static inline void send(Event event) {
  assert_true(array_push(NULL, &fixture.viewer.events, event));
  frame();
}

// Until each task has been answered, or written and loaded.
static inline void settle(void) {
  Editor *editor = &fixture.viewer.editor;
  for (double until = clock_now() + 120;;) {
    editor->load_seconds = 0; // or on a busy machine, a search might wait for the release
    if (!editor_is_busy(editor) && !editor->awaits_reload) break;
    if (clock_now() > until) fail_msg("the editor never came to rest");
    if ((int)editor_poll(editor, clock_now()) | (int)fixture_poll(&fixture)) frame();
  }
  frame();
}

static inline void move(vec2s to) { send((Event){.kind = EVENT_MOVE, .x = to.x, .y = to.y}); }
static inline void button(bool down) {
  send((Event){.kind = down ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP});
}
static inline void hold(Key key, bool down) {
  send((Event){.kind = down ? EVENT_KEY_DOWN : EVENT_KEY_UP, .press = {key, key, 0}});
}

static inline void tap(Key modifier, Key key) {
  if (modifier) hold(modifier, true);
  hold(key, true);
  hold(key, false);
  if (modifier) hold(modifier, false);
  settle();
}

static inline void click(vec2s point) {
  move(point);
  button(true);
  button(false);
  settle();
}

static inline void pull(vec2s from, vec2s to) {
  move(from);
  button(true);
  move(glms_vec2_lerp(from, to, 0.5F));
  move(to);
}

static inline void drag(vec2s from, vec2s to) {
  pull(from, to);
  button(false);
  settle();
}

static inline void open_scene(const char *script) {
  if (fixture.viewer.hud) fixture_close(&fixture);
  if (script) scratch_write("main.lua", script);
  assert_done(&fixture, fixture_open(&fixture, renderer) && fixture_await_load(&fixture));
  fixture.viewer.shows_hud = true;
  send((Event){.kind = EVENT_RESIZE, .x = 1000, .y = 600});
  tap(0, KEY_F(2));
}

static inline int leave(void **state) {
  if (fixture.viewer.hud) fixture_close(&fixture);
  fixture = (Fixture){0};
  return scratch_leave(state);
}

static inline NodeIndex selected(void) {
  return node_from_id(scene(), hud_selected(fixture.viewer.hud));
}
static inline vec3s value_of(NodeProperty property) {
  return node_properties(scene(), selected()).of[property];
}

static inline vec2s screen_point(NodeIndex node, vec3s own) {
  View view = scene_view(scene());
  return on_screen(&view, matrix_point(node_world_matrix(scene(), node), own));
}
