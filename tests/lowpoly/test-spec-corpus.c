/* Real specs, which may not be kept here. MIEN_CORPUS names a folder whose lowpoly/README.md has
 * two tables, with a row for each NAME.spec.py: one of counts, and one of bounding boxes. */
#include "base/number.h"
#include "lowpoly/specs.h"

/* The figures of this one come from a generator that ignores an offset. */
#define HOODED "mage"
#define HOOD_RISE 0.06

static void
compare_counts(const MienSkinnedMesh *mesh, const char *name, char **cells)
{
  cr_expect_eq(mesh->bones->len, g_ascii_strtod(cells[0], NULL), "%s", name);
  cr_expect_eq(mesh->tubes->len, g_ascii_strtod(cells[1], NULL), "%s", name);
  cr_expect_eq(mien_skinned_mesh_count_triangles(mesh, FALSE), g_ascii_strtod(cells[3], NULL), "%s",
               name);
  cr_expect_eq(mesh->vertices->len, g_ascii_strtod(cells[5], NULL), "%s", name);
}

static void
compare_box(const MienSkinnedMesh *mesh, const char *name, char **cells)
{
  double low[3];
  double high[3];

  cr_assert(mien_number_parse_list(cells[0], low, 3) && mien_number_parse_list(cells[1], high, 3));
  for (guint axis = 0; axis < 3; axis++) {
    double slack = g_str_equal(name, HOODED) && axis == 2 ? HOOD_RISE : 0;
    double least = INFINITY;
    double most = -INFINITY;

    for (guint i = 0; i < mesh->vertices->len; i++) {
      MienVector p = spec_position(mesh, i);
      const double along[] = { p.x, p.y, p.z };

      least = MIN(least, along[axis]);
      most = MAX(most, along[axis]);
    }
    cr_expect_float_eq(least, low[axis], 0.0001, "%s: axis %u: %g", name, axis, least);
    cr_expect_float_eq(most, high[axis], 0.0001 + slack, "%s: axis %u: %g", name, axis, most);
  }
}

Test(spec_corpus, has_the_documented_counts_and_boxes)
{
  const char *corpus = g_getenv("MIEN_CORPUS");
  g_autofree char *readme = g_build_filename(corpus ? corpus : "", "lowpoly", "README.md", NULL);
  g_autofree char *text = NULL;
  guint counts = 0;
  guint boxes = 0;

  if (!corpus)
    cr_skip_test("MIEN_CORPUS is not set");
  assert_ok(g_file_get_contents(readme, &text, NULL, &error));

  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    if (!g_str_has_prefix(*line, "| `"))
      continue;

    g_auto(GStrv) cells = g_strsplit(*line, "|", -1);
    const char *name = g_strstrip(g_strdelimit(cells[1], "`", ' '));
    g_autofree char *path = g_strdup_printf("%s/lowpoly/%s.spec.py", corpus, name);
    g_autoptr(MienSkinnedMesh) mesh = spec_build_file(path);
    gboolean is_box = g_strv_length(cells) == 5;

    (is_box ? compare_box : compare_counts)(mesh, name, cells + 2);
    boxes += is_box ? 1 : 0;
    counts += is_box ? 0 : 1;
  }
  cr_assert(counts > 0 && boxes == counts);
}
