/* The retained display list, in logical pixels. Bodies write it and sinks read it.
 *
 * Each frame is written over the last, in the same memory, and compared with it on the way. */
#pragma once

#include "scene/gradient.h"
#include "scene/mesh.h"
#include "scene/path.h"

/* A gradient of two 0xRRGGBBAA colors, which is a flat color when they are equal, or else one of
 * many. Outputs read both kinds through mien_paint_gradient(). */
typedef struct {
  guint32 start_color, end_color;
  MienPoint start, end;
  gboolean is_radial; /* round `start`, out to `end` */
  guint32 padding;    /* named, so that it is always 0 and paints compare by their bytes */
  const MienGradient *gradient; /* in place of all the above, or NULL; a scene keeps its own copy */
} MienPaint;

/* What a path covers is the union of its fill and its stroke (round caps and
 * joins), so a translucent one is even throughout. */
typedef struct {
  MienPaint paint;
  float opacity;
  float pen; /* the stroke's width, or 0 for none */
  gboolean filled;
  gboolean is_even_odd; /* the fill's rule, which is otherwise non-zero */
  gboolean is_simple;   /* if the path is known not to cross itself, and any holes run against it */
} MienStyle;

typedef struct MienScene MienScene;

static inline MienPaint
mien_paint_flat(MienColor color)
{
  guint32 packed = mien_color_pack(color);

  return (MienPaint){ .start_color = packed, .end_color = packed };
}

static inline MienPaint
mien_paint_linear(guint32 start_color, guint32 end_color, MienPoint start, MienPoint end)
{
  return (MienPaint){ start_color, end_color, start, end, .is_radial = FALSE };
}

static inline MienPaint
mien_paint_radial(guint32 start_color, guint32 end_color, MienPoint start, MienPoint end)
{
  return (MienPaint){ start_color, end_color, start, end, .is_radial = TRUE };
}

static inline gboolean
mien_paint_is_flat(const MienPaint *paint)
{
  return !paint->gradient && paint->start_color == paint->end_color;
}

/* A paint of two colors is written to `storage`. A flat one has stops, but no length. */
const MienGradient *mien_paint_gradient(const MienPaint *paint, MienGradient *storage);

/* In a scene, every other paint is opaque: its alpha has moved into its style's opacity. */
gboolean mien_paint_fades(const MienPaint *paint);

static inline MienStyle
mien_style(MienPaint paint, double opacity, double pen, gboolean filled)
{
  return (MienStyle){ paint, (float)opacity, (float)pen, .filled = filled };
}

static inline MienStyle
mien_style_fill(MienPaint paint, double opacity)
{
  return mien_style(paint, opacity, 0, TRUE);
}

static inline MienStyle
mien_style_stroke(MienPaint paint, double opacity, double pen)
{
  return mien_style(paint, opacity, pen, FALSE);
}

/* A box round what a path covers in a style. */
static inline MienBox
mien_style_bounds(const MienStyle *style, MienPathView path)
{
  return mien_box_grow(mien_path_loose_bounds(path), style->pen / 2);
}

MienScene *mien_scene_new(void);
void mien_scene_free(MienScene *scene);

void mien_scene_begin_frame(MienScene *scene, double width, double height);
/* Returns whether this frame differs from the last. */
gboolean mien_scene_end_frame(MienScene *scene);
/* How many nodes, from the first, are as they were in the last frame. */
guint mien_scene_count_steady(const MienScene *scene);

/* Work that a body may save in the next frame. A scene keeps one memo, and tells its kind by the
 * function that frees it. The getter gives NULL for another kind, or for none. */
void mien_scene_set_memo(MienScene *scene, gpointer memo, GDestroyNotify free_memo);
gpointer mien_scene_get_memo(const MienScene *scene, GDestroyNotify free_memo);

/* An empty path to build in, which is the scene's and is emptied again by the next call. */
MienPath *mien_scene_scratch(MienScene *scene);

/* Scales and moves all that is drawn from now on. The matrix is borrowed until NULL ends that. */
void mien_scene_set_zoom(MienScene *scene, const MienMatrix *zoom);

/* These pass the path, pen and gradient through a matrix, and skip what would not show or
 * is not finite. */
void mien_scene_draw(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                     MienStyle style);
void mien_scene_erase(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                      MienStyle style);

/* Draws nothing, and counts a path as covered. It stands for an inlay of many paths, so that a
 * neighbor in a stack need not make way for each. */
void mien_scene_add_footprint(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                              MienStyle style);

/* Copies the frame, and holds its set and textures. Triangles are culled by their winding before
 * the matrix. `clip` is in the scene's units, and stays upright in mien_scene_add_scene(). */
void mien_scene_draw_meshes(MienScene *scene, const MienMeshFrame *frame, const MienMatrix *matrix,
                            MienBox clip, double opacity);

/* Returns what mien_scene_end_group() needs. */
guint mien_scene_begin_group(MienScene *scene, double opacity);
/* The same, for a group that stays within what is drawn already, or within a footprint. */
guint mien_scene_begin_inlay(MienScene *scene, double opacity);
/* The same, for a group that shows only within the fill of a path. It may hold no erasers. */
guint mien_scene_begin_clip(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                            gboolean is_even_odd);
void mien_scene_end_group(MienScene *scene, guint group);

void mien_scene_add_scene(MienScene *scene, const MienScene *other, const MienMatrix *matrix);
/* A new scene with the same finished frame. */
MienScene *mien_scene_copy(const MienScene *other);

/* Notes characters that were drawn as boxes. mien_scene_add_scene() passes them on. */
void mien_scene_note_missing(MienScene *scene, const char *characters);
/* Those of this frame, each once, as UTF-8. */
const char *mien_scene_missing(const MienScene *scene);

/* Notes that this frame is pixel art, in which nothing lies between one cell and the next.
 * mien_scene_add_scene() passes that on. */
void mien_scene_note_grid(MienScene *scene);
gboolean mien_scene_is_on_grid(const MienScene *scene);

double mien_scene_width(const MienScene *scene);
double mien_scene_height(const MienScene *scene);

/* A run of nodes in drawing order: all of a scene, or part of it. */
typedef struct {
  const MienScene *scene;
  guint next, end;
} MienNodeRange;

/* The children are drawn in isolation, the erasers cut them, and the opacity applies to the rest.
 */
typedef struct {
  MienNodeRange children, erasers;
  float opacity;
  gboolean is_inlay;    /* it adds nothing to the silhouette, however far its children reach */
  MienPathView clip;    /* empty for none; a group with one has no erasers, and is opaque */
  gboolean is_even_odd; /* the clip's rule */
} MienSceneGroup;

typedef struct {
  const MienMeshFrame *frame;
  const MienMatrix *matrix; /* to the scene's units */
  MienBox clip;             /* within the scene */
  float opacity;
} MienMeshes;

/* How every output reads a scene. One that is NULL skips its nodes, except `group`: without that,
 * the walk goes through each group's children and erasers as if they stood alone. */
typedef struct {
  void (*path)(gpointer data, MienPathView path, const MienStyle *style);
  void (*eraser)(gpointer data, MienPathView path, const MienStyle *style);
  void (*meshes)(gpointer data, const MienMeshes *meshes);
  /* It walks the group's ranges itself, as often as it needs. */
  void (*group)(gpointer data, const MienSceneGroup *group);
  void (*footprint)(gpointer data, MienPathView path, const MienStyle *style);
} MienDrawFuncs;

MienNodeRange mien_scene_nodes(const MienScene *scene);
void mien_node_range_walk(MienNodeRange range, const MienDrawFuncs *funcs, gpointer data);
/* A box round all that the nodes draw. */
MienBox mien_node_range_bounds(MienNodeRange range);

/* The last node, up to `limit`, at which drawing on blank pixels can stop and go on later, because
 * no group round it needs a layer. It is 0 if nothing would have been drawn by then. A range may
 * start or end there. */
guint mien_scene_find_cut(const MienScene *scene, guint limit);

static inline gboolean
mien_node_range_is_empty(MienNodeRange range)
{
  return range.next == range.end;
}

/* `is_blank` says that nothing lies below the group, which its erasers could cut. */
static inline gboolean
mien_scene_group_needs_layer(const MienSceneGroup *group, gboolean is_blank)
{
  return group->opacity < 1 || group->clip.length > 0 ||
         (!is_blank && !mien_node_range_is_empty(group->erasers));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienScene, mien_scene_free)
