#include "scene/resource.h"

#include <ctype.h>

#include "base/hash.h"
#include "scene/scene.h"

void *resource_create(Scene *scene, ResourceKind kind, size_t size, Error *error) {
  Resource *resource = memory_zeroed(scene->budget, size);
  if (!resource || !array_push(scene->budget, &scene->resources, resource)) {
    memory_free(resource);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  *resource = (Resource){scene, kind, .references = 1, .place = scene->resources.count - 1};
  scene->resource_revision += kind != RESOURCE_MATERIAL;
  return resource;
}

void *resource_retain(void *resource) {
  if (resource) ((Resource *)resource)->references++;
  return resource;
}

static void drop_geometry(Mesh *mesh) {
  if (mesh->geometry) budget_refund(mesh->resource.scene->budget, mesh->geometry->size);
  geometry_release(mesh->geometry);
}

static void drop_image(Texture *texture) {
  if (texture->image) budget_refund(texture->resource.scene->budget, image_size(texture->image));
  image_release(texture->image);
}

void resource_release(void *resource) {
  Resource *base = resource;
  if (!base || --base->references > 0) return;
  switch (base->kind) {
  case RESOURCE_MESH: drop_geometry(resource); break;
  case RESOURCE_TEXTURE: drop_image(resource); break;
  case RESOURCE_SHADER: memory_free(((Shader *)resource)->strings); break;
  case RESOURCE_MATERIAL: material_clear(resource); break;
  }
  Scene *scene = base->scene;
  Resource *last = scene->resources.items[--scene->resources.count];
  scene->resources.items[base->place] = last;
  last->place = base->place;
  scene->resource_revision += base->kind != RESOURCE_MATERIAL;
  memory_free(resource);
}

Mesh *mesh_create(Scene *scene, Geometry *geometry, Error *error) {
  Mesh *mesh = resource_create(scene, RESOURCE_MESH, sizeof *mesh, error);
  if (mesh && mesh_set_geometry(mesh, geometry, error)) return mesh;
  resource_release(mesh);
  return NULL;
}

bool mesh_set_geometry(Mesh *mesh, Geometry *geometry, Error *error) {
  Scene *scene = mesh->resource.scene;
  if (mesh->geometry && mesh->geometry->hash == geometry->hash) return true;
  if (!budget_charge(scene->budget, geometry->size)) return budget_exceeded(scene->budget, error);
  drop_geometry(mesh);
  mesh->geometry = geometry_retain(geometry);
  scene->resource_revision++;
  scene_changed(scene);
  return true;
}

Texture *texture_create(Scene *scene, Image *image, Sampling sampling, Source source,
                        Error *error) {
  Texture *texture = resource_create(scene, RESOURCE_TEXTURE, sizeof *texture, error);
  if (!texture) return NULL;
  if (!budget_charge(scene->budget, image_size(image))) {
    resource_release(texture);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  texture->image = image_retain(image);
  texture->sampling = sampling;
  texture->source = source;
  return texture;
}

// Copies every string of the description into one block, and points the description at the copies.
static bool own_strings(Shader *shader) {
  ShaderDescription *description = &shader->description;
  const char **strings[2 * STAGE_COUNT + ATTRIBUTE_COUNT];
  size_t count = 0, size = 0;
  for (int i = 0; i < STAGE_COUNT; i++) {
    strings[count++] = &description->stages[i].text;
    strings[count++] = &description->stages[i].file;
  }
  for (int i = 0; i < ATTRIBUTE_COUNT; i++) strings[count++] = &description->attributes[i];
  for (size_t i = 0; i < count; i++) size += *strings[i] ? strlen(*strings[i]) + 1 : 0;

  char *next = shader->strings = memory_zeroed(shader->resource.scene->budget, size);
  for (size_t i = 0; next && i < count; i++) {
    if (!*strings[i]) continue;
    size = strlen(*strings[i]) + 1;
    *strings[i] = memcpy(next, *strings[i], size);
    next += size;
  }
  return shader->strings;
}

static uint64_t hash_optional(uint64_t seed, const char *text) {
  return text ? hash_text(seed, text) : seed + 1;
}

Shader *shader_create(Scene *scene, const ShaderDescription *description, Error *error) {
  Shader *shader = resource_create(scene, RESOURCE_SHADER, sizeof *shader, error);
  if (!shader) return NULL;
  shader->description = *description;
  if (!own_strings(shader)) {
    resource_release(shader);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  for (int i = 0; i < STAGE_COUNT; i++)
    shader->hash = hash_optional(shader->hash, description->stages[i].text);
  for (int i = 0; i < ATTRIBUTE_COUNT; i++)
    shader->hash = hash_optional(shader->hash, description->attributes[i]);
  shader->reads_time = shader_mentions(shader, "time");
  shader->reads_model = shader_mentions(shader, "model");
  shader->reads_facing = shader_mentions(shader, "gl_FrontFacing");
  shader->has_loops = shader_mentions(shader, "for") || shader_mentions(shader, "while");
  return shader;
}

static bool in_word(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

bool shader_mentions(const Shader *shader, const char *word) {
  size_t size = strlen(word);
  for (int i = 0; i < STAGE_COUNT && size > 0; i++) {
    const char *text = shader->description.stages[i].text;
    for (const char *at = text ? strstr(text, word) : NULL; at; at = strstr(at + 1, word))
      if ((at == text || !in_word(at[-1])) && !in_word(at[size])) return true;
  }
  return false;
}
