#include "platform/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/cause.h"
#include "platform/clock.h"
#include "platform/signals.h"

enum { SHARED_DESCRIPTOR = 3 };

// Gives an errno, or 0.
static int spawn(Ffmpeg *ffmpeg, const char *const *arguments, int input, FILE *shared) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(ffmpeg->log), STDERR_FILENO);
  if (shared) posix_spawn_file_actions_adddup2(&files, fileno(shared), SHARED_DESCRIPTOR);
  // In a group of its own it misses the terminal's Ctrl-C, which it would take as "finish early".
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int cause = posix_spawnp(&ffmpeg->process, "ffmpeg", &files, &attributes,
                           (char *const *)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (cause) ffmpeg->process = 0;
  return cause;
}

static bool fail_to_start(int cause, Error *error) {
  if (cause == ENOENT)
    return error_set(error, FAULT_SYSTEM,
                     "video needs the program ffmpeg, which was not found; install it, or render "
                     "numbered pictures with -o frames/%%04d.png");
  return error_set(error, FAULT_SYSTEM, "cannot start ffmpeg: %s", cause_of(cause).text);
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, FILE *shared, Error *error) {
  int ends[2];
  *ffmpeg = (Ffmpeg){.log = tmpfile()};
  if (!ffmpeg->log || pipe2(ends, O_CLOEXEC)) return fail_to_start(errno, error);
  ffmpeg->input = fdopen(ends[1], "w");
  int cause = ffmpeg->input ? spawn(ffmpeg, arguments, ends[0], shared) : ENOMEM;
  close(ends[0]);
  if (!ffmpeg->input) close(ends[1]);
  return !cause || fail_to_start(cause, error);
}

static bool report_complaint(Ffmpeg *ffmpeg, Error *error) {
  char line[512] = "";
  if (pread(fileno(ffmpeg->log), line, sizeof line - 1, 0) <= 0)
    return error_set(error, FAULT_SYSTEM, "ffmpeg failed and gave no reason");
  line[strcspn(line, "\r\n")] = '\0';
  return error_set(error, FAULT_SYSTEM, "ffmpeg failed: %s", line);
}

bool ffmpeg_write(Ffmpeg *ffmpeg, const void *bytes, size_t size, Error *error) {
  return fwrite(bytes, size, 1, ffmpeg->input) == 1 || report_complaint(ffmpeg, error);
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error) {
  bool flushed = !fclose(ffmpeg->input);
  ffmpeg->input = NULL;
  int status = -1;
  while (!waitpid(ffmpeg->process, &status, WNOHANG)) {
    if (signals_received()) return error_set(error, FAULT_SYSTEM, "interrupted");
    clock_sleep(0.005);
  }
  ffmpeg->process = 0;
  // It can end with status 0 after failing to write the end of a file, but never silently.
  bool silent = lseek(fileno(ffmpeg->log), 0, SEEK_END) == 0;
  return (flushed && status == 0 && silent) || report_complaint(ffmpeg, error);
}

void ffmpeg_stop(Ffmpeg *ffmpeg) {
  if (ffmpeg->process) {
    kill(ffmpeg->process, SIGKILL);
    waitpid(ffmpeg->process, NULL, 0);
  }
  if (ffmpeg->input) fclose(ffmpeg->input);
  if (ffmpeg->log) fclose(ffmpeg->log);
  *ffmpeg = (Ffmpeg){0};
}
