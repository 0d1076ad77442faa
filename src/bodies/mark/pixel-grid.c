#include "bodies/mark/pixel-grid.h"

#include <stdlib.h>
#include <string.h>

#include "raster/pixel-sink.h"

#define SAMPLES_ACROSS 4
#define SAMPLES (SAMPLES_ACROSS * SAMPLES_ACROSS)
/* Samples this close in every channel vote for each other, as those of a gradient must. */
#define SAME_COLOR 14
#define NEARLY_OPAQUE 0xc0
/* A cell is filled from a little under half, so that a line one cell wide is never lost and an
 * exact half falls the same way on both sides of a body. */
#define LEAST_COVERAGE 0.46

struct MienGridMemo {
  MienScene *scenes[MIEN_GRID_LAYER_COUNT];
  GArray *cells[MIEN_GRID_LAYER_COUNT]; /* in packed rows */
};

static MienGridMemo *
memo_new(void)
{
  MienGridMemo *memo = g_new(MienGridMemo, 1);

  for (MienGridLayer layer = 0; layer < MIEN_GRID_LAYER_COUNT; layer++) {
    memo->scenes[layer] = mien_scene_new();
    memo->cells[layer] = g_array_new(FALSE, FALSE, sizeof(guint32));
  }
  return memo;
}

static void
memo_free(gpointer data)
{
  MienGridMemo *memo = data;

  for (MienGridLayer layer = 0; layer < MIEN_GRID_LAYER_COUNT; layer++) {
    mien_scene_free(memo->scenes[layer]);
    g_array_unref(memo->cells[layer]);
  }
  g_free(memo);
}

MienGridMemo *
mien_grid_memo_of(MienScene *scene)
{
  static GPrivate key = G_PRIVATE_INIT(memo_free);
  MienGridMemo *memo = scene ? mien_scene_get_memo(scene, memo_free) : g_private_get(&key);

  if (memo)
    return memo;
  memo = memo_new();
  if (scene)
    mien_scene_set_memo(scene, memo, memo_free);
  else
    g_private_set(&key, memo);
  return memo;
}

/* Where a layer is drawn to be sampled. Each thread keeps one, so that a frame allocates nothing.
 */
static guint32 *
samples_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT(g_free);

  if (!g_private_get(&key))
    g_private_set(&key, g_malloc(sizeof(guint32[MIEN_MOST_CELLS][MIEN_MOST_CELLS][SAMPLES])));
  return g_private_get(&key);
}

/* The channels of a cell's samples. */
typedef guint8 Samples[SAMPLES][MIEN_PIXEL_BYTES];

static int
count_alike(Samples samples, const guint8 *sample)
{
  int count = 0;

  for (int i = 0; i < SAMPLES; i++) {
    int distance = MAX(MAX(abs(samples[i][0] - sample[0]), abs(samples[i][1] - sample[1])),
                       MAX(abs(samples[i][2] - sample[2]), abs(samples[i][3] - sample[3])));

    count += (samples[i][3] > 0) & (distance <= SAME_COLOR);
  }
  return count;
}

/* The commonest color in a cell. An average would blur hair into skin. */
static guint32
elect(MienPixels straight, int x, int y)
{
  Samples samples;
  const guint8 *winner = NULL;
  int most = 0;
  int backers = 0;
  int coverage = 0;

  for (int row = 0; row < SAMPLES_ACROSS; row++)
    memcpy(samples[(gsize)row * SAMPLES_ACROSS],
           &straight.words[(y * SAMPLES_ACROSS + row) * straight.width + x * SAMPLES_ACROSS],
           SAMPLES_ACROSS * sizeof *samples);
  for (int i = 0; i < SAMPLES; i++)
    coverage += samples[i][3];

  for (int i = 0; i < SAMPLES && coverage > 0 && backers <= SAMPLES / 2; i++) {
    /* One that repeats the last would only tie with it. */
    if (samples[i][3] == 0 || (i > 0 && memcmp(samples[i], samples[i - 1], sizeof *samples) == 0))
      continue;

    int alike = count_alike(samples, samples[i]);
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

MienScene *
mien_pixel_grid_begin_layer(const MienPixelGrid *grid, MienGridLayer layer)
{
  MienScene *scene = grid->memo->scenes[layer];

  mien_scene_begin_frame(scene, grid->side, grid->side);
  return scene;
}

/* A translucent cell tints what it lies on. */
static guint32
lay_over(guint32 below, guint32 above)
{
  if (!below || (above & 0xff) == 0xff)
    return above;

  MienColor color = mien_color_unpack(above);
  double alpha = color.alpha;

  color.alpha = 1;
  return mien_color_pack(mien_color_mix(mien_color_unpack(below), color, alpha));
}

static void
sample(const MienScene *scene, int side, guint32 *cells)
{
  int across = side * SAMPLES_ACROSS;
  MienPixels pixels = { samples_of_this_thread(), across, across, (gsize)across };

  mien_pixel_sink_draw(scene, pixels, mien_span_fastest_kernels());
  mien_pixels_straighten((guint8 *)pixels.words, (gsize)across * pixels.stride * MIEN_PIXEL_BYTES);
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++)
      *cells++ = elect(pixels, x, y);
  }
}

void
mien_pixel_grid_end_layer(MienPixelGrid *grid, MienGridLayer layer)
{
  MienScene *scene = grid->memo->scenes[layer];
  GArray *kept = grid->memo->cells[layer];
  gboolean has_changed = mien_scene_end_frame(scene);

  g_array_set_size(kept, (guint)(grid->side * grid->side));
  if (mien_node_range_is_empty(mien_scene_nodes(scene)))
    return;

  guint32 *cells = &g_array_index(kept, guint32, 0);
  if (has_changed)
    sample(scene, grid->side, cells);
  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++, cells++) {
      if (*cells)
        grid->cells[y][x] = lay_over(grid->cells[y][x], *cells);
    }
  }
}
