/* Compares pictures with those of the folder that MIEN_CORPUS names. A model in the folder NAME has
 * NAME.reference.png beside that, and may have NAME.mixed.png. */
#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"
#include "base/limit.h"
#include "raster/pixel-sink.h"
#include "support/posed-model.h"
#include "support/support.h"

#define SIDE 512
#define GREY 128

/* Over the pixels that either picture covers. */
typedef struct {
  double mean;      /* of the channels, of 255 */
  double far_share; /* of pixels with a channel off by more than 16 */
  int largest;
} Difference;

/* Cubism 2's references are transparent, and Cubism 3's lie on grey. */
static int
channel_of(const guint8 *pixel, int channel, gboolean is_on_grey)
{
  if (channel == 3)
    return is_on_grey ? 255 : pixel[3];
  return (pixel[channel] * pixel[3] + (is_on_grey ? GREY * (255 - pixel[3]) : 0) + 127) / 255;
}

static Difference
compare(const MienImage *expected, const MienImage *actual, gboolean is_on_grey)
{
  static const guint8 nothing[4];
  Difference difference = { 0 };
  int covered = 0;

  for (int i = 0; i < expected->width * expected->height; i++) {
    const guint8 *theirs = mien_image_pixel(expected, i, 0);
    const guint8 *ours = mien_image_pixel(actual, i, 0);
    gboolean is_covered = ours[3] > 0;
    int most = 0;

    for (int channel = 0; channel < 4; channel++) {
      int wanted = channel_of(theirs, channel, is_on_grey);
      int off = abs(wanted - channel_of(ours, channel, is_on_grey));

      is_covered |= wanted != channel_of(nothing, channel, is_on_grey);
      difference.mean += off / (is_on_grey ? 3.0 : 4.0);
      most = MAX(most, off);
    }
    covered += is_covered;
    difference.far_share += most > 16;
    difference.largest = MAX(difference.largest, most);
  }
  return (Difference){ difference.mean / covered, difference.far_share / covered,
                       difference.largest };
}

static void
expect_picture(PosedModel *model, const char *path)
{
  g_autoptr(MienImage) expected = NULL;
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autofree char *name = g_path_get_basename(path);
  MienBox view = model->rig->canvas;
  double unit = fmax(view.right - view.left, view.bottom - view.top) / SIDE;

  assert_ok(expected = mien_image_new_from_path(path, &error));
  view.right = view.left + expected->width * unit;
  view.bottom = view.top + expected->height * unit;
  posed_model_write(model, view, SIDE, scene);

  g_autoptr(MienImage) actual = mien_pixel_sink_render(scene, 1, NULL);
  cr_assert(actual->width == expected->width && actual->height == expected->height, "%s", name);

  Difference difference = compare(expected, actual, model->rig->generation == MIEN_CUBISM_3);
  cr_log_info("%s: mean %.2f, %.1f%% off by over 16, largest %d", name, difference.mean,
              100 * difference.far_share, difference.largest);
  /* The references are supersampled. These are the corpus's bounds for one sample a pixel. */
  cr_expect_leq(difference.mean, 2.4, "%s", name);
  cr_expect_leq(difference.far_share, 0.1, "%s", name);
  /* Without its masks, an eye is off by 211. */
  cr_expect_leq(difference.largest, 128, "%s", name);
}

static void
take_mixed_values(PosedModel *model, const char *folder)
{
  g_autofree char *path = g_strconcat(folder, ".reference.json", NULL);
  g_autoptr(GBytes) text = NULL;

  assert_ok(text = mien_file_read(path, MIEN_MAX_TEXT_BYTES, &error));

  g_autoptr(MienJsonReader) reader = mien_json_reader_new(text, path);
  MienJson cases = mien_json_require(mien_json_reader_root(reader), "cases");
  MIEN_JSON_FOREACH (one, mien_json_first_item(cases)) {
    if (!g_str_equal(mien_json_string(mien_json_get(one, "name"), ""), "mixed"))
      continue;
    for (guint i = 0; i < model->rig->parameter_count; i++)
      model->values[i] = mien_json_number(
          mien_json_require(mien_json_get(one, "values"), model->rig->parameters[i].id), -1e9, 1e9,
          0);
  }
  assert_ok(mien_json_reader_finish(reader, &error));
}

Test(pictures, every_model_of_the_corpus_looks_like_its_references)
{
  g_autoptr(GPtrArray) manifests = g_ptr_array_new_with_free_func(g_free);
  const char *corpus = g_getenv("MIEN_CORPUS");

  if (!corpus)
    cr_skip_test("MIEN_CORPUS is not set");
  posed_model_find(corpus, manifests);
  cr_assert_gt(manifests->len, 0, "%s has no model", corpus);
  for (guint i = 0; i < manifests->len; i++) {
    g_autofree char *folder = g_path_get_dirname(manifests->pdata[i]);
    g_autofree char *reference = g_strconcat(folder, ".reference.png", NULL);
    g_autofree char *mixed = g_strconcat(folder, ".mixed.png", NULL);
    g_autoptr(PosedModel) model = NULL;

    assert_ok(model = posed_model_load(manifests->pdata[i], &error));
    expect_picture(model, reference);
    if (g_file_test(mixed, G_FILE_TEST_EXISTS)) {
      take_mixed_values(model, folder);
      expect_picture(model, mixed);
    }
  }
}
