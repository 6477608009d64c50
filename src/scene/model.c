#include "scene/model.h"

#include <string.h>

#include "base/hash.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"

Model *model_create(const char *path, Error *error) {
  Model *model = memory_require(NULL, sizeof *model + strlen(path) + 1, error);
  if (!model) return NULL;
  atomic_init(&model->references, 1);
  memcpy(model->path, path, strlen(path) + 1);
  return model;
}

Model *model_retain(Model *model) {
  model->references++;
  return model;
}

void model_release(Model *model) {
  if (!model || --model->references > 0) return;
  for (size_t i = 0; i < model->materials.count; i++) {
    image_release(model->materials.items[i].image);
    for (MapKind map = 0; map < MAP_COUNT; map++)
      image_release(model->materials.items[i].maps[map].image);
  }
  for (size_t i = 0; i < model->parts.count; i++) {
    memory_free(model->parts.items[i].name);
    geometry_release(model->parts.items[i].geometry);
  }
  array_free(&model->materials);
  array_free(&model->parts);
  memory_free(model);
}

// Meshes, textures and materials go by their content, so that copies of a model share batches.

static uint64_t texture_key(const Image *image, Sampling sampling) {
  const uint32_t settings[] = {sampling.filter, sampling.wrap, sampling.wrap_v, sampling.mipmaps};
  return image ? hash_bytes(image->hash, settings, sizeof settings) : 0;
}

// Gives `texture` a reference, unless there is no image.
static bool take_texture(Scene *scene, Image *image, Sampling sampling, SourceLine source,
                         Texture **texture, Error *error) {
  if (!image) return true;
  Resources *resources = &scene->resources;
  uint64_t key = texture_key(image, sampling);
  *texture = resources_shared(resources, key);
  if (!*texture)
    *texture = resources_share(resources, key,
                               texture_create(resources, image, sampling, source, error), error);
  if (*texture) (*texture)->of_model = true;
  return resource_retain(*texture);
}

static uint64_t finish_key(const Model *model, const ModelMaterial *wanted) {
  return hash_text(~(uint64_t)wanted->finish, model->path);
}

static bool defer_map(Scene *scene, const Model *model, const ModelMaterial *wanted,
                      SourceLine source, Texture **texture, Error *error) {
  Resources *resources = &scene->resources;
  DeferredMaps *deferred = resources_shared(resources, finish_key(model, wanted));
  if (!deferred) {
    size_t size = strlen(model->path) + 1;
    deferred = resources_share(
        resources, finish_key(model, wanted),
        resource_create(resources, RESOURCE_TEXTURE, sizeof *deferred + size, texture_clear, error),
        error);
    if (!deferred) return false;
    deferred->texture.of_model = true;
    deferred->texture.source = source;
    deferred->finish = wanted->finish;
    memcpy(deferred->path, model->path, size);
  }
  *texture = resource_retain(deferred);
  return true;
}

static const DeferredMaps *as_deferred(const Texture *texture) {
  return texture && !texture->image ? (const DeferredMaps *)texture : NULL;
}

const DeferredMaps *material_deferred_maps(const Material *material) {
  const DeferredMaps *found = NULL;
  for (MapKind map = 0; map < MAP_COUNT && !found; map++) found = as_deferred(material->maps[map]);
  return found;
}

bool model_give_finish(Scene *scene, const Model *finish, Error *error) {
  scene_changed(scene);
  for (size_t i = 0; i < scene->resources.all.count; i++) {
    Resource *resource = scene->resources.all.items[i];
    for (MapKind map = 0; map < MAP_COUNT && resource->kind == RESOURCE_MATERIAL; map++) {
      Texture **place = &((Material *)resource)->maps[map], *texture = NULL;
      const DeferredMaps *deferred = as_deferred(*place);
      if (!deferred || strcmp(deferred->path, finish->path) != 0) continue;
      ModelMap given = {0};
      if (deferred->finish < finish->materials.count) // or the file has changed since
        given = finish->materials.items[deferred->finish].maps[map];
      if (!take_texture(scene, given.image, given.sampling, (*place)->source, &texture, error))
        return false;
      resource_release(*place);
      *place = texture;
    }
  }
  return true;
}

static uint64_t material_key(const Model *model, const ModelMaterial *wanted, Color color) {
  const float numbers[] = {wanted->metallic, wanted->roughness, wanted->normal_scale,
                           wanted->occlusion_strength};
  uint64_t maps[MAP_COUNT];
  for (MapKind map = 0; map < MAP_COUNT; map++)
    maps[map] = wanted->maps[map].is_deferred
                    ? finish_key(model, wanted)
                    : texture_key(wanted->maps[map].image, wanted->maps[map].sampling);
  const uint64_t parts[] = {
      hash_bytes(0, maps, sizeof maps),
      texture_key(wanted->image, wanted->sampling),
      hash_bytes(0, numbers, sizeof numbers),
      hash_bytes(wanted->unlit, &color, sizeof(Color)),
      hash_bytes(wanted->one_sided, &wanted->emissive, sizeof(Color)),
      hash_bytes(wanted->alpha_mode, &wanted->alpha_cutoff, sizeof(float)),
  };
  return hash_bytes(0, parts, sizeof parts);
}

static Material *shared_material(Scene *scene, const Model *model, const ModelMaterial *wanted,
                                 SourceLine source, Error *error) {
  Color color = wanted->color;
  if (scene->settings.look == LOOK_STUDIO) color.a *= 1 - wanted->clearness;
  uint64_t key = material_key(model, wanted, color);
  Material *material = resources_shared(&scene->resources, key);
  if (material) return material;
  material = material_create(&scene->resources, error);
  if (!material) return NULL;
  material->color = color;
  material->emissive = (Color){wanted->emissive.r, wanted->emissive.g, wanted->emissive.b, 1};
  material->alpha_mode = wanted->alpha_mode;
  material->alpha_cutoff = wanted->alpha_cutoff;
  material->unlit = wanted->unlit;
  material->one_sided = wanted->one_sided;
  material->implicit = true;
  material->metallic = wanted->metallic;
  material->roughness = wanted->roughness;
  material->normal_scale = wanted->normal_scale;
  material->occlusion_strength = wanted->occlusion_strength;
  bool done =
      take_texture(scene, wanted->image, wanted->sampling, source, &material->texture, error);
  for (MapKind map = 0; map < MAP_COUNT && done; map++)
    done = wanted->maps[map].is_deferred
               ? defer_map(scene, model, wanted, source, &material->maps[map], error)
               : take_texture(scene, wanted->maps[map].image, wanted->maps[map].sampling, source,
                              &material->maps[map], error);
  if (done) return resources_share(&scene->resources, key, material, error);
  resource_release(material);
  return NULL;
}

static bool set_appearance(Scene *scene, NodeIndex node, const Model *model, const ModelPart *part,
                           Error *error) {
  if (!part->geometry) return true;
  Mesh *mesh = resources_shared(&scene->resources, part->geometry->hash);
  if (!mesh)
    mesh = resources_share(&scene->resources, part->geometry->hash,
                           mesh_create(&scene->resources, part->geometry, error), error);
  if (!mesh || !node_set_mesh(scene, node, mesh, error)) return false;
  Material *material = shared_material(scene, model, &model->materials.items[part->material],
                                       scene->details.items[node].source, error);
  return material && node_set_material(scene, node, material, error);
}

// The one part with a mesh, if there is no other and nothing moves it.
static const ModelPart *only_mesh(const Model *model) {
  const ModelPart *found = NULL;
  for (size_t i = 0; i < model->parts.count; i++) {
    const ModelPart *part = &model->parts.items[i];
    if (!matrix_equal(part->matrix, glms_mat4_identity()) || (part->geometry && found)) return NULL;
    if (part->geometry) found = part;
  }
  return found;
}

static NodeIndex spawn_part(Scene *scene, NodeIndex parent, const Model *model,
                            const ModelPart *part, Error *error) {
  NodeKind kind = part->geometry ? NODE_SHAPE : NODE_GROUP;
  NodeIndex node = node_create(scene, kind, scene->details.items[parent].source, error);
  if (!node) return NODE_ROOT;
  if (node_set_parent(scene, node, parent, error) &&
      node_set_name(scene, node, part->name, error) &&
      set_appearance(scene, node, model, part, error) &&
      node_set_local(scene, node, part->matrix, error))
    return node;
  node_remove(scene, node);
  return NODE_ROOT;
}

bool model_spawn(Scene *scene, NodeIndex node, const Model *model, Error *error) {
  const ModelPart *only = only_mesh(model);
  if (only) return set_appearance(scene, node, model, only, error);
  NodeIndex *nodes = memory_zeroed(scene->budget, model->parts.count * sizeof *nodes);
  if (!nodes) return budget_exceeded(scene->budget, error);
  bool done = true;
  for (size_t i = 0; i < model->parts.count && done; i++) {
    const ModelPart *part = &model->parts.items[i];
    nodes[i] = spawn_part(scene, part->parent < 0 ? node : nodes[part->parent], model, part, error);
    done = nodes[i] != NODE_ROOT;
  }
  memory_free(nodes);
  return done;
}
