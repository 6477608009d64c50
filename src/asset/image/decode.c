// Decodes PNG, JPEG, WebP, BMP, TGA, GIF and HDR, whatever their names say.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>
#include <webp/demux.h>

#include "asset/image/orientation.h"
#include "asset/image/picture.h"
#include "asset/image/radiance.h"

enum { CHANNELS = 4 };

typedef struct {
  const char *name;
  size_t offset; // of the signature
  const char *signature;
  int64_t densest; // the most pixels that one byte can give; 0 if we cannot read the format
} Format;

static const Format PNG = {"PNG", 0, "\x89PNG", 8 * 1032};
static const Format JPEG = {"JPEG", 0, "\xFF\xD8", 8 * 64};
static const Format WEBP = {"WebP", 8, "WEBP", INT32_MAX};
static const Format BMP = {"BMP", 0, "BM", 8};
static const Format GIF = {"GIF", 0, "GIF8", INT32_MAX};
static const Format HDR = {"HDR", 0, "#?R", INT32_MAX};
static const Format TGA = {"TGA", 0, NULL, 64};

static const Format UNREADABLE[] = {
    {"TIFF", 0, "II*", 0},         {"AVIF", 4, "ftypavi", 0},
    {"HEIC", 4, "ftyphe", 0},      {"HEIC", 4, "ftypmif1", 0},
    {"JPEG XL", 0, "\xFF\x0A", 0}, {"JPEG XL", 4, "JXL ", 0},
    {"Photoshop", 0, "8BPS", 0},   {"DDS", 0, "DDS ", 0},
    {"KTX", 1, "KTX", 0},          {"OpenEXR", 0, "v/1\x01", 0},
    {"PDF", 0, "%PDF", 0},         {"Git LFS pointer", 0, "version https://git-lfs", 0},
    {"TIFF", 0, "MM", 0},
};
static const Format SVG = {"SVG", 0, "<svg", 0};

static bool has_signature(const PictureFile *file, const Format *format) {
  size_t size = strlen(format->signature);
  return file->size >= format->offset + size &&
         !memcmp((const char *)file->bytes + format->offset, format->signature, size);
}

// It has no signature, but only these kinds of palette, of image and of pixel.
static bool may_be_tga(const PictureFile *file) {
  const uint8_t *bytes = file->bytes;
  const uint8_t depths[] = {8, 15, 16, 24, 32};
  return file->size > 16 && bytes[1] <= 1 && (bytes[2] & 3) && !(bytes[2] & ~11) &&
         memchr(depths, bytes[16], sizeof depths);
}

static const Format *format_of(const PictureFile *file) {
  const Format *const readable[] = {&PNG, &JPEG, &WEBP, &BMP, &GIF, &HDR};
  for (size_t i = 0; i < COUNT_OF(readable); i++)
    if (has_signature(file, readable[i])) return readable[i];
  for (size_t i = 0; i < COUNT_OF(UNREADABLE); i++)
    if (has_signature(file, &UNREADABLE[i])) return &UNREADABLE[i];
  if (may_be_tga(file)) return &TGA;
  size_t head = file->size < 1024 ? file->size : 1024;
  return memmem(file->bytes, head, SVG.signature, strlen(SVG.signature)) ? &SVG : NULL;
}

static bool report_cut_off(const Format *format, Error *error) {
  return error_set(error, FAULT_SCENE, "this %s file is cut off", format->name);
}

static int64_t big_endian(const uint8_t *bytes) {
  return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// stb takes the memory and the time that a header claims before it finds the data missing.
static bool check_claimed_size(const PictureFile *file, const Format *format, size_t memory,
                               Error *error) {
  const uint8_t *bytes = file->bytes;
  int64_t width = 0, height = 0;
  int columns = 0, rows = 0;
  if (stbi_info_from_memory(bytes, (int)file->size, &columns, &rows, NULL)) {
    width = columns;
    height = llabs(rows); // negative in a BMP that runs from the top down
  } else if (format == &PNG && file->size >= 24 && !memcmp(bytes + 12, "IHDR", 4)) {
    width = big_endian(bytes + 16); // stb does not tell the size of a huge one
    height = big_endian(bytes + 20);
  } else {
    return true; // decoding fails on the same header, and says why
  }
  if (!image_fits(width, height, memory, error)) return false;
  return width * height <= (int64_t)file->size * format->densest || report_cut_off(format, error);
}

// stb reads zeros past the end of a BMP, TGA, GIF or HDR and calls it a success, so we watch it
// read.
typedef struct {
  const char *next, *end;
  const char *buffer; // stb's own, which it fills ahead of need
  bool overrun;
} Stream;

static int stream_read(void *context, char *out, int wanted) {
  Stream *stream = context;
  if (!stream->buffer) stream->buffer = out;
  int size = stream->end - stream->next < wanted ? (int)(stream->end - stream->next) : wanted;
  stream->overrun |= out == stream->buffer ? size == 0 : size < wanted;
  memcpy(out, stream->next, (size_t)size);
  stream->next += size;
  return size;
}

static void stream_skip(void *context, int size) {
  Stream *stream = context;
  stream->next = size >= 0 && size < stream->end - stream->next ? stream->next + size : stream->end;
}

static int stream_has_ended(void *context) {
  const Stream *stream = context;
  return stream->next == stream->end;
}

// RGBA as stb gives it, top row first.
typedef struct {
  uint8_t *pixels;
  int width, height;
} Raster;

static bool read_raster(const PictureFile *file, const Format *format, Raster *raster,
                        Error *error) {
  const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_has_ended};
  Stream stream = {.next = file->bytes, .end = (const char *)file->bytes + file->size};
  int channels = 0;
  raster->pixels = stbi_load_from_callbacks(&callbacks, &stream, &raster->width, &raster->height,
                                            &channels, CHANNELS);
  // A PNG has all its pixels or fails, even if the checksum of its last, empty chunk is missing.
  if (stream.overrun && !(raster->pixels && format == &PNG)) return report_cut_off(format, error);
  if (raster->pixels) return true;
  const char *reason = stbi_failure_reason();
  return error_set(error, FAULT_SCENE,
                   "this %s file is damaged, cut off or of a rare kind (%s); try saving it again",
                   format->name, reason && reason[0] ? reason : "no reason given");
}

static Image *turn_upright(const Raster *raster, Orientation turn, size_t memory, Error *error) {
  Image *image = turn.transposed ? image_create(raster->height, raster->width, memory, error)
                                 : image_create(raster->width, raster->height, memory, error);
  if (!image) return NULL;
  ptrdiff_t width = raster->width, height = raster->height;
  ptrdiff_t along = turn.from_right ? -1 : 1, down = turn.from_bottom ? -width : width;
  ptrdiff_t start =
      (turn.from_right ? width - 1 : 0) + (turn.from_bottom ? (height - 1) * width : 0);
  ptrdiff_t x_step = turn.transposed ? down : along, y_step = turn.transposed ? along : down;
  uint8_t(*out)[CHANNELS] = (void *)image->pixels;
  for (int y = image->height - 1, columns = image->width; y >= 0; y--)
    for (int x = 0; x < columns; x++)
      memcpy(out++, raster->pixels + (start + y * y_step + x * x_step) * CHANNELS, CHANNELS);
  return image;
}

static bool check_format(const PictureFile *file, const Format *format, Error *error) {
  if (file->size > INT_MAX) return error_set(error, FAULT_SCENE, "it is larger than 2 GiB");
  if (!file->size) return error_set(error, FAULT_SCENE, "the file is empty");
  if (!format)
    return error_set(error, FAULT_SCENE, "it is not a PNG, JPEG, WebP, BMP, TGA, GIF or HDR file");
  return format->densest ||
         error_set(error, FAULT_SCENE,
                   "%s files are not supported; use PNG, JPEG, WebP, BMP, TGA, GIF or HDR",
                   format->name);
}

static Image *decode_with_stb(const PictureFile *file, const Format *format, size_t memory,
                              Error *error) {
  Raster raster = {0};
  Image *image = NULL;
  Orientation turn = {0};
  if (format == &JPEG) turn = orientation_of_jpeg(file->bytes, file->size);
  if (check_claimed_size(file, format, memory, error) && read_raster(file, format, &raster, error))
    image = turn_upright(&raster, turn, memory, error);
  stbi_image_free(raster.pixels);
  return image;
}

// Of an animation, it gives the first frame, as stb does of a GIF.
static Image *decode_webp(const PictureFile *file, size_t memory, Error *error) {
  Raster raster = {0};
  Image *image = NULL;
  WebPAnimDecoder *decoder = NULL;
  if (WebPGetInfo(file->bytes, file->size, &raster.width, &raster.height)) {
    if (!image_fits(raster.width, raster.height, memory, error)) return NULL;
    decoder = WebPAnimDecoderNew(&(WebPData){file->bytes, file->size}, NULL);
  }
  if (decoder && WebPAnimDecoderGetNext(decoder, &raster.pixels, &(int){0}))
    image = turn_upright(&raster, orientation_of_webp(file->bytes, file->size), memory, error);
  else
    error_set(error, FAULT_SCENE, "this WebP file is damaged or cut off");
  WebPAnimDecoderDelete(decoder);
  return image;
}

static Image *decode(const PictureFile *file, const Format *format, size_t memory, Error *error) {
  if (format == &HDR) return radiance_decode(file->bytes, file->size, memory, error);
  if (format == &WEBP) return decode_webp(file, memory, error);
  return decode_with_stb(file, format, memory, error);
}

Image *picture_decode(const PictureFile *file, size_t memory, Error *error) {
  const Format *format = format_of(file);
  if (!check_format(file, format, error)) return NULL;
  Image *image = decode(file, format, memory, error);
  if (!image) return NULL;
  if (file->opaque)
    for (size_t i = CHANNELS - 1; i < image_size(image); i += CHANNELS)
      image->pixels[i] = UINT8_MAX;
  image_seal(image);
  return image;
}
