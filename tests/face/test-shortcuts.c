/* The quick ways to a face's geometry, against the plain ones. */
#include "face/builtin-shapes.h"
#include "face/eye.h"
#include "face/mouth.h"
#include "raster/pixel-sink.h"
#include "scene/curve.h"
#include "support/support.h"

#define CASES 2000

static const MienSeat SEAT = { { 50, 52 }, 40, 33, 9, 0 };

Test(shortcuts, a_rim_is_read_at_the_true_angle)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  MienRim rim;

  for (int i = 0; i < MIEN_RAYS; i++)
    rim.reaches[i] = (float)g_rand_double_range(rand, 10, 60);
  for (int i = 0; i < CASES; i++) {
    /* Whole numbers fall on the axes, the diagonals and the centre too. */
    double x = g_rand_int_range(rand, -12, 13);
    double y = g_rand_int_range(rand, -12, 13);
    double position = mien_fraction(atan2(x, -y) / MIEN_TAU) * MIEN_RAYS;
    int ray = (int)position;

    cr_assert_float_eq(
        mien_rim_towards(&rim, x, y),
        mien_lerp(rim.reaches[ray % MIEN_RAYS], rim.reaches[(ray + 1) % MIEN_RAYS], position - ray),
        1e-4, "at %g, %g", x, y);
  }
}

Test(shortcuts, a_frame_on_a_plate_spans_the_points_round_it)
{
  MienPlate plate = mien_plate_new(SEAT, 31, -17);

  for (int i = 0; i < 25; i++) {
    double x = i % 5 - 2;
    double y = floor(i / 5.0) - 2;
    MienMatrix frame = mien_plate_frame(&plate, x, y);
    MienPoint sides[] = { mien_point(x - 0.5, y), mien_point(x + 0.5, y), mien_point(x, y - 0.5),
                          mien_point(x, y + 0.5) };

    mien_plate_project_all(&plate, sides, G_N_ELEMENTS(sides));
    cr_assert(mien_point_equal(mien_point(frame.x0, frame.y0), mien_plate_project(&plate, x, y)));
    cr_assert_float_eq(frame.xx, sides[1].x - sides[0].x, 1e-4);
    cr_assert_float_eq(frame.yx, sides[1].y - sides[0].y, 1e-4);
    cr_assert_float_eq(frame.xy, sides[3].x - sides[2].x, 1e-4);
    cr_assert_float_eq(frame.yy, sides[3].y - sides[2].y, 1e-4);
  }
}

static MienLid
random_lid(GRand *rand, double level)
{
  MienLid lid = { .width = 1 };

  lid.level = level + g_rand_double_range(rand, -0.6, 0.6);
  lid.slope = g_rand_double_range(rand, -0.5, 0.5);
  lid.sag = g_rand_double_range(rand, -0.4, 0.4);
  lid.peak = g_rand_double(rand);
  return lid;
}

/* Curves that are plainly clear of a lid are never tested against it. */
Test(shortcuts, no_part_of_an_oval_is_left_beyond_a_lid)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(MienPath) path = mien_path_new();
  int whole = 0;

  for (int i = 0; i < CASES; i++) {
    MienLid upper = random_lid(rand, -0.9);
    MienLid lower = random_lid(rand, 0.9);
    MienOval oval = { .width = g_rand_double_range(rand, 0.2, 0.7) };

    oval.height = g_rand_double_range(rand, 0.2, 1);
    oval.centre.x = (float)g_rand_double_range(rand, -0.3, 0.3);
    oval.star = i % 10 == 0;
    mien_path_clear(path);
    mien_oval_add_path(path, &oval, &upper, &lower);

    MienPathView view = mien_path_view(path);
    whole += view.length == 6;
    for (guint j = 1; j < view.length; j++) {
      MienCurve curve = mien_segment_curve(&view.segments[j]);

      for (int step = 0; step <= 4; step++) {
        MienPoint point = mien_curve_at(&curve, (float)step / 4);

        cr_assert(point.y > mien_lid_at(&upper, point.x) - 0.02 &&
                      point.y < mien_lid_at(&lower, point.x) + 0.02,
                  "oval %d", i);
      }
    }
  }
  cr_expect(whole > CASES / 5 && whole < CASES * 4 / 5, "%d", whole);
}

Test(shortcuts, a_lid_meets_a_circle_on_both)
{
  g_autoptr(MienPath) path = mien_path_new();

  for (int i = -19; i < 20; i++) {
    MienLid upper = { .level = i / 20.0 + 0.01, .width = 1 };

    mien_path_clear(path);
    mien_oval_add_path(path, &(MienOval){ .width = 1, .height = 1 }, &upper,
                       &(MienLid){ .level = 2, .width = 1 });

    MienPoint corner = mien_path_view(path).segments[0].to;
    cr_assert_float_eq(corner.y, upper.level, 2e-4);
    cr_assert_float_eq(mien_length(corner.x, corner.y), 1, 4e-4);
  }
}

Test(shortcuts, a_mouth_of_few_pixels_has_every_other_point)
{
  MienPlate plate = mien_plate_new(SEAT, 10, 5);
  MienLips lips = { .mouth = { 1.2, 0.6, 1, 0.2, 0.3, 0 }, .cat = 0.3 };
  g_autoptr(MienPath) fine = mien_path_new();
  g_autoptr(MienPath) coarse = mien_path_new();

  mien_mouth_add_path(fine, &(MienPlacedMouth){ &lips, &plate, { 0, 1 }, 1, FALSE });
  mien_mouth_add_path(coarse, &(MienPlacedMouth){ &lips, &plate, { 0, 1 }, 1, TRUE });
  cr_assert_eq(mien_path_view(fine).length, 49);
  cr_assert_eq(mien_path_view(coarse).length, 25);
  for (gsize i = 0; i < 25; i++)
    cr_expect(mien_point_equal(mien_path_view(coarse).segments[i].to,
                               mien_path_view(fine).segments[2 * i].to));
}

static MienImage *
fill_path(const MienPath *path, gboolean is_simple)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  MienStyle style = mien_style_fill(mien_paint_flat((MienColor){ .alpha = 1 }), 1);

  style.is_simple = is_simple;
  mien_scene_begin_frame(scene, MIEN_BOX, MIEN_BOX);
  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY, style);
  mien_scene_end_frame(scene);
  return mien_pixel_sink_render(scene, 1, NULL);
}

static int
error_of_skipping_the_sweep(const MienPath *path)
{
  g_autoptr(MienImage) quick = fill_path(path, TRUE);
  g_autoptr(MienImage) swept = fill_path(path, FALSE);
  int largest = 0;

  for (int y = 0; y < MIEN_BOX; y++) {
    for (int x = 0; x < MIEN_BOX; x++)
      largest =
          MAX(largest, abs(mien_image_pixel(quick, x, y)[3] - mien_image_pixel(swept, x, y)[3]));
  }
  return largest;
}

Test(shortcuts, a_shade_and_a_simple_outline_need_no_sweep)
{
  const char *const *names = mien_builtin_shape_names();
  guint simple = 0;

  for (guint i = 0; names[i]; i++) {
    const MienShape *shape = mien_builtin_shape(i);

    cr_expect_leq(error_of_skipping_the_sweep(shape->shade), 3, "the shade of %s", names[i]);
    if (shape->is_simple) {
      cr_expect_leq(error_of_skipping_the_sweep(shape->outline), 1, "%s", names[i]);
      simple++;
    }
  }
  cr_expect_geq(simple, 40);
}
