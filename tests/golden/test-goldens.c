#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <string.h>

#include "golden/cases.h"
#include "support/support.h"

#define FAILURES BUILD_ROOT "/golden-failures"

static gboolean
check(const GoldenCase *golden, GError **error)
{
  g_autofree char *folder = support_source_path("golden");
  g_autoptr(MienGoldens) goldens = mien_goldens_new(folder);
  g_autoptr(MienImage) image = golden_case_render(golden);

  mien_goldens_set_failure_folder(goldens, FAILURES);
  return mien_goldens_check(goldens, golden->name, image, error) &&
         mien_goldens_finish(goldens, error);
}

static void
free_indices(struct criterion_test_params *parameters)
{
  cr_free(parameters->params);
}

ParameterizedTestParameters(golden, an_image_matches)
{
  g_autoptr(GArray) cases = golden_cases_new();
  guint *indices = cr_malloc(cases->len * sizeof *indices);

  for (guint i = 0; i < cases->len; i++)
    indices[i] = i;
  return cr_make_param_array(guint, indices, cases->len, free_indices);
}

ParameterizedTest(const guint *index, golden, an_image_matches)
{
  g_autoptr(GArray) cases = golden_cases_new();

#ifdef WITHOUT_LOWPOLY
  if (g_str_equal(g_array_index(cases, GoldenCase, *index).name, "lowpoly"))
    cr_skip_test("the build has no low-poly body");
#endif
#if defined(WITHOUT_LOWPOLY) || defined(WITHOUT_LIVE2D)
  if (g_str_equal(g_array_index(cases, GoldenCase, *index).name, "overlays"))
    cr_skip_test("the build lacks a body");
#endif
  assert_ok(check(&g_array_index(cases, GoldenCase, *index), &error));
}

static void
expect_cases_for(const char *relative, GHashTable *paths)
{
  g_autofree char *path = support_source_path(relative);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

  if (g_str_has_suffix(relative, ".png"))
    cr_expect(g_hash_table_contains(paths, relative), "no case draws %s; remove it", relative);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(relative, name, NULL);

    expect_cases_for(child, paths);
  }
}

static char *
path_of(const GoldenCase *golden)
{
  return g_strdup_printf("golden/%s.png", golden->name);
}

Test(golden, every_image_has_a_case)
{
  g_autoptr(GArray) cases = golden_cases_new();
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < cases->len; i++)
    cr_assert(g_hash_table_add(paths, path_of(&g_array_index(cases, GoldenCase, i))));
  expect_cases_for("golden", paths);
}

static char *
hash_goldens(gboolean is_updating)
{
  g_autoptr(GArray) cases = golden_cases_new();
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

  for (guint i = 0; i < cases->len; i++) {
    g_autofree char *relative = path_of(&g_array_index(cases, GoldenCase, i));
    g_autofree char *path = support_source_path(relative);
    g_autoptr(MienImage) image = NULL;
    gsize length;

    /* The test that writes this golden may not have run yet. */
    if (is_updating)
      check(&g_array_index(cases, GoldenCase, i), NULL);
    assert_ok(image = mien_image_new_from_path(path, &error));

    const guint8 *pixels = g_bytes_get_data(mien_image_get_pixels(image), &length);
    g_checksum_update(checksum, pixels, (gssize)length);
  }
  return g_strdup(g_checksum_get_string(checksum));
}

/* golden/revision.txt holds the art revision and a hash of the pixels that it stands for. */
Test(golden, the_art_revision_rises_with_any_golden)
{
  gboolean is_updating = g_strcmp0(g_getenv("MIEN_UPDATE_GOLDENS"), "1") == 0;
  g_autofree char *path = support_source_path("golden/revision.txt");
  g_autofree char *hash = hash_goldens(is_updating);
  g_autofree char *current = g_strdup_printf("%d %s\n", mien_get_art_revision(), hash);
  g_autofree char *next = g_strdup_printf("%d %s\n", mien_get_art_revision() + 1, hash);
  g_autofree char *recorded = NULL;

  assert_ok(g_file_get_contents(path, &recorded, NULL, &error));
  if (is_updating && strcmp(recorded, current) != 0)
    assert_ok(g_file_set_contents(path, next, -1, &error));
  cr_assert_str_eq(recorded, current, "the goldens changed; ./dev goldens raises the revision");
}
