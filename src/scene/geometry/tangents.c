#include "scene/geometry/tangents.h"

#include <string.h>

// Adds the triangle's dP/du and dP/dv to each corner, weighted by its area. They wait in the two
// gradients, and the sum of the weights in the tangent's w.
static void add_triangle(const Geometry *geometry, const uint32_t corners[3],
                         TangentFrame *frames) {
  const Vertex *a = &geometry->vertices[corners[0]], *b = &geometry->vertices[corners[1]],
               *c = &geometry->vertices[corners[2]];
  vec3s first = glms_vec3_sub(b->position, a->position),
        second = glms_vec3_sub(c->position, a->position);
  vec2s first_uv = glms_vec2_sub(b->uv, a->uv), second_uv = glms_vec2_sub(c->uv, a->uv);
  float area = vector_length(glms_vec3_cross(first, second));
  float scale = area / (first_uv.x * second_uv.y - second_uv.x * first_uv.y);
  if (!isnormal(scale)) return;
  vec3s along_u = glms_vec3_muladds(second, -first_uv.y, glms_vec3_scale(first, second_uv.y));
  vec3s along_v = glms_vec3_muladds(first, -second_uv.x, glms_vec3_scale(second, first_uv.x));
  for (int i = 0; i < 3; i++) {
    TangentFrame *frame = &frames[corners[i]];
    frame->u_gradient = glms_vec3_muladds(along_u, scale, frame->u_gradient);
    frame->v_gradient = glms_vec3_muladds(along_v, scale, frame->v_gradient);
    frame->tangent[3] += area;
  }
}

static vec3s across(vec3s vector, vec3s normal) {
  return glms_vec3_muladds(normal, -glms_vec3_dot(vector, normal), vector);
}

static void finish(TangentFrame *frame, vec3s normal) {
  vec3s along_u = across(glms_vec3_divs(frame->u_gradient, frame->tangent[3]), normal);
  vec3s along_v = across(glms_vec3_divs(frame->v_gradient, frame->tangent[3]), normal);
  float area = glms_vec3_dot(glms_vec3_cross(along_u, along_v), normal);
  *frame = (TangentFrame){0};
  if (isnormal(area)) {
    frame->u_gradient = glms_vec3_divs(glms_vec3_cross(along_v, normal), area);
    frame->v_gradient = glms_vec3_divs(glms_vec3_cross(normal, along_u), area);
  } else {
    along_u = across(fabsf(normal.x) < 0.9F ? VEC3(1, 0, 0) : VEC3(0, 0, -1), normal);
  }
  vec3s tangent = vector_unit(along_u);
  memcpy(frame->tangent, &tangent, sizeof tangent);
  frame->tangent[3] = area < 0 ? -1 : 1;
  frame->bitangent = glms_vec3_scale(glms_vec3_cross(normal, tangent), frame->tangent[3]);
}

void tangents_compute(const Geometry *geometry, TangentFrame *frames) {
  for (size_t i = 0; i < geometry->triangles.count; i += 3)
    add_triangle(geometry, &geometry->triangles.items[i], frames);
  for (size_t i = 0; i < geometry->vertex_count; i++)
    finish(&frames[i], geometry->vertices[i].normal);
}
