#include "render/passes/loop_check.h"

#include "base/hash.h"
#include "glsl/diagnostics.h"
#include "scene/node/matrices.h"
#include "scene/scene.h"

// A material as something is drawn with it.
typedef struct {
  const Material *material; // NULL if nothing is
  NodeIndex node;
} Use;

// Gives the line of the loop that ran out, or 0, and sets the stage that it is in.
static int run_pixel(const Target *target, NodeRenderer *node_renderer, const Program *program,
                     const Scene *scene, Use use, ShaderStage *stage) {
  View view = scene_last_view(scene);
  DrawFacts facts = {scene, node_world_matrix(scene, use.node), view.view, view.projection,
                     .resolution = {{scene->width, scene->height}}};
  user_uniforms_apply(&program->uniforms, use.material, &facts, &node_renderer->textures);
  target_begin(target, 0, &(Color){0});
  driver_set_state((DrawState){0});
  glBindVertexArray(node_renderer->vertex_array);
  vertex_inputs_make_up(&program->inputs);
  glDrawArrays(GL_POINTS, 0, 1);
  uint8_t pixel[4] = {0};
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  *stage = pixel[2] ? STAGE_VERTEX : STAGE_FRAGMENT;
  return pixel[0] << 8 | pixel[1];
}

static bool check_use(LoopCheck *check, NodeRenderer *node_renderer, const Scene *scene, Use use,
                      Error *error) {
  const Shader *shader = use.material->shader;
  Error ignored; // that its guarded form does not compile is nothing to hold against a shader
  size_t compiled = node_renderer->programs.misses;
  const Program *program =
      programs_get(&node_renderer->programs, node_renderer->driver,
                   FEATURE_LOOP_CHECK | features_for_check(shader), shader, false, &ignored);
  if (!program) return true;
  if (!target_reshape(&check->target, (TargetShape){.width = 1, .height = 1}, error)) return false;
  glUseProgram(program->id);
  ShaderStage stage = STAGE_FRAGMENT;
  int line = run_pixel(&check->target, node_renderer, program, scene, use, &stage);
  if (node_renderer->programs.misses != compiled) node_renderer_offer_pause(node_renderer);
  const StageSource *source =
      &shader->description.stages[shader->description.is_surface ? STAGE_FRAGMENT : stage];
  if (line == 0 || !source->text) return true;
  error_set(error, FAULT_SCENE,
            "this loop, or one around it, may be endless: the shader's loops took over %d turns "
            "for one %s",
            node_renderer->driver->most_loop_turns, stage == STAGE_VERTEX ? "vertex" : "pixel");
  return glsl_locate(source, line, error);
}

static uint64_t inputs_key(const Scene *scene, const Material *material) {
  const Shader *shader = material->shader;
  uint64_t key = shader->hash;
  if (shader_reads(shader, READS_CLOCK)) key = hash_bytes(key, &scene->time, sizeof scene->time);
  if (shader_reads(shader, READS_POINTER))
    key = hash_bytes(key + scene->pointer.held, &scene->pointer.place, sizeof(vec2s));
  for (size_t i = 0; i < material->uniforms.count; i++) {
    const Uniform *uniform = &material->uniforms.items[i];
    key = hash_text(key + (uniform->texture ? uniform->texture->hash : 0), uniform->name);
    key = hash_bytes(key, uniform->numbers, uniform->count * sizeof(double));
  }
  return key;
}

static size_t use_count(const Scene *scene) {
  return scene->batches.count + scene->offscreen.canvases.count + scene->offscreen.effects.count;
}

// A canvas may show what is hidden.
static Use use_at(const Scene *scene, size_t index) {
  const Offscreen *offscreen = &scene->offscreen;
  if (index < offscreen->canvases.count)
    return (Use){offscreen->canvases.items[index]->material, NODE_ROOT};
  index -= offscreen->canvases.count;
  if (index < offscreen->effects.count)
    return (Use){offscreen->effects.items[index].material, NODE_ROOT};
  const Batch *batch = scene->batches.items[index - offscreen->effects.count];
  if (batch->members.count == 0 || (batch->appearance.hidden && offscreen->canvases.count == 0))
    return (Use){0};
  return (Use){batch->appearance.material, batch->members.items[0]};
}

bool loop_check_run(LoopCheck *check, NodeRenderer *node_renderer, const Scene *scene, Map *endless,
                    Error *error) {
  Map passed = {0};
  bool done = true;
  // Until its first frame, a script may not have set the uniforms that end its loops.
  for (size_t i = 0; i < use_count(scene) && scene->frame_count > 0 && !node_renderer->interrupted;
       i++) {
    Use use = use_at(scene, i);
    Shader *shader = use.material ? use.material->shader : NULL;
    if (!shader || !shader->has_loops || (endless && map_get(endless, (uintptr_t)shader))) continue;
    uint64_t key = inputs_key(scene, use.material);
    if (map_get(&check->passed, key) || map_get(&passed, key) ||
        check_use(check, node_renderer, scene, use, error)) {
      map_put(NULL, &passed, key, check); // failing which, it is only tried again
      continue;
    }
    done = false;
    if (endless && !map_put(NULL, endless, (uintptr_t)shader, shader)) budget_exceeded(NULL, error);
    if (error->fault == FAULT_SYSTEM) break;
  }
  map_free(&check->passed);
  check->passed = passed;
  return done;
}

void loop_check_free(LoopCheck *check) {
  target_free(&check->target);
  map_free(&check->passed);
}
