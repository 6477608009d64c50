// Finds the mistakes in a scene's shaders, and in what they are given, before anything is drawn.
#pragma once

#include "render/passes/node_renderer.h"

// The form of a shader by which it is checked.
Program *shader_checked_program(NodeRenderer *node_renderer, const Shader *shader, Error *error);

bool shaders_check(NodeRenderer *node_renderer, const Scene *scene, Error *error);

// For a scene that has passed. `told` remembers the uniforms that have had their notice.
void shaders_notice_unset(NodeRenderer *node_renderer, const Scene *scene, Map *told,
                          const Host *host);
