#include "render/offscreen/effects.h"

void effects_free(Effects *effects) {
  for (size_t i = 0; i < COUNT_OF(effects->steps); i++) target_free(&effects->steps[i]);
  target_free(&effects->original);
  target_free(&effects->depth);
  effects->in_use = false;
}

// The run of effects so far.
typedef struct {
  const EffectsContext *context;
  const ScenePass *pass;
  TargetShape shape; // of each result
  const Target *original, *picture;
  bool has_depth;
} Chain;

static bool fetch_depth(Chain *chain, Error *error) {
  Target *depth = &chain->context->effects->depth;
  TargetShape shape = {chain->shape.width, chain->shape.height, .format = TARGET_DEPTH};
  if (chain->has_depth) return true;
  if (!target_reshape(depth, shape, error)) return false;
  target_copy(chain->pass->target, depth);
  chain->has_depth = true;
  return true;
}

// Also fills in `previous`, if the shader has a use for it.
static const Target *choose_target(Chain *chain, const Effect *effect, EffectPictures *pictures,
                                   Error *error) {
  if (!effect_shader(effect)->reads_previous) {
    Target *steps = chain->context->effects->steps, *spare = &steps[chain->picture == steps];
    return target_reshape(spare, chain->shape, error) ? spare : NULL;
  }
  const Result *result =
      feedback_result(chain->context->feedback, effect->id, chain->shape, true, error);
  if (result) pictures->previous = result_past(result)->texture;
  return result ? result_newest(result) : NULL;
}

static bool run(Chain *chain, const Effect *effect, Error *error) {
  NodeRenderer *node_renderer = chain->context->node_renderer;
  const ScenePass *pass = chain->pass;
  const Shader *shader = effect_shader(effect);
  if (!shader || map_get(&node_renderer->endless_shaders, (uintptr_t)shader)) return true;
  error->fault = 0; // as a program that failed before leaves it
  const Program *program = programs_get(&node_renderer->programs, node_renderer->driver,
                                        effect_features(shader), shader, false, error);
  if (!program) return !error->fault;
  if (shader->reads_depth && !fetch_depth(chain, error)) return false;
  EffectPictures pictures = {chain->picture->texture, chain->original->texture,
                             .depth = chain->context->effects->depth.texture};
  const Target *target = choose_target(chain, effect, &pictures, error);
  if (!target) return false;
  if (!effect->material->blend)
    target_empty(target);
  else if (!sheet_copy(chain->context->sheet, node_renderer,
                       (Copy){COPY_EXACT, chain->picture, .to = target}, error))
    return false;
  glUseProgram(program->id);
  Color tint = effect->material->color;
  glUniform4f(program->at.tint, tint.r, tint.g, tint.b, tint.a);
  DrawFacts facts = {pass->scene,      glms_mat4_identity(),  pass->view,
                     pass->projection, scene_pass_size(pass), &pictures};
  user_uniforms_apply(&program->uniforms, effect->material, &facts, &node_renderer->textures);
  if (!sheet_draw(chain->context->sheet, node_renderer, program, effect->material, error))
    return false;
  chain->picture = target;
  return true;
}

bool effects_draw(void *effects_context, const ScenePass *pass, Error *error) {
  const EffectsContext *context = effects_context;
  NodeRenderer *node_renderer = context->node_renderer;
  const Target *target = pass->target;
  // With bytes, a picture that fades would leave a ghost where the steps round to nothing.
  TargetFormat format = node_renderer->driver->draws_floats ? TARGET_FLOAT : TARGET_BYTES;
  Chain chain = {context,
                 pass,
                 {target->shape.width, target->shape.height, .format = format, .is_flat = true},
                 .original = target};
  CopyKind kind = target->shape.keeps_alpha ? COPY_OTHER_ALPHA : COPY_EXACT;
  context->effects->in_use = true;
  target_resolve(target);
  if (target->shape.keeps_alpha) {
    chain.original = &context->effects->original;
    if (!target_reshape(&context->effects->original, chain.shape, error) ||
        !sheet_copy(context->sheet, node_renderer, (Copy){kind, target, .to = chain.original},
                    error))
      return false;
  }
  chain.picture = chain.original;
  bool done = true;
  const Offscreen *offscreen = &pass->scene->offscreen;
  for (size_t i = 0; i < offscreen->effects.count && !node_renderer_offer_pause(node_renderer);
       i++) {
    Error fault;
    if (run(&chain, &offscreen->effects.items[i], &fault)) continue;
    if (done) *error = fault;
    done = false;
  }
  if (chain.picture == chain.original) return done;
  return sheet_copy(context->sheet, node_renderer, (Copy){kind, chain.picture, .to = target},
                    error) &&
         done;
}
