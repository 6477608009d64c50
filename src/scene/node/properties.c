#include "scene/node/properties.h"

#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/transform.h"

const char *const PROPERTY_NAMES[PROPERTY_COUNT] = {"position", "rotation", "scale",    "color",
                                                    "angle",    "screen",   "direction"};

bool node_has_property(const Scene *scene, NodeIndex node, NodeProperty property) {
  const Node *self = &scene->nodes.items[node];
  const NodeExtra *extra = scene->details.items[node].extra;
  bool is_light = self->kind == NODE_LIGHT;
  bool is_sun = is_light && extra->light.kind == LIGHT_DIRECTIONAL;
  bool is_pinned = node_is_on_screen(scene, node);
  switch (property) {
  case PROPERTY_POSITION: return !is_sun && !is_pinned;
  case PROPERTY_COLOR: return true;
  case PROPERTY_SCREEN: return is_pinned;
  case PROPERTY_DIRECTION: return is_light && extra->light.kind != LIGHT_POINT;
  default: return !self->has_matrix && !is_light;
  }
}

NodeProperties node_properties(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  const NodeDetail *detail = &scene->details.items[node];
  NodeProperties all = {{node_origin(scene, node), detail->rotation, detail->scale,
                         scene->spots.items[node].rgb, VEC3((float)self->angle, 0, 0)}};
  if (kind_is_flat(self->kind))
    all.of[PROPERTY_SCREEN] = VEC3(detail->extra->label.screen.x, detail->extra->label.screen.y, 0);
  if (self->kind == NODE_LIGHT) all.of[PROPERTY_DIRECTION] = detail->extra->light.direction;
  for (NodeProperty property = 0; detail->extra && property < PROPERTY_COUNT; property++)
    if (!node_has_property(scene, node, property)) all.of[property] = glms_vec3_zero();
  return all;
}

static void set_pose_part(Scene *scene, NodeIndex node, NodeProperty property, vec3s value) {
  const NodeDetail *detail = &scene->details.items[node];
  if (scene->nodes.items[node].has_matrix) {
    mat4s matrix = detail->extra->matrix;
    matrix.col[3] = glms_vec4(value, 1);
    node_set_matrix(scene, node, matrix, &(Error){0});
    return;
  }
  Pose pose = node_pose(scene, node);
  vec3s *parts[] = {&pose.position, &pose.rotation, &pose.scale};
  *parts[property] = value;
  node_set_pose(scene, node, &pose);
}

void node_set_property(Scene *scene, NodeIndex node, NodeProperty property, vec3s value) {
  if (!node_has_property(scene, node, property)) return;
  const NodeDetail *detail = &scene->details.items[node];
  switch (property) {
  case PROPERTY_COLOR:
    node_set_color(scene, node, (Color){value.x, value.y, value.z, detail->alpha}, &(Error){0});
    break;
  case PROPERTY_ANGLE:
    node_set_angle(scene, node, value.x + scene->nodes.items[node].spin * scene_pose_time(scene));
    break;
  case PROPERTY_SCREEN: detail->extra->label.screen = (vec2s){{value.x, value.y}}; break;
  case PROPERTY_DIRECTION: detail->extra->light.direction = value; break;
  default: set_pose_part(scene, node, property, value);
  }
  scene_changed(scene);
}

unsigned change_parts(const NodeChange *change) {
  unsigned parts = 0;
  for (int i = 0; i < 3; i++)
    parts |= (unsigned)(fabsf(change->to.raw[i] - change->from.raw[i]) > change->tolerance.raw[i])
             << i;
  return parts;
}
