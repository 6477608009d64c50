// How a surface looks. After changing a plain field, call scene_changed.
#pragma once

#include "scene/resource.h"

// A value for a shader. The renderer converts it to the type that the shader declares.
typedef struct {
  char *name;
  Texture *texture; // or else:
  double *numbers;  // a matrix by columns, an array flat
  size_t count;
  size_t entries; // how many values `numbers` was made from, if it is a list of them; else 0
  Source source;  // where it was set
} Uniform;

typedef struct {
  Resource resource;
  Color color;
  Texture *texture, *texture2; // these and `shader` hold a reference, or are NULL
  Shader *shader;
  float mix, shininess;
  float line_width, point_size; // in logical pixels
  bool unlit, wireframe, double_sided, depth_test;
  bool implicit; // made by Mooncube and shared behind the script's back, so never to be changed
  ARRAY(Uniform) uniforms;
} Material;

// Each gives one reference.
Material *material_create(Scene *scene, Error *error);
Material *material_copy(const Material *material, Error *error); // the copy is not implicit

// False for two that have a shader, whose uniforms may differ.
bool material_alike_but_for_color(const Material *a, const Material *b);

// Copies `value`. With neither a texture nor numbers, it unsets the uniform of that name.
bool material_set_uniform(Material *material, const Uniform *value, Error *error);
const Uniform *material_uniform(const Material *material, const char *name);

// Lets go of all that the material holds. For resource_release.
void material_clear(Material *material);
