// Gestures and new worlds, as they change the queue. progress.c works through it.
#include "runtime/editing/editor.h"

#include "platform/console.h"
#include "runtime/editing/queue.h"
#include "runtime/editing/write.h"
#include "script/inspect.h"

static const double LONGEST_LOOK = 0.15; // with no threads, of a load that may hold up a click
enum { SOURCE_LINES = 3 };

void editor_open(Editor *editor, Reloader *reloader, bool is_off) {
  *editor = (Editor){.reloader = reloader, .report.is_off = is_off};
}

void editor_close(Editor *editor) {
  Error error;
  error_set(&error, FAULT_SCENE, "the scene was closed before your last edit was written");
  if (editor_owes_edits(editor)) console_notice(&error);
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
    queue_add(editor, (EditRequest){.kind = EDIT_LOOK, .change.node = editor->selected});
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
  // The next node takes over the id of one that was removed, and may look just like it.
  const EditTask *first = editor->tasks;
  bool has_removed =
      editor->task_count > 0 && first->is_written && first->request.kind == EDIT_REMOVE;
  NodeId removed = has_removed ? first->request.change.node : 0;
  for (int i = editor->task_count - 1; i >= 0; i--) {
    EditTask *task = &editor->tasks[i];
    uint64_t key = task_node_key(task, editor->world);
    bool is_lost = !has_same_nodes &&
                   (key != task->node_key || (removed && task->request.change.node == removed)) &&
                   !task->is_written && task->request.kind != EDIT_LOOK;
    if (is_lost) {
      task->request.change.to = task->request.change.from;
      task_explain(editor, task, "The script changed under that edit, so it was not made.");
    }
    task->is_lost |= is_lost;
    task->node_key = key;
    task->is_asked = false;
    task->waits_since = 0;
    array_free(&task->proposal.moves);
    if (task->is_written || (task->is_lost && !task->is_dragged)) queue_remove(editor, i);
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
  EditTask *task = queue_dragged(editor);
  if (!task) {
    if (change->property != editor->chosen_property) editor->choice = 0;
    editor->chosen_property = change->property;
    task = queue_add(editor, (EditRequest){EDIT_CHANGE, *change, editor->choice});
    if (!task) return;
    task->is_dragged = editor->report.is_searching = true;
    editor->report.is_slow = editor->load_seconds > LONGEST_IN_A_DRAG;
  }
  if (task->is_lost) return;
  task->is_asked &= glms_vec3_eqv(task->request.change.to, change->to) &&
                    glms_vec3_eqv(task->request.change.tolerance, change->tolerance);
  task->request.change = *change;
}

void editor_release(Editor *editor, const NodeChange *change) {
  editor_drag(editor, change);
  EditTask *task = queue_dragged(editor);
  if (!task) return;
  task->is_dragged = task->is_asked = false;
  if (!task->is_lost && change_parts(change)) return;
  queue_remove(editor, editor->task_count - 1);
  editor->report.source = editor->source;
  report_end_of_drag(editor);
}

void editor_abandon(Editor *editor) {
  if (!queue_dragged(editor)) return;
  queue_remove(editor, editor->task_count - 1);
  editor->report.source = editor->source;
  editor->report.message[0] = '\0';
  report_end_of_drag(editor);
}

void editor_choose_next(Editor *editor) {
  EditTask *task = queue_dragged(editor);
  if (!task) return;
  task->request.choice = ++editor->choice;
  task->is_asked = false;
}

void editor_request(Editor *editor, EditKind kind) {
  bool is_of_node = kind == EDIT_COPY || kind == EDIT_REMOVE;
  if (!is_of_node || editor->selected)
    queue_add(editor,
              (EditRequest){.kind = kind, .change.node = is_of_node ? editor->selected : 0});
}
