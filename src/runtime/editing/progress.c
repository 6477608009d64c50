// Works through the editor's queue: searches, writes, and waits for the reload.
#include "platform/clock.h"
#include "platform/process.h"
#include "runtime/editing/editor.h"
#include "runtime/editing/queue.h"
#include "runtime/editing/write.h"

static const double RELOAD_PATIENCE = 1.5; // for the watcher to notice a save
static const double BRIEF_WAIT = 0.005;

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
    editor_notify(editor, undoes ? "Nothing to undo" : "Nothing to redo", false);
    queue_remove(editor, 0);
    return;
  }
  const Edit *edit = &history->edits.items[history->done - undoes];
  Error error;
  if (edit_write(editor->world->project, edit, undoes ? WRITE_UNDO : WRITE_REDO,
                 &editor->written_hash, &error) == WRITTEN) {
    history->done += undoes ? (size_t)-1 : 1;
    await_reload(editor, edit, (NodeId)(undoes ? edit->selected_before : edit->selected_after),
                 now);
    editor_notify(editor, undoes ? "Undone" : "Redone", false);
  } else {
    error_set(&error, error.fault, "not %s: %s", undoes ? "undone" : "redone", error.message);
    task_explain_error(editor, editor->tasks, &error);
  }
  queue_remove(editor, 0);
}

// Of the first task. False if it is over.
static bool write_task(Editor *editor, Edit *edit, double now) {
  EditTask *task = editor->tasks;
  bool is_view = task->request.kind == EDIT_VIEW;
  if (edit->files.count == 0) {
    if (is_view && !task->proposal.message[0])
      editor_notify(editor, "The script has this view already", false);
    return false;
  }
  Error error;
  Written written =
      edit_write(editor->world->project, edit, WRITE_NEW, &editor->written_hash, &error);
  if (written == WRITE_OUTDATED) worker_cancel(&editor->worker); // so it is made anew
  if (written == WRITE_FAILED) task_explain_error(editor, task, &error);
  task->is_asked = written == WRITTEN;
  if (written != WRITTEN) return written == WRITE_OUTDATED;
  edit->selected_before = task->request.change.node;
  edit->selected_after = task->proposal.selected;
  await_reload(editor, edit, task->proposal.selected, now);
  edit_history_add(&editor->history, edit);
  if (is_view) editor_notify(editor, "Wrote the view into the script", false);
  if (task->request.kind == EDIT_COPY)
    editor_notify(editor, "Copied. Drag it off the original", false);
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
    task_explain(editor, task, task->proposal.message);
  if (is_final && !write_task(editor, &edit, now)) {
    if (asked->kind == EDIT_CHANGE) report->source = editor->source;
    queue_remove(editor, 0);
  }
  if (is_final && !queue_dragged(editor)) report_end_of_drag(editor);
  edit_free(&edit);
}

static bool has_waited_in_vain(Editor *editor, EditTask *task, double now) {
  const Reloader *reloader = editor->reloader;
  if (task->waits_since == 0 || reloader->pending || reloader->save_began > 0)
    task->waits_since = now;
  return now - task->waits_since > RELOAD_PATIENCE;
}

static bool waits_for_release(const Editor *editor, const EditTask *task) {
  bool is_too_slow =
      !editor->world->project->has_threads && editor->load_seconds > LONGEST_IN_A_DRAG;
  return task->is_dragged && (task->is_asked || is_too_slow);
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
  if (waits_for_release(editor, task)) return false;
  bool is_new = !worker_has_trials(&editor->worker);
  if (is_new && kind != EDIT_LOOK && !world_is_current(world)) {
    if (!has_waited_in_vain(editor, task, now)) return false;
    task_explain(
        editor, task,
        editor->reloader->failed
            ? "The script as it is saved does not load. Mend that first."
            : "The script on show is not the one that is saved, so that edit was not made.");
    task->is_asked = true;
    if (!task->is_dragged) {
      queue_remove(editor, 0);
      report_end_of_drag(editor);
    }
    return true;
  }
  bool was_shown = is_new && editor->shown.saved.count > 0;
  if (was_shown) editor_hide_tasks(editor);
  task->is_asked = true;
  if (!worker_start(&editor->worker, world, task->request)) {
    task_explain(editor, task, "Memory ran out.");
    if (!task->is_dragged) queue_remove(editor, 0);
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
      queue_remove(editor, 0);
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
         (editor->task_count > 0 && !waits_for_release(editor, editor->tasks));
}

bool editor_owes_edits(const Editor *editor) {
  for (int i = 0; i < editor->task_count; i++) {
    const EditTask *task = &editor->tasks[i];
    if (!task->is_dragged && !task->is_written && task->request.kind != EDIT_LOOK) return true;
  }
  return false;
}

void editor_finish(Editor *editor) {
  editor_abandon(editor);
  // A signal cuts trials short, so their answers would be worthless.
  while (editor_owes_edits(editor) && !process_quit_signal()) {
    editor_poll(editor, clock_now());
    if (editor_owes_edits(editor)) reloader_poll(editor->reloader, clock_now());
    clock_sleep(0.001);
  }
}
