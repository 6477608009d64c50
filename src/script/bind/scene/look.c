// The members of `scene` that choose its look.
#include <string.h>

#include "script/bind/core/named_args.h"
#include "script/bind/resource/resource.h"
#include "script/bind/scene/scene.h"

static const char *const LOOKS[] = {"plain", "studio", NULL};
static const char *const TONE_MAPPINGS[] = {"neutral", "none", NULL};
static const float FOG_DEFAULT_FAR = 50;
static const Range AMOUNT = {0, 1e6, "0 or more, up to a million"};

static SceneSettings *settings(lua_State *L) { return &scene_of(L)->settings; }
static void *owner(lua_State *L) { return settings(L); }

static void set_look(lua_State *L, Arg value) {
  SceneLook look = (SceneLook)read_choice(L, value, LOOKS);
  if (look == LOOK_STUDIO && settings(L)->look != look) materials_load_deferred_maps(L);
  field_store(L, &settings(L)->look, &look, sizeof look);
}

static void set_background(lua_State *L, Arg value) {
  bool is_set = !lua_isnil(L, value.index);
  Color color = is_set ? read_color(L, value) : BACKGROUND_DEFAULT;
  field_store(L, &settings(L)->background, &color, sizeof color);
  field_store(L, &settings(L)->has_background, &is_set, sizeof is_set);
}

static void *find_sky_picture(lua_State *L) { return settings(L)->sky.picture; }

static void get_sky(lua_State *L) {
  if (settings(L)->sky.kind == SKY_COLOR)
    push_color(L, settings(L)->sky.color);
  else
    ref_push(L, CLASS_TEXTURE, find_sky_picture);
}

// No colour's name has a dot or a colon.
static bool is_picture(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? strpbrk(lua_tostring(L, index), ".:/") != NULL
                                           : object_test(L, index, CLASS_TEXTURE) != NULL;
}

static void set_sky(lua_State *L, Arg value) {
  Sky wanted = {SKY_DAYLIGHT, COLOR_BLACK, NULL};
  if (is_picture(L, value.index))
    wanted = (Sky){SKY_PICTURE, COLOR_BLACK, read_any_texture(L, value)};
  else if (!lua_isnil(L, value.index))
    wanted = (Sky){SKY_COLOR, read_color(L, value), NULL};
  if (texture_canvas(wanted.picture))
    arg_fail(L, value, "cannot be a canvas, as a sky is filtered only once");
  Sky *sky = &settings(L)->sky;
  if (sky->kind != wanted.kind || sky->picture != wanted.picture ||
      !color_equal(sky->color, wanted.color))
    scene_changed(scene_of(L));
  resource_retain(wanted.picture);
  resource_release(sky->picture);
  *sky = wanted;
}

static void get_fog(lua_State *L) {
  const Fog fog = settings(L)->fog;
  if (!fog.is_on) {
    lua_pushnil(L);
    return;
  }
  refuse_changing_copy(L, "fog", "write scene.fog = {color = ..., near = ..., far = ...}");
  lua_createtable(L, 0, 3);
  push_float(L, fog.near);
  lua_setfield(L, -2, "near");
  push_float(L, fog.far);
  lua_setfield(L, -2, "far");
  if (!fog.has_color) return;
  push_color(L, fog.color);
  lua_setfield(L, -2, "color");
}

static Fog read_fog(lua_State *L, Arg value) {
  static const char *const NAMES[] = {"color", "near", "far", NULL};
  int first = named_args_push(L, value, NAMES);
  Fog fog = {.is_on = true, .has_color = !lua_isnil(L, first), .far = FOG_DEFAULT_FAR};
  if (fog.has_color) fog.color = read_color(L, ARG(first, "color"));
  if (!lua_isnil(L, first + 1))
    fog.near = (float)read_within(L, ARG(first + 1, "near"), &RANGE_NOT_NEGATIVE);
  if (!lua_isnil(L, first + 2)) fog.far = read_float(L, ARG(first + 2, "far"));
  if (fog.far <= fog.near)
    vm_fail(L, "fog's far must be more than its near, but near is %g and far is %g", fog.near,
            fog.far);
  lua_settop(L, first - 1);
  return fog;
}

static void set_fog(lua_State *L, Arg value) {
  Fog wanted = lua_toboolean(L, value.index) ? read_fog(L, value) : (Fog){0};
  Fog *fog = &settings(L)->fog;
  if (fog->is_on != wanted.is_on || fog->has_color != wanted.has_color ||
      fog->near != wanted.near || fog->far != wanted.far || !color_equal(fog->color, wanted.color))
    scene_changed(scene_of(L));
  *fog = wanted;
}

const Member SCENE_LOOK_MEMBERS[] = {
    {"fog", .get = get_fog, .set = set_fog},
    {"occlusion", FIELD(owner, SceneSettings, occlusion), .range = &AMOUNT},
    {"look", FIELD(owner, SceneSettings, look), .choices = LOOKS, .set = set_look},
    {"background", FIELD(owner, SceneSettings, background), .set = set_background},
    {"sky", .get = get_sky, .set = set_sky},
    {"tone_mapping", FIELD(owner, SceneSettings, tone_mapping), .choices = TONE_MAPPINGS},
    {"exposure", FIELD(owner, SceneSettings, exposure), .range = &AMOUNT},
    {"bloom", FIELD(owner, SceneSettings, bloom), .range = &AMOUNT},
    {0},
};
