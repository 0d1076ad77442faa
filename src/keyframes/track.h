/* Follows the nodes of a scene from frame to frame. Nodes have no names, so they are told by their
 * order, their form and their likeness. */
#pragma once

#include "keyframes/channel.h"
#include "scene/scene.h"

/* Opacities, offsets and scales are in thousandths. */
#define MIEN_WHOLE 1000
/* A stop is its offset, and then red, green, blue and alpha up to 255. A flat color has one. */
#define MIEN_STOP_WIDTH 5

typedef enum {
  MIEN_INK_FLAT,
  MIEN_INK_LINEAR,
  MIEN_INK_RADIAL,
  MIEN_INK_ELLIPTICAL,
} MienInkKind;

/* What a player cannot change about a node. A group has no verbs. */
typedef struct {
  guint verb_count, point_count, stop_count;
  MienInkKind ink;
  gboolean is_filled, is_even_odd;
  gboolean is_clipped; /* a group shows only within its matte; any other is erased by that */
} MienForm;

/* One sample of a track. Its stops follow it, and then its points. A group has only its opacity,
 * and two corners of its box. */
typedef struct {
  float opacity, pen;
  float gradient[6]; /* the entries of its matrix */
  float stops[];
} MienRow;

typedef struct {
  MienForm form;
  guint8 *verbs;
  GArray *ticks;
  GArray *rows; /* of float, `stride` for each tick */
  guint stride;
  GPtrArray *children, *matte; /* a group's tracks, in drawing order */
} MienNodeTrack;

/* The tracks of an animation. Lengths are in units, of which a file writes whole numbers. */
typedef struct {
  GPtrArray *tracks;
  double units; /* to one of the scenes' */
  double side;
  guint frame_count;
  MienSampleTime now;  /* of the frame that is being added */
  gsize number_count;  /* in all the rows */
  gboolean has_meshes; /* which no track can hold */
} MienTracks;

MienTracks *mien_tracks_new(double side, double units);
void mien_tracks_free(MienTracks *tracks);
void mien_tracks_add_frame(MienTracks *tracks, const MienScene *scene, gboolean is_pinned);

/* A box round all that a path covers at a tick. */
MienBox mien_track_box(const MienNodeTrack *track, guint tick);
/* The most by which any coordinate differs, within a picture of some side. */
double mien_row_distance(const MienRow *from, const MienRow *to, const MienForm *form, double side);

/* The most by which any number of a stop differs. */
double mien_row_color_distance(const MienRow *from, const MienRow *to, const MienForm *form);

static inline const MienSampleTime *
mien_track_ticks(const MienNodeTrack *track)
{
  return &g_array_index(track->ticks, MienSampleTime, 0);
}

static inline const MienRow *
mien_track_row(const MienNodeTrack *track, guint tick)
{
  return (const MienRow *)&g_array_index(track->rows, float, (gsize)tick * track->stride);
}

static inline const MienPoint *
mien_row_points(const MienRow *row, const MienForm *form)
{
  return (const MienPoint *)&row->stops[(gsize)form->stop_count * MIEN_STOP_WIDTH];
}

static inline const MienPoint *
mien_track_points(const MienNodeTrack *track, guint tick)
{
  return mien_row_points(mien_track_row(track, tick), &track->form);
}

static inline MienMatrix
mien_row_gradient(const MienRow *row)
{
  const float *m = row->gradient;

  return (MienMatrix){ m[0], m[1], m[2], m[3], m[4], m[5] };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTracks, mien_tracks_free)
