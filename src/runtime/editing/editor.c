#include "runtime/editing/editor.h"

#include <ctype.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/console.h"
#include "runtime/editing/write.h"
#include "script/inspect.h"

static const double RELOAD_PATIENCE = 1.5; // for the watcher to notice a save
// With no threads, the longest loads that may hold up a frame: for a click, and all through a drag.
static const double LONGEST_LOOK = 0.15, LONGEST_IN_A_DRAG = 0.025;
static const double BRIEF_WAIT = 0.005;
enum { SOURCE_LINES = 3 };

void editor_open(Editor *editor, const Reloader *reloader, bool is_off) {
  *editor = (Editor){.reloader = reloader, .report.is_off = is_off};
}

void editor_close(Editor *editor) {
  worker_close(&editor->worker);
  for (int i = 0; i < editor->task_count; i++) proposal_free(&editor->tasks[i].proposal);
  edit_history_free(&editor->history);
  array_free(&editor->shown.saved);
}

void editor_show_tasks(Editor *editor) {
  editor_hide_tasks(editor);
  Scene *scene = editor->world->scene;
  for (int i = 0; i < editor->task_count; i++) {
    const EditTask *task = &editor->tasks[i];
    unsigned known = task->request.change.node == editor->selected ? editor->report.scripted : 0;
    task_show(task, scene, known | task->proposal.scripted, &editor->shown);
  }
}

void editor_hide_tasks(Editor *editor) {
  if (editor->shown.saved.count > 0) shown_moves_undo(&editor->shown, editor->world->scene);
}

uint64_t editor_scene_revision(const Editor *editor) {
  return scene_revision(editor->world->scene) - editor->shown.revisions + editor->shown.hash;
}

static void remove_task(Editor *editor, int index) {
  if (index == 0) worker_cancel(&editor->worker);
  proposal_free(&editor->tasks[index].proposal);
  memmove(&editor->tasks[index], &editor->tasks[index + 1],
          (size_t)(--editor->task_count - index) * sizeof(EditTask));
}

static EditTask *dragged_task(Editor *editor) {
  EditTask *last = &editor->tasks[editor->task_count ? editor->task_count - 1 : 0];
  return editor->task_count > 0 && last->is_dragged ? last : NULL;
}

// NULL if it cannot be taken now. A look gives way to anything else.
static EditTask *add_task(Editor *editor, EditRequest request) {
  if (editor->report.is_off || !editor->world->script || dragged_task(editor)) return NULL;
  for (int i = editor->task_count - 1; i >= 0; i--)
    if (editor->tasks[i].request.kind == EDIT_LOOK) remove_task(editor, i);
  if (editor->task_count == EDITOR_MOST_TASKS) return NULL;
  if (request.kind != EDIT_LOOK) editor->report.message[0] = '\0';
  EditTask *task = &editor->tasks[editor->task_count++];
  *task = (EditTask){.request = request, .proposal.scripted = editor->report.scripted};
  editor_hide_tasks(editor);
  task->node_key = task_node_key(task, editor->world);
  return task;
}

// What is about a node goes in its panel, and the rest in a notice.
static void say(Editor *editor, const EditTask *task, const char *text) {
  char sentence[sizeof editor->report.message];
  snprintf(sentence, sizeof sentence, "%.*s", (int)sizeof sentence - 1, text);
  if (!strchr(sentence, ':') ||
      strchr(sentence, ' ') < strchr(sentence, ':')) // or it starts with a file's name
    sentence[0] = (char)toupper((unsigned char)sentence[0]);
  EditKind kind = task->request.kind;
  if (*text && kind != EDIT_LOOK && !task->is_dragged) {
    Error error;
    error_set(&error, FAULT_SCENE, "%s", text);
    console_notice(&error);
  }
  if (task->request.change.node && task->request.change.node == editor->selected)
    memcpy(editor->report.message, sentence, sizeof sentence);
  else if (*text && kind != EDIT_LOOK)
    editor->reloader->hooks.notice(editor->reloader->hooks.context, sentence, true);
}

static void tell(const Editor *editor, const char *text) {
  editor->reloader->hooks.notice(editor->reloader->hooks.context, text, false);
}

static void look_at_selection(Editor *editor) {
  const World *world = editor->world;
  NodeIndex node = editor->selected ? node_from_id(world->scene, editor->selected) : NODE_ROOT;
  ScriptSource source;
  editor->source = (Excerpt){0};
  if (!node || !world->script) return;
  SourceLine line = world->scene->details.items[node].source;
  if (script_source_of(world->script, line, &source))
    excerpt_of_line(&editor->source, source.path, source.text, line.line, SOURCE_LINES);
  if (world->project->has_threads || editor->load_seconds < LONGEST_LOOK)
    add_task(editor, (EditRequest){.kind = EDIT_LOOK, .change.node = editor->selected});
}

void editor_select(Editor *editor, NodeId node) {
  if (node == editor->selected) return;
  editor->selected = node;
  editor->choice = 0;
  editor->report = (EditReport){.is_off = editor->report.is_off};
  look_at_selection(editor);
  editor->report.source = editor->source;
}

// A task goes on in the new world only if its node is surely the same one.
static void carry_tasks(Editor *editor, bool has_same_nodes) {
  for (int i = editor->task_count - 1; i >= 0; i--) {
    EditTask *task = &editor->tasks[i];
    uint64_t key = task_node_key(task, editor->world);
    bool is_lost = !has_same_nodes && key != task->node_key && !task->is_written &&
                   task->request.kind != EDIT_LOOK;
    if (is_lost) {
      task->request.change.to = task->request.change.from;
      say(editor, task, "The script changed under that edit, so it was not made.");
    }
    task->is_lost |= is_lost;
    task->node_key = key;
    task->is_asked = false;
    task->waits_since = 0;
    array_free(&task->proposal.moves);
    if (task->is_written || (task->is_lost && !task->is_dragged)) remove_task(editor, i);
  }
}

bool editor_follow_world(Editor *editor, World *world, bool has_new_code, NodeId *selected) {
  bool is_own = editor->awaits_reload && world_has_text(world, editor->written_hash);
  bool is_of_node = is_own && editor->was_of_node;
  editor_hide_tasks(editor);
  if (!has_new_code) {
    editor->world = world;
    return false;
  }
  // A script that fits the camera to its nodes must not move the view at each drag.
  if (is_of_node && !editor->reloader->preview) world->scene->camera = editor->world->scene->camera;
  bool shows_edit = is_own && editor->task_count > 0 && editor->tasks[0].is_written &&
                    editor->tasks[0].request.kind == EDIT_CHANGE;
  editor->world = world;
  editor->load_seconds = world->load_seconds;
  editor->awaits_reload = false;
  if (!is_own) editor->report.message[0] = '\0';
  worker_cancel(&editor->worker);
  carry_tasks(editor, shows_edit);
  look_at_selection(editor);
  if (!shows_edit) editor->report.source = editor->source;
  *selected = shows_edit ? editor->selected : editor->selects;
  return is_of_node && (!shows_edit || editor->selected);
}

void editor_drag(Editor *editor, const NodeChange *change) {
  EditTask *task = dragged_task(editor);
  if (!task) {
    if (change->property != editor->chosen_property) editor->choice = 0;
    editor->chosen_property = change->property;
    task = add_task(editor, (EditRequest){EDIT_CHANGE, *change, editor->choice});
    if (!task) return;
    task->is_dragged = editor->report.is_searching = true;
    editor->report.is_slow = editor->load_seconds > LONGEST_IN_A_DRAG;
  }
  if (task->is_lost) return;
  task->is_asked &= glms_vec3_eqv(task->request.change.to, change->to) &&
                    glms_vec3_eqv(task->request.change.tolerance, change->tolerance);
  task->request.change = *change;
}

static void end_drag(Editor *editor) {
  editor->report.is_searching = false;
  editor->report.choices = editor->report.choice = 0;
}

void editor_release(Editor *editor, const NodeChange *change) {
  editor_drag(editor, change);
  EditTask *task = dragged_task(editor);
  if (!task) return;
  task->is_dragged = task->is_asked = false;
  if (!task->is_lost && change_parts(change)) return;
  remove_task(editor, editor->task_count - 1);
  editor->report.source = editor->source;
  end_drag(editor);
}

void editor_abandon(Editor *editor) {
  if (!dragged_task(editor)) return;
  remove_task(editor, editor->task_count - 1);
  editor->report.source = editor->source;
  editor->report.message[0] = '\0';
  end_drag(editor);
}

void editor_choose_next(Editor *editor) {
  EditTask *task = dragged_task(editor);
  if (!task) return;
  task->request.choice = ++editor->choice;
  task->is_asked = false;
}

void editor_request(Editor *editor, EditKind kind) {
  bool is_of_node = kind == EDIT_COPY || kind == EDIT_REMOVE;
  if (!is_of_node || editor->selected)
    add_task(editor, (EditRequest){.kind = kind, .change.node = is_of_node ? editor->selected : 0});
}

static void await_reload(Editor *editor, const Edit *edit, NodeId selects, double now) {
  // A quick undo and redo may leave nothing to load.
  editor->awaits_reload = !world_has_text(editor->world, editor->written_hash);
  editor->was_of_node = edit->selected_before || edit->selected_after;
  editor->selects = selects;
  editor->tasks[0].is_written = true;
  editor->tasks[0].waits_since = now;
}

static void step_in_history(Editor *editor, bool undoes, double now) {
  EditHistory *history = &editor->history;
  if (history->done == (undoes ? 0 : history->edits.count)) {
    tell(editor, undoes ? "Nothing to undo" : "Nothing to redo");
    remove_task(editor, 0);
    return;
  }
  const Edit *edit = &history->edits.items[history->done - undoes];
  Error error;
  if (edit_write(editor->world->project, edit, undoes ? WRITE_UNDO : WRITE_REDO,
                 &editor->written_hash, &error) == WRITTEN) {
    history->done += undoes ? (size_t)-1 : 1;
    await_reload(editor, edit, (NodeId)(undoes ? edit->selected_before : edit->selected_after),
                 now);
    tell(editor, undoes ? "Undone" : "Redone");
  } else {
    error_set(&error, error.fault, "not %s: %s", undoes ? "undone" : "redone", error.message);
    say(editor, editor->tasks, error.message);
  }
  remove_task(editor, 0);
}

// Of the first task. False if it is over.
static bool write_task(Editor *editor, Edit *edit, double now) {
  EditTask *task = editor->tasks;
  bool is_view = task->request.kind == EDIT_VIEW;
  if (edit->files.count == 0) {
    if (is_view && !task->proposal.message[0]) tell(editor, "The script has this view already");
    return false;
  }
  Error error;
  Written written =
      edit_write(editor->world->project, edit, WRITE_NEW, &editor->written_hash, &error);
  if (written == WRITE_OUTDATED) worker_cancel(&editor->worker); // so it is made anew
  if (written == WRITE_FAILED) say(editor, task, error.message);
  task->is_asked = written == WRITTEN;
  if (written != WRITTEN) return written == WRITE_OUTDATED;
  edit->selected_before = task->request.change.node;
  edit->selected_after = task->proposal.selected;
  await_reload(editor, edit, task->proposal.selected, now);
  edit_history_add(&editor->history, edit);
  if (is_view) tell(editor, "Wrote the view into the script");
  if (task->request.kind == EDIT_COPY) tell(editor, "Copied. Drag it off the original");
  return true;
}

static void take_answer(Editor *editor, Proposal proposal, double now) {
  EditTask *task = editor->tasks;
  EditReport *report = &editor->report;
  const EditRequest *asked = &editor->worker.request;
  proposal_free(&task->proposal);
  task->proposal = proposal;
  task->solved_parts = change_parts(&asked->change);
  editor->load_seconds = editor->worker.trials->load_seconds;
  Edit edit = {0};
  Excerpt lines = {0};
  if (!edit_from_patch(&edit, &lines, &task->proposal.patch, &editor->worker.trials->files)) {
    edit_free(&edit);
    proposal_refuse(&task->proposal, "Memory ran out.");
  }
  bool is_final = task->is_asked && !task->is_dragged;
  if (asked->change.node == editor->selected && asked->kind <= EDIT_CHANGE)
    report->scripted = proposal.scripted;
  if (asked->change.node == editor->selected && asked->kind == EDIT_CHANGE) {
    report->source = lines.line ? lines : editor->source;
    report->is_searching = false;
    report->choices = proposal.choices;
    report->choice = proposal.choice;
  }
  if ((is_final || task->is_dragged) && !task->is_lost &&
      (asked->kind != EDIT_LOOK || proposal.message[0]))
    say(editor, task, task->proposal.message);
  if (is_final && !write_task(editor, &edit, now)) {
    if (asked->kind == EDIT_CHANGE) report->source = editor->source;
    remove_task(editor, 0);
  }
  if (is_final && !dragged_task(editor)) end_drag(editor);
  edit_free(&edit);
}

static bool has_waited_in_vain(Editor *editor, EditTask *task, double now) {
  const Reloader *reloader = editor->reloader;
  if (task->waits_since == 0 || reloader->pending || reloader->save_began > 0)
    task->waits_since = now;
  return now - task->waits_since > RELOAD_PATIENCE;
}

// Gives whether there is news.
static bool start_task(Editor *editor, double now) {
  EditTask *task = editor->tasks;
  EditKind kind = task->request.kind;
  if (kind == EDIT_UNDO || kind == EDIT_REDO) {
    step_in_history(editor, kind == EDIT_UNDO, now);
    return true;
  }
  World *world = editor->world;
  if (task->is_dragged && !world->project->has_threads && editor->load_seconds > LONGEST_IN_A_DRAG)
    return false;
  bool is_new = !worker_has_trials(&editor->worker);
  if (is_new && kind != EDIT_LOOK && !world_is_current(world)) {
    if (!has_waited_in_vain(editor, task, now)) return false;
    say(editor, task, "The script as it is saved does not load. Mend that first.");
    task->is_asked = true;
    if (!task->is_dragged) {
      remove_task(editor, 0);
      end_drag(editor);
    }
    return true;
  }
  bool was_shown = is_new && editor->shown.saved.count > 0;
  if (was_shown) editor_hide_tasks(editor);
  task->is_asked = true;
  if (!worker_start(&editor->worker, world, task->request)) {
    say(editor, task, "Memory ran out.");
    if (!task->is_dragged) remove_task(editor, 0);
  }
  if (was_shown) editor_show_tasks(editor);
  return false;
}

bool editor_poll(Editor *editor, double now) {
  bool has_news = false;
  if (editor->task_count > 0 && !editor->worker.busy) {
    EditTask *task = editor->tasks;
    has_news = task->is_written && has_waited_in_vain(editor, task, now);
    if (has_news) {
      editor->awaits_reload = false;
      remove_task(editor, 0);
    } else if (!task->is_asked) {
      has_news = start_task(editor, now);
    }
  }
  Proposal proposal = {0};
  if (!worker_poll(&editor->worker, &proposal)) return has_news;
  take_answer(editor, proposal, now);
  return true;
}

void editor_catch_up(Editor *editor) {
  double began = clock_now();
  bool has_threads = editor->world->project->has_threads,
       is_quick = editor->load_seconds < BRIEF_WAIT;
  if (!has_threads && !is_quick) return;
  while (editor->task_count > 0 && clock_now() < began + BRIEF_WAIT) {
    if (!editor_poll(editor, clock_now()) && !(has_threads && is_quick && editor->worker.busy))
      return;
    if (editor->worker.busy) clock_sleep(BRIEF_WAIT / 20);
  }
}

bool editor_is_busy(const Editor *editor) {
  return editor->worker.busy ||
         (editor->task_count > 0 && !(editor->tasks[0].is_dragged && editor->tasks[0].is_asked));
}
