#include "compose/sheet.h"

#include "compose/describe.h"
#include "face/catalog.h"
#include "face/color-spec.h"
#include "formats/picture.h"
#include "text/text.h"

static const char *const PAGES[] = {
  [MIEN_THEME_LIGHT] = "#ffffff", [MIEN_THEME_DARK] = "#242424"
};
static const MienColor LABELS[] = {
  [MIEN_THEME_LIGHT] = MIEN_COLOR_HEX(0x5e626b), [MIEN_THEME_DARK] = MIEN_COLOR_HEX(0xb4b7be)
};

typedef struct {
  MienPicture *picture;
  char *label;
} Cell;

struct MienSheet {
  guint columns;
  MienTheme theme;
  MienColorSpec page;
  MienTypeface typeface;
  GArray *cells;
};

/* In whole pixels, so that a cell has the same pixels as that picture alone. */
typedef struct {
  double size, gap, label_size;
  double step_x, step_y;
} Grid;

static void
cell_clear(gpointer data)
{
  Cell *cell = data;

  mien_picture_unref(cell->picture);
  g_free(cell->label);
}

MienSheet *
mien_sheet_new(guint columns, MienTheme theme, const char *background, GError **error)
{
  MienSheet sheet = { .columns = columns, .theme = theme };

  if (!mien_color_spec_parse(background ? background : PAGES[theme], FALSE, &sheet.page, error))
    return NULL;
  sheet.cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  g_array_set_clear_func(sheet.cells, cell_clear);
  return g_memdup2(&sheet, sizeof sheet);
}

void
mien_sheet_free(MienSheet *sheet)
{
  g_array_unref(sheet->cells);
  g_clear_pointer(&sheet->typeface.fonts, mien_fonts_unref);
  g_free(sheet);
}

void
mien_sheet_use_fonts(MienSheet *sheet, MienCatalog *catalog)
{
  g_clear_pointer(&sheet->typeface.fonts, mien_fonts_unref);
  sheet->typeface.fonts = mien_catalog_dup_fonts(catalog);
}

void
mien_sheet_add(MienSheet *sheet, MienPicture *picture, const char *label)
{
  Cell cell = { mien_picture_ref(picture), g_strdup(label) };

  g_array_append_val(sheet->cells, cell);
}

static Grid
measure(const MienSheet *sheet)
{
  double size = mien_picture_get_width(g_array_index(sheet->cells, Cell, 0).picture);
  Grid grid = { size, round(4 + size / 10), round(mien_clamp(size / 9, 10, 40)), 0, 0 };
  double widest = size;
  double label_height = 0;

  for (guint i = 0; i < sheet->cells->len; i++) {
    const char *label = g_array_index(sheet->cells, Cell, i).label;

    if (!label)
      continue;

    g_autoptr(MienLettering) lettering = mien_lettering_new();
    double width = mien_text_add_line(lettering, label, sheet->typeface, grid.label_size);
    /* One long name must not stretch the whole grid: it is set smaller instead. */
    widest = fmax(widest, fmin(width, 8 * grid.label_size));
    label_height = round(1.7 * grid.label_size);
  }
  grid.step_x = 2 * ceil((widest - size) / 2) + size + grid.gap;
  grid.step_y = size + label_height + grid.gap;
  return grid;
}

static void
draw_label(const MienSheet *sheet, const Grid *grid, const char *label, MienPoint foot,
           MienScene *scene)
{
  g_autoptr(MienLettering) lettering = mien_lettering_new();
  double width = mien_text_add_line(lettering, label, sheet->typeface, grid->label_size);
  double scale = fmin((grid->step_x - grid->gap) / width, 1);
  MienMatrix matrix = {
    scale, 0, 0, scale, foot.x - scale * width / 2, foot.y + round(1.25 * grid->label_size)
  };

  mien_lettering_draw(lettering, scene, &matrix,
                      mien_style_fill(mien_paint_flat(LABELS[sheet->theme]), 1));
}

MienPicture *
mien_sheet_finish(const MienSheet *sheet, double scale, const char *id_prefix, GError **error)
{
  g_return_val_if_fail(sheet->cells->len > 0, NULL);

  MienScene *scene = mien_scene_new();
  Grid grid = measure(sheet);
  guint columns = MIN(sheet->columns, sheet->cells->len);
  guint rows = (sheet->cells->len + columns - 1) / columns;
  MienBox page = { 0, 0, columns * grid.step_x + grid.gap, rows * grid.step_y + grid.gap };
  MienPath *path = mien_scene_scratch(scene);

  mien_scene_begin_frame(scene, page.right, page.bottom);
  mien_path_add_box(path, page);
  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY,
                  mien_style_fill(mien_color_spec_paint(&sheet->page, page), 1));

  for (guint i = 0; i < sheet->cells->len; i++) {
    const Cell *cell = &g_array_index(sheet->cells, Cell, i);
    guint row = i / columns;
    double middle = (i % columns) * grid.step_x + (grid.step_x + grid.gap) / 2;
    double top = row * grid.step_y + grid.gap;
    MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, middle - grid.size / 2, top);

    mien_scene_add_scene(scene, cell->picture->scene, &matrix);
    if (cell->label)
      draw_label(sheet, &grid, cell->label, mien_point(middle, top + grid.size), scene);
  }
  mien_scene_end_frame(scene);
  return mien_picture_new(scene, scale, id_prefix, mien_describe_many("Sheet", sheet->cells->len),
                          error);
}
