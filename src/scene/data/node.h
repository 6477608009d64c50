// The things in a scene. Read a node's fields freely, but change them only through the functions
// in scene/node/, which keep the batches true.
#pragma once

#include <stdint.h>

#include "math/matrix.h"
#include "scene/material/font_file.h"
#include "scene/material/material.h"

enum { NODE_LIMIT = 16000000, NODE_DEPTH_LIMIT = 1000, LIGHT_LIMIT = 256 };

// A node's row in the scene's arrays. It is reused once the node is removed.
typedef uint32_t NodeIndex;
// The scene itself, parent of every node that has no other. In a link it also means "none".
enum { NODE_ROOT = 0 };

typedef ARRAY(NodeIndex) NodeList;

// Never 0, and never given to a second node. A later node has a higher one. It fits in a pointer.
typedef uintptr_t NodeId;
#define NODE_LAST_ID ((NodeId)0xFFFFFFFFFFU) // 40 bits, or as many as a pointer has

typedef enum {
  NODE_GROUP,
  NODE_CUBE,
  NODE_SPHERE,
  NODE_CYLINDER,
  NODE_CONE,
  NODE_TORUS,
  NODE_PLANE,
  NODE_SHAPE,
  NODE_MODEL,
  NODE_AXES,
  NODE_GRID,
  NODE_LIGHT,
  NODE_LABEL,
  NODE_PANEL,
  NODE_LINE,
  NODE_ARROW,
  NODE_KIND_COUNT
} NodeKind;

// These are drawn over the picture, and have a Label.
static inline bool kind_is_flat(NodeKind kind) { return kind == NODE_LABEL || kind == NODE_PANEL; }

typedef struct Batch Batch;

// What loops over many nodes need, kept small.
typedef struct {
  uint64_t id : 40;                    // 0 in a free row
  uint64_t slot : 24;                  // in the batch
  double angle, spin;                  // at t = 0, and a second
  Batch *batch;                        // NULL if it draws no mesh
  uint32_t space : 24;                 // that it gives its children; 0 until it has had one
  uint32_t hidden : 1, unpickable : 1; // its own settings, whatever its parents' are
  uint32_t has_matrix : 1;             // the extra's matrix overrides pose and turn
  uint32_t turns : 1;                  // has had an angle or a spin, so its bounds allow for any
  NodeIndex parent, next;
  uint32_t previous : 24; // the first sibling's is the last
  uint32_t kind : 8;
} Node;

static inline bool node_spins(const Node *node) { return node->spin != 0 && !node->has_matrix; }

typedef struct {
  vec3s position, rotation, axis, scale;
} Pose;

typedef enum { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightKind;

typedef struct {
  LightKind kind;
  vec3s direction; // the way it travels, in the node's own axes
  float intensity;
  float range;    // 0: it does not fade
  float cone;     // a spot's whole angle
  float softness; // the share of that, from the rim inward, over which it fades
  bool shadows;
  bool has_own_kind, has_own_direction; // from the script; with neither, a place makes it a point
} Light;

typedef enum {
  LABEL_ALIGN_AUTO,
  LABEL_ALIGN_LEFT,
  LABEL_ALIGN_CENTER,
  LABEL_ALIGN_RIGHT
} LabelAlign;

// Or a panel, which has no text. See scene/screen_layer.h for where one lies on the screen.
typedef struct {
  char *text;           // never NULL; see node_set_text
  const FontFile *font; // or NULL
  float size;     // the height of a line, in world units or on the screen in pixels; 0: the default
  bool on_screen; // at `screen`, not at the node; but see node_is_on_screen
  uint8_t anchor; // 1 to 9, in rows from the top left, or 0: the signs of `screen` choose a corner
  vec2s screen;   // in logical pixels
  union {
    struct {
      LabelAlign align;
      Color outline; // none if its alpha is 0
    };
    struct {
      bool has_sides; // or else it has those of its texture
      vec2s sides;
      float round;
    } panel;
  };
} Label;

// Of a line or an arrow, as last given. They are kept in its pose, which would round them.
typedef struct {
  vec3s to;
  float thickness; // 0: the default
} Stroke;

typedef struct {
  float size, step;
} GuideSize;

// What few nodes have. Lights, labels, panels, lines, arrows, axes and grids always have one.
typedef struct NodeExtra {
  NodeIndex node;
  char *name;
  struct NodeExtra *next_same_name, *previous_same_name;
  mat4s matrix;
  Material *material; // of a node that draws no mesh
  size_t index;       // in the scene's list of lights or labels
  union {
    Light light; // free to change, as is `label` but for its text; then call scene_changed
    Label label;
    GuideSize guide;
    Stroke stroke;
    float round; // a cube's; see node_set_round
  };
} NodeExtra;

// What scripts change most, apart from the rest so that a pass over a crowd reads little else.
typedef struct {
  vec3s position, rgb;
} NodeSpot;

typedef struct {
  vec3s rotation, axis, scale;
  float alpha;
  SourceLine source;
  NodeExtra *extra; // may be NULL
} NodeDetail;
