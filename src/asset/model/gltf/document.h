// The JSON of a glTF file as plain data, with the specification's defaults filled in. Numbers are
// whole and not negative where they should be, and -1 stands for an index that is not given. No
// index or range has been checked.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/error.h"

#define GLTF_LIST(Type)                                                                            \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count;                                                                                  \
  }

typedef GLTF_LIST(int) GltfIndices;
typedef GLTF_LIST(float) GltfNumbers;

// A buffer or an image. One of the two says where it is, or neither, for the data of a GLB file.
typedef struct {
  const char *uri;
  int view;
} GltfSource;

typedef struct {
  int buffer;
  size_t offset, size;
} GltfRange;

typedef struct {
  GltfRange range;
  size_t stride;            // 0 if the elements have no gaps
  const char *meshopt_mode; // if not NULL, `range` is compressed, and the rest apply
  const char *meshopt_filter;
  size_t meshopt_count, meshopt_stride;
} GltfView;

// Numbers in a view. With no view, they are all zero.
typedef struct {
  int view;
  size_t offset;
  int component_type;
} GltfArray;

typedef struct {
  GltfArray array;
  size_t count;
  int components;
  bool normalized;
  size_t sparse_count;
  GltfArray sparse_indices, sparse_values;
} GltfAccessor;

typedef struct {
  int image, sampler;
} GltfTexture;

typedef struct {
  int mag_filter, min_filter, wrap_u, wrap_v;
} GltfSampler;

// Which UV set a texture goes by, and how that is transformed.
typedef struct {
  int set;
  float offset[2], rotation, scale[2];
} GltfMapping;

typedef struct {
  int texture;
  GltfMapping mapping;
} GltfTextureUse;

typedef struct {
  float color[4], emissive[3]; // linear
  float metallic, roughness, normal_scale, occlusion_strength;
  GltfTextureUse color_texture, emissive_texture, normal_texture, metallic_roughness_texture,
      occlusion_texture;
  const char *alpha_mode;
  float alpha_cutoff;
  float transmission; // 0 if a picture says where
  bool double_sided, unlit;
} GltfMaterial;

typedef struct {
  const char *name;
  int index; // of an accessor, or of an attribute in Draco's data
} GltfAttribute;

typedef GLTF_LIST(GltfAttribute) GltfAttributes;

typedef struct {
  int mode, indices, material;
  GltfAttributes attributes;
  GLTF_LIST(GltfAttributes) targets;
  int draco_view;
  GltfAttributes draco_attributes;
} GltfPrimitive;

typedef struct {
  GLTF_LIST(GltfPrimitive) primitives;
  GltfNumbers weights;
} GltfMesh;

typedef struct {
  const char *name;
  int mesh, skin;
  GltfIndices children;
  bool has_matrix;
  float matrix[16], translation[3], rotation[4], scale[3];
  GltfNumbers weights;
  GltfAttributes instances;
} GltfNode;

typedef struct {
  GltfIndices joints;
  int inverse_binds;
} GltfSkin;

typedef struct {
  GLTF_LIST(GltfSource) buffers, images;
  GLTF_LIST(GltfView) views;
  GLTF_LIST(GltfAccessor) accessors;
  GLTF_LIST(GltfTexture) textures;
  GLTF_LIST(GltfSampler) samplers;
  GLTF_LIST(GltfMaterial) materials;
  GLTF_LIST(GltfMesh) meshes;
  GLTF_LIST(GltfNode) nodes;
  GLTF_LIST(GltfSkin) skins;
  GLTF_LIST(GltfIndices) scenes;
  int scene;
  bool requires_lights;
} GltfDocument;

// Gives zeroed memory that outlasts the document, or NULL with the error set.
typedef struct {
  void *context;
  void *(*allocate)(void *context, size_t count, size_t item_size, Error *error);
} GltfAllocator;

// It recurses as deep as the text nests. It refuses other versions of the format, and required
// extensions that the document has no place for. Bad JSON sets the error's line.
bool gltf_parse(const char *text, size_t size, GltfAllocator allocator, GltfDocument *document,
                Error *error);

#ifdef __cplusplus
}
#endif
