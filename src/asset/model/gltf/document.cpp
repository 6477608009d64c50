// The C side of tinygltf. That library refuses the buffers and accessors of compressed files, and
// takes a value of the wrong type for an absent one, so the JSON is checked and adjusted first.
#include "asset/model/gltf/document.h"

#include <algorithm>
#include <climits>
#include <stdexcept>

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

namespace {

using nlohmann::json;
using std::string;
using tinygltf::Value;

const char *const EXTENSIONS =
    " EXT_mesh_gpu_instancing EXT_meshopt_compression EXT_texture_webp KHR_draco_mesh_compression"
    " KHR_materials_emissive_strength KHR_materials_pbrSpecularGlossiness"
    " KHR_materials_transmission KHR_materials_unlit KHR_mesh_quantization KHR_texture_transform ";
const char *const UNUSED = " animations cameras extras max min specularGlossinessTexture ";
const char *const SIZES = " byteLength byteOffset byteStride count ";
const char *const INDICES =
    " buffer bufferView componentType index inverseBindMatrices magFilter"
    " material mesh minFilter sampler scene skin source texCoord wrapS wrapT ";
const char *const LISTS = " accessors baseColorFactor bufferViews buffers children emissiveFactor"
                          " images joints materials matrix meshes nodes primitives translation ";
const char *const OBJECTS = " KHR_texture_transform attributes baseColorTexture emissiveTexture"
                            " extensions pbrMetallicRoughness ";

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct AllocationFailure {}; // the error is set

[[noreturn]] void report_damage(const string &what) { throw Refusal("it is damaged: " + what); }

bool is_among(const string &word, const char *words) {
  return word.find(' ') == string::npos && std::strstr(words, (" " + word + " ").c_str());
}

void require_whole(const string &key, json &value, double least) {
  double number = value.is_number() ? value.get<double>() : NAN;
  if (!(number >= least && number <= INT_MAX) || number != std::floor(number))
    report_damage("'" + key + "' is not a whole number from 0 to 2147483647");
  value = number < 0 ? json(-1) : json(static_cast<unsigned>(number));
}

void check_member(const string &key, json &value) {
  if (is_among(key, LISTS) && !value.is_array()) report_damage("'" + key + "' is not a list");
  if (is_among(key, OBJECTS) && !value.is_object()) report_damage("'" + key + "' is not an object");
  if (is_among(key, SIZES)) require_whole(key, value, 0);
  if (is_among(key, INDICES) || (key == "indices" && !value.is_object()) ||
      (key == "mode" && value.is_number()))
    require_whole(key, value, -1);
  if (key == "baseColorFactor" && value.size() == 3) value.push_back(1);
  if (key == "baseColorFactor" && value.size() != 4) report_damage("a colour is not four numbers");
  if (key == "doubleSided" && value.is_number()) value = value.get<double>() != 0;
  bool lists_numbers = is_among(key, " baseColorFactor matrix rotation scale translation weights ");
  bool lists_indices = is_among(key, " attributes children joints nodes ");
  for (json &item : value) {
    if (lists_numbers && !item.is_number()) report_damage("'" + key + "' is not all numbers");
    if (lists_indices && !(key == "nodes" && item.is_object())) require_whole(key, item, 0);
  }
}

// Also drops what is not drawn, so that a fault there does no harm.
void check_values(json &value, bool names_extensions) {
  for (auto member = value.begin(); value.is_structured() && member != value.end();) {
    const string key = value.is_object() ? member.key() : "";
    if (value.is_object() && (member->is_null() || is_among(key, UNUSED) ||
                              (names_extensions && !is_among(key, EXTENSIONS)))) {
      member = value.erase(member);
      continue;
    }
    if (value.is_object()) check_member(key, *member);
    check_values(*member++, key == "extensions");
  }
}

void check_support(json &root, GltfDocument *document) {
  const json version = root["asset"].is_object() ? root["asset"]["version"] : json();
  const string text = version.is_string() ? version.get<string>() : version.dump();
  if (text[0] == '1' || (version.is_null() && root["meshes"].is_object()))
    throw Refusal("glTF 1.0 is not supported; convert it to glTF 2.0");
  if (!version.is_null() && text[0] != '2') throw Refusal("glTF " + text + " is not supported");
  for (const json &extension : root["extensionsRequired"]) {
    const string name = extension.is_string() ? extension.get<string>() : extension.dump();
    if (name == "KHR_lights_punctual") // Blender requires it whenever it exports a light
      document->requires_lights = true;
    else if (!is_among(name, EXTENSIONS))
      throw Refusal("it requires the extension " + name + ", which is not supported");
  }
}

const Value &member(const Value &object, const char *key) {
  static const Value NONE;
  return object.Has(key) ? object.Get(key) : NONE;
}

const Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
  static const Value NONE;
  auto found = extensions.find(name);
  return found == extensions.end() ? NONE : found->second;
}

int whole(const Value &value, int otherwise) {
  return value.IsInt() ? value.Get<int>() : otherwise;
}

double number(const Value &value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

std::vector<double> numbers(const Value &list) {
  std::vector<double> found;
  for (const Value &item : list.Get<Value::Array>()) found.push_back(number(item, 0));
  return found;
}

template <size_t COUNT>
void fill(float (&out)[COUNT], const std::vector<double> &given,
          std::initializer_list<float> otherwise) {
  if (!given.empty() && given.size() != COUNT)
    report_damage("a list has " + std::to_string(given.size()) + " numbers, where " +
                  std::to_string(COUNT) + " belong");
  std::copy(otherwise.begin(), otherwise.end(), out);
  std::copy(given.begin(), given.end(), out);
}

GltfTextureUse texture_use(int index, int set, const Value &transform) {
  GltfTextureUse use{index, {}};
  use.mapping.set = whole(member(transform, "texCoord"), set);
  use.mapping.rotation = static_cast<float>(number(member(transform, "rotation"), 0));
  fill(use.mapping.offset, numbers(member(transform, "offset")), {0, 0});
  fill(use.mapping.scale, numbers(member(transform, "scale")), {1, 1});
  return use;
}

template <class Info> GltfTextureUse texture_use(const Info &info) {
  return texture_use(info.index, info.texCoord,
                     extension(info.extensions, "KHR_texture_transform"));
}

// Copies what tinygltf has read into the allocator's memory. Each `convert` fills a zeroed `out`.
struct Converter {
  GltfAllocator allocator;
  Error *error;

  template <class Item> Item *allocate(size_t count) const {
    void *block = allocator.allocate(allocator.context, count, sizeof(Item), error);
    if (!block) throw AllocationFailure();
    return static_cast<Item *>(block);
  }

  const char *text(const string &given) const {
    return given.empty() ? "" : std::strcpy(allocate<char>(given.size() + 1), given.c_str());
  }

  template <class Given, class List> void list(const Given &given, List &out) const {
    if (given.empty()) return;
    out.items = allocate<std::remove_pointer_t<decltype(out.items)>>(given.size());
    for (const auto &item : given) convert(item, out.items[out.count++]);
  }

  static void convert(int given, int &out) { out = given; }
  static void convert(double given, float &out) { out = static_cast<float>(given); }

  void convert(const std::pair<const string, int> &given, GltfAttribute &out) const {
    out = {text(given.first), given.second};
  }

  void convert(const std::pair<const string, Value> &given, GltfAttribute &out) const {
    out = {text(given.first), whole(given.second, -1)};
  }

  void convert(const std::map<string, int> &given, GltfAttributes &out) const { list(given, out); }
  void convert(const tinygltf::Scene &given, GltfIndices &out) const { list(given.nodes, out); }

  void convert(const json &given, GltfSource &out) const {
    auto uri = given.find("uri"), view = given.find("bufferView");
    if (uri != given.end() && uri->is_string()) out.uri = text(uri->get_ref<const string &>());
    out.view = view == given.end() ? -1 : view->get<int>();
  }

  void convert(const tinygltf::BufferView &given, GltfView &out) const {
    out.range = {given.buffer, given.byteOffset, given.byteLength};
    out.stride = size_t(whole(given.extras, 0));
    const Value &meshopt = extension(given.extensions, "EXT_meshopt_compression");
    if (!meshopt.IsObject()) return;
    auto size = [&](const char *key) { return size_t(whole(member(meshopt, key), 0)); };
    out.range = {whole(member(meshopt, "buffer"), -1), size("byteOffset"), size("byteLength")};
    out.meshopt_stride = size("byteStride");
    out.meshopt_mode = text(member(meshopt, "mode").Get<string>());
    out.meshopt_filter = text(member(meshopt, "filter").Get<string>());
    out.meshopt_count = size("count");
  }

  static void convert(const tinygltf::Accessor &given, GltfAccessor &out) {
    out.array = {given.extras.IsBool() ? -1 : given.bufferView, given.byteOffset,
                 given.componentType};
    out.count = given.count;
    out.components = tinygltf::GetNumComponentsInType(uint32_t(given.type));
    out.normalized = given.normalized;
    if (!given.sparse.isSparse) return;
    const auto &indices = given.sparse.indices;
    const auto &values = given.sparse.values;
    out.sparse_count = size_t(given.sparse.count);
    out.sparse_indices = {indices.bufferView, size_t(indices.byteOffset), indices.componentType};
    out.sparse_values = {values.bufferView, size_t(values.byteOffset), given.componentType};
  }

  static void convert(const tinygltf::Texture &given, GltfTexture &out) {
    const Value &webp = extension(given.extensions, "EXT_texture_webp");
    out = {whole(member(webp, "source"), given.source), given.sampler};
  }

  static void convert(const tinygltf::Sampler &given, GltfSampler &out) {
    out = {given.magFilter, given.minFilter, given.wrapS, given.wrapT};
  }

  void convert(const tinygltf::Material &given, GltfMaterial &out) const {
    fill(out.color, given.pbrMetallicRoughness.baseColorFactor, {1, 1, 1, 1});
    out.color_texture = texture_use(given.pbrMetallicRoughness.baseColorTexture);
    out.metallic = float(given.pbrMetallicRoughness.metallicFactor);
    out.roughness = float(given.pbrMetallicRoughness.roughnessFactor);
    out.metallic_roughness_texture =
        texture_use(given.pbrMetallicRoughness.metallicRoughnessTexture);
    out.normal_texture = texture_use(given.normalTexture);
    out.normal_scale = float(given.normalTexture.scale);
    out.occlusion_texture = texture_use(given.occlusionTexture);
    out.occlusion_strength = float(given.occlusionTexture.strength);
    const Value &glossy = extension(given.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject()) {
      const Value &info = member(glossy, "diffuseTexture");
      out.metallic = 0;
      out.roughness = 1 - float(number(member(glossy, "glossinessFactor"), 0.5));
      out.metallic_roughness_texture.texture = -1;
      fill(out.color, numbers(member(glossy, "diffuseFactor")), {1, 1, 1, 1});
      out.color_texture =
          texture_use(whole(member(info, "index"), -1), whole(member(info, "texCoord"), 0),
                      member(member(info, "extensions"), "KHR_texture_transform"));
    }
    const Value &strong = extension(given.extensions, "KHR_materials_emissive_strength");
    fill(out.emissive, given.emissiveFactor, {0, 0, 0});
    for (float &part : out.emissive) part *= float(number(member(strong, "emissiveStrength"), 1));
    out.emissive_texture = texture_use(given.emissiveTexture);
    const Value &clear = extension(given.extensions, "KHR_materials_transmission");
    if (!member(clear, "transmissionTexture").IsObject())
      out.transmission = float(number(member(clear, "transmissionFactor"), 0));
    out.alpha_mode = text(given.alphaMode);
    out.alpha_cutoff = float(given.alphaCutoff);
    out.double_sided = given.doubleSided;
    out.unlit = given.extensions.count("KHR_materials_unlit") > 0;
  }

  void convert(const tinygltf::Primitive &given, GltfPrimitive &out) const {
    out.mode = given.mode;
    out.indices = given.indices;
    out.material = given.material;
    list(given.attributes, out.attributes);
    list(given.targets, out.targets);
    const Value &draco = extension(given.extensions, "KHR_draco_mesh_compression");
    out.draco_view = whole(member(draco, "bufferView"), -1);
    list(member(draco, "attributes").Get<Value::Object>(), out.draco_attributes);
  }

  void convert(const tinygltf::Mesh &given, GltfMesh &out) const {
    list(given.primitives, out.primitives);
    list(given.weights, out.weights);
  }

  void convert(const tinygltf::Node &given, GltfNode &out) const {
    out.name = text(given.name);
    out.mesh = given.mesh;
    out.skin = given.skin;
    list(given.children, out.children);
    out.has_matrix = !given.matrix.empty();
    fill(out.matrix, given.matrix, {});
    fill(out.translation, given.translation, {0, 0, 0});
    fill(out.rotation, given.rotation, {0, 0, 0, 1});
    fill(out.scale, given.scale, {1, 1, 1});
    list(given.weights, out.weights);
    const Value &instancing = extension(given.extensions, "EXT_mesh_gpu_instancing");
    list(member(instancing, "attributes").Get<Value::Object>(), out.instances);
  }

  void convert(const tinygltf::Skin &given, GltfSkin &out) const {
    list(given.joints, out.joints);
    out.inverse_binds = given.inverseBindMatrices;
  }
};

// tinygltf would read every buffer and image, refuse a stride that is no multiple of 4, and refuse
// indices that have no view. What it must not see travels in "extras".
string text_for_tinygltf(json root) {
  root.erase("buffers");
  root.erase("images");
  root.erase("extensions");
  for (json &view : root["bufferViews"]) {
    view["extras"] = view.value("byteStride", 0);
    view.erase("byteStride");
  }
  for (json &accessor : root["accessors"]) {
    if (accessor.value("bufferView", -1) >= 0) continue;
    accessor["bufferView"] = 0;
    accessor["extras"] = true;
  }
  return root.dump();
}

void parse(const char *text, size_t size, const Converter &converter, GltfDocument *document) {
  json root = json::parse(text, text + size);
  check_support(root, document);
  check_values(root, false);
  converter.list(root["buffers"], document->buffers);
  converter.list(root["images"], document->images);
  const string adjusted = text_for_tinygltf(std::move(root));
  tinygltf::Model model;
  string failure, warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &failure, &warning, adjusted.data(),
                                                unsigned(adjusted.size()), "",
                                                tinygltf::NO_REQUIRE)) {
    failure.erase(failure.find_last_not_of(".\n") + 1);
    report_damage(failure.substr(failure.rfind('\n') + 1)); // earlier lines were not fatal
  }
  converter.list(model.bufferViews, document->views);
  converter.list(model.accessors, document->accessors);
  converter.list(model.textures, document->textures);
  converter.list(model.samplers, document->samplers);
  converter.list(model.materials, document->materials);
  converter.list(model.meshes, document->meshes);
  converter.list(model.nodes, document->nodes);
  converter.list(model.skins, document->skins);
  converter.list(model.scenes, document->scenes);
  document->scene = model.defaultScene;
}

} // namespace

bool gltf_parse(const char *text, size_t size, GltfAllocator allocator, GltfDocument *document,
                Error *error) try {
  parse(text, size, {allocator, error}, document);
  return true;
} catch (const json::parse_error &failure) {
  const char *reason = std::strstr(failure.what(), "- ");
  error_set(error, FAULT_SCENE, "the JSON is damaged or cut off: %.200s",
            reason ? reason + 2 : failure.what());
  error->line = 1 + int(std::count(text, text + std::min(size, failure.byte - 1), '\n'));
  return false;
} catch (const Refusal &refusal) {
  return error_set(error, FAULT_SCENE, "%s", refusal.what());
} catch (const AllocationFailure &) {
  return false;
} catch (const std::bad_alloc &) {
  return error_set(error, FAULT_SYSTEM, "out of memory");
} catch (const std::exception &failure) {
  return error_set(error, FAULT_SCENE, "it is damaged: %s", failure.what());
}
