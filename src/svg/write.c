#include "svg/write.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "svg/gradient.h"

/* Coordinates are rounded to no more than this share of the drawing's size. */
#define PRECISION 1.25e-4
#define FARTHEST 1e6
#define FRACTION_DECIMALS 4
#define RADIAL_DECIMALS 2 /* more than a coordinate has, since a gradient may be very narrow */

typedef struct {
  GString *text;
  MienMatrix to_page; /* it only scales and moves */
  int decimals;
  guint parts, segments, longest_path, depth;
} Writer;

static void
add_number(const Writer *self, const char *before, double value, int decimals)
{
  char format[] = { '%', '.', (char)('0' + decimals), 'f', '\0' };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length = strlen(
      g_ascii_formatd(digits, sizeof digits, format, fmax(fmin(value, FARTHEST), -FARTHEST)));

  while (decimals > 0 && digits[length - 1] == '0')
    length--;
  digits[length - (digits[length - 1] == '.')] = '\0';
  g_string_append(self->text, before);
  g_string_append(self->text, g_str_equal(digits, "-0") ? "0" : digits);
}

static void
add_x(const Writer *self, const char *before, double x)
{
  add_number(self, before, x * self->to_page.xx + self->to_page.x0, self->decimals);
}

static void
add_y(const Writer *self, const char *before, double y)
{
  add_number(self, before, y * self->to_page.yy + self->to_page.y0, self->decimals);
}

static void
add_point(const Writer *self, const char *before, MienPoint point)
{
  add_x(self, before, point.x);
  add_y(self, " ", point.y);
}

static void
add_pair(const Writer *self, const char *key, double x, double y)
{
  g_string_append_printf(self->text, "\"%s\": ", key);
  add_x(self, "[", x);
  add_y(self, ", ", y);
  g_string_append(self->text, "], ");
}

static void
add_segment(const Writer *self, const MienSegment *segment)
{
  if (segment->verb == MIEN_VERB_MOVE) {
    add_point(self, "M", segment->to);
  } else if (segment->verb == MIEN_VERB_CLOSE) {
    g_string_append_c(self->text, 'Z');
  } else if (segment->verb == MIEN_VERB_CURVE) {
    add_point(self, "C", segment->first_handle);
    add_point(self, " ", segment->second_handle);
    add_point(self, " ", segment->to);
  } else if (segment->to.y == segment[-1].to.y) {
    add_x(self, "H", segment->to.x);
  } else if (segment->to.x == segment[-1].to.x) {
    add_y(self, "V", segment->to.y);
  } else {
    add_point(self, "L", segment->to);
  }
}

static void
add_path(Writer *self, const char *key, const MienPath *path)
{
  MienPathView rest = mien_path_view(path);
  guint length = 0;

  g_string_append_printf(self->text, "\"%s\": \"", key);
  for (MienPathView subpath; mien_path_next_subpath(&rest, &subpath);) {
    /* Cairo puts a move after each close. */
    for (guint i = 0; subpath.length > 1 && i < subpath.length; i++, length++)
      add_segment(self, &subpath.segments[i]);
  }
  g_string_append_c(self->text, '"');
  self->segments += length;
  self->longest_path = MAX(self->longest_path, length);
}

static void
add_color(const Writer *self, MienColor color)
{
  guint32 rgba = mien_color_pack(color);

  if ((rgba & 0xff) == 0xff)
    g_string_append_printf(self->text, "\"#%06x\"", rgba >> 8);
  else
    g_string_append_printf(self->text, "\"#%08x\"", rgba);
}

/* A slanted or stretched linear gradient is a plain one between two other points. */
static void
add_linear(const Writer *self, cairo_pattern_t *gradient, MienPoint near)
{
  double offset = svg_gradient_offset_at(gradient, near.x, near.y);
  double slope_x = svg_gradient_offset_at(gradient, near.x + 1.0, near.y) - offset;
  double slope_y = svg_gradient_offset_at(gradient, near.x, near.y + 1.0) - offset;
  double square = fmax(slope_x * slope_x + slope_y * slope_y, 1e-12);

  add_pair(self, "from", near.x - offset * slope_x / square, near.y - offset * slope_y / square);
  add_pair(self, "to", near.x + (1 - offset) * slope_x / square,
           near.y + (1 - offset) * slope_y / square);
}

static void
add_radial(const Writer *self, cairo_pattern_t *gradient)
{
  double x;
  double y;
  double radius;

  cairo_pattern_get_radial_circles(gradient, NULL, NULL, NULL, &x, &y, &radius);

  MienMatrix m =
      mien_matrix_then((MienMatrix){ radius, 0, 0, radius, x, y }, svg_gradient_matrix(gradient));
  double stretch =
      fmin(mien_length(m.xx - m.yy, m.yx + m.xy), mien_length(m.xx + m.yy, m.yx - m.xy));
  if (stretch < 1e-3 * mien_matrix_magnification(&m)) {
    add_pair(self, "center", m.x0, m.y0);
    add_number(self, "\"radius\": ",
               fmax(mien_matrix_magnification(&m) * self->to_page.xx, pow(10, -self->decimals)),
               self->decimals);
    g_string_append(self->text, ", ");
    return;
  }

  m = mien_matrix_then(m, self->to_page);
  const double numbers[] = { m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 };
  g_string_append(self->text, "\"center\": [0, 0], \"radius\": 1, \"transform\": [");
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    add_number(self, i > 0 ? ", " : "", numbers[i], self->decimals + (i < 4 ? RADIAL_DECIMALS : 0));
  g_string_append(self->text, "], ");
}

static void
add_paint(const Writer *self, const SvgNode *part)
{
  MienColor color;

  g_string_append(self->text, "\"color\": ");
  if (!svg_paint_is_gradient(part->paint)) {
    cairo_pattern_get_rgba(part->paint, &color.red, &color.green, &color.blue, &color.alpha);
    add_color(self, color);
    return;
  }

  g_autoptr(GArray) stops = svg_gradient_stops(part->paint);
  g_string_append(self->text, "{ ");
  if (cairo_pattern_get_type(part->paint) == CAIRO_PATTERN_TYPE_LINEAR)
    add_linear(self, part->paint, mien_box_centre(svg_node_bounds(part)));
  else
    add_radial(self, part->paint);
  for (guint i = 0; i < stops->len; i++) {
    add_number(self, i > 0 ? "], [" : "\"stops\": [[", g_array_index(stops, SvgStop, i).offset,
               FRACTION_DECIMALS);
    g_string_append(self->text, ", ");
    add_color(self, g_array_index(stops, SvgStop, i).color);
  }
  g_string_append(self->text, "]] }");
}

static void add_parts(Writer *self, const SvgNode *group, guint depth);

/* The long values come last, so that the start of a line tells what it is. */
static void
add_node(Writer *self, const SvgNode *node, guint depth)
{
  GString *text = self->text;

  g_string_append(text, "{ ");
  if (node->meaning)
    g_string_append_printf(text, "\"role\": \"%s\", ", node->meaning->role);
  if (node->opacity < 1) {
    add_number(self, "\"opacity\": ", node->opacity, FRACTION_DECIMALS);
    g_string_append(text, ", ");
  }
  if (node->path && node->is_even_odd)
    g_string_append_printf(text, "\"%s\": \"evenodd\", ", node->children ? "clipRule" : "fillRule");
  if (node->pen > 0) {
    add_number(self, "\"stroke\": ", fmax(node->pen * self->to_page.xx, pow(10, -self->decimals)),
               self->decimals);
    g_string_append(text, ", ");
  }
  if (node->children) {
    if (node->path) {
      add_path(self, "clip", node->path);
      g_string_append(text, ", ");
    }
    add_parts(self, node, depth + 1);
  } else {
    add_paint(self, node);
    g_string_append(text, ", ");
    add_path(self, "path", node->path);
  }
  g_string_append(text, " }");
}

static void
add_parts(Writer *self, const SvgNode *group, guint depth)
{
  int indent = 2 * ((int)depth + 1);

  self->depth = MAX(self->depth, depth);
  self->parts += group->children->len;
  g_string_append(self->text, "\"parts\": [");
  for (guint i = 0; i < group->children->len; i++) {
    g_string_append_printf(self->text, "%s\n%*s", i > 0 ? "," : "", indent + 2, "");
    add_node(self, SVG_CHILD(group, i), depth);
  }
  g_string_append_printf(self->text, "\n%*s]", indent, "");
}

static gboolean
check_count(guint count, guint limit, const char *unit, GError **error)
{
  return count <= limit ||
         mien_fail(error, MIEN_ERROR_LIMIT, "it comes to %u %s, over a shape's limit of %u", count,
                   unit, limit);
}

GBytes *
svg_write(const SvgNode *root, MienBox frame, const char *name, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);
  double side = mien_box_side(frame);
  double unit = side / SVG_CANVAS_SIDE;
  /* A shape's points have single precision, so a page in very odd units gets the canvas's. */
  gboolean is_odd = side < 0.1 || side > 1e5 || mien_length(frame.left, frame.top) > 100 * side;
  Writer writer = { .text = text,
                    .to_page = is_odd ? MIEN_IDENTITY
                                      : (MienMatrix){ unit, 0, 0, unit, frame.left, frame.top } };
  double step = PRECISION * mien_box_side(svg_node_bounds(root)) * writer.to_page.xx;

  writer.decimals = (int)CLAMP(ceil(-log10(step)), 0, 6);
  g_string_append_printf(text, "{\n  \"schemaVersion\": 1,\n  \"name\": \"%s\",\n  ", name);
  add_parts(&writer, root, 0);
  g_string_append(text, "\n}\n");
  if (!check_count(writer.parts, MIEN_MAX_SHAPE_PARTS, "parts", error) ||
      !check_count(writer.segments, MIEN_MAX_SHAPE_SEGMENTS, "segments", error) ||
      !check_count(writer.longest_path, MIEN_MAX_PATH_SEGMENTS, "segments in one path", error) ||
      !check_count(writer.depth, MIEN_MAX_GROUP_DEPTH, "levels of groups", error))
    return NULL;
  return g_string_free_to_bytes(g_steal_pointer(&text));
}
