// Canvases, which are textures with further members, and `scene.effects`.
#include "scene/offscreen/offscreen.h"
#include "script/bind/resource/resource.h"
#include "script/bind/scene/scene.h"

static const char *const FORMATS[] = {"color", "float", "depth", NULL};

// Those from NAMED_MEMBERS on are the first of CANVAS_MEMBERS, and the last three say how to
// sample.
enum { NAMED_WIDTH, NAMED_HEIGHT, NAMED_FORMAT, NAMED_MEMBERS, NAMED_SAMPLING = NAMED_MEMBERS + 4 };
static const char *const ARG_NAMES[] = {"width", "height",   "format",     "camera",
                                        "shows", "material", "background", "filter",
                                        "wrap",  "mipmaps",  NULL};

enum { USUAL_SIDE = 512 };

static Canvas *self(lua_State *L) { return ref_self(L, CLASS_TEXTURE); }
static void *whole(lua_State *L) { return self(L); }
static void *find_camera(lua_State *L) { return self(L)->camera; }
static void *find_material(lua_State *L) { return self(L)->material; }

static void tell_camera(const Canvas *canvas) {
  if (!canvas->camera) return;
  canvas->camera->width = canvas->width;
  canvas->camera->height = canvas->height;
  canvas->camera->shows = canvas->shows;
}

static void get_camera(lua_State *L) { ref_push(L, CLASS_CAMERA, find_camera); }

static void set_camera(lua_State *L, Arg value) {
  CameraClone *clone = read_camera(L, value);
  self(L)->camera = resource_exchange(L, self(L)->camera, clone);
  tell_camera(self(L));
}

static void get_shows(lua_State *L) {
  push_node(L, self(L)->shows ? node_from_id(scene_of(L), self(L)->shows) : NODE_ROOT);
}

static void set_shows(lua_State *L, Arg value) {
  bool everything = lua_isnil(L, value.index) || object_test(L, value.index, CLASS_SCENE);
  NodeId shows = everything ? 0 : node_id(scene_of(L), read_node(L, value));
  field_store(L, &self(L)->shows, &shows, sizeof shows);
  tell_camera(self(L));
}

static void get_material(lua_State *L) { ref_push(L, CLASS_MATERIAL, find_material); }

// Its ref is pinned, as that has the live table of its uniforms.
static Material *read_material(lua_State *L, Arg value) {
  ref_read(L, value, CLASS_MATERIAL);
  ref_pin(L, value.index);
  return ref_read(L, value, CLASS_MATERIAL);
}

static void set_material(lua_State *L, Arg value) {
  Material *material = lua_isnil(L, value.index) ? NULL : read_material(L, value);
  self(L)->material = resource_exchange(L, self(L)->material, material);
}

static void get_background(lua_State *L) {
  if (self(L)->has_background)
    push_color(L, self(L)->background);
  else
    lua_pushnil(L);
}

static void set_background(lua_State *L, Arg value) {
  bool given = !lua_isnil(L, value.index);
  Color color = given ? read_color(L, value) : COLOR_BLACK;
  field_store(L, &self(L)->background, &color, sizeof color);
  field_store(L, &self(L)->has_background, &given, sizeof given);
  // Materials go by this to choose whether they blend.
  bool is_clear = color.a < 1 && self(L)->format != CANVAS_DEPTH;
  self(L)->texture.image->alpha = is_clear ? IMAGE_SEE_THROUGH : IMAGE_OPAQUE;
}

#define OF_CANVAS .kinds = 1U << TEXTURE_KIND_CANVAS

static const Member CANVAS_MEMBERS[] = {
    {"camera", .get = get_camera, .set = set_camera, OF_CANVAS},
    {"shows", .get = get_shows, .set = set_shows, OF_CANVAS},
    {"material", .get = get_material, .set = set_material, OF_CANVAS},
    {"background", .get = get_background, .set = set_background, OF_CANVAS},
    {"format", FIELD(whole, Canvas, format), .choices = FORMATS, .read_only = true, OF_CANVAS},
    {0},
};

static int read_side(lua_State *L, Arg arg, int otherwise) {
  return lua_isnil(L, arg.index) ? otherwise : read_integer(L, arg, 1, IMAGE_LARGEST_SIDE);
}

static int construct_canvas(lua_State *L) {
  limit_arguments(L, 1, "canvas(options)");
  lua_settop(L, 1);
  int args = named_args_push(L, ARG(1, "canvas"), ARG_NAMES);
  int height = read_side(L, ARG(args + NAMED_HEIGHT, "height"), 0);
  int width = read_side(L, ARG(args + NAMED_WIDTH, "width"), height ? height : USUAL_SIDE);
  if (!height) height = width;
  CanvasFormat format = CANVAS_COLOR;
  if (!lua_isnil(L, args + NAMED_FORMAT))
    format = read_choice(L, ARG(args + NAMED_FORMAT, "format"), FORMATS);
  Sampling sampling = {format == CANVAS_DEPTH ? FILTER_NEAREST : FILTER_LINEAR, WRAP_CLAMP,
                       WRAP_CLAMP, false};
  sampling = read_sampling(L, args + NAMED_SAMPLING, sampling);
  if (format == CANVAS_DEPTH && (sampling.filter != FILTER_NEAREST || sampling.mipmaps))
    vm_fail(L,
            "depths cannot be filtered, so a depth canvas has filter = \"nearest\" and no mipmaps");

  refs_make_room(L, canvas_size(width, height, format));
  if (scene_of(L)->offscreen.canvases.count == CANVAS_LIMIT) refs_make_room(L, SIZE_MAX / 2);
  ref_create(L, CLASS_TEXTURE);
  ref_adopt(L, canvas_create(scene_of(L), width, height, format, vm_error(L)));
  lua_replace(L, 1);
  self(L)->texture.sampling = sampling;
  self(L)->texture.source = vm_source(L);
  for (int named = NAMED_MEMBERS; named < NAMED_SAMPLING; named++)
    member_set(L, &CANVAS_MEMBERS[named - NAMED_MEMBERS], args + named);
  lua_settop(L, 1);
  return 1;
}

// The materials of the effects are pinned, so each has its ref.
static void get_effects(lua_State *L) {
  refuse_changing_copy(L, "effects", "write scene.effects = {first, second}");
  const Offscreen *offscreen = &scene_of(L)->offscreen;
  int refs = push_table(L, TABLE_PINNED);
  lua_createtable(L, (int)offscreen->effects.count, 0);
  for (size_t i = 0; i < offscreen->effects.count; i++) {
    lua_rawgetp(L, refs, offscreen->effects.items[i].material);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_remove(L, refs);
}

static void check_effect(lua_State *L, Arg entry) {
  if (object_test(L, entry.index, CLASS_SHADER))
    arg_fail(L, entry, "is a shader; write material{shader = ...}");
  Effect effect = {.material = ref_read(L, entry, CLASS_MATERIAL)};
  if (!effect_shader(&effect) || !effect_shader(&effect)->description.stages[STAGE_FRAGMENT].text)
    arg_fail(L, entry, "needs a shader with a fragment stage");
}

static void set_effects(lua_State *L, Arg value) {
  if (object_test(L, value.index, CLASS_MATERIAL))
    arg_fail(L, value, "is a list: write scene.effects = {material}");
  int first = lua_gettop(L) + 1, count = 0;
  if (!lua_isnil(L, value.index)) {
    read_list(L, value);
    if (lua_rawlen(L, value.index) > EFFECT_LIMIT)
      arg_fail(L, value, "may have %d entries", EFFECT_LIMIT);
    count = (int)lua_rawlen(L, value.index);
  }
  if (!lua_checkstack(L, count + LUA_MINSTACK)) vm_out_of_memory(L);
  Material *materials[EFFECT_LIMIT];
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, value.index, i + 1);
    check_effect(L, (Arg){value.name, first + i, i + 1});
  }
  for (int i = 0; i < count; i++)
    materials[i] = ref_read(L, ARG(first + i, value.name), CLASS_MATERIAL);
  vm_check(L, scene_set_effects(scene_of(L), materials, (size_t)count, vm_source(L), vm_error(L)));
  for (int i = 0; i < count; i++) ref_pin(L, first + i);
  lua_settop(L, first - 1);
}

static const Member SCENE_MEMBERS[] = {{"effects", .get = get_effects, .set = set_effects}, {0}};

void bind_offscreen(lua_State *L) {
  class_extend(L, CLASS_TEXTURE, CANVAS_MEMBERS);
  class_extend(L, CLASS_SCENE, SCENE_MEMBERS);
  lua_register(L, "canvas", construct_canvas);
}
