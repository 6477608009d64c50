#include "render/plan/level_of_detail.h"

#include "render/plan/blend_order.h"
#include "render/programs/program_text.h"
#include "scene/batch/batch.h"

static const float MOST_ERROR = 0.5F, MOST_BLURRED_ERROR = 1.5F; // in real pixels
// A scene of fewer is quickly drawn in full, and then picking agrees with it to the pixel.
enum { MANY_NODES = 100 };
enum { CROWD = 2000 }; // so many cubes are worth compiling another shader for

DetailScale detail_scale(mat4s view, mat4s projection, vec2s size, bool is_blurred) {
  mat4s rows = glms_mat4_transpose(glms_mat4_mul(projection, view));
  return (DetailScale){rows.col[3],
                       fmaxf(vector_length(glms_vec3(rows.col[0])) * size.x,
                             vector_length(glms_vec3(rows.col[1])) * size.y) /
                           2,
                       is_blurred};
}

static float nearest_depth(const DetailScale *scale, const Cluster *cluster) {
  vec3s axis = glms_vec3(scale->depth_row);
  return glms_vec3_dot(axis, box_center(cluster->bounds)) + scale->depth_row.w -
         glms_vec3_dot(glms_vec3_abs(axis), box_half_size(cluster->bounds));
}

bool detail_is_tiny(const DetailScale *scale, const Scene *scene, const Batch *batch,
                    const Cluster *cluster) {
  if (scene->settings.look != LOOK_STUDIO || batch->members.count < CROWD ||
      batch->appearance.mesh->geometry->form != FORM_CUBE || cluster->space == SPACE_MIXED)
    return false;
  float stretch = matrix_largest_stretch(scene->spaces.all.items[cluster->space].world);
  return 2 * cluster->half_size * stretch * scale->pixels <
         TINY_CUBE * nearest_depth(scale, cluster);
}

const Geometry *detail_for(const DetailScale *scale, const Scene *scene, const Batch *batch,
                           const Cluster *cluster) {
  const Geometry *geometry = batch->appearance.mesh->geometry;
  bool is_few = scene->node_count < MANY_NODES;
  if (!geometry->coarser || (is_few && !scale->is_blurred) || batch_is_unbounded(batch) ||
      batch_is_displaced(batch) || appearance_is_wireframe(scene, batch->appearance) ||
      (geometry->rounded && appearance_is_two_sided(scene, batch->appearance)))
    return geometry;
  float nearest = nearest_depth(scale, cluster);
  float size = cluster->scale * scale->pixels;
  if (cluster->space != SPACE_MIXED)
    size *= matrix_largest_stretch(scene->spaces.all.items[cluster->space].world);
  // A single step, and none for a lamp, or the glow would flicker as it turns.
  Color emissive = batch->appearance.material->emissive;
  if (scale->is_blurred && emissive.r + emissive.g + emissive.b == 0 &&
      geometry->coarser->error * size < MOST_BLURRED_ERROR * nearest)
    geometry = geometry->coarser;
  while (!is_few && geometry->coarser && geometry->coarser->error * size < MOST_ERROR * nearest)
    geometry = geometry->coarser;
  return geometry;
}
