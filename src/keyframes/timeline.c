#include "keyframes/timeline.h"

#include "keyframes/fading-stroke.h"
#include "keyframes/jumps.h"
#include "keyframes/polyline.h"

/* Of 255, and of MIEN_WHOLE. */
static const MienTolerance COLOR_TOLERANCE = { 1.5, 0.25 };
static const MienTolerance OPACITY_TOLERANCE = { 8, 0.25 };

/* The error of a small part counts for less in a picture, so it may be up to this many times as
 * far out. It may also be later, in frames. */
#define LOOSEST 3
#define LARGE_PART 0.5
#define SMALL_PART 0.15
#define LARGE_PART_LAG 0.02
#define SMALL_PART_LAG 0.2

/* A path's layer, until it has its keyframes. */
typedef struct {
  MienKeyedLayer *layer;
  MienNodeTrack *track;
  double size; /* as a share of the side */
} Pending;

static MienSamples
samples_of(const MienNodeTrack *track, const float *first, guint width, guint stride)
{
  return (MienSamples){ mien_track_ticks(track), track->ticks->len, first, width, stride };
}

static void
add_sample(GArray *ticks, GArray *values, MienSampleTime tick, float value)
{
  g_array_append_val(ticks, tick);
  g_array_append_val(values, value);
}

static MienChannel
fit_opacity(const MienNodeTrack *track, guint last_frame)
{
  const MienSampleTime *own = mien_track_ticks(track);
  guint count = track->ticks->len;
  g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(MienSampleTime));
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));

  if (own[0].frame > 0)
    add_sample(ticks, values, (MienSampleTime){ 0, .holds = TRUE }, 0);
  for (guint i = 0; i < count; i++) {
    guint next = own[i].frame + 1;

    add_sample(ticks, values, own[i], mien_track_row(track, i)->opacity);
    if (next <= last_frame && (i + 1 == count || own[i + 1].frame > next))
      add_sample(ticks, values, (MienSampleTime){ next, .holds = TRUE }, 0);
  }
  return mien_channel_fit(
      (MienSamples){ (gpointer)ticks->data, ticks->len, (gpointer)values->data, 1, 1 },
      OPACITY_TOLERANCE);
}

static MienChannel
fit_pen(const MienLocalPath *path, MienTolerance tolerance)
{
  const MienNodeTrack *track = path->track;
  g_autofree float *pens = g_new(float, track->ticks->len);

  for (guint i = 0; i < track->ticks->len; i++)
    pens[i] =
        (float)(mien_track_row(track, i)->pen / mien_matrix_magnification(&path->to_scene[i]));
  return mien_channel_fit(samples_of(track, pens, 1, 1),
                          mien_tolerance_scale(tolerance, 0.5 / path->magnification));
}

/* The most that a color changes, of 255, over the whole of a gradient at its steepest. */
static double
measure_steepness(const MienNodeTrack *track)
{
  double steepest = 1;

  for (guint i = 0; i < track->ticks->len; i++) {
    const float *stop = mien_track_row(track, i)->stops;

    for (guint j = 1; j < track->form.stop_count; j++, stop += MIEN_STOP_WIDTH) {
      const float *next = stop + MIEN_STOP_WIDTH;

      for (int k = 1; k < MIEN_STOP_WIDTH; k++)
        steepest = MAX(steepest, fabsf(next[k] - stop[k]) * MIEN_WHOLE / MAX(next[0] - stop[0], 1));
    }
  }
  return steepest;
}

/* A gentle gradient can be far out of place before any color is. */
static MienChannel
fit_axis(const MienLocalPath *path, MienTolerance tolerance)
{
  const MienNodeTrack *track = path->track;
  guint count = track->ticks->len;
  g_autofree MienPoint *ends = g_new(MienPoint, 2 * (gsize)count);
  double length = 0;

  for (gsize i = 0; i < count; i++) {
    MienGradient gradient;
    const MienMatrix *m = &gradient.matrix;

    gradient.matrix = mien_matrix_then(mien_row_gradient(mien_track_row(track, (guint)i)),
                                       mien_matrix_invert(&path->to_scene[i]));
    ends[2 * i] = mien_point(m->x0, m->y0);
    ends[2 * i + 1] = track->form.ink == MIEN_INK_LINEAR
                          ? mien_gradient_end(&gradient)
                          : mien_point(m->x0 + mien_matrix_magnification(m), m->y0);
    length += mien_point_distance(ends[2 * i], ends[2 * i + 1]) / count;
  }
  tolerance.distance = fmax(tolerance.distance / path->magnification,
                            2 * COLOR_TOLERANCE.distance * length / measure_steepness(track));
  return mien_channel_fit(samples_of(track, &ends->x, 4, 4), tolerance);
}

static void
fit_path(MienTimeline *timeline, MienKeyedLayer *layer, MienNodeTrack *track,
         MienTolerance tolerance)
{
  MienBoneBinding binding = mien_skeleton_bind(timeline->skeleton, track, tolerance);
  MienSamples stops = samples_of(track, mien_track_row(track, 0)->stops,
                                 track->form.stop_count * MIEN_STOP_WIDTH, track->stride);

  layer->form = track->form;
  layer->bone = binding.bone;
  layer->verbs = g_memdup2(track->verbs, track->form.verb_count);
  layer->points = binding.points;
  layer->opacity = fit_opacity(track, timeline->last_frame);
  layer->stops = mien_channel_fit(stops, COLOR_TOLERANCE);
  layer->pen = fit_pen(&binding.path, tolerance);
  if (track->form.ink != MIEN_INK_FLAT)
    layer->axis = fit_axis(&binding.path, tolerance);
  mien_local_path_clear(&binding.path);
}

/* Sets a path's reach, and returns the most that it takes up at once. Its pen counts only for a
 * dot, so that a shape and its outline get the same keyframes, which then compress. */
static double
measure_path(MienKeyedLayer *layer, const MienNodeTrack *track)
{
  double most = 0;

  for (guint i = 0; i < track->ticks->len; i++) {
    MienBox box = mien_track_box(track, i);
    double pen = mien_track_row(track, i)->pen;

    layer->reach = mien_box_union(layer->reach, box);
    most = fmax(most, fmax((mien_box_width(box) + mien_box_height(box)) / 2 - pen, pen));
  }
  return most;
}

/* Others are likely to move with what is large and lasts. What reaches far past the picture is only
 * a frame round something else. */
static double
weigh(const Pending *path)
{
  return path->size > 2 ? 0 : path->size * path->track->ticks->len;
}

static MienTolerance
tolerance_for(const Pending *path, double distance)
{
  double smallness = mien_smoothstep(LARGE_PART, SMALL_PART, path->size);

  return (MienTolerance){ distance * mien_lerp(1, LOOSEST, smallness),
                          mien_lerp(LARGE_PART_LAG, SMALL_PART_LAG, smallness) };
}

static int
compare_weights(gconstpointer a, gconstpointer b)
{
  double first = weigh(a);
  double second = weigh(b);

  return (first < second) - (first > second);
}

static GPtrArray *make_layers(const MienTimeline *timeline, const GPtrArray *tracks,
                              GArray *pending);

static gboolean
is_opaque(const MienNodeTrack *track)
{
  for (guint i = 0; i < track->ticks->len; i++) {
    if (mien_track_row(track, i)->opacity < MIEN_WHOLE - 1)
      return FALSE;
  }
  return TRUE;
}

/* A group that does nothing to its children gives way to them. */
static void
add_group(const MienTimeline *timeline, GPtrArray *layers, MienKeyedLayer *layer,
          const MienNodeTrack *track, GArray *pending)
{
  layer->children = make_layers(timeline, track->children, pending);
  layer->reach = mien_layer_array_reach(layer->children);
  layer->matte = layer->children->len > 0 ? make_layers(timeline, track->matte, pending) : NULL;
  if (layer->matte && (layer->matte->len > 0 || !is_opaque(track))) {
    layer->opacity = fit_opacity(track, timeline->last_frame);
    g_ptr_array_add(layers, layer);
    return;
  }
  g_ptr_array_extend_and_steal(layers, g_steal_pointer(&layer->children));
  mien_layer_free(layer);
}

static GPtrArray *
make_layers(const MienTimeline *timeline, const GPtrArray *tracks, GArray *pending)
{
  GPtrArray *layers = mien_layer_array_new();

  for (guint i = 0; i < tracks->len; i++) {
    MienNodeTrack *track = tracks->pdata[i];
    MienKeyedLayer *layer = g_new0(MienKeyedLayer, 1);

    layer->form = track->form;
    layer->reach = MIEN_BOX_EMPTY;
    layer->first = mien_track_ticks(track)[0].frame;
    layer->end = mien_track_ticks(track)[track->ticks->len - 1].frame + 1;
    if (track->children) {
      add_group(timeline, layers, layer, track, pending);
      continue;
    }

    Pending path = { layer, track, measure_path(layer, track) / timeline->side };
    g_array_append_val(pending, path);
    g_ptr_array_add(layers, layer);
  }
  return layers;
}

MienTimeline *
mien_timeline_new(MienTracks *tracks, double tolerance)
{
  MienTimeline *timeline = g_new(MienTimeline, 1);
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));

  mien_tracks_find_jumps(tracks);
  *timeline = (MienTimeline){ NULL, tracks->side, tracks->frame_count - 1,
                              mien_skeleton_new(tracks->side, tolerance) };
  timeline->layers = make_layers(timeline, tracks->tracks, pending);
  g_array_sort(pending, compare_weights);
  for (guint i = 0; i < pending->len; i++) {
    const Pending *path = &g_array_index(pending, Pending, i);
    MienTolerance own = tolerance_for(path, tolerance);

    mien_track_smooth_polylines(path->track, own.distance / 2);
    fit_path(timeline, path->layer, path->track, own);
    mien_layer_replace_fading_stroke(path->layer);
  }
  return timeline;
}

void
mien_timeline_free(MienTimeline *timeline)
{
  g_ptr_array_unref(timeline->layers);
  mien_skeleton_free(timeline->skeleton);
  g_free(timeline);
}
