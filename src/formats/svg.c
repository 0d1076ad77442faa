/* A scene as SVG. */
#include "formats/svg.h"

#include "formats/cairo-sink.h"
#include "formats/format.h"
#include "formats/holes.h"
#include "raster/mesh-sink.h"

#define SEGMENT_BYTES (1 + 6 * MIEN_INTEGER_BYTES)

typedef struct {
  long x, y;
} IntPoint;

typedef struct {
  MienSvg *svg;
  const MienScene *scene;
  double units; /* to a logical pixel */
  GString *out;
  GSList *cutouts; /* of the groups round what is being written */
} Writer;

static const MienDrawFuncs DRAW_FUNCS;

/* As lround(), but for a sliver just under a half, and without a call. */
static inline long
nearest(double value)
{
  return (long)(value + copysign(0.5, value));
}

static void
write_opacity(GString *out, const char *name, double opacity)
{
  long thousandths = lround(opacity * 1000);

  if (thousandths >= 1000)
    return;
  mien_svg_open_attribute(out, name);
  g_string_append_printf(out, ".%03ld\"", thousandths);
}

static void
write_stop(GString *out, MienStop stop)
{
  long share = lround(stop.offset * 10000.0);

  g_string_append(out, "<stop");
  if (share % 10000 == 0)
    mien_svg_write_integer(out, "offset", stop.offset);
  else
    g_string_append_printf(out, " offset=\".%04ld\"", share);
  mien_svg_open_attribute(out, "stop-color");
  mien_svg_write_color(out, stop.color);
  g_string_append_c(out, '"');
  write_opacity(out, "stop-opacity", mien_color_unpack(stop.color).alpha);
  g_string_append(out, "/>");
}

/* Browsers do not find a gradient whose first copy in a page is hidden, and then use this. */
static void
write_fallback(GString *out, const MienGradient *gradient)
{
  guint32 rgba = mien_color_pack(mien_gradient_mean(gradient));

  g_string_append_c(out, ' ');
  if ((rgba & 0xff) < 0xff)
    g_string_append_printf(out, "rgba(%u,%u,%u,.%03u)", rgba >> 24, rgba >> 16 & 0xff,
                           rgba >> 8 & 0xff, (rgba & 0xff) * 1000 / 255);
  else
    mien_svg_write_color(out, rgba);
}

/* The unit circle, through a matrix. Whole numbers could flatten a thin ellipse to a line. */
static void
write_ellipse(const Writer *writer, GString *out, const MienMatrix *m)
{
  const double entries[] = { m->xx, m->yx, m->xy, m->yy, m->x0, m->y0 };
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append(out, " cx=\"0\" cy=\"0\" r=\"1\" gradientTransform=\"matrix");
  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++) {
    g_string_append_c(out, i == 0 ? '(' : ' ');
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.6g", entries[i] * writer->units));
  }
  g_string_append(out, ")\"");
}

static void
write_gradient(Writer *writer, GString *out, const MienGradient *gradient)
{
  g_autoptr(GString) rest = g_string_new(" gradientUnits=\"userSpaceOnUse\"");
  const MienMatrix *m = &gradient->matrix;

  if (!gradient->is_radial) {
    MienPoint end = mien_gradient_end(gradient);

    mien_svg_write_integer(rest, "x1", m->x0 * writer->units);
    mien_svg_write_integer(rest, "y1", m->y0 * writer->units);
    mien_svg_write_integer(rest, "x2", end.x * writer->units);
    mien_svg_write_integer(rest, "y2", end.y * writer->units);
  } else if (mien_gradient_is_round(gradient)) {
    mien_svg_write_integer(rest, "cx", m->x0 * writer->units);
    mien_svg_write_integer(rest, "cy", m->y0 * writer->units);
    mien_svg_write_integer(rest, "r", mien_length(m->xx, m->yx) * writer->units);
  } else {
    write_ellipse(writer, rest, m);
  }
  g_string_append_c(rest, '>');
  for (guint i = 0; i < gradient->stop_count; i++)
    write_stop(rest, gradient->stops[i]);
  mien_svg_write_reference(writer->svg, out,
                           gradient->is_radial ? "radialGradient" : "linearGradient", rest);
  write_fallback(out, gradient);
}

static void
write_paint(Writer *writer, GString *out, const char *name, const MienPaint *paint)
{
  MienGradient storage;

  mien_svg_open_attribute(out, name);
  if (mien_paint_is_flat(paint))
    mien_svg_write_color(out, paint->start_color);
  else
    write_gradient(writer, out, mien_paint_gradient(paint, &storage));
  g_string_append_c(out, '"');
}

static inline IntPoint
to_units(double units, MienPoint point)
{
  return (IntPoint){ nearest(point.x * units), nearest(point.y * units) };
}

/* Steps are taken between rounded places, so that rounding does not add up. */
G_ALWAYS_INLINE static inline char *
format_step(char *text, IntPoint from, IntPoint to, gboolean is_first)
{
  text = mien_svg_format_coordinate(text, to.x - from.x, is_first);
  return mien_svg_format_coordinate(text, to.y - from.y, FALSE);
}

/* Most of a file is written here, so this makes room ahead and fills it directly. */
static void
write_path_data(double units, GString *out, MienPathView path)
{
  IntPoint current = { 0, 0 };
  gsize length = out->len;

  for (guint i = 0; i < path.length; i++) {
    const MienSegment *segment = &path.segments[i];
    gboolean has_letter =
        i == 0 || segment->verb != segment[-1].verb || segment->verb == MIEN_VERB_MOVE;
    IntPoint to = to_units(units, segment->to);

    if (length + SEGMENT_BYTES > out->len)
      g_string_set_size(out, length + 8 * (gsize)SEGMENT_BYTES);

    char *text = out->str + length;
    *text = mien_svg_letter(segment->verb);
    text += has_letter;
    if (segment->verb == MIEN_VERB_CURVE) {
      text = format_step(text, current, to_units(units, segment->first_handle), has_letter);
      text = format_step(text, current, to_units(units, segment->second_handle), FALSE);
      text = format_step(text, current, to, FALSE);
    } else if (segment->verb != MIEN_VERB_CLOSE) {
      text = format_step(text, current, to, has_letter);
    }
    length = (gsize)(text - out->str);
    current = to;
  }
  g_string_truncate(out, length);
}

static void
write_path(Writer *writer, MienPathView path, const MienStyle *style)
{
  GString *out = writer->out;

  g_string_append(out, "<path d=\"");
  write_path_data(writer->units, out, path);
  g_string_append_c(out, '"');
  if (style->filled)
    write_paint(writer, out, "fill", &style->paint);
  else
    g_string_append(out, " fill=\"none\"");
  if (style->filled && style->is_even_odd)
    g_string_append(out, " fill-rule=\"evenodd\"");
  if (style->pen > 0) {
    write_paint(writer, out, "stroke", &style->paint);
    mien_svg_write_integer(out, "stroke-width", style->pen * writer->units);
  }
  write_opacity(out, "opacity", style->opacity);
  g_string_append(out, "/>");
}

/* Holes are cut from the path itself, since a mask or a clip would need an id. */
static void
write_cut_path(gpointer data, MienPathView path, const MienStyle *style)
{
  Writer *writer = data;
  g_autoptr(MienPath) outline = mien_cutouts_apply(writer->cutouts, path, style);

  /* A fading stroke would show twice where it lies on its own fill. */
  if (!outline && style->filled && style->pen > 0 && mien_paint_fades(&style->paint))
    outline = mien_merge_fill_and_stroke(path, style);

  if (!outline)
    write_path(writer, path, style);
  else if (mien_path_view(outline).length > 0)
    write_path(writer, mien_path_view(outline),
               &(MienStyle){ style->paint, style->opacity, .filled = TRUE });
}

static void
erase_holes(MienPixels pixels, const GSList *cutouts, const cairo_matrix_t *to_pixels)
{
  g_autoptr(cairo_surface_t) surface =
      cairo_image_surface_create_for_data((guint8 *)pixels.words, CAIRO_FORMAT_ARGB32, pixels.width,
                                          pixels.height, pixels.width * MIEN_PIXEL_BYTES);
  g_autoptr(cairo_t) cr = cairo_create(surface);

  cairo_set_matrix(cr, to_pixels);
  cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
  for (; cutouts; cutouts = cutouts->next) {
    mien_cairo_append_path(cr, mien_path_view(((const MienCutout *)cutouts->data)->holes));
    cairo_fill(cr);
  }
  cairo_surface_flush(surface);
}

/* Returns NULL if there is not the memory. */
static GBytes *
encode_meshes(const Writer *writer, const MienMeshView *view, double scale_x, double scale_y)
{
  MienPixels pixels = mien_mesh_sink_render(view, view->clip);
  gsize size = pixels.stride * (gsize)pixels.height * MIEN_PIXEL_BYTES;

  if (!pixels.words)
    return NULL;
  erase_holes(pixels, writer->cutouts,
              &(cairo_matrix_t){ scale_x, 0, 0, scale_y, -view->clip.columns.first,
                                 -view->clip.rows.first });
  mien_pixels_straighten((guint8 *)pixels.words, size);

  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels.words, size);
  return mien_image_encode(&(MienImage){ pixels.width, pixels.height, bytes, NULL }, NULL);
}

/* The image lies on the output's own pixels, so that a viewer need not resample it. */
static void
write_meshes(gpointer data, const MienMeshes *meshes)
{
  Writer *writer = data;
  GString *out = writer->out;
  double width = mien_scene_width(writer->scene);
  double height = mien_scene_height(writer->scene);
  double scale_x = mien_image_side(width, writer->svg->picture->scale) / width;
  double scale_y = mien_image_side(height, writer->svg->picture->scale) / height;
  MienMeshView view = mien_mesh_view(meshes, scale_x, scale_y);
  MienArea area = view.clip;
  g_autoptr(GBytes) png =
      mien_area_is_empty(area) ? NULL : encode_meshes(writer, &view, scale_x, scale_y);

  if (!png)
    return;

  g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  g_string_append(out, "<image");
  mien_svg_write_integer(out, "x", area.columns.first / scale_x * writer->units);
  mien_svg_write_integer(out, "y", area.rows.first / scale_y * writer->units);
  mien_svg_write_integer(out, "width",
                         (area.columns.end - area.columns.first) / scale_x * writer->units);
  mien_svg_write_integer(out, "height",
                         (area.rows.end - area.rows.first) / scale_y * writer->units);
  write_opacity(out, "opacity", meshes->opacity);
  g_string_append(out, " preserveAspectRatio=\"none\" href=\"data:image/png;base64,");
  g_string_append(out, base64);
  g_string_append(out, "\"/>");
}

static void
write_layer(Writer *writer, MienNodeRange children, double opacity)
{
  if (opacity < 1) {
    g_string_append(writer->out, "<g");
    write_opacity(writer->out, "opacity", opacity);
    g_string_append_c(writer->out, '>');
  }
  mien_node_range_walk(children, &DRAW_FUNCS, writer);
  if (opacity < 1)
    g_string_append(writer->out, "</g>");
}

/* Browsers do not find a clip whose first copy in a page is hidden, so it is also given in CSS.
 * That has its own group, since other viewers would drop the attribute for it. */
static void
write_clipped(Writer *writer, const MienSceneGroup *group)
{
  g_autoptr(GString) data = g_string_new(NULL);
  g_autoptr(GString) rest = g_string_new(NULL);

  write_path_data(writer->units, data, group->clip);
  g_string_printf(rest, "><path d=\"%s\"%s/>", data->str,
                  group->is_even_odd ? " clip-rule=\"evenodd\"" : "");
  g_string_append_printf(writer->out,
                         "<g style=\"clip-path:path(%s'%s') view-box\"><g clip-path=\"",
                         group->is_even_odd ? "evenodd," : "", data->str);
  mien_svg_write_reference(writer->svg, writer->out, "clipPath", rest);
  g_string_append(writer->out, "\">");
  mien_node_range_walk(group->children, &DRAW_FUNCS, writer);
  g_string_append(writer->out, "</g></g>");
}

static void
write_group(gpointer data, const MienSceneGroup *group)
{
  Writer *writer = data;
  MienNodeRange children = group->children;

  if (mien_node_range_is_empty(children))
    return;
  if (group->clip.length > 0) {
    write_clipped(writer, group);
    return;
  }
  if (mien_node_range_is_empty(group->erasers)) {
    write_layer(writer, children, group->opacity);
    return;
  }

  g_autoptr(GArray) cutouts = mien_cutouts_new(group->erasers, mien_node_range_bounds(children));
  for (guint i = 0; i < cutouts->len; i++) {
    MienCutout *cutout = &g_array_index(cutouts, MienCutout, i);

    writer->cutouts = g_slist_prepend(writer->cutouts, cutout);
    write_layer(writer, children, group->opacity * cutout->opacity);
    writer->cutouts = g_slist_delete_link(writer->cutouts, writer->cutouts);
  }
}

static const MienDrawFuncs DRAW_FUNCS = { write_cut_path, NULL, write_meshes, write_group, NULL };

GString *
mien_svg_draw_scene(MienSvg *svg, const MienScene *scene)
{
  Writer writer = { svg, scene, svg->units, g_string_sized_new(4096), NULL };

  mien_node_range_walk(mien_scene_nodes(scene), &DRAW_FUNCS, &writer);
  return writer.out;
}

static GBytes *
encode(const MienPicture *picture, GError **error)
{
  g_auto(MienSvg) svg = mien_svg_new(picture);
  g_autoptr(GString) light = mien_svg_draw_scene(&svg, picture->scene);
  g_autoptr(GString) dark = picture->dark ? mien_svg_draw_scene(&svg, picture->dark) : NULL;

  return mien_svg_finish(&svg, light, dark);
}

const MienFileFormat mien_svg_format = {
  "svg", { ".svg" }, .encode = encode, .has_auto_theme = TRUE
};
