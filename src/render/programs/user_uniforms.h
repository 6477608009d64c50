// The uniforms that a user's shader declares, and how a material's values become theirs.
#pragma once

#include "base/host.h"
#include "render/gpu/textures.h"
#include "render/programs/automatic_uniforms.h"

typedef struct UserUniform UserUniform;
typedef ARRAY(UserUniform) UserUniforms;

// Lists a freshly linked program's uniforms, with their initial values. An ES driver knows none, so
// there they come from the texts of the stages, which are NULL elsewhere. Free the list with
// array_free.
bool user_uniforms_find(UserUniforms *uniforms, GLuint program, const TextBuilder *es_texts,
                        const Shader *shader, Error *error);

// Fails, at the line that set it, if a value cannot become the declared type.
bool user_uniforms_check(const UserUniforms *uniforms, const Scene *scene, const Material *material,
                         Error *error);

// Gives a notice of each uniform that the shader uses and nothing has set. `told` remembers those
// that have had one.
void user_uniforms_notice_unset(const UserUniforms *uniforms, const Material *material,
                                bool is_effect, Map *told, const Host *host);

// Sets them all in the program in use, since another material may have set them before. A value
// that fails the check is left out.
void user_uniforms_apply(const UserUniforms *uniforms, const Material *material,
                         const DrawFacts *facts, Textures *textures);
