#include "hud/selection.h"

#include "base/hash.h"
#include "hud/theme.h"
#include "scene/picking.h"
#include "scene/transform.h"

static const Ink INK_HALO = 0x00000070; // keeps the marks clear on a light scene

typedef struct {
  vec2s from, to;
} Segment;

static uint64_t file_hash_of(const Scene *scene, NodeIndex node) {
  return hash_text(0, scene_file_name(scene, scene->details.items[node].source));
}

// A node that is scaled flat has no inverse. Giving it a thickness changes no point on it.
static vec3s local_point(mat4s world, const Hit *hit) {
  for (int axis = 0; axis < 3; axis++)
    if (vector_length(glms_vec3(world.col[axis])) == 0) world.col[axis] = glms_vec4(hit->normal, 0);
  mat4s inverse;
  return matrix_invert(world, &inverse) ? matrix_point(inverse, hit->point) : VEC3(0, 0, 0);
}

Selection selection_at(Scene *scene, vec2s point) {
  Hit hit;
  if (!scene_pick(scene, point.x, point.y, &hit)) return (Selection){0};
  return (Selection){node_id(scene, hit.node),
                     local_point(node_world_matrix(scene, hit.node), &hit),
                     scene->nodes.items[hit.node].kind, file_hash_of(scene, hit.node)};
}

Selection selection_carried(Selection selection, const Scene *scene) {
  for (NodeIndex node = 1; selection.id && node < scene->nodes.count; node++) {
    const Node *found = &scene->nodes.items[node];
    if (found->serial != selection.id >> NODE_INDEX_BITS) continue;
    if (found->kind != selection.kind || file_hash_of(scene, node) != selection.file_hash) break;
    selection.id = node_id(scene, node);
    return selection;
  }
  return (Selection){0};
}

NodeIndex selection_node(Selection selection, const Scene *scene) {
  return selection.id ? node_from_id(scene, selection.id) : NODE_ROOT;
}

static vec2s to_screen(const View *view, vec4s clip) {
  return VEC2((1 + clip.x / clip.w) / 2 * view->width, (1 - clip.y / clip.w) / 2 * view->height);
}

// The part of a line in clip space that lies ahead of the eye and between the picture's sides.
static bool clip_line(const View *view, vec4s from, vec4s to, Segment *segment) {
  float enter = 0, leave = 1;
  for (int plane = 0; plane < 4; plane++) {
    float sign = plane % 2 ? 1.0F : -1.0F;
    float start = from.w + sign * from.raw[plane / 2], end = to.w + sign * to.raw[plane / 2];
    if (start < 0 && end < 0) return false;
    if (start < 0) enter = fmaxf(enter, start / (start - end));
    if (end < 0) leave = fminf(leave, start / (start - end));
  }
  *segment = (Segment){to_screen(view, glms_vec4_lerp(from, to, enter)),
                       to_screen(view, glms_vec4_lerp(from, to, leave))};
  return enter < leave && isfinite(glms_vec2_distance(segment->from, segment->to));
}

// Whether the eye sees the outside of a face of the box, from its corners in clip space.
static bool faces_eye(const vec4s corners[8], int axis, int corner, bool mirrored) {
  int side = 1 << axis, base = corner & side;
  const int picks[3] = {base, base | 1 << (axis + 1) % 3, base | 1 << (axis + 2) % 3};
  mat3s triangle;
  for (int i = 0; i < 3; i++)
    triangle.col[i] = VEC3(corners[picks[i]].x, corners[picks[i]].y, corners[picks[i]].w);
  return (glms_mat3_det(triangle) > 0) == ((base != 0) != mirrored);
}

// Edges at the back are faint.
static void draw_box(Painter *painter, const View *view, mat4s model, Box box) {
  vec4s corners[8];
  bool mirrored = matrix_mirrors(model);
  for (int i = 0; i < 8; i++) corners[i] = view_trace(view, model, box_corner(box, i)).clip;
  Segment fronts[12];
  int count = 0;
  for (int i = 0; i < 8 * 3; i++) {
    int corner = i / 3, axis = i % 3, other = corner | 1 << axis;
    Segment edge;
    if (other == corner || !clip_line(view, corners[corner], corners[other], &edge)) continue;
    if (faces_eye(corners, (axis + 1) % 3, corner, mirrored) ||
        faces_eye(corners, (axis + 2) % 3, corner, mirrored))
      fronts[count++] = edge;
    else
      paint_line(painter, edge.from, edge.to, 1, (INK_SELECTION & ~0xFFU) | 0x60);
  }
  for (int i = 0; i < count; i++) paint_line(painter, fronts[i].from, fronts[i].to, 3.5F, INK_HALO);
  for (int i = 0; i < count; i++)
    paint_line(painter, fronts[i].from, fronts[i].to, 1.8F, INK_SELECTION);
}

void selection_draw(Selection selection, Painter *painter, Scene *scene) {
  NodeIndex node = selection_node(selection, scene);
  if (node == NODE_ROOT) return;
  View view = scene_view(scene);
  mat4s model = node_world_matrix(scene, node);
  const Mesh *mesh = node_mesh(scene, node);
  if (mesh && !box_is_empty(mesh->geometry->bounds))
    draw_box(painter, &view, model, mesh->geometry->bounds);
  vec4s clip = view_trace(&view, model, selection.point).clip;
  if (!(fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w)) return;
  paint_disc(painter, to_screen(&view, clip), 5.5F, INK_PANEL);
  paint_disc(painter, to_screen(&view, clip), 3.5F, INK_SELECTION);
}
