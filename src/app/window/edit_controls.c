#include "app/window/edit_controls.h"

#include "hud/inspector/drag.h"

static void follow_selection(Editor *editor, const Hud *hud) {
  editor_select(editor, hud_is_open(hud, PANEL_INSPECTOR) ? hud_selected(hud) : 0);
}

HudResponse edit_offer_pointer(Editor *editor, Hud *hud, const HudFrame *frame,
                               const Event *event) {
  if (event->kind == EVENT_BUTTON_DOWN || event->kind == EVENT_BUTTON_UP) editor_show_tasks(editor);
  HudResponse response = hud_event(hud, frame, event);
  editor_hide_tasks(editor);
  if (response.dropped) editor_release(editor, &response.change);
  follow_selection(editor, hud);
  return response;
}

static void set_down(Editor *editor, Hud *hud, const HudFrame *frame) {
  NodeIndex node = node_from_id(frame->scene, editor->selected);
  NodeChange change;
  editor_show_tasks(editor);
  bool can_rest = node && change_to_rest(frame->scene, node, &change);
  editor_hide_tasks(editor);
  if (can_rest && change_parts(&change))
    editor_release(editor, &change);
  else
    hud_notice(hud, can_rest ? "It is down already" : "There is nothing to set it down on",
               frame->now);
}

static bool press_while_dragging(Editor *editor, Hud *hud, const Event *event) {
  if (event->repeat) return true;
  if (event->press.key == KEY_TAB) editor_choose_next(editor);
  if (event->press.key != KEY_ESCAPE) return event->press.key == KEY_TAB;
  hud_abandon_drag(hud);
  editor_abandon(editor);
  return true;
}

// On a Mac these go with the Command key.
static bool press_command(Editor *editor, const Event *event) {
  switch (event->press.key) {
  case 'z':
    editor_request(editor, event->modifiers & MOD_SHIFT ? EDIT_REDO : EDIT_UNDO);
    return true;
  case 'y': editor_request(editor, EDIT_REDO); return true;
  case 's':
  case 'd':
    if (!event->repeat) editor_request(editor, event->press.key == 's' ? EDIT_VIEW : EDIT_COPY);
    return true;
  default: return false;
  }
}

bool edit_press_key(Editor *editor, Hud *hud, const HudFrame *frame, const Event *event) {
  if (!frame_edits(frame) || event->modifiers & MOD_ALT) return false;
  follow_selection(editor, hud);
  if (hud_follow_drag(hud, frame, &(NodeChange){0}))
    return press_while_dragging(editor, hud, event);
  if (event->modifiers & (MOD_CTRL | MOD_SUPER)) return press_command(editor, event);
  if (!editor->selected || event->repeat) return false;
  if (event->press.key == KEY_DELETE)
    editor_request(editor, EDIT_REMOVE);
  else if (event->press.key == KEY_END && !frame->timeline.is_open)
    set_down(editor, hud, frame);
  else
    return false;
  return true;
}

void edit_follow_hud(Editor *editor, Hud *hud, const HudFrame *frame) {
  follow_selection(editor, hud);
  NodeChange change;
  if (hud_follow_drag(hud, frame, &change))
    editor_drag(editor, &change);
  else
    editor_abandon(editor);
  editor_catch_up(editor);
  editor_show_tasks(editor);
}
