#include "physics/bullet/mesh_contact.h"

static const float SLACK = 1e-3F, SEAM_HEIGHT = 0.02F;

static bool is_in_face(const FaceAndThing *seen, vec3s point) {
  for (int i = 0; i < 3; i++) {
    vec3s from = seen->corners[i], edge = glms_vec3_sub(seen->corners[(i + 1) % 3], from);
    if (!(glms_vec3_dot(glms_vec3_cross(edge, glms_vec3_sub(point, from)), seen->normal) > 0))
      return false;
  }
  return true;
}

Gap mesh_contact(FaceAndThing seen, float distance, vec3s normal) {
  float level = glms_vec3_dot(seen.corners[0], seen.normal);
  float low = glms_vec3_dot(seen.lowest, seen.normal) - level;
  float high = glms_vec3_dot(seen.highest, seen.normal) - level;
  bool is_in_front = low + high > 0;
  vec3s out = is_in_front ? seen.normal : glms_vec3_negate(seen.normal);
  vec3s deepest = is_in_front ? seen.lowest : seen.highest;
  float height = is_in_front ? low : -high;
  // What has pierced the face goes back the way it came, though a thin thing has a shorter way out.
  if (height < fminf(distance, 0) - SLACK &&
      is_in_face(&seen, glms_vec3_lerp(seen.lowest, seen.highest, low / (low - high))))
    return (Gap){height, out, glms_vec3_muladds(out, -height, deepest)};
  // What lies on one side of it meets its face too, so that seams are no bumps.
  if (height >= fminf(distance, 0) - SEAM_HEIGHT)
    return (Gap){distance * glms_vec3_dot(out, normal), .normal = out};
  return (Gap){distance, .normal = normal};
}

// A contact is better if it is the deepest, or as deep and farther from the others.
int contact_to_replace(const Gap kept[KEPT_CONTACTS], Gap fresh) {
  bool is_deepest = true;
  for (int i = 0; i < KEPT_CONTACTS; i++) is_deepest &= fresh.distance < kept[i].distance - SLACK;
  int worse = -1;
  float most = is_deepest ? -INFINITY : SLACK;
  for (int i = 0; i < KEPT_CONTACTS; i++) {
    float gain = 0;
    for (int k = 0; k < KEPT_CONTACTS; k++)
      if (k != i)
        gain += glms_vec3_distance(fresh.point, kept[k].point) -
                glms_vec3_distance(kept[i].point, kept[k].point);
    if (gain <= most || fresh.distance > kept[i].distance + SLACK) continue;
    most = gain;
    worse = i;
  }
  return worse;
}
