#include "platform/soundtrack.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "platform/posix/errno_text.h"
#include "platform/posix/file_write.h"

enum { FRAME_SIZE = 2 * sizeof(int16_t), HEADER_SIZE = 44 };

static bool is_silence(const int16_t *values, size_t frames) {
  for (size_t i = 0; values && i < 2 * frames; i++)
    if (values[i]) return false;
  return true;
}

// Silence is left as a hole in the file.
bool soundtrack_add(Soundtrack *track, const int16_t *values, size_t frames, Error *error) {
  off_t at = (off_t)(track->frames * FRAME_SIZE);
  track->frames += frames;
  if (is_silence(values, frames)) return true;
  if (!track->file) track->file = tmpfile();
  return (track->file && !fseeko(track->file, at, SEEK_SET) &&
          fwrite(values, FRAME_SIZE, frames, track->file) == frames && !fflush(track->file)) ||
         error_set(error, FAULT_SYSTEM, "cannot hold the sound in a temporary file: %s",
                   errno_text(errno).text);
}

void soundtrack_free(Soundtrack *track) {
  if (track->file) fclose(track->file);
  track->file = NULL;
}

// A size that does not fit is given as the largest, which readers take for "to the end".
static void put_number(char *to, uint64_t number) {
  if (number > UINT32_MAX) number = UINT32_MAX;
  for (int i = 0; i < 4; i++) to[i] = (char)(number >> 8 * i);
}

bool soundtrack_write(const Soundtrack *track, FILE *to) {
  char block[1 << 16] = "RIFF....WAVEfmt \x10\0\0\0\1\0\2\0........\4\0\x10\0data";
  uint64_t size = track->frames * FRAME_SIZE;
  put_number(block + 4, size + HEADER_SIZE - 8);
  put_number(block + 24, (uint64_t)track->rate);
  put_number(block + 28, (uint64_t)track->rate * FRAME_SIZE);
  put_number(block + 40, size);
  bool done = fwrite(block, HEADER_SIZE, 1, to) == 1;
  for (uint64_t at = 0; done && at < size; at += sizeof block) {
    size_t count = size - at < sizeof block ? (size_t)(size - at) : sizeof block;
    memset(block, 0, count);
    done = (!track->file || pread(fileno(track->file), block, count, (off_t)at) >= 0) &&
           fwrite(block, count, 1, to) == 1;
  }
  return done && !fflush(to);
}

bool soundtrack_save(const Soundtrack *track, const char *path, Error *error) {
  Draft draft;
  if (!draft_begin(&draft, path, error)) return false;
  int descriptor = dup(draft.descriptor);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  bool done = file && soundtrack_write(track, file);
  if (!done) error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", path, errno_text(errno).text);
  if (file)
    fclose(file);
  else if (descriptor >= 0)
    close(descriptor);
  if (!done) draft_abandon(&draft);
  return done && draft_commit(&draft, error);
}
