// What a model file holds. It never changes, so scenes and threads can share it.
#pragma once

#include "scene/data/scene.h"

// The finish is the maps that only the studio look draws. They are dear, and most scenes in the
// plain look never ask for them.
typedef enum {
  MODEL_WHOLE,
  MODEL_UNFINISHED,
  MODEL_FINISH, // no parts, and each of the file's materials with only those maps
} ModelContent;

typedef struct {
  Image *image; // may be NULL
  Sampling sampling;
  bool is_deferred; // to MODEL_FINISH
} ModelMap;

// As in Material.
typedef struct {
  Color color, emissive;
  Image *image; // may be NULL
  Sampling sampling;
  ModelMap maps[MAP_COUNT];
  size_t finish; // its index in MODEL_FINISH
  float metallic, roughness, normal_scale, occlusion_strength;
  float clearness; // the share of its opacity that it loses in the studio look
  AlphaMode alpha_mode;
  float alpha_cutoff; // for the alpha of the image times the vertex's; that of `color` blends
  bool unlit, one_sided;
} ModelMaterial;

#define MODEL_MATERIAL_DEFAULT                                                                     \
  ((ModelMaterial){COLOR_WHITE, .roughness = 0.5F, .normal_scale = 1, .occlusion_strength = 1})

typedef struct {
  char *name;         // may be NULL
  int parent;         // an earlier part, or -1 for the model itself
  mat4s matrix;       // affine
  Geometry *geometry; // NULL if it only holds other parts
  size_t material;
} ModelPart;

// Owns its names, and a reference to each image and geometry.
typedef struct {
  atomic_int references;
  ARRAY(ModelMaterial) materials;
  ARRAY(ModelPart) parts;
  char path[];
} Model;

Model *model_create(const char *path, Error *error); // empty, with one reference
Model *model_retain(Model *model);
void model_release(Model *model); // NULL is fine

// Gives `node` the model's parts as descendants. A model of one mesh is drawn by `node` itself.
bool model_spawn(Scene *scene, NodeIndex node, const Model *model, Error *error);

// In a scene's materials, it holds the place of maps that are deferred. It has no image, so neither
// a script nor the studio look may meet one.
typedef struct {
  Texture texture;
  size_t finish;
  char path[];
} DeferredMaps;

// NULL if it has none.
const DeferredMaps *material_deferred_maps(const Material *material);

// Gives each material that waits for the MODEL_FINISH of this file its maps.
bool model_give_finish(Scene *scene, const Model *finish, Error *error);
