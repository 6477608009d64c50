// The C side of tinyobjloader. It checks nothing and knows no line numbers, so it is given only
// statements that are well formed. Both functions are false if memory runs out.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// As the file counts: from 1, or back from -1, with 0 for none.
typedef struct {
  int position, normal, uv;
} ObjIndices;

// `next` gives the statements one by one. Each makes one of the other calls before `next` is asked
// again.
typedef struct {
  void *context;
  bool (*next)(void *context, const char **word, const char **rest);
  void (*position)(void *context, float x, float y, float z, float w);
  void (*normal)(void *context, float x, float y, float z);
  void (*uv)(void *context, float u, float v, float w);
  void (*face)(void *context, const ObjIndices *corners, size_t count);
} ObjHandlers;

bool obj_parse_geometry(const ObjHandlers *handlers);

typedef struct {
  char name[4096]; // empty if there is none
  float scale[2], offset[2];
  bool clamped;
  char channel; // one of "rgbmlz"
} ObjMap;

typedef struct {
  float color[3], emissive[3], opacity, metallic, roughness;
  ObjMap color_map, emissive_map, opacity_map;
} ObjMaterial;

// `text` has the statements of one material.
bool obj_parse_material(const char *text, ObjMaterial *material);

#ifdef __cplusplus
}
#endif
