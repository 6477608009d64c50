#include "render/passes/pictures.h"

#include "render/gpu/sky_textures.h"
#include "scene/node/appearance.h"

typedef struct {
  NodeRenderer *node_renderer;
  const Scene *scene;
  Error *error;
  bool failed;
} Upload;

static bool check_size(const Upload *upload, const Texture *texture) {
  const Image *image = texture->image;
  int largest = upload->node_renderer->driver->largest_texture;
  if (image->width <= largest && image->height <= largest) return true;
  error_set(upload->error, FAULT_SCENE,
            "this picture is %dx%d, and the graphics driver takes %d a side", image->width,
            image->height, largest);
  return scene_locate(upload->scene, texture->source, upload->error);
}

// `texture` may be NULL.
static void upload_as(Upload *upload, const Texture *texture, TextureForm form) {
  NodeRenderer *node_renderer = upload->node_renderer;
  if (!texture || node_renderer->interrupted) return;
  bool done = check_size(upload, texture), finished = false;
  Textures *textures = &node_renderer->textures;
  while (done && !finished) {
    done = form == TEXTURE_AS_SKY
               ? sky_textures_step(textures, texture, &finished, upload->error)
               : textures_upload_step(textures, texture, form, &finished, upload->error);
    finished = finished || node_renderer_offer_pause(node_renderer);
  }
  upload->failed |= !done;
}

static void upload_for_material(Upload *upload, const Material *material) {
  TextureForm colors = color_form_for(upload->scene, material);
  upload_as(upload, material->texture, colors);
  upload_as(upload, material->texture2, colors);
  if (material->shader && colors != TEXTURE_AS_WRITTEN) { // for a surface's own samplers
    upload_as(upload, material->texture, TEXTURE_AS_WRITTEN);
    upload_as(upload, material->texture2, TEXTURE_AS_WRITTEN);
  }
  upload_as(upload, material->maps[MAP_EMISSIVE], colors);
  for (MapKind map = MAP_NORMAL; map < MAP_COUNT && colors == TEXTURE_AS_LIGHT; map++)
    upload_as(upload, material->maps[map], TEXTURE_AS_WRITTEN);
  for (size_t i = 0; i < material->uniforms.count; i++)
    upload_as(upload, material->uniforms.items[i].texture, TEXTURE_AS_WRITTEN);
}

bool pictures_upload(NodeRenderer *node_renderer, const Scene *scene, Error *error) {
  Upload upload = {node_renderer, scene, .error = error};
  bool is_studio = scene->settings.look == LOOK_STUDIO;
  for (size_t i = 0; i < scene->resources.all.count; i++) {
    const Resource *resource = scene->resources.all.items[i];
    if (resource->kind == RESOURCE_MATERIAL)
      upload_for_material(&upload, (const Material *)resource);
    // With one form to choose from, those that the script has yet to use can be made ready too.
    if (resource->kind == RESOURCE_TEXTURE && !is_studio && !((const Texture *)resource)->of_model)
      upload_as(&upload, (const Texture *)resource, TEXTURE_AS_WRITTEN);
  }
  for (size_t i = 0; is_studio && i < scene->labels.count; i++) // a panel's is not lit
    upload_as(&upload, node_material(scene, scene->labels.items[i])->texture, TEXTURE_AS_WRITTEN);
  const Texture *sky = is_studio ? scene->settings.sky.picture : NULL;
  upload_as(&upload, sky, TEXTURE_AS_SKY);
  if (sky && !sky->image->radiance && !scene->settings.has_background)
    upload_as(&upload, sky, TEXTURE_AS_WRITTEN);
  return !upload.failed;
}
