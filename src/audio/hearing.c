#include "audio/hearing.h"

static const float INAUDIBLE = 1e-4F;
static const float WIDEST_PAN = 0.8F; // since silence in one ear is unpleasant
static const float FAVOUR = 1.25F;
static const double NEW_FOR = 0.1;                 // in seconds
static const double SLOWEST = 0.01, FASTEST = 128; // beyond which a voice is silent

static Playing playing_of(const Scene *scene, const Voice *voice, vec3s eye, vec3s right) {
  double rate = voice->pitch * scene->settings.speed;
  double speed = rate * voice->sound->samples->rate / SPEAKERS_RATE;
  if (rate < SLOWEST || speed > FASTEST) return (Playing){0};
  Playing playing = {(float)voice->volume, .speed = (float)speed};
  if (!voice->place.is_set) return playing;
  vec3s offset = glms_vec3_sub(voice->place.point, eye);
  float distance = glms_vec3_norm(offset), reach = (float)voice->place.reach;
  if (!isfinite(distance)) return (Playing){0};
  if (distance > reach) playing.gain *= reach / distance;
  // What passes through the listener moves from side to side gradually.
  playing.pan = WIDEST_PAN * glms_vec3_dot(offset, right) / fmaxf(distance, reach / 10 + FLT_MIN);
  return playing;
}

size_t hear_voices(const Scene *scene, bool (*is_playing)(void *context, const Voice *voice),
                   void *context, Heard heard[MOST_HEARD]) {
  vec3s eye = camera_eye(&scene->camera), right = camera_axes(&scene->camera).right;
  size_t count = 0;
  for (size_t i = scene->voices.all.count; i-- > 0;) {
    const Voice *voice = scene->voices.all.items[i];
    if (voice_is_done(voice)) continue;
    Heard one = {voice, .playing = playing_of(scene, voice, eye, right)};
    float least = count == MOST_HEARD ? heard[count - 1].loudness : INAUDIBLE;
    one.loudness = one.playing.gain * voice->sound->samples->peak;
    if (one.loudness * FAVOUR <= least) continue;
    if (voice_position(voice) < NEW_FOR || is_playing(context, voice)) one.loudness *= FAVOUR;
    if (one.loudness <= least) continue;
    size_t place = count < MOST_HEARD ? count++ : count - 1;
    for (; place > 0 && heard[place - 1].loudness < one.loudness; place--)
      heard[place] = heard[place - 1];
    heard[place] = one;
  }
  return count;
}
