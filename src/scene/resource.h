// What nodes share: meshes, textures, shaders and materials. Each belongs to one scene and lives
// while a node, a material or the script refers to it.
#pragma once

#include "base/array.h"
#include "scene/geometry.h"
#include "scene/image.h"
#include "scene/source.h"

typedef struct Scene Scene;

typedef enum { RESOURCE_MESH, RESOURCE_TEXTURE, RESOURCE_SHADER, RESOURCE_MATERIAL } ResourceKind;

// The first member of each kind.
typedef struct {
  Scene *scene;
  ResourceKind kind;
  size_t references;
  size_t place; // in the scene's list
} Resource;

typedef struct {
  Resource resource;
  Geometry *geometry;
} Mesh;

typedef enum { FILTER_LINEAR, FILTER_NEAREST } Filter;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct {
  Filter filter;
  Wrap wrap;
  bool mipmaps;
} Sampling;

#define SAMPLING_DEFAULT ((Sampling){FILTER_LINEAR, WRAP_REPEAT, true})

typedef struct {
  Resource resource;
  Image *image;
  Sampling sampling;
  Source source;
} Texture;

typedef enum { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COUNT } ShaderStage;

typedef enum {
  ATTRIBUTE_POSITION,
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_COLOR,
  ATTRIBUTE_UV,
  ATTRIBUTE_COUNT
} Attribute;

typedef struct {
  const char *text; // NULL if the stage was left out
  const char *file; // for messages
  int first_line;   // of `text` in that file: 1, unless it is a string in a script
} StageSource;

typedef struct {
  StageSource stages[STAGE_COUNT];
  const char *attributes[ATTRIBUTE_COUNT]; // the vertex stage's name for each; NULL: guess
  Source source;
} ShaderDescription;

typedef struct {
  Resource resource;
  ShaderDescription description; // points into `strings`
  char *strings;
  uint64_t hash;                  // of the texts and attribute names
  bool reads_time;                // so its picture changes with the clock
  bool reads_model, reads_facing; // which are for one node at a time
  bool has_loops;
  bool is_endless; // the renderer found it so, and draws nothing with it
} Shader;

// Each gives one reference, and takes its own to the geometry or image.
Mesh *mesh_create(Scene *scene, Geometry *geometry, Error *error);
Texture *texture_create(Scene *scene, Image *image, Sampling sampling, Source source, Error *error);
Shader *shader_create(Scene *scene, const ShaderDescription *description, Error *error);

bool mesh_set_geometry(Mesh *mesh, Geometry *geometry, Error *error);

// Whether either stage has `word` as a whole identifier.
bool shader_mentions(const Shader *shader, const char *word);

// These take a resource of any kind, or NULL.
void *resource_retain(void *resource);
void resource_release(void *resource);

// For the kinds' own constructors: a zeroed resource of `size` bytes, with one reference.
void *resource_create(Scene *scene, ResourceKind kind, size_t size, Error *error);
