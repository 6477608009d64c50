#include "scene/node/stroke.h"

#include "scene/node/appearance.h"
#include "scene/node/defaults.h"
#include "scene/node/transform.h"

static const float HEAD_LENGTH = 5;                               // in thicknesses
static const float LONGEST_HEAD = 0.5F, SHORTEST_HEAD = 0x1p-12F; // of the whole arrow

// Alike for arrows of everyday lengths, and in proportion for the very short and the very long.
static float usual_thickness(float length) { return glm_clamp(0.05F, length / 80, length / 12); }

// In steps too fine to notice, so that a few meshes serve all arrows.
static float head_share(float thickness, float length) {
  float share = length > 0 ? HEAD_LENGTH * thickness / length : LONGEST_HEAD;
  return exp2f(roundf(8 * log2f(glm_clamp(share, SHORTEST_HEAD, LONGEST_HEAD))) / 8);
}

bool stroke_set(Scene *scene, NodeIndex node, vec3s from, Stroke stroke, Error *error) {
  vec3s way = glms_vec3_sub(stroke.to, from);
  float length = glms_vec3_isvalid(way) ? vector_length(way) : INFINITY, across = stroke.thickness;
  if (!isfinite(length)) return error_set(error, FAULT_SCENE, "from and to are too far apart");
  bool is_arrow = scene->nodes.items[node].kind == NODE_ARROW;
  if (is_arrow && across == 0) across = usual_thickness(length);
  if (is_arrow) across = fminf(across, length / ARROW_HEAD_WIDTH);
  Mesh *mesh = is_arrow || across > 0
                   ? default_arrow(scene, is_arrow ? head_share(across, length) : 0, error)
                   : default_mesh(scene, NODE_LINE, error);
  NodeExtra *extra = mesh ? node_extra(scene, node, error) : NULL;
  if (!extra || (mesh != node_mesh(scene, node) && !node_set_mesh(scene, node, mesh, error)))
    return false;
  extra->stroke = stroke;
  if (!is_arrow && across == 0) across = 1;
  vec3s rotation =
      VEC3(glm_deg(atan2f(hypotf(way.x, way.z), way.y)), glm_deg(atan2f(way.x, way.z)), 0);
  node_set_pose(scene, node, &(Pose){from, rotation, VEC3(0, 1, 0), VEC3(across, length, across)});
  return true;
}

Stroke stroke_of(const Scene *scene, NodeIndex node) {
  Stroke stroke = scene->details.items[node].extra->stroke;
  vec3s tip = matrix_point(node_local_matrix(scene, node), VEC3(0, 1, 0));
  float rounding =
      4e-6F * fmaxf(glms_vec3_norm_inf(stroke.to), glms_vec3_norm_inf(node_origin(scene, node)));
  if (glms_vec3_norm_inf(glms_vec3_sub(tip, stroke.to)) > rounding) stroke.to = tip;
  return stroke;
}
