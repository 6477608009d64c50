#include "fixture.h"

#include <signal.h>
#include <stdlib.h>

#include "base/hash.h"

enum { TICK_MILLISECONDS = 4 };

static ReadResult read_disk(const char *path, Budget *budget, Bytes *bytes, Error *error) {
  FILE *stream = fopen(path, "rb");
  if (!stream) return READ_MISSING;
  char block[4096];
  bool fits = true;
  for (size_t size = sizeof block; fits && size == sizeof block;) {
    size = fread(block, 1, sizeof block, stream);
    fits = bytes_append(budget, bytes, block, size) || budget_exceeded(budget, error);
  }
  fclose(stream);
  if (!fits) array_free(bytes);
  return fits ? READ_OK : READ_FAILED;
}

static ReadResult read_file(void *context, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  (void)use;
  const Fixture *fixture = context;
  for (int i = 0; i < fixture->file_count; i++) {
    const FixtureFile *file = &fixture->files[i];
    if (strcmp(file->path, path) != 0) continue;
    if (!file->bytes)
      error_set(error, FAULT_SCENE, "cannot read '%s': it is outside the scene's folder", path);
    else if (bytes_append(budget, bytes, file->bytes, file->size))
      return READ_OK;
    else
      budget_exceeded(budget, error);
    return READ_FAILED;
  }
  error_set(error, FAULT_SCENE, "cannot read '%s': no such file", path);
  return fixture->uses_disk ? read_disk(path, budget, bytes, error) : READ_MISSING;
}

static ReadResult fingerprint(void *context, const char *path, uint64_t *hash, Error *error) {
  Bytes bytes = {0};
  ReadResult result = read_file(context, path, FILE_ASSET, NULL, &bytes, error);
  *hash = hash_bytes(0, bytes.items, bytes.count);
  array_free(&bytes);
  return result;
}

static bool should_stop(void *context, Error *reason) {
  const Fixture *fixture = context;
  if (fixture->ticks * TICK_MILLISECONDS < fixture->time_limit) return false;
  error_set(reason, FAULT_SCENE, "out of time");
  return true;
}

static void print(void *context, const char *text, size_t size) {
  bytes_append(NULL, &((Fixture *)context)->output, text, size);
}

static void notice(void *context, const Error *error) {
  char text[sizeof *error];
  int size = snprintf(text, sizeof text, "%s:%d: %s\n", error->file, error->line, error->message);
  bytes_append(NULL, &((Fixture *)context)->notices, text, (size_t)size);
}

// For one tick, so that a slow one cannot be followed at once by the next.
static void set_timer(Fixture *fixture, long milliseconds) {
  struct itimerspec once = {.it_value.tv_nsec = milliseconds * 1000000};
  timer_settime(fixture->timer, 0, &once, NULL);
}

static void tick(int number, siginfo_t *info, void *context) {
  (void)number;
  (void)context;
  Fixture *fixture = info->si_value.sival_ptr;
  fixture->ticks++;
  if (!fixture->setup.polls_limit) script_check_limit_soon(fixture->script);
  set_timer(fixture, TICK_MILLISECONDS);
}

static void set_ticking(Fixture *fixture, bool ticking) {
  set_timer(fixture, ticking ? TICK_MILLISECONDS : 0);
  fixture->ticks = 0;
}

Fixture *fixture_create(void) {
  Fixture *fixture = memory_zeroed(NULL, sizeof *fixture);
  assert_non_null(fixture);
  fixture->budget.limit = 256 * MEBIBYTE;
  fixture->time_limit = 20000;
  fixture->host = (Host){fixture, read_file, fingerprint, should_stop, print, notice, NULL};
  fixture->setup = (ScriptSetup){.path = "main.lua",
                                 .output = &fixture->script_output,
                                 .input = &fixture->input,
                                 .host = &fixture->host,
                                 .assets = assets_create(&fixture->error)};
  assert_non_null(fixture->setup.assets);

  sigaction(SIGALRM, &(struct sigaction){.sa_sigaction = tick, .sa_flags = SA_SIGINFO | SA_RESTART},
            NULL);
  struct sigevent event = {
      .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGALRM, .sigev_value.sival_ptr = fixture};
  assert_int_equal(timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &fixture->timer), 0);
  return fixture;
}

static void unload(Fixture *fixture) {
  script_destroy(fixture->script);
  ui_free(&fixture->script_output.ui);
  fixture->script_output = (ScriptOutput){0};
  if (fixture->scene) scene_destroy(fixture->scene);
  fixture->script = NULL;
  fixture->scene = NULL;
  array_free(&fixture->output);
  array_free(&fixture->notices);
  assert_int_equal(fixture->budget.used, 0);
}

void fixture_destroy(Fixture *fixture) {
  timer_delete(fixture->timer);
  unload(fixture);
  assets_destroy(fixture->setup.assets);
  array_free(&fixture->kept);
  memory_free(fixture);
}

void fixture_add_bytes(Fixture *fixture, const char *path, const char *bytes, size_t size) {
  int i = 0;
  while (i < fixture->file_count && strcmp(fixture->files[i].path, path) != 0) i++;
  assert_true(i < (int)COUNT_OF(fixture->files));
  fixture->files[i] = (FixtureFile){path, bytes, size};
  if (i == fixture->file_count) fixture->file_count++;
}

void fixture_add(Fixture *fixture, const char *path, const char *text) {
  fixture_add_bytes(fixture, path, text, text ? strlen(text) : 0);
}

bool fixture_load(Fixture *fixture, const char *text) {
  unload(fixture);
  if (text) fixture_add(fixture, fixture->setup.path, text);
  fixture->scene = fixture->setup.scene = scene_create(&fixture->budget, &fixture->error);
  if (fixture->scene) fixture->script = script_create(&fixture->setup, &fixture->error);
  if (!fixture->script) return false;
  set_ticking(fixture, true);
  bool ran = script_run(fixture->script, &fixture->error);
  set_ticking(fixture, false);
  fixture->scene->started = true;
  return ran;
}

bool fixture_reload(Fixture *fixture, const char *text) {
  Bytes kept = {0};
  bool saved = kept_save(fixture->script, KEPT_FOR_SAVE, &kept, &fixture->error);
  array_free(&fixture->kept);
  fixture->kept = kept;
  fixture->setup.kept = &fixture->kept;
  return saved && fixture_load(fixture, text);
}

bool fixture_step(Fixture *fixture, double dt, int count) {
  bool ran = true;
  for (int i = 0; ran && i < count; i++) {
    fixture->scene->time += dt;
    set_ticking(fixture, true);
    ran = script_update(fixture->script, dt, &fixture->error);
    set_ticking(fixture, false);
  }
  return ran;
}

const char *fixture_output(const Fixture *fixture) {
  return fixture->output.count ? fixture->output.items : "";
}

void assert_prints(const char *text, const char *output) {
  Fixture *fixture = fixture_create();
  assert_ran(fixture, fixture_load(fixture, text) && fixture_step(fixture, 0, 1));
  assert_string_equal(fixture_output(fixture), output);
  fixture_destroy(fixture);
}

void assert_fails(const char *text, int line, const char *part_of_message) {
  Fixture *fixture = fixture_create();
  const Error *error = &fixture->error;
  if (fixture_load(fixture, text) && fixture_step(fixture, 0, 1)) fail_msg("ran: %s", text);
  if (strcmp(error->file, "main.lua") != 0 || error->line != line ||
      !strstr(error->message, part_of_message))
    fail_msg("%s\ngave %s:%d: %s", text, error->file, error->line, error->message);
  fixture_destroy(fixture);
}
