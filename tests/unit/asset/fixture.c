#include "fixture.h"

#include "base/hash.h"
#include "base/text.h"

static FixtureFile *find(Fixture *fixture, const char *path) {
  for (size_t i = 0; i < COUNT_OF(fixture->files); i++)
    if (!strcmp(fixture->files[i].path, path)) return &fixture->files[i];
  return NULL;
}

static const FixtureFile *ask(Fixture *fixture, const char *path, Error *error) {
  size_t used = strlen(fixture->watched);
  snprintf(fixture->watched + used, sizeof fixture->watched - used, "%s\n", path);
  const FixtureFile *file = find(fixture, path);
  if (!file) error_set(error, FAULT_SCENE, "cannot read '%s': no such file", path);
  return file;
}

static ReadResult read_file(void *context, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  Fixture *fixture = context;
  const FixtureFile *file = ask(fixture, path, error);
  if (use == FILE_TEXT && !strncmp(path, "..", 2)) {
    error_set(error, FAULT_SCENE, "cannot read '%s' without --allow", path);
    return READ_FAILED;
  }
  if (!file) return READ_MISSING;
  fixture->reads++;
  if (bytes_append(budget, bytes, file->bytes.items, file->bytes.count)) return READ_OK;
  budget_exceeded(budget, error);
  return READ_FAILED;
}

static ReadResult fingerprint(void *context, const char *path, uint64_t *hash, Error *error) {
  const FixtureFile *file = ask(context, path, error);
  if (file) *hash = hash_bytes(0, file->bytes.items, file->bytes.count);
  return file ? READ_OK : READ_MISSING;
}

static bool should_stop(void *context, Error *reason) {
  const Fixture *fixture = context;
  return fixture->out_of_time && !error_set(reason, FAULT_SCENE, "out of time");
}

static void take_notice(void *context, const Error *notice) {
  Fixture *fixture = context;
  fixture->notices++;
  fixture->notice = *notice;
}

int fixture_create(void **state) {
  Fixture *fixture = *state = memory_zeroed(NULL, sizeof *fixture);
  if (!fixture) return -1;
  fixture->host = (Host){.context = fixture,
                         .read = read_file,
                         .fingerprint = fingerprint,
                         .should_stop = should_stop,
                         .notice = take_notice};
  fixture->assets = assets_create(&fixture->error);
  return !fixture->assets;
}

int fixture_destroy(void **state) {
  Fixture *fixture = *state;
  for (size_t i = 0; i < COUNT_OF(fixture->files); i++) array_free(&fixture->files[i].bytes);
  assets_destroy(fixture->assets);
  memory_free(fixture);
  return 0;
}

void fixture_write(Fixture *fixture, const char *path, const void *bytes, size_t size) {
  FixtureFile *file = find(fixture, find(fixture, path) ? path : "");
  assert_non_null(file);
  text_copy(file->path, sizeof file->path, path, strlen(path));
  file->bytes.count = 0;
  assert_true(bytes_append(NULL, &file->bytes, bytes, size));
}

void fixture_write_text(Fixture *fixture, const char *path, const char *text) {
  fixture_write(fixture, path, text, strlen(text));
}

uint32_t pixel_of(const Image *image, int x, int y) {
  const uint8_t *at = image->pixels + 4 * ((image->height - 1 - y) * image->width + x);
  return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

Model *fixture_try_model(Fixture *fixture, const char *path) {
  fixture->watched[0] = '\0';
  return assets_model(fixture->assets, &fixture->host, path, MODEL_WHOLE, MEBIBYTE,
                      &fixture->error);
}

const Model *fixture_model(Fixture *fixture, const char *path) {
  Model *model = fixture_try_model(fixture, path);
  if (!model) fail_msg("%s", fixture->error.message);
  model_release(model);
  return model;
}

void assert_model_refused(Fixture *fixture, const char *path, int line, const char *cause) {
  if (fixture_try_model(fixture, path)) fail_msg("not refused with \"%s\"", cause);
  assert_contains(fixture->error.message, cause);
  assert_contains(line ? fixture->error.file : fixture->error.message, path);
  assert_int_equal(fixture->error.line, line);
}

const ModelPart *last_part(const Model *model) {
  return &model->parts.items[model->parts.count - 1];
}

const ModelMaterial *last_material(const Model *model) {
  return &model->materials.items[last_part(model)->material];
}

void assert_color(Color found, Color wanted) {
  assert_float_equal(found.r, wanted.r, 1e-3);
  assert_float_equal(found.g, wanted.g, 1e-3);
  assert_float_equal(found.b, wanted.b, 1e-3);
  assert_float_equal(found.a, wanted.a, 1e-3);
}
