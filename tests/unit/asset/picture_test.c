#include <stb/stb_image_write.h>

#include "asset/image/png.h"
#include "fixture.h"

enum { WIDTH = 47, HEIGHT = 32 };
typedef enum { AS_PNG, AS_BMP, AS_TGA, AS_JPEG, AS_GIF, AS_HDR, AS_COUNT } Encoding;

static void collect(void *file, void *bytes, int size) {
  bytes_append(NULL, file, bytes, (size_t)size);
}

// Its quarters are red and green, above blue and white. The GIF is 2 by 2.
static Bytes quarters(Encoding encoding) {
  const uint8_t colors[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
  const char gif[] = "GIF87a\2\0\2\0\x81\0\0\xFF\0\0\0\xFF\0\0\0\xFF\xFF\xFF\xFF"
                     ",\0\0\0\0\2\0\2\0\0\2\3\x44\x34\x05\0";
  uint8_t pixels[HEIGHT][WIDTH][3];
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      memcpy(pixels[y][x], colors[(y >= HEIGHT / 2) * 2 + (x >= WIDTH / 2)], 3);
  float light[HEIGHT * WIDTH * 3];
  for (size_t i = 0; i < COUNT_OF(light); i++) light[i] = ((const uint8_t *)pixels)[i];
  Bytes file = {0};
  if (encoding == AS_HDR) stbi_write_hdr_to_func(collect, &file, WIDTH, HEIGHT, 3, light);
  if (encoding == AS_PNG)
    assert_true(png_encode(pixels[0][0], WIDTH, HEIGHT, 3, &file, &(Error){0}));
  if (encoding == AS_BMP) stbi_write_bmp_to_func(collect, &file, WIDTH, HEIGHT, 3, pixels);
  if (encoding == AS_TGA) stbi_write_tga_to_func(collect, &file, WIDTH, HEIGHT, 3, pixels);
  if (encoding == AS_JPEG) stbi_write_jpg_to_func(collect, &file, WIDTH, HEIGHT, 3, pixels, 95);
  if (encoding == AS_GIF) bytes_append(NULL, &file, gif, sizeof gif - 1);
  return file;
}

static Image *load(Fixture *fixture, const char *path) {
  return assets_image(fixture->assets, &fixture->host, path, 64 * MEBIBYTE, &fixture->error);
}

static Image *load_bytes(Fixture *fixture, const void *bytes, size_t size) {
  fixture_write(fixture, "photo", bytes, size);
  return load(fixture, "photo");
}

// `wanted` has a letter for the colour of each corner, in reading order. Releases the image.
static void assert_corners(Image *image, const char *wanted) {
  assert_non_null(image);
  char found[5] = "";
  for (int i = 0; i < 4; i++) {
    uint32_t pixel = pixel_of(image, i % 2 * (image->width - 1), i / 2 * (image->height - 1));
    found[i] = "kbgcrmyw"[(pixel >> 29 & 4) | (pixel >> 22 & 2) | (pixel >> 15 & 1)];
  }
  image_release(image);
  assert_string_equal(found, wanted);
}

FIXTURE_TEST(each_format_loads_upright_and_fails_wherever_it_is_cut) {
  for (Encoding encoding = 0; encoding < AS_COUNT; encoding++) {
    Bytes file = quarters(encoding);
    assert_corners(load_bytes(fixture, file.items, file.count), "rgbw");
    size_t unneeded = encoding == AS_PNG || encoding == AS_BMP ? 4 : 0; // a checksum, or padding
    for (size_t size = 0; size < file.count - unneeded; size++) {
      if (load_bytes(fixture, file.items, size)) fail_msg("format %d at %zu bytes", encoding, size);
      assert_contains(fixture->error.message, "'photo'");
      if (size > 30) assert_contains(fixture->error.message, "cut off");
    }
    array_free(&file);
  }
}

FIXTURE_TEST(an_hdr_file_keeps_what_is_brighter_than_white) {
  const char file[] = "#?RGBE\r\n\r\n+Y 2 +X 1\r\n\x80\x40\0\x8B\x80\x80\x80\x80";
  Image *image = load_bytes(fixture, file, sizeof file - 1);
  assert_true(image && glms_vec3_eqv(radiance_unpack(image->radiance[0]), VEC3(1024, 512, 0)));
  assert_memory_equal(image->pixels, "\xFF\xFF\0\xFF\xBC\xBC\xBC\xFF", 8);
  image_release(image);
}

FIXTURE_TEST(a_photo_stands_as_its_tag_says) {
  const char *wanted[] = {"rgbw", "rgbw", "grwb", "wbgr", "bwrg",
                          "rbgw", "brwg", "wgbr", "gwrb", "rgbw"};
  char head[] = "\xFF\xD8\xFF\xFE\0\x06note"
                "\xFF\xFF\xEE\0\x04.."
                "\xFF\xE1\0\x08xmp..."
                "\xFF\xE1\0\x22"
                "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
  char *tag = memchr(head, '?', sizeof head);
  Bytes plain = quarters(AS_JPEG);
  for (size_t i = 0; i < COUNT_OF(wanted); i++) {
    Bytes file = {0};
    *tag = (char)i;
    bytes_append(NULL, &file, head, sizeof head - 1);
    bytes_append(NULL, &file, plain.items + 2, plain.count - 2);
    Image *image = load_bytes(fixture, file.items, file.count);
    assert_int_equal(image->width, i >= 5 && i <= 8 ? HEIGHT : WIDTH);
    assert_corners(image, wanted[i]);
    array_free(&file);
  }
  array_free(&plain);
}

#define assert_refused(bytes, cause)                                                               \
  do {                                                                                             \
    assert_null(load_bytes(fixture, bytes, sizeof(bytes) - 1));                                    \
    assert_contains(fixture->error.message, cause);                                                \
  } while (0)

FIXTURE_TEST(what_cannot_be_read_is_named) {
  assert_refused("", "empty");
  assert_refused("RIFF\0\0\0\0WEBPVP8 ", "WebP file is damaged or cut off");
  assert_refused("II*\0....", "TIFF");
  assert_refused("\0\0\0 ftypavif", "AVIF");
  assert_refused("\0\0\0 ftypheic", "HEIC");
  assert_refused("<?xml version='1.0'?>\n<svg/>", "SVG");
  assert_refused("cube()", "not a PNG");
  assert_null(load(fixture, "builtin:mon"));
  assert_contains(fixture->error.message, "did you mean 'moon'");
}

FIXTURE_TEST(a_header_that_claims_too_much_is_refused) {
#define PNG_OF(size) "\x89PNG\r\n\x1A\n\0\0\0\rIHDR" size size "\x08\6\0\0\0....\0\0\0\0IDAT"
  assert_refused(PNG_OF("\0\1\0\0"), "16384 pixels a side, not 65536x65536");
  assert_refused(PNG_OF("\0\0\x20\0"), "8192x8192 needs 256 MiB");
  assert_refused(PNG_OF("\0\0\x10\0"), "cut off");
  assert_refused("RIFF\x16\0\0\0WEBPVP8L\x0A\0\0\0\x2F\xFF\xFF\xFF\x0F.....", "16384x16384 needs");
}

FIXTURE_TEST(no_damage_crashes) {
  uint64_t seed = 1;
  for (int i = 0; i < 500; i++) {
    Bytes file = quarters(i % AS_COUNT);
    for (int j = 0; j < 3; j++)
      file.items[random_below(&seed, (uint32_t)file.count)] = (char)random_below(&seed, 256);
    Image *image = load_bytes(fixture, file.items, file.count);
    if (!image) assert_contains(fixture->error.message, "'photo'");
    image_release(image);
    array_free(&file);
  }
}

FIXTURE_TEST(a_picture_is_read_again_only_once_it_is_unused_for_a_whole_load) {
  Bytes file = quarters(AS_PNG);
  Image *held = load_bytes(fixture, file.items, file.count);
  fixture_write(fixture, "copy", file.items, file.count);
  array_free(&file);
  for (int i = 0; i < 3; i++) assets_sweep(fixture->assets);
  assert_ptr_equal(load(fixture, "copy"), held);
  image_release(held);
  image_release(held);
  assets_sweep(fixture->assets);
  image_release(load(fixture, "photo"));
  assert_null(assets_image(fixture->assets, &fixture->host, "photo", 100, &fixture->error));
  assert_int_equal(fixture->reads, 1);
  for (int i = 0; i < 2; i++) assets_sweep(fixture->assets);
  image_release(load(fixture, "photo"));
  assert_int_equal(fixture->reads, 2);
}

FIXTURE_TEST(the_built_in_pictures_are_opaque) {
  const char *names[] = {"builtin:crate", "builtin:moon", "builtin:checker", "builtin:UV"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    Image *image = load(fixture, names[i]);
    assert_true(image && image->width == 512 && image->alpha == IMAGE_OPAQUE);
    image_release(image);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      fixture_test(each_format_loads_upright_and_fails_wherever_it_is_cut),
      fixture_test(an_hdr_file_keeps_what_is_brighter_than_white),
      fixture_test(a_photo_stands_as_its_tag_says),
      fixture_test(what_cannot_be_read_is_named),
      fixture_test(a_header_that_claims_too_much_is_refused),
      fixture_test(no_damage_crashes),
      fixture_test(a_picture_is_read_again_only_once_it_is_unused_for_a_whole_load),
      fixture_test(the_built_in_pictures_are_opaque),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
