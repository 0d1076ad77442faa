#include <stdlib.h>

#include "bodies/mark/figure.h"
#include "bodies/mark/frame.h"
#include "bodies/mark/pixel-stamp.h"
#include "formats/terminal.h"
#include "raster/pixel-sink.h"

/* The cells of the pixel series. */

#define MIEN_MOST_CELLS 64

/* 0xRRGGBBAA with straight alpha, and 0 where there is nothing. */
typedef struct {
  int side;
  guint32 cells[MIEN_MOST_CELLS][MIEN_MOST_CELLS];
} MienPixelGrid;

static inline guint32
pixel_grid_get(const MienPixelGrid *grid, int x, int y)
{
  return x >= 0 && y >= 0 && x < grid->side && y < grid->side ? grid->cells[y][x] : 0;
}

/* Features are a little smaller than the vector ones, since whole cells round them up. */
#define FEATURE_SCALE 0.55
#define LEAST_UNIT_FOR_DETAIL 0.8
#define LEAST_UNIT_FOR_A_NOSE 0.9
#define RETREATS 8

typedef struct {
  MienStamp stamp;
  int x, y; /* of its top left cell */
} Placed;

typedef struct {
  MienPixelGrid *grid;
  const MienFeatures *features;
  MienFacePlan anchors;
  double unit;  /* cells in an eye radius */
  double share; /* of its distance from the middle of the face that each feature keeps */
  Placed eyes[2];
} Face;

static MienPoint
locate(const Face *face, MienPoint anchor)
{
  const MienPlate *plate = &face->features->plate;
  MienPoint point = mien_plate_project(plate, anchor.x, anchor.y);

  return mien_matrix_apply(&face->features->to_scene,
                           mien_point_lerp(plate->seat.centre, point, face->share));
}

/* The bias settles an exact half the same way wherever rounding errors fall. */
static int
nearest(double value)
{
  return (int)floor(value + 0.501);
}

static Placed
centre_on(MienStamp stamp, MienPoint centre)
{
  return (Placed){ stamp, nearest(centre.x - stamp.width / 2.0),
                   nearest(centre.y - stamp.height / 2.0) };
}

/* Whether there is body under a stamp, and for `margin` cells round it. */
static gboolean
is_on_body(const MienPixelGrid *grid, const Placed *placed, int margin)
{
  for (int y = -margin; y < placed->stamp.height + margin; y++) {
    for (int x = -margin; x < placed->stamp.width + margin; x++) {
      gboolean is_corner =
          (x < 0 || x >= placed->stamp.width) && (y < 0 || y >= placed->stamp.height);

      if (!is_corner && !pixel_grid_get(grid, placed->x + x, placed->y + y))
        return FALSE;
    }
  }
  return TRUE;
}

/* The pair is placed as one, about its middle, so that it cannot round lopsided. */
static void
place_eyes(Face *face, double unit)
{
  MienStamp own_left = mien_stamp_eye(&face->anchors.eyes[MIEN_LEFT], unit);
  MienStamp left = mien_stamp_mirror(&own_left);
  MienStamp right = mien_stamp_eye(&face->anchors.eyes[MIEN_RIGHT], unit);
  MienPoint from = locate(face, face->anchors.eye_centres[MIEN_LEFT]);
  MienPoint to = locate(face, face->anchors.eye_centres[MIEN_RIGHT]);
  MienPoint middle = mien_point_lerp(from, to, 0.5);
  gboolean is_upright = fabsf(to.x - from.x) >= fabsf(to.y - from.y);
  double half_extent =
      is_upright ? (left.width + right.width) / 4.0 : (left.height + right.height) / 4.0;
  double half_apart = (is_upright ? to.x - from.x : to.y - from.y) / 2;

  /* The axis between them is on the line between two cells, or in the middle of one. */
  double axis = nearest(2.0 * (is_upright ? middle.x : middle.y)) / 2.0;
  double offset = mien_fraction(axis);
  double half_gap = fmax(nearest(fabs(half_apart) - half_extent - offset) + offset, 1 - offset);
  int climb = nearest((is_upright ? to.y - from.y : to.x - from.x) * 0.8);

  face->eyes[MIEN_LEFT] = centre_on(left, middle);
  face->eyes[MIEN_RIGHT] = centre_on(right, middle);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    Placed *eye = &face->eyes[side];
    gboolean is_after = (side == MIEN_RIGHT) == (half_apart >= 0);
    int extent = is_upright ? eye->stamp.width : eye->stamp.height;

    *(is_upright ? &eye->x : &eye->y) =
        nearest(is_after ? axis + half_gap : axis - half_gap - extent);
    *(is_upright ? &eye->y : &eye->x) += side == MIEN_RIGHT ? climb - climb / 2 : -(climb / 2);
  }
}

/* Draws the face in, and then makes its eyes plainer, until there is body all round them. */
static gboolean
fit_eyes(Face *face)
{
  for (int attempt = 0; attempt < 2 * RETREATS; attempt++) {
    face->share = 1 - (double)(attempt % RETREATS) / RETREATS;
    place_eyes(face, attempt < RETREATS ? face->unit : 0);
    if (is_on_body(face->grid, &face->eyes[MIEN_LEFT], 1) &&
        is_on_body(face->grid, &face->eyes[MIEN_RIGHT], 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_by_an_eye(const Face *face, int x, int y)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const Placed *eye = &face->eyes[side];
    gboolean in_columns = x >= eye->x && x < eye->x + eye->stamp.width;
    gboolean in_rows = y >= eye->y && y < eye->y + eye->stamp.height;

    if ((in_columns && y >= eye->y - 1 && y <= eye->y + eye->stamp.height) ||
        (in_rows && x >= eye->x - 1 && x <= eye->x + eye->stamp.width))
      return TRUE;
  }
  return FALSE;
}

/* A body of a few cells grows to hold its eyes. */
static void
grow_round_eyes(const Face *face, guint32 color)
{
  MienPixelGrid *grid = face->grid;

  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      if (!grid->cells[y][x] && is_by_an_eye(face, x, y))
        grid->cells[y][x] = color;
    }
  }
}

/* Only the body takes a stamp, and no other feature may run into an eye. */
static void
press(const Face *face, const Placed *placed, guint32 color, gboolean is_eye)
{
  for (int row = 0; row < placed->stamp.height; row++) {
    for (int column = 0; column < placed->stamp.width; column++) {
      int x = placed->x + column;
      int y = placed->y + row;

      if (mien_stamp_has(&placed->stamp, column, row) && pixel_grid_get(face->grid, x, y) &&
          (is_eye || !is_by_an_eye(face, x, y)))
        face->grid->cells[y][x] = color;
    }
  }
}

static void
press_blush(const Face *face, guint32 color)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const Placed *eye = &face->eyes[side];
    Placed cheek = { mien_stamp_box(2 * face->unit, 1.1 * face->unit), 0, 0 };
    gboolean is_right = eye->x > face->eyes[1 - side].x;

    cheek.x = is_right ? eye->x + eye->stamp.width - cheek.stamp.width / 2
                       : eye->x - (cheek.stamp.width + 1) / 2;
    cheek.y = MAX(nearest(locate(face, face->anchors.cheeks[side]).y - 0.5),
                  eye->y + eye->stamp.height + 1);
    if (is_on_body(face->grid, &cheek, 0))
      press(face, &cheek, color, FALSE);
  }
}

/* Returns the row under the nose. */
static int
press_nose(const Face *face, guint32 color)
{
  const MienNose *nose =
      mien_crossfade_heaviest(face->features->noses, face->features->moment.age).item;

  if (!nose || face->unit < LEAST_UNIT_FOR_A_NOSE)
    return 0;

  Placed placed = centre_on(mien_stamp_nose(nose, face->unit), locate(face, face->anchors.nose));
  press(face, &placed, color, FALSE);
  return placed.y + placed.stamp.height;
}

static void
press_mouth(const Face *face, int below, guint32 color)
{
  const Placed *eyes = face->eyes;
  const MienMouth *shape = &face->anchors.lips.mouth;
  int span = eyes[MIEN_LEFT].x + eyes[MIEN_RIGHT].x + eyes[MIEN_RIGHT].stamp.width;
  MienPoint corners =
      locate(face, mien_point(face->anchors.mouth.x,
                              face->anchors.mouth.y + shape->dy + fmin(shape->bend, 0)));
  int wanted = MAX(nearest(corners.y - 0.5), below + 1);

  /* A mouth that would break the outline goes up, then gets plainer, and then is left out. */
  for (int attempt = 0; attempt < 2; attempt++) {
    Placed mouth = centre_on(
        mien_stamp_mouth(&face->anchors.lips, attempt ? face->unit / 2 : face->unit, span & 1),
        corners);

    for (mouth.y = wanted; mouth.y >= MAX(wanted - 2, below); mouth.y--) {
      if (is_on_body(face->grid, &mouth, 1)) {
        press(face, &mouth, color, FALSE);
        return;
      }
    }
  }
}

/* Puts a face on the body that a frame has left in a grid. Its eyes match each other, are never
 * lost and never touch. */
static void
pixel_face_stamp(MienPixelGrid *grid, const MienMarkFrame *frame, const MienFaceValues *values)
{
  const MienInks *inks = &frame->values.inks;
  MienFigure figure;
  double scale = grid->side / MIEN_BOX;

  mien_figure_init(&figure, frame);

  MienFeatures features = figure.features;
  features.values = values;
  features.to_scene = mien_matrix_scale(figure.to_box, scale, scale, mien_point(0, 0));

  Face face = {
    .grid = grid,
    .features = &features,
    .anchors = mien_features_plan(&features),
    .unit = FEATURE_SCALE * figure.seat.eye_radius * mien_matrix_magnification(&features.to_scene),
  };
  guint32 color = inks->holes * (1 - values->cute_blend) > 0.5 ? 0 : mien_color_pack(inks->face);

  if (!fit_eyes(&face))
    grow_round_eyes(&face, mien_color_pack(mien_inks_body(inks)));
  if (values->cute_blend * values->cheek > 0.3 && face.unit >= LEAST_UNIT_FOR_DETAIL)
    press_blush(&face, mien_color_pack(inks->blush));

  int below = values->line_blend > 0.5 ? press_nose(&face, color) : 0;
  if (values->cute_blend + values->line_blend > 0.5)
    press_mouth(&face, below, color);
  press(&face, &face.eyes[MIEN_LEFT], color, TRUE);
  press(&face, &face.eyes[MIEN_RIGHT], color, TRUE);
}

#define SAMPLES_ACROSS 4
#define SAMPLES (SAMPLES_ACROSS * SAMPLES_ACROSS)
/* Samples this close in every channel vote for each other, as those of a gradient must. */
#define SAME_COLOR 14
#define NEARLY_OPAQUE 0xc0
/* A cell is filled from a little under half, so that a line one cell wide is never lost and an
 * exact half falls the same way on both sides of a body. */
#define LEAST_COVERAGE 0.46

/* Where a body is drawn to be sampled. Each thread keeps one, so that a frame allocates nothing. */
typedef struct {
  MienScene *scene;
  guint32 samples[MIEN_MOST_CELLS * MIEN_MOST_CELLS * SAMPLES];
} Sampler;

static void
sampler_free(gpointer data)
{
  Sampler *sampler = data;

  mien_scene_free(sampler->scene);
  g_free(sampler);
}

static Sampler *
sampler_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT(sampler_free);
  Sampler *sampler = g_private_get(&key);

  if (!sampler) {
    sampler = g_new(Sampler, 1);
    sampler->scene = mien_scene_new();
    g_private_set(&key, sampler);
  }
  return sampler;
}

static double
snap(double value, double step)
{
  return round(value / step) * step;
}

/* Motion of less than a cell would only make the edges crawl, so the body moves in steps. */
static MienMarkFrame
coarsen(const MienMarkFrame *frame, int side)
{
  MienMarkFrame coarse = *frame;
  MienLookValues *values = &coarse.values;
  double cell = MIEN_BOX / side;

  coarse.view = (MienView){ side, 1, 0 };
  coarse.optics = (MienOptics){ .pixel = cell, .smallness = mien_smoothstep(64, 24, side) };
  values->headroom /= 3;
  values->breath = snap(values->breath, 1);
  /* A slight lean only makes steps in every edge. */
  values->face.roll = 15 * trunc(values->face.roll / 15 * 1.1);
  values->shift = snap(values->shift, cell);
  values->lift = snap(values->lift, cell);
  values->squash = snap(values->squash, 0.04);
  return coarse;
}

static gboolean
are_alike(const guint8 *a, const guint8 *b)
{
  for (int channel = 0; channel < MIEN_PIXEL_BYTES; channel++) {
    if (abs(a[channel] - b[channel]) > SAME_COLOR)
      return FALSE;
  }
  return TRUE;
}

/* The commonest color in a cell. An average would blur hair into skin. */
static guint32
elect(MienPixels straight, int x, int y)
{
  const guint8 *samples[SAMPLES];
  const guint8 *winner = NULL;
  int most = 0;
  int backers = 0;
  int coverage = 0;

  for (int i = 0; i < SAMPLES; i++) {
    int row = y * SAMPLES_ACROSS + i / SAMPLES_ACROSS;
    int column = x * SAMPLES_ACROSS + i % SAMPLES_ACROSS;

    samples[i] = (const guint8 *)&straight.words[row * straight.width + column];
    coverage += samples[i][3];
  }

  for (int i = 0; i < SAMPLES && backers <= SAMPLES / 2; i++) {
    int alike = 0;

    for (int j = 0; j < SAMPLES && samples[i][3] > 0; j++)
      alike += samples[j][3] > 0 && are_alike(samples[i], samples[j]);
    if (alike * samples[i][3] > most) {
      most = alike * samples[i][3];
      backers = alike;
      winner = samples[i];
    }
  }
  if (!winner)
    return 0;

  /* Translucency that does not fill most of a cell is the soft edge of something opaque. */
  guint32 alpha = backers > SAMPLES / 2 ? winner[3] : 255;
  if (coverage < LEAST_COVERAGE * SAMPLES * alpha)
    return 0;
  return (guint32)winner[0] << 24 | (guint32)winner[1] << 16 | (guint32)winner[2] << 8 |
         (alpha > NEARLY_OPAQUE ? 255 : alpha);
}

static void
pixel_grid_fill(MienPixelGrid *grid, const MienMarkFrame *frame, int side)
{
  MienMarkFrame coarse = coarsen(frame, side);
  Sampler *sampler = sampler_of_this_thread();
  MienScene *scene = sampler->scene;
  int across = side * SAMPLES_ACROSS;
  MienPixels pixels = { sampler->samples, across, across, (gsize)across };

  /* Talking would stretch the body by less than a cell. */
  coarse.values.face.mouth_open = 0;
  mien_scene_begin_frame(scene, side, side);
  mien_vector_paint(&coarse, scene);
  mien_scene_end_frame(scene);

  mien_pixel_sink_draw(scene, pixels, mien_span_fastest_kernels());
  mien_pixels_straighten((guint8 *)pixels.words, (gsize)across * pixels.stride * MIEN_PIXEL_BYTES);
  grid->side = side;
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++)
      grid->cells[y][x] = elect(pixels, x, y);
  }
  pixel_face_stamp(grid, &coarse, &frame->values.face);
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

/* Moves every cell of one color, from row `top` on, out of the grid and into a path. */
static void
take_color(MienPixelGrid *grid, guint32 color, int top, MienVariant variant, const Lattice *lattice,
           MienPath *path)
{
  for (int y = top; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      int count = 0;

      while (pixel_grid_get(grid, x + count, y) == color &&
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

  pixel_grid_fill(&grid, frame, lattice.side);
  /* Blocks have a shaded edge, where an open gap would wash the face out. */
  if (variant == MIEN_VARIANT_BLOCK)
    draw_cells(grid, MIEN_VARIANT_CRISP, BLOCK_SHADE, &lattice, &to_scene, scene);
  draw_cells(grid, variant, 0, &lattice, &to_scene, scene);
}

void
mien_pixel_write(const MienMarkFrame *frame, GString *text)
{
  MienPixelGrid grid;

  pixel_grid_fill(&grid, frame, frame->grid);
  mien_terminal_write((MienCells){ &grid.cells[0][0], grid.side, MIEN_MOST_CELLS }, text);
}
