#include "export/glb/meshes.h"

#include "base/hash.h"
#include "export/glb/materials.h"
#include "scene/geometry/maps.h"
#include "scene/geometry/rounded_cube.h"
#include "scene/node/appearance.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

// MAP_UVS is the first of one for each MapKind.
typedef enum { POSITIONS, NORMALS, UVS, COLORS, TANGENTS, MAP_UVS } VertexField;

static const struct {
  const char *name;
  size_t width;
} FIELDS[] = {{"POSITION", 3}, {"NORMAL", 3}, {"TEXCOORD_0", 2}, {"COLOR_0", 4}, {"TANGENT", 4}};

// What a node and its material make of a geometry's vertices. It has no padding, so that it can be
// hashed.
typedef struct {
  Rounding rounding;
  float side; // -1 if only the backs show, which glTF gets as fronts
  vec2s tile;
  CellLayout layout;
} Fitting;

static Rounding node_rounding(const Scene *scene, NodeIndex node) {
  if (!node_mesh(scene, node)->geometry->rounded) return (Rounding){0};
  return rounding_of(node_local_matrix(scene, node), node_round(scene, node));
}

// The cells of an atlas cannot repeat.
static vec2s node_tile(const Scene *scene, NodeIndex node, const CellLayout *layout) {
  const float *tile = node_material(scene, node)->tile;
  return layout->counts[0] ? (vec2s){{1, 1}} : (vec2s){{tile[0], tile[1]}};
}

// glTF counts v from the top.
static vec4s from_top(vec2s uv) {
  return VEC4(isfinite(uv.x) ? uv.x : 0, isfinite(uv.y) ? 1 - uv.y : 0, 0, 0);
}

// Of unit length, and turned as the tiles are.
static vec4s tangent_of(const float given[4], vec2s tile) {
  vec3s way =
      vector_unit(glms_vec3_scale(VEC3(given[0], given[1], given[2]), copysignf(1, tile.x)));
  bool is_sound = glms_vec3_norm2(way) > 0.5F;
  return glms_vec4(is_sound ? way : VEC3(1, 0, 0), given[3] * tile.x * tile.y < 0 ? -1 : 1);
}

static vec4s field_of(const Geometry *geometry, size_t index, VertexField field,
                      const Fitting *fitting) {
  const Vertex fitted = rounding_vertex(&fitting->rounding, geometry, index), *vertex = &fitted;
  Color color = vertex->color;
  switch (field) {
  case POSITIONS: return glms_vec4(vertex->position, 0);
  case NORMALS: {
    vec3s normal = glms_vec3_scale(vector_unit(vertex->normal), fitting->side);
    return glms_vec3_eq(normal, 0) ? VEC4(0, 1, 0, 0) : glms_vec4(normal, 0);
  }
  case UVS:
    return from_top(glms_vec2_mul(cell_layout_uv(&fitting->layout, geometry, index, vertex->uv),
                                  fitting->tile));
  case TANGENTS: return tangent_of(geometry_tangents(geometry) + 4 * index, fitting->tile);
  case COLORS:
    return glms_vec4_clamp(
        VEC4(srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b), color.a), 0,
        1);
  default:
    return from_top(
        glms_vec2_mul(geometry_map_uvs(geometry, field - MAP_UVS)[index], fitting->tile));
  }
}

static long vertex_accessor(GlbWriter *writer, const Geometry *geometry, VertexField field,
                            const Fitting *fitting) {
  bool is_tiled = field == UVS || field >= TANGENTS;
  uint64_t key = hash_bytes(geometry->hash + field, fitting,
                            is_tiled ? sizeof *fitting : offsetof(Fitting, tile));
  long index = glb_find(writer, LIST_ACCESSORS, key);
  if (index != GLB_NONE) return index;
  size_t count = geometry->vertex_count, width = field < MAP_UVS ? FIELDS[field].width : 2;
  float *numbers = memory_zeroed(NULL, count * width * sizeof *numbers);
  writer->failed |= !numbers;
  if (!numbers) return GLB_NONE;
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < count; i++) {
    vec4s value = field_of(geometry, i, field, fitting);
    memcpy(numbers + i * width, value.raw, width * sizeof *numbers);
    box = box_include(box, glms_vec3(value));
  }
  long view = glb_add_view(writer, numbers, count * width * sizeof *numbers, GLB_FOR_VERTICES);
  memory_free(numbers);
  TextBuilder *json = glb_begin(writer, LIST_ACCESSORS, key, &index);
  text_add(json, "\"bufferView\":%ld,\"componentType\":%d,\"count\":%zu,\"type\":\"VEC%zu\"", view,
           FLOAT, count, width);
  if (field == POSITIONS) {
    json_add_numbers(json, "min", box.min.raw, 3);
    json_add_numbers(json, "max", box.max.raw, 3);
  }
  text_add(json, "}");
  return index;
}

static Indices indices_of(const Geometry *geometry, MeshPart part) {
  return (Indices[]){geometry->triangles, geometry->edges, geometry->lines, geometry->points}[part];
}

// A wireframe with no edges of its own is the sides of the triangles.
static size_t index_count(const Geometry *geometry, MeshPart part) {
  size_t count = indices_of(geometry, part).count;
  return part == PART_EDGES && count == 0 ? 2 * geometry->triangles.count : count;
}

static uint32_t index_at(const Geometry *geometry, MeshPart part, size_t i) {
  Indices given = indices_of(geometry, part);
  size_t side = i / 2;
  return given.count ? given.items[i]
                     : geometry->triangles.items[side - side % 3 + (side + i % 2) % 3];
}

static long index_accessor(GlbWriter *writer, const Geometry *geometry, MeshPart part,
                           bool reversed) {
  uint64_t key =
      hash_bytes(geometry->hash + MAP_UVS + MAP_COUNT + part, &reversed, sizeof reversed);
  long index = glb_find(writer, LIST_ACCESSORS, key);
  if (index != GLB_NONE) return index;
  bool is_short = geometry->vertex_count <= UINT16_MAX; // the last number means a break
  size_t count = index_count(geometry, part), size = is_short ? 2 : 4;
  uint8_t *bytes = memory_zeroed(NULL, count * size);
  writer->failed |= !bytes;
  if (!bytes) return GLB_NONE;
  for (size_t i = 0; i < count * size; i++)
    bytes[i] = (uint8_t)(index_at(geometry, part, reversed ? count - 1 - i / size : i / size) >>
                         8 * (i % size));
  long view = glb_add_view(writer, bytes, count * size, GLB_FOR_INDICES);
  memory_free(bytes);
  text_add(glb_begin(writer, LIST_ACCESSORS, key, &index),
           "\"bufferView\":%ld,\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"}", view,
           is_short ? UNSIGNED_SHORT : UNSIGNED_INT, count);
  return index;
}

static bool has_colors(const Geometry *geometry) {
  for (size_t i = 0; i < geometry->vertex_count; i++)
    if (!color_equal(geometry->vertices[i].color, COLOR_WHITE)) return true;
  return false;
}

// Whether mixing as light, and not as written, makes a difference that shows.
static bool has_steep_colors(const Geometry *geometry, MeshPart part) {
  size_t corners = part == PART_TRIANGLES ? 3 : 2, count = index_count(geometry, part);
  for (size_t i = 0; i < count && part != PART_POINTS && !geometry->linear_colors; i++) {
    Color a = geometry->vertices[index_at(geometry, part, i)].color;
    Color b = geometry->vertices[index_at(geometry, part, i - i % corners)].color;
    if (fmaxf(fabsf(a.r - b.r), fmaxf(fabsf(a.g - b.g), fabsf(a.b - b.b))) > 0.4F) return true;
  }
  return false;
}

static void add_primitive(GlbWriter *writer, TextBuilder *json, NodeIndex node, MeshPart part,
                          const GlbMaterial *material) {
  static const int MODES[PART_COUNT] = {4, 1, 1, 0};
  const Geometry *geometry = node_mesh(writer->scene, node)->geometry;
  const bool wanted[MAP_UVS] = {
      [POSITIONS] = true,
      [NORMALS] = part == PART_TRIANGLES,
      [UVS] = part == PART_TRIANGLES || material->has_picture,
      [TANGENTS] = material->has_tangents,
      [COLORS] = has_colors(geometry),
  };
  bool reversed = node_material(writer->scene, node)->cull == CULL_FRONT;
  Fitting fitting = {node_rounding(writer->scene, node), reversed ? -1 : 1,
                     node_tile(writer->scene, node, &material->layout), material->layout};
  if (material->layout.counts[0] && material_is_tiled(node_material(writer->scene, node)))
    glb_note_loss(writer, LOSS_TILED_ATLAS, writer->scene->details.items[node].source);
  if (wanted[COLORS] && has_steep_colors(geometry, part))
    glb_note_loss(writer, LOSS_GRADIENT, writer->scene->details.items[node].source);
  json_add_comma(json);
  text_add(json, "{\"attributes\":{");
  for (VertexField field = 0; field < MAP_UVS; field++) {
    if (!wanted[field]) continue;
    json_add_name(json, FIELDS[field].name);
    text_add(json, "%ld", vertex_accessor(writer, geometry, field, &fitting));
  }
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (material->uv_sets[map])
      text_add(json, ",\"TEXCOORD_%d\":%ld", material->uv_sets[map],
               vertex_accessor(writer, geometry, MAP_UVS + map, &fitting));
  text_add(json, "},\"indices\":%ld,\"material\":%ld,\"mode\":%d}",
           index_accessor(writer, geometry, part, reversed), material->index, MODES[part]);
}

// Axes are made wide and drawn on top by default, which nobody asked for.
static void note_losses(GlbWriter *writer, NodeIndex node, const bool drawn[PART_COUNT]) {
  const Scene *scene = writer->scene;
  const Material *material = node_material(scene, node);
  SourceLine source = scene->details.items[node].source;
  if (material->shader) glb_note_loss(writer, LOSS_SHADER, material->shader->description.source);
  if (scene->nodes.items[node].kind == NODE_AXES) return;
  if (((drawn[PART_EDGES] || drawn[PART_LINES]) && material->line_width != 1) ||
      (drawn[PART_POINTS] && material->point_size != 1))
    glb_note_loss(writer, LOSS_WIDTH, source);
  if (!material->depth_test || !scene->settings.depth_test)
    glb_note_loss(writer, LOSS_DEPTH_TEST, source);
  if (material->blend > BLEND_ALPHA || material->depth_write)
    glb_note_loss(writer, LOSS_DRAW_STATE, source);
}

long glb_mesh(GlbWriter *writer, NodeIndex node) {
  const Scene *scene = writer->scene;
  if (!node_mesh(scene, node)) return GLB_NONE;
  if (node_material(scene, node)->stencil.test) { // such as an outline, which would hide its node
    glb_note_loss(writer, LOSS_STENCIL, scene->details.items[node].source);
    return GLB_NONE;
  }
  const Geometry *geometry = node_mesh(scene, node)->geometry;
  bool is_wireframe = scene->settings.wireframe || node_material(scene, node)->wireframe;
  bool drawn[PART_COUNT];
  GlbMaterial materials[PART_COUNT];
  uint64_t key = geometry->hash;
  for (MeshPart part = 0; part < PART_COUNT; part++) {
    drawn[part] =
        part != (is_wireframe ? PART_TRIANGLES : PART_EDGES) && index_count(geometry, part);
    if (!drawn[part]) continue;
    materials[part] = glb_material(writer, node, part);
    key = hash_bytes(key + part, &materials[part].index, sizeof materials[part].index);
  }
  if (key == geometry->hash) return GLB_NONE;
  Rounding rounding = node_rounding(scene, node);
  key = hash_bytes(key + node_material(scene, node)->cull, &rounding, sizeof rounding);
  key = hash_bytes(key, node_material(scene, node)->tile, sizeof(float[2]));
  note_losses(writer, node, drawn);
  long index = glb_find(writer, LIST_MESHES, key);
  if (index != GLB_NONE) return index;
  TextBuilder *json = glb_begin(writer, LIST_MESHES, key, &index);
  text_add(json, "\"name\":\"%s\",\"primitives\":[",
           NODE_KIND_NAMES[scene->nodes.items[node].kind]);
  for (MeshPart part = 0; part < PART_COUNT; part++)
    if (drawn[part]) add_primitive(writer, json, node, part, &materials[part]);
  text_add(json, "]}");
  return index;
}
