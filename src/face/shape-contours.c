#include "face/shape-contours.h"

#include "face/part-draw.h"
#include "scene/boolean.h"

/* A pixel is a unit of the box. */
#define SIDE ((int)MIEN_BOX)
/* An area is broad if this share of what shows of it lies this far from its edge. */
#define CORE_SHARE 0.25
#define CORE_DEPTH 2
#define TOLERANCE 0.04

typedef struct {
  int shown, core; /* in pixels */
} Area;

/* An opaque part is painted in a color that is its index. */
static MienStyle
style_of_label(const MienPart *part, gconstpointer first_part)
{
  guint32 label = (guint32)(part - (const MienPart *)first_part) << 8 | 0xff;

  return mien_part_style(part, (MienPaint){ .start_color = label, .end_color = label },
                         mien_part_is_opaque(part));
}

static gboolean
is_core(const guint32 *label)
{
  for (gssize step = -CORE_DEPTH; step <= CORE_DEPTH; step++) {
    if (label[step] != *label || label[step * SIDE] != *label)
      return FALSE;
  }
  return TRUE;
}

/* A pixel on an edge blends two labels into a third, but such pixels never make a core. */
static Area *
measure_areas(const MienShape *shape)
{
  g_autofree guint32 *labels = g_new(guint32, (gsize)SIDE * SIDE);
  Area *areas = g_new0(Area, shape->part_count);

  mien_parts_render(shape, style_of_label, shape->parts, labels, SIDE);
  for (int y = CORE_DEPTH; y < SIDE - CORE_DEPTH; y++) {
    for (int x = CORE_DEPTH; x < SIDE - CORE_DEPTH; x++) {
      const guint32 *label = &labels[y * SIDE + x];
      guint32 index = *label - 0xff000000;

      if (index < shape->part_count) {
        areas[index].shown++;
        areas[index].core += is_core(label);
      }
    }
  }
  return areas;
}

/* Each operand covers by half, so that only where both do is more than half covered. Either may
 * be too tangled, and then this returns NULL. */
static MienPath *
intersect(MienPathView a, gboolean a_is_even_odd, MienPathView b, gboolean b_is_even_odd)
{
  const MienOperand operands[] = {
    { a, { .opacity = 0.5F, .filled = TRUE, .is_even_odd = a_is_even_odd }, FALSE },
    { b, { .opacity = 0.5F, .filled = TRUE, .is_even_odd = b_is_even_odd }, FALSE },
  };
  MienRegion both = { operands, 2, 2 * MIEN_FULL_COVERAGE / 3, MIEN_FULL_COVERAGE, TOLERANCE };
  MienRegionFacts facts;

  return mien_region_outline(&both, &facts);
}

static MienPath *
find_contour(const MienPart *part)
{
  g_autoptr(MienPath) box = mien_path_new();

  mien_path_add_box(box, mien_box_around(mien_point(MIEN_BOX / 2, MIEN_BOX / 2), MIEN_BOX));

  MienPath *contour =
      intersect(mien_path_view(part->path), part->is_even_odd, mien_path_view(box), FALSE);
  for (const MienPartGroup *group = part->group; group && contour; group = group->parent) {
    if (!group->clip)
      continue;

    g_autoptr(MienPath) whole = contour;
    contour =
        intersect(mien_path_view(whole), FALSE, mien_path_view(group->clip), group->is_even_odd);
  }
  return contour;
}

void
mien_shape_find_contours(MienShape *shape)
{
  g_autofree Area *areas = measure_areas(shape);

  for (int count = 0; count < MIEN_MOST_CONTOURS; count++) {
    Area *broadest = NULL;

    for (guint i = 0; i < shape->part_count; i++) {
      if (shape->parts[i].pen <= 0 && areas[i].core > CORE_SHARE * areas[i].shown &&
          (!broadest || areas[i].core > broadest->core))
        broadest = &areas[i];
    }
    if (!broadest)
      return;

    MienPart *part = &shape->parts[broadest - areas];
    part->contour = find_contour(part);
    broadest->core = 0;
  }
}
