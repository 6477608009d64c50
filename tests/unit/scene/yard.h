// A scene to test with, which must give back all of its memory.
#pragma once

#include "scene/scene.h"
#include "unit.h"

typedef struct {
  Budget budget;
  Scene *scene;
  Error error;
  uint64_t seed;
} Yard;

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, yard_open, yard_close)

int yard_open(void **state);
int yard_close(void **state);

NodeIndex yard_add(Yard *yard, NodeKind kind, NodeIndex parent, vec3s position);
vec3s yard_vector(Yard *yard, float low, float high);

// Any pose and turn; some scales are mirrored, and with `uneven` they differ by axis.
void yard_shuffle_pose(Yard *yard, NodeIndex node, bool uneven);

// A living node, or NODE_ROOT.
NodeIndex yard_any_node(Yard *yard);

void assert_vectors_near(vec3s got, vec3s wanted, float within);
void assert_matrices_near(mat4s got, mat4s wanted, float within);
