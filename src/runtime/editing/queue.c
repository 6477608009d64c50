#include "runtime/editing/queue.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "platform/console.h"

void queue_remove(Editor *editor, int index) {
  if (index == 0) worker_cancel(&editor->worker);
  proposal_free(&editor->tasks[index].proposal);
  memmove(&editor->tasks[index], &editor->tasks[index + 1],
          (size_t)(--editor->task_count - index) * sizeof(EditTask));
}

EditTask *queue_dragged(Editor *editor) {
  EditTask *last = &editor->tasks[editor->task_count ? editor->task_count - 1 : 0];
  return editor->task_count > 0 && last->is_dragged ? last : NULL;
}

EditTask *queue_add(Editor *editor, EditRequest request) {
  if (editor->report.is_off || !editor->world->script || queue_dragged(editor)) return NULL;
  for (int i = editor->task_count - 1; i >= 0; i--)
    if (editor->tasks[i].request.kind == EDIT_LOOK) queue_remove(editor, i);
  if (editor->task_count == EDITOR_MOST_TASKS) {
    if (request.kind != EDIT_LOOK) editor_notify(editor, "Too many edits are waiting", true);
    return NULL;
  }
  if (request.kind != EDIT_LOOK) editor->report.message[0] = '\0';
  EditTask *task = &editor->tasks[editor->task_count++];
  *task = (EditTask){.request = request, .proposal.scripted = editor->report.scripted};
  shown_moves_undo(&editor->shown, editor->world->scene);
  task->node_key = task_node_key(task, editor->world);
  return task;
}

void report_end_of_drag(Editor *editor) {
  editor->report.is_searching = false;
  editor->report.choices = editor->report.choice = 0;
}

void editor_notify(const Editor *editor, const char *text, bool is_important) {
  editor->reloader->hooks.notice(editor->reloader->hooks.context, text, is_important);
}

void task_explain(Editor *editor, const EditTask *task, const char *sentence) {
  bool was_asked_for = *sentence && task->request.kind != EDIT_LOOK;
  if (was_asked_for && !task->is_dragged) {
    Error error;
    error_set(&error, FAULT_SCENE, "%s", sentence);
    console_notice(&error);
  }
  if (task->request.change.node && task->request.change.node == editor->selected)
    text_copy(editor->report.message, sizeof editor->report.message, sentence, strlen(sentence));
  else if (was_asked_for)
    editor_notify(editor, sentence, true);
}

void task_explain_error(Editor *editor, const EditTask *task, Error *error) {
  error->message[0] = (char)toupper((unsigned char)error->message[0]);
  task_explain(editor, task, error->message);
}
