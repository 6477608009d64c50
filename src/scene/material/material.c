#include "scene/material/material.h"

#include <string.h>

static void uniform_free(Uniform *uniform) {
  memory_free(uniform->name);
  memory_free(uniform->numbers);
  resource_release(uniform->texture);
}

static void release_look(const Material *material) {
  resource_release(material->texture);
  resource_release(material->texture2);
  for (MapKind map = 0; map < MAP_COUNT; map++) resource_release(material->maps[map]);
  resource_release(material->shader);
}

static void clear(void *resource) {
  Material *material = resource;
  release_look(material);
  resource_release(material->top);
  resource_release(material->base);
  for (size_t i = 0; i < material->uniforms.count; i++) uniform_free(&material->uniforms.items[i]);
  array_free(&material->uniforms);
}

#define SET_DEFAULT(name, preset, ...) material->name = preset;

Material *material_create(Resources *owner, Error *error) {
  Material *material = resource_create(owner, RESOURCE_MATERIAL, sizeof *material, clear, error);
  if (!material) return NULL;
  material->color = COLOR_WHITE;
  material->emissive = COLOR_BLACK;
  material->depth_test = true;
  material->tile[0] = material->tile[1] = 1;
  MATERIAL_NUMBERS(SET_DEFAULT)
  return material;
}

void material_take_look(Material *material, const Material *other) {
  resource_retain(other->texture);
  resource_retain(other->texture2);
  for (MapKind map = 0; map < MAP_COUNT; map++) resource_retain(other->maps[map]);
  resource_retain(other->shader);
  release_look(material);
  size_t start = offsetof(Material, color);
  memcpy((char *)material + start, (const char *)other + start,
         offsetof(Material, implicit) - start);
}

Material *material_copy(const Material *material, Error *error) {
  Material *copy = material_create(material->resource.owner, error);
  if (!copy) return NULL;
  material_take_look(copy, material);
  for (size_t i = 0; i < material->uniforms.count; i++) {
    if (material_set_uniform(copy, &material->uniforms.items[i], error)) continue;
    resource_release(copy);
    return NULL;
  }
  return copy;
}

bool material_blends_texture(const Material *material) {
  ImageAlpha alpha = material->texture ? material->texture->image->alpha : IMAGE_OPAQUE;
  if (material->alpha_mode == ALPHA_BY_PICTURE) return alpha == IMAGE_SEE_THROUGH;
  return material->alpha_mode == ALPHA_BLEND && alpha != IMAGE_OPAQUE;
}

bool material_alike_but_for_color(const Material *a, const Material *b) {
  if (a == b) return true;
  for (int i = 0; i < MATERIAL_NUMBER_COUNT; i++)
    if (a->numbers[i] != b->numbers[i]) return false;
  if (a->tile[0] != b->tile[0] || a->tile[1] != b->tile[1]) return false;
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (a->maps[map] != b->maps[map]) return false;
  return !a->shader && !b->shader && a->texture == b->texture && a->texture2 == b->texture2 &&
         color_equal(a->emissive, b->emissive) && a->alpha_mode == b->alpha_mode &&
         a->alpha_cutoff == b->alpha_cutoff && a->one_sided == b->one_sided &&
         a->unlit == b->unlit && a->wireframe == b->wireframe &&
         a->double_sided == b->double_sided && a->depth_test == b->depth_test &&
         a->cull == b->cull && a->blend == b->blend && a->depth_write == b->depth_write &&
         !memcmp(&a->stencil, &b->stencil, sizeof(Stencil));
}

static Uniform *find_uniform(const Material *material, const char *name) {
  for (size_t i = 0; i < material->uniforms.count; i++)
    if (!strcmp(material->uniforms.items[i].name, name)) return &material->uniforms.items[i];
  return NULL;
}

const Uniform *material_uniform(const Material *material, const char *name) {
  return find_uniform(material, name);
}

// The usual case, a new number each frame, allocates nothing.
static bool overwrite_numbers(Resources *owner, Uniform *uniform, const Uniform *value) {
  if (value->count == 0 || value->count != uniform->count || value->entries != uniform->entries)
    return false;
  size_t size = value->count * sizeof(double);
  if (memcmp(uniform->numbers, value->numbers, size) != 0) owner->edits++;
  memmove(uniform->numbers, value->numbers, size);
  uniform->source = value->source;
  return true;
}

static void unset_uniform(Material *material, Uniform *uniform) {
  size_t index = (size_t)(uniform - material->uniforms.items);
  uniform_free(uniform);
  memmove(uniform, uniform + 1, (--material->uniforms.count - index) * sizeof *uniform);
  material->resource.owner->edits++;
}

bool material_set_uniform(Material *material, const Uniform *value, Error *error) {
  Resources *owner = material->resource.owner;
  Uniform *old = find_uniform(material, value->name);
  if (!value->texture && value->count == 0) {
    if (old) unset_uniform(material, old);
    return true;
  }
  if (old && value->texture && old->texture == value->texture) return true;
  if (old && overwrite_numbers(owner, old, value)) return true;

  Uniform copy = *value;
  copy.name = memory_copy_text(owner->budget, value->name);
  copy.numbers = memory_copy(owner->budget, value->numbers, value->count * sizeof(double));
  resource_retain(copy.texture);
  if (!copy.name || !copy.numbers ||
      (!old && !array_push(owner->budget, &material->uniforms, copy))) {
    uniform_free(&copy);
    return budget_exceeded(owner->budget, error);
  }
  if (old) {
    uniform_free(old);
    *old = copy;
  }
  owner->edits++;
  return true;
}
