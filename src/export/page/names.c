#include "export/page/names.h"

#include <string.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "runtime/files/examples.h"

static Path path_of(const char *text, size_t size) {
  Path path;
  text_copy(path.text, sizeof path.text, text, size);
  return path;
}

// With its last slash, or empty.
static Path folder_of(const char *path) { return path_of(path, (size_t)(path_name(path) - path)); }

void page_name_normalise(Path *name) {
  char *start = name->text + (name->text[0] == '/'), *end = start;
  char *fixed = start; // up to here there is only "..", which nothing can undo
  for (const char *part = start; *part;) {
    size_t size = strcspn(part, "/");
    const char *next = part + size + (part[size] == '/');
    bool goes_up = size == 2 && !strncmp(part, "..", 2);
    if (goes_up && end > fixed) {
      while (end > fixed && *--end != '/') continue;
    } else if (goes_up ? start == name->text : size > (*part == '.')) {
      if (end > start) *end++ = '/';
      end = (char *)memmove(end, part, size) + size;
      if (goes_up) fixed = end;
    }
    part = next;
  }
  *end = '\0';
}

// What follows `folder` in `path`, or NULL if that is not in it. Both are absolute and normal.
static const char *part_inside(const Path *folder, const Path *path) {
  size_t size = strcmp(folder->text, "/") ? strlen(folder->text) : 0;
  if (!folder->text[0] || strncmp(path->text, folder->text, size) != 0) return NULL;
  const char *rest = path->text + size;
  if (*rest == '/') return rest + 1;
  return *rest ? NULL : rest;
}

Place place_in_folder(const Path *folder, const char *path) {
  Path real;
  const char *rest = folder_resolve(path, &real) ? part_inside(folder, &real) : NULL;
  if (!rest) return PLACE_OUTSIDE;
  return rest[0] == '.' || strstr(rest, "/.") ? PLACE_HIDDEN : PLACE_INSIDE;
}

// The way from one to the other, which are absolute and normal.
static bool find_way(Path from, const Path *to, Path *way, Error *error) {
  *way = (Path){""};
  while (!part_inside(&from, to))
    if (path_inside(way, way->text, "..", error) && path_inside(&from, from.text, "..", error))
      page_name_normalise(&from);
    else
      return false;
  return path_inside(way, way->text, part_inside(&from, to), error);
}

static bool leads_to(const PageNames *names, const Path *way, const Path *real) {
  Path reached, resolved;
  return path_inside(&reached, names->home.text, way->text, &(Error){0}) &&
         folder_resolve(reached.text, &resolved) && !strcmp(resolved.text, real->text);
}

// It goes by the text where it can, so that a link keeps its name and does not tell where it leads.
static bool name_from_home(const PageNames *names, const char *path, Path *name, Error *error) {
  const Project *project = names->project;
  Path home, typed, real;
  if (!names->home.text[0]) return path_beside(name, "", path_name(path), error);
  if (!read_access_locate(&project->access, folder_of(project->main_file.text).text, &home,
                          error) ||
      !read_access_locate(&project->access, path, &typed, error))
    return false;
  page_name_normalise(&home);
  page_name_normalise(&typed);
  if (!find_way(home, &typed, name, error)) return false;
  bool needs_real_way = !part_inside(&home, &typed) && folder_resolve(path, &real) &&
                        (part_inside(&names->home, &real) || !leads_to(names, name, &real));
  if (needs_real_way && !find_way(names->home, &real, name, error)) return false;
  page_name_normalise(name);
  return true;
}

bool page_name_leads_up(const Path *name) {
  return !strcmp(name->text, "..") || !strncmp(name->text, "../", 3);
}

static bool add_folder(PageNames *names, const char *from, const char *to, Error *error) {
  if (!array_push(NULL, &names->folders, (Renaming){0})) return budget_exceeded(NULL, error);
  Renaming *added = &names->folders.items[names->folders.count - 1];
  *added = (Renaming){memory_copy_text(NULL, from), memory_copy_text(NULL, to)};
  return (added->from && added->to) || budget_exceeded(NULL, error);
}

static bool may_name_others(const char *path) {
  static const char *const EXTENSIONS[] = {".lua",  ".obj",  ".gltf", ".glb", ".frag",
                                           ".vert", ".glsl", ".fs",   ".vs"};
  for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
    if (path_has_extension(path, EXTENSIONS[i])) return true;
  return false;
}

// A file outside the scene's folder gets a folder of its own, as "arg1/sales.csv". One that was
// typed with no folder may be only a word, and stays as it is unless the scene has that name too.
static bool rename_argument(PageNames *names, int index, const char *typed, Path *name,
                            Error *error) {
  bool is_folder = file_is_folder(typed);
  Path beside, from;
  char own_folder[32];
  snprintf(own_folder, sizeof own_folder, "arg%d", index + 1);
  if (!name_from_home(names, typed, name, error) ||
      !path_beside(&beside, names->project->main_file.text, typed, error))
    return false;
  if (page_name_leads_up(name) || !names->home.text[0]) {
    bool stays = typed == path_name(typed) && !example_file(beside.text) &&
                 (!names->home.text[0] || !file_exists(beside.text));
    if (!path_inside(name, stays ? "" : own_folder, is_folder ? "" : path_name(typed), error))
      return false;
  }
  if (!is_folder)
    return !may_name_others(typed) ||
           add_folder(names, folder_of(typed).text, folder_of(name->text).text, error);
  if (!name->text[0]) *name = (Path){"."};
  return path_inside(&from, typed, "", error) && path_inside(name, name->text, "", error) &&
         add_folder(names, from.text, name->text, error);
}

// A relative folder is no use as typed, and neither is a relative file that is only part of an
// argument: the script's paths to those start from the script.
static const char *path_in(const char *argument) {
  if (file_identity_at(argument)) return argument;
  const char *equals = strchr(argument, '='),
             *path = equals && *argument != '/' ? equals + 1 : argument;
  return path[0] == '/' && path[1] && (file_identity_at(path) || file_is_folder(path)) ? path
                                                                                       : NULL;
}

static bool add_argument(PageNames *names, int index, Error *error) {
  const char *typed = names->project->settings.arguments[index], *path = path_in(typed);
  size_t kept = strlen(typed);
  if (path) kept -= strlen(path);
  Path name = {""};
  if (path && !rename_argument(names, index, path, &name, error)) return false;
  TextBuilder text = {0};
  text_add(&text, "%.*s%s", (int)kept, typed, name.text);
  if (!text.failed && array_push(NULL, &names->arguments,
                                 (PageArgument){text.bytes.items, path, text.bytes.items + kept}))
    return true;
  array_free(&text.bytes);
  return budget_exceeded(NULL, error);
}

bool page_names_init(PageNames *names, const Project *project, Error *error) {
  *names = (PageNames){.project = project};
  const char *main_file = project->main_file.text;
  Path folder = folder_of(main_file);
  if (example_part(main_file)) {
    if (!folder.text[0]) folder = (Path){EXAMPLE_PREFIX};
  } else if (!folder_resolve(folder.text[0] ? folder.text : ".", &names->home)) {
    return error_set(error, FAULT_SCENE, "cannot find the folder of '%s'", main_file);
  }
  bool done = add_folder(names, folder.text, "", error);
  for (int i = 0; i < project->settings.argument_count && done; i++)
    done = add_argument(names, i, error);
  return done;
}

void page_names_free(PageNames *names) {
  for (size_t i = 0; i < names->arguments.count; i++) memory_free(names->arguments.items[i].text);
  for (size_t i = 0; i < names->folders.count; i++) {
    memory_free(names->folders.items[i].from);
    memory_free(names->folders.items[i].to);
  }
  array_free(&names->arguments);
  array_free(&names->folders);
}

bool page_name_of_read(const PageNames *names, const char *path, Path *name, Error *error) {
  for (size_t i = 0; i < names->arguments.count; i++) {
    const PageArgument *argument = &names->arguments.items[i];
    if (argument->path && !strcmp(path, argument->path))
      return path_beside(name, "", argument->name, error);
  }
  const Renaming *best = NULL;
  for (size_t i = 0; i < names->folders.count; i++) {
    const Renaming *folder = &names->folders.items[i];
    size_t size = strlen(folder->from);
    bool fits = size ? !strncmp(path, folder->from, size) : path[0] != '/';
    if (fits && (!best || size > strlen(best->from))) best = folder;
  }
  const char *rest = best ? path + strlen(best->from) : path;
  if (!path_inside(name, best ? best->to : "", rest + (best ? strspn(rest, "/") : 0), error))
    return false;
  page_name_normalise(name);
  return true;
}

bool page_name_of_typed(const PageNames *names, const char *path, Path *name, Error *error) {
  Path real, other;
  for (size_t i = 0; i < names->arguments.count && folder_resolve(path, &real); i++) {
    const PageArgument *argument = &names->arguments.items[i];
    const char *rest = argument->path && folder_resolve(argument->path, &other)
                           ? part_inside(&other, &real)
                           : NULL;
    if (rest && !*rest) return path_beside(name, "", argument->name, error);
    if (rest && place_in_folder(&names->home, path) == PLACE_OUTSIDE)
      return path_inside(name, argument->name, rest, error);
  }
  return name_from_home(names, path, name, error);
}
