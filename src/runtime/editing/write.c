#include "runtime/editing/write.h"

#include <string.h>

#include "base/hash.h"
#include "runtime/files/examples.h"
#include "script/inspect.h"

enum { WRITE_PERMISSIONS = 0222 };

bool edit_from_patch(Edit *edit, Excerpt *excerpt, Patch *patch, const ScriptFiles *files) {
  for (size_t file = 0; file < files->count; file++) {
    if (!patch_changes(patch, file)) continue;
    if (!array_push(NULL, &edit->files, (FileEdit){0})) return false;
    FileEdit *added = &edit->files.items[edit->files.count - 1];
    const Bytes *text = &files->items[file].text.bytes;
    added->path = memory_copy_text(NULL, files->items[file].path);
    if (!added->path || !bytes_append(NULL, &added->before, text->items, text->count) ||
        !patch_text(patch, files, file, &added->after))
      return false;
    excerpt_add_splices(excerpt, added->path, &added->after, patch_splices(patch, file));
  }
  return true;
}

static bool same_bytes(const Bytes *a, const Bytes *b) {
  return a->count == b->count && (a->count == 0 || !memcmp(a->items, b->items, a->count));
}

static bool read_now(const Project *project, const char *path, Path *located, Bytes *bytes,
                     Error *error) {
  return read_access_locate(&project->access, path, located, error) &&
         file_read_version((FileName){located->text, path}, NULL, bytes, &(FileVersion){0},
                           error) == READ_OK;
}

bool world_is_current(const World *world) {
  bool same = true;
  ScriptSource source;
  for (size_t i = 0; same && script_source(world->script, i, &source); i++) {
    Bytes now = {0};
    same = example_part(source.path) || source.text->count == 0 ||
           (read_now(world->project, source.path, &(Path){0}, &now, &(Error){0}) &&
            same_bytes(&now, source.text));
    array_free(&now);
  }
  return same;
}

typedef struct {
  Path path;
  Bytes old, new;
} Replacement;

static Written prepare(const Project *project, const FileEdit *file, WriteWay way,
                       Replacement *replacement, Error *error) {
  if (example_part(file->path)) {
    error_set(
        error, FAULT_SCENE,
        "a built-in example is read-only; 'mooncube new FOLDER --from %s' makes a copy to edit",
        project->name);
    return WRITE_FAILED;
  }
  if (!read_now(project, file->path, &replacement->path, &replacement->old, error))
    return WRITE_OUTDATED;
  // The system would let an administrator write it all the same.
  FileStamp stamp = file_stamp(replacement->path.text);
  if (stamp.mode && !(stamp.mode & WRITE_PERMISSIONS)) {
    error_set(error, FAULT_SCENE, "cannot write '%s': it is read-only", file->path);
    return WRITE_FAILED;
  }
  const Bytes *from = way == WRITE_UNDO ? &file->after : &file->before;
  const Bytes *to = way == WRITE_UNDO ? &file->before : &file->after;
  Reapplied result = way == WRITE_NEW && !same_bytes(from, &replacement->old)
                         ? REAPPLY_CLASHES
                         : edit_reapply(from, to, &replacement->old, &replacement->new);
  if (result == REAPPLIED) return WRITTEN;
  if (result == REAPPLY_CLASHES)
    error_set(error, FAULT_SCENE,
              "those lines of '%s' have changed since, so they stay as they are", file->path);
  else
    budget_exceeded(NULL, error);
  return result == REAPPLY_CLASHES ? WRITE_OUTDATED : WRITE_FAILED;
}

// If one fails, those before it are put back.
static bool replace_all(const Replacement *replacements, size_t count, Error *error) {
  for (size_t i = 0; i < count; i++) {
    const Replacement *one = &replacements[i];
    if (file_rewrite(one->path.text, one->new.items, one->new.count, error)) continue;
    for (one = replacements; one < &replacements[i]; one++)
      file_rewrite(one->path.text, one->old.items, one->old.count, &(Error){0});
    return false;
  }
  return true;
}

Written edit_write(const Project *project, const Edit *edit, WriteWay way, uint64_t *hash,
                   Error *error) {
  size_t count = edit->files.count;
  Replacement *replacements = memory_require(NULL, count * sizeof *replacements, error);
  if (!replacements) return WRITE_FAILED;
  Written result = WRITTEN;
  for (size_t i = 0; i < count && result == WRITTEN; i++)
    result = prepare(project, &edit->files.items[i], way, &replacements[i], error);
  if (result == WRITTEN && !replace_all(replacements, count, error)) result = WRITE_FAILED;
  if (result == WRITTEN) *hash = hash_bytes(0, replacements->new.items, replacements->new.count);
  for (size_t i = 0; i < count; i++) {
    array_free(&replacements[i].old);
    array_free(&replacements[i].new);
  }
  memory_free(replacements);
  return result;
}

bool world_has_text(const World *world, uint64_t hash) {
  ScriptSource source;
  for (size_t i = 0; world->script && script_source(world->script, i, &source); i++)
    if (hash_bytes(0, source.text->items, source.text->count) == hash) return true;
  return false;
}
