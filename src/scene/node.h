// The things in a scene. Read a node's fields freely, but change them only through the functions
// here, in hierarchy.h and in transform.h, which keep the batches true.
#pragma once

#include <stdint.h>

#include "scene/material.h"
#include "scene/primitives.h"

enum { NODE_LIMIT = 16000000, NODE_DEPTH_LIMIT = 1000, LIGHT_LIMIT = 256 };

// A node's place in the scene's arrays. It is reused once the node is removed.
typedef uint32_t NodeIndex;
// The scene itself, parent of every node that has no other. In a link it also means "none".
enum { NODE_ROOT = 0 };

typedef ARRAY(NodeIndex) NodeList;

// An index with the node's serial number: it never comes to mean another node. Never 0.
typedef uint64_t NodeId;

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
  NODE_KIND_COUNT
} NodeKind;

extern const char *const NODE_KIND_NAMES[NODE_KIND_COUNT];

typedef struct Batch Batch;

// What loops over many nodes need, kept small.
typedef struct {
  uint64_t serial : 40; // counts up in order of creation; 0 in a free place
  uint64_t kind : 8;
  uint64_t hidden : 1, unpickable : 1; // its own settings, whatever its parents' are
  uint64_t has_matrix : 1;             // the extra's matrix overrides pose and turn
  uint64_t turns : 1;                  // has had an angle or a spin, so its bounds allow for any
  double angle, spin;                  // at t = 0, and a second
  Batch *batch;                        // NULL if it draws no mesh
  uint32_t slot;                       // in the batch
  uint32_t space;                      // that it gives its children; 0 until it has had one
  NodeIndex parent, next, previous;    // the first sibling's `previous` is the last
} Node;

static inline bool node_spins(const Node *node) { return node->spin != 0 && !node->has_matrix; }

typedef struct {
  vec3s position, rotation, axis, scale;
} Pose;

typedef enum { LIGHT_DIRECTIONAL, LIGHT_POINT } LightKind;

typedef struct {
  LightKind kind;
  vec3s direction; // the way it travels, in the node's own axes
  float intensity;
  float range; // 0: it does not fade
  bool shadows;
} Light;

typedef enum {
  LABEL_ALIGN_AUTO,
  LABEL_ALIGN_LEFT,
  LABEL_ALIGN_CENTER,
  LABEL_ALIGN_RIGHT
} LabelAlign;

typedef struct {
  char *text;     // never NULL; see node_set_text
  float size;     // the height of a line, in world units or on the screen in pixels; 0: the default
  bool on_screen; // at `screen`, not at the node
  vec2s screen;   // in logical pixels; a negative part counts from the right or the bottom
  LabelAlign align;
  Color outline; // none if its alpha is 0
} Label;

static inline float label_size(const Label *label) {
  if (label->size > 0) return label->size;
  return label->on_screen ? 24 : 0.4F;
}

typedef struct {
  float size, step;
} Guide;

// What few nodes have. Lights, labels, axes and grids always have one.
typedef struct NodeExtra {
  NodeIndex node;
  char *name;
  struct NodeExtra *next_namesake, *previous_namesake;
  mat4s matrix;
  Material *material; // of a node that draws no mesh
  size_t place;       // in the scene's list of lights or labels
  union {
    Light light; // free to change, as is `label` but for its text; then call scene_changed
    Label label;
    Guide guide;
  };
} NodeExtra;

typedef struct {
  Pose pose;
  Color color;
  Source source;
  NodeExtra *extra; // may be NULL
} NodeDetail;

// A node with every default, as the last child of the root. NODE_ROOT on failure. Pointers into
// the scene's arrays do not survive it.
NodeIndex node_create(Scene *scene, NodeKind kind, Source source, Error *error);

// Copies `node` and its descendants, as its parent's last child. NODE_ROOT on failure, with nothing
// left behind.
NodeIndex node_clone(Scene *scene, NodeIndex node, Source source, Error *error);

// Removes its descendants too.
void node_remove(Scene *scene, NodeIndex node);

Mesh *node_mesh(const Scene *scene, NodeIndex node);         // may be NULL
Material *node_material(const Scene *scene, NodeIndex node); // may be implicit, but is not NULL
const char *node_name(const Scene *scene, NodeIndex node);   // may be NULL

// A failure is for want of memory unless noted, and changes nothing. Resources are retained.
bool node_set_color(Scene *scene, NodeIndex node, Color color, Error *error);
bool node_set_visible(Scene *scene, NodeIndex node, bool visible, Error *error);
void node_set_pickable(Scene *scene, NodeIndex node, bool pickable);
bool node_set_mesh(Scene *scene, NodeIndex node, Mesh *mesh, Error *error); // NULL: none
// NULL: the default for its kind.
bool node_set_material(Scene *scene, NodeIndex node, Material *material, Error *error);
bool node_set_name(Scene *scene, NodeIndex node, const char *name, Error *error); // NULL: none
bool node_set_text(Scene *scene, NodeIndex label, const char *text, Error *error);
// For axes and grids. Also fails if a grid would have too many lines.
bool node_set_guide(Scene *scene, NodeIndex node, Guide guide, Error *error);
bool node_set_atlas(Scene *scene, NodeIndex cube, const Atlas *atlas, Error *error);
Atlas node_atlas(const Scene *scene, NodeIndex cube);

// Makes the extra if there is none yet.
NodeExtra *node_extra(Scene *scene, NodeIndex node, Error *error);

// Of the nodes with that name, the first that got it, or NODE_ROOT.
NodeIndex node_find(Scene *scene, const char *name);

// For removal.
void node_drop_extra(Scene *scene, NodeIndex node);
void node_drop_name(Scene *scene, NodeExtra *extra);
