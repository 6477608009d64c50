#include "scene/material/texture.h"

#include "base/hash.h"

const char *const CUBE_MAP_FACE_NAMES[] = {"right", "left", "top", "bottom", "front", "back", NULL};

void texture_clear(void *resource) {
  Texture *texture = resource;
  Budget *budget = texture->resource.owner->budget;
  if (texture->image) budget_refund(budget, image_memory(texture->image));
  image_release(texture->image);
  for (int face = 1; face < CUBE_MAP_FACES && texture->faces[face]; face++) {
    budget_refund(budget, image_memory(texture->faces[face]));
    image_release(texture->faces[face]);
  }
}

Texture *texture_create_within(Resources *owner, size_t size, void (*clear)(void *), Image *image,
                               Error *error) {
  Texture *texture = resource_create(owner, RESOURCE_TEXTURE, size, clear, error);
  if (!texture) return NULL;
  if (!budget_charge(owner->budget, image_memory(image))) {
    resource_release(texture);
    budget_exceeded(owner->budget, error);
    return NULL;
  }
  texture->image = image_retain(image);
  texture->hash = image->hash;
  return texture;
}

Texture *texture_create(Resources *owner, Image *image, Sampling sampling, SourceLine source,
                        Error *error) {
  Texture *texture = texture_create_within(owner, sizeof *texture, texture_clear, image, error);
  if (!texture) return NULL;
  texture->sampling = sampling;
  texture->source = source;
  return texture;
}

static bool check_faces(Image *const faces[CUBE_MAP_FACES], Error *error) {
  for (int face = 0; face < CUBE_MAP_FACES; face++) {
    const Image *image = faces[face];
    if (image->width != image->height)
      return error_set(error, FAULT_SCENE, "a cube map's faces must be square, but %s is %dx%d",
                       CUBE_MAP_FACE_NAMES[face], image->width, image->height);
    if (image->width != faces[0]->width)
      return error_set(
          error, FAULT_SCENE,
          "a cube map's faces must have the same size, but right is %dx%d and %s is %dx%d",
          faces[0]->width, faces[0]->height, CUBE_MAP_FACE_NAMES[face], image->width,
          image->height);
  }
  return true;
}

Texture *texture_create_cube_map(Resources *owner, Image *const faces[CUBE_MAP_FACES],
                                 Sampling sampling, SourceLine source, Error *error) {
  sampling.wrap = sampling.wrap_v = WRAP_CLAMP;
  Texture *texture =
      check_faces(faces, error) ? texture_create(owner, faces[0], sampling, source, error) : NULL;
  if (!texture) return NULL;
  texture->faces[0] = faces[0];
  for (int face = 1; face < CUBE_MAP_FACES; face++) {
    if (!budget_charge(owner->budget, image_memory(faces[face]))) {
      resource_release(texture);
      budget_exceeded(owner->budget, error);
      return NULL;
    }
    texture->faces[face] = image_retain(faces[face]);
    texture->hash = hash_bytes(texture->hash, &faces[face]->hash, sizeof faces[face]->hash);
  }
  return texture;
}
