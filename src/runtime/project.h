// What every load of one scene has in common: where it is, what it may read, what has been decoded.
#pragma once

#include "asset/assets.h"
#include "input/input_file.h"
#include "platform/read_access.h"

enum { RUN_MOST_ALLOWED = 64 };

// Is told the path of each file that the scene reads, on the thread that reads it.
typedef struct {
  void (*note)(void *context, const char *path);
  void *context;
} ReadListener;

// How to run a scene. Its texts are borrowed.
typedef struct {
  const char *scene;      // a file, a folder or example:NAME; NULL for the welcome
  char *const *arguments; // for the script
  int argument_count;
  int width, height; // in logical pixels
  bool size_given;   // if not, `scene.size` comes first
  bool fixed_step;   // every step lasts 1 / fps, so that input replays exactly
  double fps;
  const char *input;                     // a file to replay, or NULL
  double timeout;                        // in seconds
  size_t memory;                         // in bytes
  const char *allowed[RUN_MOST_ALLOWED]; // more folders in which the script may read text
  int allowed_count;
  ReadListener listener; // optional
} RunSettings;

// It must stay in place once open.
typedef struct {
  RunSettings settings;
  bool has_threads;   // and signals: see job_has_threads. It may be cleared before the first load
  bool uses_storage;  // kept values are read from it and written to it. It may be set before a load
  bool keeps_history; // its worlds hold on to all that rewinding needs. Likewise
  Path main_file;
  char name[128]; // for titles and screenshots
  ReadAccess access;
  Assets *assets;
  InputFile replay;
} Project;

// Call project_close afterwards, whatever the result.
bool project_open(Project *project, const RunSettings *settings, Error *error);
void project_close(Project *project);

// Whether the file with this file_identity is the scene itself, its replay or one of its arguments.
bool project_names_file(const Project *project, uint64_t identity);
