// The voices that scripts hold.
#pragma once

#include "scene/sound/voice.h"
#include "script/bind/core/class.h"

extern const Class VOICE_CLASS;

// What Sound:play and beep both take.
typedef struct {
  double volume, pitch;
  bool loops;
  VoicePlace place;
} VoiceOptions;

// These give `otherwise` for nil.
double read_volume(lua_State *L, int index, double otherwise);
double read_pitch(lua_State *L, int index, double otherwise);
VoicePlace read_voice_place(lua_State *L, int at, int reach);

// A new voice takes two steps, so that nothing can raise while it has no owner. The first pushes an
// empty one. The second starts that, and is false with vm_error if it cannot.
void voice_push_empty(lua_State *L);
bool voice_begin(lua_State *L, Sound *sound, const VoiceOptions *options);
