#include "formats/keyframes.h"

#include "base/error.h"
#include "base/limit.h"

/* A file writes lengths as whole units. There are at least this many across, and to a pixel. */
#define LEAST_UNITS 1500
#define LEAST_UNITS_A_PIXEL 5
#define TOLERANCE 1.1
/* At the greatest loss, units are this many times as large, and so is the tolerance in them. */
#define COARSEST_UNITS 3
#define COARSEST_TOLERANCE 3

static MienTracks *
make_tracks(const MienFrames *frames, const MienScene *scene)
{
  /* A whole number to a pixel keeps the pixel series sharp. */
  double units = fmax((double)LEAST_UNITS / frames->side, LEAST_UNITS_A_PIXEL);
  double side = frames->side * ceil(units / pow(COARSEST_UNITS, frames->loss));

  return mien_tracks_new(side, side / mien_scene_width(scene));
}

static gboolean
add_frame(MienTracks *tracks, const MienScene *scene, gboolean is_pinned, GError **error)
{
  mien_tracks_add_frame(tracks, scene, is_pinned);
  if (tracks->has_meshes)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "a bitmap, such as a color emoji, cannot move as vectors; write .webp");
  if (tracks->number_count > MIEN_MAX_TRACKED_NUMBERS)
    return mien_fail(error, MIEN_ERROR_LIMIT,
                     "the paths of all the frames are over the limit of %zu numbers; make the "
                     "animation shorter, or write .webp",
                     MIEN_MAX_TRACKED_NUMBERS);
  return TRUE;
}

gboolean
mien_keyframes_fit(MienKeyframes *keyframes, MienFrames *frames, GError **error)
{
  keyframes->still = frames->draw(frames, 0, error);
  if (!keyframes->still)
    return FALSE;

  g_autoptr(MienTracks) light = make_tracks(frames, keyframes->still->scene);
  g_autoptr(MienTracks) dark = make_tracks(frames, keyframes->still->scene);
  guint marker = 0;

  for (guint i = 0; i <= frames->count; i++) {
    g_autoptr(MienPicture) picture =
        i == 0 ? mien_picture_ref(keyframes->still) : frames->draw(frames, i, error);
    gboolean is_pinned = marker < frames->marker_count && frames->markers[marker].first == i;

    if (!picture || !add_frame(light, picture->scene, is_pinned, error) ||
        (picture->dark && !add_frame(dark, picture->dark, is_pinned, error)))
      return FALSE;
    marker += (guint)is_pinned;
  }

  double tolerance = TOLERANCE * pow(COARSEST_TOLERANCE, frames->loss);
  keyframes->light = mien_timeline_new(light, tolerance);
  keyframes->dark = dark->frame_count > 0 ? mien_timeline_new(dark, tolerance) : NULL;
  return TRUE;
}

void
mien_keyframes_clear(MienKeyframes *keyframes)
{
  g_clear_pointer(&keyframes->still, mien_picture_unref);
  g_clear_pointer(&keyframes->light, mien_timeline_free);
  g_clear_pointer(&keyframes->dark, mien_timeline_free);
}
