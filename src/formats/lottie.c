/* A timeline as Lottie. A path is a shape layer, a bone is a null layer that parents others, and a
 * group is a precomposition. */
#include "formats/lottie.h"

#include <cJSON.h>

#include "base/number.h"
#include "formats/keyframes.h"
#include "formats/lottie-property.h"

#define ROOT_LAYER 1
/* As shares of a group's size, and in pixels. */
#define SOLID_SHARE 0.7
#define LARGEST_WINDOW 0.75
#define WINDOW_OVERLAP 4

enum {
  LAYER_PRECOMPOSITION = 0,
  LAYER_NULL = 3,
  LAYER_SHAPE = 4
};
enum {
  MATTE_ALPHA = 1,
  MATTE_INVERTED_ALPHA = 2
};

typedef struct {
  const MienFrames *frames;
  const MienTimeline *timeline;
  GString *assets;
  guint asset_count;
} Writer;

/* The layers of the file or of an asset, from the top down. Each has a ',' after it. */
typedef struct {
  Writer *writer;
  GString *out;
  guint count;
  GHashTable *bones; /* to the index of the layer that stands for each */
} Composition;

/* Layers. */

/* Goes as far as the inside of its transform, and returns its index. `layer` may be NULL.
 *
 * In a file with markers, layers last throughout, as a player's tween would not fade them in. */
static guint
open_layer(Composition *composition, int type, guint parent, const MienKeyedLayer *layer)
{
  const MienFrames *frames = composition->writer->frames;
  gboolean lasts = !layer || frames->marker_count > 0;
  GString *out = composition->out;

  /* Without "ddd", rlottie takes a layer for a 3D one, and does not turn it. */
  g_string_append_printf(out, "{\"ddd\":0,\"ty\":%d,\"ind\":%u,", type, ++composition->count);
  if (parent > 0)
    g_string_append_printf(out, "\"parent\":%u,", parent);
  g_string_append_printf(out, "\"ip\":%u,\"op\":%u,\"st\":0,\"ks\":{", lasts ? 0 : layer->first,
                         lasts ? frames->count + 1 : layer->end);
  return composition->count;
}

static guint
write_turn(Composition *composition, guint parent, int degrees, const MienChannel *scale)
{
  guint index = open_layer(composition, LAYER_NULL, parent, NULL);

  if (scale)
    mien_lottie_write_scale(composition->out, scale);
  g_string_append_printf(composition->out, "\"r\":{\"a\":0,\"k\":%d}}},", degrees);
  return index;
}

/* Returns the index of the layer that a bone's paths have as their parent. */
static guint
write_bone(Composition *composition, const MienKeyedBone *bone)
{
  GString *out = composition->out;
  guint index = bone ? GPOINTER_TO_UINT(g_hash_table_lookup(composition->bones, bone)) : ROOT_LAYER;

  if (index > 0)
    return index;
  index = open_layer(composition, LAYER_NULL, write_bone(composition, bone->parent), NULL);
  mien_lottie_write_bone(out, bone);
  g_string_append(out, "}},");
  if (!mien_channel_is_always(&bone->shear, MIEN_WHOLE)) {
    index = write_turn(composition, index, MIEN_SHEAR_DEGREES, &bone->shear);
    index = write_turn(composition, index, -MIEN_SHEAR_DEGREES, NULL);
  }
  g_hash_table_insert(composition->bones, (gpointer)bone, GUINT_TO_POINTER(index));
  return index;
}

static gboolean
is_ever_translucent(const MienChannel *opacity)
{
  for (guint i = 0; i < mien_channel_count(opacity); i++) {
    if (!mien_channel_keyframe(opacity, i)->holds ||
        *mien_channel_values(opacity, i) % MIEN_WHOLE != 0)
      return TRUE;
  }
  return FALSE;
}

static void
write_path(Composition *composition, const MienKeyedLayer *layer, const MienChannel *opacity)
{
  open_layer(composition, LAYER_SHAPE, write_bone(composition, layer->bone), layer);
  mien_lottie_write_opacity(composition->out, opacity);
  mien_lottie_write_shapes(composition->out, layer, NULL);
  g_string_append(composition->out, "},");
}

/* ThorVG garbles a matte that has a translucent layer, which a tween makes of any that comes or
 * goes. So there a path does that by its size, and only a real fade is in its paint. */
static void
write_matte_path(Composition *composition, const MienKeyedLayer *layer)
{
  gboolean is_faded = is_ever_translucent(&layer->opacity);
  GString *out = composition->out;

  open_layer(composition, LAYER_SHAPE, write_bone(composition, layer->bone), layer);
  if (!is_faded && mien_channel_count(&layer->opacity) > 1)
    mien_lottie_write_presence_as_scale(out, layer);
  mien_lottie_write_opacity(out, NULL);
  mien_lottie_write_shapes(out, layer, is_faded ? &layer->opacity : NULL);
  g_string_append(out, "},");
}

/* Its first layer scales units to pixels. */
static Composition
composition_new(Writer *writer)
{
  Composition composition = { writer, g_string_new("\"layers\":["), 0,
                              g_hash_table_new(NULL, NULL) };
  MienNumberText percent = mien_number_text(100 * writer->frames->side / writer->timeline->side);

  open_layer(&composition, LAYER_NULL, 0, NULL);
  g_string_append_printf(composition.out, "\"s\":{\"a\":0,\"k\":[%s,%s]}}},", percent.text,
                         percent.text);
  return composition;
}

static void
composition_finish(Composition *composition, GString *out)
{
  mien_lottie_end_list(
      g_string_append_len(out, composition->out->str, (gssize)composition->out->len), ']');
  g_string_free(composition->out, TRUE);
  g_hash_table_unref(composition->bones);
}

/* Ends a composition, and returns its id. */
static guint
add_asset(Composition *composition)
{
  Writer *writer = composition->writer;

  g_string_append_printf(writer->assets, "{\"id\":\"%u\",", ++writer->asset_count);
  composition_finish(composition, writer->assets);
  g_string_append(writer->assets, "},");
  return writer->asset_count;
}

/* Starts a layer that shows an asset, and returns its index. */
static guint
open_precomposition(Composition *outer, guint asset, const MienKeyedLayer *layer,
                    const MienChannel *opacity)
{
  int side = outer->writer->frames->side;
  guint index = open_layer(outer, LAYER_PRECOMPOSITION, 0, layer);

  mien_lottie_write_opacity(outer->out, opacity);
  g_string_append_printf(outer->out, "\"refId\":\"%u\",\"w\":%d,\"h\":%d", asset, side, side);
  return index;
}

/* Whether it is an opaque fill, or an opaque group with one that is about as large as itself. */
static gboolean
is_solid(const MienKeyedLayer *layer)
{
  if (is_ever_translucent(&layer->opacity))
    return FALSE;
  if (!layer->children)
    return layer->form.is_filled && !mien_layer_fades(layer);
  for (guint i = 0; i < layer->children->len; i++) {
    const MienKeyedLayer *child = layer->children->pdata[i];

    if (mien_box_size(child->reach) > SOLID_SHARE * mien_box_size(layer->reach) && is_solid(child))
      return TRUE;
  }
  return FALSE;
}

/* rlottie takes 4 of 255 from all that has a matte. So a solid group is matted only in a window
 * round its erasers, and is plain outside that. Returns the window in pixels, or an empty box. */
static MienBox
find_window(const Writer *writer, const MienKeyedLayer *group)
{
  MienBox box = mien_layer_array_reach(group->matte);
  double pixel = writer->timeline->side / writer->frames->side;

  if (group->form.is_clipped || !is_solid(group) ||
      mien_box_size(box) > LARGEST_WINDOW * mien_box_size(group->reach))
    return MIEN_BOX_EMPTY;
  return (MienBox){ floor(box.left / pixel) - 1, floor(box.top / pixel) - 1,
                    ceil(box.right / pixel) + 1, ceil(box.bottom / pixel) + 1 };
}

/* The mode is 'a' to keep what is in the box, or 's' to cut that out. */
static void
write_mask(GString *out, char mode, MienBox box)
{
  g_string_append_printf(out,
                         ",\"hasMask\":true,\"masksProperties\":[{\"mode\":\"%c\",\"inv\":false,"
                         "\"o\":{\"a\":0,\"k\":100},\"x\":{\"a\":0,\"k\":0},"
                         "\"pt\":{\"a\":0,\"k\":{\"c\":true,\"i\":[[0,0],[0,0],[0,0],[0,0]],"
                         "\"o\":[[0,0],[0,0],[0,0],[0,0]],"
                         "\"v\":[[%.0f,%.0f],[%.0f,%.0f],[%.0f,%.0f],[%.0f,%.0f]]}}}]",
                         mode, box.left, box.top, box.right, box.top, box.right, box.bottom,
                         box.left, box.bottom);
}

static Composition compose(Writer *writer, const GPtrArray *layers, gboolean is_matte);

/* Returns its index. Older players take the layer above another as its matte, and hide it by "td".
 */
static guint
write_matte(Composition *outer, const MienKeyedLayer *group)
{
  Composition matte = compose(outer->writer, group->matte, TRUE);
  guint index = open_precomposition(outer, add_asset(&matte), group, NULL);

  g_string_append(outer->out, ",\"td\":1},");
  return index;
}

/* lottie-web cuts a matted layer to the box of its paths, without their pens. */
static void
write_clear_page(Composition *composition)
{
  int side = composition->writer->frames->side;

  open_layer(composition, LAYER_SHAPE, 0, NULL);
  g_string_append_printf(composition->out,
                         "},\"shapes\":[{\"ty\":\"rc\",\"p\":{\"a\":0,\"k\":[%d,%d]},"
                         "\"s\":{\"a\":0,\"k\":[%d,%d]},\"r\":{\"a\":0,\"k\":0}},"
                         "{\"ty\":\"fl\",\"c\":{\"a\":0,\"k\":[0,0,0]},\"o\":{\"a\":0,\"k\":0}}]},",
                         side / 2, side / 2, side, side);
}

static void
write_matted(Composition *outer, const MienKeyedLayer *group)
{
  Composition children = compose(outer->writer, group->children, FALSE);
  MienBox window = find_window(outer->writer, group);
  GString *out = outer->out;

  write_clear_page(&children);

  guint asset = add_asset(&children);
  if (!mien_box_is_empty(window)) {
    open_precomposition(outer, asset, group, &group->opacity);
    write_mask(out, 's', window);
    g_string_append(out, "},");
  }

  guint matte = write_matte(outer, group);
  open_precomposition(outer, asset, group, &group->opacity);
  g_string_append_printf(out, ",\"tt\":%d,\"tp\":%u",
                         group->form.is_clipped ? MATTE_ALPHA : MATTE_INVERTED_ALPHA, matte);
  /* The two overlap, or their join would show at other sizes. */
  if (!mien_box_is_empty(window))
    write_mask(out, 'a', mien_box_grow(window, WINDOW_OVERLAP));
}

static void
write_group(Composition *outer, const MienKeyedLayer *group)
{
  if (group->matte->len > 0) {
    write_matted(outer, group);
  } else {
    Composition children = compose(outer->writer, group->children, FALSE);

    open_precomposition(outer, add_asset(&children), group, &group->opacity);
  }
  g_string_append(outer->out, "},");
}

/* rlottie fades a layer's fill and stroke one by one, so their overlap would show. */
static void
write_isolated_path(Composition *outer, const MienKeyedLayer *layer)
{
  Composition inner = composition_new(outer->writer);

  write_path(&inner, layer, NULL);
  open_precomposition(outer, add_asset(&inner), layer, &layer->opacity);
  g_string_append(outer->out, "},");
}

static Composition
compose(Writer *writer, const GPtrArray *layers, gboolean is_matte)
{
  Composition composition = composition_new(writer);

  for (guint i = layers->len; i-- > 0;) {
    const MienKeyedLayer *layer = layers->pdata[i];

    if (layer->children)
      write_group(&composition, layer);
    else if (is_matte)
      write_matte_path(&composition, layer);
    else if (layer->form.is_filled && mien_layer_is_stroked(layer) &&
             is_ever_translucent(&layer->opacity))
      write_isolated_path(&composition, layer);
    else
      write_path(&composition, layer, &layer->opacity);
  }
  return composition;
}

/* The file. */

static void
write_text(GString *out, const char *text)
{
  cJSON *string = cJSON_CreateStringReference(text);
  char *quoted = cJSON_PrintUnformatted(string);

  g_string_append(out, quoted);
  cJSON_free(quoted);
  cJSON_Delete(string);
}

static void
write_markers(GString *out, const MienFrames *frames)
{
  g_string_append(out, "\"markers\":[");
  for (guint i = 0; i < frames->marker_count; i++) {
    const MienMarker *marker = &frames->markers[i];

    write_text(g_string_append(out, "{\"cm\":"), marker->name);
    g_string_append_printf(out, ",\"tm\":%u,\"dr\":%u},", marker->first, marker->count);
  }
  mien_lottie_end_list(out, ']');
}

gboolean
mien_lottie_write(MienFrames *frames, GString *json, GError **error)
{
  g_auto(MienKeyframes) keyframes = { 0 };

  if (!mien_keyframes_fit(&keyframes, frames, error))
    return FALSE;

  g_autoptr(GString) assets = g_string_new(",\"assets\":[");
  Writer writer = { frames, keyframes.light, assets, 0 };
  Composition composition = compose(&writer, keyframes.light->layers, FALSE);

  /* "ver" is the specification's version. Players read "v" for how to read the rest. */
  g_string_append_printf(json,
                         "{\"v\":\"5.7.0\",\"ver\":10000,\"fr\":%s,\"ip\":0,\"op\":%u,\"w\":%d,"
                         "\"h\":%d,\"nm\":",
                         mien_number_text(frames->fps).text, frames->count, frames->side,
                         frames->side);
  write_text(json, keyframes.still->title ? keyframes.still->title : "");
  write_markers(g_string_append_c(json, ','), frames);
  mien_lottie_end_list(g_string_append_len(json, assets->str, (gssize)assets->len), ']');
  composition_finish(&composition, g_string_append_c(json, ','));
  g_string_append(json, "}\n");
  return TRUE;
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  g_autoptr(GString) json = g_string_new(NULL);

  if (!mien_lottie_write(frames, json, error))
    return FALSE;
  mien_output_write(output, json->str, json->len);
  return TRUE;
}

const MienFileFormat mien_lottie_format = { "lottie",
                                            { ".json" },
                                            "Lottie",
                                            .write_frames = write_frames,
                                            .has_markers = TRUE,
                                            .has_keyframes = TRUE };
