// What a page calls the scene's files: the path by which the scene will ask for each, once its main
// file has no folder. That leaves out where they are on this machine.
#pragma once

#include "runtime/project.h"

// Paths that start with `from` get `to` in its place.
typedef struct {
  char *from, *to;
} Renaming;

// One of the script's. It may be a path, or end in one after "=".
typedef struct {
  char *text;       // as the page gives it
  const char *path; // that part as it was typed, or NULL
  const char *name; // that part of `text`
} PageArgument;

typedef struct {
  const Project *project;
  Path home; // the real path of the scene's folder; empty for an example
  ARRAY(PageArgument) arguments;
  ARRAY(Renaming) folders;
} PageNames;

// Call page_names_free afterwards, whatever the result.
bool page_names_init(PageNames *names, const Project *project, Error *error);
void page_names_free(PageNames *names);

// For a path by which the scene has asked for a file here.
bool page_name_of_read(const PageNames *names, const char *path, Path *name, Error *error);

// For a file or a folder that the user typed, which exists.
bool page_name_of_typed(const PageNames *names, const char *path, Path *name, Error *error);

typedef enum { PLACE_INSIDE, PLACE_HIDDEN, PLACE_OUTSIDE } Place;

// Where `path` really is, once links are followed, as seen from the real path of a folder.
Place place_in_folder(const Path *folder, const char *path);

// Whether a normal one starts with "..".
bool page_name_leads_up(const Path *name);

// Takes out each "." and "name/..", as text.
void page_name_normalise(Path *name);
