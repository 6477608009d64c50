#include "render/passes/shader_check.h"

#include "scene/batch/batch.h"

Program *shader_checked_program(NodeRenderer *node_renderer, const Shader *shader, Error *error) {
  size_t compiled = node_renderer->programs.misses;
  Program *program = programs_get(&node_renderer->programs, node_renderer->driver,
                                  features_for_check(shader), shader, true, error);
  if (node_renderer->programs.misses != compiled) node_renderer_offer_pause(node_renderer);
  return program;
}

static bool check_sources_and_uniforms(NodeRenderer *node_renderer, const Scene *scene,
                                       Error *error) {
  for (size_t i = 0; i < scene->resources.all.count && !node_renderer->interrupted; i++) {
    const Resource *resource = scene->resources.all.items[i];
    const Material *material =
        resource->kind == RESOURCE_MATERIAL ? (const Material *)resource : NULL;
    const Shader *shader = resource->kind == RESOURCE_SHADER ? (const Shader *)resource : NULL;
    if (material) shader = material->shader;
    if (!shader) continue;
    const Program *program = shader_checked_program(node_renderer, shader, error);
    if (!program || (material && !user_uniforms_check(&program->uniforms, scene, material, error)))
      return false;
  }
  return true;
}

static bool check_meshes(NodeRenderer *node_renderer, const Scene *scene, Error *error) {
  for (size_t i = 0; i < scene->batches.count && !node_renderer->interrupted; i++) {
    const Batch *batch = scene->batches.items[i];
    if (!batch_is_unbounded(batch) || batch->members.count == 0) continue;
    const Shader *shader = batch->appearance.material->shader;
    const Program *program = shader_checked_program(node_renderer, shader, error);
    if (!program ||
        !vertex_inputs_check(&program->inputs, shader, batch->appearance.mesh->geometry, error))
      return false;
  }
  return true;
}

bool shaders_check(NodeRenderer *node_renderer, const Scene *scene, Error *error) {
  return check_sources_and_uniforms(node_renderer, scene, error) &&
         check_meshes(node_renderer, scene, error);
}

// `material` may be NULL.
static void notice(NodeRenderer *node_renderer, const Material *material, bool is_effect, Map *told,
                   const Host *host) {
  if (!material || !material->shader) return;
  Error ignored;
  const Program *program = shader_checked_program(node_renderer, material->shader, &ignored);
  if (program) user_uniforms_notice_unset(&program->uniforms, material, is_effect, told, host);
}

void shaders_notice_unset(NodeRenderer *node_renderer, const Scene *scene, Map *told,
                          const Host *host) {
  const Offscreen *offscreen = &scene->offscreen;
  for (size_t i = 0; i < scene->batches.count; i++)
    notice(node_renderer, scene->batches.items[i]->appearance.material, false, told, host);
  for (size_t i = 0; i < offscreen->canvases.count; i++)
    notice(node_renderer, offscreen->canvases.items[i]->material, false, told, host);
  for (size_t i = 0; i < offscreen->effects.count; i++)
    notice(node_renderer, offscreen->effects.items[i].material, true, told, host);
}
