// What a scene draws besides its own picture: canvases before it, and effects over it.
#pragma once

#include "scene/camera/camera.h"
#include "scene/data/node.h"

enum { CANVAS_LIMIT = 64, EFFECT_LIMIT = 32 };

// What camera:clone makes.
typedef struct {
  Resource resource;
  Camera camera; // free to change
  // Of the canvas that took it last, so that the matrices which a script reads are those in use.
  int width, height; // 0 until then
  NodeId shows;
} CameraClone;

typedef enum { CANVAS_COLOR, CANVAS_FLOAT, CANVAS_DEPTH } CanvasFormat;

typedef struct Canvas Canvas;
typedef ARRAY(Canvas *) CanvasList;

// A texture that is drawn in each frame. After changing a field, call scene_changed.
struct Canvas {
  Texture texture;
  int width, height;
  CanvasFormat format;
  CameraClone *camera; // this and `material` hold a reference, or are NULL
  Material *material;  // in place of every node's own
  NodeId shows;        // 0 for the whole scene
  bool has_background; // or else it is the scene's
  Color background;
  bool is_read_early; // by itself or one before it, which see its last frame; as of scene_refresh
  CanvasList *list;   // that it is in
  size_t charged;     // to the scene's budget, for its pictures on the GPU
};

// NULL for any other texture, and for NULL.
static inline const Canvas *texture_canvas(const Texture *texture) {
  return texture && texture->is_canvas ? (const Canvas *)texture : NULL;
}

static inline int texture_width(const Texture *texture) {
  return texture->is_canvas ? texture_canvas(texture)->width : texture->image->width;
}

static inline int texture_height(const Texture *texture) {
  return texture->is_canvas ? texture_canvas(texture)->height : texture->image->height;
}

typedef struct {
  Material *material; // holds a reference
  uint64_t id;        // by which its last result is known
  SourceLine source;
} Effect;

// NULL while the material has none that can be an effect's.
static inline const Shader *effect_shader(const Effect *effect) {
  return shader_replaces_shading(effect->material->shader) ? effect->material->shader : NULL;
}

typedef struct {
  CanvasList canvases; // in the order made; holds no references
  ARRAY(Effect) effects;
  uint64_t last_id;  // of either
  bool has_feedback; // a frame depends on the one before; as of the last scene_refresh
} Offscreen;
