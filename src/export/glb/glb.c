#include "export/glb/glb.h"

#include <string.h>

#include "export/glb/lights_and_camera.h"
#include "export/glb/nodes.h"

static const char *const LOSS_TEXTS[LOSS_COUNT] = {
    [LOSS_HIDDEN] = "glTF cannot hide a node, so this hidden one is left out",
    [LOSS_LABEL] = "glTF has no text, so this label becomes an empty node",
    [LOSS_PANEL] = "glTF has no screen, so this panel becomes an empty node",
    [LOSS_SHADER] = "glTF has no shaders, so what uses this one has its plain colour and shape",
    [LOSS_WIDTH] = "glTF has no line_width or point_size, so the viewer chooses them for this node",
    [LOSS_DEPTH_TEST] = "glTF always tests depth, so other things may hide this node",
    [LOSS_GRADIENT] = "glTF mixes vertex colours as light, so this mesh's gradients look brighter",
    [LOSS_UNLIT_GLOW] = "in glTF a textured unlit surface cannot emit, so this node does not",
    [LOSS_SECOND_WRAP] =
        "this node's two textures become one picture, which wraps as the first does",
    [LOSS_TILED_ATLAS] = "glTF cannot repeat a cell of an atlas, so this cube shows each once",
    [LOSS_CANVAS] = "glTF has no canvases, so what shows this one has its plain colour",
    [LOSS_EFFECT] = "glTF has no effects, so this one is left out",
    [LOSS_DRAW_STATE] =
        "glTF has no depth_write, and blends only by alpha, so this node is drawn as usual",
    [LOSS_STENCIL] = "glTF has no stencil, so this node, which shows only through one, is left out",
    [LOSS_LENS] = "glTF cannot hold this projection_matrix, so the camera has its ordinary lens",
};

static void print_losses(const GlbWriter *writer, FILE *notices) {
  for (int kind = 0; kind < LOSS_COUNT; kind++) {
    const Loss *loss = &writer->losses[kind];
    if (!loss->count) continue;
    Error notice;
    error_set(&notice, FAULT_SCENE, "%s", LOSS_TEXTS[kind]);
    if (loss->count > 1)
      error_set(&notice, FAULT_SCENE, "%s (and %zu more like it)", notice.message, loss->count - 1);
    scene_locate(writer->scene, loss->first, &notice);
    error_print(&notice, notices);
  }
}

// glTF allows no empty list.
static void add_list(TextBuilder *json, const char *name, const TextBuilder *items) {
  json->failed |= items->failed;
  if (!items->bytes.count) return;
  json_add_name(json, name);
  json->failed |= !bytes_append_text(NULL, &json->bytes, "[") ||
                  !bytes_append(NULL, &json->bytes, items->bytes.items, items->bytes.count) ||
                  !bytes_append_text(NULL, &json->bytes, "]");
}

static void add_extensions(const GlbWriter *writer, TextBuilder *json) {
  const List *lights = &writer->lists[LIST_LIGHTS];
  const char *const used[] = {lights->count ? "KHR_lights_punctual" : NULL,
                              writer->uses_emissive_strength ? "KHR_materials_emissive_strength"
                                                             : NULL,
                              writer->uses_unlit ? "KHR_materials_unlit" : NULL};
  TextBuilder names = {0};
  for (size_t i = 0; i < COUNT_OF(used); i++) {
    if (!used[i]) continue;
    json_add_comma(&names);
    json_add_string(&names, used[i]);
  }
  add_list(json, "extensionsUsed", &names);
  array_free(&names.bytes);
  if (!lights->count) return;
  text_add(json, ",\"extensions\":{\"KHR_lights_punctual\":{");
  add_list(json, "lights", &lights->items);
  text_add(json, "}}");
}

static void add_document(GlbWriter *writer, const char *name, TextBuilder *json) {
  static const char *const LIST_NAMES[] = {"nodes",     "meshes",      "materials",
                                           "textures",  "images",      "samplers",
                                           "accessors", "bufferViews", "cameras"};
  _Static_assert(COUNT_OF(LIST_NAMES) == LIST_LIGHTS, "the lights are part of an extension");
  TextBuilder roots = {0};
  glb_add_children(writer, NODE_ROOT, &roots);
  json_add_comma(&roots);
  text_add(&roots, "%ld", glb_camera(writer));
  long sun = glb_default_sun(writer);
  if (sun != GLB_NONE) text_add(&roots, ",%ld", sun);
  text_add(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Mooncube " MOONCUBE_VERSION
                 "\"},\"scene\":0,\"scenes\":[{\"name\":");
  json_add_string(json, name);
  add_list(json, "nodes", &roots);
  array_free(&roots.bytes);
  text_add(json, "}]");
  for (size_t i = 0; i < COUNT_OF(LIST_NAMES); i++)
    add_list(json, LIST_NAMES[i], &writer->lists[i].items);
  add_extensions(writer, json);
  if (writer->binary.count)
    text_add(json, ",\"buffers\":[{\"byteLength\":%zu}]", writer->binary.count);
  text_add(json, "}%*s", (int)(3 - json->bytes.count % 4), "");
}

static bool add_number(Bytes *glb, size_t number) {
  const uint8_t bytes[] = {number & 0xFF, number >> 8 & 0xFF, number >> 16 & 0xFF,
                           number >> 24 & 0xFF};
  return bytes_append(NULL, glb, bytes, sizeof bytes);
}

static bool add_chunk(Bytes *glb, const char type[4], const Bytes *content) {
  return !content->count || (add_number(glb, content->count) && bytes_append(NULL, glb, type, 4) &&
                             bytes_append(NULL, glb, content->items, content->count));
}

static bool pack(const Bytes *json, const Bytes *binary, Bytes *glb, Error *error) {
  enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, VERSION = 2 };
  uint64_t size = (uint64_t)HEADER_SIZE + CHUNK_HEADER_SIZE + json->count + binary->count +
                  (binary->count ? CHUNK_HEADER_SIZE : 0);
  if (size > UINT32_MAX)
    return error_set(error, FAULT_SCENE, "this scene needs more than the 4 GiB that a .glb holds");
  return (bytes_append_text(NULL, glb, "glTF") && add_number(glb, VERSION) &&
          add_number(glb, (size_t)size) && add_chunk(glb, "JSON", json) &&
          add_chunk(glb, "BIN", binary)) ||
         budget_exceeded(NULL, error);
}

static void note_offscreen_losses(GlbWriter *writer) {
  const Offscreen *offscreen = &writer->scene->offscreen;
  for (size_t i = 0; i < offscreen->canvases.count; i++)
    glb_note_loss(writer, LOSS_CANVAS, offscreen->canvases.items[i]->texture.source);
  for (size_t i = 0; i < offscreen->effects.count; i++)
    glb_note_loss(writer, LOSS_EFFECT, offscreen->effects.items[i].source);
}

bool glb_write(Scene *scene, const char *name, Bytes *glb, FILE *notices, Error *error) {
  GlbWriter writer = {.scene = scene};
  TextBuilder json = {0};
  scene_refresh(scene);
  add_document(&writer, name, &json);
  note_offscreen_losses(&writer);
  bool done = writer.failed || json.failed ? budget_exceeded(NULL, error)
                                           : pack(&json.bytes, &writer.binary, glb, error);
  if (done) print_losses(&writer, notices);
  array_free(&json.bytes);
  glb_writer_free(&writer);
  return done;
}
