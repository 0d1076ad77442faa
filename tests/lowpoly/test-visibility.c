#include "bodies/lowpoly/posture.h"
#include "bodies/lowpoly/visibility.h"
#include "package/package.h"
#include "raster/pixel-sink.h"
#include "support/support.h"

#define SIDE 96
#define TURNS 12
#define RANDOM_POSES 12
/* Samples along each side of a pixel. */
#define FINENESS 4
#define FINE_SIDE (SIDE * FINENESS)
#define SAMPLE_COUNT ((gsize)SIDE * SIDE * FINENESS * FINENESS)

static const char *const SPECS[] = { "humanoid", "quadruped", "serpent", "spider" };

static MienRenderMesh *
load_render_mesh(const char *name)
{
  g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/demos/lowpoly/%s.spec.py", name);
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return mien_render_mesh_new(package->asset->data);
}

/* The first poses are a turntable. In the rest, each bone is turned at random about its pivot. */
static void
pose(MienRenderMesh *mesh, MienVisibility *visibility, int index, GRand *rand)
{
  MienAnatomy *anatomy = mien_anatomy_new(mesh);
  g_autofree MienAxes *bones = g_new(MienAxes, anatomy->limb_count);
  MienAxes projection = { { SIDE / 2.0, 0, 0 }, .x.x = SIDE, .y.y = SIDE, .z.z = SIDE };

  mien_posture_bend(&(MienPosture){ .look.face.turn = 360.0 * index / TURNS }, anatomy, bones);
  for (guint i = 0; i < anatomy->limb_count; i++) {
    MienVector axis = { 1, 0, 0 };

    axis.y = g_rand_double_range(rand, -2, 2);
    axis.z = g_rand_double_range(rand, -2, 2);

    MienAxes twist = mien_axes_rotation(mien_vector_unit(axis),
                                        index < TURNS ? 0 : g_rand_double_range(rand, -90, 90));
    bones[i] = mien_axes_then(
        mien_axes_then(mien_axes_about(twist, anatomy->limbs[i].pivot), bones[i]), projection);
  }
  mien_render_mesh_skin(visibility->mesh, bones, visibility->points);
  mien_visibility_update(visibility, (MienBox){ 0, 0, SIDE, SIDE });
  mien_anatomy_free(anatomy);
}

static double
twice_area(MienVector a, MienVector b, MienVector c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void
add_to_depth_buffer(const MienVisibility *visibility, guint facet, double *depths, int *nearest)
{
  const guint *at = visibility->mesh->facets[facet].corners;
  MienVector a = mien_vector_scale(visibility->points[at[0]], FINENESS);
  MienVector b = mien_vector_scale(visibility->points[at[1]], FINENESS);
  MienVector c = mien_vector_scale(visibility->points[at[2]], FINENESS);
  double area = twice_area(a, b, c);
  MienBounds box = { a, a };

  mien_bounds_add(&box, b);
  mien_bounds_add(&box, c);
  for (int y = (int)fmax(box.low.y, 0); area > 0 && y < fmin(box.high.y, FINE_SIDE); y++) {
    for (int x = (int)fmax(box.low.x, 0); x < fmin(box.high.x, FINE_SIDE); x++) {
      MienVector point = { x + 0.5, y + 0.5, 0 };
      MienVector shares = { twice_area(point, b, c), twice_area(a, point, c),
                            twice_area(a, b, point) };
      double depth = (shares.x * a.z + shares.y * b.z + shares.z * c.z) / area;

      if (shares.x >= 0 && shares.y >= 0 && shares.z >= 0 &&
          (nearest[y * FINE_SIDE + x] < 0 || depth > depths[y * FINE_SIDE + x])) {
        depths[y * FINE_SIDE + x] = depth;
        nearest[y * FINE_SIDE + x] = (int)facet;
      }
    }
  }
}

/* The nearest facet at each sample, or -1. */
static int *
find_nearest(const MienVisibility *visibility)
{
  g_autofree double *depths = g_new(double, SAMPLE_COUNT);
  int *nearest = g_new(int, SAMPLE_COUNT);

  for (gsize i = 0; i < SAMPLE_COUNT; i++)
    nearest[i] = -1;
  for (guint i = 0; i < visibility->mesh->facet_count; i++)
    add_to_depth_buffer(visibility, i, depths, nearest);
  return nearest;
}

/* Each bit of a facet's number in turn puts it in or out of a set, so that any two are told apart.
 * Past those bits, all are in. */
static gboolean
is_in_set(int facet, guint bit)
{
  return facet >= 0 && (bit >= 10 || ((guint)facet >> bit & 1));
}

static double
worst_error(MienPathView path, const int *nearest, guint bit)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autofree guint32 *words = g_new(guint32, (gsize)SIDE * SIDE);
  double worst = 0;

  mien_scene_begin_frame(scene, SIDE, SIDE);
  mien_scene_draw(scene, path, &MIEN_IDENTITY,
                  mien_style_fill(mien_paint_flat((MienColor){ .alpha = 1 }), 1));
  mien_scene_end_frame(scene);
  mien_pixel_sink_draw(scene, (MienPixels){ words, SIDE, SIDE, SIDE }, mien_span_fastest_kernels());
  for (int i = 0; i < SIDE * SIDE; i++) {
    const int *samples = nearest + (gsize)(i / SIDE * FINE_SIDE + i % SIDE) * FINENESS;
    double covered = 0;

    for (int j = 0; j < FINENESS * FINENESS; j++)
      covered += is_in_set(samples[j / FINENESS * FINE_SIDE + j % FINENESS], bit);

    double error = fabs(covered / (FINENESS * FINENESS) - (words[i] >> 24) / 255.0);
    worst = MAX(worst, error);
  }
  return worst;
}

static void
compare_with_depth_buffer(MienVisibility *visibility, const char *name, int index)
{
  g_autofree int *nearest = find_nearest(visibility);
  g_autofree guint *set = g_new(guint, visibility->mesh->facet_count);

  for (guint bit = 0; bit <= 10; bit++) {
    guint count = 0;

    for (guint i = 0; i < visibility->mesh->facet_count; i++) {
      if (is_in_set((int)i, bit))
        set[count++] = i;
    }

    /* Sixteen samples measure a pixel with slivers in it no better. */
    double error = worst_error(mien_visibility_trace(visibility, set, count), nearest, bit);
    cr_assert_lt(error, 0.45, "%s, pose %d, bit %u: a pixel is off by %g", name, index, bit, error);
  }
}

Test(visibility, shows_the_facets_that_a_depth_buffer_does)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(8);

  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienRenderMesh) mesh = load_render_mesh(SPECS[i]);
    g_autoptr(MienVisibility) visibility = mien_visibility_new(mesh);

    for (int index = 0; index < TURNS + RANDOM_POSES; index++) {
      pose(mesh, visibility, index, rand);
      compare_with_depth_buffer(visibility, SPECS[i], index);
    }
  }
}
