// Which bodies touch, and the news of that for those that listen.
#pragma once

#include "physics/body.h"

typedef struct {
  NodeId node, other; // the other may have been removed, if it ends
  bool begins;
  vec3s point, normal; // toward `node`
  float speed;
} TouchNews;

// After a step, whether there is any.
bool touches_have_news(const Physics *physics);
// Ask until it is false. Nodes may come and go in between, and a removed one begins no touch.
bool touches_next_news(Physics *physics, TouchNews *news);

// For a step, within heap_run: the first as it begins, and the last once Bullet's step is over.
void touches_age(Physics *physics);
void touches_note(Physics *physics, const Body *a, const Body *b, Gap gap, float speed);
ContactReport touches_note_contacts; // whose context is the Physics
void touches_find_for_kinematic(Physics *physics);
