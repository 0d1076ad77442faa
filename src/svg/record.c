#include "svg/record.h"

#include <cairo-svg.h>
#include <string.h>
#if defined(__SANITIZE_ADDRESS__) || g_macro__has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#define CHECKS_LEAKS
#endif

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"
#include "scene/path-data.h"
#include "svg/stroke.h"
#include "svg/xml.h"

#define MOST_RECORD_BYTES ((gsize)128 << 20)
#define POINTS_PER_INCH 72
#define LONGEST_TILE 512
/* Cairo's own coordinates end here. */
#define FARTHEST 8388608

typedef struct {
  const SvgDocument *document;
  GHashTable *index;
  gsize segments; /* so far */
  GError *error;
} Reader;

static SvgNode *read_element(Reader *self, const xmlNode *element, MienMatrix matrix);

/* Reads the next number of a list such as "matrix(1, 0" or "rgb(50%,0%". */
static gboolean
scan(const char **cursor, double *value)
{
  if (!*cursor)
    return FALSE;
  *cursor += strcspn(*cursor, "0123456789-;");
  return mien_number_scan(cursor, value);
}

/* Cairo 1.16 writes properties in a style, and later versions as attributes. */
static double
get_number(const xmlNode *element, const char *property, double fallback)
{
  const char *text = svg_xml_get_property(element, property);
  double value;

  return scan(&text, &value) ? value : fallback;
}

static gboolean
has_value(const xmlNode *element, const char *property, const char *value)
{
  const char *text = svg_xml_get_property(element, property);

  return text && g_str_has_prefix(text, value);
}

static MienColor
get_color(const xmlNode *element, const char *property, const char *opacity)
{
  const char *text = svg_xml_get_property(element, property);
  double percent[3] = { 0 };

  for (int i = 0; i < 3; i++)
    scan(&text, &percent[i]);
  return (MienColor){ percent[0] / 100, percent[1] / 100, percent[2] / 100,
                      get_number(element, opacity, 1) };
}

static MienMatrix
get_matrix(const xmlNode *element, const char *attribute, MienMatrix outer)
{
  const char *text = svg_xml_get(element, attribute);
  double m[6] = { 1, 0, 0, 1, 0, 0 };

  for (int i = text && g_str_has_prefix(text, "translate") ? 4 : 0; i < 6; i++)
    scan(&text, &m[i]);
  return mien_matrix_then((MienMatrix){ m[0], m[1], m[2], m[3], m[4], m[5] }, outer);
}

static xmlNode *
follow(const Reader *self, const xmlNode *element, const char *property)
{
  return svg_xml_follow(self->index, svg_xml_get_property(element, property));
}

static MienBox
get_box(const xmlNode *element)
{
  double x = get_number(element, "x", 0);
  double y = get_number(element, "y", 0);

  return (MienBox){ x, y, x + get_number(element, "width", 0),
                    y + get_number(element, "height", 0) };
}

static void
count_segments(Reader *self, const MienPath *path)
{
  /* Clips that cut nothing, and what is off the page, are yet to be dropped. */
  self->segments += mien_path_view(path).length;
  if (self->segments > (gsize)4 * MIEN_MAX_SHAPE_SEGMENTS && !self->error)
    mien_fail(&self->error, MIEN_ERROR_LIMIT, "over a shape's limit of %d segments",
              MIEN_MAX_SHAPE_SEGMENTS);
}

/* Of a <path>, or else the element's box. It is empty once the reader has failed. */
static MienPath *
read_path(Reader *self, const xmlNode *element, const MienMatrix *matrix)
{
  const char *data = svg_xml_get(element, "d");
  MienPath *path = NULL;

  if (data && *mien_skip_spaces(data) && !self->error) {
    path = mien_path_parse(data, &self->error);
    /* Cairo's syntax is right, so only a number can be wrong. */
    if (!path && self->error->code != MIEN_ERROR_LIMIT) {
      g_clear_error(&self->error);
      mien_fail(&self->error, MIEN_ERROR_INVALID_DATA, "a path has a coordinate past a million");
    }
  }
  if (!path)
    path = mien_path_new();
  if (!data)
    mien_path_add_box(path, get_box(element));
  mien_path_transform(path, 0, matrix);

  MienBox box = mien_path_loose_bounds(mien_path_view(path));
  if (!(MIN(box.left, box.top) > -FARTHEST && MAX(box.right, box.bottom) < FARTHEST))
    mien_path_clear(path);
  count_segments(self, path);
  return path;
}

/* Takes a paint, and places it by a matrix from its units to the canvas. NULL if that is flat. */
static cairo_pattern_t *
place(cairo_pattern_t *paint, MienMatrix m)
{
  cairo_matrix_t inverse = { m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 };

  if (cairo_matrix_invert(&inverse) == CAIRO_STATUS_SUCCESS) {
    cairo_pattern_set_matrix(paint, &inverse);
    if (cairo_pattern_status(paint) == CAIRO_STATUS_SUCCESS)
      return paint;
  }
  cairo_pattern_destroy(paint);
  return NULL;
}

static cairo_pattern_t *
read_gradient(const xmlNode *element, MienMatrix matrix)
{
  cairo_pattern_t *paint =
      svg_xml_is(element, "linearGradient")
          ? cairo_pattern_create_linear(get_number(element, "x1", 0), get_number(element, "y1", 0),
                                        get_number(element, "x2", 0), get_number(element, "y2", 0))
          : cairo_pattern_create_radial(get_number(element, "fx", 0), get_number(element, "fy", 0),
                                        0, get_number(element, "cx", 0),
                                        get_number(element, "cy", 0), get_number(element, "r", 0));

  SVG_FOREACH_ELEMENT (stop, element) {
    MienColor color = get_color(stop, "stop-color", "stop-opacity");

    cairo_pattern_add_color_stop_rgba(paint, get_number(stop, "offset", 0), color.red, color.green,
                                      color.blue, color.alpha);
  }
  if (has_value(element, "spreadMethod", "repeat"))
    cairo_pattern_set_extend(paint, CAIRO_EXTEND_REPEAT);
  if (has_value(element, "spreadMethod", "reflect"))
    cairo_pattern_set_extend(paint, CAIRO_EXTEND_REFLECT);
  return place(paint, get_matrix(element, "gradientTransform", matrix));
}

static SvgNode *
read_children(Reader *self, const xmlNode *parent, MienMatrix matrix)
{
  SvgNode *group = svg_group_new(NULL);

  SVG_FOREACH_ELEMENT (child, parent)
    svg_group_add(group, read_element(self, child, matrix));
  return group;
}

static cairo_pattern_t *
read_pattern(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  MienBox box = get_box(element);

  if (mien_box_is_empty(box))
    return NULL;

  int width = (int)fmin(ceil(mien_box_width(box)), LONGEST_TILE);
  int height = (int)fmin(ceil(mien_box_height(box)), LONGEST_TILE);
  MienMatrix to_box = { mien_box_width(box) / width,   0,        0,
                        mien_box_height(box) / height, box.left, box.top };
  g_autoptr(SvgNode) content =
      read_children(self, element, (MienMatrix){ 1 / to_box.xx, 0, 0, 1 / to_box.yy, 0, 0 });
  g_autoptr(cairo_surface_t) tile = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr(cairo_t) cr = cairo_create(tile);
  cairo_pattern_t *paint = cairo_pattern_create_for_surface(tile);

  svg_node_draw(content, NULL, cr);
  cairo_pattern_set_extend(paint, CAIRO_EXTEND_REPEAT);
  return place(paint, mien_matrix_then(to_box, get_matrix(element, "patternTransform", matrix)));
}

/* NULL for none. */
static cairo_pattern_t *
read_paint(Reader *self, const xmlNode *element, const char *property, const char *opacity,
           MienMatrix matrix)
{
  const xmlNode *server = follow(self, element, property);
  MienColor color = get_color(element, property, opacity);

  if (server)
    return svg_xml_is(server, "pattern") ? read_pattern(self, server, matrix)
                                         : read_gradient(server, matrix);
  if (!has_value(element, property, "rgb") || color.alpha <= 0)
    return NULL;
  return cairo_pattern_create_rgba(color.red, color.green, color.blue, color.alpha);
}

static SvgNode *
read_fill(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  cairo_pattern_t *paint = read_paint(self, element, "fill", "fill-opacity", matrix);
  SvgNode *part = paint ? svg_part_new(read_path(self, element, &matrix), paint) : NULL;

  if (part)
    part->is_even_odd = has_value(element, "fill-rule", "evenodd");
  return part;
}

static SvgNode *
read_stroke(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  double width = get_number(element, "stroke-width", 1);
  double shown = width * mien_matrix_magnification(&matrix);
  cairo_pattern_t *paint = shown > 0 && shown < FARTHEST
                               ? read_paint(self, element, "stroke", "stroke-opacity", matrix)
                               : NULL;

  if (!paint)
    return NULL;

  g_autoptr(GArray) dashes = g_array_new(FALSE, FALSE, sizeof(double));
  const char *list = svg_xml_get_property(element, "stroke-dasharray");
  for (double length; scan(&list, &length);)
    g_array_append_val(dashes, length);

  SvgStroke stroke = {
    .pen.width = width,
    .pen.cap = has_value(element, "stroke-linecap", "round")    ? MIEN_CAP_ROUND
               : has_value(element, "stroke-linecap", "square") ? MIEN_CAP_SQUARE
                                                                : MIEN_CAP_BUTT,
    .pen.miter_limit = has_value(element, "stroke-linejoin", "round") ? 0
                       : has_value(element, "stroke-linejoin", "bevel")
                           ? 1
                           : get_number(element, "stroke-miterlimit", 4),
    .dashes = dashes,
    .dash_offset = get_number(element, "stroke-dashoffset", 0),
  };
  g_autoptr(MienPath) spine = read_path(self, element, &MIEN_IDENTITY);
  SvgNode *part = svg_stroke_to_part(mien_path_view(spine), &stroke, &matrix, paint);

  count_segments(self, part->path);
  return part;
}

static cairo_status_t
read_bytes(void *stream, unsigned char *data, unsigned int length)
{
  return g_input_stream_read(stream, data, length, NULL, NULL) == (gssize)length
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_READ_ERROR;
}

static SvgNode *
read_image(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  const char *link = svg_xml_get_link(element);
  const char *comma = link ? strchr(link, ',') : NULL;

  if (!comma)
    return NULL;

  gsize size;
  guchar *png = g_base64_decode(comma + 1, &size);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(png, (gssize)size, g_free);
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png_stream(read_bytes, stream);
  cairo_pattern_t *paint = place(cairo_pattern_create_for_surface(image), matrix);
  if (!paint)
    return NULL;
  cairo_pattern_set_extend(paint, CAIRO_EXTEND_PAD);
  return svg_part_new(read_path(self, element, &matrix), paint);
}

/* Cairo 1.18 lays a bitmap over all that came before with a filter, whose inputs those two are. */
static SvgNode *
read_composite(Reader *self, const xmlNode *filter, MienMatrix matrix)
{
  SvgNode *group = svg_group_new(NULL);

  for (const xmlNode *input = filter->last; input; input = input->prev) {
    const xmlNode *used =
        svg_xml_is(input, "feImage") ? svg_xml_follow(self->index, svg_xml_get_link(input)) : NULL;

    svg_group_add(group, used ? read_element(self, used, matrix) : NULL);
  }
  return group;
}

static SvgNode *
read_content(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  const xmlNode *filter = follow(self, element, "filter");
  const xmlNode *input = filter ? svg_xml_skip_to_element(filter->children) : NULL;

  if (input && svg_xml_is(input, "feImage"))
    return read_composite(self, filter, matrix);
  if (svg_xml_is(element, "g"))
    return read_children(self, element, matrix);

  SvgNode *group = svg_group_new(NULL);
  if (svg_xml_is(element, "use")) {
    const xmlNode *used = svg_xml_follow(self->index, svg_xml_get_link(element));

    svg_group_add(group, used ? read_element(self, used, matrix) : NULL);
  } else if (svg_xml_is(element, "image")) {
    svg_group_add(group, read_image(self, element, matrix));
  } else {
    svg_group_add(group, read_fill(self, element, matrix));
    svg_group_add(group, read_stroke(self, element, matrix));
  }
  return group;
}

/* Cairo writes an opacity as a mask of one flat rectangle. */
static void
read_mask(Reader *self, SvgNode *group, const xmlNode *element, MienMatrix matrix)
{
  g_autoptr(SvgNode) mask = read_children(self, element, matrix);
  const SvgNode *part = svg_node_sole_part(mask);

  if (!part || cairo_pattern_get_rgba(part->paint, NULL, NULL, NULL, &group->opacity) !=
                   CAIRO_STATUS_SUCCESS) {
    group->mask = g_steal_pointer(&mask);
    return;
  }
  group->tag = svg_document_find_tag(self->document, group->opacity);
  if (group->tag)
    group->opacity = group->tag->opacity;
}

static SvgNode *
read_element(Reader *self, const xmlNode *element, MienMatrix matrix)
{
  if (self->error || svg_xml_is(element, "defs"))
    return NULL;

  SvgNode *group = read_content(self, element, get_matrix(element, "transform", matrix));
  const xmlNode *clip = follow(self, element, "clip-path");
  const xmlNode *outline = clip ? svg_xml_skip_to_element(clip->children) : NULL;
  const xmlNode *mask = follow(self, element, "mask");

  if (outline) {
    group->path = read_path(self, outline, &matrix);
    group->is_even_odd =
        has_value(element, "clip-rule", "evenodd") || has_value(outline, "clip-rule", "evenodd");
  }
  if (mask)
    read_mask(self, group, mask, matrix);
  if (group->path || mask || group->children->len > 1)
    return group;

  SvgNode *only = group->children->len ? g_ptr_array_steal_index(group->children, 0) : NULL;
  svg_node_free(group);
  return only;
}

static cairo_status_t
append_bytes(void *data, const unsigned char *chunk, unsigned int length)
{
  GString *text = data;

  g_string_append_len(text, (const char *)chunk, length);
  return text->len <= MOST_RECORD_BYTES ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* Cairo 1.16's SVG surface leaks about 500 bytes for each group that is painted on it. */
static gboolean
draw_document(const SvgDocument *document, int pass, cairo_t *cr, GError **error)
{
#ifdef CHECKS_LEAKS
  __lsan_disable();
#endif
  gboolean is_drawn = svg_document_draw(document, pass, cr, error);
#ifdef CHECKS_LEAKS
  __lsan_enable();
#endif
  return is_drawn;
}

static GBytes *
write_record(const SvgDocument *document, int pass, MienBox frame, double scale, GError **error)
{
  MienMatrix m = mien_matrix_scale(svg_frame_matrix(frame), scale, scale, mien_point(0, 0));
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(cairo_surface_t) surface = cairo_svg_surface_create_for_stream(
      append_bytes, text, ceil(mien_box_width(frame) * m.xx), ceil(mien_box_height(frame) * m.yy));
  g_autoptr(cairo_t) cr = cairo_create(surface);

  cairo_surface_set_fallback_resolution(surface, POINTS_PER_INCH, POINTS_PER_INCH);
  cairo_set_matrix(cr, &(cairo_matrix_t){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 });
  /* librsvg warns of a context that has failed. */
  gboolean is_drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS
                          ? draw_document(document, pass, cr, error)
                          : mien_fail(error, MIEN_ERROR_INVALID_DATA, "its page has no size");
  cairo_surface_finish(surface);
  if (!is_drawn)
    return NULL;
  if (cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS)
    return g_string_free_to_bytes(g_steal_pointer(&text));
  mien_fail(error, MIEN_ERROR_LIMIT, "it is too complex to draw: %s",
            cairo_status_to_string(cairo_surface_status(surface)));
  return NULL;
}

SvgNode *
svg_record(const SvgDocument *document, int pass, MienBox frame, double scale, GError **error)
{
  g_autoptr(GBytes) text = write_record(document, pass, frame, scale, error);
  g_autoptr(SvgXml) xml = text ? svg_xml_parse(text, TRUE, error) : NULL;

  if (!xml)
    return NULL;

  xmlNode *root = svg_library.xmlDocGetRootElement(xml);
  g_autoptr(GHashTable) index = svg_xml_index(root);
  Reader reader = { .document = document, .index = index };
  g_autoptr(SvgNode) tree =
      read_children(&reader, root, (MienMatrix){ 1 / scale, 0, 0, 1 / scale, 0, 0 });
  if (reader.error) {
    g_propagate_error(error, reader.error);
    return NULL;
  }

  MienMatrix to_canvas = svg_frame_matrix(frame);
  MienBox shown = mien_box_intersection(frame, document->page);
  tree->path = mien_path_new();
  mien_path_add_box(tree->path, (MienBox){ 0, 0, mien_box_width(shown) * to_canvas.xx,
                                           mien_box_height(shown) * to_canvas.yy });
  return g_steal_pointer(&tree);
}
