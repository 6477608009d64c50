#include "scene/sound/analysis.h"

#include <kiss_fftr.h>

static const double LOWEST = 40, HIGHEST = 16000; // in hertz
static const double LEAST_SPAN = 0.04;            // in seconds
static const double WINDOW_POWER = 3.0 / 8;       // the mean square of a Hann window
enum { FEWEST_FRAMES = 64, MOST_FRAMES = 8192 };

// Fills `values` with the frames around the voice's time, under a Hann window. Gives their number.
static int take_window(const Voice *voice, float values[MOST_FRAMES]) {
  const Samples *samples = voice->sound->samples;
  int count = FEWEST_FRAMES;
  while (count < MOST_FRAMES && count < LEAST_SPAN * samples->rate) count *= 2;
  int64_t frames = (int64_t)samples->frames;
  int64_t first = llround(voice_time(voice) * samples->rate) - count / 2;
  for (int i = 0; i < count; i++) {
    int64_t frame = voice->loops ? ((first + i) % frames + frames) % frames : first + i;
    float weight = (1 - cosf(2 * GLM_PIf * (float)i / (float)count)) / 2;
    values[i] =
        frame >= 0 && frame < frames ? weight * samples_get_mono(samples, (size_t)frame) : 0;
  }
  return count;
}

// `power` is the mean square of what lies under the window.
static double strength(const Voice *voice, double power) {
  return fmin(voice->volume * sqrt(2 * power / WINDOW_POWER), 1);
}

static bool is_silent(const Voice *voice) { return voice_is_done(voice) || voice->pitch == 0; }

double voice_level(const Voice *voice) {
  if (is_silent(voice)) return 0;
  float values[MOST_FRAMES];
  int count = take_window(voice, values);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += (double)values[i] * values[i];
  return strength(voice, sum / count);
}

// Each bin counts for as much of it as lies between the two edges, which are measured in bins.
static double power_between(const kiss_fft_cpx *bins, int frames, double from, double to) {
  double sum = 0;
  int last = frames / 2;
  for (int i = (int)fmin(from + 0.5, frames); i <= last && i - 0.5 < to; i++) {
    double share = fmin(to, i + 0.5) - fmax(from, i - 0.5);
    sum += share * ((double)bins[i].r * bins[i].r + (double)bins[i].i * bins[i].i);
  }
  return 2 * sum / frames / frames;
}

bool voice_spectrum(const Voice *voice, double *bands, int count, Error *error) {
  for (int i = 0; i < count; i++) bands[i] = 0;
  if (is_silent(voice)) return true;
  float values[MOST_FRAMES];
  int frames = take_window(voice, values);
  size_t size = 0;
  kiss_fftr_alloc(frames, false, NULL, &size);
  void *plan = memory_require(NULL, size, error);
  if (!plan) return false;
  kiss_fft_cpx bins[MOST_FRAMES / 2 + 1];
  kiss_fftr(kiss_fftr_alloc(frames, false, plan, &size), values, bins);
  memory_free(plan);

  double edge = LOWEST * frames / (voice->sound->samples->rate * voice->pitch);
  double ratio = pow(HIGHEST / LOWEST, 1.0 / count);
  for (int i = 0; i < count; i++) {
    bands[i] = strength(voice, power_between(bins, frames, edge, edge * ratio));
    edge *= ratio;
  }
  return true;
}
