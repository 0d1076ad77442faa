/* The retained display list, in logical pixels. Bodies write it and sinks read it.
 *
 * Each frame is written over the last, in the same memory, and compared with it on the way. */
#pragma once

#include "base/color.h"
#include "scene/mesh-copy.h"
#include "scene/path.h"

/* A gradient of two 0xRRGGBBAA colors. It is a flat color when they are equal. */
typedef struct {
  guint32 start_color, end_color;
  MienPoint start, end;
  gboolean is_radial; /* round `start`, out to `end` */
} MienPaint;

/* What a path covers is the union of its fill (non-zero rule) and its stroke (round caps and
 * joins), so a translucent one is even throughout. */
typedef struct {
  MienPaint paint;
  float opacity;
  float pen; /* the stroke's width, or 0 for none */
  gboolean filled;
} MienStyle;

typedef enum {
  MIEN_NODE_PATH,
  /* Removes what it covers, by its opacity, from its group. Erasers come last in a group. */
  MIEN_NODE_ERASER,
  /* Its children follow it. They are drawn in isolation, and then composed by its opacity. */
  MIEN_NODE_GROUP,
  /* Textured meshes, drawn in isolation and then composed by its opacity. It has no path. */
  MIEN_NODE_MESHES,
} MienNodeKind;

typedef struct {
  MienNodeKind kind;
  MienStyle style;
  guint first_segment; /* or which of the scene's frames of meshes it shows */
  guint segment_count;
} MienNode;

typedef struct MienScene MienScene;

static inline MienPaint
mien_paint_flat(MienColor color)
{
  guint32 packed = mien_color_pack(color);

  return (MienPaint){ .start_color = packed, .end_color = packed };
}

/* In a scene, every other paint is opaque: its alpha has moved into its style's opacity. */
static inline gboolean
mien_paint_fades(const MienPaint *paint)
{
  return (paint->start_color & 0xff) != (paint->end_color & 0xff);
}

static inline MienStyle
mien_style_fill(MienPaint paint, double opacity)
{
  return (MienStyle){ paint, (float)opacity, 0, TRUE };
}

static inline MienStyle
mien_style_stroke(MienPaint paint, double opacity, double pen)
{
  return (MienStyle){ paint, (float)opacity, (float)pen, FALSE };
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

/* Copies the frame, and holds its set and textures. Triangles are culled by their winding before
 * the matrix. `clip` is in the scene's units, and stays upright in mien_scene_add_scene(). */
void mien_scene_draw_meshes(MienScene *scene, const MienMeshFrame *frame, const MienMatrix *matrix,
                            MienBox clip, double opacity);

/* Returns what mien_scene_end_group() needs. */
guint mien_scene_begin_group(MienScene *scene, double opacity);
void mien_scene_end_group(MienScene *scene, guint group);

void mien_scene_add_scene(MienScene *scene, const MienScene *other, const MienMatrix *matrix);

/* Notes characters that were drawn as boxes. mien_scene_add_scene() passes them on. */
void mien_scene_note_missing(MienScene *scene, const char *characters);
/* Those of this frame, each once, as UTF-8. */
const char *mien_scene_missing(const MienScene *scene);

/* Takes valid UTF-8 that says what the scene shows. It is NULL at first. */
void mien_scene_take_title(MienScene *scene, char *title);
const char *mien_scene_title(const MienScene *scene);

/* Nodes that stand side by side: all of a scene, or the children of a group. */
typedef struct {
  const MienScene *scene;
  guint next, end;
} MienNodeRange;

double mien_scene_width(const MienScene *scene);
double mien_scene_height(const MienScene *scene);
MienNodeRange mien_scene_nodes(const MienScene *scene);
MienPathView mien_scene_path(const MienScene *scene, const MienNode *node);
const MienMeshCopy *mien_scene_meshes(const MienScene *scene, const MienNode *node);
/* The part of a node of meshes' clip that lies in the scene. */
MienBox mien_scene_mesh_clip(const MienScene *scene, const MienNode *node);

/* Takes the next node off a range, or returns NULL. `children` is empty unless it is a group. */
const MienNode *mien_node_range_next(MienNodeRange *range, MienNodeRange *children);
/* Takes the erasers off the end of a group's children, and returns them. */
MienNodeRange mien_node_range_split_erasers(MienNodeRange *range);
/* A box round all that the nodes draw. */
MienBox mien_node_range_bounds(MienNodeRange range);

static inline gboolean
mien_node_range_is_empty(MienNodeRange range)
{
  return range.next == range.end;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienScene, mien_scene_free)
