#include "bodies/live2d/framing-hints.h"

#include <string.h>

#include "base/name.h"
#include "bodies/live2d/silhouette.h"

/* The better ones come first: a "head" to pat is often only the hair. */
static const char *const HEAD_WORDS[] = {
  "face", "顔", "脸", "臉", "かお", "フェイス", "head", "頭", "头", "あたま", "atama", "ヘッド",
};

static gboolean
mentions(const char *name, const char *word)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);

  return strstr(lower, word) != NULL;
}

static MienBox
find_head_area(const MienModel *model, const MienMeshFrame *rest)
{
  for (gsize word = 0; word < G_N_ELEMENTS(HEAD_WORDS); word++) {
    for (guint i = 0; i < model->hit_areas->len; i++) {
      const MienHitArea *area = &g_array_index(model->hit_areas, MienHitArea, i);
      MienBox box = mien_mesh_frame_bounds(rest, area->mesh);

      if (!mien_box_is_empty(box) && (mentions(area->name, HEAD_WORDS[word]) ||
                                      mentions(model->rig->mesh_ids[area->mesh], HEAD_WORDS[word])))
        return box;
    }
  }
  return MIEN_BOX_EMPTY;
}

/* Both generations' spellings occur in either, as "CenterX" and "center_x". */
static double
read_number(const cJSON *layout, const char *key, double fallback)
{
  const cJSON *item;

  cJSON_ArrayForEach (item, layout) {
    if (mien_name_equal(item->string, key))
      return mien_loose_number(layout, item->string, fallback);
  }
  return fallback;
}

/* A layout puts the canvas in a window that runs from -1 to 1, with y upwards. Later keys win. */
static MienBox
find_view(const cJSON *layout, MienBox canvas)
{
  double aspect = mien_box_height(canvas) / mien_box_width(canvas);
  double height = read_number(layout, "height", aspect * read_number(layout, "width", 2));
  double width = height / aspect;
  double scale = mien_box_width(canvas) / width;
  double left = read_number(layout, "x", -1);
  double top = read_number(layout, "y", aspect);

  left = read_number(layout, "center_x", left + width / 2) - width / 2;
  left = read_number(layout, "right", read_number(layout, "left", left) + width) - width;
  top = read_number(layout, "center_y", top - height / 2) + height / 2;
  top = read_number(layout, "bottom", read_number(layout, "top", top) - height) + height;
  if (!isfinite(scale) || scale <= 0)
    return MIEN_BOX_EMPTY;
  return mien_box_around(mien_point(canvas.left - left * scale, canvas.top + top * scale), scale);
}

/* Despite their names, "head_x" and "head_y" are opposite corners, in the layout's window. */
static MienBox
find_custom_head(const cJSON *areas, MienBox view)
{
  static const char *const keys[] = { "head_x", "head_y" };
  MienBox box = MIEN_BOX_EMPTY;

  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    const cJSON *corner = mien_loose_list(areas, keys[i]);
    double x = cJSON_GetNumberValue(cJSON_GetArrayItem(corner, 0));
    double y = cJSON_GetNumberValue(cJSON_GetArrayItem(corner, 1));

    if (!(fabs(x) + fabs(y) < MIEN_CLIP_LARGEST_NUMBER) || mien_box_is_empty(view))
      return MIEN_BOX_EMPTY;
    mien_box_add(&box,
                 mien_point(mien_lerp(view.left, view.right, (1 + x) / 2),
                            mien_lerp(view.top, view.bottom, (1 - y) / 2)),
                 0);
  }
  return box;
}

MienFramingHints
mien_framing_hints_read(const MienModel *model, const MienManifest *manifest,
                        const MienMeshFrame *rest)
{
  const cJSON *layout =
      mien_loose_object(manifest->json, manifest->is_cubism2 ? "layout" : "Layout");
  MienBox view = find_view(layout, model->rig->canvas);

  return (MienFramingHints){
    find_head_area(model, rest),
    find_custom_head(mien_loose_object(manifest->json, "hit_areas_custom"), view),
    layout ? view : MIEN_BOX_EMPTY,
  };
}
