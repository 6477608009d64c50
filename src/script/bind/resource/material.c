// Materials.
#include <assert.h>

#include "script/bind/resource/resource.h"

static void *self(lua_State *L) { return ref_self(L, CLASS_MATERIAL); }
static Material *material_of(lua_State *L) { return self(L); }

static void *find_texture(lua_State *L) { return material_of(L)->texture; }
static void *find_texture2(lua_State *L) { return material_of(L)->texture2; }
static void *find_shader(lua_State *L) { return material_of(L)->shader; }

static void get_texture(lua_State *L) { ref_push(L, CLASS_TEXTURE, find_texture); }
static void get_texture2(lua_State *L) { ref_push(L, CLASS_TEXTURE, find_texture2); }
static void get_shader(lua_State *L) { ref_push(L, CLASS_SHADER, find_shader); }

static void set_picture(lua_State *L, Arg value, Texture **field) {
  Texture *texture = read_texture(L, value);
  *field = resource_exchange(L, *field, texture);
}

static void set_texture(lua_State *L, Arg value) {
  set_picture(L, value, &material_of(L)->texture);
}
static void set_texture2(lua_State *L, Arg value) {
  set_picture(L, value, &material_of(L)->texture2);
}

void materials_load_deferred_maps(lua_State *L) {
  const ScriptSetup *setup = &script_of(L)->setup;
  vm_check(L, assets_finish_models(setup->assets, setup->host, setup->scene, vm_error(L)));
}

static void get_map(lua_State *L, MapKind map, void *(*find)(lua_State *L)) {
  const Texture *texture = material_of(L)->maps[map];
  if (texture && !texture->image) materials_load_deferred_maps(L);
  ref_push(L, CLASS_TEXTURE, find);
}

#define MAP_ACCESSORS(name, map)                                                                   \
  static void *find_##name(lua_State *L) { return material_of(L)->maps[map]; }                     \
  static void get_##name(lua_State *L) { get_map(L, map, find_##name); }                           \
  static void set_##name(lua_State *L, Arg value) {                                                \
    set_picture(L, value, &material_of(L)->maps[map]);                                             \
  }

#define MAP_MEMBER(name, map)                                                                      \
  {#name, .get = get_##name, .set = set_##name, .offset = offsetof(Material, maps[map]),           \
   .size = sizeof(void *)},

#define MAPS(ROW)                                                                                  \
  ROW(emissive_map, MAP_EMISSIVE)                                                                  \
  ROW(normal_map, MAP_NORMAL)                                                                      \
  ROW(metallic_roughness_map, MAP_METALLIC_ROUGHNESS)                                              \
  ROW(occlusion_map, MAP_OCCLUSION)

MAPS(MAP_ACCESSORS)

static void set_shader(lua_State *L, Arg value) {
  Shader *shader = lua_isnil(L, value.index) ? NULL : ref_read(L, value, CLASS_SHADER);
  Material *material = self(L);
  if (material->shader == shader) return;
  material->shader = resource_exchange(L, material->shader, shader);
  for (size_t i = 0; i < material->uniforms.count; i++)
    uniform_check_name(L, material, &material->uniforms.items[i]);
}

// It reads as one number if that says all.
static void get_tile(lua_State *L) {
  const float *tile = material_of(L)->tile;
  if (tile[0] == tile[1]) {
    push_float(L, tile[0]);
    return;
  }
  refuse_changing_copy(L, "tile", "write material.tile = {u, v}");
  lua_createtable(L, 2, 0);
  for (int i = 0; i < 2; i++) {
    push_float(L, tile[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

static void set_tile(lua_State *L, Arg value) {
  static const Tuple COUNTS = {2, 2, {"u", "v"}, "a number or {u, v}", .closed = true};
  double parts[2];
  if (lua_type(L, value.index) == LUA_TNUMBER)
    parts[0] = parts[1] = read_number(L, value);
  else
    read_tuple(L, value, &COUNTS, parts);
  const float tile[] = {(float)parts[0], (float)parts[1]};
  if (tile[0] == 0 || tile[1] == 0) arg_fail(L, value, "cannot be 0; 1 shows a texture once");
  field_store(L, material_of(L)->tile, tile, sizeof tile);
}

static int construct(lua_State *L) {
  limit_arguments(L, 1, "material(options)");
  lua_settop(L, 1);
  refs_make_room(L, sizeof(Material));
  ref_create(L, CLASS_MATERIAL);
  ref_adopt(L, material_create(&scene_of(L)->resources, vm_error(L)));
  lua_insert(L, 1);
  named_args_apply(L, CLASS_MATERIAL, NULL);
  lua_settop(L, 1);
  return 1;
}

#define NUMBER_MEMBER(name, preset, least, most, optional, refusal)                                \
  {#name, FIELD(self, Material, name), .range = &(const Range){least, most, refusal}},

#define RESOURCE_MEMBER(name)                                                                      \
  {                                                                                                \
#name, .get = get_##name, .set = set_##name, .offset = offsetof(Material, name),               \
           .size = sizeof(void *)                                                                  \
  }

// clang-format off
#define STATE_MEMBER(name)                                                                         \
  {#name, .get = material_get_##name, .set = material_set_##name,                                  \
   .offset = offsetof(Material, name), .size = sizeof(((Material *)0)->name)}
// clang-format on

const Member MATERIAL_MEMBERS[] = {
    {"color", FIELD(self, Material, color)},
    {"emissive", FIELD(self, Material, emissive)},
    RESOURCE_MEMBER(texture),
    RESOURCE_MEMBER(texture2),
    {"tile", .get = get_tile, .set = set_tile, .offset = offsetof(Material, tile),
     .size = sizeof(float[2])},
    {"unlit", FIELD(self, Material, unlit)},
    {"wireframe", FIELD(self, Material, wireframe)},
    {"double_sided", FIELD(self, Material, double_sided)},
    {"depth_test", FIELD(self, Material, depth_test)},
    STATE_MEMBER(depth_write),
    STATE_MEMBER(cull),
    STATE_MEMBER(blend),
    STATE_MEMBER(stencil),
    RESOURCE_MEMBER(shader),
    {"uniforms", .get = uniforms_get, .set = uniforms_set},
    MAPS(MAP_MEMBER) // each of these ends with its comma
    MATERIAL_NUMBERS(NUMBER_MEMBER){0},
};

// As for any object, but the materials that follow this one must hear of it.
static int assign(lua_State *L) {
  Scene *scene = scene_of(L);
  uint64_t edits = scene->edits;
  uint32_t bit = 1U << (object_assign(L, CLASS_MATERIAL) - MATERIAL_MEMBERS);
  Material *material = self(L);
  if (scene->edits != edits || (material->partial && !(material->assigned & bit)))
    scene->resources.edits++;
  material->assigned |= bit;
  return 0;
}

static_assert(COUNT_OF(MATERIAL_MEMBERS) <= 32, "each needs a bit of `assigned`");

static const luaL_Reg METAMETHODS[] = {{"__gc", ref_collect}, {"__newindex", assign}, {0}};

const Class MATERIAL_CLASS = {CLASS_MATERIAL,
                              "material",
                              .members = {MATERIAL_MEMBERS},
                              .metamethods = METAMETHODS,
                              .globals = {{"material", construct}},
                              .hint = "; a shader's own values go in its uniforms"};
