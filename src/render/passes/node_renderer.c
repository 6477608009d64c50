#include "render/passes/node_renderer.h"

#include "scene/batch/batch.h"
#include "scene/node/matrices.h"

// cube.vert and line.vert work out each vertex from its number, so one list of indices serves any
// run of them. A call's vertices must stay within reach of 16 bits.
enum { SHAPES_PER_CALL = 4096, MOST_SHAPE_INDICES = 18, INDICES_PER_CALL = 1 << 17 };
static const struct {
  size_t vertices, index_count;
  uint16_t indices[MOST_SHAPE_INDICES];
} SHAPES[SHAPE_KIND_COUNT] = {
    [SHAPE_CUBE] = {7, 18, {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 1}},
    [SHAPE_LINE] = {4, 6, {0, 1, 2, 3, 2, 1}},
};

// WebGL refuses a draw whose program has a block with no buffer, and loops are tried before any
// pass has filled one.
static GLuint create_block(UniformBlock block) {
  static const LightsBlock LARGEST = {0};
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBufferBase(GL_UNIFORM_BUFFER, block, buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof LARGEST, &LARGEST, GL_STREAM_DRAW);
  return buffer;
}

void node_renderer_open(NodeRenderer *node_renderer, Driver *driver) {
  *node_renderer = (NodeRenderer){driver, .textures.driver = driver, .instances.driver = driver};
  node_renderer->frame_block = create_block(BLOCK_FRAME);
  node_renderer->lights_block = create_block(BLOCK_LIGHTS);
  glGenBuffers(SHAPE_KIND_COUNT, node_renderer->shape_indices);
  glGenVertexArrays(1, &node_renderer->vertex_array);
  glBindVertexArray(node_renderer->vertex_array);
  uint16_t indices[SHAPES_PER_CALL * MOST_SHAPE_INDICES];
  for (ShapeKind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
    size_t each = SHAPES[kind].index_count, count = SHAPES_PER_CALL * each;
    for (size_t i = 0; i < count; i++)
      indices[i] = (uint16_t)(i / each * SHAPES[kind].vertices + SHAPES[kind].indices[i % each]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, node_renderer->shape_indices[kind]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
  }
}

void node_renderer_close(NodeRenderer *node_renderer) {
  textures_free(&node_renderer->textures);
  gpu_cache_free(&node_renderer->meshes);
  gpu_cache_free(&node_renderer->programs);
  instances_free(&node_renderer->instances);
  map_free(&node_renderer->endless_shaders);
  plan_free(&node_renderer->plan);
  glDeleteVertexArrays(1, &node_renderer->vertex_array);
  glDeleteBuffers(SHAPE_KIND_COUNT, node_renderer->shape_indices);
  glDeleteBuffers(2, (GLuint[]){node_renderer->frame_block, node_renderer->lights_block});
}

bool node_renderer_offer_pause(NodeRenderer *node_renderer) {
  const Host *host = node_renderer->host;
  Error reason;
  node_renderer->interrupted =
      node_renderer->interrupted || (host && host->should_stop(host->context, &reason));
  return node_renderer->interrupted;
}

vec2s scene_pass_size(const ScenePass *pass) {
  return (vec2s){{(float)pass->target->shape.width, (float)pass->target->shape.height}};
}

static void bind_pictures(Textures *textures, const Material *material, TextureForm colors) {
  if (material->texture) textures_bind_as(textures, material->texture, colors, UNIT_TEXTURE);
  if (material->texture2) textures_bind_as(textures, material->texture2, colors, UNIT_TEXTURE2);
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (material->maps[map])
      textures_bind_as(textures, material->maps[map],
                       map == MAP_EMISSIVE ? colors : TEXTURE_AS_WRITTEN, UNIT_MAPS + map);
}

static void set_uniforms(const Drawing *drawing, const Program *program, const Draw *draw) {
  const ScenePass *pass = drawing->pass;
  const Scene *scene = pass->scene;
  const Material *material = draw->batch->appearance.material;
  Textures *textures = &drawing->node_renderer->textures;
  glUniform4f(program->at.tint, draw->tint.r, draw->tint.g, draw->tint.b, draw->tint.a);
  glUniform3f(program->at.emissive, material->emissive.r, material->emissive.g,
              material->emissive.b);
  glUniform1f(program->at.cutoff, material->alpha_cutoff);
  glUniform2fv(program->at.tile, 1, material->tile);
  glUniform1f(program->at.pixel_ratio, pass->pixel_ratio);
  for (int i = 0; i < MATERIAL_NUMBER_COUNT; i++)
    glUniform1f(program->at.numbers[i], material->numbers[i]);
  glUniform4fv(program->at.cells, FACE_COUNT, draw->batch->appearance.mesh->geometry->cells[0].raw);
  if (draw->space != SPACE_MIXED)
    glUniformMatrix4fv(program->at.space, 1, GL_FALSE,
                       scene->spaces.all.items[draw->space].world.raw[0]);
  bind_pictures(textures, material, color_form_for(scene, material));
  data_texture_bind(&draw->records->textures[RECORD_PLACEMENT], UNIT_PLACEMENTS);
  data_texture_bind(&draw->records->textures[RECORD_MOTION], UNIT_MOTIONS);
  data_texture_bind(&draw->records->textures[RECORD_BASIS], UNIT_BASES);
  // About the way from one vertex to the next, so that normals show no finer bumps than the mesh.
  if (program->at.step >= 0)
    glUniform1f(program->at.step,
                draw->geometry->radius / fmaxf(sqrtf((float)draw->geometry->vertex_count), 32));
  if (program->uniforms.count == 0) return;
  DrawFacts facts = {scene, node_world_matrix(scene, draw->node), pass->view, pass->projection,
                     .resolution = scene_pass_size(pass)};
  user_uniforms_apply(&program->uniforms, material, &facts, textures);
}

// The same indices for each of `nodes`, in calls small enough for a frame to be cut short between.
static void draw_elements(NodeRenderer *node_renderer, const Program *program, GLenum mode,
                          GLenum type, size_t count, Span nodes) {
  size_t most = count < INDICES_PER_CALL ? INDICES_PER_CALL / count : 1;
  for (size_t first = nodes.first; first < nodes.end && !node_renderer->interrupted;
       first += most) {
    size_t instances = nodes.end - first < most ? nodes.end - first : most;
    glUniform1i(program->at.first, (GLint)first);
    glDrawElementsInstanced(mode, (GLsizei)count, type, NULL, (GLsizei)instances);
    node_renderer->draw_calls++;
    driver_note_draw(node_renderer->driver, count * instances);
    node_renderer_offer_pause(node_renderer);
  }
}

static void draw_shapes(NodeRenderer *node_renderer, const Program *program, ShapeKind kind,
                        size_t count, Span nodes) {
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, node_renderer->shape_indices[kind]);
  for (size_t first = 0; first < count; first += SHAPES_PER_CALL) {
    size_t shapes = count - first < SHAPES_PER_CALL ? count - first : SHAPES_PER_CALL;
    glUniform1i(program->at.first_shape, (GLint)first);
    draw_elements(node_renderer, program, GL_TRIANGLES, GL_UNSIGNED_SHORT,
                  shapes * SHAPES[kind].index_count, nodes);
  }
}

static void draw_mesh(NodeRenderer *node_renderer, const Program *program, const Draw *draw,
                      Topology topology, Error *error) {
  static const GLenum MODES[TOPOLOGY_COUNT] = {GL_TRIANGLES, GL_LINES, GL_LINES, GL_POINTS};
  if (!mesh_bind_buffers(&node_renderer->meshes, draw->geometry, topology, error)) return;
  if (vertex_inputs_feed(&program->inputs, draw->batch->appearance.material->shader,
                         &node_renderer->meshes, draw->geometry, error))
    draw_elements(node_renderer, program, MODES[topology], GL_UNSIGNED_INT,
                  topology_size(draw->geometry, topology), draw->span);
  vertex_inputs_stop(&program->inputs);
}

static DrawState state_for(const Drawing *drawing, const Draw *draw, Topology topology,
                           Features features, GLenum hidden_side) {
  const Scene *scene = drawing->pass->scene;
  Appearance appearance = draw->batch->appearance;
  const Material *material = appearance.material;
  // A sky box is put on the far plane, where the cleared depth lies too.
  bool passes_ties = material->depth_write == DEPTH_WRITE_OFF ||
                     (material->shader && material->shader->may_be_sky);
  // ONE_SIDED drops the back, so for it the sides change names.
  bool swaps_sides = features & FEATURE_ONE_SIDED && hidden_side == GL_FRONT;
  bool rights_mirrors = features & (FEATURE_CUBES | FEATURE_SOLID | FEATURE_ONE_SIDED);
  bool mirrored =
      !rights_mirrors && draw->node && matrix_mirrors(node_world_matrix(scene, draw->node));
  // A user's vertex stage leaves its lines to the driver.
  float line_width = batch_is_unbounded(draw->batch) ? appearance.material->line_width : 0;
  Casters casters = drawing->viewpoint.casters;
  bool keeps_nearest = drawing->finds_depth || casters == CASTERS_VEIL_DEPTHS;
  return (DrawState){
      .depth_test =
          appearance_tests_depth(scene, appearance) ? (passes_ties ? GL_LEQUAL : GL_LESS) : GL_NONE,
      .writes_depth = keeps_nearest || appearance_writes_depth(appearance),
      .blends = appearance_is_see_through(appearance) && !keeps_nearest,
      .blending = material->blend,
      .stencil = drawing->viewpoint.shadows_only ? (Stencil){0} : material->stencil,
      .is_black =
          casters == CASTERS_VEIL_SHADES || (drawing->pass->glow && !(features & FEATURE_GLOW)),
      .keeps_alpha = drawing->pass->target->shape.keeps_alpha,
      .hidden_side = features & FEATURE_ONE_SIDED ? GL_NONE : hidden_side,
      .front_is_clockwise = (mirrored != drawing->mirrors) != swaps_sides,
      .offsets_depth = topology == TOPOLOGY_TRIANGLES && drawing->node_renderer->plan.has_lines,
      .line_width = line_width * drawing->pass->pixel_ratio,
  };
}

void drawing_fail(Drawing *drawing, const Error *error) {
  if (!drawing->failed) *drawing->error = *error;
  drawing->failed = true;
}

const Program *drawing_program(Drawing *drawing, Variant variant) {
  NodeRenderer *node_renderer = drawing->node_renderer;
  size_t compiled = node_renderer->programs.misses;
  Error error;
  error.fault = 0; // as a program that failed before leaves it
  Program *program = programs_get(&node_renderer->programs, node_renderer->driver, variant.features,
                                  variant.shader, false, &error);
  if (error.fault) drawing_fail(drawing, &error);
  if (node_renderer->programs.misses != compiled) node_renderer_offer_pause(node_renderer);
  if (!program || node_renderer->interrupted || (node_renderer->warms_up && program->has_drawn))
    return NULL;
  program->has_drawn = true;
  return program;
}

static Variant variant_in(const Drawing *drawing, const Draw *draw, Topology topology) {
  const LightBounds *glow = drawing->pass->glow;
  bool is_dull = glow && !material_reflects_glow(draw->batch->appearance.material, glow);
  bool needs_light = !drawing->finds_depth && !is_dull;
  Variant variant =
      variant_for(&drawing->viewpoint, needs_light ? drawing->light_features : 0, draw, topology);
  if (drawing->slice) variant.features |= FEATURE_SLICE;
  if (glow && variant.features & FEATURE_STUDIO)
    variant.features |= FEATURE_GLOW | FEATURE_EMISSIVE;
  return variant;
}

static void draw_part(Drawing *drawing, const Draw *draw, Topology topology, GLenum hidden_side) {
  NodeRenderer *node_renderer = drawing->node_renderer;
  size_t size = topology_size(draw->geometry, topology);
  if (size == 0 || node_renderer->interrupted) return;
  Variant variant = variant_in(drawing, draw, topology);
  const Program *program = drawing_program(drawing, variant);
  if (!program) return;
  driver_set_state(state_for(drawing, draw, topology, variant.features, hidden_side));
  glUseProgram(program->id);
  set_uniforms(drawing, program, draw);
  depth_slice_bind(drawing->slice, program, &node_renderer->textures);
  Error error;
  error.fault = 0;
  if (variant.features & FEATURE_CUBES)
    draw_shapes(node_renderer, program, SHAPE_CUBE, draw->span.end - draw->span.first,
                (Span){draw->span.first, draw->span.first + 1});
  else if (!(variant.features & FEATURE_LINES))
    draw_mesh(node_renderer, program, draw, topology, &error);
  else if (mesh_bind_lines(&node_renderer->meshes, node_renderer->driver, draw->geometry, topology,
                           &error))
    draw_shapes(node_renderer, program, SHAPE_LINE, size / 2, draw->span);
  if (error.fault) drawing_fail(drawing, &error);
}

static void draw_parts(Drawing *drawing, const Draw *draw) {
  const Scene *scene = drawing->pass->scene;
  Appearance appearance = draw->batch->appearance;
  if (drawing->pass->glow && appearance.material->blend == BLEND_MULTIPLY) return;
  if (appearance_is_wireframe(scene, appearance)) {
    draw_part(drawing, draw, TOPOLOGY_EDGES, GL_NONE);
  } else if (appearance_has_two_layers(scene, appearance)) {
    draw_part(drawing, draw, TOPOLOGY_TRIANGLES, GL_FRONT);
    draw_part(drawing, draw, TOPOLOGY_TRIANGLES, GL_BACK);
  } else if (appearance.material->cull == CULL_FRONT) {
    draw_part(drawing, draw, TOPOLOGY_TRIANGLES, GL_FRONT);
  } else {
    // Either side of an open mesh casts a shadow.
    bool both = appearance_is_two_sided(scene, appearance) ||
                (drawing->viewpoint.casters && appearance.mesh->geometry->form == FORM_OPEN);
    draw_part(drawing, draw, TOPOLOGY_TRIANGLES, both ? GL_NONE : GL_BACK);
  }
  draw_part(drawing, draw, TOPOLOGY_LINES, GL_NONE);
  draw_part(drawing, draw, TOPOLOGY_POINTS, GL_NONE);
}

void nodes_draw(Drawing *drawing, Span draws) {
  glBindVertexArray(drawing->node_renderer->vertex_array);
  for (size_t i = draws.first; i < draws.end; i++)
    draw_parts(drawing, &drawing->node_renderer->plan.draws.items[i]);
}
