// All that a script builds and a renderer draws. It holds no Lua and no OpenGL, so one can be built
// on any thread while another is on show.
#pragma once

#include "base/map.h"
#include "scene/camera.h"
#include "scene/interface.h"
#include "scene/node.h"
#include "scene/space.h"

// Free to change; then call scene_changed.
typedef struct {
  Color background;
  Color ambient;
  bool wireframe, depth_test, view_cube, paused;
  double speed;
  char title[256];                 // empty: the window chooses
  int wanted_width, wanted_height; // 0: no wish
} SceneSettings;

typedef enum { REQUEST_NONE, REQUEST_RESTART, REQUEST_QUIT } Request;

struct Scene {
  Budget *budget;
  SceneSettings settings;
  Camera camera; // free to change
  Interface interface;
  Request request;     // from the script to the app
  float width, height; // of the picture, in logical pixels
  bool size_is_fixed;  // by the user, so that the script's wish does not count
  float fit_aspect;    // of the picture at the script's last camera:fit(), or 0
  double time;
  bool time_was_set; // by the script
  bool started;      // the top level is over. Until then nodes stand as at t = 0
  uint64_t revision; // grows with each change to the picture, but for the camera's and the clock's

  ARRAY(Node) nodes; // the first is the root
  ARRAY(NodeDetail) details;
  NodeIndex first_free;
  size_t node_count; // living, without the root
  uint64_t last_serial;
  Spaces spaces;
  NodeList lights, labels;
  Map names;

  ARRAY(Batch *) batches;
  Map batches_by_look;
  uint64_t last_batch_id;
  uint64_t frame_count, settled_revision;
  Box bounds;     // around all that is shown, whatever its own angle; as of the last scene_settle
  bool animated;  // its picture changes with the clock; likewise
  bool unbounded; // a vertex shader may draw outside `bounds`; likewise

  ARRAY(Resource *) resources;
  uint64_t resource_revision; // grows when a mesh, texture or shader comes, goes or changes
  Map stock;                  // see stock.h
  ARRAY(char *) files;
};

// `budget` pays for all that is in it, and must outlive it.
Scene *scene_create(Budget *budget, Error *error);
// Whatever else holds one of its resources must have let go.
void scene_destroy(Scene *scene);

static inline void scene_changed(Scene *scene) { scene->revision++; }

// The time at which nodes stand.
static inline double scene_pose_time(const Scene *scene) {
  return scene->started ? scene->time : 0;
}

enum { NODE_INDEX_BITS = 24 };

static inline NodeId node_id(const Scene *scene, NodeIndex node) {
  return (NodeId)scene->nodes.items[node].serial << NODE_INDEX_BITS | node;
}

// NODE_ROOT if that node was removed.
static inline NodeIndex node_from_id(const Scene *scene, NodeId id) {
  NodeIndex node = id & ((1U << NODE_INDEX_BITS) - 1);
  return node < scene->nodes.count && node_id(scene, node) == id ? node : NODE_ROOT;
}

// The space of the node's parent.
static inline const Space *space_around(const Scene *scene, NodeIndex node) {
  const Node *nodes = scene->nodes.items;
  return &scene->spaces.all.items[nodes[nodes[node].parent].space];
}

// Brings spaces and bounds up to date, at the cost of what changed.
void scene_settle(Scene *scene);

// Lets go of the meshes and materials that only emptied batches still hold.
void scene_drop_empty_batches(Scene *scene);

// Settles, and does the housekeeping that is due once a frame, before drawing.
void scene_end_frame(Scene *scene);

// The camera's view of the scene as it is now. Settles.
View scene_view(Scene *scene);

// Gives the number by which a Source names `path`; the same path gets the same number.
bool scene_add_file(Scene *scene, const char *path, uint32_t *file, Error *error);
// "" for a source with no line.
const char *scene_file_name(const Scene *scene, Source source);
