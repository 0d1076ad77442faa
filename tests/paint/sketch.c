#include "sketch.h"

#include "base/file.h"
#include "scene/path-data.h"
#include "support/outputs.h"

#define RED 0xff0000ff
#define GREEN 0x00ff00ff
#define BLUE 0x0000ffff
#define BODY "M2 2H38V38H2Z"
#define INNER "M10 10H30V30H10Z"

MienPaint
sketch_flat(guint32 rgba)
{
  return mien_paint_flat(mien_color_unpack(rgba));
}

void
sketch_draw(MienScene *scene, const char *data, MienStyle style)
{
  g_autoptr(MienPath) path = mien_path_parse(data, NULL);

  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY, style);
}

void
sketch_erase(MienScene *scene, const char *data, MienStyle style)
{
  g_autoptr(MienPath) path = mien_path_parse(data, NULL);

  mien_scene_erase(scene, mien_path_view(path), &MIEN_IDENTITY, style);
}

static MienStyle
solid(guint32 rgba)
{
  return mien_style_fill(sketch_flat(rgba), 1);
}

/* A red square, with the same style of hole along one or two paths. */
static void
cut(MienScene *scene, MienStyle style, const char *first, const char *second)
{
  guint group = mien_scene_begin_group(scene, 1);

  sketch_draw(scene, BODY, solid(RED));
  sketch_erase(scene, first, style);
  if (second)
    sketch_erase(scene, second, style);
  mien_scene_end_group(scene, group);
}

static void
hole(MienScene *scene)
{
  sketch_draw(scene, "M0 0H20V40H0Z", solid(BLUE));
  cut(scene, solid(RED), "M10 20a10 10 0 0 0 20 0a10 10 0 0 0-20 0z", NULL);
}

static void
stroked_hole(MienScene *scene)
{
  cut(scene, mien_style_stroke(sketch_flat(RED), 1, 6), "M10 14Q20 38 30 14", "M20 7h0");
}

static void
overlapping_holes(MienScene *scene)
{
  cut(scene, solid(RED), "M6 6H20V20H6ZM12 12H26V26H12Z", "M22 22V44H34V22Z");
}

static void
ring_hole(MienScene *scene)
{
  cut(scene, solid(RED), INNER "M15 15V25H25V15Z", NULL);
}

static void
fading_holes(MienScene *scene)
{
  cut(scene, (MienStyle){ .opacity = 0.5F, .pen = 4, .filled = TRUE }, "M8 8H20V20H8Z",
      "M16 16H30V30H16Z");
}

static void
nested_groups(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 0.5);

  sketch_draw(scene, "M6 6H34V34H6Z", solid(BLUE));
  cut(scene, solid(RED), INNER, NULL);
  sketch_erase(scene, "M18 0H22V4H18ZM16 16H24V24H16Z", solid(RED));
  mien_scene_end_group(scene, group);
}

static void
faint_outline(MienScene *scene)
{
  sketch_draw(scene, INNER, mien_style(sketch_flat(RED), 0.5F, 8, TRUE));
}

static void
translucent_outline(MienScene *scene)
{
  sketch_draw(scene, INNER, mien_style(sketch_flat(0xff000080), 1, 8, TRUE));
}

static void
fading_outline(MienScene *scene)
{
  MienPaint paint = mien_paint_linear(RED, 0xff000000, mien_point(0, 0.5F), mien_point(0, 40.5F));

  sketch_draw(scene, INNER, mien_style(paint, 0.5F, 8, TRUE));
}

static void
gradient(MienScene *scene)
{
  sketch_draw(
      scene, BODY,
      mien_style_fill(mien_paint_linear(RED, BLUE, mien_point(10.5F, 0), mien_point(30.5F, 0)), 1));
}

static MienStyle
even_odd(MienStyle style)
{
  style.is_even_odd = TRUE;
  return style;
}

static void
even_odd_ring(MienScene *scene)
{
  sketch_draw(scene, BODY INNER "M16 16H24V24H16Z", even_odd(solid(RED)));
}

static void
even_odd_outline(MienScene *scene)
{
  sketch_draw(scene, "M4 4V36H36V4ZM12 12V28H28V12Z",
              even_odd(mien_style(sketch_flat(RED), 0.5, 4, TRUE)));
}

static void
cut_even_odd(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 1);

  sketch_draw(scene, BODY INNER, even_odd(solid(RED)));
  sketch_erase(scene, "M4 4H8V8H4Z", solid(RED));
  mien_scene_end_group(scene, group);
}

static void
draw_gradient(MienScene *scene, MienGradient gradient)
{
  sketch_draw(scene, BODY, mien_style_fill((MienPaint){ .gradient = &gradient }, 1));
}

/* Its bands slant, so that it is 0.5 at (20.5, 20.5) and at (15.5, 10.5). */
static void
sheared_stops(MienScene *scene)
{
  draw_gradient(
      scene,
      (MienGradient){
          { 20, 0, 0.5, 1, 10.5, 20.5 },
          FALSE,
          5,
          { { 0.1F, RED }, { 0.4F, GREEN }, { 0.6F, GREEN }, { 0.9F, BLUE }, { 1, 0x0000ff80 } } });
}

static void
ellipse(MienScene *scene)
{
  draw_gradient(
      scene, (MienGradient){ { 16, 0, 0, 8, 20.5, 20.5 },
                             TRUE,
                             4,
                             { { 0.25F, RED }, { 0.45F, GREEN }, { 0.8F, GREEN }, { 1, BLUE } } });
}

static guint
begin_clip(MienScene *scene, const char *data, gboolean is_even_odd)
{
  g_autoptr(MienPath) path = mien_path_parse(data, NULL);

  return mien_scene_begin_clip(scene, mien_path_view(path), &MIEN_IDENTITY, is_even_odd);
}

static void
nested_clips(MienScene *scene)
{
  sketch_draw(scene, "M0 0H40V8H0Z", solid(BLUE));

  guint outer = begin_clip(scene, "M0 0H24V40H0ZM2 2H12V38H2Z", FALSE);
  guint inner = begin_clip(scene, BODY INNER, TRUE);
  sketch_draw(scene, "M0 0H40V40H0Z", solid(RED));
  mien_scene_end_group(scene, inner);
  mien_scene_end_group(scene, outer);
}

/* What the first clip hides must not be left in the layer that the next group takes. */
static void
cut_clip(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 1);
  guint clip = begin_clip(scene, INNER, FALSE);

  sketch_draw(scene, BODY, solid(RED));
  mien_scene_end_group(scene, clip);

  guint faint = mien_scene_begin_group(scene, 0.5);
  sketch_draw(scene, "M2 2H6V6H2ZM34 34H38V38H34Z", solid(BLUE));
  mien_scene_end_group(scene, faint);
  sketch_erase(scene, "M18 0H22V22H18Z", solid(RED));
  mien_scene_end_group(scene, group);
}

const Sketch sketches[] = {
  { "hole", hole, { { 16, 20, BLUE }, { 24, 20, 0 }, { 5, 5, RED }, { 39, 0, 0 } } },
  { "stroked hole", stroked_hole, { { 20, 26, 0 }, { 9, 12, 0 }, { 20, 7, 0 }, { 20, 17, RED } } },
  { "overlapping holes",
    overlapping_holes,
    { { 8, 8, 0 }, { 15, 15, 0 }, { 24, 24, 0 }, { 30, 8, RED } } },
  { "ring hole", ring_hole, { { 12, 20, 0 }, { 27, 20, 0 }, { 20, 20, RED }, { 5, 20, RED } } },
  { "fading holes",
    fading_holes,
    { { 6, 12, 0xff000080 }, { 9, 12, 0xff000080 }, { 18, 18, 0xff000040 }, { 34, 6, RED } } },
  { "nested groups",
    nested_groups,
    { { 8, 8, 0xff000080 }, { 14, 20, 0x0000ff80 }, { 20, 3, 0 }, { 20, 20, 0 } } },
  { "faint outline",
    faint_outline,
    { { 4, 20, 0 }, { 8, 20, 0xff000080 }, { 12, 20, 0xff000080 }, { 20, 20, 0xff000080 } } },
  { "translucent outline",
    translucent_outline,
    { { 4, 20, 0 }, { 8, 20, 0xff000080 }, { 12, 20, 0xff000080 }, { 20, 20, 0xff000080 } } },
  { "fading outline",
    fading_outline,
    { { 8, 20, 0xff000040 },
      { 12, 20, 0xff000040 },
      { 20, 20, 0xff000040 },
      { 20, 10, 0xff000060 } } },
  { "gradient",
    gradient,
    { { 4, 20, RED }, { 15, 5, 0xbf0040ff }, { 20, 20, 0x800080ff }, { 35, 20, BLUE } } },
  { "even-odd ring",
    even_odd_ring,
    { { 5, 20, RED }, { 12, 20, 0 }, { 20, 20, RED }, { 0, 0, 0 } } },
  { "even-odd outline",
    even_odd_outline,
    { { 2, 20, 0xff000080 }, { 11, 20, 0xff000080 }, { 13, 20, 0xff000080 }, { 20, 20, 0 } } },
  { "cut even-odd", cut_even_odd, { { 6, 6, 0 }, { 20, 20, 0 }, { 34, 20, RED }, { 20, 5, RED } } },
  { "sheared stops",
    sheared_stops,
    { { 5, 20, RED }, { 20, 20, GREEN }, { 15, 10, GREEN }, { 35, 20, 0x0000ff80 } } },
  { "ellipse",
    ellipse,
    { { 20, 20, RED }, { 30, 20, GREEN }, { 20, 25, GREEN }, { 20, 30, BLUE } } },
  { "nested clips",
    nested_clips,
    { { 5, 5, RED }, { 30, 5, BLUE }, { 20, 20, 0 }, { 30, 35, 0 } } },
  { "cut clip", cut_clip, { { 4, 4, 0x0000ff80 }, { 7, 20, 0 }, { 14, 20, RED }, { 20, 15, 0 } } },
  { .name = NULL },
};

MienScene *
sketch_scene(void (*write)(MienScene *scene))
{
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  write(scene);
  mien_scene_end_frame(scene);
  return scene;
}

MienImage *
sketch_render(const MienScene *scene, double scale)
{
  MienImage *image = NULL;

  cr_assert_not_null(image = scene_through_cairo(scene, scale));
  return image;
}

MienImage *
sketch_image(const guint32 *colors, int width, int height)
{
  gsize count = (gsize)width * (gsize)height;
  guint32 *words = g_new(guint32, count);

  for (gsize i = 0; i < count; i++)
    words[i] = g_htonl(colors[i]);

  g_autoptr(GBytes) pixels = g_bytes_new_take(words, count * sizeof *words);
  return mien_image_new(width, height, pixels, NULL);
}

guint32
sketch_color_at(const MienImage *image, int x, int y)
{
  const guint8 *pixel = support_pixel(image, x, y);

  return (guint32)pixel[0] << 24 | (guint32)pixel[1] << 16 | (guint32)pixel[2] << 8 | pixel[3];
}

static int
on_paper(const MienImage *image, int x, int y, int channel)
{
  const guint8 *pixel = support_pixel(image, x, y);

  return 255 - (255 - pixel[channel]) * pixel[3] / 255;
}

/* Whether a pixel lies within the colors round its place in the expected image. */
static gboolean
fits(const MienImage *expected, const MienImage *actual, int x, int y, int channel)
{
  int value = on_paper(actual, x, y, channel);
  int least = 255;
  int most = 0;

  for (int i = 0; i < 9; i++) {
    int near = on_paper(expected, x + i % 3 - 1, y + i / 3 - 1, channel);

    least = MIN(least, near);
    most = MAX(most, near);
  }
  return value >= least - 4 && value <= most + 4;
}

void
sketch_expect_alike(const MienImage *expected, const MienImage *actual, const char *name)
{
  int misfits = 0;

  cr_assert(expected->width == actual->width && expected->height == actual->height, "%s", name);
  for (int y = 1; y < expected->height - 1; y++) {
    for (int x = 1; x < expected->width - 1; x++) {
      for (int channel = 0; channel < 3; channel++)
        misfits += !fits(expected, actual, x, y, channel);
    }
  }
  cr_expect_eq(misfits, 0, "%s: %d channels differ", name, misfits);
}

char *
sketch_run(const char *folder, const char *command)
{
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  g_autofree char *program = g_find_program_in_path(words[0]);
  g_autofree char *complaints = NULL;
  char *output = NULL;
  int status = 0;

  if (!program)
    cr_skip_test("%s is not installed", words[0]);
  assert_ok(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaints,
                         &status, &error));
  cr_assert_eq(status, 0, "%s: %s", command, complaints);
  return output;
}

void
sketch_save(const char *folder, const char *name, GBytes *bytes)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);

  assert_ok(mien_file_write(path, bytes, &error));
}

MienImage *
sketch_load(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  MienImage *image = NULL;

  assert_ok(image = mien_image_new_from_path(path, &error));
  return image;
}
