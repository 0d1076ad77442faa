/* Checks that SVG files load, and that Mien draws them as librsvg does.
 *
 * Usage: check-drawings FOLDER [PICTURES]
 *
 * PICTURES gets a strip for each file: librsvg's picture, Mien's, and their difference times 4. */
#include <locale.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/limit.h"
#include "base/name.h"
#include "likeness.h"
#include "svg/svg.h"

#define MOST_DIFFERENCE 2.0

typedef struct {
  guint near;
  double sum, worst;
} Score;

typedef struct {
  guint loaded, with_findings;
  Score in_box, in_ink;
} Totals;

static void
add_score(Score *score, double difference)
{
  score->near += difference <= MOST_DIFFERENCE ? 1 : 0;
  score->sum += difference;
  score->worst = MAX(score->worst, difference);
}

static void
print_score(const Score *score, guint count, const char *pixels)
{
  g_print("%u are within %.0f/255 over %s; the mean is %.2f, and the worst %.2f\n", score->near,
          MOST_DIFFERENCE, pixels, score->sum / MAX(count, 1), score->worst);
}

static void
paint_tile(cairo_t *cr, int place, cairo_surface_t *picture, cairo_operator_t operator)
{
  cairo_set_operator(cr, operator);
  cairo_set_source_surface(cr, picture, place * LIKENESS_SIDE, 0);
  cairo_rectangle(cr, place * LIKENESS_SIDE, 0, LIKENESS_SIDE, LIKENESS_SIDE);
  cairo_fill(cr);
}

static void
write_strip(const Likeness *likeness, const char *path)
{
  g_autoptr(cairo_surface_t) strip =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, 3 * LIKENESS_SIDE, LIKENESS_SIDE);
  g_autoptr(cairo_t) cr = cairo_create(strip);

  cairo_set_source_rgb(cr, 0.8, 0.85, 0.9);
  cairo_paint(cr);
  paint_tile(cr, 0, likeness->theirs, CAIRO_OPERATOR_OVER);
  paint_tile(cr, 1, likeness->ours, CAIRO_OPERATOR_OVER);
  cairo_surface_flush(strip);

  guint8 *row = cairo_image_surface_get_data(strip);
  const int tile = 4 * LIKENESS_SIDE;
  for (int y = 0; y < LIKENESS_SIDE; y++, row += cairo_image_surface_get_stride(strip)) {
    for (int i = 0; i < tile; i++)
      row[2 * tile + i] = (guint8)MIN(4 * abs(row[i] - row[tile + i]), 255);
  }
  cairo_surface_mark_dirty(strip);
  if (cairo_surface_write_to_png(strip, path) != CAIRO_STATUS_SUCCESS)
    g_printerr("cannot write %s\n", path);
}

static void
check_file(const char *folder, const char *name, const char *pictures, Totals *totals)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) findings = NULL;
  g_auto(Likeness) likeness = { 0 };
  g_autoptr(GBytes) svg = mien_file_read(path, MIEN_MAX_SVG_BYTES, &error);
  g_autoptr(GBytes) json = svg ? mien_svg_import(svg, name, &findings, &error) : NULL;

  if (!json || !likeness_measure(&likeness, svg, json, &error)) {
    g_print("FAIL\t-\t-\t%s\t%s\n", name, error->message);
    return;
  }

  g_autofree char *listed = g_strjoinv("\t", findings);
  g_print("%s\t%.2f\t%.2f\t%s\t%s\n", likeness.in_box <= MOST_DIFFERENCE ? "ok" : "FAR",
          likeness.in_box, likeness.in_ink, name, listed);
  totals->loaded++;
  totals->with_findings += findings[0] ? 1 : 0;
  add_score(&totals->in_box, likeness.in_box);
  add_score(&totals->in_ink, likeness.in_ink);
  if (pictures) {
    g_autofree char *strip = g_strdup_printf("%s/%s.png", pictures, name);

    write_strip(&likeness, strip);
  }
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) entries = argc == 2 || argc == 3 ? g_dir_open(argv[1], 0, &error) : NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  Totals totals = { 0 };

  (void)setlocale(LC_CTYPE, "");
  if (!entries) {
    g_printerr("%s\n", error ? error->message : "Usage: check-drawings FOLDER [PICTURES]");
    return 2;
  }
  if (argv[2])
    g_mkdir_with_parents(argv[2], 0777);
  for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries)) {
    if (mien_svg_is_path(name))
      g_ptr_array_add(names, g_strdup(name));
  }
  g_ptr_array_sort(names, mien_name_compare_bytes);
  for (guint i = 0; i < names->len; i++)
    check_file(argv[1], names->pdata[i], argv[2], &totals);

  g_print("%u of %u load, %u of them with findings. In premultiplied RGBA, on a page of %d px:\n",
          totals.loaded, names->len, totals.with_findings, LIKENESS_SIDE);
  print_score(&totals.in_box, totals.loaded, "the drawing's box (the first figure)");
  print_score(&totals.in_ink, totals.loaded, "the covered pixels alone (the second)");
  return names->len > 0 && totals.in_box.near == names->len ? EXIT_SUCCESS : EXIT_FAILURE;
}
