#include "render/offscreen/picture.h"

#include "scene/scene.h"

static bool shows_canvas(const Material *material) {
  bool shows = texture_canvas(material->texture) || texture_canvas(material->texture2);
  for (size_t i = 0; i < material->uniforms.count && !shows; i++)
    shows = texture_canvas(material->uniforms.items[i].texture);
  return shows;
}

// A shape that comes from a canvas may change while the scene does not.
static bool has_changing_shapes(const Scene *scene) {
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Material *material = scene->batches.items[i]->appearance.material;
    const Shader *shader = material->shader;
    if (shader && (shader->displaces || shader->discards) && shows_canvas(material)) return true;
  }
  return false;
}

bool picture_draw(Picture *picture, NodeRenderer *node_renderer, const Scene *scene,
                  const PictureExtras *extras, Error *error) {
  static const DrawList EMPTY_LIST = {0};
  static const PictureExtras NONE = {.list = &EMPTY_LIST};
  if (!extras) extras = &NONE;
  View view = scene_last_view(scene);
  ScenePass pass = {
      .scene = scene,
      .view = view.view,
      .projection = view.projection,
      .target = &picture->target,
      .pixel_ratio = (float)picture->target.shape.height / scene->height,
  };
  PictureParts parts = {&picture->transparency, extras->overlay, extras->list, &picture->bloom,
                        extras->filter};
  if (has_changing_shapes(scene)) shadows_forget(&picture->lighting.shadows);
  bool is_lit = picture->target.shape.format != TARGET_DEPTH;
  return (!is_lit || lighting_prepare(&picture->lighting, node_renderer, &pass, &scene->camera,
                                      &view, error)) &&
         scene_pass_draw(node_renderer, &pass, &parts, error);
}

void picture_free(Picture *picture) {
  target_free(&picture->target);
  lighting_free(&picture->lighting);
  bloom_free(&picture->bloom);
  transparency_free(&picture->transparency);
}
