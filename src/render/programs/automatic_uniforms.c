#include "render/programs/automatic_uniforms.h"

// Shadertoy's frames and date follow the scene's clock, so that a picture repeats.
static const double FRAME_RATE = 60, SAMPLE_RATE = 44100, YEAR = 2000;

static size_t matrix_numbers(mat4s matrix, double numbers[16]) {
  for (size_t i = 0; i < 16; i++) numbers[i] = matrix.raw[i / 4][i % 4];
  return 16;
}

static size_t vector_numbers(size_t count, vec4s vector, double numbers[16]) {
  for (size_t i = 0; i < count; i++) numbers[i] = vector.raw[i];
  return count;
}

static size_t one_number(double number, double numbers[16]) {
  numbers[0] = number;
  return 1;
}

// Shadertoy's: where the drag has got to, and then where it began, with signs for the button.
static vec4s drag_of(const ScenePointer *pointer) {
  return VEC4(pointer->dragged_to.x, pointer->dragged_to.y,
              pointer->held ? pointer->pressed_at.x : 0 - pointer->pressed_at.x,
              pointer->pressed ? pointer->pressed_at.y : 0 - pointer->pressed_at.y);
}

// The inverse's transpose, or where a scale of 0 leaves none, a matrix that turns normals likewise.
static mat4s normal_matrix(mat4s model) {
  mat4s result = glms_mat4_identity();
  float determinant = glms_mat3_det(glms_mat4_pick3(model));
  for (int i = 0; i < 3; i++) {
    vec3s cofactors =
        glms_vec3_cross(glms_vec3(model.col[(i + 1) % 3]), glms_vec3(model.col[(i + 2) % 3]));
    result.col[i] =
        glms_vec4(glms_vec3_divs(cofactors, isnormal(determinant) ? determinant : 1), 0);
  }
  return result;
}

size_t automatic_uniform_value(AutomaticUniform uniform, const DrawFacts *facts,
                               const Texture *picture, double numbers[16]) {
  const Scene *scene = facts->scene;
  float ratio = facts->resolution.y / scene->height;
  vec2s place = glms_vec2_scale(scene->pointer.place, ratio);
  switch (uniform) {
  case AUTOMATIC_NONE: return 0;
  case AUTOMATIC_MODEL: return matrix_numbers(facts->model, numbers);
  case AUTOMATIC_NORMAL_MATRIX: return matrix_numbers(normal_matrix(facts->model), numbers);
  case AUTOMATIC_EYE: return vector_numbers(3, glms_mat4_inv(facts->view).col[3], numbers);
  case AUTOMATIC_VIEW: return matrix_numbers(facts->view, numbers);
  case AUTOMATIC_PROJECTION: return matrix_numbers(facts->projection, numbers);
  case AUTOMATIC_TIME: return one_number(scene->time, numbers);
  case AUTOMATIC_FRAME: return one_number(round(scene->time * FRAME_RATE), numbers);
  case AUTOMATIC_FRAME_TIME: return one_number(1 / FRAME_RATE, numbers);
  case AUTOMATIC_FRAME_RATE: return one_number(FRAME_RATE, numbers);
  case AUTOMATIC_SAMPLE_RATE: return one_number(SAMPLE_RATE, numbers);
  case AUTOMATIC_DATE: return vector_numbers(4, VEC4(YEAR, 0, 1, scene->time), numbers);
  case AUTOMATIC_POINTER: return vector_numbers(2, VEC4(place.x, place.y, 0, 0), numbers);
  case AUTOMATIC_DRAG:
    return vector_numbers(4, glms_vec4_scale(drag_of(&scene->pointer), ratio), numbers);
  case AUTOMATIC_RESOLUTION:
    return vector_numbers(3, VEC4(facts->resolution.x, facts->resolution.y, 1, 0), numbers);
  case AUTOMATIC_CHANNEL_SIZE: break;
  }
  vec2s size = facts->effect ? facts->resolution : glms_vec2_one();
  if (picture) size = (vec2s){{(float)texture_width(picture), (float)texture_height(picture)}};
  return vector_numbers(3, VEC4(size.x, size.y, 1, 0), numbers);
}
