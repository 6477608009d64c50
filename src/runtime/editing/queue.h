// The editor's tasks, and what it tells the user of them. Only for the editor's own files.
#pragma once

#include "runtime/editing/editor_state.h"

// With no threads, of a load that may hold up each frame of a drag.
static const double LONGEST_IN_A_DRAG = 0.025;

// NULL if it cannot be taken now. A look gives way to anything else.
EditTask *queue_add(Editor *editor, EditRequest request);
void queue_remove(Editor *editor, int index);
// The task of the drag under way, or NULL.
EditTask *queue_dragged(Editor *editor);

void report_end_of_drag(Editor *editor);

void editor_notify(const Editor *editor, const char *text, bool is_important);
// What is about the selected node goes in its panel, and the rest in a notice.
void task_explain(Editor *editor, const EditTask *task, const char *sentence);
void task_explain_error(Editor *editor, const EditTask *task, Error *error);
