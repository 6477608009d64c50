#include "app/window/window_sound.h"

static const double MOST_OWED = 10;

double window_sound_step_length(WindowSound *sound, const Viewer *viewer, double elapsed) {
  if (!sound->audio) return elapsed;
  bool is_loading = viewer->reloader.pending || viewer->worlds_shown != sound->worlds_shown;
  double wanted = (is_loading || sound->was_loading ? elapsed : fmin(elapsed, LONGEST_STEP));
  sound->was_loading = is_loading;
  sound->worlds_shown = viewer->worlds_shown;
  if (!audio_is_sounding(sound->audio) || viewer->rewind.is_open ||
      reloader_is_restarting(&viewer->reloader)) {
    sound->owed = 0;
    return elapsed;
  }
  wanted += sound->owed;
  sound->owed = fmin(fmax(wanted - LONGEST_STEP, 0), MOST_OWED);
  return fmin(wanted, LONGEST_STEP);
}

bool window_sound_follow(WindowSound *sound, const Viewer *viewer) {
  const Scene *scene = viewer->world->scene;
  if (!sound->audio && scene->voices.has_sounds) sound->audio = audio_create(speakers_open());
  if (!sound->audio) return false;
  const Rewind *rewind = &viewer->rewind;
  bool runs = rewind->is_open ? rewind->is_playing && rewind->seeking < LONGEST_STEP
                              : !scene->settings.paused;
  audio_follow(sound->audio, scene, runs);
  return audio_is_waiting(sound->audio) || sound->owed > 0;
}

void window_sound_close(WindowSound *sound) {
  audio_destroy(sound->audio);
  sound->audio = NULL;
}
