#include "export/glb/nodes.h"

#include "export/glb/lights_and_camera.h"
#include "export/glb/meshes.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"

static void add_index(TextBuilder *list, long index) {
  json_add_comma(list);
  text_add(list, "%ld", index);
}

static TextBuilder *begin_node(GlbWriter *writer, const char *name, const Transform *transform,
                               long *index) {
  TextBuilder *json = glb_begin(writer, LIST_NODES, 0, index);
  if (name) {
    json_add_name(json, "name");
    json_add_string(json, name);
  }
  transform_add(json, transform);
  return json;
}

static long add_light(GlbWriter *writer, NodeIndex node, const char *name, mat4s frame) {
  Transform transform =
      glb_light_transform(&writer->scene->details.items[node].extra->light, frame);
  long index = 0;
  TextBuilder *json = begin_node(writer, name, &transform, &index);
  json_add_name(json, "extensions");
  text_add(json, "{\"KHR_lights_punctual\":{\"light\":%ld}}}", glb_light(writer, node));
  return index;
}

// Blender shows a node's extras as its custom properties.
static void add_label(GlbWriter *writer, TextBuilder *json, const NodeDetail *detail) {
  glb_note_loss(writer, LOSS_LABEL, detail->source);
  json_add_name(json, "extras");
  text_add(json, "{\"text\":");
  json_add_string(json, detail->extra->label.text);
  text_add(json, "}");
}

// Kept apart from the recursion, so that its large frame is not on the stack once for each level.
__attribute__((noinline)) static long add_node(GlbWriter *writer, NodeIndex node,
                                               TextBuilder *children) {
  const Scene *scene = writer->scene;
  const Node *self = &scene->nodes.items[node];
  const NodeDetail *detail = &scene->details.items[node];
  const char *name = node_name(scene, node);
  long index = 0, mesh = glb_mesh(writer, node);
  // A light must be aimed by its node, and that must not turn what else the node holds.
  if (self->kind == NODE_LIGHT && !children->bytes.count && mesh == GLB_NONE)
    return add_light(writer, node, name, node_local_matrix(scene, node));
  if (self->kind == NODE_LIGHT)
    add_index(children, add_light(writer, node, NULL, glms_mat4_identity()));

  Transform outer = {scene->spots.items[node].position, node_orientation(scene, node),
                     detail->scale};
  Transform inner;
  bool is_sheared = self->has_matrix && transform_split(detail->extra->matrix, &outer, &inner);
  TextBuilder *json = begin_node(writer, name, is_sheared ? &inner : &outer, &index);
  if (mesh != GLB_NONE) {
    json_add_name(json, "mesh");
    text_add(json, "%ld", mesh);
  }
  if (children->bytes.count) {
    json_add_name(json, "children");
    text_add(json, "[%s]", text_of(children));
  }
  if (self->kind == NODE_PANEL) glb_note_loss(writer, LOSS_PANEL, detail->source);
  if (self->kind == NODE_LABEL) add_label(writer, json, detail);
  text_add(json, "}");
  if (!is_sheared) return index;
  long child = index;
  text_add(begin_node(writer, "shear", &outer, &index), ",\"children\":[%ld]}", child);
  return index;
}

void glb_add_children(GlbWriter *writer, NodeIndex parent, TextBuilder *children) {
  const Scene *scene = writer->scene;
  for (NodeIndex node = node_first_child(scene, parent); node && !writer->failed;
       node = scene->nodes.items[node].next) {
    if (scene->nodes.items[node].hidden) {
      glb_note_loss(writer, LOSS_HIDDEN, scene->details.items[node].source);
      continue;
    }
    TextBuilder own = {0};
    glb_add_children(writer, node, &own);
    add_index(children, add_node(writer, node, &own));
    writer->failed |= own.failed;
    array_free(&own.bytes);
  }
}
