#include "platform/video.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "platform/file.h"
#include "platform/process.h"
#include "scratch.h"

enum { WIDTH = 33, HEIGHT = 17 };
static const uint8_t TOP[3] = {230, 40, 20}, BOTTOM[3] = {10, 90, 200};

static bool add_frames(Video *video, int count, Error *error) {
  uint8_t pixels[HEIGHT][WIDTH][3];
  for (int i = 0; i < HEIGHT * WIDTH; i++)
    memcpy(pixels[i / WIDTH][i % WIDTH], i / WIDTH < HEIGHT / 2 ? TOP : BOTTOM, 3);
  bool added = true;
  for (int i = 0; i < count && added; i++) added = video_add_frame(video, pixels[0][0], error);
  return added;
}

static bool write_video(const char *path, int frames, double fps, Error *error) {
  Video *video = video_create(path, WIDTH, HEIGHT, fps, false, error);
  bool done = video && add_frames(video, frames, error) && video_finish(video, NULL, error);
  video_destroy(video);
  return done;
}

// RGB frames as a player shows them at 20 a second.
static Bytes play(const char *path) {
  Error error;
  Bytes frames = {0};
  assert_false(rename(path, "video"));
  // NOLINTNEXTLINE(cert-env33-c): the command is a constant
  assert_false(system("ffmpeg -nostdin -y -v error -i video -vf fps=20 -pix_fmt rgb24 frames.rgb"));
  assert_int_equal(file_read("frames.rgb", NULL, &frames, &error), READ_OK);
  assert_false(remove("video") || remove("frames.rgb"));
  return frames;
}

TEST(each_format_keeps_its_speed_and_colours_under_any_name) {
  const struct {
    const char *name;
    int fps, padding;
  } cases[] = {
      {"a b; c.gif", 30, 0}, {"100%d.GIF", 60, 0}, {"-x:y.Mp4", 20, 1}, {"a:b.webm", 60, 0}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Error error;
    if (!write_video(cases[i].name, cases[i].fps, cases[i].fps, &error))
      fail_msg("%s", error.message);
    assert_int_equal(scratch_count("."), 1);
    Bytes frames = play(cases[i].name);
    assert_int_equal(frames.count,
                     20 * 3 * (WIDTH + cases[i].padding) * (HEIGHT + cases[i].padding));
    const char *low_right = frames.items + frames.count - 3 * (4 * (WIDTH + cases[i].padding) + 1);
    for (int j = 0; j < 3; j++) {
      assert_in_range((uint8_t)frames.items[j], TOP[j] - 6, TOP[j] + 6);
      assert_in_range((uint8_t)low_right[j], BOTTOM[j] - 6, BOTTOM[j] + 6);
    }
    array_free(&frames);
  }
}

TEST(an_abandoned_video_leaves_the_old_file) {
  Error error;
  scratch_write("clip.mp4", "old");
  Video *video = video_create("clip.mp4", WIDTH, HEIGHT, 20, false, &error);
  assert_true(video && add_frames(video, 100, &error));
  video_destroy(video);
  assert_file_holds("clip.mp4", "old");
  assert_int_equal(scratch_count("."), 1);
}

TEST(a_missing_or_failing_ffmpeg_is_named) {
  Error missing, early, late;
  char *usual = memory_copy_text(NULL, getenv("PATH"));
  setenv("PATH", ".", true);
  bool written = write_video("clip.gif", 1, 20, &missing);
  scratch_write("ffmpeg", "#!/bin/sh\necho 'no such encoder' >&2\nexit 1\n");
  chmod("ffmpeg", 0755);
  written =
      written || write_video("clip.mp4", 1000, 20, &early) || write_video("clip.mp4", 1, 20, &late);
  setenv("PATH", usual, true);
  memory_free(usual);
  assert_false(written);
  assert_int_equal(missing.fault, FAULT_SYSTEM);
  assert_contains(missing.message, "ffmpeg, which was not found");
  assert_contains(early.message, "'clip.mp4': ffmpeg failed: no such encoder");
  assert_contains(late.message, "'clip.mp4': ffmpeg failed: no such encoder");
  assert_int_equal(scratch_count("."), 1);
}

int main(void) {
  process_catch_signals();
  const struct CMUnitTest tests[] = {
      scratch_test(each_format_keeps_its_speed_and_colours_under_any_name),
      scratch_test(an_abandoned_video_leaves_the_old_file),
      scratch_test(a_missing_or_failing_ffmpeg_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
