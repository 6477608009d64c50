#include "runtime/editing/search/outcome.h"

#include "base/hash.h"
#include "base/text.h"
#include "script/inspect.h"

enum { MOST_MOVES = 20000 }; // more would slow each frame of a drag

static WidgetState state_of(const Widget *widget) {
  const double limits[] = {widget->min, widget->max, widget->step, widget->kind};
  WidgetState state = {.kind = widget->kind,
                       .value = widget->value,
                       .range = widget->max - widget->min,
                       .rest = hash_bytes(0, limits, sizeof limits)};
  text_copy(state.label, sizeof state.label, widget->label, strlen(widget->label));
  if (widget->kind == WIDGET_COLOR)
    snprintf(state.caption, sizeof state.caption, "%s", color_code((uint32_t)widget->value).text);
  for (size_t i = 0; i < widget->choices.count; i++) {
    const char *caption = widget->choices.items[i];
    state.rest = hash_text(state.rest, caption);
    if ((double)i == widget->value)
      text_copy(state.caption, sizeof state.caption, caption, strlen(caption));
  }
  return state;
}

bool outcome_read(TrialOutcome *outcome, const World *world, NodeId node) {
  const Scene *scene = world->scene;
  NodeIndex index = node ? node_from_id(scene, node) : NODE_ROOT;
  *outcome = (TrialOutcome){.loaded = true,
                            .runs_handlers = script_needs_updates(world->script),
                            .node_count = scene->node_count,
                            .camera = scene->camera,
                            .has_node = index != NODE_ROOT};
  if (index) {
    outcome->kind = scene->nodes.items[index].kind;
    outcome->is_simulated = script_simulates(world->script, index);
    outcome->source = scene->details.items[index].source;
    outcome->properties = node_properties(scene, index);
  }
  const Ui *ui = &world->output.ui;
  for (size_t i = 0; i < ui->widgets.count; i++)
    if (!array_push(NULL, &outcome->widgets, state_of(&ui->widgets.items[i]))) return false;
  return true;
}

static NodeMark mark_of(NodeId id, const NodeProperties *properties) {
  NodeMark mark = {.id = id};
  for (NodeProperty property = 0; property < PROPERTY_COUNT; property++) {
    vec3s value = glms_vec3_adds(properties->of[property], 0); // so that -0 is 0
    mark.hashes[property] = (uint32_t)hash_bytes(0, value.raw, sizeof value.raw);
  }
  return mark;
}

bool node_marks_read(NodeMarks *marks, const Scene *scene) {
  if (!array_reserve(NULL, marks, scene->nodes.count)) return false;
  for (NodeIndex node = 0; node < scene->nodes.count; node++) {
    NodeProperties properties =
        node_id(scene, node) && node ? node_properties(scene, node) : (NodeProperties){0};
    marks->items[node] = mark_of(node_id(scene, node), &properties);
  }
  marks->count = scene->nodes.count;
  return true;
}

bool outcome_compare(TrialOutcome *outcome, const Scene *scene, NodeId node, const NodeMarks *marks,
                     bool lists_moves) {
  for (NodeIndex each = 1; each < scene->nodes.count && each < marks->count; each++) {
    const NodeMark *before = &marks->items[each];
    if (!before->id || before->id != node_id(scene, each)) continue;
    NodeProperties properties = node_properties(scene, each);
    NodeMark now = mark_of(before->id, &properties);
    if (!memcmp(now.hashes, before->hashes, sizeof now.hashes)) continue;
    outcome->others += now.id != node;
    for (NodeProperty property = 0; lists_moves && property < PROPERTY_COUNT; property++)
      if (now.hashes[property] != before->hashes[property] &&
          (outcome->others <= MOST_MOVES || now.id == node) &&
          !array_push(NULL, &outcome->moves, (NodeMove){now.id, property, properties.of[property]}))
        return false;
  }
  size_t kept = 0;
  for (size_t i = 0; i < outcome->moves.count; i++)
    if (outcome->others <= MOST_MOVES || outcome->moves.items[i].node == node)
      outcome->moves.items[kept++] = outcome->moves.items[i];
  outcome->moves.count = kept;
  return true;
}

void outcome_free(TrialOutcome *outcome) {
  array_free(&outcome->widgets);
  array_free(&outcome->moves);
}
