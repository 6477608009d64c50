#include "render/lighting/lighting.h"

#include "render/passes/sky.h"

bool lighting_prepare(Lighting *lighting, NodeRenderer *node_renderer, ScenePass *pass,
                      const Camera *camera, const View *view, Error *error) {
  Lights *lights = &lighting->lights;
  const SkyTextures *sky = sky_textures_of(node_renderer, pass->scene);
  lights_gather(lights, pass->scene, view, sky ? sky->sun : (SkySun){0});
  lights->block.pixel_size =
      2 / (hypotf(pass->projection.m01, pass->projection.m11) * scene_pass_size(pass).y);
  pass->lights = lights;
  return shadows_draw(&lighting->shadows, node_renderer, pass, camera, view, lights, error) &&
         occlusion_draw(&lighting->occlusion, node_renderer, pass, lights, error);
}

void lighting_free(Lighting *lighting) {
  shadows_free(&lighting->shadows);
  occlusion_free(&lighting->occlusion);
}
