#include <string.h>

#include "raster/redraw.h"
#include "sketch.h"
#include "support/outputs.h"

#define SCENES 300
#define GUARD 0xdeadbeef

Test(pixel_sink, every_sketch_has_its_colors)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);
    g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(sketch->probes); i++) {
      guint32 color = sketch_color_at(image, sketch->probes[i].x, sketch->probes[i].y);
      g_autoptr(MienImage) seen = sketch_row(color);
      g_autoptr(MienImage) expected = sketch_row(sketch->probes[i].rgba);

      cr_expect(support_images_match(seen, expected, 2), "%s: probe %zu is %08x", sketch->name, i,
                color);
    }
  }
}

/* Mostly on the canvas; else on a whole pixel or a border, or as far out as `reach`. */
static MienPoint
random_point(GRand *rand, double reach)
{
  int kind = g_rand_int_range(rand, 0, 12);
  double low = kind == 0 ? -reach : -4;
  double high = kind == 0 ? reach : SKETCH_SIDE + 4;
  MienPoint point = { (float)g_rand_double_range(rand, low, high), 0 };

  point.y = (float)g_rand_double_range(rand, low, high);
  return kind == 1 ? mien_point(roundf(point.x / 20) * 20, roundf(point.y / 20) * 20) : point;
}

static void
add_random_subpath(GRand *rand, double reach, MienPath *path)
{
  mien_path_move_to(path, random_point(rand, reach));
  for (int left = g_rand_int_range(rand, 1, 5); left > 0; left--) {
    int kind = g_rand_int_range(rand, 0, 6);
    MienPoint points[3];

    for (int i = 0; i < 3; i++)
      points[i] = kind < 2 ? mien_path_current_point(path) : random_point(rand, reach);
    if (kind % 2)
      mien_path_curve_to(path, points[0], points[1], points[2]);
    else
      mien_path_line_to(path, points[0]);
  }
  if (g_rand_boolean(rand))
    mien_path_close(path);
}

static MienStyle
random_style(GRand *rand)
{
  MienStyle style = { .paint = sketch_flat(g_rand_int(rand) | 0xff), .opacity = 1 };
  int kind = g_rand_int_range(rand, 0, 3);

  if (g_rand_int_range(rand, 0, 3) == 0) {
    style.paint.end_color = g_rand_int(rand);
    style.paint.start = mien_point(g_rand_double_range(rand, 0, 15), 10);
    style.paint.end = mien_point(30, g_rand_double_range(rand, 0, 40));
    style.paint.is_radial = g_rand_boolean(rand);
  }
  if (g_rand_boolean(rand))
    style.opacity = (float)g_rand_double_range(rand, 0.1, 1);
  style.filled = kind > 0;
  style.pen = kind < 2 ? (float)g_rand_double_range(rand, 0.5, 7) : 0;
  return style;
}

static void
add_random_path(GRand *rand, double reach, gboolean erases, MienScene *scene)
{
  MienPath *path = mien_scene_scratch(scene);

  for (int left = g_rand_int_range(rand, 1, 3); left > 0; left--)
    add_random_subpath(rand, reach, path);
  (erases ? mien_scene_erase : mien_scene_draw)(scene, mien_path_view(path), &MIEN_IDENTITY,
                                                random_style(rand));
}

static void
add_random_nodes(GRand *rand, double reach, int depth, MienScene *scene)
{
  for (int left = g_rand_int_range(rand, 1, 4); left > 0; left--) {
    if (depth == 0 || g_rand_boolean(rand)) {
      add_random_path(rand, reach, FALSE, scene);
      continue;
    }

    guint group = mien_scene_begin_group(scene, g_rand_boolean(rand) ? 1 : 0.6);
    add_random_nodes(rand, reach, depth - 1, scene);
    if (g_rand_boolean(rand))
      add_random_path(rand, reach, TRUE, scene);
    mien_scene_end_group(scene, group);
  }
}

static MienScene *
random_scene(guint32 seed, double reach)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  add_random_nodes(rand, reach, 2, scene);
  mien_scene_end_frame(scene);
  return scene;
}

/* A frame shares a first stretch with the last, or at times nothing, and goes on at random. The
 * rest is in a patch that moves about, so that it leaves some rows and blocks alone. */
static void
write_next_frame(MienScene *scene, guint32 frame)
{
  g_autoptr(GRand) steady = g_rand_new_with_seed(frame % 25 < 20 ? frame / 10 : frame);
  g_autoptr(GRand) moving = g_rand_new_with_seed(frame - frame / 4);
  double size = g_rand_double_range(moving, 0.1, 1);
  MienMatrix patch = {
    size, 0, 0, size, g_rand_double_range(moving, 0, SKETCH_SIDE * (1 - size)), 0
  };

  patch.y0 = g_rand_double_range(moving, 0, SKETCH_SIDE * (1 - size));
  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  if (frame / 10 % 3 > 0)
    add_random_nodes(steady, 100, 2, scene);

  guint group = mien_scene_begin_group(scene, 1);
  add_random_nodes(steady, 100, 1, scene);
  mien_scene_set_zoom(scene, &patch);
  add_random_nodes(moving, 100, 1, scene);
  if (g_rand_int_range(moving, 0, 4) == 0)
    add_random_path(moving, 100, TRUE, scene);
  mien_scene_set_zoom(scene, NULL);
  mien_scene_end_group(scene, group);
  mien_scene_end_frame(scene);
}

static void
expect_redraws_to_match(int side, guint32 frames)
{
  gsize size = (gsize)side * (gsize)side * sizeof(guint32);
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autofree guint32 *fresh = g_malloc(size);
  g_autofree guint32 *kept = memset(g_malloc(size), 0xab, size);
  g_autoptr(MienRedraw) redraw = mien_redraw_new((MienPixels){ kept, side, side, (gsize)side });
  guint kept_frames = 0;

  for (guint32 frame = 0; frame < frames; frame++) {
    write_next_frame(scene, frame);
    mien_pixel_sink_draw(scene, (MienPixels){ fresh, side, side, (gsize)side },
                         mien_span_fastest_kernels());
    mien_redraw_draw(redraw, scene);
    cr_assert(memcmp(fresh, kept, size) == 0, "%d px, frame %u", side, frame);
    kept_frames += mien_redraw_count_kept(redraw) > 0;
  }
  cr_assert(kept_frames > frames / 2 && kept_frames < frames - frames / 10, "%u", kept_frames);
}

/* The second size is cleared by blocks and ends within one, and the third has two bands. */
Test(pixel_sink, a_redraw_changes_no_pixel)
{
  expect_redraws_to_match(SKETCH_SIDE, SCENES);
  expect_redraws_to_match(141, SCENES);
  expect_redraws_to_match(603, SCENES / 6);
}

static gpointer
render_scenes(gpointer data)
{
  GChecksum *sum = g_checksum_new(G_CHECKSUM_MD5);

  for (guint32 seed = 0; seed < SCENES / 3; seed++) {
    g_autoptr(MienScene) scene = random_scene(seed, 100);
    g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1 + seed % 2, NULL);

    g_checksum_update(sum, g_bytes_get_data(image->pixels, NULL),
                      (gssize)g_bytes_get_size(image->pixels));
  }
  return sum;
}

Test(pixel_sink, threads_do_not_disturb_each_other)
{
  g_autoptr(GChecksum) alone = render_scenes(NULL);
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("sink", render_scenes, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autoptr(GChecksum) sum = g_thread_join(threads[i]);

    cr_assert_str_eq(g_checksum_get_string(sum), g_checksum_get_string(alone));
  }
}

/* Of the premultiplied channels, out of 255. */
static double
mean_difference(const MienImage *a, const MienImage *b)
{
  double total = 0;

  for (int i = 0; i < a->width * a->height; i++) {
    const guint8 *one = mien_image_pixel(a, i % a->width, i / a->width);
    const guint8 *other = mien_image_pixel(b, i % a->width, i / a->width);

    total += abs(one[3] - other[3]);
    for (int channel = 0; channel < 3; channel++)
      total += abs(one[channel] * one[3] - other[channel] * other[3]) / 255.0;
  }
  return total / a->width / a->height / MIEN_PIXEL_BYTES;
}

static void
expect_like_cairo(guint32 seed, double scale, double limit)
{
  g_autoptr(MienScene) scene = random_scene(seed, 300);
  g_autoptr(MienImage) expected = scene_through_cairo(scene, scale);
  g_autoptr(MienImage) seen = mien_pixel_sink_render(scene, scale, NULL);
  double difference = mean_difference(expected, seen);

  cr_expect_lt(difference, limit, "seed %u differs by %g", seed, difference);
}

Test(pixel_sink, random_scenes_look_as_they_do_through_cairo)
{
  for (guint32 seed = 0; seed < SCENES; seed++)
    expect_like_cairo(seed, 3, 1);
}

Test(pixel_sink, bands_join_without_a_seam)
{
  for (guint32 seed = 0; seed < 4; seed++)
    expect_like_cairo(seed, 20, 0.5);
}

static GArray *
draw_guarded(const MienScene *scene, int width, const MienSpanKernels *kernels)
{
  guint stride = (guint)width + 3;
  GArray *words = g_array_new(FALSE, FALSE, sizeof(guint32));

  for (guint i = 0; i < stride * SKETCH_SIDE; i++)
    g_array_append_val(words, (guint32){ GUARD });
  mien_pixel_sink_draw(scene, (MienPixels){ (void *)words->data, width, SKETCH_SIDE, stride },
                       kernels);
  for (guint i = 0; i < words->len; i++) {
    if ((g_array_index(words, guint32, i) == GUARD) != (i % stride >= (guint)width))
      cr_assert_fail("word %u of a row of %d", i % stride, width);
  }
  return words;
}

Test(pixel_sink, any_path_gives_the_same_pixels_from_scalar_and_vector_code_and_none_outside)
{
  for (guint32 seed = 0; seed < SCENES; seed++) {
    g_autoptr(MienScene) scene = random_scene(seed, pow(10, seed % 38));
    /* The widest have wider blocks. */
    int width = 1 + (int)seed % 53 + (seed % 10 == 0 ? 4 * (int)seed : 0);
    g_autoptr(GArray) scalar = draw_guarded(scene, width, mien_span_scalar_kernels());

    for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); kernels[1]; kernels++) {
      g_autoptr(GArray) vector = draw_guarded(scene, width, *kernels);

      cr_assert_eq(memcmp(scalar->data, vector->data, scalar->len * sizeof(guint32)), 0,
                   "%s, seed %u", (*kernels)->name, seed);
    }
  }
}

/* A random scene, and then a part of another within a clip. */
static MienScene *
random_clipped_scene(guint32 seed)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  add_random_nodes(rand, 100, 1, scene);

  MienPath *path = mien_scene_scratch(scene);
  add_random_subpath(rand, 100, path);

  guint clip = mien_scene_begin_clip(scene, mien_path_view(path), &MIEN_IDENTITY, seed % 2 == 0);
  add_random_nodes(rand, 100, 1, scene);
  mien_scene_end_group(scene, clip);
  mien_scene_end_frame(scene);
  return scene;
}

/* A small picture with no gaps is cleared first, and others last. Spare layers keep old words. */
Test(pixel_sink, clearing_only_what_is_not_drawn_changes_no_pixel)
{
  for (guint32 seed = 0; seed < SCENES / 2; seed++) {
    g_autoptr(MienScene) scene = random_clipped_scene(seed);
    int width = seed % 2 ? 8 * (1 + (int)seed % 64) : 1 + 7 * (int)seed;
    gsize row_bytes = (gsize)width * sizeof(guint32);
    g_autofree guint32 *first = g_malloc_n(SKETCH_SIDE, row_bytes);

    mien_pixel_sink_draw(scene, (MienPixels){ first, width, SKETCH_SIDE, (gsize)width },
                         mien_span_scalar_kernels());
    for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); *kernels; kernels++) {
      g_autoptr(GArray) last = draw_guarded(scene, width, *kernels);

      for (guint row = 0; row < SKETCH_SIDE; row++) {
        if (memcmp(&g_array_index(last, guint32, row * (gsize)(last->len / SKETCH_SIDE)),
                   first + row * (gsize)width, row_bytes) != 0)
          cr_assert_fail("%s, seed %u, row %u", (*kernels)->name, seed, row);
      }
    }
  }
}
