#include "render/passes/scene_pass.h"

#include "render/passes/sky.h"

// The std140 layout of the block in frame.glsl.
typedef struct {
  mat4s view_projection;
  vec4s eye;
  vec2s viewport;
  uint32_t whole_seconds;
  float part_second;
  vec3s sky_color;
  float exposure;
  SkyDiffuse sky_diffuse;
} FrameBlock;

// The one point that any projection, a script's own too, sees from: it lies at infinity for an
// orthographic one.
static vec4s eye_of(const ScenePass *pass) {
  vec4s eye = glms_vec4_negate(glms_mat4_inv(pass->projection).col[2]);
  eye = eye.w != 0 ? glms_vec4_divs(eye, eye.w) : glms_vec4(vector_unit(glms_vec3(eye)), 0);
  return glms_mat4_mulv(glms_mat4_inv(pass->view), eye);
}

static FrameBlock frame_block_of(NodeRenderer *node_renderer, const ScenePass *pass) {
  static const SkyDiffuse NO_DIFFUSE;
  const SkyTextures *sky = sky_textures_of(node_renderer, pass->scene);
  double time = scene_pose_time(pass->scene), whole = floor(time);
  return (FrameBlock){glms_mat4_mul(pass->projection, pass->view),
                      eye_of(pass),
                      scene_pass_size(pass),
                      (uint32_t)(int64_t)fmod(whole, 0x1p32),
                      (float)(time - whole),
                      color_to_linear(pass->scene->settings.sky.color),
                      pass->scene->settings.exposure,
                      sky ? sky->diffuse : NO_DIFFUSE};
}

static Features bind_lights(NodeRenderer *node_renderer, const ScenePass *pass) {
  if (!pass->lights) return 0;
  lights_bind(pass->lights, node_renderer->lights_block);
  Features features = pass->lights->features | sky_bind(node_renderer, pass->scene);
  return pass->glow ? features & ~FEATURE_OCCLUSION : features; // its map is for the full size
}

static void finish_picture(Drawing *drawing, const PictureParts *parts) {
  NodeRenderer *node_renderer = drawing->node_renderer;
  const Plan *plan = &node_renderer->plan;
  overlay_upload(parts->overlay, parts->list);
  const DepthSlice *rest =
      transparency_draw(parts->transparency, drawing, parts->overlay, parts->list);
  nodes_draw(drawing, (Span){plan->see_through.end, plan->draws.count});
  if (parts->bloom) bloom_draw(parts->bloom, drawing);
  Error error;
  if (parts->filter.draw && !parts->filter.draw(parts->filter.context, drawing->pass, &error))
    drawing_fail(drawing, &error);
  if (!overlay_draw(parts->overlay, node_renderer, drawing->pass->target,
                    parts->list->vertices.count, rest, &error))
    drawing_fail(drawing, &error);
  for (size_t i = 0; i < plan->draws.count; i++)
    node_renderer->drawn_nodes += plan->draws.items[i].span.end - plan->draws.items[i].span.first;
}

static bool draw(NodeRenderer *node_renderer, const ScenePass *pass, const PictureParts *parts,
                 Error *error) {
  FrameBlock block = frame_block_of(node_renderer, pass);
  vec2s size =
      node_renderer->warms_up ? (vec2s){{pass->scene->width, pass->scene->height}} : block.viewport;
  mat4s seen = pass->culling ? glms_mat4_mul(*pass->culling, pass->view) : block.view_projection;
  Drawing drawing = {
      .node_renderer = node_renderer,
      .pass = pass,
      .viewpoint = {pass->scene, frustum_of(seen), block.eye,
                    detail_scale(pass->view, pass->projection, size, pass->glow),
                    !parts && !pass->glow, node_renderer->warms_up, &node_renderer->endless_shaders,
                    pass->casters},
      .light_features = bind_lights(node_renderer, pass),
      .mirrors = glms_mat4_det(pass->projection) > 0,
      .error = error,
  };
  Color clear = pass->glow      ? COLOR_BLACK
                : pass->casters ? COLOR_WHITE
                                : sky_clear_color(pass->scene);
  target_begin(pass->target, pass->layer, pass->casters == CASTERS_VEIL_SHADES ? NULL : &clear);
  drawing.failed =
      !plan_build(&node_renderer->plan, &node_renderer->instances, &drawing.viewpoint, error);
  glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, node_renderer->frame_block);
  glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
  data_texture_bind(&node_renderer->instances.spaces, UNIT_SPACES);
  // Drawn last, the sky costs only the pixels that show it, but would cover what leaves no depth.
  // With samples, llvmpipe shades what is hidden too, so there it is spared the test.
  bool has_sky = parts || pass->glow;
  bool sky_is_first = node_renderer->plan.needs_sky_first ||
                      (node_renderer->driver->in_software && pass->target->shape.samples > 0);
  if (has_sky && sky_is_first) sky_draw(&drawing, GL_NONE);
  nodes_draw(&drawing, (Span){0, node_renderer->plan.see_through.first});
  if (has_sky && !sky_is_first) sky_draw(&drawing, GL_LEQUAL);
  if (pass->glow)
    nodes_draw(&drawing,
               (Span){node_renderer->plan.see_through.first, node_renderer->plan.draws.count});
  if (parts) finish_picture(&drawing, parts);
  return !drawing.failed;
}

static bool draw_glow(NodeRenderer *node_renderer, ScenePass pass, Bloom *bloom, Error *error) {
  if (!bloom_begin(bloom, pass.target->shape, error)) return false;
  pass.pixel_ratio *= (float)bloom->excess.shape.height / (float)pass.target->shape.height;
  pass.target = &bloom->excess;
  bool done = draw(node_renderer, &pass, NULL, error);
  return bloom_blur(bloom, node_renderer, error) && done;
}

bool scene_pass_draw(NodeRenderer *node_renderer, const ScenePass *pass, const PictureParts *parts,
                     Error *error) {
  if (!parts || !parts->bloom) return draw(node_renderer, pass, parts, error);
  LightBounds bounds;
  PictureParts used = *parts;
  ScenePass glow = *pass;
  glow.glow = &bounds;
  bool glows = bloom_is_due(node_renderer, pass, &bounds);
  bool done = !glows || draw_glow(node_renderer, glow, parts->bloom, error);
  if (!glows || !parts->bloom->sums[0].texture) used.bloom = NULL;
  return draw(node_renderer, pass, &used, error) && done;
}
