// Lays the elements out, and decides which of them the pointer belongs to. The layout is worked out
// from the frame at each call, so an event never meets a stale one.
#include "hud/hud.h"

#include "hud/gizmos/trail_ghosts.h"
#include "hud/gizmos/view_cube.h"
#include "hud/inspector/inspector.h"
#include "hud/inspector/panel.h"
#include "hud/panels/panels.h"
#include "hud/panels/widget_panel.h"

// In real pixels an em.
static const float LARGEST_GLYPH = 720, LEAST_LARGEST_GLYPH = 20;
static const double NOTICE_SECONDS = 1.8, LONG_NOTICE_SECONDS = 5.8;

typedef enum { ON_SCENE, ON_HELP, ON_INSPECTOR, ON_WIDGETS, ON_TIMELINE, ON_CUBE } Element;

struct Hud {
  Painter painter;
  bool open[PANEL_COUNT];
  unsigned taken_buttons; // a bit for each that is down and whose press the HUD took
  Element holder;         // of those buttons
  ViewCube cube;
  WidgetPanel widgets;
  Inspector inspector;
  Scroll help_scroll;
  Notices notices;
  Stats stats;
  bool has_timeline;
  Timeline timeline;
  PlacedLabels labels;
};

typedef struct {
  Rect room; // inside the margins, and above the error panel, the timeline and the strip
  Rect timeline, error;
  Rect strip; // for the stats, in a narrow window
  ScrollArea widgets, inspector, help;
} Layout;

Hud *hud_create(Error *error) {
  Hud *hud = memory_require(NULL, sizeof *hud, error);
  if (hud && painter_init(&hud->painter, error)) return hud;
  hud_destroy(hud);
  return NULL;
}

void hud_destroy(Hud *hud) {
  if (!hud) return;
  painter_free(&hud->painter);
  array_free(&hud->labels);
  memory_free(hud);
}

static Rect window_of(const HudFrame *frame) {
  return (Rect){0, 0, frame->scene->width, frame->scene->height};
}

// The inspector lies under the widgets, which give up as much as two thirds of the height for it.
static Layout lay_out(Hud *hud, const HudFrame *frame) {
  Painter *painter = &hud->painter;
  Rect above = painter->window = window_of(frame);
  Layout layout = {0};
  if (frame->timeline.is_open) { // it stays put while an error comes and goes
    float height = timeline_height(painter, above.width - 2 * MARGIN);
    layout.timeline = rect_inset(rect_cut_bottom(&above, height + 2 * MARGIN), MARGIN, MARGIN);
  }
  layout.error = rect_cut_bottom(&above, error_panel_height(painter, frame));
  if (frame->timeline.is_open && !frame->error) above.height += MARGIN;
  layout.room = rect_inset(above, MARGIN, MARGIN);
  vec2s stats = stats_size(painter, frame, layout.room);
  if (hud->open[PANEL_STATS] && stats.x == layout.room.width) {
    layout.strip = rect_cut_bottom(&layout.room, stats.y);
    rect_cut_bottom(&layout.room, MARGIN / 2);
  }
  Rect column = layout.room, top = column;
  if (hud->open[PANEL_INSPECTOR]) {
    float wanted =
        inspector_layout(&hud->inspector, painter, frame, column).content_height + MARGIN;
    top.height = fmaxf(column.height - wanted, floorf(column.height / 3));
  }
  layout.widgets = widget_panel_layout(painter, frame->ui, top);
  if (layout.widgets.rect.height > 0) rect_cut_top(&column, layout.widgets.rect.height + MARGIN);
  // On a phone there is no room beside the inspector, so it keeps above the scene's middle.
  if (layout.room.width < fminf(2 * NODE_PANEL_WIDTH, layout.room.height))
    column.height = fminf(column.height, floorf(0.42F * layout.room.height));
  if (hud->open[PANEL_INSPECTOR])
    layout.inspector = inspector_layout(&hud->inspector, painter, frame, column);
  if (hud->open[PANEL_HELP])
    layout.help = help_layout(painter, frame, rect_inset(above, MARGIN, MARGIN));
  return layout;
}

// Whether a button is down that went to the scene. `ignored` has a bit for each that does not
// count.
static bool scene_holds_pointer(const Input *input, unsigned ignored) {
  for (Button button = 0; button < BUTTON_COUNT; button++)
    if (input->buttons[button].held && !(ignored & 1U << button)) return true;
  return false;
}

static Element element_at(const Hud *hud, const HudFrame *frame, const Layout *layout,
                          vec2s point) {
  if (widget_panel_has_menu(&hud->widgets, frame->ui)) return ON_WIDGETS;
  if (rect_holds(layout->help.rect, point)) return ON_HELP;
  if (rect_holds(layout->timeline, point)) return ON_TIMELINE;
  if (rect_holds(layout->inspector.rect, point)) return ON_INSPECTOR;
  if (rect_holds(layout->widgets.rect, point)) return ON_WIDGETS;
  return view_cube_part_at(frame->scene, point).kind == CUBE_PART_NONE ? ON_SCENE : ON_CUBE;
}

static InspectorFrame inspector_frame(const Hud *hud, const HudFrame *frame, const Layout *layout) {
  return (InspectorFrame){frame, &hud->labels, layout->inspector};
}

// With Shift, a drag that is not on a handle pans the view.
static bool presses_on_target(const Hud *hud, const HudFrame *frame, const Layout *layout,
                              const Event *event) {
  if (!hud->open[PANEL_INSPECTOR] || !event_presses(event)) return false;
  DragTarget target =
      inspector_target_at(&hud->inspector, inspector_frame(hud, frame, layout), event_point(event));
  return target.kind == TARGET_BODY ? !(event->modifiers & MOD_SHIFT) : target.kind != TARGET_NONE;
}

// Whoever gets a press keeps the pointer until the release.
static Element route(Hud *hud, const HudFrame *frame, const Layout *layout, const Event *event) {
  unsigned bit = 1U << event->button;
  if (event->kind == EVENT_BUTTON_UP) {
    bool taken = hud->taken_buttons & bit;
    hud->taken_buttons &= ~bit;
    return taken ? hud->holder : ON_SCENE;
  }
  bool press = event->kind == EVENT_BUTTON_DOWN;
  if (!hud->taken_buttons) {
    if (event->kind == EVENT_MOVE || scene_holds_pointer(frame->input, press ? bit : 0))
      return ON_SCENE;
    hud->holder = element_at(hud, frame, layout, event_point(event));
    if (hud->holder == ON_CUBE && !event_presses(event)) return ON_SCENE;
    if (hud->holder == ON_SCENE && presses_on_target(hud, frame, layout, event))
      hud->holder = ON_INSPECTOR;
  }
  if (press && hud->holder != ON_SCENE) hud->taken_buttons |= bit;
  return hud->holder;
}

static bool shows_selection(const Hud *hud) {
  return hud->open[PANEL_INSPECTOR] || hud->has_timeline;
}

static HudResponse scene_event(Hud *hud, const HudFrame *frame, const Layout *layout,
                               const Event *event) {
  for (Button button = 0; event->kind == EVENT_MOVE && button < BUTTON_COUNT; button++) {
    const HeldButton *held = &frame->input->buttons[button];
    if (held->held && held->dragged && frame->scene->camera.controls != CONTROLS_NONE)
      hud->cube.transition.active = false;
  }
  bool inspected = (hud->open[PANEL_INSPECTOR] || frame->timeline.is_open) &&
                   event_releases(event) && event->click;
  if (inspected)
    inspector_click(&hud->inspector, inspector_frame(hud, frame, layout), event_point(event));
  return (HudResponse){.inspected = inspected};
}

HudResponse hud_event(Hud *hud, const HudFrame *frame, const Event *event) {
  bool by_pointer = event->kind == EVENT_MOVE || event->kind == EVENT_WHEEL ||
                    event->kind == EVENT_BUTTON_DOWN || event->kind == EVENT_BUTTON_UP;
  // A widget that locks the mouse as it is pressed must still hear of the release.
  bool is_away = frame->mouse_is_locked && !hud->taken_buttons;
  if (frame->labels_only || is_away || !by_pointer) return (HudResponse){0};
  Layout layout = lay_out(hud, frame);
  HudResponse response = {.taken = true};
  switch (route(hud, frame, &layout, event)) {
  case ON_SCENE: return scene_event(hud, frame, &layout, event);
  case ON_HELP: scroll_area_event(layout.help, &hud->help_scroll, event); break;
  case ON_INSPECTOR:
    response.dropped = inspector_event(&hud->inspector, inspector_frame(hud, frame, &layout), event,
                                       &response.change);
    break;
  case ON_CUBE: view_cube_event(&hud->cube, frame->scene, frame->input, event, frame->now); break;
  case ON_TIMELINE:
    response.timeline = timeline_event(&hud->timeline, &frame->timeline, layout.timeline, event);
    break;
  case ON_WIDGETS:
    response.acted = widget_panel_event(&hud->widgets, &hud->painter, frame->ui, layout.widgets,
                                        event, &response.action);
    break;
  }
  return response;
}

void hud_update(Hud *hud, const HudFrame *frame) {
  transition_update(&hud->cube.transition, &frame->scene->camera, frame->now);
  stats_count(&hud->stats, frame);
}

// Where `element` should show the pointer as hovering.
static vec2s pointer_for(const Hud *hud, const HudFrame *frame, const Layout *layout,
                         Element element) {
  const Input *input = frame->input;
  if (!input->pointer_seen || frame->mouse_is_locked ||
      scene_holds_pointer(input, hud->taken_buttons))
    return NOWHERE;
  vec2s point = VEC2(input->x, input->y);
  Element owner = hud->taken_buttons ? hud->holder : element_at(hud, frame, layout, point);
  return owner == element ? point : NOWHERE;
}

// The stats and the notices keep clear of the panels, and of what the script wrote on the screen.
static void draw_status(Hud *hud, const HudFrame *frame, const Layout *layout) {
  Painter *painter = &hud->painter;
  Obstacles obstacles = {0};
  obstacles_add(&obstacles, layout->widgets.rect);
  obstacles_add(&obstacles, layout->inspector.rect);
  obstacles_add(&obstacles, view_cube_bounds(frame->scene));
  labels_add_obstacles(&hud->labels, &obstacles, painter->window);
  Rect panel = layout->strip;
  if (hud->open[PANEL_STATS] &&
      (panel.height > 0 || obstacles_place(&obstacles, layout->room, CORNER_RIGHT,
                                           stats_size(painter, frame, layout->room), &panel)))
    stats_draw(&hud->stats, painter, frame, panel);
  notices_draw(&hud->notices, painter, frame, &obstacles, layout->room);
}

static void draw_elements(Hud *hud, const HudFrame *frame) {
  Painter *painter = &hud->painter;
  Scene *scene = frame->scene;
  Layout layout = lay_out(hud, frame);
  vec2s over_widgets = pointer_for(hud, frame, &layout, ON_WIDGETS);
  if (frame->timeline.is_open) trail_ghosts_draw(painter, scene, &frame->timeline.trail);
  InspectorFrame inspected = inspector_frame(hud, frame, &layout);
  if (hud->open[PANEL_INSPECTOR])
    inspector_draw_marks(&hud->inspector, painter, inspected,
                         pointer_for(hud, frame, &layout, ON_SCENE));
  else if (shows_selection(hud))
    selection_outline_draw(hud->inspector.selection, painter, scene);
  view_cube_draw(&hud->cube, painter, scene, pointer_for(hud, frame, &layout, ON_CUBE));
  widget_panel_draw(&hud->widgets, painter, frame->ui, layout.widgets, over_widgets);
  inspector_draw_panel(&hud->inspector, painter, inspected,
                       pointer_for(hud, frame, &layout, ON_INSPECTOR));
  if (frame->timeline.is_open)
    timeline_draw(&hud->timeline, painter, &frame->timeline, layout.timeline,
                  pointer_for(hud, frame, &layout, ON_TIMELINE));
  error_panel_draw(painter, frame, layout.error);
  draw_status(hud, frame, &layout);
  help_draw(painter, frame, layout.help, &hud->help_scroll);
  widget_panel_draw_menu(&hud->widgets, painter, frame->ui, layout.widgets, over_widgets);
}

// If one frame's glyphs overflow the atlas, it is painted again with the largest ones magnified.
const DrawList *hud_draw(Hud *hud, const HudFrame *frame) {
  Painter *painter = &hud->painter;
  float largest = LARGEST_GLYPH;
  hud->has_timeline = frame->timeline.is_open;
  if (!hud->has_timeline) hud->timeline = (Timeline){0};
  do {
    painter_begin(painter, window_of(frame), frame->pixel_ratio, largest);
    labels_draw(&hud->labels, painter, frame->scene);
    if (!frame->labels_only) draw_elements(hud, frame);
    largest = floorf(largest / 3);
  } while (painter->atlas.overflowed && largest >= LEAST_LARGEST_GLYPH);
  return painter_end(painter);
}

bool hud_take_font_advice(Hud *hud, Error *advice) {
  return typesetter_take_advice(fonts_typesetter(hud->painter.fonts), advice);
}

void hud_toggle(Hud *hud, Panel panel) {
  hud->open[panel] = !hud->open[panel];
  if (panel == PANEL_HELP) hud->help_scroll = (Scroll){0};
  if (panel == PANEL_INSPECTOR) hud_abandon_drag(hud);
}

bool hud_is_open(const Hud *hud, Panel panel) { return hud->open[panel]; }

NodeId hud_selected(const Hud *hud) {
  return shows_selection(hud) ? hud->inspector.selection.id : 0;
}

void hud_select(Hud *hud, Scene *scene, NodeId id) {
  Selection *selection = &hud->inspector.selection;
  NodeIndex node = node_from_id(scene, id);
  if (id != selection->id) *selection = selection_of(scene, node, NULL);
}

bool hud_follow_drag(Hud *hud, const HudFrame *frame, NodeChange *change) {
  return hud->inspector.drag.target.kind && inspector_follow_drag(&hud->inspector, frame, change);
}

bool hud_abandon_drag(Hud *hud) {
  bool had_one = hud->inspector.drag.target.kind;
  hud->inspector.drag = (Drag){0};
  return had_one;
}

bool hud_close_top(Hud *hud, const Ui *ui) {
  if (widget_panel_has_menu(&hud->widgets, ui)) {
    hud->widgets.interaction = INTERACTION_NONE;
    return true;
  }
  bool *open = &hud->open[hud->open[PANEL_HELP] ? PANEL_HELP : PANEL_INSPECTOR];
  bool was_open = *open;
  *open = false;
  return was_open;
}

void hud_notice(Hud *hud, const char *text, double now) {
  notices_post(&hud->notices, text, now, NOTICE_SECONDS);
}

void hud_long_notice(Hud *hud, const char *text, double now) {
  notices_post(&hud->notices, text, now, LONG_NOTICE_SECONDS);
}

void hud_clear_notices(Hud *hud) { hud->notices = (Notices){0}; }

void hud_scene_replaced(Hud *hud, const HudFrame *frame) {
  fonts_drop_unused_faces(hud->painter.fonts);
  hud->inspector.selection = selection_carried(hud->inspector.selection, frame->scene);
  hud->widgets.interaction =
      INTERACTION_NONE; // the new script may give the same id to another widget
  if (transition_is_disturbed(&hud->cube.transition, &frame->scene->camera))
    hud->cube.transition.active = false;
}
