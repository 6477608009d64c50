#include "physics/shape/parts.h"

#include "base/hash.h"
#include "scene/geometry/rounded_cube.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"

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

static mat4s local_matrix(const PartSource *source, NodeIndex node) {
  const Node *self = &source->scene->nodes.items[node];
  if (!source->as_at_first || !node_spins(self)) return node_local_matrix(source->scene, node);
  Pose pose = node_pose(source->scene, node);
  mat4s turn = glms_mat4_mul(matrix_euler(pose.rotation), matrix_turn(self->angle, pose.axis));
  return matrix_compose(pose.position, turn, pose.scale);
}

// A scale of 0 is how a model hides a part.
static bool is_left_out(const PartSource *source, NodeIndex node) {
  return matrix_largest_stretch(node_local_matrix(source->scene, node)) == 0 ||
         (source->leaves_out && source->leaves_out(source->context, node));
}

static bool draws_meshes(const Scene *scene, NodeIndex node) {
  NodeKind kind = scene->nodes.items[node].kind;
  return kind == NODE_GROUP || kind == NODE_SHAPE || kind == NODE_MODEL;
}

// A model's object has a nameless child for each of its materials. They are one surface.
static bool is_of_parents_surface(const PartSource *source, NodeIndex node) {
  const Scene *scene = source->scene;
  const Node *self = &scene->nodes.items[node];
  const Mesh *mesh = self->kind == NODE_SHAPE ? node_mesh(scene, node) : NULL;
  return mesh && resources_shared(&scene->resources, mesh->geometry->hash) == mesh &&
         !node_name(scene, node) && !node_first_child(scene, node) &&
         draws_meshes(scene, self->parent) && !is_left_out(source, node) &&
         matrix_equal(local_matrix(source, node), glms_mat4_identity());
}

static bool list_mesh(MeshList *meshes, const Scene *scene, NodeIndex node) {
  Mesh *mesh = node_mesh(scene, node);
  return !mesh || mesh->geometry->triangles.count == 0 || array_push(scene->budget, meshes, mesh);
}

static bool add_hull(Parts *parts, const PartSource *source, const MeshList *meshes, mat4s matrix) {
  Budget *budget = source->scene->budget;
  Hull *hull = hull_of(source->hulls, budget, meshes);
  if (!hull) return false;
  Convex convex = {CONVEX_HULL, glms_mat4_mul(matrix, hull->matrix), hull->points,
                   hull->point_count, 0};
  if (hull->is_box) return add_form(parts, budget, CONVEX_CUBE, convex.matrix);
  return add(parts, budget, (Part){.convex = convex, .hull = hull});
}

static bool add_meshes(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix) {
  const Scene *scene = source->scene;
  MeshList meshes = {0};
  bool done = list_mesh(&meshes, scene, node);
  for (NodeIndex child = node_first_child(scene, node); done && child;
       child = scene->nodes.items[child].next)
    done = !is_of_parents_surface(source, child) || list_mesh(&meshes, scene, child);
  if (done && source->hulls && meshes.count > 0) done = add_hull(parts, source, &meshes, matrix);
  for (size_t i = 0; done && !source->hulls && i < meshes.count; i++) {
    mesh_index(meshes.items[i]); // or the order of a search would turn on the window's rays
    done = add(parts, scene->budget,
               (Part){.convex.matrix = matrix, .mesh = meshes.items[i], .continues = i > 0});
  }
  array_free(&meshes);
  return done;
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
  default: return add_meshes(parts, source, node, matrix);
  }
}

static bool add_all(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix) {
  const Scene *scene = source->scene;
  if (!add_own(parts, source, node, matrix)) return false;
  for (NodeIndex child = node_first_child(scene, node); child;
       child = scene->nodes.items[child].next) {
    if (is_left_out(source, child) || is_of_parents_surface(source, child)) continue;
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
