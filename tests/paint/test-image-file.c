/* PNG, JPEG and WebP files, as other programs write them. */
#include <string.h>

#include "formats/image-file.h"
#include "formats/png-file.h"
#include "sketch.h"

#define WIDTH 96
#define HEIGHT 64
#define LOSSY 12

/* Of the top left, top right, bottom left and bottom right. */
static const guint32 QUARTERS[] = { 0xe02020ff, 0x20c040ff, 0x2040e0ff, 0xf0e040ff };
static SupportFolder *folder;

/* The quarters as in.png. */
static void
enter(void)
{
  static guint32 colors[WIDTH * HEIGHT];

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    colors[i] = QUARTERS[i / WIDTH / (HEIGHT / 2) * 2 + i % WIDTH / (WIDTH / 2)];

  g_autoptr(MienImage) image = sketch_image(colors, WIDTH, HEIGHT);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);
  folder = support_folder_new();
  sketch_save(folder, "in.png", png);
}

static void
leave(void)
{
  support_folder_free(folder);
}

TestSuite(image_file, .init = enter, .fini = leave);

/* Runs a command that writes the file `out`. */
static GBytes *
make(const char *command)
{
  g_autofree char *path = g_build_filename(folder, "out", NULL);
  char *data;
  gsize length;

  g_free(sketch_run(folder, command));
  assert_ok(g_file_get_contents(path, &data, &length, &error));
  return g_bytes_new_take(data, length);
}

static MienImage *
decode(GBytes *file, int side)
{
  MienImage *image;

  assert_ok(image = mien_image_decode(file, "out", side, &error));
  return image;
}

static void
expect_quarters(const MienImage *image, const guint32 *colors, int tolerance, const char *name)
{
  for (int i = 0; i < 4; i++) {
    guint32 found = sketch_color_at(image, image->width * (1 + i % 2 * 2) / 4,
                                    image->height * (1 + i / 2 * 2) / 4);

    for (int shift = 0; shift < 32; shift += 8)
      cr_expect_leq(abs((int)(found >> shift & 0xff) - (int)(colors[i] >> shift & 0xff)), tolerance,
                    "%s: quarter %d is %08x", name, i, found);
  }
}

static GBytes *
splice(GBytes *file, gsize offset, gsize removed, const void *added, gsize length)
{
  const guint8 *data = g_bytes_get_data(file, NULL);
  GByteArray *bytes = g_byte_array_append(g_byte_array_new(), data, (guint)offset);

  g_byte_array_append(bytes, added, (guint)length);
  g_byte_array_append(bytes, data + offset + removed,
                      (guint)(g_bytes_get_size(file) - offset - removed));
  return g_byte_array_free_to_bytes(bytes);
}

static gsize
find(GBytes *file, const char *text)
{
  const char *data = g_bytes_get_data(file, NULL);
  gsize offset = 0;

  while (memcmp(data + offset, text, strlen(text)) != 0)
    cr_assert_leq(++offset + strlen(text), g_bytes_get_size(file));
  return offset;
}

static const char *const WRITERS[] = {
  "convert in.png jpg:out",
  "convert in.png -interlace JPEG -sampling-factor 4:2:0 jpg:out",
  "convert in.png -colorspace CMYK jpg:out",
  "convert in.png -interlace PNG png64:out",
  "convert in.png png8:out",
  "cwebp -quiet in.png -o out",
  "cwebp -quiet -lossless in.png -o out",
};

Test(image_file, every_form_is_read_whole_or_near_a_size)
{
  for (gsize i = 0; i < G_N_ELEMENTS(WRITERS); i++) {
    g_autoptr(GBytes) file = make(WRITERS[i]);
    g_autoptr(MienImage) whole = decode(file, G_MAXINT);
    g_autoptr(MienImage) small = decode(file, 9);

    cr_expect(whole->width == WIDTH && whole->height == HEIGHT);
    cr_expect(small->width == WIDTH / 4 && small->height == HEIGHT / 4);
    expect_quarters(whole, QUARTERS, LOSSY, WRITERS[i]);
    expect_quarters(small, QUARTERS, LOSSY, WRITERS[i]);
  }
}

Test(image_file, a_gray_jpeg_is_gray)
{
  g_autoptr(GBytes) file = make("convert -size 16x16 xc:#606060 -colorspace Gray jpg:out");
  g_autoptr(MienImage) image = decode(file, G_MAXINT);

  cr_expect_eq(sketch_color_at(image, 8, 8), 0x606060ff);
}

Test(image_file, the_color_of_a_clear_pixel_does_not_bleed_as_it_shrinks)
{
  const guint32 colors[] = {
    0xff0000ff, 0x00ff0000, 0x0000ffff, 0x00ff0000, 0xff0000ff, 0x0000ffff,
  };
  g_autoptr(MienImage) image = sketch_image(colors, 3, 2);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);
  g_autoptr(MienImage) small = decode(png, 1);

  cr_assert(small->width == 2 && small->height == 1);
  cr_expect_eq(sketch_color_at(small, 0, 0), 0xff000080);
  cr_expect_eq(sketch_color_at(small, 1, 0), 0x0000ffff);
}

/* The orientation is the second entry, in either byte order. */
static GBytes *
add_exif(GBytes *file, guint8 orientation)
{
  guint8 big[] = "MM\0*\0\0\0\x08\0\2\1\0\0\3\0\0\0\1\0\7\0\0\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
  guint8 little[] = "II*\0\x08\0\0\0\2\0\0\1\3\0\1\0\0\0\7\0\0\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0\0";
  const guint8 *tiff = orientation % 2 ? big : little;
  const guint length = sizeof big - 1;
  g_autoptr(GByteArray) chunk = g_byte_array_new();

  big[31] = little[30] = orientation;
  switch (*(const guint8 *)g_bytes_get_data(file, NULL)) {
  case 0xff:
    g_byte_array_append(chunk, (const guint8 *)"\xff\xe1\0.Exif\0\0", 10);
    g_byte_array_append(chunk, tiff, length);
    return splice(file, 2, 0, chunk->data, chunk->len);
  case 0x89:
    mien_png_add_chunk(chunk, "eXIf", tiff, length);
    return splice(file, 33, 0, chunk->data, chunk->len);
  default: {
    g_autoptr(GBytes) exif = g_bytes_new(tiff, length);

    sketch_save(folder, "exif", exif);
    sketch_save(folder, "in.webp", file);
    return make("webpmux -set exif exif in.webp -o out");
  }
  }
}

Test(image_file, each_orientation_comes_upright)
{
  /* The stored quarter that shows in each place. */
  static const char *const places[] = { "0123", "1032", "3210", "2301",
                                        "0213", "2031", "3120", "1302" };
  static const char *const writers[] = { "convert in.png jpg:out", "cp in.png out",
                                         "cwebp -quiet in.png -o out" };

  for (gsize i = 0; i < G_N_ELEMENTS(writers); i++) {
    g_autoptr(GBytes) plain = make(writers[i]);

    for (guint8 orientation = 1; orientation <= 8; orientation++) {
      g_autoptr(GBytes) file = add_exif(plain, orientation);
      g_autoptr(MienImage) image = decode(file, G_MAXINT);
      guint32 colors[4];

      for (int place = 0; place < 4; place++)
        colors[place] = QUARTERS[places[orientation - 1][place] - '0'];
      cr_expect_eq(image->width, orientation < 5 ? WIDTH : HEIGHT);
      expect_quarters(image, colors, LOSSY, writers[i]);
    }
  }
}

Test(image_file, an_animation_gives_its_first_frame_in_its_place)
{
  g_free(sketch_run(folder, "cwebp -quiet -lossless in.png -o all.webp"));
  g_free(sketch_run(folder, "cwebp -quiet -crop 48 32 48 32 in.png -o corner.webp"));

  g_autoptr(GBytes) file = make("webpmux -frame corner.webp +9+48+32 -frame all.webp +9 -o out");
  g_autoptr(MienImage) whole = decode(file, G_MAXINT);
  g_autoptr(MienImage) small = decode(file, 16);
  expect_quarters(whole, (const guint32[]){ 0, 0, 0, QUARTERS[3] }, LOSSY, "whole");
  expect_quarters(small, (const guint32[]){ 0, 0, 0, QUARTERS[3] }, LOSSY, "small");
}

Test(image_file, long_segments_and_data_after_the_end_are_passed)
{
  static guint8 segment[65537] = { 0xff, 0xed, 0xff, 0xff, 0xff, 0xd9 };
  g_autoptr(GBytes) file = make(WRITERS[1]);

  for (gsize i = 0; i < 4; i++) {
    g_autoptr(GBytes) former = file;

    file = splice(former, i < 3 ? 2 : g_bytes_get_size(former), 0, segment, sizeof segment);
  }

  g_autoptr(MienImage) image = decode(file, G_MAXINT);
  expect_quarters(image, QUARTERS, LOSSY, "long");
}

Test(image_file, a_file_cut_anywhere_is_an_error)
{
  for (gsize i = 0; i < G_N_ELEMENTS(WRITERS); i++) {
    if (strstr(WRITERS[i], ":out") && !strstr(WRITERS[i], "jpg:"))
      continue;

    g_autoptr(GBytes) file = make(WRITERS[i]);
    for (gsize length = 12; length < g_bytes_get_size(file); length++) {
      g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(file, NULL), length);

      assert_fails(mien_image_new_from_bytes(start, &error), MIEN_ERROR_INVALID_DATA, "cut short");
    }
  }
}

Test(image_file, a_webp_whose_pixels_end_early_is_an_error)
{
  g_autoptr(GBytes) file = make("cwebp -quiet -q 100 in.png -o out");
  guint32 length = (guint32)g_bytes_get_size(file) * 7 / 16 * 2;
  g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(file, NULL), length);
  g_autoptr(GBytes) outer = splice(start, 4, 4, &(guint32){ GUINT32_TO_LE(length - 8) }, 4);
  g_autoptr(GBytes) inner = splice(outer, 16, 4, &(guint32){ GUINT32_TO_LE(length - 20) }, 4);

  assert_fails(mien_image_decode(inner, "out", 64, &error), MIEN_ERROR_INVALID_DATA, "broken WebP");
  assert_fails(mien_image_decode(inner, "out", 16, &error), MIEN_ERROR_INVALID_DATA, "broken WebP");
}

Test(image_file, a_huge_claim_is_refused_from_the_header)
{
  g_autoptr(GBytes) jpeg = make(WRITERS[0]);
  g_autoptr(GBytes) wide = splice(jpeg, find(jpeg, "\xff\xc0") + 5, 4, "\0\1\x40\1", 4);
  g_autoptr(GBytes) hollow = splice(jpeg, find(jpeg, "\xff\xc0") + 5, 4, "\x40\0\x40\0", 4);
  g_autoptr(GBytes) plain = make("cwebp -quiet in.png -o out");
  g_autoptr(GBytes) extended = add_exif(plain, 1);
  g_autoptr(GBytes) webp = splice(extended, 24, 6, "\xff\xff\xff\xff\xff\xff", 6);

  assert_fails(mien_image_new_from_bytes(wide, &error), MIEN_ERROR_LIMIT,
               "16385 x 1 is over the limit of 16384 px a side");
  assert_fails(mien_image_new_from_bytes(hollow, &error), MIEN_ERROR_INVALID_DATA,
               "broken JPEG: too short for the size that it claims");
  assert_fails(mien_image_new_from_bytes(webp, &error), MIEN_ERROR_LIMIT, "16777216 x 16777216");
}

Test(image_file, too_many_scans_are_refused)
{
  g_autoptr(GBytes) jpeg = make(WRITERS[0]);
  guint8 scans[64][4];

  for (gsize i = 0; i < G_N_ELEMENTS(scans); i++)
    memcpy(scans[i], (const guint8[]){ 0xff, 0xda, 0, 2 }, 4);

  g_autoptr(GBytes) file = splice(jpeg, g_bytes_get_size(jpeg) - 2, 0, scans, sizeof scans);
  assert_fails(mien_image_new_from_bytes(file, &error), MIEN_ERROR_LIMIT,
               "65 scans are over the limit of 64");
}

Test(image_file, other_kinds_of_picture_are_named)
{
  static const struct {
    char start[32];
    const char *name;
  } kinds[] = {
    { "\0\0\0\30ftypheic\0\0\0\0mif1heic", "a HEIC picture" },
    { "\0\0\0\40ftypavif\0\0\0\0avifmif1", "an AVIF picture" },
    { "GIF89a", "a GIF picture" },
    { "II*\0\10", "a TIFF picture" },
    { "<?xml version='1.0'?><svg/>", "an SVG drawing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autoptr(GBytes) file = g_bytes_new(kinds[i].start, sizeof kinds[i].start);
    g_autofree char *message =
        g_strdup_printf("this is %s, not a PNG, JPEG or WebP picture", kinds[i].name);

    assert_fails(mien_image_new_from_bytes(file, &error), MIEN_ERROR_INVALID_DATA, message);
  }
}
