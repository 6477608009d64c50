#include "export/page/bundle.h"

#include <string.h>

#include "asset/font.h"
#include "base/hash.h"
#include "export/page/quiet_host.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "runtime/files/examples.h"

// Even if they do not shrink, the page is then a string that browsers can hold.
enum { MOST_MEBIBYTES = 360 };

bool bundle_open(Bundle *bundle, const Project *project, Error *error) {
  *bundle = (Bundle){.project = project};
  return page_names_init(&bundle->names, project, error);
}

void bundle_close(Bundle *bundle) {
  for (size_t i = 0; i < bundle->files.count; i++) {
    BundledFile *file = bundle->files.items[i];
    memory_free(file->name);
    memory_free(file->path);
    array_free(&file->content);
    memory_free(file);
  }
  array_free(&bundle->files);
  map_free(&bundle->by_name);
  map_free(&bundle->by_identity);
  for (size_t i = 0; i < bundle->left_out.count; i++) memory_free(bundle->left_out.items[i].path);
  array_free(&bundle->left_out);
  page_names_free(&bundle->names);
}

// 0 if there is no such file.
static uint64_t identity_of(const char *path) {
  return example_part(path) ? (uintptr_t)example_file(path) : file_identity_at(path);
}

bool bundle_holds(const Bundle *bundle, const char *path) {
  return map_get(&bundle->by_identity, identity_of(path));
}

bool bundle_may_read_text(const Bundle *bundle, const char *path) {
  const ReadAccess *access = &bundle->project->access;
  Path located;
  return example_part(path) || (read_access_locate(access, path, &located, &(Error){0}) &&
                                read_access_allows(access, &located));
}

bool path_is_model(const char *path) {
  return path_has_extension(path, ".obj") || path_has_extension(path, ".stl") ||
         path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

static bool is_picture_font_or_sound(const Bundle *bundle, const char *path) {
  const Project *project = bundle->project;
  Budget budget = {.limit = project->settings.memory};
  QuietHost quiet;
  Error ignored;
  Bytes font = {0};
  Image *image = NULL;
  Samples *samples = NULL;
  quiet_host_init(&quiet, project, "");
  bool found = font_read(&quiet.host, path, &budget, &font, &ignored) ||
               (image = assets_image(project->assets, &quiet.host, path, budget.limit, &ignored)) ||
               (samples = assets_sound(project->assets, &quiet.host, path, budget.limit, &ignored));
  array_free(&font);
  image_release(image);
  samples_release(samples);
  quiet_host_free(&quiet);
  return found;
}

static bool may_hold(const Bundle *bundle, const Candidate *candidate) {
  const char *path = candidate->path.text;
  if (candidate->claim == CLAIM_GRANTED || example_part(path) || bundle_holds(bundle, path) ||
      place_in_folder(&bundle->names.home, path) == PLACE_INSIDE)
    return true;
  // Any file can be tried as a picture, and that must not hand it to whoever gets the page.
  return candidate->claim == CLAIM_READ &&
         (bundle_may_read_text(bundle, path) || path_is_model(path) ||
          is_picture_font_or_sound(bundle, path));
}

bool bundle_leave_out(Bundle *bundle, const Candidate *candidate, Error *error) {
  for (size_t i = 0; i < bundle->left_out.count; i++) {
    LeftOut *earlier = &bundle->left_out.items[i];
    if (strcmp(earlier->path, candidate->path.text) != 0) continue;
    if (!earlier->asked_in)
      *earlier = (LeftOut){earlier->path, candidate->asked_in, candidate->line};
    return true;
  }
  LeftOut entry = {memory_copy_text(NULL, candidate->path.text), candidate->asked_in,
                   candidate->line};
  if (entry.path && array_push(NULL, &bundle->left_out, entry)) return true;
  memory_free(entry.path);
  return budget_exceeded(NULL, error);
}

typedef struct {
  const Bundle *bundle;
  const char *folder;
} FolderSearch;

static bool is_held_or_no_file(void *context, const char *name, Error *error) {
  const FolderSearch *search = context;
  Path path;
  return path_inside(&path, search->folder, name, error) &&
         (!identity_of(path.text) || bundle_holds(search->bundle, path.text));
}

// False if nothing is missing after all.
static bool describe_left_out(const Bundle *bundle, const char *path, Error *notice) {
  if (bundle_holds(bundle, path)) return false;
  Place place = place_in_folder(&bundle->names.home, path);
  if (place != PLACE_INSIDE)
    error_set(notice, FAULT_SCENE,
              "the page leaves out '%s', which %s; if the scene needs it, add it with --with", path,
              place == PLACE_HIDDEN ? "is hidden" : "leads out of the scene's folder");
  else if (folder_list(path, is_held_or_no_file, &(FolderSearch){bundle, path}, notice))
    return false;
  else
    error_set(notice, FAULT_SCENE,
              "the page leaves out files in '%s'; if the scene needs them, add that with --with",
              path);
  return true;
}

void bundle_print_left_out(const Bundle *bundle, FILE *stream) {
  for (size_t i = 0; i < bundle->left_out.count; i++) {
    const LeftOut *entry = &bundle->left_out.items[i];
    Error notice;
    if (!describe_left_out(bundle, entry->path, &notice)) continue;
    if (entry->asked_in) error_locate(&notice, entry->asked_in, entry->line);
    error_print(&notice, stream);
  }
}

static bool read_content(const char *path, Bytes *content, Error *error) {
  const Embedded *example = example_file(path);
  if (!example) return file_read(path, NULL, content, error) == READ_OK;
  return bytes_append(NULL, content, example->bytes, embedded_size(example)) ||
         budget_exceeded(NULL, error);
}

static bool add(Bundle *bundle, const Candidate *candidate, const Path *name, Error *error) {
  const char *path = candidate->path.text;
  if (process_quit_signal()) return error_set(error, FAULT_SYSTEM, "interrupted");
  bundle->size += (uint64_t)file_stamp(path).size;
  if (bundle->size > MOST_MEBIBYTES * MEBIBYTE)
    return error_set(error, FAULT_SCENE,
                     "with '%s', the files pass the %d MiB that a page can hold", path,
                     MOST_MEBIBYTES);
  BundledFile *file = memory_zeroed(NULL, sizeof *file);
  if (!file || !array_push(NULL, &bundle->files, file)) {
    memory_free(file);
    return budget_exceeded(NULL, error);
  }
  *file = (BundledFile){memory_copy_text(NULL, name->text), memory_copy_text(NULL, path),
                        .claim = candidate->claim,
                        .is_script = candidate->is_script || path_has_extension(path, ".lua")};
  if (!file->name || !file->path ||
      !map_put(NULL, &bundle->by_name, hash_text(0, name->text), file) ||
      !map_put(NULL, &bundle->by_identity, identity_of(path), file))
    return budget_exceeded(NULL, error);
  return read_content(path, &file->content, error);
}

bool bundle_offer(Bundle *bundle, const Candidate *candidate, Error *error) {
  const char *path = candidate->path.text;
  uint64_t identity = identity_of(path);
  if (!identity) return true;
  Path name = candidate->name;
  page_name_normalise(&name);
  BundledFile *same = map_get(&bundle->by_name, hash_text(0, name.text));
  if (same && identity_of(same->path) == identity) {
    same->is_script |= candidate->is_script;
    if (same->claim < candidate->claim) same->claim = candidate->claim;
    return true;
  }
  if (same)
    return candidate->claim == CLAIM_MENTIONED ||
           error_set(error, FAULT_SCENE, "'%s' and '%s' would both be '%s' in the page; rename one",
                     same->path, path, name.text);
  return may_hold(bundle, candidate) ? add(bundle, candidate, &name, error)
                                     : bundle_leave_out(bundle, candidate, error);
}
