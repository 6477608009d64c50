// What nodes share: meshes, textures, shaders, materials and fonts. Each belongs to one scene and
// lives while a node, a material or the script refers to it.
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef enum {
  RESOURCE_MESH,
  RESOURCE_TEXTURE,
  RESOURCE_SHADER,
  RESOURCE_MATERIAL,
  RESOURCE_CAMERA,
  RESOURCE_FONT
} ResourceKind;

typedef struct Resources Resources;

// The first member of each kind.
typedef struct {
  Resources *owner;
  ResourceKind kind;
  size_t references;
  size_t index;                  // in the owner's list
  void (*clear)(void *resource); // lets go of all that it holds
} Resource;

// All those of one scene.
struct Resources {
  Budget *budget;
  ARRAY(Resource *) all;
  Map shared;        // see resources_share
  uint64_t edits;    // counts the changes to them that alter the picture
  uint64_t reshapes; // counts the times that a mesh got another geometry
  uint64_t revision; // grows when a mesh, texture or shader comes, goes or changes
};

// For the kinds' own constructors: a zeroed resource of `size` bytes, with one reference.
void *resource_create(Resources *owner, ResourceKind kind, size_t size, void (*clear)(void *),
                      Error *error);

// These take a resource of any kind, or NULL.
void *resource_retain(void *resource);
void resource_release(void *resource);

// Keeps a resource under `key`, usually a hash of its content, for as long as the scene lasts, and
// gives it back borrowed. It takes over the caller's reference even if it fails. NULL stays NULL.
void *resources_share(Resources *resources, uint64_t key, void *resource, Error *error);
void *resources_shared(const Resources *resources, uint64_t key); // NULL if there is none

// Whatever else holds one of them must have let go.
void resources_free(Resources *resources);
