#include "app/cli/take.h"

enum { BLOCK = 2048 };

Take take_begin(double fps) { return (Take){fps, .track = {.rate = SPEAKERS_RATE}}; }

bool take_add_frame(Take *take, const Scene *scene, Error *error) {
  if (!take->audio && scene->voices.has_sounds) {
    take->speakers = speakers_open_loopback(error);
    if (!take->speakers) return false;
    take->audio = audio_create(take->speakers);
    if (!take->audio) return budget_exceeded(NULL, error);
  }
  if (take->audio) audio_follow(take->audio, scene, !scene->settings.paused);
  uint64_t end = (uint64_t)llround((double)++take->frames * SPEAKERS_RATE / take->fps);
  while (take->track.frames < end) {
    int16_t values[2 * BLOCK];
    size_t count = end - take->track.frames < BLOCK ? (size_t)(end - take->track.frames) : BLOCK;
    if (take->audio) speakers_render(take->speakers, values, count);
    if (!soundtrack_add(&take->track, take->audio ? values : NULL, count, error)) return false;
  }
  return true;
}

void take_free(Take *take) {
  audio_destroy(take->audio);
  soundtrack_free(&take->track);
}
