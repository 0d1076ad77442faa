#include "face/part-draw.h"

#include "raster/pixel-sink.h"

MienPaint
mien_part_paint(const MienPart *part)
{
  return (MienPaint){ part->color, part->color, .gradient = part->gradient };
}

MienStyle
mien_part_style(const MienPart *part, MienPaint paint, double opacity)
{
  MienStyle style = mien_style(paint, opacity, part->pen, part->pen <= 0);

  style.is_even_odd = part->is_even_odd;
  return style;
}

gboolean
mien_part_is_opaque(const MienPart *part)
{
  MienPaint paint = mien_part_paint(part);

  for (const MienPartGroup *group = part->group; group; group = group->parent) {
    if (group->opacity < 1)
      return FALSE;
  }
  return part->opacity >= 1 &&
         (!part->has_color || ((part->color & 0xff) == 0xff && !mien_paint_fades(&paint)));
}

gboolean
mien_part_is_clipped(const MienPart *part)
{
  const MienPartGroup *group = part->group;

  while (group && !group->clip)
    group = group->parent;
  return group != NULL;
}

static void
end_groups(MienOpenGroups *open, guint depth)
{
  for (; open->depth > depth; open->depth--) {
    if (open->levels[open->depth - 1].group->clip)
      mien_scene_end_group(open->scene, open->levels[open->depth - 1].clip);
    mien_scene_end_group(open->scene, open->levels[open->depth - 1].fade);
  }
}

/* Opens a group and those round it, and returns its depth. A limb that has moved gets its own copy
 * of each clip, or it would be cut off where it used to end. */
static guint
begin_groups(MienOpenGroups *open, const MienPartGroup *group, const MienMatrix *to_scene)
{
  if (!group)
    return 0;

  guint level = begin_groups(open, group->parent, to_scene);
  if (level < open->depth && open->levels[level].group == group &&
      (!group->clip || mien_matrix_equal(&open->to_scene, to_scene)))
    return level + 1;

  end_groups(open, level);
  open->levels[level].group = group;
  open->levels[level].fade = mien_scene_begin_group(open->scene, group->opacity);
  if (group->clip)
    open->levels[level].clip = mien_scene_begin_clip(open->scene, mien_path_view(group->clip),
                                                     to_scene, group->is_even_odd);
  return ++open->depth;
}

void
mien_groups_enter(MienOpenGroups *open, const MienPart *part, const MienMatrix *to_scene)
{
  end_groups(open, begin_groups(open, part->group, to_scene));
  open->to_scene = *to_scene;
}

void
mien_groups_leave(MienOpenGroups *open)
{
  end_groups(open, 0);
}

void
mien_parts_render(const MienShape *shape, MienPartStyleFunc style_of, gconstpointer data,
                  guint32 *pixels, int side)
{
  static const MienLayer layers[] = { MIEN_LAYER_BACK, MIEN_LAYER_FRONT };
  g_autoptr(MienScene) scene = mien_scene_new();
  MienOpenGroups open = { .scene = scene };

  mien_scene_begin_frame(scene, MIEN_BOX, MIEN_BOX);
  for (gsize layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
    for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
      if (part->layer != layers[layer])
        continue;
      mien_groups_enter(&open, part, &MIEN_IDENTITY);
      mien_scene_draw(scene, mien_path_view(part->path), &MIEN_IDENTITY, style_of(part, data));
    }
  }
  mien_groups_leave(&open);
  mien_scene_end_frame(scene);
  mien_pixel_sink_draw(scene, (MienPixels){ pixels, side, side, (gsize)side },
                       mien_span_fastest_kernels());
}
