// Joins the HUD's timeline, and its keys, to the rewinding.
#pragma once

#include "hud/hud.h"
#include "runtime/rewind/rewind.h"

// Not open if the rewinding is not.
TimelineState timeline_state(const Rewind *rewind);

void timeline_act(Rewind *rewind, TimelineAction action);

// F9, and while it is open the timeline's own keys. False leaves the press to the window's.
bool timeline_press_key(Rewind *rewind, Hud *hud, const Event *event, double now);
