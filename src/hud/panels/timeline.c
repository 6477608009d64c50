#include "hud/panels/timeline.h"

#include "hud/draw/theme.h"
#include "hud/panels/timeline_bar.h"

static const float SIDE = 12, ABOVE = 8, BELOW = 7, BUTTON_HEIGHT = 26, BUTTON_WIDTH = 30, GAP = 4;
static const float CLOSE_WIDTH = 88, HINT_GAP = 14, HINT_LINE = 17;
static const double ZOOM_FACTOR = 1.3, LEAST_SPAN = 0.5;

const TimelineKey TIMELINE_KEYS[TIMELINE_KEY_COUNT] = {
    {"← →", "frame", "one frame"},
    {"Shift+← →", "second", "one second"},
    {"Home End", "first, last", "first, last frame"},
    {"Space", "play", "play or pause"},
    {"Shift+drag", "loop", "mark a range to loop"},
    {"Wheel", "zoom", "zoom the bar"},
    {"Click a node", "trail", "show its trail"},
    {"Save", "rerun", "run your input again"},
};

// They run on like words. Gives the height that they took.
static float put_hints(Painter *painter, Rect room, bool painting) {
  Style keys = style_in(STYLE_SMALL, RGBA_ACCENT);
  Rect line = {room.x, room.y, room.width, HINT_LINE};
  for (const TimelineKey *key = TIMELINE_KEYS; key < TIMELINE_KEYS + TIMELINE_KEY_COUNT; key++) {
    float keys_width = ceilf(line_width(painter, keys, key->keys)) + GAP;
    float brief_width = ceilf(line_width(painter, STYLE_SMALL, key->brief));
    if (keys_width + brief_width > line.width && line.x > room.x)
      line = (Rect){room.x, line.y + HINT_LINE, room.width, HINT_LINE};
    Rect left = rect_cut_left(&line, keys_width),
         right = rect_cut_left(&line, brief_width + HINT_GAP);
    if (!painting) continue;
    paint_text(painter, keys, left, ALIGN_LEFT, key->keys);
    paint_text(painter, STYLE_SMALL, right, ALIGN_LEFT, key->brief);
  }
  return rect_bottom(line) - room.y;
}

// A low window has better use for the room, and F1 has the keys.
static float hints_height(Painter *painter, float width) {
  float height = put_hints(painter, (Rect){.width = width - 2 * SIDE}, false);
  return height <= painter->window.height / 8 ? height + GAP : 0;
}

float timeline_height(Painter *painter, float width) {
  return ABOVE + BUTTON_HEIGHT + GAP + TIMELINE_BAR_HEIGHT + hints_height(painter, width) + BELOW;
}

typedef struct {
  Rect buttons[TIMELINE_CLOSE + 1]; // by command
  Rect status, hints;
  TimelineBar bar;
} TimelineLayout;

static TimelineLayout lay_out(const Timeline *timeline, const TimelineState *state, Rect panel) {
  TimelineLayout layout = {.hints = rect_inset(panel, SIDE, ABOVE)};
  Rect row = rect_cut_top(&layout.hints, BUTTON_HEIGHT);
  for (TimelineCommand command = TIMELINE_BACK; command <= TIMELINE_FORWARD; command++) {
    layout.buttons[command] = rect_cut_left(&row, BUTTON_WIDTH);
    rect_cut_left(&row, GAP);
  }
  layout.buttons[TIMELINE_CLOSE] = rect_cut_right(&row, CLOSE_WIDTH);
  layout.status = rect_inset(row, 2 * GAP, 0);
  rect_cut_top(&layout.hints, GAP);
  layout.bar = (TimelineBar){rect_cut_top(&layout.hints, TIMELINE_BAR_HEIGHT), state->start,
                             state->end - state->start};
  rect_cut_top(&layout.hints, GAP);
  if (timeline->span > 0 && timeline->span < layout.bar.span) {
    layout.bar.from = fmin(fmax(timeline->from, state->start), state->end - timeline->span);
    layout.bar.span = timeline->span;
  }
  return layout;
}

static TimelineCommand command_at(const TimelineLayout *layout, vec2s point) {
  for (TimelineCommand command = TIMELINE_BACK; command <= TIMELINE_CLOSE; command++)
    if (rect_holds(layout->buttons[command], point)) return command;
  return rect_holds(rect_inset(layout->bar.rect, -SIDE, -GAP), point) ? TIMELINE_MOVE
                                                                      : TIMELINE_NOTHING;
}

// The time under the pointer stays there.
static void zoom(Timeline *timeline, TimelineBar bar, const Event *event) {
  double time = timeline_bar_time(bar, event->x);
  if (bar.span <= 0) return;
  timeline->span = fmax(bar.span * pow(ZOOM_FACTOR, -event->steps), LEAST_SPAN);
  timeline->from = time - (time - bar.from) * timeline->span / bar.span;
}

TimelineAction timeline_event(Timeline *timeline, const TimelineState *state, Rect panel,
                              const Event *event) {
  TimelineLayout layout = lay_out(timeline, state, panel);
  TimelineAction *held = &timeline->held;
  TimelineCommand under = command_at(&layout, event_point(event));
  double time = timeline_bar_time(layout.bar, event->x);
  if (event->kind == EVENT_WHEEL) zoom(timeline, layout.bar, event);
  if (event_presses(event)) {
    bool marks = under == TIMELINE_MOVE && event->modifiers & MOD_SHIFT;
    *held = (TimelineAction){marks ? TIMELINE_MARK : under, time, time};
  }
  if (event->kind == EVENT_MOVE) held->to = time;
  TimelineAction action = *held;
  bool releases = event_releases(event);
  if (releases) *held = (TimelineAction){0};
  bool acts = action.command >= TIMELINE_MOVE
                  ? event->kind == EVENT_MOVE || event_presses(event)
                  : releases && !event->cancelled && under == action.command;
  return acts ? action : (TimelineAction){0};
}

// It points right if `width` is positive.
static void paint_arrow(Painter *painter, vec2s base, float width, float half_height) {
  float turn = copysignf(half_height, width);
  paint_polygon(painter,
                (vec2s[]){VEC2(base.x, base.y - turn), VEC2(base.x + width, base.y),
                          VEC2(base.x, base.y + turn)},
                3, RGBA_TEXT);
}

static void draw_sign(Painter *painter, const TimelineState *state, TimelineCommand command,
                      Rect button) {
  vec2s center = rect_center(button);
  if (command == TIMELINE_CLOSE) {
    button = rect_inset(button, PADDING, 0);
    paint_text(painter, STYLE_BODY, button, ALIGN_LEFT, "Play on");
    paint_text(painter, style_in(STYLE_SMALL, RGBA_ACCENT), button, ALIGN_RIGHT, "F9");
  } else if (command != TIMELINE_PLAY) {
    float way = command == TIMELINE_FORWARD ? 1 : -1;
    paint_arrow(painter, VEC2(center.x - 5 * way, center.y), 7 * way, 4.5F);
    paint_box(painter, (Rect){center.x + 4 * way - 1, center.y - 5, 2, 10}, 0, RGBA_TEXT);
  } else if (state->is_playing) {
    paint_box(painter, (Rect){center.x - 5, center.y - 6, 4, 12}, 1, RGBA_TEXT);
    paint_box(painter, (Rect){center.x + 1, center.y - 6, 4, 12}, 1, RGBA_TEXT);
  } else {
    paint_arrow(painter, VEC2(center.x - 4, center.y), 11, 6.5F);
  }
}

// Cuts it off the left of `room`, if it fits.
static void put_text(Painter *painter, Style style, Rect *room, const char *text) {
  float width = ceilf(line_width(painter, style, text));
  if (width <= room->width)
    paint_text(painter, style, rect_cut_left(room, width), ALIGN_LEFT, text);
}

static void draw_legend(Painter *painter, const Marks *marks, Rect room) {
  static const char *const NAMES[MARK_KINDS] = {"key", "click", "save", "restart", "error"};
  const float sign_width = 12;
  bool used[MARK_KINDS] = {0};
  for (size_t i = 0; i < marks->count; i++) used[marks->items[i].kind] = true;
  float widths[MARK_KINDS], total = 0;
  for (MarkKind kind = 0; kind < MARK_KINDS; kind++)
    total += widths[kind] =
        used[kind]
            ? sign_width + GAP + ceilf(line_width(painter, STYLE_SMALL, NAMES[kind])) + PADDING
            : 0;
  if (total + HINT_GAP > room.width) return;
  room = rect_cut_right(&room, total);
  for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
    if (!used[kind]) continue;
    Rect entry = rect_cut_left(&room, widths[kind]);
    timeline_mark_draw(painter, kind, rect_center(rect_cut_left(&entry, sign_width)));
    rect_cut_left(&entry, GAP);
    paint_text(painter, STYLE_SMALL, entry, ALIGN_LEFT, NAMES[kind]);
  }
}

static void draw_status(Painter *painter, const TimelineState *state, Rect room) {
  char text[64];
  put_text(painter, (Style){TYPEFACE_MONO, 13, 18, RGBA_TEXT}, &room,
           time_text(state->playhead, 2).text);
  if (state->is_seeking)
    snprintf(text, sizeof text, " %3.0f%%", floor(100 * state->progress));
  else
    snprintf(text, sizeof text, " / %s", time_text(state->end, 2).text);
  put_text(painter, style_in(STYLE_NUMBERS, state->is_seeking ? RGBA_ACCENT : RGBA_QUIET), &room,
           text);
  if (state->has_range) {
    snprintf(text, sizeof text, "    Loop of %.2f s. Shift+click clears it.",
             state->range[1] - state->range[0]);
    put_text(painter, style_in(STYLE_SMALL, RGBA_SELECTION), &room, text);
  }
  draw_legend(painter, state->marks, room);
}

// A bar that is zoomed in keeps up with a playhead that moves.
static void follow_playhead(Timeline *timeline, const TimelineState *state) {
  if (state->playhead != timeline->playhead)
    timeline->from = fmin(fmax(timeline->from, state->playhead - timeline->span), state->playhead);
  timeline->playhead = state->playhead;
}

void timeline_draw(Timeline *timeline, Painter *painter, const TimelineState *state, Rect panel,
                   vec2s pointer) {
  follow_playhead(timeline, state);
  TimelineLayout layout = lay_out(timeline, state, panel);
  paint_panel(painter, panel);
  for (TimelineCommand command = TIMELINE_BACK; command <= TIMELINE_CLOSE; command++) {
    Rect button = layout.buttons[command];
    bool is_under = rect_holds(button, pointer) && timeline->held.command < TIMELINE_MOVE;
    Rgba color = is_under ? RGBA_CONTROL_HOVER : RGBA_CONTROL;
    paint_box(painter, button, CONTROL_RADIUS,
              is_under && timeline->held.command == command ? RGBA_ACCENT_FILL : color);
    draw_sign(painter, state, command, button);
  }
  draw_status(painter, state, layout.status);
  timeline_bar_draw(painter, state, layout.bar, timeline->held.command ? NOWHERE : pointer);
  if (hints_height(painter, panel.width) > 0) put_hints(painter, layout.hints, true);
}
