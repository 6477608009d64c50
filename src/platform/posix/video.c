// Pipes frames to the ffmpeg program, which is started without a shell.
#include "platform/video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/posix/errno_text.h"
#include "platform/posix/file_write.h"
#include "platform/process.h"

enum { MOST_ARGUMENTS = 64, FASTEST_GIF = 50, FRAMES_DESCRIPTOR = 3 };
#define FRAMES_FILE "file:/dev/fd/3"

// Left untagged, a video's colours are each player's guess. ffmpeg 7 takes the tags from the
// frames.
#define TO_YUV                                                                                     \
  "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=%s,"                     \
  "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "                     \
  "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

// Parted by single spaces. No text of the user's ever goes in.
typedef struct {
  char text[512];
} FfmpegArguments;

static const FfmpegArguments GIF_SECOND_PASS = {
    "-i " FRAMES_FILE " -i " FRAMES_FILE " -filter_complex "
    "[0]palettegen[p];[1][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif"};

#define ADD_SOUND "-i " FRAMES_FILE " -f wav -i pipe:0 -c:v copy "
static const FfmpegArguments MP4_SOUND_PASS = {ADD_SOUND
                                               "-c:a aac -b:a 192k -movflags +faststart -f mp4"};
static const FfmpegArguments WEBM_SOUND_PASS = {ADD_SOUND "-c:a libopus -b:a 160k -f webm"};

struct Video {
  Draft draft;
  size_t frame_size;
  pid_t ffmpeg; // 0 unless it runs
  FILE *input;  // its standard input
  FILE *log;    // its standard error
  // A GIF's palette needs every frame first. They wait here, as ffmpeg would hold them in memory.
  // Other kinds have them here while they get their sound.
  FILE *frames;
};

static FfmpegArguments first_pass(const char *path, int width, int height, double fps,
                                  bool has_alpha) {
  FfmpegArguments pass;
  int used = snprintf(pass.text, sizeof pass.text,
                      "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %.9g -i pipe:0 ",
                      has_alpha ? "rgba" : "rgb24", width, height, fps);
  char *rest = pass.text + used;
  size_t room = sizeof pass.text - (size_t)used;
  if (path_has_extension(path, ".gif"))
    snprintf(rest, room, "-vf fps=%.9g:eof_action=pass -c:v ffv1 -f nut",
             fps < FASTEST_GIF ? fps : FASTEST_GIF);
  else if (path_has_extension(path, ".mp4"))
    snprintf(rest, room,
             "-vf pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear," TO_YUV
             " -c:v libx264 -crf 18 -movflags +faststart -f mp4",
             width + width % 2, height + height % 2, width % 2, height % 2, "yuv420p");
  else
    snprintf(rest, room, "-vf " TO_YUV " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -f webm",
             has_alpha ? "yuva420p" : "yuv420p");
  return pass;
}

// Gives an errno, or 0.
static int spawn(Video *video, char *const *arguments, int input) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(video->log), STDERR_FILENO);
  if (video->frames)
    posix_spawn_file_actions_adddup2(&files, fileno(video->frames), FRAMES_DESCRIPTOR);
  // In a group of its own it misses the terminal's Ctrl-C, which it would take as "finish early".
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int cause = posix_spawnp(&video->ffmpeg, "ffmpeg", &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (cause) video->ffmpeg = 0;
  return cause;
}

static bool fail_to_start(int cause, Error *error) {
  if (cause == ENOENT)
    return error_set(error, FAULT_SYSTEM,
                     "video needs the program ffmpeg, which was not found; install it, or render "
                     "numbered pictures with -o frames/%%04d.png");
  return error_set(error, FAULT_SYSTEM, "cannot start ffmpeg: %s", errno_text(cause).text);
}

static bool start_pass(Video *video, FfmpegArguments pass, bool is_last, Error *error) {
  char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-nostdin", "-y", "-v", "error"};
  size_t count = 0;
  while (arguments[count]) count++;
  for (char *rest = pass.text; rest;) arguments[count++] = strsep(&rest, " ");
  // The prefix keeps a name from being read as an option or a protocol.
  char draft[sizeof(Path) + sizeof "file:"];
  snprintf(draft, sizeof draft, "file:%s", video->draft.path.text);
  arguments[count] = is_last ? draft : FRAMES_FILE;

  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return fail_to_start(errno, error);
  video->input = fdopen(ends[1], "w");
  int cause = video->input ? spawn(video, arguments, ends[0]) : ENOMEM;
  close(ends[0]);
  if (!video->input) close(ends[1]);
  return !cause || fail_to_start(cause, error);
}

static bool make_temporary(FILE **file, Error *error) {
  *file = tmpfile();
  return *file ||
         error_set(error, FAULT_SYSTEM, "cannot make a temporary file: %s", errno_text(errno).text);
}

Video *video_create(const char *path, int width, int height, double fps, bool has_alpha,
                    Error *error) {
  Video *video = memory_require(NULL, sizeof *video, error);
  if (!video) return NULL;
  video->frame_size = (size_t)width * (size_t)height * (has_alpha ? 4 : 3);
  bool one_pass = !path_has_extension(path, ".gif");
  if (draft_begin(&video->draft, path, error) && make_temporary(&video->log, error) &&
      (one_pass || make_temporary(&video->frames, error)) &&
      start_pass(video, first_pass(path, width, height, fps, has_alpha), one_pass, error))
    return video;
  video_destroy(video);
  return NULL;
}

static bool report_log(const Video *video, Error *error) {
  char line[512] = "";
  bool said = pread(fileno(video->log), line, sizeof line - 1, 0) > 0;
  return error_set(error, FAULT_SYSTEM, "cannot write '%s': ffmpeg failed%s%.*s",
                   video->draft.name.text, said ? ": " : " and gave no reason",
                   (int)strcspn(line, "\r\n"), line);
}

bool video_add_frame(Video *video, const uint8_t *pixels, Error *error) {
  return fwrite(pixels, video->frame_size, 1, video->input) == 1 || report_log(video, error);
}

static bool end_pass(Video *video, Error *error) {
  bool flushed = !fclose(video->input);
  video->input = NULL;
  int status = -1;
  while (!waitpid(video->ffmpeg, &status, WNOHANG)) {
    if (process_quit_signal()) return error_set(error, FAULT_SYSTEM, "interrupted");
    clock_sleep(0.005);
  }
  video->ffmpeg = 0;
  // It can end with status 0 after failing to write the end of a file, but never silently.
  bool silent = lseek(fileno(video->log), 0, SEEK_END) == 0;
  return (flushed && status == 0 && silent) || report_log(video, error);
}

// Only at the end is it known whether there is any sound, so the finished frames are copied.
static bool add_sound(Video *video, const Soundtrack *sound, Error *error) {
  Path name = video->draft.name;
  if (video->draft.direct)
    return error_set(error, FAULT_SYSTEM, "cannot add the sound to '%s', which is no ordinary file",
                     name.text);
  video->frames = fopen(video->draft.path.text, "re");
  if (!video->frames)
    return error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", name.text,
                     errno_text(errno).text);
  draft_abandon(&video->draft);
  return draft_begin(&video->draft, name.text, error) &&
         start_pass(video, path_has_extension(name.text, ".mp4") ? MP4_SOUND_PASS : WEBM_SOUND_PASS,
                    true, error) &&
         (soundtrack_write(sound, video->input) || report_log(video, error)) &&
         end_pass(video, error);
}

bool video_finish(Video *video, const Soundtrack *sound, Error *error) {
  if (!end_pass(video, error)) return false;
  if (video->frames) {
    if (!start_pass(video, GIF_SECOND_PASS, true, error) || !end_pass(video, error)) return false;
  } else if (sound && sound->file && !add_sound(video, sound, error)) {
    return false;
  }
  return draft_commit(&video->draft, error);
}

void video_destroy(Video *video) {
  if (!video) return;
  if (video->ffmpeg) {
    kill(video->ffmpeg, SIGKILL);
    waitpid(video->ffmpeg, NULL, 0);
  }
  draft_abandon(&video->draft);
  if (video->input) fclose(video->input);
  if (video->log) fclose(video->log);
  if (video->frames) fclose(video->frames);
  memory_free(video);
}
