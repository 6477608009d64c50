#include "app/window/keys.h"

#include "platform/window.h"
#include "scene/node/matrices.h"

#define EVERYWHERE(help) help, help

const WindowKey WINDOW_KEYS[] = {
    {KEY_F(1), EVERYWHERE("this help")},
    {KEY_F(2), EVERYWHERE("inspect and edit")},
    {KEY_F(3), EVERYWHERE("frame figures")},
    {KEY_F(4), EVERYWHERE("wireframe")},
    {KEY_F(5), "restart", NULL},
    {KEY_F(6), EVERYWHERE("pause")},
    {KEY_F(7), EVERYWHERE("one step")},
    {KEY_F(8), EVERYWHERE("bring back kept values")},
    {KEY_F(9), EVERYWHERE("rewind, or play on")},
    {KEY_F(11), "full screen", NULL},
    {KEY_F(12), "screenshot", NULL},
    {KEY_HOME, EVERYWHERE("fit the scene")},
    {KEY_ESCAPE, "close a panel, or quit", "close a panel"},
    {0},
};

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
