// A scene's sounds, and the voices that play them. They are only numbers on the scene's clock:
// nothing is heard unless audio/ is shown the scene.
#pragma once

#include "scene/data/scene.h"
#include "scene/sound/samples.h"

// Samples that a scene pays for.
typedef struct {
  size_t references;
  Scene *scene;
  Samples *samples;
  size_t charge;
} Sound;

// Takes over the reference to `samples`, even if it fails. NULL is a failure passed on.
Sound *sound_create(Scene *scene, Samples *samples, Error *error);
void sound_release(Sound *sound); // NULL is fine

typedef struct {
  bool is_set;  // if not, it is heard as it was recorded
  NodeId node;  // that it follows, or 0
  vec3s point;  // in the world; a node's is as of the end of the last frame that it lived through
  double reach; // within which it is at its full volume
} VoicePlace;

typedef struct Voice {
  size_t references;
  uint64_t id; // counts the scene's voices
  Sound *sound;
  double volume;
  double pitch; // see voice_set_pitch
  bool loops, is_stopped;
  VoicePlace place;

  // A loop from the top level has played since t = 0, as a node has spun. So a save finds it where
  // it was. Others go by the time that has passed, wherever the script puts the clock.
  bool follows_time;
  double position, since; // where it was at that time
} Voice;

// Plays from now. One reference, besides the scene's own.
Voice *voice_start(Sound *sound, bool loops, Error *error);
void voice_stop(Voice *voice);
void voice_release(Voice *voice); // NULL is fine

void voice_set_pitch(Voice *voice, double pitch);
void voice_set_place(Voice *voice, VoicePlace place);

// In seconds of its sound. It goes on past the end.
double voice_position(const Voice *voice);
// The same, but within the sound.
double voice_time(const Voice *voice);
bool voice_is_done(const Voice *voice);

// Lets go of the voices that are done, and moves the rest on. So each is seen done for one frame.
void voices_advance(Scene *scene, double dt);
void voices_follow_nodes(Scene *scene);
void voices_free(Scene *scene);
