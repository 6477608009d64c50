// All that is drawn flat over a scene: input in, a draw list out.
#pragma once

#include "base/draw_list.h"
#include "hud/panels/timeline.h"
#include "scene/node/properties.h"

typedef struct Hud Hud;

typedef enum { PANEL_HELP, PANEL_INSPECTOR, PANEL_STATS, PANEL_COUNT } Panel;

typedef struct {
  bool taken;     // neither the camera nor the script should see the event
  bool inspected; // the inspector used this click: the camera should see it, but not the script
  bool acted;
  WidgetAction action; // if `acted`
  TimelineAction timeline;
  bool dropped; // a drag in the inspector has ended, and asks for `change`
  NodeChange change;
} HudResponse;

Hud *hud_create(Error *error);
void hud_destroy(Hud *hud);

// Offers a completed pointer event. The HUD takes a button's release only if it took the press.
HudResponse hud_event(Hud *hud, const HudFrame *frame, const Event *event);

// Moves the camera along a transition that the view cube began. Call once a frame, after the events
// and before the script.
void hud_update(Hud *hud, const HudFrame *frame);

// Valid until the next call. While nothing changes, each call gives the very same vertices and
// atlas version. Compare both: other text can have the same vertices.
const DrawList *hud_draw(Hud *hud, const HudFrame *frame);

// Whether text was drawn that no font has. `advice` says what to install, once.
bool hud_take_font_advice(Hud *hud, Error *advice);

void hud_toggle(Hud *hud, Panel panel);
bool hud_is_open(const Hud *hud, Panel panel);

// The node that the open inspector or timeline shows, or 0. It may have been removed.
NodeId hud_selected(const Hud *hud);
void hud_select(Hud *hud, Scene *scene, NodeId id); // 0 for none

// Whether the user is dragging that node or one of its numbers, and what that asks for by now.
bool hud_follow_drag(Hud *hud, const HudFrame *frame, NodeChange *change);
bool hud_abandon_drag(Hud *hud); // false if there was none

// Closes whichever is on top of a widget's menu, the help and the inspector. False if none is open.
bool hud_close_top(Hud *hud, const Ui *ui);

// Shows a line of text that has faded 2 s after `now`.
void hud_notice(Hud *hud, const char *text, double now);
void hud_long_notice(Hud *hud, const char *text, double now); // 6 s
void hud_clear_notices(Hud *hud);

// Call when a reload has put another scene in the frame.
void hud_scene_replaced(Hud *hud, const HudFrame *frame);
