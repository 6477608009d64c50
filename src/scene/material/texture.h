// An image as one scene uses it.
#pragma once

#include "base/source_line.h"
#include "scene/material/image.h"
#include "scene/material/resource.h"

typedef enum { FILTER_LINEAR, FILTER_NEAREST } Filter;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct {
  Filter filter;
  Wrap wrap, wrap_v; // along u and v
  bool mipmaps;
} Sampling;

#define SAMPLING_DEFAULT ((Sampling){FILTER_LINEAR, WRAP_REPEAT, WRAP_REPEAT, true})

enum { CUBE_MAP_FACES = 6 };

typedef struct {
  Resource resource;
  Image *image; // of a cube map, its first face
  Sampling sampling;
  SourceLine source;
  uint64_t hash;                // of all its pixels
  Image *faces[CUBE_MAP_FACES]; // of a cube map, toward +x, -x, +y, -y, +z and -z; or all NULL
  bool of_model;
  bool is_canvas; // then it is part of a Canvas, `image` is one white pixel, and `hash` its id
} Texture;

static inline bool texture_is_cube_map(const Texture *texture) { return texture->faces[0]; }

// Gives one reference. It takes its own to the image, and charges the scene for it.
Texture *texture_create(Resources *owner, Image *image, Sampling sampling, SourceLine source,
                        Error *error);
// For a kind that has a Texture as its first member, and is `size` bytes long. Its `clear` must
// call texture_clear.
Texture *texture_create_within(Resources *owner, size_t size, void (*clear)(void *), Image *image,
                               Error *error);
void texture_clear(void *resource);
// Like the first, for a cube map. Fails unless the faces are square and of one size.
Texture *texture_create_cube_map(Resources *owner, Image *const faces[CUBE_MAP_FACES],
                                 Sampling sampling, SourceLine source, Error *error);

extern const char *const CUBE_MAP_FACE_NAMES[]; // ends with NULL
