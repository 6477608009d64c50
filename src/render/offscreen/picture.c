#include "render/offscreen/picture.h"

#include "scene/scene.h"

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
