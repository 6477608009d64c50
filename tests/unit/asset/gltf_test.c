// Files that are odd, damaged or hostile. system/test_gltf.py has the pictures of sound ones.
#include "fixture.h"

static const char ARM[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],\n"
    "'nodes':[{'name':'arm','translation':[1,2,3],'children':[1]},{'name':'hand','mesh':0}],\n"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,"
    "'material':0}]}],\n"
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],\n"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'bufferView':1}],\n"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},\n"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC2','count':3},\n"
    "{'bufferView':0,'byteOffset':60,'componentType':5121,'count':4,'type':'SCALAR'}],\n"
    "'bufferViews':[{'buffer':0,'byteLength':66},{'buffer':0,'byteOffset':68,'byteLength':22}],\n"
    "'buffers':[{'uri':'my%20arm.bin','byteLength':92}]}";

static const struct {
  float positions_and_uvs[15];
  uint8_t indices[8];
  char picture[24];
} BUFFER = {{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0},
            {0, 1, 2, 0, 1, 3},
            "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\0\0\xFF\x80"};

// Replaces the first `old` in ARM.
typedef struct {
  const char *old, *new, *message;
} Edit;

static Bytes edited(Edit edit) {
  const char *place = strstr(ARM, edit.old);
  assert_non_null(place);
  Bytes text = {0};
  bytes_append(NULL, &text, ARM, (size_t)(place - ARM));
  bytes_append_text(NULL, &text, edit.new);
  bytes_append_text(NULL, &text, place + strlen(edit.old));
  for (char *quote = strchr(text.items, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
  return text;
}

static void write_edited(Fixture *fixture, const char *path, Edit edit) {
  Bytes text = edited(edit);
  fixture_write(fixture, path, text.items, text.count);
  array_free(&text);
}

static void assert_all_refused(Fixture *fixture, const Edit *edits, size_t count) {
  fixture_write(fixture, "my arm.bin", &BUFFER, sizeof BUFFER);
  for (size_t i = 0; i < count; i++) {
    write_edited(fixture, "arm.gltf", edits[i]);
    assert_model_refused(fixture, "arm.gltf", 0, edits[i].message);
  }
}

FIXTURE_TEST(it_keeps_its_hierarchy_and_needs_its_buffer) {
  write_edited(fixture, "arm.gltf", (Edit){"", "", NULL});
  assert_model_refused(fixture, "arm.gltf", 0, "arm.bin': no such file");
  assert_contains(fixture->watched, "my arm.bin\n");
  fixture_write(fixture, "my arm.bin", &BUFFER, 40);
  assert_model_refused(fixture, "arm.gltf", 0, "cut off");
  fixture_write(fixture, "my arm.bin", &BUFFER, sizeof BUFFER);
  const Model *model = fixture_model(fixture, "arm.gltf");
  assert_int_equal(fixture->notices, 0);
  assert_int_equal(model->parts.count, 2);
  assert_string_equal(model->parts.items[0].name, "arm");
  assert_memory_equal(model->parts.items[0].matrix.raw[3], ((float[]){1, 2, 3, 1}), 16);
  assert_int_equal(last_part(model)->parent, 0);
  assert_int_equal(pixel_of(last_material(model)->image, 0, 0), 0xFF0000FF);
}

FIXTURE_TEST(a_glb_needs_no_padding_and_fails_wherever_it_is_cut) {
  Bytes text = edited((Edit){"'uri':'my%20arm.bin',", " ", NULL}), file = {0};
  uint32_t size = (uint32_t)text.count;
  assert_int_not_equal(size % 4, 0);
  const uint32_t head[] = {0x46546C67, 2, 28 + size + sizeof BUFFER, size, 0x4E4F534A};
  bytes_append(NULL, &file, head, sizeof head);
  bytes_append(NULL, &file, text.items, size);
  bytes_append(NULL, &file, (uint32_t[]){sizeof BUFFER, 0x004E4942}, 8);
  bytes_append(NULL, &file, &BUFFER, sizeof BUFFER);
  for (size_t cut = 1; cut < file.count; cut += 7) {
    fixture_write(fixture, "arm.glb", file.items, cut);
    assert_model_refused(fixture, "arm.glb", 0, "cut off");
  }
  fixture_write(fixture, "arm.glb", file.items, file.count);
  assert_non_null(last_material(fixture_model(fixture, "arm.glb"))->image);
  file.items[4] = 1;
  fixture_write(fixture, "arm.glb", file.items, file.count);
  assert_model_refused(fixture, "arm.glb", 0, "glTF 1.0");
  array_free(&text);
  array_free(&file);
}

FIXTURE_TEST(a_model_in_the_sandbox_takes_no_data_from_outside) {
  fixture_write(fixture, "../secret", &BUFFER, sizeof BUFFER);
  write_edited(fixture, "thief.gltf", (Edit){"my%20arm.bin", "../secret", NULL});
  assert_model_refused(fixture, "thief.gltf", 0, "--allow");
  write_edited(fixture, "../library.gltf", (Edit){"my%20arm.bin", "secret", NULL});
  fixture_model(fixture, "../library.gltf");
}

FIXTURE_TEST(every_index_and_range_is_checked) {
  const Edit edits[] = {
      {"'scene':0", "'scene':1", "scene 1"},
      {"'nodes':[0]", "'nodes':[2]", "node 2"},
      {"'children':[1]", "'children':[7]", "node 7"},
      {"'children':[1]", "'children':[0]", "its own ancestor"},
      {"'mesh':0", "'mesh':1", "mesh 1"},
      {"'mesh':0", "'mesh':0,'skin':0", "skin 0"},
      {"'POSITION':0", "'POSITION':3", "accessor 3"},
      {"'TEXCOORD_0':1", "'TEXCOORD_0':3", "accessor 3"},
      {"'indices':2", "'indices':3", "accessor"},
      {"'indices':2", "'indices':2,'mode':7", "mode 7"},
      {"'material':0", "'material':1", "material 1"},
      {"'index':0", "'index':1", "texture 1"},
      {"'source':0", "'source':1", "image 1"},
      {"'sampler':0", "'sampler':1", "sampler 1"},
      {"'bufferView':1", "'bufferView':2", "buffer view 2"},
      {"'bufferView':0", "'bufferView':2", "buffer view 2"},
      {"'buffer':0", "'buffer':1", "buffer 1"},
      {"'byteOffset':68", "'byteOffset':71", "buffer view 1 ends at byte 93"},
      {"'byteOffset':36", "'byteOffset':43", "accessor 1 runs past"},
      {"'byteOffset':60", "'byteOffset':63", "accessor 2 runs past"},
      {"'byteLength':66", "'byteLength':66,'byteStride':28", "accessor 0 runs past"},
      {"'byteLength':66", "'byteLength':66,'byteStride':8", "overlap"},
      {"5126", "5130", "component type 5130"},
      {"'VEC3'",
       "'VEC3','sparse':{'count':1,'values':{'bufferView':0},"
       "'indices':{'bufferView':0,'byteOffset':65,'componentType':5121}}",
       "an element that it lacks"},
      {"'byteOffset':36", "'byteOffset':-4", "'byteOffset' is not a whole number"},
      {"'byteOffset':36", "'byteOffset':4294967332", "'byteOffset' is not a whole number"},
      {"'mesh':0", "'mesh':'0'", "'mesh' is not a whole number"},
      {"[1,2,3]", "[1,2]", "2 numbers, where 3 belong"},
      {"[1,2,3]", "[1,2,1e300]", "not finite"},
      {"my%20arm.bin", "data:;base64,A*", "base64"},
      {"'uri':'my%20arm.bin',", "", "buffer 0 has no data"},
      {"'2.0'", "'1.0'", "glTF 1.0"},
      {"'scene':0", "'extensionsRequired':['KHR_texture_basisu']", "KHR_texture_basisu"},
  };
  assert_all_refused(fixture, edits, COUNT_OF(edits));
  write_edited(fixture, "arm.gltf", (Edit){"'material':0", "'material':0,", NULL});
  assert_model_refused(fixture, "arm.gltf", 3, "JSON");
}

#define MESHOPT(settings)                                                                          \
  "'byteLength':66,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':60," settings  \
  "}}"

FIXTURE_TEST(a_small_file_cannot_claim_much) {
  char nested[600] = "'extras':";
  memset(nested + strlen(nested), '[', 500);
  const Edit edits[] = {
      {"'count':3", "'count':2000000000", "runs past"},
      {"'bufferView':0,'componentType':5126,'count':3", "'componentType':5126,'count':2000000000",
       "--memory"},
      {"'byteLength':66", MESHOPT("'mode':'ATTRIBUTES','byteStride':256,'count':2000000000"),
       "claims more"},
      {"'byteLength':66", MESHOPT("'mode':'ATTRIBUTES','byteStride':6,'count':9"), "not allow"},
      {"'byteLength':66", MESHOPT("'mode':'TRIANGLES','byteStride':2,'count':4"), "not allow"},
      {"'byteLength':66", MESHOPT("'mode':'ATTRIBUTES','byteStride':4,'count':9"), "bad meshopt"},
      {"'bufferView':0,'byteOffset':60,'componentType':5121,'count':4",
       "'componentType':5121,'count':200000", "has data for 0"},
      {"'scene':0", nested, "nests"},
  };
  assert_all_refused(fixture, edits, COUNT_OF(edits));

  write_edited(
      fixture, "arm.gltf",
      (Edit){"'indices':2", "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}", NULL});
  assert_model_refused(fixture, "arm.gltf", 0, "Draco");
  char huge[sizeof BUFFER] = "DRACO\2\2\1\1\0\0\0\xFF\xFF\xFF\x7F\xFF\xFF\xFF\x7F";
  fixture_write(fixture, "my arm.bin", huge, sizeof huge);
  assert_model_refused(fixture, "arm.gltf", 0, "claims more");
  char large[sizeof BUFFER] = "DRACO\2\2\1\1\0\0\0\xFF\xFF\x0F\xFF\xFF\x0F";
  fixture_write(fixture, "my arm.bin", large, sizeof large);
  assert_model_refused(fixture, "arm.gltf", 0, "--memory");
}

FIXTURE_TEST(nodes_that_share_children_cannot_multiply) {
  TextBuilder text = {0};
  text_add(&text, "{\"nodes\":[");
  for (int i = 1; i < 40; i++) text_add(&text, "{\"children\":[%d,%d]},", i, i);
  text_add(&text, "{}]}");
  fixture_write_text(fixture, "tree.gltf", text_of(&text));
  array_free(&text.bytes);
  assert_null(assets_model(fixture->assets, &fixture->host, "tree.gltf", MODEL_WHOLE, SIZE_MAX,
                           &fixture->error));
  assert_contains(fixture->error.message, "several parents");
}

// With a message, it is the notice that the file must give.
FIXTURE_TEST(the_slips_of_exporters_are_forgiven) {
  const Edit edits[] = {
      {"'arm'", "'br\xE9s'", NULL},
      {"'byteOffset':36", "'byteOffset':36.0", NULL},
      {"'byteLength':92", "'byteLength':5", NULL},
      {"'sampler':0", "'sampler':-1,'name':null", NULL},
      {"'scene':0", "'animations':[{'channels':7}],'cameras':[{}]", NULL},
      {"'mesh':0", "'mesh':0,'extensions':{'OTHER':{'mesh':'x'}}", NULL},
      {"my%20arm.bin", "C:\\\\art\\\\my arm.bin", NULL},
      {"'count':4", "'count':6", "out of range"},
      {"'VEC2','count':3", "'VEC2','count':2", "TEXCOORD_0"},
      {"'index':0", "'index':0,'texCoord':1", "TEXCOORD_1"},
      {"'bufferView':1", "'uri':'gone.png'", "gone.png"},
      {"'source':0,", "", "texture 0"},
      {"'scene':0", "'extensionsRequired':['KHR_lights_punctual']", "lights"},
  };
  fixture_write(fixture, "my arm.bin", &BUFFER, sizeof BUFFER);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    fixture->notices = 0;
    write_edited(fixture, "arm.gltf", edits[i]);
    assert_int_equal(last_part(fixture_model(fixture, "arm.gltf"))->geometry->triangles.count, 3);
    assert_int_equal(fixture->notices, edits[i].message != NULL);
    if (edits[i].message) assert_contains(fixture->notice.message, edits[i].message);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      fixture_test(it_keeps_its_hierarchy_and_needs_its_buffer),
      fixture_test(a_glb_needs_no_padding_and_fails_wherever_it_is_cut),
      fixture_test(a_model_in_the_sandbox_takes_no_data_from_outside),
      fixture_test(every_index_and_range_is_checked),
      fixture_test(a_small_file_cannot_claim_much),
      fixture_test(nodes_that_share_children_cannot_multiply),
      fixture_test(the_slips_of_exporters_are_forgiven),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
