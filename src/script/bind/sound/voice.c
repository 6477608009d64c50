#include "script/bind/sound/voice.h"

#include "scene/sound/analysis.h"
#include "script/bind/node/node.h"

static const Range VOLUME = {0, 10, "from 0 to 10, where 1 is the sound as it is"};
static const Range PITCH = {0, 32, "a factor from 0 to 32, where 2 is an octave up"};
static const double USUAL_REACH = 10;

static void *self(lua_State *L) {
  return object_held(L, CLASS_VOICE, *(Voice **)object_self(L, CLASS_VOICE));
}

static int collect(lua_State *L) {
  Voice **voice = lua_touserdata(L, 1);
  voice_release(*voice);
  *voice = NULL;
  return 0;
}

double read_volume(lua_State *L, int index, double otherwise) {
  return lua_isnil(L, index) ? otherwise : read_within(L, ARG(index, "volume"), &VOLUME);
}

double read_pitch(lua_State *L, int index, double otherwise) {
  return lua_isnil(L, index) ? otherwise : read_within(L, ARG(index, "pitch"), &PITCH);
}

static VoicePlace read_at(lua_State *L, Arg at, double reach) {
  VoicePlace place = {.is_set = !lua_isnil(L, at.index), .reach = reach};
  if (lua_islightuserdata(L, at.index))
    place.node = node_id(scene_of(L), read_node(L, at));
  else if (lua_istable(L, at.index) || object_test(L, at.index, CLASS_VEC3))
    place.point = read_vector(L, at);
  else if (place.is_set)
    arg_refuse(L, at, "a node or a point");
  return place;
}

VoicePlace read_voice_place(lua_State *L, int at, int reach) {
  return read_at(L, ARG(at, "at"),
                 lua_isnil(L, reach) ? USUAL_REACH
                                     : read_within(L, ARG(reach, "reach"), &RANGE_POSITIVE));
}

void voice_push_empty(lua_State *L) {
  *(Voice **)object_create(L, CLASS_VOICE, sizeof(Voice *), 0) = NULL;
}

bool voice_begin(lua_State *L, Sound *sound, const VoiceOptions *options) {
  Voice *voice = sound ? voice_start(sound, options->loops, vm_error(L)) : NULL;
  if (!voice) return false;
  *(Voice **)lua_touserdata(L, -1) = voice;
  voice->volume = options->volume;
  voice_set_pitch(voice, options->pitch);
  voice_set_place(voice, options->place);
  return true;
}

// These are no plain fields, since a change to them is none to the picture.
static void set_volume(lua_State *L, Arg value) {
  double volume = read_within(L, value, &VOLUME);
  ((Voice *)self(L))->volume = volume;
}

static void set_pitch(lua_State *L, Arg value) {
  double pitch = read_within(L, value, &PITCH);
  voice_set_pitch(self(L), pitch);
}

static void set_reach(lua_State *L, Arg value) {
  double reach = read_within(L, value, &RANGE_POSITIVE);
  ((Voice *)self(L))->place.reach = reach;
}

static void set_at(lua_State *L, Arg value) {
  VoicePlace place = read_at(L, value, ((Voice *)self(L))->place.reach);
  voice_set_place(self(L), place);
}

static void get_at(lua_State *L) {
  VoicePlace place = ((Voice *)self(L))->place;
  NodeIndex node = place.node ? node_from_id(scene_of(L), place.node) : NODE_ROOT;
  if (place.is_set && !node)
    push_vector(L, place.point);
  else
    push_node(L, node);
}

static void get_done(lua_State *L) { lua_pushboolean(L, voice_is_done(self(L))); }
static void get_time(lua_State *L) { lua_pushnumber(L, voice_time(self(L))); }
static void get_level(lua_State *L) { lua_pushnumber(L, voice_level(self(L))); }

static int stop(lua_State *L) {
  Voice *voice = self(L);
  limit_arguments(L, 1, "voice:stop()");
  voice_stop(voice);
  return 0;
}

static int spectrum(lua_State *L) {
  const Voice *voice = self(L);
  limit_arguments(L, 2, "voice:spectrum(bands)");
  int count = lua_isnoneornil(L, 2) ? 16 : read_integer(L, ARG(2, "bands"), 1, MOST_BANDS);
  double bands[MOST_BANDS];
  vm_check(L, voice_spectrum(voice, bands, count, vm_error(L)));
  vm_poll_now(L);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, bands[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static const Member MEMBERS[] = {
    {"volume", FIELD(self, Voice, volume), .set = set_volume},
    {"pitch", FIELD(self, Voice, pitch), .set = set_pitch},
    {"at", .get = get_at, .set = set_at},
    {"reach", FIELD(self, Voice, place.reach), .set = set_reach},
    {"loop", FIELD(self, Voice, loops), .read_only = true},
    {"done", .get = get_done},
    {"time", .get = get_time},
    {"level", .get = get_level},
    {"stop", .method = stop},
    {"spectrum", .method = spectrum},
    {0},
};

static const luaL_Reg METAMETHODS[] = {{"__gc", collect}, {0}};

const Class VOICE_CLASS = {CLASS_VOICE, "voice", .members = {MEMBERS}, .metamethods = METAMETHODS};
