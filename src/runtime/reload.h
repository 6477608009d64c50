// The reload transaction: a save loads a new world beside the one on show, and replaces it only
// once its top level, its first frame and its shaders have succeeded. Loading and destroying are
// jobs, so where there are threads neither holds up a frame. All times are in seconds.
#pragma once

#include "platform/job.h"
#include "runtime/autosave.h"
#include "runtime/files/watcher.h"
#include "runtime/world.h"

// What only the caller can do. All are called on its own thread.
typedef struct {
  void *context;
  // Whether the scene can be drawn. It is asked again at later polls until it has `finished`.
  bool (*prepare)(void *context, Scene *scene, bool *finished, Error *error);
  void (*show)(void *context, World *world); // the one before is destroyed after this call
  void (*notice)(void *context, const char *text, bool is_important);
  bool (*is_closing)(void *context); // asked while a script keeps that thread busy; true stops it
} ReloadHooks;

typedef enum {
  LOAD_FIRST,
  LOAD_SAVE,
  LOAD_RESTART,
  LOAD_SCRIPT_RESTART, // which the script asked for
  LOAD_RESTORE,        // a save, but with the values that reloader_choose_restored chose
  LOAD_REWIND,         // no load: see reloader_end_preview
} LoadReason;

typedef struct {
  World *world; // owned; until `ended`, only its list of files may be touched
  LoadReason reason;
  double began;
  bool has_save; // its files are not those of the world on show
  bool has_trial_step;
  Job *job, *earlier_cleanup;
  atomic_bool ended;
  bool succeeded; // if not, the world has been emptied
  Error error;
} Load;

// It must stay in place once open.
typedef struct {
  World *world;      // on show, and owned
  LoadReason reason; // for which that was loaded
  ReloadHooks hooks;
  Autosave autosave;
  Bytes restored; // the snapshot that was last chosen
  StorageName restored_name;
  Watcher watcher;
  Load *load;   // the newest, while it runs and after it has failed
  bool pending; // its outcome is still to be taken
  Job *cleanup; // destroys what is no longer wanted
  bool save_seen;
  int saves_shown;   // how many have replaced a running script
  double save_began; // when a save that has no outcome yet was first seen, or 0
  bool failed;       // the last load to end did, with `error`
  Error error;

  // Borrowed, or NULL. While another world is on show in place of its own, a save is only tried,
  // from that one's values. One that is good stays in `load`, and sets the flag.
  World *preview;
  bool has_tried_save;
} Reloader;

// Shows an empty world. Call reloader_close afterwards, whatever the result.
bool reloader_open(Reloader *reloader, Project *project, ReloadHooks hooks, Error *error);
void reloader_close(Reloader *reloader);

// Has the kept values in storage by the time that it returns. Call it before closing.
void reloader_write_values(Reloader *reloader);

// Picks the next values for F8 to bring back, at that frame of the fixed step. False if it has
// none.
bool reloader_choose_restored(Reloader *reloader, int64_t frame);

// For a caller that follows no saves: runs the top level, and shows the result unchecked.
bool reloader_load_now(Reloader *reloader, LoadReason reason, Error *error);

// Begins a load, for reloader_poll to finish, and abandons any other. Without threads the script
// runs within this call, until it ends, its time is up or a newer save is seen.
void reloader_start(Reloader *reloader, LoadReason reason, double now);

// Starts a load for each save, and takes one that has ended, reporting either outcome on standard
// error. It also keeps storage up to date. True if there is a new world or a new failure to show.
bool reloader_poll(Reloader *reloader, double now);

// Whether a save or a load that has ended waits for reloader_poll. It only looks.
bool reloader_has_work(Reloader *reloader, double now);

// How long until the next poll is due. Polling sooner does no harm.
double reloader_interval(const Reloader *reloader, double now);

// For a world that runs on the caller's thread: a save or a request to close stops it if it is
// stuck.
Interruption reloader_interruption(Reloader *reloader);

// Destroys a world, as a job. NULL is fine.
void reloader_discard_world(Reloader *reloader, World *world);

// Completes its own world, which then stands still, and makes that the preview.
void reloader_begin_preview(Reloader *reloader);
// Goes on with its own world, and loads any save that came meanwhile. Or else it takes over
// `successor`, which has run the last good save, and holds the displaced values for F8.
void reloader_end_preview(Reloader *reloader, World *successor, bool had_save);

// Whether the pending load was asked for, and so is more than a save.
bool reloader_is_restarting(const Reloader *reloader);
