// Sounds from files and from functions, and `beep`.
#include "script/bind/sound/sound.h"

#include "base/hash.h"
#include "script/bind/core/named_args.h"
#include "script/bind/core/resource_ref.h"
#include "script/bind/sound/voice.h"
#include "script/sandbox/sandbox.h"

static const Range SECONDS = {1e-4, 3600, "from 0.0001 to 3600"};
static const Range BEEP_SECONDS = {1e-4, 60, "from 0.0001 to 60"};
static const Range HERTZ = {1, 20000, "from 1 to 20000 hertz, or a note such as \"A4\""};
// A sum of a few waves is scaled down to fit. Far more than that is a slip.
static const double LOUDEST_SAMPLE = 100;

static Sound *self(lua_State *L) {
  return object_held(L, CLASS_SOUND, *(Sound **)object_self(L, CLASS_SOUND));
}

static int collect(lua_State *L) {
  Sound **sound = lua_touserdata(L, 1);
  sound_release(*sound);
  *sound = NULL;
  return 0;
}

// As with voices, the object comes first, so that nothing can raise while the samples have no
// owner.
static void push_empty(lua_State *L) {
  *(Sound **)object_create(L, CLASS_SOUND, sizeof(Sound *), 0) = NULL;
}

static void adopt(lua_State *L, Samples *samples) {
  Sound *sound = sound_create(scene_of(L), samples, vm_error(L));
  vm_check(L, sound);
  *(Sound **)lua_touserdata(L, -1) = sound;
}

static void push_from_file(lua_State *L, int index) {
  Path path;
  sandbox_path(L, index, &path);
  lua_Integer key = (lua_Integer)hash_text(hash_text(0, "sound"), path.text);
  int loaded = push_table(L, TABLE_LOADED);
  if (lua_rawgeti(L, loaded, key) != LUA_TNIL) return;
  const ScriptSetup *setup = &script_of(L)->setup;
  push_empty(L);
  adopt(L, assets_sound(setup->assets, setup->host, path.text, budget_left(setup->scene->budget),
                        vm_error(L)));
  lua_pushvalue(L, -1);
  lua_rawseti(L, loaded, key);
}

typedef struct {
  int function; // on the stack
  int rate, channels;
  size_t frames;
  float *values, peak;
} Computing;

static float read_sample(lua_State *L, int index, double time) {
  double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
  if (fabs(value) <= LOUDEST_SAMPLE) return (float)value;
  ValueText found = describe_value(L, index);
  if (lua_type(L, index) == LUA_TNUMBER)
    snprintf(found.text, sizeof found.text, isnan(value) ? "NaN (as from 0 / 0)" : "%g", value);
  vm_fail(L, "sample must return a number from -1 to 1, not %s, at t = %g", found.text, time);
}

// Pushes its first two results.
static void call_sample(lua_State *L, const Computing *computing, double time) {
  lua_pushvalue(L, computing->function);
  lua_pushnumber(L, time);
  lua_call(L, 1, 2);
}

// The results for the first frame are on the stack already.
static void compute(lua_State *L, Computing *computing, int first_results) {
  float *value = computing->values;
  for (size_t frame = 0; frame < computing->frames; frame++) {
    double time = (double)frame / computing->rate;
    vm_poll(L);
    if (frame) call_sample(L, computing, time);
    int results = frame ? lua_gettop(L) - 1 : first_results;
    for (int side = 0; side < computing->channels; side++, value++) {
      *value = read_sample(L, lua_isnil(L, results + side) ? results : results + side, time);
      computing->peak = fmaxf(computing->peak, fabsf(*value));
    }
    if (frame) lua_pop(L, 2);
  }
}

static void push_computed(lua_State *L) {
  enum { NAMED_SECONDS, NAMED_SAMPLE, NAMED_RATE };
  static const char *const NAMES[] = {"seconds", "sample", "rate", NULL};
  int args = named_args_push(L, ARG(1, "sound"), NAMES);
  Computing computing = {args + NAMED_SAMPLE, .rate = TONE_RATE, .peak = 1};
  double seconds = 1;
  if (!lua_isnil(L, args + NAMED_SECONDS))
    seconds = read_within(L, ARG(args + NAMED_SECONDS, "seconds"), &SECONDS);
  if (!lua_isnil(L, args + NAMED_RATE))
    computing.rate = read_integer(L, ARG(args + NAMED_RATE, "rate"), 1000, 192000);
  read_function(L, ARG(computing.function, "sample"));
  computing.frames = (size_t)fmax(round(seconds * computing.rate), 1);
  call_sample(L, &computing, 0);
  int first_results = lua_gettop(L) - 1;
  computing.channels = lua_isnil(L, -1) ? 1 : 2;

  // The script may raise at any sample, so it fills memory that Lua owns. That is twice the size.
  const Budget *budget = scene_of(L)->budget;
  uint64_t size = (uint64_t)computing.frames * (uint64_t)computing.channels * sizeof(float);
  refs_make_room(L, size);
  vm_check(L, samples_fit(3 * (uint64_t)computing.frames, computing.channels, budget_left(budget),
                          vm_error(L)));
  computing.values = vm_push_block(L, size);
  compute(L, &computing, first_results);

  push_empty(L);
  Samples *samples = samples_create(computing.frames, computing.channels, computing.rate,
                                    budget_left(budget), vm_error(L));
  vm_check(L, samples);
  const float *value = computing.values;
  for (size_t frame = 0; frame < computing.frames; frame++)
    for (int side = 0; side < computing.channels; side++)
      samples_put(samples, frame, side, *value++ / computing.peak);
  samples_seal(samples);
  adopt(L, samples);
}

static int construct(lua_State *L) {
  limit_arguments(L, 1, "sound(source)");
  lua_settop(L, 1);
  if (lua_type(L, 1) == LUA_TSTRING) {
    push_from_file(L, 1);
    return 1;
  }
  if (!lua_istable(L, 1))
    arg_refuse(L, ARG(1, "a sound's source"), "a path, or {seconds = , sample = }");
  if (lua_rawgeti(L, 1, 1) == LUA_TSTRING)
    vm_fail(L, "a path stands alone: write sound(\"%s\"):play{...}", lua_tostring(L, -1));
  push_computed(L);
  return 1;
}

static int play(lua_State *L) {
  enum { NAMED_VOLUME, NAMED_PITCH, NAMED_LOOP, NAMED_AT, NAMED_REACH };
  static const char *const NAMES[] = {"volume", "pitch", "loop", "at", "reach", NULL};
  self(L);
  limit_arguments(L, 2, "sound:play(options)");
  lua_settop(L, 2);
  int args = named_args_push(L, ARG(2, "play"), NAMES);
  VoiceOptions options = {.volume = read_volume(L, args + NAMED_VOLUME, 1)};
  options.pitch = read_pitch(L, args + NAMED_PITCH, 1);
  options.loops = !lua_isnil(L, args + NAMED_LOOP) && read_flag(L, ARG(args + NAMED_LOOP, "loop"));
  options.place = read_voice_place(L, args + NAMED_AT, args + NAMED_REACH);
  voice_push_empty(L);
  vm_check(L, voice_begin(L, self(L), &options));
  return 1;
}

static double read_hertz(lua_State *L, int index) {
  Arg arg = ARG(index, "pitch");
  double hertz = 440;
  if (lua_type(L, index) == LUA_TNUMBER) return read_within(L, arg, &HERTZ);
  if (lua_isnil(L, index) ||
      (lua_type(L, index) == LUA_TSTRING && note_parse(read_text(L, arg), &hertz)))
    return hertz;
  arg_refuse(L, arg, "in hertz, or a note such as \"A4\", \"F#3\" or \"Bb5\"");
}

static int beep(lua_State *L) {
  enum { NAMED_PITCH, NAMED_SECONDS, NAMED_WAVE, NAMED_VOLUME, NAMED_AT, NAMED_REACH };
  static const char *const NAMES[] = {"pitch", "seconds", "wave", "volume", "at", "reach", NULL};
  static const char *const WAVES[] = {"sine", "square", "saw", "noise", NULL};
  limit_arguments(L, 1, "beep(options)");
  lua_settop(L, 1);
  lua_pushnil(L);
  bool is_pitch_alone = lua_isstring(L, 1);
  int args = named_args_push(L, ARG(is_pitch_alone ? 2 : 1, "beep"), NAMES);
  Tone tone = {WAVE_SINE, read_hertz(L, is_pitch_alone ? 1 : args + NAMED_PITCH), 0.15};
  if (!lua_isnil(L, args + NAMED_SECONDS))
    tone.seconds = read_within(L, ARG(args + NAMED_SECONDS, "seconds"), &BEEP_SECONDS);
  if (!lua_isnil(L, args + NAMED_WAVE))
    tone.wave = (Wave)read_choice(L, ARG(args + NAMED_WAVE, "wave"), WAVES);
  VoiceOptions options = {read_volume(L, args + NAMED_VOLUME, 0.5), .pitch = 1};
  options.place = read_voice_place(L, args + NAMED_AT, args + NAMED_REACH);

  // Only the collector frees a voice that has ended, and it cannot see what a long one costs.
  if (tone.seconds > 1) refs_make_room(L, (uint64_t)(tone.seconds * TONE_RATE) * sizeof(int16_t));
  voice_push_empty(L);
  Sound *sound = sound_create(scene_of(L), samples_of_tone(tone, vm_error(L)), vm_error(L));
  bool began = voice_begin(L, sound, &options);
  sound_release(sound);
  vm_check(L, began);
  return 1;
}

static void get_seconds(lua_State *L) { lua_pushnumber(L, samples_seconds(self(L)->samples)); }

static const Member MEMBERS[] = {{"seconds", .get = get_seconds}, {"play", .method = play}, {0}};
static const luaL_Reg METAMETHODS[] = {{"__gc", collect}, {0}};

static const Class SOUND_CLASS = {CLASS_SOUND, "sound", .members = {MEMBERS},
                                  .metamethods = METAMETHODS,
                                  .globals = {{"sound", construct}, {"beep", beep}}};

void bind_sounds(lua_State *L) {
  class_open(L, &SOUND_CLASS);
  class_open(L, &VOICE_CLASS);
}
