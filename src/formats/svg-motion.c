/* A timeline as SVG. It moves by SMIL, since CSS cannot move a gradient, nor a path in Safari. */
#include "base/hash.h"
#include "base/number.h"
#include "formats/keyframes.h"
#include "formats/svg.h"

/* Times are shares of the whole, and are written this much finer than a frame. */
#define STEPS_A_FRAME 100

typedef struct {
  MienSvg *svg;
  const MienTimeline *timeline;
  const char *timing; /* the attributes that every animation has */
  long whole_time;    /* a power of ten */
} Writer;

/* An attribute that follows some of a channel's numbers. */
typedef struct Property Property;
struct Property {
  const char *name;
  const MienChannel *channel;
  guint first, count;
  void (*write)(GString *out, const Property *property, const int *numbers);
  long whole;                  /* which the numbers are over */
  const MienKeyedLayer *layer; /* for its path */
};

/* Values. */

static void
write_fraction(GString *out, long value, long whole)
{
  gsize start = out->len + (value < 0);

  mien_append_fraction(out, value, whole);
  if (value != 0 && ABS(value) < whole)
    g_string_erase(out, (gssize)start, 1);
}

static void
write_numbers(GString *out, const Property *property, const int *numbers)
{
  for (guint i = 0; i < property->count; i++) {
    if (i > 0)
      g_string_append_c(out, ' ');
    write_fraction(out, numbers[i], property->whole);
  }
}

static void
write_vertical(GString *out, const Property *property, const int *numbers)
{
  write_numbers(g_string_append(out, "0 "), property, numbers);
}

static void
write_color(GString *out, const Property *property, const int *rgb)
{
  mien_svg_write_color(out, (guint32)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) << 8);
}

static void
write_alpha(GString *out, const Property *property, const int *alpha)
{
  write_fraction(out, (*alpha * MIEN_WHOLE + 127) / 255, MIEN_WHOLE);
}

static void
write_radius(GString *out, const Property *property, const int *axis)
{
  mien_append_integer(out, axis[2] - axis[0]);
}

static void
write_path_data(GString *out, const Property *property, const int *numbers)
{
  static const int origin[2] = { 0, 0 };
  const guint8 *verbs = property->layer->verbs;
  const int *current = origin;
  const int *start = origin;

  for (guint i = 0; i < property->layer->form.verb_count; i++) {
    guint count = 2 * mien_verb_point_count(verbs[i]);
    char room[2 + 6 * MIEN_INTEGER_BYTES] = { out->str[out->len - 1] };
    char *text = room + 1;

    if (i == 0 || verbs[i] != verbs[i - 1] || verbs[i] == MIEN_VERB_MOVE)
      *text++ = mien_svg_letter(verbs[i]);
    for (guint j = 0; j < count; j++)
      text =
          mien_svg_format_coordinate(text, numbers[j] - current[j % 2], !g_ascii_isdigit(text[-1]));
    g_string_append_len(out, room + 1, text - room - 1);
    start = verbs[i] == MIEN_VERB_MOVE ? numbers : start;
    numbers += count;
    current = count > 0 ? numbers - 2 : start;
  }
}

static void
write_value(GString *out, const Property *property, guint keyframe)
{
  property->write(out, property,
                  mien_channel_values(property->channel, keyframe) + property->first);
}

static gboolean
moves(const Property *property)
{
  return mien_channel_moves(property->channel, property->first, property->count);
}

/* Animations. */

/* The three lists of an animation, each with a ';' after every item. */
typedef struct {
  GString *values, *times, *splines;
} Lists;

/* A jump comes a little early, so that it is over at its frame however a player rounds. */
static void
add_item(const Writer *writer, const Lists *lists, const Property *property, guint keyframe,
         guint frame, gboolean is_jump)
{
  gint64 time = (gint64)frame * writer->whole_time / writer->timeline->last_frame;

  write_value(lists->values, property, keyframe);
  g_string_append_c(lists->values, ';');
  write_fraction(lists->times, (long)time - is_jump, writer->whole_time);
  g_string_append_c(lists->times, ';');
}

static void
add_spline(GString *splines, const MienKeyframe *keyframe)
{
  if (!keyframe || keyframe->holds || mien_keyframe_is_linear(keyframe)) {
    g_string_append(splines, "0 0 1 1;");
    return;
  }
  write_fraction(g_string_append(splines, ".333 "), keyframe->leaves, MIEN_WHOLE);
  write_fraction(g_string_append(splines, " .667 "), keyframe->arrives, MIEN_WHOLE);
  g_string_append_c(splines, ';');
}

/* SMIL cannot hold one keyframe among others, so a jump is two items at one time. */
static void
list_splines(const Writer *writer, const Lists *lists, const Property *property)
{
  const MienChannel *channel = property->channel;
  guint count = mien_channel_count(channel);
  guint last_frame = writer->timeline->last_frame;

  if (mien_channel_keyframe(channel, 0)->frame > 0) {
    add_item(writer, lists, property, 0, 0, FALSE);
    add_spline(lists->splines, NULL);
  }
  for (guint i = 0; i < count; i++) {
    const MienKeyframe *keyframe = mien_channel_keyframe(channel, i);
    gboolean is_jump = i > 0 && keyframe[-1].holds && mien_channel_changes(channel, i - 1);

    if (is_jump) {
      add_item(writer, lists, property, i - 1, keyframe->frame, TRUE);
      add_spline(lists->splines, NULL);
    }
    add_item(writer, lists, property, i, keyframe->frame, is_jump);
    if (keyframe->frame < last_frame || is_jump)
      add_spline(lists->splines, keyframe);
    if (i + 1 == count && (keyframe->frame < last_frame || is_jump))
      add_item(writer, lists, property, i, last_frame, FALSE);
  }
}

static void
list_jumps(const Writer *writer, const Lists *lists, const Property *property)
{
  add_item(writer, lists, property, 0, 0, FALSE);
  for (guint i = 1; i < mien_channel_count(property->channel); i++)
    add_item(writer, lists, property, i, mien_channel_keyframe(property->channel, i)->frame, TRUE);
}

static gboolean
only_jumps(const MienChannel *channel)
{
  for (guint i = 0; i < mien_channel_count(channel); i++) {
    if (!mien_channel_keyframe(channel, i)->holds)
      return FALSE;
  }
  return TRUE;
}

static void
write_list(GString *out, const char *name, GString *list)
{
  if (list->len > 0) {
    mien_svg_open_attribute(out, name);
    g_string_append_c(g_string_append_len(out, list->str, (gssize)list->len - 1), '"');
  }
  g_string_free(list, TRUE);
}

/* Ends an element whose start says what it animates. */
static void
write_keyframes(const Writer *writer, GString *out, const Property *property)
{
  Lists lists = { g_string_new(";"), g_string_new(NULL), g_string_new(NULL) };
  gboolean is_discrete = only_jumps(property->channel);

  (is_discrete ? list_jumps : list_splines)(writer, &lists, property);
  g_string_append(out, writer->timing);
  g_string_append(out, is_discrete ? " calcMode=\"discrete\"" : " calcMode=\"spline\"");
  write_list(out, "keySplines", lists.splines);
  write_list(out, "keyTimes", lists.times);
  write_list(out, "values", g_string_erase(lists.values, 0, 1));
  g_string_append(out, "/>");
}

/* Ends an element's start tag with the properties that stay, and animates the rest inside it. */
static void
write_properties(const Writer *writer, GString *out, const Property *properties, gsize count)
{
  for (const Property *property = properties; property < properties + count; property++) {
    if (moves(property))
      continue;
    mien_svg_open_attribute(out, property->name);
    write_value(out, property, 0);
    g_string_append_c(out, '"');
  }
  g_string_append_c(out, '>');
  for (const Property *property = properties; property < properties + count; property++) {
    if (!moves(property))
      continue;
    g_string_append_printf(out, "<animate attributeName=\"%s\"", property->name);
    write_keyframes(writer, out, property);
  }
}

/* Bones. */

/* Returns how many groups it has opened. */
static guint
open_transform(const Writer *writer, GString *out, Property property, int neutral)
{
  if (mien_channel_is_always(property.channel, neutral))
    return 0;
  if (moves(&property)) {
    g_string_append_printf(out, "<g><animateTransform attributeName=\"transform\" type=\"%s\"",
                           property.name);
    write_keyframes(writer, out, &property);
  } else {
    g_string_append_printf(out, "<g transform=\"%s(", property.name);
    write_value(out, &property, 0);
    g_string_append(out, ")\">");
  }
  return 1;
}

static guint
open_bone(const Writer *writer, GString *out, const MienKeyedBone *bone)
{
  const struct {
    Property property;
    int neutral;
  } steps[] = {
    { { "translate", &bone->x, 0, 1, write_numbers, .whole = 1 }, 0 },
    { { "translate", &bone->y, 0, 1, write_vertical, .whole = 1 }, 0 },
    { { "rotate", &bone->angle, 0, 1, write_numbers, .whole = MIEN_TENTHS }, 0 },
    { { "scale", &bone->scale, 0, 2, write_numbers, .whole = MIEN_WHOLE }, MIEN_WHOLE },
  };
  Property shear = { "scale", &bone->shear, 0, 2, write_numbers, .whole = MIEN_WHOLE };
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
    count += open_transform(writer, out, steps[i].property, steps[i].neutral);
  if (mien_channel_is_always(&bone->shear, MIEN_WHOLE))
    return count;
  g_string_append_printf(out, "<g transform=\"rotate(%d)\">", MIEN_SHEAR_DEGREES);
  count += open_transform(writer, out, shear, MIEN_WHOLE);
  g_string_append_printf(out, "<g transform=\"rotate(%d)\">", -MIEN_SHEAR_DEGREES);
  return count + 2;
}

/* The bones whose groups are open, from the outermost. Paths that follow one another share them. */
typedef struct {
  const MienKeyedBone *bones[MIEN_MOST_BONES];
  guint groups[MIEN_MOST_BONES];
  guint depth;
} OpenBones;

static void
enter_bone(const Writer *writer, GString *out, OpenBones *open, const MienKeyedBone *bone)
{
  guint depth = bone ? bone->depth : 0;

  if (bone && (depth > open->depth || open->bones[depth - 1] != bone)) {
    enter_bone(writer, out, open, bone->parent);
    open->bones[open->depth] = bone;
    open->groups[open->depth++] = open_bone(writer, out, bone);
  }
  while (open->depth > depth) {
    for (guint count = open->groups[--open->depth]; count > 0; count--)
      g_string_append(out, "</g>");
  }
}

/* Layers. */

static void
write_gradient(const Writer *writer, GString *out, const MienKeyedLayer *layer)
{
  const MienChannel *axis = &layer->axis;
  const Property line[] = {
    { "x1", axis, 0, 1, write_numbers, .whole = 1 },
    { "y1", axis, 1, 1, write_numbers, .whole = 1 },
    { "x2", axis, 2, 1, write_numbers, .whole = 1 },
    { "y2", axis, 3, 1, write_numbers, .whole = 1 },
  };
  const Property circle[] = {
    { "cx", axis, 0, 1, write_numbers, .whole = 1 },
    { "cy", axis, 1, 1, write_numbers, .whole = 1 },
    { "r", axis, 0, 3, .write = write_radius },
  };
  gboolean is_linear = layer->form.ink == MIEN_INK_LINEAR;
  g_autoptr(GString) rest = g_string_new(" gradientUnits=\"userSpaceOnUse\"");

  write_properties(writer, rest, is_linear ? line : circle,
                   is_linear ? G_N_ELEMENTS(line) : G_N_ELEMENTS(circle));
  for (guint first = 0; first < layer->stops.width; first += MIEN_STOP_WIDTH) {
    const Property stop[] = {
      { "offset", &layer->stops, first, 1, write_numbers, .whole = MIEN_WHOLE },
      { "stop-color", &layer->stops, first + 1, 3, .write = write_color },
      { "stop-opacity", &layer->stops, first + 4, 1, .write = write_alpha },
    };

    write_properties(writer, g_string_append(rest, "<stop"), stop, G_N_ELEMENTS(stop));
    g_string_append(rest, "</stop>");
  }
  mien_svg_write_reference(writer->svg, out, is_linear ? "linearGradient" : "radialGradient", rest);
}

static Property
opacity_of(const MienKeyedLayer *layer)
{
  return (Property){ "opacity", &layer->opacity, 0, 1, write_numbers, .whole = MIEN_WHOLE };
}

static void
write_path(const Writer *writer, GString *out, const MienKeyedLayer *layer)
{
  const MienForm *form = &layer->form;
  const char *paints[] = { form->is_filled ? "fill" : NULL,
                           mien_layer_is_stroked(layer) ? "stroke" : NULL };
  Property properties[5];
  gsize count = 0;

  g_string_append(out, form->is_filled ? "<path" : "<path fill=\"none\"");
  if (form->is_even_odd)
    g_string_append(out, " fill-rule=\"evenodd\"");
  for (gsize i = 0; i < G_N_ELEMENTS(paints); i++) {
    if (paints[i] && form->ink == MIEN_INK_FLAT) {
      properties[count++] = (Property){ paints[i], &layer->stops, 1, 3, .write = write_color };
    } else if (paints[i]) {
      mien_svg_open_attribute(out, paints[i]);
      write_gradient(writer, out, layer);
      g_string_append_c(out, '"');
    }
  }
  if (mien_layer_is_stroked(layer))
    properties[count++] =
        (Property){ "stroke-width", &layer->pen, 0, 1, write_numbers, .whole = 1 };
  if (!mien_channel_is_always(&layer->opacity, MIEN_WHOLE))
    properties[count++] = opacity_of(layer);
  properties[count++] =
      (Property){ "d", &layer->points, 0, layer->points.width, write_path_data, .layer = layer };
  write_properties(writer, out, properties, count);
  g_string_append(out, "</path>");
}

static void
write_page(const Writer *writer, GString *out, const char *paint)
{
  long side = lround(writer->timeline->side);

  g_string_append_printf(out, "<path %s d=\"m0 0h%ldv%ldH0\"/>", paint, side, side);
}

static void write_layers(const Writer *writer, GString *out, const GPtrArray *layers);

/* A clip is white, and erasers are black on white. */
static void
write_mask(const Writer *writer, GString *out, const MienKeyedLayer *group)
{
  g_autoptr(GString) rest = g_string_new(NULL);
  long side = lround(writer->timeline->side);

  g_string_printf(rest,
                  " maskUnits=\"userSpaceOnUse\" x=\"0\" y=\"0\" width=\"%ld\" height=\"%ld\">",
                  side, side);
  if (!group->form.is_clipped)
    write_page(writer, rest, "fill=\"#fff\"");
  write_layers(writer, rest, group->matte);
  mien_svg_open_attribute(out, "mask");
  mien_svg_write_reference(writer->svg, out, "mask", rest);
  g_string_append_c(out, '"');
}

static void
write_group(const Writer *writer, GString *out, const MienKeyedLayer *group)
{
  Property opacity = opacity_of(group);

  g_string_append(out, "<g");
  if (group->matte->len > 0)
    write_mask(writer, out, group);
  write_properties(writer, out, &opacity, !mien_channel_is_always(&group->opacity, MIEN_WHOLE));
  /* Without one child that covers the rest, Chromium gives those layers of their own, and blurs
   * them.
   */
  write_page(writer, out, "fill-opacity=\"0\"");
  write_layers(writer, out, group->children);
  g_string_append(out, "</g>");
}

static void
write_layers(const Writer *writer, GString *out, const GPtrArray *layers)
{
  OpenBones open = { .depth = 0 };

  for (guint i = 0; i < layers->len; i++) {
    const MienKeyedLayer *layer = layers->pdata[i];

    enter_bone(writer, out, &open, layer->bone);
    (layer->children ? write_group : write_path)(writer, out, layer);
  }
  enter_bone(writer, out, &open, NULL);
}

/* The file. */

/* It is SMIL that swaps the still for the motion, so a viewer without that keeps the still. A style
 * sheet applies to all of a page, so its names are a hash of what they switch. */
static GString *
draw_theme(Writer *writer, const MienScene *scene, const MienTimeline *timeline)
{
  g_autoptr(GString) still = mien_svg_draw_scene(writer->svg, scene);
  g_autofree char *name = mien_svg_make_name(writer->svg, mien_hash_bytes(still->str, still->len));
  GString *out = g_string_new(NULL);

  writer->timeline = timeline;
  g_string_printf(
      out,
      "<style>@media(prefers-reduced-motion:reduce){"
      ".%ss{display:inline!important}.%sm{display:none!important}}</style>"
      "<g class=\"%ss\"><set attributeName=\"display\" to=\"none\"/>%s</g>"
      "<g class=\"%sm\" display=\"none\" transform=\"scale(%s)\">"
      "<set attributeName=\"display\" to=\"inline\"/>",
      name, name, name, still->str, name,
      mien_number_text(mien_scene_width(scene) * writer->svg->units / timeline->side).text);
  write_layers(writer, out, timeline->layers);
  return g_string_append(out, "</g>");
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  g_auto(MienKeyframes) keyframes = { 0 };

  if (!mien_keyframes_fit(&keyframes, frames, error))
    return FALSE;

  const MienPicture *still = keyframes.still;
  g_auto(MienSvg) svg = mien_svg_new(still);
  g_autofree char *timing =
      g_strdup_printf(" dur=\"%ss\" %s", mien_number_text(frames->count / frames->fps).text,
                      frames->loops ? "repeatCount=\"indefinite\"" : "fill=\"freeze\"");
  Writer writer = { &svg, NULL, timing, 1 };

  while (writer.whole_time < (long)frames->count * STEPS_A_FRAME)
    writer.whole_time *= 10;

  g_autoptr(GString) light = draw_theme(&writer, still->scene, keyframes.light);
  g_autoptr(GString) dark = still->dark ? draw_theme(&writer, still->dark, keyframes.dark) : NULL;
  g_autoptr(GBytes) file = mien_svg_finish(&svg, light, dark);

  mien_output_write_bytes(output, file);
  return TRUE;
}

const MienFileFormat mien_animated_svg_format = {
  "svg", { ".svg" }, .write_frames = write_frames, .has_auto_theme = TRUE, .has_keyframes = TRUE
};
