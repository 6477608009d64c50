#include "scene/sound/voice.h"

#include "scene/node/matrices.h"

static const double ROUNDING = 1e-9; // of a sum of steps, in seconds
// A tone has values only while it is heard, and few are heard at once. So short ones are free.
enum { FREE_TONE_FRAMES = 2 * TONE_RATE };

static size_t charge_for(const Samples *samples) {
  if (samples->is_tone && samples->frames <= FREE_TONE_FRAMES) return sizeof *samples;
  return sizeof *samples + samples->frames * (size_t)samples->channels * sizeof(int16_t);
}

Sound *sound_create(Scene *scene, Samples *samples, Error *error) {
  if (!samples) return NULL;
  Sound *sound = memory_zeroed(scene->budget, sizeof *sound);
  if (!sound || !budget_charge(scene->budget, charge_for(samples))) {
    memory_free(sound);
    samples_release(samples);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  *sound = (Sound){1, scene, samples, charge_for(samples)};
  scene->voices.has_sounds = true;
  return sound;
}

void sound_release(Sound *sound) {
  if (!sound || --sound->references > 0) return;
  budget_refund(sound->scene->budget, sound->charge);
  samples_release(sound->samples);
  memory_free(sound);
}

static double clock_of(const Voice *voice) {
  const Scene *scene = voice->sound->scene;
  return voice->follows_time ? scene_pose_time(scene) : scene->voices.clock;
}

Voice *voice_start(Sound *sound, bool loops, Error *error) {
  Scene *scene = sound->scene;
  Voice *voice = memory_zeroed(scene->budget, sizeof *voice);
  if (!voice || !array_push(scene->budget, &scene->voices.all, voice)) {
    memory_free(voice);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  sound->references++;
  *voice = (Voice){.references = 2,
                   .id = ++scene->voices.last_id,
                   .sound = sound,
                   .volume = 1,
                   .pitch = 1,
                   .loops = loops,
                   .follows_time = loops && !scene->started};
  voice->since = clock_of(voice);
  return voice;
}

void voice_stop(Voice *voice) {
  if (voice_is_done(voice)) return;
  voice->position = voice_position(voice);
  voice->is_stopped = true;
}

void voice_release(Voice *voice) {
  if (!voice || --voice->references > 0) return;
  sound_release(voice->sound);
  memory_free(voice);
}

void voice_set_pitch(Voice *voice, double pitch) {
  voice->position = voice_position(voice);
  voice->since = clock_of(voice);
  voice->pitch = pitch;
}

static void follow_node(Scene *scene, VoicePlace *place) {
  NodeIndex node = place->node ? node_from_id(scene, place->node) : NODE_ROOT;
  if (node)
    place->point = glms_vec3(node_world_matrix_cached(scene, node).col[3]);
  else
    place->node = 0;
}

void voice_set_place(Voice *voice, VoicePlace place) {
  voice->place = place;
  follow_node(voice->sound->scene, &voice->place);
}

double voice_position(const Voice *voice) {
  if (voice->is_stopped) return voice->position;
  return voice->position + (clock_of(voice) - voice->since) * voice->pitch;
}

double voice_time(const Voice *voice) {
  double position = voice_position(voice), length = samples_seconds(voice->sound->samples);
  if (!voice->loops) return fmin(position, length);
  double time = fmod(position, length);
  return time < 0 ? time + length : time;
}

bool voice_is_done(const Voice *voice) {
  return voice->is_stopped || (!voice->loops && voice_position(voice) + ROUNDING >=
                                                    samples_seconds(voice->sound->samples));
}

void voices_advance(Scene *scene, double dt) {
  Voices *voices = &scene->voices;
  size_t kept = 0;
  for (size_t i = 0; i < voices->all.count; i++) {
    Voice *voice = voices->all.items[i];
    if (voice_is_done(voice))
      voice_release(voice);
    else
      voices->all.items[kept++] = voice;
  }
  voices->all.count = kept;
  voices->clock += dt;
}

void voices_follow_nodes(Scene *scene) {
  for (size_t i = 0; i < scene->voices.all.count; i++)
    follow_node(scene, &scene->voices.all.items[i]->place);
}

void voices_free(Scene *scene) {
  for (size_t i = 0; i < scene->voices.all.count; i++) voice_release(scene->voices.all.items[i]);
  array_free(&scene->voices.all);
}
