#include "pacer.h"

/* A rest shorter than this, in microseconds, is not worth leaving the frame clock for. */
#define SHORTEST_REST (20 * G_TIME_SPAN_MILLISECOND)

/* All characters keep one time, as a stage needs. It starts at 0 when it is first read. */
static struct {
  gboolean is_running, is_frozen;
  gint64 zero;   /* on the monotonic clock, while it runs */
  gint64 paused; /* its time, while it does not */
  GQueue pacers;
} timeline;

static void schedule(MienGtkPacer *pacer);

static gint64
time_at(gint64 monotonic)
{
  if (timeline.is_frozen)
    return timeline.paused;
  if (!timeline.is_running) {
    timeline.zero = monotonic - timeline.paused;
    timeline.is_running = TRUE;
  }
  return MAX(monotonic - timeline.zero, 0);
}

static gint64
frame_time(const MienGtkPacer *pacer)
{
  GdkFrameClock *clock = pacer->widget ? gtk_widget_get_frame_clock(pacer->widget) : NULL;

  return time_at(clock ? gdk_frame_clock_get_frame_time(clock) : g_get_monotonic_time());
}

/* The character's handlers may drop the owner, so the pacer is not to be used after this. */
static void
advance(MienGtkPacer *pacer, gint64 time)
{
  g_autoptr(GObject) owner = g_object_ref(pacer->owner);

  pacer->has_started = TRUE;
  if (mien_character_advance(pacer->character, time))
    pacer->redraw(owner);
  schedule(pacer);
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MienGtkPacer *pacer = data;

  pacer->is_snapping = FALSE;
  advance(pacer, time_at(gdk_frame_clock_get_frame_time(clock)));
  return G_SOURCE_CONTINUE;
}

static void
set_ticking(MienGtkPacer *pacer, gboolean ticking)
{
  if (ticking && !pacer->tick) {
    pacer->tick = gtk_widget_add_tick_callback(pacer->widget, on_tick, pacer, NULL);
  } else if (!ticking && pacer->tick) {
    gtk_widget_remove_tick_callback(pacer->widget, pacer->tick);
    pacer->tick = 0;
  }
}

static gboolean
is_animated(const MienGtkPacer *pacer)
{
  return pacer->widget && !mien_character_get_reduced_motion(pacer->character);
}

static gboolean
on_rest_over(gpointer data)
{
  MienGtkPacer *pacer = data;

  pacer->timeout = 0;
  if (is_animated(pacer))
    set_ticking(pacer, TRUE);
  else
    advance(pacer, time_at(g_get_monotonic_time()));
  return G_SOURCE_REMOVE;
}

/* Microseconds until the character is to be advanced, or MIEN_NEVER. */
static gint64
rest_length(MienGtkPacer *pacer)
{
  gint64 due;

  if (timeline.is_frozen)
    return MIEN_NEVER;
  if (!is_animated(pacer)) {
    due = mien_character_get_next_deadline(pacer->character);
    return due == MIEN_NEVER ? due : due - time_at(g_get_monotonic_time());
  }
  /* It takes a frame to end a snap. */
  due = pacer->is_snapping ? 0 : mien_character_get_next_redraw(pacer->character);
  return due == MIEN_NEVER ? due : due - frame_time(pacer);
}

static void
schedule(MienGtkPacer *pacer)
{
  gint64 rest = rest_length(pacer);

  g_clear_handle_id(&pacer->timeout, g_source_remove);
  set_ticking(pacer, is_animated(pacer) && rest < SHORTEST_REST);
  if (pacer->tick || rest == MIEN_NEVER)
    return;

  /* Rounded up, since waking too early would cost a second wake-up. */
  gint64 milliseconds = MAX(rest, 0) / G_TIME_SPAN_MILLISECOND + 1;
  pacer->timeout = g_timeout_add((guint)MIN(milliseconds, G_MAXUINT), on_rest_over, pacer);
}

/* Changes start at the character's time, which after a rest is so old that a blend would be over.
 */
static void
on_changing(MienGtkPacer *pacer)
{
  if (pacer->has_started && !pacer->is_ending_transitions)
    advance(pacer, frame_time(pacer));
}

static void
on_changed(MienGtkPacer *pacer)
{
  g_autoptr(GObject) owner = g_object_ref(pacer->owner);

  if (pacer->is_ending_transitions)
    return;
  if (pacer->has_started && (!pacer->widget || pacer->is_snapping)) {
    pacer->is_ending_transitions = TRUE;
    mien_character_end_transitions(pacer->character);
    pacer->is_ending_transitions = FALSE;
  }

  /* A character that nobody has seen stays a cheap still, unless it has something to end. */
  pacer->redraw(owner);
  if (pacer->has_started)
    schedule(pacer);
  else if (mien_character_get_next_deadline(pacer->character) != MIEN_NEVER)
    advance(pacer, frame_time(pacer));
}

void
mien_gtk_pacer_init(MienGtkPacer *pacer, gpointer owner, MienCharacter *character,
                    MienGtkOwnerFunc redraw)
{
  *pacer = (MienGtkPacer){ owner, character, redraw, .link.data = pacer };
  g_queue_push_tail_link(&timeline.pacers, &pacer->link);
  g_signal_connect_swapped(character, "changing", G_CALLBACK(on_changing), pacer);
  g_signal_connect_swapped(character, "changed", G_CALLBACK(on_changed), pacer);
}

void
mien_gtk_pacer_clear(MienGtkPacer *pacer)
{
  g_signal_handlers_disconnect_by_data(pacer->character, pacer);
  g_queue_unlink(&timeline.pacers, &pacer->link);
  g_clear_handle_id(&pacer->timeout, g_source_remove);
  set_ticking(pacer, FALSE);
}

void
mien_gtk_pacer_show(MienGtkPacer *pacer, GtkWidget *widget)
{
  if (pacer->widget == widget)
    return;
  set_ticking(pacer, FALSE);
  pacer->widget = widget;
  if (widget) {
    pacer->redraw(pacer->owner);
    advance(pacer, frame_time(pacer));
  } else {
    schedule(pacer);
  }
}

void
mien_gtk_pacer_snap(MienGtkPacer *pacer)
{
  pacer->is_snapping = TRUE;
  if (pacer->has_started)
    schedule(pacer);
}

static void
advance_all(void)
{
  g_autoptr(GPtrArray) owners = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) pacers = g_ptr_array_new();

  /* Handlers may make and drop others meanwhile. */
  for (const GList *link = timeline.pacers.head; link; link = link->next) {
    MienGtkPacer *pacer = link->data;

    if (pacer->has_started) {
      g_ptr_array_add(owners, g_object_ref(pacer->owner));
      g_ptr_array_add(pacers, pacer);
    }
  }
  for (guint i = 0; i < pacers->len; i++) {
    MienGtkPacer *pacer = pacers->pdata[i];

    pacer->is_snapping = FALSE;
    advance(pacer, frame_time(pacer));
  }
}

/**
 * mien_gtk_freeze_clock:
 *
 * Stops time for every avatar, for screenshots and golden tests. If this comes before the first
 * avatar is shown, frames depend on [func@step_clock] alone. Main thread only.
 */
void
mien_gtk_freeze_clock(void)
{
  if (timeline.is_running)
    timeline.paused = time_at(g_get_monotonic_time());
  timeline.is_running = FALSE;
  timeline.is_frozen = TRUE;
  advance_all();
}

/**
 * mien_gtk_step_clock:
 * @duration: microseconds, 0 or more
 *
 * Moves the frozen clock on, as one frame. Main thread only.
 */
void
mien_gtk_step_clock(gint64 duration)
{
  g_return_if_fail(timeline.is_frozen);
  g_return_if_fail(duration >= 0 && duration < MIEN_NEVER / 2 - timeline.paused);

  timeline.paused += duration;
  advance_all();
}

/**
 * mien_gtk_thaw_clock:
 *
 * Lets time go on from where it was frozen. Main thread only.
 */
void
mien_gtk_thaw_clock(void)
{
  timeline.is_frozen = FALSE;
  advance_all();
}
