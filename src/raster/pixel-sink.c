#include "raster/pixel-sink.h"

#include <string.h>

#include "raster/mesh-sink.h"
#include "raster/shader.h"

/* A large image is drawn in bands of this many pixels, which bounds the working memory. */
#define BAND_PIXELS (512 * 512)
/* The kernels are fastest on runs of a multiple of this. */
#define RUN 4

/* A band of pixels, which are all zero outside its extents. */
typedef struct {
  guint32 *words;
  gsize stride;
  MienExtent rows, columns;
} Layer;

typedef struct {
  MienCoverage coverage;
  MienTracer tracer;
  GPtrArray *spare_layers; /* each of `layer_room` words, all zero */
  gsize layer_room;
  GArray *colors; /* a row of a gradient */
  MienViewport viewport;
  const MienSpanKernels *kernels;
} Sink;

/* The nodes from `first` up to `end`. Neither lies inside an isolated group. */
typedef struct {
  guint first, end;
} Slice;

#define WHOLE ((Slice){ 0, G_MAXUINT })

static void draw_range(Sink *sink, Layer *layer, MienNodeRange range, Slice slice,
                       gboolean is_blank);

static void
sink_free(gpointer data)
{
  Sink *sink = data;

  mien_coverage_clear(&sink->coverage);
  mien_tracer_clear(&sink->tracer);
  g_ptr_array_unref(sink->spare_layers);
  g_array_unref(sink->colors);
  g_free(sink);
}

static Sink *
sink_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT(sink_free);
  Sink *sink = g_private_get(&key);

  if (!sink) {
    sink = g_new0(Sink, 1);
    sink->spare_layers = g_ptr_array_new_with_free_func(g_free);
    sink->colors = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_private_set(&key, sink);
  }
  return sink;
}

static void
begin_band(Sink *sink, int width, int height)
{
  gsize words = (gsize)width * (gsize)height;

  mien_coverage_resize(&sink->coverage, width, height);
  g_array_set_size(sink->colors, (guint)width);
  if (words > sink->layer_room) {
    g_ptr_array_set_size(sink->spare_layers, 0);
    sink->layer_room = words;
  }
}

static guint32 *
row_of(const Layer *layer, int row)
{
  return layer->words + (gsize)row * layer->stride;
}

static Layer
take_layer(Sink *sink)
{
  GPtrArray *spares = sink->spare_layers;

  return (Layer){ spares->len > 0 ? g_ptr_array_steal_index(spares, spares->len - 1)
                                  : g_new0(guint32, sink->layer_room),
                  (gsize)sink->coverage.width, MIEN_EXTENT_EMPTY, MIEN_EXTENT_EMPTY };
}

/* Lays a paint by the sink's coverage, and leaves that empty. */
static void
sweep(Sink *sink, Layer *layer, const MienShader *shader, gboolean erases)
{
  MienCoverage *coverage = &sink->coverage;
  guint32 *colors = shader->is_flat ? NULL : &g_array_index(sink->colors, guint32, 0);
  const MienSpanInk ink = { colors, shader->shades[0], erases };

  for (int row = coverage->rows.first; row < coverage->rows.end; row++) {
    gint32 *cells = coverage->cells + (gsize)row * (gsize)coverage->stride;
    MienExtent run = coverage->columns[row];

    if (run.end == 0)
      continue;
    for (int spare = coverage->width; spare < run.end; spare++)
      cells[spare] = 0;
    run.end = MIN(run.first + (run.end - run.first + RUN - 1) / RUN * RUN, coverage->width);
    if (colors)
      mien_shader_fill(shader, row, run, colors);
    sink->kernels->sweep(row_of(layer, row) + run.first, cells + run.first, run.end - run.first,
                         &ink);
    mien_extent_add(&layer->columns, run.first, run.end);
    coverage->columns[row] = MIEN_EXTENT_EMPTY;
  }
  mien_extent_add(&layer->rows, coverage->rows.first, coverage->rows.end);
  coverage->rows = MIEN_EXTENT_EMPTY;
}

static void
draw_path(Sink *sink, Layer *layer, MienPathView path, const MienStyle *style, gboolean erases)
{
  MienShader shader;

  mien_shader_init(&shader, &style->paint, style->opacity, sink->viewport);
  mien_tracer_cover(&sink->tracer, path, style->filled, style->pen, sink->viewport,
                    &sink->coverage);
  sweep(sink, layer, &shader, erases);
}

static void
draw_meshes(Sink *sink, Layer *layer, const MienScene *scene, const MienNode *node)
{
  MienMeshView view = mien_mesh_view(scene, node, sink->viewport.scale_x, sink->viewport.scale_y);
  MienPixels band = { layer->words, sink->coverage.width, sink->coverage.height, layer->stride };
  int top = (int)sink->viewport.top;
  MienArea drawn = mien_mesh_sink_draw(&view, node->style.opacity, band, 0, top, sink->kernels);

  if (mien_area_is_empty(drawn))
    return;
  mien_extent_add(&layer->rows, drawn.rows.first - top, drawn.rows.end - top);
  mien_extent_add(&layer->columns, drawn.columns.first, drawn.columns.end);
}

/* Whether a group's children can go straight on what lies below them. */
static gboolean
is_open(const MienNode *group, MienNodeRange children, gboolean is_blank)
{
  return group->style.opacity >= 1 &&
         (is_blank || mien_node_range_is_empty(mien_node_range_split_erasers(&children)));
}

static void
draw_isolated(Sink *sink, Layer *layer, MienNodeRange children, float opacity)
{
  Layer own = take_layer(sink);

  draw_range(sink, &own, children, WHOLE, TRUE);
  for (int row = own.rows.first; row < own.rows.end; row++)
    sink->kernels->compose(
        row_of(layer, row) + own.columns.first, row_of(&own, row) + own.columns.first,
        own.columns.end - own.columns.first, (guint32)(MIN(opacity, 1) * 255 + 0.5F));
  mien_extent_add(&layer->rows, own.rows.first, own.rows.end);
  mien_extent_add(&layer->columns, own.columns.first, own.columns.end);
  g_ptr_array_add(sink->spare_layers, own.words);
}

static void
draw_range(Sink *sink, Layer *layer, MienNodeRange range, Slice slice, gboolean is_blank)
{
  for (; range.next < MIN(range.end, slice.end); is_blank = FALSE) {
    MienNodeRange children;
    const MienNode *node = mien_node_range_next(&range, &children);

    if (range.next <= slice.first)
      continue;
    if (node->kind == MIEN_NODE_MESHES)
      draw_meshes(sink, layer, range.scene, node);
    else if (node->kind != MIEN_NODE_GROUP)
      draw_path(sink, layer, mien_scene_path(range.scene, node), &node->style,
                node->kind == MIEN_NODE_ERASER);
    else if (is_open(node, children, is_blank))
      draw_range(sink, layer, children, slice, is_blank);
    else
      draw_isolated(sink, layer, children, node->style.opacity);
  }
}

/* Starts from a copy of `below`, which has the target's size and no gaps, or else from nothing. */
static void
draw_slice(const MienScene *scene, Slice slice, const guint32 *below, MienPixels target,
           const MienSpanKernels *kernels)
{
  Sink *sink = sink_of_this_thread();
  int band_rows = MAX(BAND_PIXELS / target.width, 1);
  gsize width = (gsize)target.width;

  sink->kernels = kernels;
  for (int top = 0; top < target.height; top += band_rows) {
    int rows = MIN(band_rows, target.height - top);
    Layer band = { target.words + (gsize)top * target.stride, target.stride, MIEN_EXTENT_EMPTY,
                   MIEN_EXTENT_EMPTY };

    begin_band(sink, target.width, rows);
    sink->viewport =
        (MienViewport){ (float)(target.width / mien_scene_width(scene)),
                        (float)(target.height / mien_scene_height(scene)), (float)top };
    for (int row = 0; row < rows && below != target.words; row++) {
      if (below)
        memcpy(row_of(&band, row), below + (gsize)(top + row) * width, width * sizeof *below);
      else
        memset(row_of(&band, row), 0, width * sizeof *below);
    }
    draw_range(sink, &band, mien_scene_nodes(scene), slice, TRUE);
  }
}

void
mien_pixel_sink_draw(const MienScene *scene, MienPixels target, const MienSpanKernels *kernels)
{
  draw_slice(scene, WHOLE, NULL, target, kernels);
}

/* The last node, up to `limit`, at which drawing can stop and go on later. 0 if nothing would have
 * been drawn by then. */
static guint
find_cut(MienNodeRange range, guint limit, gboolean is_blank)
{
  guint cut = 0;

  for (; range.next < MIN(range.end, limit); is_blank = FALSE) {
    MienNodeRange children;
    const MienNode *node = mien_node_range_next(&range, &children);

    if (node->kind == MIEN_NODE_GROUP && mien_node_range_is_empty(children))
      continue;
    if (range.next <= limit) {
      cut = range.next;
    } else if (is_open(node, children, is_blank)) {
      guint inside = find_cut(children, limit, is_blank);

      cut = MAX(cut, inside);
    }
  }
  return cut;
}

void
mien_pixel_sink_redraw(const MienScene *scene, MienPixels target, MienBackdrop *backdrop)
{
  const MienSpanKernels *kernels = mien_span_fastest_kernels();
  MienNodeRange nodes = mien_scene_nodes(scene);
  guint cut = find_cut(nodes, mien_scene_count_steady(scene), TRUE);
  guint kept = backdrop->node_count;

  /* Its nodes may be the same, and yet an eraser after them has now put some in isolation. */
  if (kept > cut || find_cut(nodes, kept, TRUE) != kept)
    kept = 0;
  if (cut > kept) {
    if (!backdrop->words)
      backdrop->words = g_malloc_n((gsize)target.height, (gsize)target.width * sizeof(guint32));
    draw_slice(scene, (Slice){ kept, cut }, kept > 0 ? backdrop->words : NULL,
               (MienPixels){ backdrop->words, target.width, target.height, (gsize)target.width },
               kernels);
  }
  backdrop->node_count = cut;
  draw_slice(scene, (Slice){ cut, G_MAXUINT }, cut > 0 ? backdrop->words : NULL, target, kernels);
}

void
mien_backdrop_clear(MienBackdrop *backdrop)
{
  g_free(backdrop->words);
  *backdrop = (MienBackdrop){ 0 };
}

MienImage *
mien_pixel_sink_render(const MienScene *scene, double scale, GError **error)
{
  int width = mien_image_side(mien_scene_width(scene), scale);
  int height = mien_image_side(mien_scene_height(scene), scale);
  guint8 *bytes;
  MienImage *image = mien_image_allocate(width, height, &bytes, error);

  if (!image)
    return NULL;
  mien_pixel_sink_draw(scene, (MienPixels){ (void *)bytes, width, height, (gsize)width },
                       mien_span_fastest_kernels());
  mien_pixels_straighten(bytes, g_bytes_get_size(image->pixels));
  return image;
}
