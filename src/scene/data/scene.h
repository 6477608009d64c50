// A scene's fields, which node/ and batch/ work on. scene/scene.h makes and refreshes one.
#pragma once

#include "scene/camera/camera.h"
#include "scene/data/batch.h"
#include "scene/data/canvas.h"
#include "scene/data/fog.h"
#include "scene/data/space.h"

#define BACKGROUND_DEFAULT ((Color){0.09F, 0.1F, 0.13F, 1})

// What lights the studio look if the scene has no light: the way it travels, and its linear colour.
#define STUDIO_SUN_DIRECTION VEC3(0.45F, -0.75F, -0.5F)
#define STUDIO_SUN_LIGHT VEC3(0.66F, 0.6F, 0.5F)

typedef enum { LOOK_PLAIN, LOOK_STUDIO } SceneLook;
typedef enum { TONE_MAPPING_NEUTRAL, TONE_MAPPING_NONE } ToneMapping;

// What lights the studio look from all around.
typedef struct {
  enum { SKY_DAYLIGHT, SKY_COLOR, SKY_PICTURE } kind;
  Color color;
  Texture *picture; // holds a reference, or is NULL
} Sky;

// Free to change; then call scene_changed.
typedef struct {
  Color background;
  bool has_background; // the script has set it, so the sky does not show
  SceneLook look;
  Sky sky;
  ToneMapping tone_mapping;
  float exposure, bloom;
  float occlusion;
  Fog fog;
  Color ambient;
  bool wireframe, depth_test, view_cube, paused;
  double speed;
} SceneSettings;

// The pointer and its left button, for shaders. In logical pixels from the bottom left.
typedef struct {
  vec2s place, pressed_at, dragged_to;
  bool held, pressed; // the second only in the frame in which it went down
} ScenePointer;

// See scene/sound/voice.h.
typedef struct {
  ARRAY(struct Voice *) all; // oldest first
  double clock;              // the sum of the scene's steps
  uint64_t last_id;
  bool has_sounds; // or has had
} Voices;

// Is told of each node that may have moved, changed its shape or its children, or be about to go.
typedef struct {
  void (*changed)(void *context, NodeIndex node); // NULL for none
  void *context;
} NodeListener;

typedef struct {
  Budget *budget;
  SceneSettings settings;
  Camera camera;       // free to change
  float width, height; // of the picture, in logical pixels
  ScenePointer pointer;
  double time;
  bool started;   // the top level is over. Until then nodes stand as at t = 0
  uint64_t edits; // see scene_revision
  // Grows when a node changes its parent or its slot, or the way in which it is placed.
  uint64_t rearrangements;
  NodeListener listener;

  ARRAY(Node) nodes; // the first is the root
  ARRAY(NodeSpot) spots;
  ARRAY(NodeDetail) details;
  NodeIndex first_free;
  size_t node_count; // living, without the root
  NodeId last_id;
  NodeIndex *id_table;  // each living node, at the low bits of its id; no two share an entry
  size_t id_table_size; // a power of two
  Spaces spaces;
  NodeList lights, labels; // panels are among the second
  Map names;
  Map extents; // the SavedExtent of each parent that has one, by its index

  ARRAY(Batch *) batches;
  Map batches_by_appearance;
  BatchTree batch_tree;
  uint64_t last_batch_id;
  uint64_t frame_count, refreshed_revision;
  Box bounds;    // around all that is shown, whatever its own angle; as of the last scene_refresh
  bool animated; // its picture changes with the clock; likewise
  bool follows_pointer; // and with the pointer; likewise
  bool unbounded;       // a vertex shader may draw outside `bounds`; likewise

  Offscreen offscreen;
  NodeIndex only; // in a CanvasView, the node that it shows alone; else NODE_ROOT

  Voices voices;
  Resources resources;
  ARRAY(char *) files;
} Scene;

static inline void scene_changed(Scene *scene) { scene->edits++; }

void scene_forget_extents(Scene *scene, NodeIndex node);

// For a change to where a node is or what it covers. Call it before the node leaves its parent.
static inline void scene_node_changed(Scene *scene, NodeIndex node) {
  scene_changed(scene);
  if (scene->extents.count) scene_forget_extents(scene, node);
  if (scene->listener.changed) scene->listener.changed(scene->listener.context, node);
}

static inline bool scene_shows_sky(const Scene *scene) {
  return scene->settings.look == LOOK_STUDIO && !scene->settings.has_background;
}

// Without a colour of its own, fog has that of what lies behind.
static inline Color scene_fog_color(const Scene *scene) {
  const SceneSettings *settings = &scene->settings;
  if (settings->fog.has_color) return settings->fog.color;
  if (!scene_shows_sky(scene)) return settings->background;
  return settings->sky.kind == SKY_COLOR ? settings->sky.color : FOG_HAZE;
}

// Grows with each change to the picture, but for the camera's and the clock's.
static inline uint64_t scene_revision(const Scene *scene) {
  return scene->edits + scene->resources.edits;
}

// The time at which nodes stand.
static inline double scene_pose_time(const Scene *scene) {
  return scene->started ? scene->time : 0;
}

static inline NodeId node_id(const Scene *scene, NodeIndex node) {
  return (NodeId)scene->nodes.items[node].id;
}

static inline Pose node_pose(const Scene *scene, NodeIndex node) {
  const NodeDetail *detail = &scene->details.items[node];
  return (Pose){scene->spots.items[node].position, detail->rotation, detail->axis, detail->scale};
}

// In its parent's space: its position, or that of the matrix which overrides it.
static inline vec3s node_origin(const Scene *scene, NodeIndex node) {
  if (!scene->nodes.items[node].has_matrix) return scene->spots.items[node].position;
  return glms_vec3(scene->details.items[node].extra->matrix.col[3]);
}

static inline Color node_color(const Scene *scene, NodeIndex node) {
  vec3s rgb = scene->spots.items[node].rgb;
  return (Color){rgb.x, rgb.y, rgb.z, scene->details.items[node].alpha};
}

// The radius of a cube's edges, in its parent's space.
static inline float node_round(const Scene *scene, NodeIndex cube) {
  const NodeExtra *extra = scene->details.items[cube].extra;
  return extra ? extra->round : 0;
}

static inline NodeIndex *node_id_entry(const Scene *scene, NodeId id) {
  return &scene->id_table[id & (scene->id_table_size - 1)];
}

// NODE_ROOT if that node was removed.
static inline NodeIndex node_from_id(const Scene *scene, NodeId id) {
  NodeIndex node = *node_id_entry(scene, id);
  return node_id(scene, node) == id ? node : NODE_ROOT;
}

// The space of the node's parent.
static inline const Space *node_parent_space(const Scene *scene, NodeIndex node) {
  const Node *nodes = scene->nodes.items;
  return &scene->spaces.all.items[nodes[nodes[node].parent].space];
}

// Makes the extra if there is none yet.
NodeExtra *node_extra(Scene *scene, NodeIndex node, Error *error);

// Gives the number by which a SourceLine names `path`; the same path gets the same number.
bool scene_add_file(Scene *scene, const char *path, uint32_t *file, Error *error);
// "" for a source with no line.
const char *scene_file_name(const Scene *scene, SourceLine source);

// Gives `error` that file and line. Always false.
bool scene_locate(const Scene *scene, SourceLine source, Error *error);
