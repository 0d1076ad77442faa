#include "motion/lip-sync.h"

#include "base/maths.h"

#define WINDOW_SECONDS 0.02
/* After this many time constants the mouth has arrived. */
#define TIME_CONSTANTS 9
/* Models write many times faster than anyone speaks, so most of a reply is never mouthed. */
#define LONGEST_TEXT_BACKLOG 0.8
/* Lips close between syllables faster than the level of a voice falls. */
#define SHAPE_RELEASE_SHARE 0.45

static const MienViseme SHUT = { 0, 0 };

/* From `time` the mouth goes from `from` to `target`, exponentially. */
typedef struct {
  double time;
  MienViseme from, target;
  double time_constant;
} Step;

typedef enum {
  SOURCE_TEXT,
  SOURCE_VISEMES,
  SOURCE_AUDIO,
  SOURCE_PREFERRED_VISEMES,
} Source;

struct MienLipSync {
  GArray *steps;
  Source source;
  gboolean follows_consonant;
  /* Where the queue ends, and the window of audio that is being filled there. */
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

MienViseme
mien_lip_sync_value(const MienLipSync *sync, double now)
{
  guint begun = count_begun(sync, now);

  if (begun == 0)
    return SHUT;

  const Step *step = &g_array_index(sync->steps, Step, begun - 1);
  double left = has_arrived(step, now) ? 0 : exp((step->time - now) / step->time_constant);
  return (MienViseme){ mien_lerp(step->target.open, step->from.open, left),
                       mien_lerp(step->target.spread, step->from.spread, left) };
}

/* Replaces every step from a time on. */
static void
aim_at(MienLipSync *sync, MienViseme target, double attack, double release, double time)
{
  Step step = { time, mien_lip_sync_value(sync, time), target, 0 };
  guint kept = count_begun(sync, time);

  step.time_constant = step.target.open > step.from.open ? attack : release;
  if (kept > 0 && g_array_index(sync->steps, Step, kept - 1).time == time)
    kept--;
  g_array_set_size(sync->steps, kept);
  g_array_append_val(sync->steps, step);
}

static void
aim(MienLipSync *sync, const MienLipTuning *tuning, double level, double time)
{
  double open = pow(mien_clamp((level - tuning->gate) * tuning->gain, 0, 1), tuning->curve);

  aim_at(sync, (MienViseme){ level > tuning->gate ? open : 0, 0 }, tuning->attack, tuning->release,
         time);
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

/* Returns whether the source is followed. A better one drops what waits. */
static gboolean
listen_to(MienLipSync *sync, Source source, double now)
{
  if (source > sync->source) {
    sync->source = source;
    start_window(sync, -HUGE_VAL);
  }
  forget_the_past(sync, now);
  return source == sync->source;
}

void
mien_lip_sync_stop(MienLipSync *sync, const MienLipTuning *tuning, double now)
{
  sync->source = SOURCE_TEXT;
  start_window(sync, -HUGE_VAL);
  aim(sync, tuning, 0, now);
}

static void
queue_shape(MienLipSync *sync, const MienLipTuning *tuning, MienViseme viseme, double seconds,
            double now)
{
  double start = fmax(sync->window_start, now + tuning->delay);
  double release = SHAPE_RELEASE_SHARE * tuning->release;

  aim_at(sync, viseme, tuning->attack, release, start);
  start_window(sync, start + seconds);
  /* The mouth shuts then, unless more comes in time. */
  aim_at(sync, SHUT, tuning->attack, release, sync->window_start);
}

void
mien_lip_sync_add_viseme(MienLipSync *sync, const MienLipTuning *tuning, MienViseme viseme,
                         double seconds, double now)
{
  if (listen_to(sync, tuning->prefers_visemes ? SOURCE_PREFERRED_VISEMES : SOURCE_VISEMES, now))
    queue_shape(sync, tuning, viseme, seconds, now);
}

void
mien_lip_sync_add_text(MienLipSync *sync, const MienLipTuning *tuning, const char *text, double now)
{
  if (!listen_to(sync, SOURCE_TEXT, now))
    return;

  for (; *text && sync->window_start - tuning->delay < now + LONGEST_TEXT_BACKLOG;
       text = g_utf8_next_char(text)) {
    MienSound sounds[MIEN_MOST_SOUNDS];
    guint count = mien_sounds_of(g_utf8_get_char(text), sounds);

    for (const MienSound *sound = sounds; sound < sounds + count; sound++) {
      /* A run of consonants and spaces is one movement, and a shut mouth has no need to pause. */
      gboolean is_waiting = sync->window_start > now + tuning->delay;
      gboolean is_idle =
          is_waiting ? sound->is_quick && sync->follows_consonant : sound->viseme.open == 0;

      if (!is_idle)
        queue_shape(sync, tuning, sound->viseme, sound->seconds, now);
      sync->follows_consonant = sound->is_quick;
    }
  }
}

void
mien_lip_sync_set_level(MienLipSync *sync, const MienLipTuning *tuning, double level, double now)
{
  if (!listen_to(sync, SOURCE_AUDIO, now))
    return;
  start_window(sync, -HUGE_VAL);
  aim(sync, tuning, level, now + tuning->delay);
}

void
mien_lip_sync_add_audio(MienLipSync *sync, const MienLipTuning *tuning, const float *samples,
                        gsize count, guint channels, guint rate, double now)
{
  double frames = fmax(round(rate * WINDOW_SECONDS), 1);

  if (!listen_to(sync, SOURCE_AUDIO, now))
    return;

  double filled = (double)sync->sample_count / channels / rate;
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
          g_array_index(sync->steps, Step, sync->steps->len - 1).target.open <= 0);
}

double
mien_lip_sync_backlog(const MienLipSync *sync, double now)
{
  return fmax(sync->window_start - now, 0);
}
