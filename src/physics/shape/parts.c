#include "physics/shape/parts.h"

#include "base/hash.h"
#include "scene/geometry/rounded_cube.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

enum { TORUS_PIECES = 16, FEW_PARTS = 32 };
// A cube that is no rounder counts as sharp, which is quicker and stacks more steadily.
static const float SLIGHTLY_ROUND = 0.2001F;

static bool add(Parts *parts, Budget *budget, Part part) {
  part.bounds = part.mesh ? box_transform(part.mesh->geometry->bounds, part.convex.matrix)
                          : convex_bounds(&part.convex);
  if (!array_push(budget, &parts->all, part)) return false;
  resource_retain(part.mesh);
  if (part.hull) part.hull->references++;
  parts->bounds = box_union(parts->bounds, part.bounds);
  return true;
}

static bool add_form(Parts *parts, Budget *budget, ConvexForm form, mat4s matrix) {
  return add(parts, budget, (Part){.convex = {.form = form, .matrix = matrix}});
}

static bool add_cube(Parts *parts, const Scene *scene, NodeIndex node, mat4s matrix) {
  Convex cube = {.form = CONVEX_CUBE, .matrix = matrix};
  float radius = node_round(scene, node);
  if (radius > 0)
    cube.radius = glms_vec3_max(rounding_of(node_local_matrix(scene, node), radius).share);
  // In 256ths, so that the rounding of a turn does not make it another shape.
  cube.radius = cube.radius > SLIGHTLY_ROUND ? rintf(cube.radius * 256) / 256 : 0;
  return add(parts, scene->budget, (Part){.convex = cube});
}

// As rods with round ends, so that it has its hole.
static bool add_torus(Parts *parts, Budget *budget, mat4s matrix) {
  static const vec3s ENDS[] = {{{-0.157F, 0, 0}}, {{0.157F, 0, 0}}};
  const float tube = 0.15F, radius = 0.343F, side = tube / radius;
  for (int i = 0; i < TORUS_PIECES; i++) {
    mat4s turn = matrix_turn(360.0 * i / TORUS_PIECES, VEC3(0, 1, 0));
    mat4s rod = matrix_compose(matrix_direction(turn, VEC3(0, 0, 0.4966F - tube)), turn,
                               glms_vec3_broadcast(side));
    if (!add(parts, budget,
             (Part){.convex = {CONVEX_HULL, glms_mat4_mul(matrix, rod), ENDS, 2, radius}}))
      return false;
  }
  return true;
}

static bool add_mesh(Parts *parts, const PartSource *source, Mesh *mesh, mat4s matrix) {
  Budget *budget = source->scene->budget;
  if (!mesh || mesh->geometry->triangles.count == 0) return true;
  if (!source->hulls) {
    mesh_index(mesh); // or the order of a search would turn on the rays that the window has cast
    return add(parts, budget, (Part){.convex.matrix = matrix, .mesh = mesh});
  }
  Hull *hull = hull_of(source->hulls, budget, mesh->geometry);
  if (!hull) return false;
  Convex convex = {CONVEX_HULL, glms_mat4_mul(matrix, hull->matrix), hull->points,
                   hull->point_count, 0};
  return add(parts, budget, (Part){.convex = convex, .hull = hull});
}

static bool add_own(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix) {
  Budget *budget = source->scene->budget;
  switch (source->scene->nodes.items[node].kind) {
  case NODE_CUBE: return add_cube(parts, source->scene, node, matrix);
  case NODE_PLANE: return add_form(parts, budget, CONVEX_CUBE, glms_scale(matrix, VEC3(1, 0, 1)));
  case NODE_SPHERE: return add_form(parts, budget, CONVEX_SPHERE, matrix);
  case NODE_CYLINDER: return add_form(parts, budget, CONVEX_CYLINDER, matrix);
  case NODE_CONE: return add_form(parts, budget, CONVEX_CONE, matrix);
  case NODE_TORUS: return add_torus(parts, budget, matrix);
  default: return add_mesh(parts, source, node_mesh(source->scene, node), matrix);
  }
}

static mat4s local_matrix(const PartSource *source, NodeIndex node) {
  const Node *self = &source->scene->nodes.items[node];
  if (!source->as_at_first || !node_spins(self)) return node_local_matrix(source->scene, node);
  Pose pose = node_pose(source->scene, node);
  mat4s turn = glms_mat4_mul(matrix_euler(pose.rotation), matrix_turn(self->angle, pose.axis));
  return matrix_compose(pose.position, turn, pose.scale);
}

static bool add_all(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix) {
  const Scene *scene = source->scene;
  if (!add_own(parts, source, node, matrix)) return false;
  for (NodeIndex child = node_first_child(scene, node); child;
       child = scene->nodes.items[child].next) {
    if (source->leaves_out && source->leaves_out(source->context, child)) continue;
    if (!add_all(parts, source, child, glms_mat4_mul(matrix, local_matrix(source, child))))
      return false;
  }
  return true;
}

bool parts_gather(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix) {
  parts->bounds = BOX_EMPTY;
  if (add_all(parts, source, node, matrix)) return true;
  parts_free(parts);
  return false;
}

static Box bounds_of(const void *parts, size_t index) {
  return ((const Part *)parts)[index].bounds;
}

void parts_index(Parts *parts, Budget *budget) {
  if (parts->all.count > FEW_PARTS)
    box_tree_build(&parts->tree, budget, parts->all.count, bounds_of, parts->all.items);
}

void parts_free(Parts *parts) {
  for (size_t i = 0; i < parts->all.count; i++) {
    resource_release(parts->all.items[i].mesh);
    if (parts->all.items[i].hull) parts->all.items[i].hull->references--;
  }
  array_free(&parts->all);
  box_tree_free(&parts->tree);
}

uint64_t parts_hash(const Parts *parts) {
  uint64_t hash = 0;
  for (size_t i = 0; i < parts->all.count; i++) {
    const Part *part = &parts->all.items[i];
    uint64_t form = part->mesh ? part->mesh->geometry->hash + (uintptr_t)part->mesh
                               : (uint64_t)part->convex.form + (uintptr_t)part->convex.points;
    hash = hash_bytes(hash, &part->convex.radius, sizeof(float));
    hash = hash_bytes(hash_bytes(hash, &form, sizeof form), part->convex.matrix.raw, sizeof(mat4s));
  }
  return hash;
}

typedef struct {
  const Parts *parts;
  mat4s matrix; // of what is being searched: the parts, or one mesh
  const Geometry *geometry;
  Box region;
  bool (*visit)(void *context, const Convex *piece);
  void *context;
  bool is_over;
} Search;

static bool enters(void *context, Box box) {
  const Search *search = context;
  return !search->is_over && boxes_meet(box_transform(box, search->matrix), search->region);
}

static void visit_triangle(void *context, size_t index) {
  Search *search = context;
  vec3s corners[3];
  Box box = BOX_EMPTY;
  for (size_t k = 0; k < 3; k++) {
    uint32_t vertex = search->geometry->triangles.items[3 * index + k];
    corners[k] = matrix_point(search->matrix, search->geometry->vertices[vertex].position);
    box = box_include(box, corners[k]);
  }
  if (search->is_over || !boxes_meet(box, search->region)) return;
  vec3s center = box_center(box);
  vec3s size = glms_vec3_maxv(glms_vec3_sub(box.max, box.min), glms_vec3_broadcast(1e-20F));
  for (size_t k = 0; k < 3; k++)
    corners[k] = glms_vec3_div(glms_vec3_sub(corners[k], center), size);
  Convex piece = {CONVEX_HULL, matrix_compose(center, glms_mat4_identity(), size), corners, 3, 0};
  search->is_over = !search->visit(search->context, &piece);
}

static void visit_part(void *context, size_t index) {
  Search *search = context;
  const Part *part = &search->parts->all.items[index];
  if (!enters(search, part->bounds)) return;
  Convex piece = part->convex;
  piece.matrix = glms_mat4_mul(search->matrix, piece.matrix);
  if (!part->mesh) {
    search->is_over = !search->visit(search->context, &piece);
    return;
  }
  Search within = *search;
  within.matrix = piece.matrix;
  within.geometry = part->mesh->geometry;
  mesh_search(part->mesh, &(BoxSearch){enters, visit_triangle, &within});
  search->is_over = within.is_over;
}

void parts_search(const Parts *parts, mat4s matrix, Box region,
                  bool (*visit)(void *context, const Convex *piece), void *context) {
  Search search = {parts, matrix, .region = region, .visit = visit, .context = context};
  box_tree_search(&parts->tree, &(BoxSearch){enters, visit_part, &search});
  for (size_t i = parts->tree.count; i < parts->all.count; i++) visit_part(&search, i);
}
