#include "bodies/mark/pixel.h"

#include "bodies/mark/pixel-grid.h"
#include "formats/terminal.h"

/* A grid that would fill less of its view than this takes fewer, larger cells. */
#define LEAST_FILL 0.8
#define FEWEST_CELLS 8
/* A smaller cell has no room for a gap round it. */
#define LEAST_PIXELS_FOR_GAPS 3
#define BLOCK_SHADE 0.2

/* In device pixels. */
typedef struct {
  int side;
  double cell, margin;
} Lattice;

static Lattice
fit_lattice(int wanted, MienView view)
{
  double pixels = fmax(floor(view.size * view.scale + 1e-6), 1);
  double cell = fmax(floor(pixels / wanted), 1);

  if (cell * wanted < LEAST_FILL * pixels && pixels / (cell + 1) >= FEWEST_CELLS)
    cell++;

  int side = (int)fmin(wanted, pixels / cell);
  return (Lattice){ side, cell, floor((pixels - side * cell) / 2) };
}

static void
add_cells(MienPath *path, MienVariant variant, const Lattice *lattice, int x, int y, int count)
{
  double cell = lattice->cell;
  MienBox box = { x * cell, y * cell, (x + count) * cell, (y + 1) * cell };

  if (variant == MIEN_VARIANT_DOT) {
    mien_path_move_to(path, mien_box_centre(box));
    mien_path_line_to(path, mien_box_centre(box));
    return;
  }
  if (variant == MIEN_VARIANT_BLOCK) {
    box.right -= fmax(round(cell / 8), 1);
    box.bottom -= fmax(round(cell / 8), 1);
  }
  mien_path_add_box(path, box);
}

/* Moves every cell of one color, from row `top` on, out of the grid and into a path. */
static void
take_color(MienPixelGrid *grid, guint32 color, int top, MienVariant variant, const Lattice *lattice,
           MienPath *path)
{
  for (int y = top; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      int count = 0;

      while (mien_pixel_grid_get(grid, x + count, y) == color &&
             (count == 0 || variant == MIEN_VARIANT_CRISP))
        grid->cells[y][x + count++] = 0;
      if (count > 0)
        add_cells(path, variant, lattice, x, y, count);
    }
  }
}

/* `shade` darkens every color, from 0 to 1. */
static void
draw_cells(MienPixelGrid grid, MienVariant variant, double shade, const Lattice *lattice,
           const MienMatrix *to_scene, MienScene *scene)
{
  for (int at = 0; at < grid.side * grid.side; at++) {
    guint32 cell = grid.cells[at / grid.side][at % grid.side];

    if (cell == 0)
      continue;

    MienColor color = mien_color_unpack(cell);
    MienPaint paint =
        mien_paint_flat(mien_color_mix(color, (MienColor){ .alpha = color.alpha }, shade));
    MienPath *path = mien_scene_scratch(scene);
    take_color(&grid, cell, at / grid.side, variant, lattice, path);
    mien_scene_draw(scene, mien_path_view(path), to_scene,
                    variant == MIEN_VARIANT_DOT ? mien_style_stroke(paint, 1, 0.98 * lattice->cell)
                                                : mien_style_fill(paint, 1));
  }
}

void
mien_pixel_paint(const MienMarkFrame *frame, MienScene *scene)
{
  if (!(frame->view.scale > 0))
    return;

  Lattice lattice = fit_lattice(frame->grid, frame->view);
  MienVariant variant = lattice.cell < LEAST_PIXELS_FOR_GAPS ? MIEN_VARIANT_CRISP : frame->variant;
  double pixel = 1 / frame->view.scale;
  MienMatrix to_scene = { pixel, 0, 0, pixel, lattice.margin * pixel, lattice.margin * pixel };
  MienPixelGrid grid;

  mien_pixel_grid_fill(&grid, frame, lattice.side);
  /* Blocks have a shaded edge, where an open gap would wash the face out. */
  if (variant == MIEN_VARIANT_BLOCK)
    draw_cells(grid, MIEN_VARIANT_CRISP, BLOCK_SHADE, &lattice, &to_scene, scene);
  draw_cells(grid, variant, 0, &lattice, &to_scene, scene);
}

void
mien_pixel_write(const MienMarkFrame *frame, GString *text)
{
  MienPixelGrid grid;

  mien_pixel_grid_fill(&grid, frame, frame->grid);
  mien_terminal_write((MienCells){ &grid.cells[0][0], grid.side, MIEN_MOST_CELLS }, text);
}
