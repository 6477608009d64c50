#include "export/page/gather.h"

#include <string.h>

#include "base/text.h"
#include "export/page/mentions.h"
#include "export/page/quiet_host.h"
#include "glsl/include.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "runtime/files/examples.h"
#include "script/script.h"

typedef struct {
  Bundle *bundle;
  const BundleSources *sources;
  const BundledFile *file; // that is being looked through
} Gathering;

// False if the name is too long to be a file's.
static bool place_beside(Candidate *candidate, const BundledFile *file, const char *name) {
  Error ignored;
  candidate->asked_in = file->path;
  return path_beside(&candidate->name, file->name, name, &ignored) &&
         path_beside(&candidate->path, file->path, name, &ignored);
}

// A model that the sandbox does not cover is the user's own, so its data may be anywhere.
static Claim claim_of_need(const Gathering *gathering, const char *path) {
  const BundledFile *file = gathering->file;
  if (file->claim != CLAIM_GRANTED && !reads_include(gathering->sources->reads, path))
    return CLAIM_MENTIONED;
  bool is_own = path_is_model(file->path) && !bundle_may_read_text(gathering->bundle, file->path);
  return is_own ? CLAIM_GRANTED : CLAIM_READ;
}

// Offers what was read through `quiet`, and frees that.
static bool offer_needs(const Gathering *gathering, QuietHost *quiet, Error *error) {
  bool done = !quiet->read.failed || budget_exceeded(NULL, error);
  for (size_t i = 0; i < quiet->read.paths.count && done; i++) {
    Candidate candidate = {0};
    if (!place_beside(&candidate, gathering->file, quiet->read.paths.items[i])) continue;
    candidate.claim = claim_of_need(gathering, candidate.path.text);
    done = bundle_offer(gathering->bundle, &candidate, error);
  }
  quiet_host_free(quiet);
  return done;
}

// Here and below, a fault is for the scene to meet if it ever asks.
static bool follow_model(const Gathering *gathering, Error *error) {
  const Project *project = gathering->bundle->project;
  const char *path = gathering->file->path;
  Assets *assets = assets_create(error); // a fresh one, which cannot answer without reading
  if (!assets) return false;
  QuietHost quiet;
  quiet_host_init(&quiet, project, path);
  for (ModelContent content = MODEL_UNFINISHED; content <= MODEL_FINISH; content++)
    model_release(assets_model(assets, &quiet.host, path_name(path), content,
                               project->settings.memory, error));
  assets_destroy(assets);
  return offer_needs(gathering, &quiet, error);
}

static bool follow_includes(const Gathering *gathering, const char *glsl, Error *error) {
  if (!strstr(glsl, "include") || !glsl_has_includes(glsl)) return true;
  QuietHost quiet;
  quiet_host_init(&quiet, gathering->bundle->project, gathering->file->path);
  TextBuilder text = {0}, origins = {0};
  glsl_expand_includes(&(StageSource){glsl, "", .first_line = 1}, &quiet.host, &text, &origins,
                       error);
  array_free(&text.bytes);
  array_free(&origins.bytes);
  return offer_needs(gathering, &quiet, error);
}

// A string such as "levels/" or "tiles/%d.png" is likely to become the name of a file in there.
static bool note_folder(Bundle *bundle, Candidate *candidate, Error *error) {
  char *path = candidate->path.text;
  if (file_identity_at(path)) return true;
  path[path_name(path) - path] = '\0';
  Path real;
  bool is_below = folder_resolve(path, &real) && strcmp(real.text, bundle->names.home.text) != 0 &&
                  place_in_folder(&bundle->names.home, path) == PLACE_INSIDE;
  return !is_below || bundle_leave_out(bundle, candidate, error);
}

// A name may be used by the script that spells it, or be handed to the main one.
static bool follow_mention(void *context, Mention mention, Error *error) {
  const Gathering *gathering = context;
  const BundledFile *users[] = {gathering->file, gathering->bundle->files.items[0]};
  for (size_t i = 0; i < 1 + (size_t)(users[0] != users[1]); i++) {
    Candidate candidate = {.is_script = mention.kind != MENTION_STRING, .line = mention.line};
    if (!place_beside(&candidate, users[i], mention.text)) continue;
    // An example with no folder has no files, whatever the working folder holds.
    if (example_part(users[i]->path) && !example_part(candidate.path.text)) continue;
    candidate.asked_in = gathering->file->path;
    if (!bundle_offer(gathering->bundle, &candidate, error) ||
        (mention.kind == MENTION_STRING && strchr(mention.text, '/') &&
         !note_folder(gathering->bundle, &candidate, error)))
      return false;
  }
  return follow_includes(gathering, mention.text, error);
}

static bool follow_file(Gathering *gathering, MentionFinder *finder, BundledFile *file,
                        Error *error) {
  const char *text = file->content.items;
  bool was_followed = file->is_followed;
  gathering->file = file;
  file->is_followed = true;
  if (path_is_model(file->path)) return was_followed || follow_model(gathering, error);
  if (file->is_script) return mentions_find(finder, text, error);
  return was_followed ||
         follow_includes(gathering, text + text_bom_size(text, file->content.count), error);
}

// It grows with each new file, script or way to find a module, and with nothing else.
static size_t count_findings(const Bundle *bundle, const MentionFinder *finder) {
  size_t count = bundle->files.count + finder->templates.bytes.count;
  for (size_t i = 0; i < bundle->files.count; i++) count += bundle->files.items[i]->is_script;
  return count;
}

static bool any_file_contains(const Bundle *bundle, const char *text, bool only_scripts) {
  for (size_t i = 0; i < bundle->files.count; i++) {
    const BundledFile *file = bundle->files.items[i];
    if ((file->is_script || !only_scripts) && strstr(file->content.items, text)) return true;
  }
  return false;
}

// The list grows as it goes. A later file may show that an earlier one is a script, or where its
// modules are, so it is gone through until nothing more is found.
static bool follow_files(Gathering *gathering, Error *error) {
  Bundle *bundle = gathering->bundle;
  MentionFinder finder = {.found = follow_mention, .context = gathering};
  bool done = true;
  for (size_t found = 0; done && found < count_findings(bundle, &finder);) {
    found = count_findings(bundle, &finder);
    for (size_t i = 0; i < bundle->files.count && done; i++)
      done = follow_file(gathering, &finder, bundle->files.items[i], error);
  }
  bundle->may_make_shader =
      done &&
      (finder.names_shader || (finder.loads_text && any_file_contains(bundle, "shader", false)));
  mention_finder_free(&finder);
  return done;
}

typedef struct Folder {
  const Gathering *gathering;
  const Candidate *entry;
  Path real;
  const struct Folder *parent;
} Folder;

static bool add_extra(const Gathering *gathering, const Candidate *entry, const Folder *parent,
                      Error *error);

// What a link leads to outside the folder that was typed has no better claim than any other name.
static bool add_entry(void *context, const char *name, Error *error) {
  const Folder *folder = context, *top = folder;
  while (top->parent) top = top->parent;
  Candidate entry = {0};
  if (!path_inside(&entry.name, folder->entry->name.text, name, error) ||
      !path_inside(&entry.path, folder->entry->path.text, name, error))
    return false;
  uint64_t identity = file_identity_at(entry.path.text);
  if (identity && identity == file_identity_at(folder->gathering->sources->output)) return true;
  if (place_in_folder(&top->real, entry.path.text) == PLACE_INSIDE) entry.claim = CLAIM_GRANTED;
  return add_extra(folder->gathering, &entry, folder, error);
}

static bool add_extra(const Gathering *gathering, const Candidate *entry, const Folder *parent,
                      Error *error) {
  Bundle *bundle = gathering->bundle;
  if (!file_is_folder(entry->path.text)) return bundle_offer(bundle, entry, error);
  Folder folder = {gathering, entry, .parent = parent};
  if (!folder_resolve(entry->path.text, &folder.real)) return true;
  for (; parent; parent = parent->parent)
    if (!strcmp(parent->real.text, folder.real.text)) return true; // a link in a circle
  if (entry->claim != CLAIM_GRANTED &&
      place_in_folder(&bundle->names.home, entry->path.text) != PLACE_INSIDE)
    return bundle_leave_out(bundle, entry, error);
  return folder_list(entry->path.text, add_entry, &folder, error);
}

// What a script must spell out to reach that path: its folder, or else its only name.
static bool scripts_lead_to(const Bundle *bundle, Path path) {
  size_t folder_size = (size_t)(path_name(path.text) - path.text);
  if (folder_size > strspn(path.text, "./")) path.text[folder_size - 1] = '\0';
  return any_file_contains(bundle, path.text, true);
}

// An absolute path outside the scene's folder passes through folders of this machine, and so does
// the way to it. Their names go into the page only if a script has them anyway.
static bool name_extra(const Bundle *bundle, size_t index, Candidate *extra, Error *error) {
  Path absolute = extra->path, *way = &extra->name;
  if (!page_name_of_typed(&bundle->names, absolute.text, way, error)) return false;
  if (absolute.text[0] != '/' || !page_name_leads_up(way) || scripts_lead_to(bundle, *way))
    return true;
  page_name_normalise(&absolute);
  if (scripts_lead_to(bundle, absolute)) {
    *way = absolute;
    return true;
  }
  if (!strchr(way->text + strspn(way->text, "./"), '/')) return true;
  char own_folder[32];
  snprintf(own_folder, sizeof own_folder, "with%zu", index + 1);
  return path_inside(way, own_folder, path_name(absolute.text), error);
}

static bool add_extras(const Gathering *gathering, Error *error) {
  for (size_t i = 0; i < gathering->sources->extra_count; i++) {
    const char *typed = gathering->sources->extras[i];
    Candidate extra = {.claim = CLAIM_GRANTED};
    if (!path_beside(&extra.path, "", typed, error) ||
        !name_extra(gathering->bundle, i, &extra, error) ||
        !add_extra(gathering, &extra, NULL, error))
      return false;
  }
  return true;
}

static bool offer_arguments(Bundle *bundle, Error *error) {
  for (size_t i = 0; i < bundle->names.arguments.count; i++) {
    const PageArgument *argument = &bundle->names.arguments.items[i];
    Candidate candidate = {.claim = CLAIM_MENTIONED};
    if (argument->path && !(path_beside(&candidate.name, "", argument->name, error) &&
                            path_beside(&candidate.path, "", argument->path, error) &&
                            bundle_offer(bundle, &candidate, error)))
      return false;
  }
  return true;
}

static bool offer_read(Bundle *bundle, const char *path, bool is_script, Error *error) {
  Candidate candidate = {.claim = CLAIM_READ, .is_script = is_script};
  return path_beside(&candidate.path, "", path, error) &&
         page_name_of_read(&bundle->names, path, &candidate.name, error) &&
         bundle_offer(bundle, &candidate, error);
}

bool bundle_gather(Bundle *bundle, const BundleSources *sources, Error *error) {
  const Project *project = bundle->project;
  const Reads *reads = sources->reads;
  const char *main_file = project->main_file.text;
  Gathering gathering = {bundle, sources, NULL};
  if (reads->failed) return budget_exceeded(NULL, error);
  bool done = offer_read(bundle, main_file, !script_viewed_kind(main_file), error) &&
              (bundle->files.count || error_set(error, FAULT_SCENE, "'%s' is gone", main_file));
  for (size_t i = 0; i < reads->paths.count && done; i++)
    done = offer_read(bundle, reads->paths.items[i], false, error);
  return done && add_extras(&gathering, error) && offer_arguments(bundle, error) &&
         follow_files(&gathering, error);
}
