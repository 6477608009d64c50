// Joins the inspector and the keys to the editor.
#pragma once

#include "hud/hud.h"
#include "runtime/editing/editor.h"

// hud_event, with the scene as the user sees it. A drag that ends goes to the editor.
HudResponse edit_offer_pointer(Editor *editor, Hud *hud, const HudFrame *frame, const Event *event);

// False if the key is not one for editing now.
bool edit_press_key(Editor *editor, Hud *hud, const HudFrame *frame, const Event *event);

// After each step. It leaves the editor's tasks on show.
void edit_follow_hud(Editor *editor, Hud *hud, const HudFrame *frame);
