// The properties of a node that can be edited by hand, each as up to three numbers.
#pragma once

#include "scene/data/scene.h"

typedef enum {
  PROPERTY_POSITION, // that of an overriding matrix too
  PROPERTY_ROTATION,
  PROPERTY_SCALE,
  PROPERTY_COLOR,     // without its alpha
  PROPERTY_ANGLE,     // at t = 0
  PROPERTY_SCREEN,    // of a panel, or a label that is fixed there
  PROPERTY_DIRECTION, // of a directional light or a spot
  PROPERTY_COUNT
} NodeProperty;

extern const char *const PROPERTY_NAMES[PROPERTY_COUNT];

typedef struct {
  vec3s of[PROPERTY_COUNT];
} NodeProperties;

// Whether setting it would do anything to such a node.
bool node_has_property(const Scene *scene, NodeIndex node, NodeProperty property);

// Zeros for what it lacks.
NodeProperties node_properties(const Scene *scene, NodeIndex node);
// Does nothing if it lacks the property, or memory runs out.
void node_set_property(Scene *scene, NodeIndex node, NodeProperty property, vec3s value);

// A set of a node's numbers has three bits for each property. These go from and to one property's.
static inline unsigned property_bits(NodeProperty property, unsigned parts) {
  return parts << 3 * property;
}

static inline unsigned property_parts(NodeProperty property, unsigned bits) {
  return bits >> 3 * property & 7;
}

// What a gesture asks for.
typedef struct {
  NodeId node;
  NodeProperty property;
  vec3s from, to;
  vec3s tolerance; // the error in each part that would not show
} NodeChange;

// A bit for each part that it changes by more than that.
unsigned change_parts(const NodeChange *change);
