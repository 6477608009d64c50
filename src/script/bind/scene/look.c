// The members of `scene` that choose its look.
#include <string.h>

#include "script/bind/resource/resource.h"
#include "script/bind/scene/scene.h"

static const char *const LOOKS[] = {"plain", "studio", NULL};
static const char *const TONE_MAPPINGS[] = {"neutral", "none", NULL};
static const Range AMOUNT = {0, 1e6, "0 or more, up to a million"};

static SceneSettings *settings(lua_State *L) { return &scene_of(L)->settings; }
static void *owner(lua_State *L) { return settings(L); }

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
    wanted = (Sky){SKY_PICTURE, COLOR_BLACK, read_texture(L, value)};
  else if (!lua_isnil(L, value.index))
    wanted = (Sky){SKY_COLOR, read_color(L, value), NULL};
  Sky *sky = &settings(L)->sky;
  if (sky->kind != wanted.kind || sky->picture != wanted.picture ||
      !color_equal(sky->color, wanted.color))
    scene_changed(scene_of(L));
  resource_retain(wanted.picture);
  resource_release(sky->picture);
  *sky = wanted;
}

const Member SCENE_LOOK_MEMBERS[] = {
    {"look", FIELD(owner, SceneSettings, look), .choices = LOOKS},
    {"background", FIELD(owner, SceneSettings, background), .set = set_background},
    {"sky", .get = get_sky, .set = set_sky},
    {"tone_mapping", FIELD(owner, SceneSettings, tone_mapping), .choices = TONE_MAPPINGS},
    {"exposure", FIELD(owner, SceneSettings, exposure), .range = &AMOUNT},
    {"bloom", FIELD(owner, SceneSettings, bloom), .range = &AMOUNT},
    {0},
};
