// The browser plays and mixes on a thread of its own, so a long load leaves no gap.
#include "audio/speakers.h"

#include "platform/web/page.h"

struct Speakers {
  char nothing; // the page has it all
};

Speakers *speakers_open(void) {
  static Speakers speakers;
  return &speakers;
}

void speakers_close(Speakers *speakers) {
  if (speakers) page_speakers_close();
}

SpeakersState speakers_state(Speakers *speakers) {
  (void)speakers;
  return (SpeakersState)page_speakers_state();
}

double speakers_clock(Speakers *speakers) {
  (void)speakers;
  return page_speakers_clock();
}

void speakers_rest(Speakers *speakers, bool rests) {
  (void)speakers;
  page_speakers_rest(rests);
}

bool speakers_load(Speakers *speakers, int clip, const int16_t *values, size_t frames, int sides) {
  (void)speakers;
  return page_speakers_load(clip, values, frames, sides);
}

void speakers_unload(Speakers *speakers, int clip) {
  (void)speakers;
  page_speakers_unload(clip);
}

void speakers_start(Speakers *speakers, int channel, int clip, size_t frame, bool loops,
                    Playing playing) {
  (void)speakers;
  page_speakers_start(channel, clip, frame, loops, playing.gain, playing.pan, playing.speed);
}

void speakers_adjust(Speakers *speakers, int channel, Playing playing) {
  (void)speakers;
  page_speakers_adjust(channel, playing.gain, playing.pan, playing.speed);
}

void speakers_stop(Speakers *speakers, int channel) {
  (void)speakers;
  page_speakers_stop(channel);
}
