#include "formats/lottie-property.h"

#include "base/digits.h"

/* Lottie's opacities and scales are percentages. */
#define A_PERCENT (MIEN_WHOLE / 100)
#define DOT_LENGTH 2
#define ROUND_ENDS "\"lc\":2,\"lj\":2"

/* A property that follows some of a channel's numbers. */
typedef struct Property Property;
struct Property {
  const MienChannel *channel;
  guint first, count;
  void (*write)(GString *out, const Property *property, const int *numbers);
  long whole;       /* which the numbers are over */
  gboolean is_bare; /* its value is no array, unless it moves */
  gboolean fades;   /* for a gradient */
  /* For a subpath. */
  const guint8 *verbs;
  guint verb_count;
};

void
mien_lottie_end_list(GString *out, char bracket)
{
  if (out->str[out->len - 1] == ',')
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, bracket);
}

/* Values. Each number has a ',' after it. */

static void
write_fraction(GString *out, long value, long whole)
{
  mien_append_fraction(out, value, whole);
  g_string_append_c(out, ',');
}

static void
write_numbers(GString *out, const Property *property, const int *numbers)
{
  for (guint i = 0; i < property->count; i++)
    write_fraction(out, numbers[i], property->whole);
}

/* Rounded up, since some players round it down again. */
static void
write_color(GString *out, const Property *property, const int *numbers)
{
  for (guint i = 0; i < 3; i++)
    write_fraction(out, (numbers[i] * MIEN_WHOLE + 254) / 255, MIEN_WHOLE);
}

/* All the colors, and then any alphas. */
static void
write_stops(GString *out, const Property *property, const int *numbers)
{
  const int *end = numbers + property->count;

  for (const int *stop = numbers; stop < end; stop += MIEN_STOP_WIDTH) {
    write_fraction(out, stop[0], MIEN_WHOLE);
    write_color(out, property, stop + 1);
  }
  if (!property->fades)
    return;
  for (const int *stop = numbers; stop < end; stop += MIEN_STOP_WIDTH) {
    write_fraction(out, stop[0], MIEN_WHOLE);
    write_fraction(out, (stop[4] * MIEN_WHOLE + 127) / 255, MIEN_WHOLE);
  }
}

/* Where a subpath's vertex and its handles are among its numbers. */
typedef struct {
  guint before, at, after;
} Vertex;

/* Whether it ends where it starts, in every keyframe. */
static gboolean
meets_start(const Property *subpath)
{
  for (guint i = 0; i < mien_channel_count(subpath->channel); i++) {
    const int *start = mien_channel_values(subpath->channel, i) + subpath->first;
    const int *end = start + subpath->count - 2;

    if (start[0] != end[0] || start[1] != end[1])
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_closed(const Property *subpath)
{
  return subpath->verbs[subpath->verb_count - 1] == MIEN_VERB_CLOSE;
}

/* Returns how many it has found. There is room for one a verb. */
static guint
find_vertices(const Property *subpath, Vertex *vertices)
{
  guint count = subpath->verb_count - (guint)is_closed(subpath);

  vertices[0] = (Vertex){ 0, 0, 0 };
  for (guint i = 1; i < count; i++) {
    guint next = vertices[i - 1].at + 2;

    vertices[i] = (Vertex){ next, next, next };
    if (subpath->verbs[i] == MIEN_VERB_CURVE) {
      vertices[i - 1].after = next;
      vertices[i] = (Vertex){ next + 2, next + 4, next + 4 };
    }
  }
  if (count < 3 || !is_closed(subpath) || !meets_start(subpath))
    return count;
  vertices[0].before = vertices[count - 1].before;
  return count - 1;
}

static void
write_point(GString *out, const int *point, const int *origin)
{
  char room[2 * MIEN_INTEGER_BYTES + 4] = "[";
  char *text = mien_format_integer(room + 1, point[0] - origin[0]);

  *text++ = ',';
  text = mien_format_integer(text, point[1] - origin[1]);
  *text++ = ']';
  *text++ = ',';
  g_string_append_len(out, room, text - room);
}

static gboolean
is_dot(const Property *subpath, const int *numbers)
{
  for (guint i = 2; i < subpath->count; i++) {
    if (numbers[i] != numbers[i % 2])
      return FALSE;
  }
  return TRUE;
}

static void
write_subpath(GString *out, const Property *subpath, const int *numbers)
{
  static const int origin[2] = { 0, 0 };
  /* rlottie gives no caps to a line that has no length. */
  const int first_origin[2] = { is_dot(subpath, numbers) ? DOT_LENGTH : 0, 0 };
  g_autofree Vertex *vertices = g_new(Vertex, subpath->verb_count);
  const Vertex *end = vertices + find_vertices(subpath, vertices);

  g_string_append(out, is_closed(subpath) ? "{\"c\":true,\"v\":[" : "{\"c\":false,\"v\":[");
  for (const Vertex *vertex = vertices; vertex < end; vertex++)
    write_point(out, numbers + vertex->at, vertex == vertices ? first_origin : origin);
  mien_lottie_end_list(out, ']');
  g_string_append(out, ",\"i\":[");
  for (const Vertex *vertex = vertices; vertex < end; vertex++)
    write_point(out, numbers + vertex->before, numbers + vertex->at);
  mien_lottie_end_list(out, ']');
  g_string_append(out, ",\"o\":[");
  for (const Vertex *vertex = vertices; vertex < end; vertex++)
    write_point(out, numbers + vertex->after, numbers + vertex->at);
  mien_lottie_end_list(out, ']');
  g_string_append(out, "},");
}

/* Properties. Each has a ',' after it. */

static void
write_value(GString *out, const Property *property, guint keyframe, gboolean is_bare)
{
  if (!is_bare)
    g_string_append_c(out, '[');
  property->write(out, property,
                  mien_channel_values(property->channel, keyframe) + property->first);
  if (!is_bare)
    mien_lottie_end_list(out, ']');
}

static void
write_keyframe(GString *out, const Property *property, guint index)
{
  const MienKeyframe *keyframe = mien_channel_keyframe(property->channel, index);

  if (keyframe->holds) {
    g_string_append(out, "{\"h\":1,\"t\":");
  } else {
    mien_append_fraction(g_string_append(out, "{\"o\":{\"x\":0.333,\"y\":"), keyframe->leaves,
                         MIEN_WHOLE);
    mien_append_fraction(g_string_append(out, "},\"i\":{\"x\":0.667,\"y\":"), keyframe->arrives,
                         MIEN_WHOLE);
    g_string_append(out, "},\"t\":");
  }
  mien_append_integer(out, keyframe->frame);
  write_value(g_string_append(out, ",\"s\":"), property, index, FALSE);
  g_string_append(out, "},");
}

static void
write_property(GString *out, const char *name, Property property)
{
  g_string_append(g_string_append_c(out, '"'), name);
  if (mien_channel_moves(property.channel, property.first, property.count)) {
    g_string_append(out, "\":{\"a\":1,\"k\":[");
    for (guint i = 0; i < mien_channel_count(property.channel); i++)
      write_keyframe(out, &property, i);
    mien_lottie_end_list(out, ']');
  } else {
    write_value(g_string_append(out, "\":{\"a\":0,\"k\":"), &property, 0, property.is_bare);
  }
  mien_lottie_end_list(out, '}');
  g_string_append_c(out, ',');
}

static Property
scalar(const MienChannel *channel, long whole)
{
  return (Property){ channel, 0, 1, write_numbers, whole, .is_bare = TRUE };
}

static Property
pair(const MienChannel *channel, guint first, long whole)
{
  return (Property){ channel, first, 2, write_numbers, .whole = whole };
}

void
mien_lottie_write_opacity(GString *out, const MienChannel *opacity)
{
  if (opacity)
    write_property(out, "o", scalar(opacity, A_PERCENT));
  else
    g_string_append(out, "\"o\":{\"a\":0,\"k\":100}");
  mien_lottie_end_list(out, '}');
  g_string_append_c(out, ',');
}

/* Shapes. */

static void
write_subpaths(GString *out, const MienKeyedLayer *layer)
{
  Property subpath = { &layer->points, .write = write_subpath, .is_bare = TRUE,
                       .verbs = layer->verbs };
  const guint8 *end = layer->verbs + layer->form.verb_count;

  for (const guint8 *verb = layer->verbs; verb < end; verb++) {
    subpath.verb_count++;
    subpath.count += 2 * mien_verb_point_count(*verb);
    if (verb + 1 < end && verb[1] != MIEN_VERB_MOVE)
      continue;
    write_property(g_string_append(out, "{\"ty\":\"sh\","), "ks", subpath);
    mien_lottie_end_list(out, '}');
    g_string_append_c(out, ',');
    subpath.first += subpath.count;
    subpath.verbs = verb + 1;
    subpath.count = subpath.verb_count = 0;
  }
}

static void
write_paint(GString *out, const MienKeyedLayer *layer, const MienChannel *opacity)
{
  const MienChannel *stops = &layer->stops;

  if (layer->form.ink == MIEN_INK_FLAT) {
    write_property(out, "c", (Property){ stops, 1, 3, .write = write_color });
  } else {
    g_string_append_printf(out, "\"t\":%d,\"g\":{\"p\":%u,",
                           layer->form.ink == MIEN_INK_LINEAR ? 1 : 2, layer->form.stop_count);
    write_property(out, "k",
                   (Property){ stops, 0, stops->width, .write = write_stops,
                               .fades = mien_layer_fades(layer) });
    mien_lottie_end_list(out, '}');
    write_property(g_string_append_c(out, ','), "s", pair(&layer->axis, 0, 1));
    write_property(out, "e", pair(&layer->axis, 2, 1));
  }
  mien_lottie_write_opacity(out, opacity);
}

void
mien_lottie_write_shapes(GString *out, const MienKeyedLayer *layer, const MienChannel *opacity)
{
  const MienForm *form = &layer->form;
  gboolean is_flat = form->ink == MIEN_INK_FLAT;

  write_subpaths(g_string_append(out, "\"shapes\":["), layer);
  if (mien_layer_is_stroked(layer)) {
    g_string_append_printf(out, "{\"ty\":\"%s\"," ROUND_ENDS ",", is_flat ? "st" : "gs");
    write_property(out, "w", scalar(&layer->pen, 1));
    write_paint(out, layer, opacity);
  }
  if (form->is_filled) {
    g_string_append_printf(out, "{\"ty\":\"%s\",\"r\":%d,", is_flat ? "fl" : "gf",
                           form->is_even_odd ? 2 : 1);
    write_paint(out, layer, opacity);
  }
  mien_lottie_end_list(out, ']');
}

/* Transforms. */

static void
write_twice(GString *out, const Property *property, const int *numbers)
{
  write_numbers(out, property, numbers);
  write_numbers(out, property, numbers);
}

void
mien_lottie_write_presence_as_scale(GString *out, const MienKeyedLayer *layer)
{
  MienBox box = mien_layer_own_box(layer);

  for (const char *name = "ap"; *name; name++)
    g_string_append_printf(out, "\"%c\":{\"a\":0,\"k\":[%ld,%ld]},", *name,
                           lroundf(mien_box_centre(box).x), lroundf(mien_box_centre(box).y));
  write_property(out, "s", (Property){ &layer->opacity, 0, 1, write_twice, .whole = A_PERCENT });
}

void
mien_lottie_write_scale(GString *out, const MienChannel *scale)
{
  write_property(out, "s", pair(scale, 0, A_PERCENT));
}

void
mien_lottie_write_bone(GString *out, const MienKeyedBone *bone)
{
  write_property(out, "r", scalar(&bone->angle, MIEN_TENTHS));
  mien_lottie_write_scale(out, &bone->scale);
  write_property(g_string_append(out, "\"p\":{\"s\":true,"), "x", scalar(&bone->x, 1));
  write_property(out, "y", scalar(&bone->y, 1));
  mien_lottie_end_list(out, '}');
}
