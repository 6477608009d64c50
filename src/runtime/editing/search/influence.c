#include "runtime/editing/search/influence.h"

#include "runtime/step.h"

typedef struct {
  Influence *influence;
  const Scene *scene;
  NodeId node;
  bool has_seen;
  NodeProperties seen;
  SourceLine running; // the line that used a node last
} Observing;

// Whatever has changed since the last use of a node was that use's doing.
static void note_use(void *context, SourceLine line) {
  Observing *observing = context;
  NodeIndex node = node_from_id(observing->scene, observing->node);
  if (node) {
    NodeProperties now = node_properties(observing->scene, node);
    SourceLine made = observing->scene->details.items[node].source;
    for (int i = 0; i < 3 * PROPERTY_COUNT; i++)
      if (!observing->has_seen || now.of[i / 3].raw[i % 3] != observing->seen.of[i / 3].raw[i % 3])
        observing->influence->lines[i / 3][i % 3] = observing->has_seen ? observing->running : made;
    observing->seen = now;
    observing->has_seen = true;
  }
  observing->running = line;
}

// A handler may well set a number to what it was, so each is first moved off its value.
static void disturb(Scene *scene, NodeIndex node) {
  const float step = 1.0F / 64;
  NodeProperties properties = node_properties(scene, node);
  for (NodeProperty property = 0; property < PROPERTY_COUNT; property++) {
    vec3s value = properties.of[property];
    for (int i = 0; i < 3; i++)
      value.raw[i] += value.raw[i] > 0.5F ? -step * value.raw[i] : step * fmaxf(1, -value.raw[i]);
    node_set_property(scene, node, property, value);
  }
}

void influence_find(Influence *influence, World *world, NodeId node) {
  Observing observing = {.influence = influence, .scene = world->scene, .node = node};
  world->observer = (NodeObserver){note_use, &observing};
  Error error;
  if (!world_load(world, &error)) return;
  note_use(&observing, (SourceLine){0});
  NodeIndex index = node_from_id(world->scene, node);
  NodeProperties disturbed = {0};
  if (index) {
    disturb(world->scene, index);
    observing.seen = disturbed = node_properties(world->scene, index);
  }
  if (!world_trial_step(world, &error) || !index) return;
  note_use(&observing, (SourceLine){0});
  for (int i = 0; i < 3 * PROPERTY_COUNT; i++)
    influence->scripted |=
        (unsigned)(observing.seen.of[i / 3].raw[i % 3] != disturbed.of[i / 3].raw[i % 3]) << i;
}
