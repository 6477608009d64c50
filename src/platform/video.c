#include "platform/video.h"

#include <errno.h>

#include "base/memory.h"
#include "platform/cause.h"
#include "platform/ffmpeg.h"
#include "platform/output.h"

enum { MOST_ARGUMENTS = 64, FASTEST_GIF = 50 };

typedef enum { FORMAT_GIF, FORMAT_MP4, FORMAT_WEBM, FORMAT_COUNT } Format;
static const char *const EXTENSIONS[FORMAT_COUNT] = {".gif", ".mp4", ".webm"};

// Left untagged, a video's colours are each player's guess.
#define TO_YUV                                                                                     \
  "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p "                \
  "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

// Options for ffmpeg, parted by single spaces. No text of the user's ever goes in.
typedef struct {
  char text[512];
} Options;

static const Options GIF_SECOND_PASS = {
    "-i " FFMPEG_SHARED " -i " FFMPEG_SHARED " -filter_complex "
    "[0]palettegen[p];[1][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif"};

struct Video {
  Output output;
  Ffmpeg ffmpeg;
  size_t frame_size;
  // A GIF's palette needs every frame first. They wait here, as ffmpeg would hold them in memory.
  FILE *frames;
};

static Format format_of(const char *path) {
  Format format = FORMAT_GIF;
  while (format < FORMAT_COUNT && !path_has_extension(path, EXTENSIONS[format])) format++;
  return format;
}

static Options first_pass(Format format, int width, int height, double fps) {
  Options options;
  int used =
      snprintf(options.text, sizeof options.text,
               "-f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %.9g -i pipe:0 ",
               width, height, fps);
  char *rest = options.text + used;
  size_t room = sizeof options.text - (size_t)used;
  if (format == FORMAT_GIF)
    snprintf(rest, room, "-vf fps=%.9g:eof_action=pass -c:v ffv1 -f nut",
             fps < FASTEST_GIF ? fps : FASTEST_GIF);
  else if (format == FORMAT_MP4)
    snprintf(rest, room,
             "-vf pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear," TO_YUV
             " -c:v libx264 -crf 18 -movflags +faststart -f mp4",
             width + width % 2, height + height % 2, width % 2, height % 2);
  else
    snprintf(rest, room, "-vf " TO_YUV " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -f webm");
  return options;
}

static bool start(Video *video, Options options, bool is_last_pass, Error *error) {
  const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-nostdin", "-y", "-v", "error"};
  size_t count = 0;
  while (arguments[count]) count++;
  for (char *rest = options.text; rest;) arguments[count++] = strsep(&rest, " ");
  // The prefix keeps a name from being read as an option or a protocol.
  char draft[sizeof(Path) + sizeof "file:"];
  snprintf(draft, sizeof draft, "file:%s", video->output.draft.text);
  arguments[count] = is_last_pass ? draft : FFMPEG_SHARED;
  return ffmpeg_start(&video->ffmpeg, arguments, video->frames, error);
}

static bool begin(Video *video, const char *path, Format format, Error *error) {
  if (!output_begin(&video->output, path, error)) return false;
  if (format != FORMAT_GIF) return true;
  video->frames = tmpfile();
  return video->frames ||
         error_set(error, FAULT_SYSTEM, "cannot make a temporary file: %s", cause_of(errno).text);
}

Video *video_create(const char *path, int width, int height, double fps, Error *error) {
  Video *video = memory_zeroed(NULL, sizeof *video);
  if (!video) {
    budget_exceeded(NULL, error);
    return NULL;
  }
  video->frame_size = (size_t)width * (size_t)height * 3;
  Format format = format_of(path);
  if (begin(video, path, format, error) &&
      start(video, first_pass(format, width, height, fps), !video->frames, error))
    return video;
  video_destroy(video);
  return NULL;
}

static bool blame_file(const Video *video, Error *error) {
  return error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", video->output.name.text,
                   error->message);
}

bool video_add_frame(Video *video, const uint8_t *pixels, Error *error) {
  return ffmpeg_write(&video->ffmpeg, pixels, video->frame_size, error) || blame_file(video, error);
}

bool video_finish(Video *video, Error *error) {
  if (!ffmpeg_finish(&video->ffmpeg, error)) return blame_file(video, error);
  if (video->frames) {
    ffmpeg_stop(&video->ffmpeg);
    if (!start(video, GIF_SECOND_PASS, true, error) || !ffmpeg_finish(&video->ffmpeg, error))
      return blame_file(video, error);
  }
  return output_commit(&video->output, error);
}

void video_destroy(Video *video) {
  if (!video) return;
  ffmpeg_stop(&video->ffmpeg);
  output_abandon(&video->output);
  if (video->frames) fclose(video->frames);
  memory_free(video);
}
