#include "raster/redraw.h"

#include <string.h>

/* Up to this many, one call clears the target sooner than its blocks can be cleared as needed. */
#define FEW_PIXELS (128 * 128)

struct MienRedraw {
  MienPixelLayer target; /* whose words are zero outside its drawn blocks */
  int height;
  MienExtent damage; /* the rows in which it may differ from the backdrop */
  MienBlocks *stale; /* for each row, while a frame is drawn: what the last one left */
  gboolean is_stale; /* throughout, whatever its blocks and the damage say */

  /* The scene's first nodes, for as long as they stay the same. It has no words until then. */
  MienPixelLayer backdrop;
  guint node_count;
};

static MienPixelLayer
layer_new(MienPixels pixels)
{
  return (MienPixelLayer){ pixels.words,
                           pixels.stride,
                           pixels.width,
                           mien_block_bits(pixels.width),
                           g_new0(MienBlocks, (gsize)pixels.height),
                           MIEN_EXTENT_EMPTY };
}

MienRedraw *
mien_redraw_new(MienPixels target)
{
  MienRedraw *redraw = g_new0(MienRedraw, 1);

  redraw->target = layer_new(target);
  redraw->height = target.height;
  redraw->stale = g_new0(MienBlocks, (gsize)target.height);
  redraw->is_stale = TRUE;
  return redraw;
}

void
mien_redraw_free(MienRedraw *redraw)
{
  g_free(redraw->target.drawn);
  g_free(redraw->stale);
  g_free(redraw->backdrop.words);
  g_free(redraw->backdrop.drawn);
  g_free(redraw);
}

guint
mien_redraw_count_kept(const MienRedraw *redraw)
{
  return redraw->node_count;
}

/* Makes it hold the scene's steady nodes. Returns whether it has changed. */
static gboolean
update_backdrop(MienRedraw *redraw, const MienScene *scene)
{
  MienPixelLayer *backdrop = &redraw->backdrop;
  guint cut = mien_scene_find_cut(scene, mien_scene_count_steady(scene));
  guint kept = redraw->node_count;
  gboolean has_changed = cut != kept;
  int width = redraw->target.width;

  /* Its nodes may be the same, and yet an eraser after them has now put some in isolation. */
  if (kept > cut || mien_scene_find_cut(scene, kept) != kept)
    kept = 0;
  redraw->node_count = cut;
  if (cut == kept)
    return has_changed;

  if (!backdrop->words)
    *backdrop =
        layer_new((MienPixels){ g_malloc_n((gsize)redraw->height, (gsize)width * sizeof(guint32)),
                                width, redraw->height, (gsize)width });
  if (kept == 0)
    memset(backdrop->drawn, 0, (gsize)redraw->height * sizeof *backdrop->drawn);
  mien_pixel_sink_draw_over((MienNodeRange){ scene, kept, cut }, backdrop, redraw->height,
                            kept == 0);
  return TRUE;
}

/* Copies some blocks of a row, or clears them if there is no source. */
static void
put_blocks(const MienPixelLayer *target, int row, MienBlocks blocks, const MienPixelLayer *source)
{
  guint32 *words = mien_pixel_layer_row(target, row);

  while (blocks != 0) {
    MienExtent run = mien_blocks_take_run(&blocks, target->block_bits, target->width);
    gsize size = (gsize)mien_extent_length(run) * sizeof *words;

    if (source)
      memcpy(words + run.first, mien_pixel_layer_row(source, row) + run.first, size);
    else
      memset(words + run.first, 0, size);
  }
}

static void
add_eraser_bounds(gpointer box, MienPathView path, const MienStyle *style)
{
  *(MienBox *)box = mien_box_union(*(MienBox *)box, mien_style_bounds(style, path));
}

/* The blocks that erasers may reach. One that is wholly erased counts as not drawn, but keeps its
 * words. */
static MienBlocks
find_erased(MienNodeRange nodes, const MienPixelLayer *target)
{
  double scale = target->width / mien_scene_width(nodes.scene);
  MienBox box = MIEN_BOX_EMPTY;

  mien_node_range_walk(nodes, &(MienDrawFuncs){ .eraser = add_eraser_bounds }, &box);
  if (mien_box_is_empty(box))
    return 0;
  return mien_blocks_between(
      (int)mien_clamp(scale * box.left, 0, target->width - 1) >> target->block_bits,
      (int)mien_clamp(scale * box.right, 0, target->width - 1) >> target->block_bits);
}

void
mien_redraw_draw(MienRedraw *redraw, const MienScene *scene)
{
  MienPixelLayer *target = &redraw->target;
  MienNodeRange nodes = mien_scene_nodes(scene);
  gboolean is_all_damaged = update_backdrop(redraw, scene) || redraw->is_stale;
  MienExtent rows = is_all_damaged ? (MienExtent){ 0, redraw->height } : redraw->damage;

  nodes.next = redraw->node_count;
  if (nodes.next == 0 && target->width * redraw->height <= FEW_PIXELS) {
    mien_pixel_sink_draw(
        scene, (MienPixels){ target->words, target->width, redraw->height, target->stride },
        mien_span_fastest_kernels());
    redraw->is_stale = TRUE;
    return;
  }

  for (int row = rows.first; row < rows.end; row++) {
    redraw->stale[row] =
        redraw->is_stale ? mien_pixel_layer_all_blocks(target) : target->drawn[row];
    target->drawn[row] = nodes.next > 0 ? redraw->backdrop.drawn[row] : 0;
    put_blocks(target, row, target->drawn[row], &redraw->backdrop);
  }
  redraw->damage = mien_pixel_sink_draw_over(nodes, target, redraw->height, nodes.next == 0);

  /* Most of what the last frame drew has been drawn over by now. */
  MienBlocks erased = find_erased(nodes, target);
  mien_extent_add(&rows, redraw->damage.first, redraw->damage.end);
  for (int row = rows.first; row < rows.end; row++) {
    put_blocks(target, row, (redraw->stale[row] | erased) & ~target->drawn[row], NULL);
    redraw->stale[row] = 0;
  }
  redraw->is_stale = FALSE;
}
