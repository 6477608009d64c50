// Textures, from files, from functions, and from the six faces of a cube.
#include <string.h>

#include "base/hash.h"
#include "script/bind/resource/resource.h"
#include "script/sandbox/sandbox.h"

static const char *const FILTERS[] = {"linear", "nearest", NULL};
static const char *const WRAPS[] = {"repeat", "clamp", "mirror", NULL};

// The last three are how to sample, which is all that a file's texture takes.
enum { NAMED_WIDTH, NAMED_HEIGHT, NAMED_PIXEL, NAMED_FACES, NAMED_SAMPLING };
static const char *const ARG_NAMES[] = {"width",  "height", "pixel",   "faces",
                                        "filter", "wrap",   "mipmaps", NULL};

static void *self(lua_State *L) { return ref_self(L, CLASS_TEXTURE); }

Sampling read_sampling(lua_State *L, int first, Sampling sampling) {
  if (!lua_isnil(L, first)) sampling.filter = read_choice(L, ARG(first, "filter"), FILTERS);
  if (!lua_isnil(L, first + 1))
    sampling.wrap = sampling.wrap_v = read_choice(L, ARG(first + 1, "wrap"), WRAPS);
  if (!lua_isnil(L, first + 2)) sampling.mipmaps = read_flag(L, ARG(first + 2, "mipmaps"));
  return sampling;
}

// Takes over the reference to `image`, for the empty ref on top of the stack.
static void adopt_image(lua_State *L, Image *image, Sampling sampling) {
  vm_check(L, image);
  Texture *texture =
      texture_create(&scene_of(L)->resources, image, sampling, vm_source(L), vm_error(L));
  image_release(image);
  ref_adopt(L, texture);
}

static void push_loaded(lua_State *L, const char *path, Sampling sampling) {
  const ScriptSetup *setup = &script_of(L)->setup;
  ref_create(L, CLASS_TEXTURE);
  size_t memory = budget_left(setup->scene->budget);
  adopt_image(L, assets_image(setup->assets, setup->host, path, memory, vm_error(L)), sampling);
}

static void push_from_file(lua_State *L, int index, Sampling sampling) {
  Path path;
  sandbox_path(L, index, &path);
  uint64_t seed = 1 + sampling.mipmaps + 2 * sampling.filter + 4 * sampling.wrap;
  lua_Integer key = (lua_Integer)hash_text(seed, path.text);
  int loaded = push_table(L, TABLE_LOADED);
  if (lua_rawgeti(L, loaded, key) == LUA_TNIL) {
    push_loaded(L, path.text, sampling);
    lua_pushvalue(L, -1);
    lua_rawseti(L, loaded, key);
  }
  lua_replace(L, loaded);
  lua_settop(L, loaded);
}

Texture *read_any_texture(lua_State *L, Arg arg) {
  if (lua_isnil(L, arg.index)) return NULL;
  if (lua_type(L, arg.index) == LUA_TSTRING) {
    push_from_file(L, arg.index, SAMPLING_DEFAULT);
    lua_replace(L, arg.index);
  }
  if (!object_test(L, arg.index, CLASS_TEXTURE))
    arg_refuse(L, arg, "a texture or a picture's path");
  return ref_read(L, arg, CLASS_TEXTURE);
}

Texture *read_texture(lua_State *L, Arg arg) {
  Texture *texture = read_any_texture(L, arg);
  if (texture && texture_is_cube_map(texture))
    arg_fail(L, arg,
             "must be one picture; a cube map is for a samplerCube, in a material's uniforms");
  return texture;
}

// The texture's ref holds that material, so the two are collected together.
Material *read_texture_material(lua_State *L, Arg arg) {
  if (!read_texture(L, arg)) return NULL;
  if (lua_getiuservalue(L, arg.index, 1) == LUA_TNIL) {
    lua_pop(L, 1);
    ref_create(L, CLASS_MATERIAL);
    Texture *texture = read_texture(L, arg);
    Material *material = material_create(&scene_of(L)->resources, vm_error(L));
    ref_adopt(L, material);
    material->texture = resource_retain(texture);
    material->implicit = true;
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, arg.index, 1);
  }
  Material *material = ref_read(L, ARG(lua_gettop(L), arg.name), CLASS_MATERIAL);
  lua_pop(L, 1);
  return material;
}

// A colour in any form, its parts as separate results, or one number for a grey.
static Color read_pixel(lua_State *L, int first) {
  Arg arg = ARG(first, "what pixel returns");
  bool whole = lua_type(L, first) != LUA_TNUMBER;
  if (!lua_isnil(L, first + (whole ? 1 : 4)))
    vm_fail(L, "pixel must return one color, or up to four numbers, and nothing more");
  if (whole) return read_color(L, arg);
  bool grey = lua_isnil(L, first + 1) && lua_isnil(L, first + 2);
  float parts[4] = {0, 0, 0, 1};
  for (int i = 0; i < (lua_isnil(L, first + 3) ? 3 : 4); i++) {
    arg.index = grey ? first : first + i;
    parts[i] = read_color_part(L, arg, read_number(L, arg));
  }
  return (Color){parts[0], parts[1], parts[2], parts[3]};
}

static void paint(lua_State *L, int function, int width, int height, uint8_t *pixels) {
  int top = lua_gettop(L);
  for (int y = 0; y < height; y++) {
    vm_poll(L);
    for (int x = 0; x < width; x++) {
      lua_pushvalue(L, function);
      lua_pushinteger(L, x);
      lua_pushinteger(L, y);
      lua_call(L, 2, 5);
      color_to_bytes(read_pixel(L, top + 1), pixels + 4 * ((size_t)y * width + x));
      lua_settop(L, top);
    }
  }
}

static void push_computed(lua_State *L, int args, Sampling sampling) {
  int width = read_integer(L, ARG(args + NAMED_WIDTH, "width"), 1, IMAGE_LARGEST_SIDE);
  int height = read_integer(L, ARG(args + NAMED_HEIGHT, "height"), 1, IMAGE_LARGEST_SIDE);
  read_function(L, ARG(args + NAMED_PIXEL, "pixel"));

  // The script may raise at any pixel, so it paints on memory that Lua owns, which is then copied.
  const Budget *budget = scene_of(L)->budget;
  size_t size = (size_t)width * (size_t)height * 4;
  refs_make_room(L, size);
  vm_check(L, image_fits(width, height, budget_left(budget) / 2, vm_error(L)));
  uint8_t *pixels = lua_newuserdatauv(L, size, 0);
  paint(L, args + NAMED_PIXEL, width, height, pixels);

  ref_create(L, CLASS_TEXTURE);
  Image *image = image_create(width, height, budget_left(budget), vm_error(L));
  if (image) {
    memcpy(image->pixels, pixels, size);
    image_seal(image);
  }
  adopt_image(L, image, sampling);
}

// Pushes the six, which are given in order or by name, and gives the index of the first.
static int push_faces(lua_State *L, Arg faces) {
  read_table(L, faces);
  size_t count = (size_t)lua_rawlen(L, faces.index);
  if (count == 0) return named_args_push(L, faces, CUBE_MAP_FACE_NAMES);
  if (count != CUBE_MAP_FACES)
    arg_fail(L, faces, "must be six pictures (right, left, top, bottom, front, back), not %zu",
             count);
  if (!lua_checkstack(L, CUBE_MAP_FACES + LUA_MINSTACK)) vm_out_of_memory(L);
  for (int face = 0; face < CUBE_MAP_FACES; face++) lua_rawgeti(L, faces.index, face + 1);
  return lua_gettop(L) - CUBE_MAP_FACES + 1;
}

// A face from a file is not kept as a texture of its own, which would be uploaded and paid for too.
static void push_cube_map(lua_State *L, int args, Sampling sampling) {
  for (int other = NAMED_WIDTH; other < NAMED_FACES; other++)
    if (!lua_isnil(L, args + other))
      vm_fail(L, "faces and %s cannot both be given; a face may be a texture that is computed",
              ARG_NAMES[other]);
  int first = push_faces(L, ARG(args + NAMED_FACES, "faces"));
  Image *faces[CUBE_MAP_FACES];
  bool is_own[CUBE_MAP_FACES];
  for (int face = 0; face < CUBE_MAP_FACES; face++) {
    Arg arg = ARG(first + face, CUBE_MAP_FACE_NAMES[face]);
    if (lua_isnil(L, arg.index)) vm_fail(L, "faces lacks %s", arg.name);
    is_own[face] = lua_type(L, arg.index) == LUA_TSTRING;
    if (is_own[face]) {
      Path path;
      sandbox_path(L, arg.index, &path);
      push_loaded(L, path.text, sampling);
      lua_replace(L, arg.index);
    }
    const Texture *texture = read_texture(L, arg);
    if (texture->is_canvas) arg_fail(L, arg, "is a canvas, which cannot be a cube map's face");
    faces[face] = texture->image;
  }
  ref_create(L, CLASS_TEXTURE);
  ref_adopt(L, texture_create_cube_map(&scene_of(L)->resources, faces, sampling, vm_source(L),
                                       vm_error(L)));
  for (int face = 0; face < CUBE_MAP_FACES; face++)
    if (is_own[face]) ref_discard(L, first + face);
}

static int construct(lua_State *L) {
  limit_arguments(L, 2, "texture(source, sampling)");
  lua_settop(L, 2);
  int sampling_args = named_args_push(L, ARG(2, "texture"), ARG_NAMES + NAMED_SAMPLING);
  Sampling sampling = read_sampling(L, sampling_args, SAMPLING_DEFAULT);
  if (lua_type(L, 1) == LUA_TSTRING) {
    push_from_file(L, 1, sampling);
    return 1;
  }
  if (!lua_istable(L, 1))
    arg_refuse(L, ARG(1, "a texture's source"), "a path, or {width = , height = , pixel = }");
  if (lua_rawgeti(L, 1, 1) == LUA_TSTRING)
    vm_fail(L, "a path comes before the options: write texture(\"%s\", {...})",
            lua_tostring(L, -1));
  int args = named_args_push(L, ARG(1, "texture"), ARG_NAMES);
  sampling = read_sampling(L, args + NAMED_SAMPLING, sampling);
  (lua_isnil(L, args + NAMED_FACES) ? push_computed : push_cube_map)(L, args, sampling);
  return 1;
}

static void get_width(lua_State *L) { lua_pushinteger(L, texture_width(self(L))); }
static void get_height(lua_State *L) { lua_pushinteger(L, texture_height(self(L))); }

static const Member MEMBERS[] = {
    {"width", .get = get_width},
    {"height", .get = get_height},
    {"filter", FIELD(self, Texture, sampling.filter), .choices = FILTERS, .read_only = true},
    {"wrap", FIELD(self, Texture, sampling.wrap), .choices = WRAPS, .read_only = true},
    {"mipmaps", FIELD(self, Texture, sampling.mipmaps), .read_only = true},
    {0},
};

static unsigned kind_of(lua_State *L) {
  const ResourceRef *ref = object_test(L, 1, CLASS_TEXTURE);
  return ref && texture_canvas((const Texture *)ref->resource) ? TEXTURE_KIND_CANVAS
                                                               : TEXTURE_KIND_PICTURE;
}

static const char *const KIND_NAMES[] = {"texture", "canvas"};

const Class TEXTURE_CLASS = {CLASS_TEXTURE,
                             "texture",
                             .members = {MEMBERS},
                             .metamethods = REF_METAMETHODS,
                             .globals = {{"texture", construct}},
                             .kind_of = kind_of,
                             .kind_names = KIND_NAMES};
