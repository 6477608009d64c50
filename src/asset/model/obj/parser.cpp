#include "asset/model/obj/parser.h"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include <tiny_obj_loader.h>

namespace {

class StatementBuffer : public std::streambuf {
public:
  explicit StatementBuffer(const ObjHandlers &given) : handlers(given) {}

private:
  int_type underflow() override {
    const char *word = nullptr, *rest = nullptr;
    if (!handlers.next(handlers.context, &word, &rest)) return traits_type::eof();
    line.assign(word).append(" ").append(rest).append("\n");
    setg(line.data(), line.data(), line.data() + line.size());
    return traits_type::to_int_type(line[0]);
  }

  const ObjHandlers &handlers;
  std::string line;
};

struct Parse {
  const ObjHandlers &handlers;
  std::vector<ObjIndices> corners;
};

const ObjHandlers &handlers_of(void *parse) { return static_cast<Parse *>(parse)->handlers; }

void on_position(void *parse, float x, float y, float z, float w) {
  handlers_of(parse).position(handlers_of(parse).context, x, y, z, w);
}

void on_normal(void *parse, float x, float y, float z) {
  handlers_of(parse).normal(handlers_of(parse).context, x, y, z);
}

void on_uv(void *parse, float u, float v, float w) {
  handlers_of(parse).uv(handlers_of(parse).context, u, v, w);
}

void on_face(void *parse, tinyobj::index_t *given, int count) {
  std::vector<ObjIndices> &corners = static_cast<Parse *>(parse)->corners;
  corners.clear();
  for (int i = 0; i < count; i++)
    corners.push_back({given[i].vertex_index, given[i].normal_index, given[i].texcoord_index});
  handlers_of(parse).face(handlers_of(parse).context, corners.data(), corners.size());
}

void copy_map(const std::string &name, const tinyobj::texture_option_t &options, ObjMap *map) {
  std::snprintf(map->name, sizeof map->name, "%s", name.c_str());
  std::copy_n(options.scale, 2, map->scale);
  std::copy_n(options.origin_offset, 2, map->offset);
  map->clamped = options.clamp;
  map->channel = options.imfchan;
}

} // namespace

bool obj_parse_geometry(const ObjHandlers *handlers) try {
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = on_position;
  callbacks.normal_cb = on_normal;
  callbacks.texcoord_cb = on_uv;
  callbacks.index_cb = on_face;
  StatementBuffer buffer(*handlers);
  std::istream stream(&buffer);
  stream.exceptions(std::ios::badbit); // or a lack of memory would pass for the end of the file
  Parse parse{*handlers, {}};
  return tinyobj::LoadObjWithCallback(stream, callbacks, &parse);
} catch (...) {
  return false;
}

bool obj_parse_material(const char *text, ObjMaterial *material) try {
  std::istringstream stream(text);
  stream.exceptions(std::ios::badbit);
  std::map<std::string, int> names;
  std::vector<tinyobj::material_t> materials;
  tinyobj::LoadMtl(&names, &materials, &stream, nullptr, nullptr);
  const tinyobj::material_t &given = materials.at(0);
  std::copy_n(given.diffuse, 3, material->color);
  std::copy_n(given.emission, 3, material->emissive);
  material->opacity = given.dissolve;
  material->metallic = given.metallic;
  material->roughness = given.roughness;
  copy_map(given.diffuse_texname, given.diffuse_texopt, &material->color_map);
  copy_map(given.emissive_texname, given.emissive_texopt, &material->emissive_map);
  copy_map(given.alpha_texname, given.alpha_texopt, &material->opacity_map);
  return true;
} catch (...) {
  return false;
}
