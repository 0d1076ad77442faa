#include "likeness.h"

#include <stdlib.h>

#include "base/json-parse.h"
#include "character/character.h"
#include "raster/pixel-sink.h"
#include "scene/path-data.h"
#include "svg/document.h"

/* Finds the scale and the offset from the file's points to the scene's, by least squares. */
typedef struct {
  GPtrArray *paths; /* of the file's parts */
  guint next;
  double count, from_x, from_y, to_x, to_y, from_from, from_to;
} Fit;

static void
list_paths(const cJSON *group, GPtrArray *paths)
{
  const cJSON *part;

  cJSON_ArrayForEach (part, cJSON_GetObjectItem(group, "parts")) {
    const char *data = cJSON_GetStringValue(cJSON_GetObjectItem(part, "path"));

    if (data)
      g_ptr_array_add(paths, mien_path_parse(data, NULL));
    list_paths(part, paths);
  }
}

/* A scene skips what would not show, so a part is known by its length. */
static void
match_path(gpointer data, MienPathView drawn, const MienStyle *style)
{
  Fit *fit = data;

  for (guint i = fit->next; i < fit->paths->len; i++) {
    MienPathView own = mien_path_view(fit->paths->pdata[i]);

    if (own.length != drawn.length)
      continue;
    for (guint j = 0; j < own.length; j++) {
      MienPoint from = own.segments[j].to;
      MienPoint to = drawn.segments[j].to;

      fit->count++;
      fit->from_x += from.x;
      fit->from_y += from.y;
      fit->to_x += to.x;
      fit->to_y += to.y;
      fit->from_from += (double)from.x * from.x + (double)from.y * from.y;
      fit->from_to += (double)from.x * to.x + (double)from.y * to.y;
    }
    fit->next = i + 1;
    return;
  }
}

static MienMatrix
find_way_to_page(GBytes *json, const MienScene *scene)
{
  g_autoptr(cJSON) root = mien_json_parse(json, "", NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)mien_path_free);
  Fit f = { .paths = paths };

  list_paths(root, paths);
  mien_node_range_walk(mien_scene_nodes(scene), &(MienDrawFuncs){ .path = match_path }, &f);

  double scale = (f.count * f.from_to - f.from_x * f.to_x - f.from_y * f.to_y) /
                 (f.count * f.from_from - f.from_x * f.from_x - f.from_y * f.from_y);
  return (MienMatrix){ 1 / scale,
                       0,
                       0,
                       1 / scale,
                       (f.from_x - f.to_x / scale) / f.count,
                       (f.from_y - f.to_y / scale) / f.count };
}

static guint32 *
words_of(cairo_surface_t *surface)
{
  cairo_surface_flush(surface);
  return (guint32 *)cairo_image_surface_get_data(surface);
}

/* librsvg reads the file as it was saved. */
static gboolean
draw_theirs(GBytes *svg, cairo_surface_t *surface, MienBox page, const MienMatrix *m,
            GError **error)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(svg);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  RsvgHandle *handle = svg_library.rsvg_handle_new_from_stream_sync(stream, NULL, 0, NULL, error);
  RsvgRectangle viewport = { 0, 0, mien_box_width(page), mien_box_height(page) };

  if (!handle)
    return FALSE;
  svg_library.rsvg_handle_set_dpi(handle, 96);
  cairo_scale(cr, m->xx, m->yy);

  gboolean is_drawn = svg_library.rsvg_handle_render_document(handle, cr, &viewport, error);
  g_object_unref(handle);
  return is_drawn;
}

static gboolean
draw_ours(GBytes *json, cairo_surface_t *surface, MienMatrix from_page, GError **error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autofree char *name = mien_catalog_load_shape_bytes(catalog, json, error);

  if (!name || !mien_look_set_shape(look, name, error) || !mien_look_set_face(look, "none", error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(look);
  const MienScene *still = mien_character_scene(character, (MienView){ LIKENESS_SIDE, 1, 0 });
  MienMatrix matrix = mien_matrix_then(find_way_to_page(json, still), from_page);
  int width = cairo_image_surface_get_width(surface);
  int height = cairo_image_surface_get_height(surface);
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, width, height);
  mien_scene_add_scene(scene, still, &matrix);
  mien_scene_end_frame(scene);
  mien_pixel_sink_draw(scene, (MienPixels){ words_of(surface), width, height, (gsize)width },
                       mien_span_fastest_kernels());
  cairo_surface_mark_dirty(surface);
  return TRUE;
}

static void
compare(Likeness *self)
{
  const guint32 *a = words_of(self->ours);
  const guint32 *b = words_of(self->theirs);
  MienBox box = MIEN_BOX_EMPTY;
  double covered = 0;
  double sum = 0;

  for (int y = 0; y < cairo_image_surface_get_height(self->ours); y++) {
    for (int x = 0; x < cairo_image_surface_get_width(self->ours); x++, a++, b++) {
      if (!*a && !*b)
        continue;
      covered++;
      mien_box_add(&box, mien_point(x, y), 0.5);
      for (int shift = 0; shift < 32; shift += 8)
        sum += abs((int)(*a >> shift & 0xff) - (int)(*b >> shift & 0xff)) / 4.0;
    }
  }
  self->in_box = covered > 0 ? sum / (mien_box_width(box) * mien_box_height(box)) : 255;
  self->in_ink = covered > 0 ? sum / covered : 255;
}

gboolean
likeness_measure(Likeness *self, GBytes *svg, GBytes *json, GError **error)
{
  g_auto(SvgLosses) losses = { 0 };
  g_autoptr(SvgDocument) document = svg_document_new(svg, &losses, error);

  if (!document)
    return FALSE;

  MienBox page = document->page;
  int width = MAX((int)lround(LIKENESS_SIDE * mien_box_width(page) / mien_box_side(page)), 1);
  int height = MAX((int)lround(LIKENESS_SIDE * mien_box_height(page) / mien_box_side(page)), 1);
  MienMatrix from_page = mien_matrix_scale(mien_matrix_move(MIEN_IDENTITY, -page.left, -page.top),
                                           width / mien_box_width(page),
                                           height / mien_box_height(page), mien_point(0, 0));

  self->ours = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  self->theirs = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  if (!draw_ours(json, self->ours, from_page, error) ||
      !draw_theirs(svg, self->theirs, page, &from_page, error))
    return FALSE;
  compare(self);
  return TRUE;
}

void
likeness_clear(Likeness *self)
{
  cairo_surface_destroy(self->ours);
  cairo_surface_destroy(self->theirs);
}
