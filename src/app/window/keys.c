#include "app/window/keys.h"

#include "platform/window.h"
#include "scene/node/matrices.h"

static const WindowKey KEYS[] = {
    {KEY_F(1), "this help"},
    {KEY_F(2), "inspect and edit"},
    {KEY_F(3), "frame figures"},
    {KEY_F(4), "wireframe"},
    {KEY_F(5), "restart"},
    {KEY_F(6), "pause"},
    {KEY_F(7), "one step"},
    {KEY_F(8), "bring back kept values"},
    {KEY_F(9), "rewind, or play on"},
    {KEY_F(11), "full screen"},
    {KEY_F(12), "screenshot"},
    {KEY_HOME, "fit the scene"},
    {KEY_ESCAPE, "close a panel, or quit"},
    {KEY_NONE, NULL},
};

const WindowKey *window_keys(void) {
  if (!window_is_in_page()) return KEYS;
  static WindowKey in_page[COUNT_OF(KEYS)];
  WindowKey *next = in_page;
  for (const WindowKey *row = KEYS; row->key; row++) {
    if (row->key == KEY_F(5) || row->key == KEY_F(11) || row->key == KEY_F(12)) continue;
    *next++ = row->key == KEY_ESCAPE ? (WindowKey){KEY_ESCAPE, "close a panel"} : *row;
  }
  return in_page;
}

void window_keys_press(World *world, Hud *hud, const Event *event, Requests *requests) {
  Scene *scene = world->scene;
  SceneSettings *settings = &scene->settings;
  Key key = event->press.key;
  bool belongs_to_desktop = event->modifiers & (MOD_CTRL | MOD_ALT | MOD_SUPER);
  if (belongs_to_desktop || (event->repeat && key != KEY_F(7))) return;
  switch (key) {
  case KEY_F(1): hud_toggle(hud, PANEL_HELP); break;
  case KEY_F(2): hud_toggle(hud, PANEL_INSPECTOR); break;
  case KEY_F(3): hud_toggle(hud, PANEL_STATS); break;
  case KEY_F(4):
    settings->wireframe = !settings->wireframe;
    scene_changed(scene);
    break;
  case KEY_F(5):
  case KEY_F(8):
    hud_clear_notices(hud); // any offer of kept values is out of date
    requests->loads = true;
    requests->reason = key == KEY_F(5) ? LOAD_RESTART : LOAD_RESTORE;
    break;
  case KEY_F(6): settings->paused = !settings->paused; break;
  case KEY_F(7): world_single_step(world); break;
  case KEY_F(11): requests->toggle_full_screen ^= true; break;
  case KEY_F(12): requests->screenshot = true; break;
  case KEY_HOME:
    camera_fit(&scene->camera, node_bounds(scene, NODE_ROOT), scene->width / scene->height);
    break;
  case KEY_ESCAPE:
    requests->quit |= !hud_close_top(hud, &world->output.ui) && !window_is_in_page();
    break;
  default: break;
  }
}
