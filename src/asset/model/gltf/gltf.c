// Finds the JSON in the file, and makes sure that it is safe to parse.
#include "asset/model/gltf/gltf.h"

#include <string.h>

#include "asset/model/gltf/material.h"
#include "asset/model/gltf/nodes.h"
#include "base/path.h"
#include "base/text.h"

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, MOST_NESTING = 200 };

// About what the parsers take, in bytes.
enum { COST_OF_OBJECT = 1024, COST_OF_VALUE = 64, COST_OF_BYTE = 3 };

typedef struct {
  char *text;
  size_t size;
} Json;

static size_t size_at(const char *bytes) {
  uint32_t size = 0;
  memcpy(&size, bytes, sizeof size);
  return size;
}

static bool report_cut_off(const Import *import, Error *error) {
  return error_set(error, FAULT_SCENE, "it is cut off, or is no %s file",
                   path_has_extension(import->path, ".glb") ? ".glb" : ".gltf");
}

static bool split_glb(Gltf *gltf, const Bytes *file, Json *json, Error *error) {
  if (file->count < GLB_HEADER_SIZE) return report_cut_off(gltf->import, error);
  if (size_at(file->items + 4) == 1)
    return error_set(error, FAULT_SCENE, "glTF 1.0 is not supported; convert it to glTF 2.0");
  if (size_at(file->items + 8) > file->count) return report_cut_off(gltf->import, error);
  size_t offset = GLB_HEADER_SIZE;
  while (offset + CHUNK_HEADER_SIZE <= file->count && !gltf->binary_chunk.bytes) {
    char *chunk = file->items + offset, *content = chunk + CHUNK_HEADER_SIZE;
    size_t size = size_at(chunk);
    if (size > file->count - offset - CHUNK_HEADER_SIZE) break;
    if (!json->text && !memcmp(chunk + 4, "JSON", 4)) *json = (Json){content, size};
    if (!memcmp(chunk + 4, "BIN", 4)) gltf->binary_chunk = (GltfBytes){(uint8_t *)content, size};
    offset += CHUNK_HEADER_SIZE + size;
    // Chunks are padded to four bytes, though not by all exporters, and not all count the padding.
    size_t padded = (offset + 3) / 4 * 4;
    if (padded + CHUNK_HEADER_SIZE <= file->count && !memcmp(file->items + padded + 4, "BIN", 4))
      offset = padded;
  }
  return json->text || report_cut_off(gltf->import, error);
}

// Gives the place of the closing quote. Some exporters write names in an old code page, which the
// parser would refuse, so bytes that are not UTF-8 become question marks.
static size_t pass_string(Json json, size_t i) {
  for (i++; i < json.size && json.text[i] != '"'; i++) {
    if (json.text[i] == '\\') {
      i++;
    } else if ((uint8_t)json.text[i] >= 0x80) {
      const char *end = json.text + i;
      if (text_next(&end) == 0xFFFD)
        json.text[i] = '?';
      else
        i = (size_t)(end - json.text) - 1;
    }
  }
  return i;
}

// The parsers recurse, and take memory that no budget sees.
static bool check_json(const Import *import, Json json, Error *error) {
  uint64_t cost = (uint64_t)json.size * COST_OF_BYTE;
  int depth = 0;
  for (size_t i = 0; i < json.size; i++) {
    char c = json.text[i];
    if (c == '"') i = pass_string(json, i);
    depth += (c == '{' || c == '[') - (c == '}' || c == ']');
    cost += (c == '{') * COST_OF_OBJECT + (c == ',' || c == '[') * COST_OF_VALUE;
    if (depth > MOST_NESTING)
      return gltf_damaged(error, "its JSON nests more than %d deep", MOST_NESTING);
  }
  return cost <= budget_left(&import->scratch) || import_out_of_memory(error);
}

static void *allocate(void *import, size_t count, size_t item_size, Error *error) {
  return import_allocate_lasting(import, count, item_size, error);
}

static bool parse(Gltf *gltf, ImportFile *file, Error *error) {
  Import *import = gltf->import;
  Json json = {0};
  // By its content, since the two kinds of file often get each other's name.
  bool is_binary = !strncmp(file->bytes.items, "glTF", 4);
  if (is_binary) {
    if (!split_glb(gltf, &file->bytes, &json, error)) return false;
  } else {
    if (!import_decode_text(import, file, error)) return false;
    json = (Json){file->bytes.items, file->bytes.count};
    if (json.text[strspn(json.text, " \t\r\n")] != '{') return report_cut_off(import, error);
  }
  if (!check_json(import, json, error)) return false;
  if (gltf_parse(json.text, json.size, (GltfAllocator){import, allocate}, &gltf->document, error))
    return true;
  if (is_binary) error->line = 0;
  return error->line && import_blame_line(file, error->line, error);
}

bool gltf_import(Import *import, ImportFile *file, Error *error) {
  Gltf gltf = {.import = import};
  if (!parse(&gltf, file, error) || !gltf_begin(&gltf, error)) return false;
  if (import->content == MODEL_FINISH) return gltf_add_finish(&gltf, error);
  if (gltf.document.requires_lights)
    import_notice(import, import->path, 0, "its lights are left out; add your own with light {}");
  return gltf_add_scene(&gltf, error);
}
