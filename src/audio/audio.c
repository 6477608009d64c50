#include "audio/audio.h"

#include "audio/clips.h"
#include "audio/hearing.h"
#include "platform/clock.h"

// All in seconds.
static const double LONGEST_WAIT = 0.5; // of a voice, for the speakers to open
static const double RESTS_AFTER = 5;
// The speakers run ahead when frames are slow, since the scene's clock then loses time. A jump back
// helps only once that has ended, so the lead must hold steady from one check to the next.
static const double MOST_LEAD = 0.1, STEADY = 0.05, CHECKED_EVERY = 0.5, MOST_LAG = 0.3;
static const double JUST_BEGUN = 0.001;

typedef enum {
  CHANNEL_FREE,
  CHANNEL_FOLLOWING, // a voice
  CHANNEL_RINGING,   // its voice has come to its end, a little before the speakers have
  CHANNEL_FADING,
} ChannelState;

typedef struct {
  ChannelState state;
  Samples *samples; // owned
  uint64_t voice;
  bool loops, is_placed;
  Playing playing;
  int clip;          // NO_CLIP until the speakers play it
  double position;   // of the speakers, as voice_position has it
  double followed;   // the voice's own, when last seen
  double lead;       // of the speakers, at the last check
  double changed_at; // the time of that check, or the start of the fade
  bool is_wanted;
} Channel;

struct Audio {
  Speakers *speakers;
  bool has_been_on, rests;
  double now;           // on the speakers' clock
  double sounded_at;    // likewise
  double waiting_since; // in real time, or 0
  Clips clips;
  Channel channels[SPEAKERS_CHANNELS];
};

Audio *audio_create(Speakers *speakers) {
  Audio *audio = speakers ? memory_zeroed(NULL, sizeof *audio) : NULL;
  if (audio)
    audio->speakers = speakers;
  else
    speakers_close(speakers);
  return audio;
}

void audio_destroy(Audio *audio) {
  if (!audio) return;
  speakers_close(audio->speakers);
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) samples_release(audio->channels[i].samples);
  memory_free(audio);
}

static int number_of(const Audio *audio, const Channel *channel) {
  return (int)(channel - audio->channels);
}

// Seconds of its sound in one of the speakers'.
static double rate_of(const Channel *channel) {
  return (double)channel->playing.speed * SPEAKERS_RATE / channel->samples->rate;
}

static bool has_played_out(const Channel *channel, double margin) {
  return !channel->loops &&
         channel->position >= samples_seconds(channel->samples) + margin * rate_of(channel);
}

static void release(Audio *audio, Channel *channel) {
  if (channel->clip != NO_CLIP) {
    speakers_stop(audio->speakers, number_of(audio, channel));
    clips_give_back(&audio->clips, channel->clip, audio->now);
  }
  samples_release(channel->samples);
  *channel = (Channel){0};
}

static void fade_out(Audio *audio, Channel *channel) {
  if (channel->clip == NO_CLIP) {
    release(audio, channel);
    return;
  }
  channel->state = CHANNEL_FADING;
  channel->changed_at = audio->now;
  channel->playing.gain = 0;
  speakers_adjust(audio->speakers, number_of(audio, channel), channel->playing);
}

static void pass_time(Audio *audio) {
  double before = audio->now;
  audio->now = speakers_clock(audio->speakers);
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) {
    Channel *channel = &audio->channels[i];
    if (!channel->state || channel->clip == NO_CLIP) continue;
    channel->position += (audio->now - before) * rate_of(channel);
    if ((channel->state == CHANNEL_FADING && audio->now - channel->changed_at > SPEAKERS_FADE) ||
        (channel->state == CHANNEL_RINGING && has_played_out(channel, SPEAKERS_FADE)))
      release(audio, channel);
  }
}

// Each run of a script numbers its voices alike. An edit may give a loop another number, so with
// `any_loop` one of the same sound will do.
static Channel *find_channel(Audio *audio, const Voice *voice, bool any_loop) {
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) {
    Channel *channel = &audio->channels[i];
    if (channel->state == CHANNEL_FOLLOWING && (any_loop || channel->voice == voice->id) &&
        !channel->is_wanted && channel->samples->hash == voice->sound->samples->hash &&
        channel->loops == voice->loops && channel->is_placed == voice->place.is_set)
      return channel;
  }
  return NULL;
}

static bool is_playing(void *audio, const Voice *voice) {
  return find_channel(audio, voice, false);
}

static bool keeps_step(const Audio *audio, Channel *channel, double position) {
  if (position < channel->followed - JUST_BEGUN) return false;
  if (channel->clip == NO_CLIP || has_played_out(channel, 0)) return true;
  double lead = (channel->position - position) / rate_of(channel);
  if (lead < -MOST_LAG) return false;
  if (audio->now - channel->changed_at < CHECKED_EVERY) return true;
  bool is_steady = fabs(lead - channel->lead) < STEADY;
  channel->lead = lead;
  channel->changed_at = audio->now;
  if (channel->loops) lead = remainder(lead, samples_seconds(channel->samples) / rate_of(channel));
  return fabs(lead) < MOST_LEAD || !is_steady;
}

// OpenAL Soft has only so many speeds, and with the nearest one a long sound would drift from the
// picture. So it takes the next below while it is ahead, and otherwise the next above.
static Playing rounded(Playing playing, bool is_ahead) {
  const float steps = 4096;
  playing.speed = fmaxf((is_ahead ? floorf : ceilf)(playing.speed * steps), 1) / steps;
  return playing;
}

// False if no channel is playing it in the right place.
static bool play_on(Audio *audio, const Heard *heard, bool any_loop) {
  Channel *channel = find_channel(audio, heard->voice, any_loop);
  double position = voice_position(heard->voice);
  if (!channel) return false;
  if (!keeps_step(audio, channel, position)) {
    fade_out(audio, channel);
    return false;
  }
  Playing was = channel->playing, now = rounded(heard->playing, channel->position > position);
  channel->is_wanted = true;
  channel->voice = heard->voice->id;
  channel->followed = position;
  channel->playing = now;
  if (channel->clip != NO_CLIP &&
      (was.gain != now.gain || was.pan != now.pan || was.speed != now.speed))
    speakers_adjust(audio->speakers, number_of(audio, channel), now);
  return true;
}

// With no channel free, it is tried again at the next call.
static void begin(Audio *audio, const Heard *heard) {
  const Voice *voice = heard->voice;
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) {
    if (audio->channels[i].state) continue;
    audio->channels[i] = (Channel){
        .state = CHANNEL_FOLLOWING,
        .samples = samples_retain(voice->sound->samples),
        .voice = voice->id,
        .loops = voice->loops,
        .is_placed = voice->place.is_set,
        .playing = rounded(heard->playing, false),
        .clip = NO_CLIP,
        .position = voice_position(voice),
        .followed = voice_position(voice),
        .is_wanted = true,
    };
    return;
  }
}

static void let_ended_voices_ring(Audio *audio, const Scene *scene) {
  for (size_t i = 0; i < scene->voices.all.count; i++) {
    const Voice *voice = scene->voices.all.items[i];
    if (voice->is_stopped || !voice_is_done(voice)) continue;
    Channel *channel = find_channel(audio, voice, false);
    if (channel) channel->state = CHANNEL_RINGING;
  }
}

static void follow_voices(Audio *audio, const Scene *scene) {
  Heard heard[MOST_HEARD];
  bool has_channel[MOST_HEARD];
  size_t count = hear_voices(scene, is_playing, audio, heard);
  for (size_t i = 0; i < count; i++) has_channel[i] = play_on(audio, &heard[i], false);
  for (size_t i = 0; i < count; i++)
    if (!has_channel[i] && !(heard[i].voice->loops && play_on(audio, &heard[i], true)))
      begin(audio, &heard[i]);
  let_ended_voices_ring(audio, scene);
}

static void start(Audio *audio, Channel *channel) {
  const Samples *samples = channel->samples;
  channel->clip =
      clips_take(&audio->clips, audio->speakers, samples, channel->loops, channel->is_placed);
  if (channel->clip == NO_CLIP) {
    release(audio, channel);
    return;
  }
  double length = (double)samples->frames, at = fmod(channel->position * samples->rate, length);
  size_t frame = (size_t)fmin(at < 0 ? at + length : at, length - 1);
  // A loop whose ends meet far from silence has not been eased, and so must fade in.
  if (frame == 0 && length > 1 && channel->loops && fabsf(samples_get_mono(samples, 0)) > 0.01F)
    frame = 1;
  channel->changed_at = audio->now;
  speakers_start(audio->speakers, number_of(audio, channel), channel->clip, frame, channel->loops,
                 channel->playing);
}

// Resting speakers are woken before anything starts, since that may take a moment.
static void play_channels(Audio *audio) {
  if (audio_is_sounding(audio)) audio->sounded_at = audio->now;
  bool rests = audio->now - audio->sounded_at > RESTS_AFTER;
  if (rests != audio->rests) speakers_rest(audio->speakers, rests);
  audio->rests = rests;
  for (int i = 0; i < SPEAKERS_CHANNELS; i++)
    if (audio->channels[i].state && audio->channels[i].clip == NO_CLIP)
      start(audio, &audio->channels[i]);
  clips_sweep(&audio->clips, audio->speakers, audio->now);
}

// The first sound is heard late rather than not at all, but only by so much.
static bool will_be_heard(Audio *audio, SpeakersState state) {
  if (state != SPEAKERS_OPENING) {
    audio->waiting_since = 0;
    return state == SPEAKERS_ON;
  }
  if (audio->waiting_since == 0) audio->waiting_since = clock_now();
  return clock_now() - audio->waiting_since < LONGEST_WAIT;
}

void audio_follow(Audio *audio, const Scene *scene, bool runs) {
  SpeakersState state = speakers_state(audio->speakers);
  audio->has_been_on |= state == SPEAKERS_ON;
  if (audio->has_been_on) pass_time(audio);
  bool is_heard = will_be_heard(audio, state) && runs;
  if (is_heard) follow_voices(audio, scene);
  for (int i = 0; i < SPEAKERS_CHANNELS; i++) {
    Channel *channel = &audio->channels[i];
    if (channel->state == CHANNEL_FOLLOWING ? !channel->is_wanted
                                            : channel->state == CHANNEL_RINGING && !is_heard)
      fade_out(audio, channel);
    channel->is_wanted = false;
  }
  if (state == SPEAKERS_ON) play_channels(audio);
}

bool audio_is_sounding(const Audio *audio) {
  for (int i = 0; i < SPEAKERS_CHANNELS; i++)
    if (audio->channels[i].state) return true;
  return false;
}

bool audio_is_waiting(const Audio *audio) {
  return audio->waiting_since != 0 && audio_is_sounding(audio);
}
