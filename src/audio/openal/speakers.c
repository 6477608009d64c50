#include "audio/speakers.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>
#include <alsa/asoundlib.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/job.h"

enum { CUBIC_RESAMPLER = 2, UPDATES_A_SECOND = 100, RENDER_BLOCK = 2048 };
static const float HARD_RIGHT = (float)M_PI / 6; // where a stereo speaker stands
// A source in the middle comes out at 0.6 on each side, where a page gives it 0.71.
static const float PLACED_GAIN = 1.187F;
// The limiter allows full scale, which in a file passes for clipping and leaves an encoder no room.
// So a file's mix goes in that much louder, and comes out that much softer.
static const float FILE_CEILING = 0.97F;

struct Speakers {
  Job *opening;
  _Atomic SpeakersState state;
  ALCdevice *device;
  ALCcontext *context;
  bool is_loopback;
  ALuint sources[SPEAKERS_CHANNELS], buffers[SPEAKERS_CLIPS];
  bool is_placed[SPEAKERS_CHANNELS], is_in_use[SPEAKERS_CHANNELS];
};

static bool start_context(Speakers *speakers) {
  // The last three count only for a loopback device. With HRTF, headphones would get another mix.
  // clang-format off
  const ALCint attributes[] = {
      ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
      ALC_HRTF_SOFT, ALC_FALSE,
      ALC_MONO_SOURCES, SPEAKERS_CHANNELS,
      ALC_REFRESH, UPDATES_A_SECOND,
      ALC_FREQUENCY, SPEAKERS_RATE,
      ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
      ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
      0};
  // clang-format on
  speakers->context = speakers->device ? alcCreateContext(speakers->device, attributes) : NULL;
  if (!speakers->context || !alcMakeContextCurrent(speakers->context)) return false;
  alDistanceModel(AL_NONE);
  alGenSources(SPEAKERS_CHANNELS, speakers->sources);
  if (alGetError() != AL_NO_ERROR) return false;
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) {
    alSourcei(speakers->sources[i], AL_DIRECT_CHANNELS_SOFT, AL_TRUE); // for clips of two sides
    alSourcei(speakers->sources[i], AL_SOURCE_RESAMPLER_SOFT, CUBIC_RESAMPLER);
    alSourcef(speakers->sources[i], AL_MAX_GAIN, 16);
  }
  return true;
}

static void ignore_complaint(const char *file, int line, const char *function, int code,
                             const char *format, ...) {
  (void)file, (void)line, (void)function, (void)code, (void)format;
}

static void open_device(void *context) {
  Speakers *speakers = context;
  snd_lib_error_set_handler(ignore_complaint); // or ALSA takes eight lines to say that it has none
  speakers->device = alcOpenDevice(NULL);
  bool is_on = start_context(speakers);
  speakers->state = is_on ? SPEAKERS_ON : SPEAKERS_OFF;
  if (!is_on)
    console_notice(&(Error){.message = "there is no sound device, so the scene is silent"});
}

Speakers *speakers_open(void) {
  Speakers *speakers = memory_zeroed(NULL, sizeof *speakers);
  if (!speakers) return NULL;
  speakers->state = SPEAKERS_OPENING;
  speakers->opening = job_start(job_has_threads(), open_device, speakers);
  return speakers;
}

Speakers *speakers_open_loopback(Error *error) {
  Speakers *speakers = memory_require(NULL, sizeof *speakers, error);
  if (!speakers) return NULL;
  // Or the library would first look for sound servers, which a file has no use for.
  setenv("ALSOFT_DRIVERS", "null", true); // NOLINT(concurrency-mt-unsafe)
  speakers->is_loopback = true;
  speakers->state = SPEAKERS_ON;
  speakers->device = alcLoopbackOpenDeviceSOFT(NULL);
  if (start_context(speakers)) {
    alListenerf(AL_GAIN, 1 / FILE_CEILING);
    return speakers;
  }
  speakers_close(speakers);
  error_set(error, FAULT_SYSTEM, "cannot mix the sound: OpenAL has no loopback device");
  return NULL;
}

static void fade_out(Speakers *speakers) {
  bool is_heard = false;
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) is_heard |= speakers->is_in_use[i];
  if (!is_heard || speakers->is_loopback) return;
  alListenerf(AL_GAIN, 0);
  clock_sleep(SPEAKERS_FADE);
}

void speakers_close(Speakers *speakers) {
  if (!speakers) return;
  job_wait(speakers->opening);
  if (speakers->context) {
    fade_out(speakers);
    alDeleteSources(SPEAKERS_CHANNELS, speakers->sources);
    alDeleteBuffers(SPEAKERS_CLIPS, speakers->buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(speakers->context);
  }
  if (speakers->device) alcCloseDevice(speakers->device);
  memory_free(speakers);
}

SpeakersState speakers_state(Speakers *speakers) { return speakers->state; }

double speakers_clock(Speakers *speakers) {
  ALCint64SOFT nanoseconds = 0;
  alcGetInteger64vSOFT(speakers->device, ALC_DEVICE_CLOCK_SOFT, 1, &nanoseconds);
  return (double)nanoseconds * 1e-9;
}

void speakers_rest(Speakers *speakers, bool rests) {
  if (!speakers->is_loopback) (rests ? alcDevicePauseSOFT : alcDeviceResumeSOFT)(speakers->device);
}

bool speakers_load(Speakers *speakers, int clip, const int16_t *values, size_t frames, int sides) {
  if (frames > INT32_MAX / 4) return false;
  alGetError();
  alGenBuffers(1, &speakers->buffers[clip]);
  alBufferData(speakers->buffers[clip], sides == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, values,
               (ALsizei)(frames * (size_t)sides * sizeof *values), SPEAKERS_RATE);
  if (alGetError() == AL_NO_ERROR) return true;
  speakers_unload(speakers, clip);
  return false;
}

void speakers_unload(Speakers *speakers, int clip) {
  alDeleteBuffers(1, &speakers->buffers[clip]);
  speakers->buffers[clip] = 0;
}

// OpenAL Soft itself fades in a source that starts at an offset, and glides to each new gain.
void speakers_start(Speakers *speakers, int channel, int clip, size_t frame, bool loops,
                    Playing playing) {
  ALuint source = speakers->sources[channel];
  ALint sides = 0;
  alGetBufferi(speakers->buffers[clip], AL_CHANNELS, &sides);
  speakers->is_placed[channel] = sides == 1;
  speakers->is_in_use[channel] = true;
  alSourcei(source, AL_BUFFER, (ALint)speakers->buffers[clip]);
  alSourcei(source, AL_LOOPING, loops);
  alSourcei(source, AL_SAMPLE_OFFSET, (ALint)frame);
  speakers_adjust(speakers, channel, playing);
  alSourcePlay(source);
}

void speakers_adjust(Speakers *speakers, int channel, Playing playing) {
  ALuint source = speakers->sources[channel];
  float angle = playing.pan * HARD_RIGHT;
  alSourcef(source, AL_GAIN, playing.gain * (speakers->is_placed[channel] ? PLACED_GAIN : 1));
  alSourcef(source, AL_PITCH, playing.speed);
  alSource3f(source, AL_POSITION, sinf(angle), 0, -cosf(angle));
}

void speakers_stop(Speakers *speakers, int channel) {
  speakers->is_in_use[channel] = false;
  alSourceStop(speakers->sources[channel]);
  alSourcei(speakers->sources[channel], AL_BUFFER, 0);
}

// As floats, since the library would dither whole numbers, and silence would hiss.
void speakers_render(Speakers *speakers, int16_t *values, size_t frames) {
  float block[2 * RENDER_BLOCK];
  for (size_t count = 0; frames > 0; frames -= count) {
    count = frames < RENDER_BLOCK ? frames : RENDER_BLOCK;
    alcRenderSamplesSOFT(speakers->device, block, (ALCsizei)count);
    for (size_t i = 0; i < 2 * count; i++)
      *values++ = (int16_t)lrintf(fminf(fmaxf(block[i] * FILE_CEILING, -1), 1) * INT16_MAX);
  }
}
