/* The pixel series: a sampled body, a stamped face, and then what is in front of both. */
#include "bodies/mark/hand.h"
#include "bodies/mark/pixel-face.h"
#include "bodies/mark/vector.h"
#include "formats/terminal.h"

/* From here on a grid has room for a nose, fingers, shade and fine parts. */
#define LEAST_CELLS_FOR_DETAIL 33
/* With fewer cells in an eye radius, whatever touched an eye would hide it. */
#define LEAST_UNIT_TO_COVER 1.5
#define ROLL_STEP 15
#define LEAST_CONTRAST 1.25

static const MienColor GLOVE = MIEN_GLOVE_COLOR;
static const MienColor CUFF = MIEN_CUFF_COLOR;

static double
snap(double value, double step)
{
  return round(value / step) * step;
}

static gboolean
is_bare(const MienMarkFrame *frame)
{
  return !mien_crossfade_heaviest(&frame->fades->accessories, frame->moment.age).item &&
         !mien_crossfade_heaviest(&frame->fades->props, frame->moment.age).item;
}

/* A rim is a cell wide, and so would take the white of an eye that it only means to go round. */
static gboolean
wears_open_rims(const MienMarkFrame *frame)
{
  const MienArt *art = mien_crossfade_heaviest(&frame->fades->accessories, frame->moment.age).item;
  gboolean has_rims = FALSE;

  for (guint i = 0; art && i < art->piece_count; i++) {
    const MienPiece *piece = &art->pieces[i];

    if (piece->anchor != MIEN_ANCHOR_LEFT_EYE && piece->anchor != MIEN_ANCHOR_RIGHT_EYE)
      continue;
    if (piece->is_filled && !piece->is_fine)
      return FALSE;
    has_rims = TRUE;
  }
  return has_rims;
}

/* Motion of less than a cell would only make the edges crawl, so everything moves in steps. */
static MienMarkFrame
coarsen(const MienMarkFrame *frame, int side)
{
  MienMarkFrame coarse = *frame;
  MienLookValues *values = &coarse.values;
  double cell = MIEN_BOX / side;

  coarse.view = (MienView){ side, 1, 0 };
  coarse.optics = (MienOptics){ .pixel = cell,
                                .smallness = mien_smoothstep(64, 24, side),
                                .shows_detail = side >= LEAST_CELLS_FOR_DETAIL };
  values->headroom /= 3;
  /* A breath would redraw a hat or a prop, and talking stretches by less than a cell. */
  values->breath = is_bare(frame) ? snap(values->breath, 1) : 0;
  values->face.mouth_open = 0;
  /* A slight lean only makes steps in every edge. */
  values->face.roll = ROLL_STEP * trunc(values->face.roll / ROLL_STEP * 1.05);
  values->lean = 8 * trunc(values->lean / 8);
  values->hat_roll = values->hat_lift = 0;
  values->face.turn = snap(values->face.turn, 4);
  values->face.tilt = snap(values->face.tilt, 4);
  values->shift = snap(values->shift, cell);
  values->lift = snap(values->lift, cell);
  values->squash = snap(values->squash, 0.04);
  for (int i = MIEN_LEFT; i <= MIEN_RIGHT; i++) {
    MienHandPose *hand = &values->hand_poses[i];

    hand->size = snap(hand->size, 0.1);
    hand->x = snap(hand->x, cell);
    hand->y = snap(hand->y, cell);
    hand->angle = snap(hand->angle, 15);
    values->ears[i] = snap(values->ears[i], 0.5);
    values->arms[i] = snap(values->arms[i], 0.25);
    values->hands[i] = snap(values->hands[i], 0.5);
  }
  return coarse;
}

/* With its foot on a line of the grid, a body that moves keeps its cells. */
static void
stand_on_grid(MienFigure *figure, int side)
{
  double cell = MIEN_BOX / side;
  MienPoint foot =
      mien_matrix_apply(&figure->to_box, mien_point(MIEN_BOX / 2, figure->bounds.bottom));

  figure->stage_to_box =
      mien_matrix_move(figure->stage_to_box, cell * mien_snap_to_grid(foot.x / cell, side) - foot.x,
                       snap(foot.y, cell) - foot.y);
  figure->to_box = mien_matrix_then(figure->pose, figure->stage_to_box);
}

static void
draw_stamp(const MienVectorPainter *painter, const MienStamp *stamp, MienPoint centre,
           MienStampInk ink, MienColor color)
{
  MienPath *path = mien_scene_scratch(painter->scene);
  double side = painter->frame->view.size;
  double left = mien_clamp(round(centre.x - stamp->width / 2.0), 0, side - stamp->width);
  double top = mien_clamp(round(centre.y - stamp->height / 2.0), 0, side - stamp->height);

  for (int y = 0; y < stamp->height; y++) {
    for (int x = 0; x < stamp->width; x++) {
      if (stamp->cells[y][x] == ink)
        mien_path_add_box(path, (MienBox){ left + x, top + y, left + x + 1, top + y + 1 });
    }
  }
  mien_scene_draw(painter->scene, mien_path_view(path), &MIEN_IDENTITY,
                  mien_style_fill(mien_paint_flat(color), 1));
}

/* Sampled fingers of under two cells are a blot, so a small hand is a stamp. */
static void
draw_hand(const MienVectorPainter *painter, int side)
{
  const MienHand *hand = &painter->figure->hands[side];
  MienMatrix frame = mien_matrix_then(hand->frame, painter->stage_to_scene);
  double length = 2 * MIEN_HAND_RADIUS * hand->size * mien_matrix_magnification(&frame);
  gboolean is_gloved = hand->glove > 0.5;

  if (painter->frame->optics.shows_detail || length < 1) {
    mien_vector_draw_hand(painter, hand);
    return;
  }

  MienStamp stamp =
      mien_stamp_hand(length, hand->open > 0.5, side, atan2(-frame.xy, frame.yy) * 180 / G_PI);
  MienPoint centre = mien_matrix_apply(&frame, mien_point(0, -2));
  MienColor skin = mien_hand_model(hand) ? mien_hand_model(hand)->hand : painter->inks->shade;
  draw_stamp(painter, &stamp, centre, MIEN_STAMP_INK, is_gloved ? GLOVE : skin);
  draw_stamp(painter, &stamp, centre, MIEN_STAMP_CREASE, is_gloved ? CUFF : painter->inks->hair);
}

static void
draw_front(const MienVectorPainter *painter)
{
  mien_vector_draw_art(painter, MIEN_DEPTH_FRONT);
  draw_hand(painter, MIEN_LEFT);
  draw_hand(painter, MIEN_RIGHT);
  mien_vector_draw_art(painter, MIEN_DEPTH_TOP);
}

static gboolean
is_inner(const MienPixelGrid *grid, int x, int y)
{
  return mien_pixel_grid_get(grid, x - 1, y) && mien_pixel_grid_get(grid, x + 1, y) &&
         mien_pixel_grid_get(grid, x, y - 1) && mien_pixel_grid_get(grid, x, y + 1);
}

/* What is in the page's own color, such as a sheet of paper, gets an edge where it meets that. */
static void
edge_pale_cells(MienPixelGrid *grid, const MienPixelGrid *before, const MienInks *inks)
{
  guint32 judged = 0;
  gboolean is_pale = FALSE;

  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      guint32 cell = grid->cells[y][x];

      if (cell == before->cells[y][x] || is_inner(grid, x, y))
        continue;
      /* A contrast is slow to find, and colors come in runs. */
      if (cell != judged)
        is_pale = mien_color_contrast(mien_color_unpack(cell), inks->page) < LEAST_CONTRAST;
      judged = cell;
      if (is_pale)
        grid->cells[y][x] = mien_color_pack(mien_color_mix(inks->prop_detail, inks->page, 0.35));
    }
  }
}

static void
pixel_grid_fill(MienPixelGrid *grid, const MienMarkFrame *frame, int side, MienGridMemo *memo)
{
  MienMarkFrame coarse = coarsen(frame, side);
  MienOverlayFrame overlay = mien_mark_frame_overlay(&coarse);
  MienFaceValues values = coarse.values.face;
  MienFigure figure;
  MienPixelFace face;

  *grid = (MienPixelGrid){ .side = side, .memo = memo };
  overlay.optics.shows_detail = FALSE;
  mien_figure_init(&figure, &coarse);
  stand_on_grid(&figure, side);

  MienVectorPainter painter = mien_vector_painter_new(
      &coarse, &figure, mien_pixel_grid_begin_layer(grid, MIEN_GRID_LAYER_BODY));
  painter.is_on_grid = TRUE;
  mien_overlay_draw_dials(&overlay, painter.scene);
  mien_vector_draw_body(&painter);
  mien_pixel_grid_end_layer(grid, MIEN_GRID_LAYER_BODY);

  /* Eyes alone need what is left of the roll to act with. */
  double roll = values.has.mouth > 0.5 ? 0 : frame->values.face.roll - values.roll;
  /* The plate shrinks with each glance, which would make the eyes jump between two sizes. */
  double unit = figure.seat.eye_radius *
                (1 + values.layout.small_growth * coarse.optics.smallness) *
                painter.stage_to_scene.yy;
  values.mouth_open = frame->values.face.mouth_open;
  figure.features.values = &values;
  mien_pixel_face_stamp(&face, grid, &figure.features, unit, roll);

  MienPixelGrid faced = *grid;
  painter.scene = mien_pixel_grid_begin_layer(grid, MIEN_GRID_LAYER_FRONT);
  painter.lenses = face.lenses;
  draw_front(&painter);
  mien_overlay_draw_effects(&overlay, painter.scene);
  mien_pixel_grid_end_layer(grid, MIEN_GRID_LAYER_FRONT);
  edge_pale_cells(grid, &faced, painter.inks);
  if (face.unit < LEAST_UNIT_TO_COVER || wears_open_rims(frame))
    mien_pixel_face_press_eyes(&face);
}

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

/* Cells of one color in a row, which are drawn as one. */
typedef struct {
  guint32 color; /* 0 once it has been drawn */
  guint8 x, y, count;
} Run;

/* In reading order. Returns how many there are. */
static int
find_runs(const MienPixelGrid *grid, gboolean joins_cells, Run *runs)
{
  int count = 0;

  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      guint32 cell = grid->cells[y][x];

      if (cell && joins_cells && x > 0 && cell == grid->cells[y][x - 1])
        runs[count - 1].count++;
      else if (cell)
        runs[count++] = (Run){ cell, (guint8)x, (guint8)y, 1 };
    }
  }
  return count;
}

/* A path for each color. `shade` darkens them all, from 0 to 1. */
static void
draw_cells(const MienPixelGrid *grid, MienVariant variant, double shade, const Lattice *lattice,
           const MienMatrix *to_scene, MienScene *scene)
{
  Run runs[MIEN_MOST_CELLS * MIEN_MOST_CELLS];
  const Run *end = runs + find_runs(grid, variant == MIEN_VARIANT_CRISP, runs);

  for (Run *first = runs; first < end; first++) {
    guint32 cell = first->color;

    if (cell == 0)
      continue;

    MienColor color = mien_color_unpack(cell);
    MienPaint paint =
        mien_paint_flat(mien_color_mix(color, (MienColor){ .alpha = color.alpha }, shade));
    MienPath *path = mien_scene_scratch(scene);
    for (Run *run = first; run < end; run++) {
      if (run->color == cell) {
        add_cells(path, variant, lattice, run->x, run->y, run->count);
        run->color = 0;
      }
    }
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

  mien_scene_note_grid(scene);
  pixel_grid_fill(&grid, frame, lattice.side, mien_grid_memo_of(scene));
  /* Blocks have a shaded edge, where an open gap would wash the face out. */
  if (variant == MIEN_VARIANT_BLOCK)
    draw_cells(&grid, MIEN_VARIANT_CRISP, BLOCK_SHADE, &lattice, &to_scene, scene);
  draw_cells(&grid, variant, 0, &lattice, &to_scene, scene);
}

void
mien_pixel_write(const MienMarkFrame *frame, GString *text)
{
  MienPixelGrid grid;

  pixel_grid_fill(&grid, frame, frame->grid, mien_grid_memo_of(NULL));
  mien_terminal_write((MienCells){ &grid.cells[0][0], grid.side, MIEN_MOST_CELLS }, text);
}
