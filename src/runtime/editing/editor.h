// Turns the user's gestures into edits of the script, one after another: it searches, writes the
// file, and waits for the reload that follows. The world on show is only ever changed for drawing,
// so its script and its history never learn of a drag.
#pragma once

#include "runtime/editing/editor_state.h"

// Off, it takes no request: a replay must never write, and a recording must be like its replay.
void editor_open(Editor *editor, Reloader *reloader, bool is_off);
void editor_close(Editor *editor); // says so if it still owes edits

// Call as another world goes on show, while the last one still exists. True if an edit of its own
// caused that, and `selected` should now be selected.
bool editor_follow_world(Editor *editor, World *world, bool has_new_code, NodeId *selected);
// 0 for none. Calling it again does nothing.
void editor_select(Editor *editor, NodeId node);

// A drag: any number of the first, and then one of the next two.
void editor_drag(Editor *editor, const NodeChange *change);
void editor_release(Editor *editor, const NodeChange *change); // also for a change with no drag
void editor_abandon(Editor *editor);
// During a drag: takes the next of the numbers that would do.
void editor_choose_next(Editor *editor);

// Any kind but a change. Copying and removing are of the selected node.
void editor_request(Editor *editor, EditKind kind);

// Does what is due. True if there is something new to show.
bool editor_poll(Editor *editor, double now);
// Polls before a frame is drawn, and waits a moment for an answer that would then be in that frame.
void editor_catch_up(Editor *editor);
// Whether it should be polled again soon.
bool editor_is_busy(const Editor *editor);
// Whether a gesture that the user has completed is yet to be written or refused.
bool editor_owes_edits(const Editor *editor);
// Before closing: polls itself and the reloader until it owes none, or a signal comes.
void editor_finish(Editor *editor);

// Between these two, the scene is as it will be. No script may run meanwhile.
void editor_show_tasks(Editor *editor);
void editor_hide_tasks(Editor *editor);
// As scene_revision, but showing the same tasks again leaves it as it was.
uint64_t editor_scene_revision(const Editor *editor);
