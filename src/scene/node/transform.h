// Moving, turning and scaling nodes. matrices.h reads the result.
#pragma once

#include "scene/node/matrices.h"

// These five end a matrix override, and allocate nothing. The pose's axis is not zero.
void node_set_position(Scene *scene, NodeIndex node, vec3s position);
void node_set_pose(Scene *scene, NodeIndex node, const Pose *pose);
void node_set_angle(Scene *scene, NodeIndex node, double angle); // as of now
void node_set_spin(Scene *scene, NodeIndex node, double spin);   // the angle does not jump
void node_set_turn(Scene *scene, NodeIndex node, double angle, double spin); // as of t = 0

// Fails if the matrix is not affine.
bool node_set_matrix(Scene *scene, NodeIndex node, mat4s matrix, Error *error);

// Makes `matrix` the local one: through the pose where it can, and else as an override.
bool node_set_local(Scene *scene, NodeIndex node, mat4s matrix, Error *error);

// These work in the parent's axes, and on an overriding matrix too.
void node_move(Scene *scene, NodeIndex node, vec3s offset);
void node_rotate(Scene *scene, NodeIndex node, double angle, vec3s axis);

// Aims -z at a point in world space, keeping +y up where it can.
void node_look_at(Scene *scene, NodeIndex node, vec3s point);

// Reparents without moving it in the world. Fails as node_set_parent does, or if the parent's scale
// is 0.
bool node_attach(Scene *scene, NodeIndex node, NodeIndex parent, Error *error);
