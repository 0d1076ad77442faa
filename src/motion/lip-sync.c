#include "motion/lip-sync.h"

#include "base/maths.h"

#define WINDOW_SECONDS 0.02
/* After this many time constants the mouth has arrived. */
#define TIME_CONSTANTS 9

/* From `time` the mouth goes from `from` to `target`, exponentially. */
typedef struct {
  double time, from, target, time_constant;
} Step;

struct MienLipSync {
  GArray *steps;
  /* The window of audio that is being filled. */
  double window_start;
  double square_sum;
  guint sample_count;
};

MienLipSync *
mien_lip_sync_new(void)
{
  MienLipSync *sync = g_new0(MienLipSync, 1);

  sync->steps = g_array_new(FALSE, FALSE, sizeof(Step));
  sync->window_start = -HUGE_VAL;
  return sync;
}

void
mien_lip_sync_free(MienLipSync *sync)
{
  g_array_unref(sync->steps);
  g_free(sync);
}

/* How many steps have begun by a time. */
static guint
count_begun(const MienLipSync *sync, double time)
{
  guint low = 0;
  guint high = sync->steps->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index(sync->steps, Step, middle).time > time)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static gboolean
has_arrived(const Step *step, double now)
{
  return now >= step->time + TIME_CONSTANTS * step->time_constant;
}

double
mien_lip_sync_value(const MienLipSync *sync, double now)
{
  guint begun = count_begun(sync, now);

  if (begun == 0)
    return 0;

  const Step *step = &g_array_index(sync->steps, Step, begun - 1);
  if (has_arrived(step, now))
    return step->target;
  return mien_lerp(step->target, step->from, exp((step->time - now) / step->time_constant));
}

/* Replaces every step from a time on. */
static void
aim(MienLipSync *sync, const MienLipTuning *tuning, double level, double time)
{
  double target = pow(mien_clamp((level - tuning->gate) * tuning->gain, 0, 1), tuning->curve);
  Step step = { time, mien_lip_sync_value(sync, time), level > tuning->gate ? target : 0, 0 };
  guint kept = count_begun(sync, time);

  step.time_constant = step.target > step.from ? tuning->attack : tuning->release;
  if (kept > 0 && g_array_index(sync->steps, Step, kept - 1).time == time)
    kept--;
  g_array_set_size(sync->steps, kept);
  g_array_append_val(sync->steps, step);
}

static void
forget_the_past(MienLipSync *sync, double now)
{
  guint begun = count_begun(sync, now);

  if (begun > 1)
    g_array_remove_range(sync->steps, 0, begun - 1);
}

static void
start_window(MienLipSync *sync, double time)
{
  sync->window_start = time;
  sync->square_sum = 0;
  sync->sample_count = 0;
}

void
mien_lip_sync_set_level(MienLipSync *sync, const MienLipTuning *tuning, double level, double now)
{
  forget_the_past(sync, now);
  start_window(sync, -HUGE_VAL);
  aim(sync, tuning, level, now + tuning->delay);
}

void
mien_lip_sync_add_audio(MienLipSync *sync, const MienLipTuning *tuning, const float *samples,
                        gsize count, guint channels, guint rate, double now)
{
  double frames = fmax(round(rate * WINDOW_SECONDS), 1);
  double filled = (double)sync->sample_count / channels / rate;

  forget_the_past(sync, now);
  if (sync->window_start + filled < now + tuning->delay - 1e-9)
    start_window(sync, now + tuning->delay);

  for (gsize i = 0; i < count; i++) {
    double sample = isfinite(samples[i]) ? mien_clamp(samples[i], -1, 1) : 0;

    sync->square_sum += sample * sample;
    if (++sync->sample_count >= frames * channels) {
      aim(sync, tuning, sqrt(sync->square_sum / sync->sample_count), sync->window_start);
      start_window(sync, sync->window_start + frames / rate);
    }
  }
  /* The mouth shuts when the audio ends, unless more comes in time. */
  aim(sync, tuning, 0, sync->window_start);
}

gboolean
mien_lip_sync_is_moving(const MienLipSync *sync, double now)
{
  return sync->steps->len > 0 &&
         !has_arrived(&g_array_index(sync->steps, Step, sync->steps->len - 1), now);
}

gboolean
mien_lip_sync_is_silent(const MienLipSync *sync, double now)
{
  return mien_lip_sync_backlog(sync, now) <= 0 &&
         (sync->steps->len == 0 ||
          g_array_index(sync->steps, Step, sync->steps->len - 1).target <= 0);
}

double
mien_lip_sync_backlog(const MienLipSync *sync, double now)
{
  return fmax(sync->window_start - now, 0);
}
