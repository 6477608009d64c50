#include "app/window/window_sound.h"

static const double MOST_OWED = 10;

// Without threads, one step may come before the world is shown, and its first picture holds up
// the step after.
void window_sound_note_load(WindowSound *sound, const Reloader *reloader) {
  if (!reloader->pending) return;
  sound->save_steps = reloader->load->reason == LOAD_SAVE ? 3 : 0;
  if (!sound->save_steps) sound->owed = 0;
}

double window_sound_step_length(WindowSound *sound, const Viewer *viewer, double elapsed) {
  bool follows_save = sound->save_steps > 0;
  sound->save_steps -= follows_save;
  if (!sound->audio || !audio_is_sounding(sound->audio) || viewer->rewind.is_open) {
    sound->owed = 0;
    return elapsed;
  }
  double wanted = sound->owed + (follows_save ? elapsed : fmin(elapsed, LONGEST_STEP));
  sound->owed = fmin(fmax(wanted - LONGEST_STEP, 0), MOST_OWED);
  return fmin(wanted, LONGEST_STEP);
}

static bool clock_runs(const Viewer *viewer) {
  const Rewind *rewind = &viewer->rewind;
  if (!rewind->is_open) return !viewer->world->scene->settings.paused;
  return rewind->is_playing && rewind->seeking < LONGEST_STEP && !rewind->past.view.own.paused;
}

bool window_sound_follow(WindowSound *sound, const Viewer *viewer) {
  const Scene *scene = viewer->world->scene;
  if (!sound->audio && scene->voices.has_sounds) sound->audio = audio_create(speakers_open());
  if (!sound->audio) return false;
  audio_follow(sound->audio, scene, clock_runs(viewer));
  return audio_is_waiting(sound->audio) || sound->owed > 0;
}

void window_sound_close(WindowSound *sound) {
  audio_destroy(sound->audio);
  sound->audio = NULL;
}
