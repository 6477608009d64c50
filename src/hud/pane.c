#include "hud/pane.h"

static const float WHEEL_PIXELS = 40, BAR_REACH = 9, BAR_WIDTH = 3, SHORTEST_THUMB = 16;

Pane pane_within(Rect room, float width, float content_height) {
  return (Pane){{room.x, room.y, fminf(width, room.width), fminf(content_height, room.height)},
                content_height};
}

static float hidden_height(Pane pane) { return pane.content_height - pane.rect.height; }

// The content may have shrunk since the user last scrolled.
static float offset_of(Pane pane, const Scroll *scroll) {
  return roundf(fmaxf(fminf(scroll->offset, hidden_height(pane)), 0));
}

Rect pane_content(Pane pane, const Scroll *scroll) {
  return (Rect){pane.rect.x, pane.rect.y - offset_of(pane, scroll), pane.rect.width,
                pane.content_height};
}

static Rect track_of(Pane pane) {
  return rect_inset(rect_cut_right(&pane.rect, BAR_REACH), 0, PANEL_RADIUS);
}

static float thumb_height(Pane pane) {
  return fmaxf(track_of(pane).height * pane.rect.height / pane.content_height, SHORTEST_THUMB);
}

bool pane_event(Pane pane, Scroll *scroll, const Event *event) {
  Rect track = track_of(pane);
  if (event->kind == EVENT_WHEEL) {
    scroll->offset = offset_of(pane, scroll) - event->steps * WHEEL_PIXELS;
    return true;
  }
  if (event_presses(event))
    scroll->held = hidden_height(pane) > 0 && rect_holds(track, event_point(event));
  if (!scroll->held) return false;
  float thumb = thumb_height(pane), travel = fmaxf(track.height - thumb, 1);
  scroll->offset = (event->y - track.y - thumb / 2) / travel * hidden_height(pane);
  scroll->held = !event_releases(event);
  return true;
}

void pane_begin(Painter *painter, Pane pane, Ink ink) {
  paint_box(painter, pane.rect, PANEL_RADIUS, ink);
  paint_border(painter, pane.rect, PANEL_RADIUS, INK_HAIRLINE);
  painter_clip(painter, rect_inset(pane.rect, 0, 2));
}

void pane_end(Painter *painter, Pane pane, const Scroll *scroll) {
  if (hidden_height(pane) > 0) {
    Rect track = rect_inset(track_of(pane), (BAR_REACH - BAR_WIDTH) / 2, 0), thumb = track;
    thumb.height = thumb_height(pane);
    thumb.y += (track.height - thumb.height) * offset_of(pane, scroll) / hidden_height(pane);
    paint_box(painter, thumb, BAR_WIDTH / 2, scroll->held ? INK_TEXT : INK_QUIET);
  }
  painter_clip(painter, painter->window);
}
