#include "formats/keyframes.h"

#include "base/error.h"
#include "base/limit.h"
#include "raster/pixel-sink.h"

/* A file writes lengths as whole units. There are at least this many across, and to a pixel. */
#define LEAST_UNITS 1500
#define LEAST_UNITS_A_PIXEL 5
#define TOLERANCE 1.1
#define MEASURED_SIDE 96
#define USUAL_EDGES 5.2
#define FINEST 2.5
/* At the greatest loss, units are this many times as large, and so is the tolerance in them. */
#define COARSEST_UNITS 3
#define COARSEST_TOLERANCE 3

static int
premultiplied(const guint8 *pixel, int channel)
{
  return pixel[channel] * (channel < 3 ? pixel[3] : 255);
}

/* The length of a scene's edges at full contrast, in sides. */
static double
measure_edges(const MienScene *scene)
{
  g_autoptr(MienImage) image =
      mien_pixel_sink_render(scene, MEASURED_SIDE / mien_scene_width(scene), NULL);
  gint64 sum = 0;

  for (int y = 1; image && y < image->height; y++) {
    const guint8 *pixel = mien_image_pixel(image, 0, y);
    const guint8 *above = mien_image_pixel(image, 0, y - 1);

    for (int i = MIEN_PIXEL_BYTES; i < image->width * MIEN_PIXEL_BYTES; i++) {
      int channel = i % MIEN_PIXEL_BYTES;
      int here = premultiplied(pixel + i - channel, channel);

      sum += abs(here - premultiplied(pixel + i - channel - MIEN_PIXEL_BYTES, channel)) +
             abs(here - premultiplied(above + i - channel, channel));
    }
  }
  return (double)sum / (255 * 255 * MIEN_PIXEL_BYTES * MEASURED_SIDE);
}

/* A picture's error grows with its edges, and so does that of a player's own smoothing. So line art
 * gets finer units than a solid body. */
static MienTracks *
make_tracks(const MienFrames *frames, const MienScene *scene)
{
  double fineness = mien_clamp(pow(measure_edges(scene) / USUAL_EDGES, 1.5), 1, FINEST);
  double units = fmax(LEAST_UNITS * fineness / frames->side, LEAST_UNITS_A_PIXEL);
  /* A whole number to a pixel keeps the pixel series sharp. */
  double side = frames->side * ceil(units / pow(COARSEST_UNITS, frames->loss));

  return mien_tracks_new(side, side / mien_scene_width(scene));
}

static gboolean
add_frame(MienTracks *tracks, const MienScene *scene, guint count, gboolean is_pinned,
          GError **error)
{
  mien_tracks_add_frame(tracks, scene, is_pinned);
  if (tracks->has_meshes)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "a bitmap, such as a color emoji, cannot move as vectors; write .webp");
  /* The frames so far stand for the rest, so that most refusals come at the first. */
  if (tracks->number_count / tracks->frame_count * count > MIEN_MAX_TRACKED_NUMBERS)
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
  g_autoptr(MienTracks) dark =
      keyframes->still->dark ? make_tracks(frames, keyframes->still->dark) : NULL;
  guint marker = 0;

  for (guint i = 0; i <= frames->count; i++) {
    g_autoptr(MienPicture) picture =
        i == 0 ? mien_picture_ref(keyframes->still) : frames->draw(frames, i, error);
    gboolean is_pinned = marker < frames->marker_count && frames->markers[marker].first == i;

    if (!picture || !add_frame(light, picture->scene, frames->count, is_pinned, error) ||
        (dark && !add_frame(dark, picture->dark, frames->count, is_pinned, error)))
      return FALSE;
    marker += (guint)is_pinned;
  }

  double tolerance = TOLERANCE * pow(COARSEST_TOLERANCE, frames->loss);
  keyframes->light = mien_timeline_new(light, tolerance);
  keyframes->dark = dark ? mien_timeline_new(dark, tolerance) : NULL;
  return TRUE;
}

void
mien_keyframes_clear(MienKeyframes *keyframes)
{
  g_clear_pointer(&keyframes->still, mien_picture_unref);
  g_clear_pointer(&keyframes->light, mien_timeline_free);
  g_clear_pointer(&keyframes->dark, mien_timeline_free);
}
