#include "frame-scheduler.h"

/* A wait shorter than this, in microseconds, is not worth leaving the frame clock for. */
#define SHORTEST_WAIT (20 * G_TIME_SPAN_MILLISECOND)

/* One clock for all characters, since a stage needs that. It starts at 0 when first read. */
static struct {
  gboolean is_running, is_frozen;
  gint64 zero;   /* on the monotonic clock, while it runs */
  gint64 paused; /* its time, while it does not */
  GQueue schedulers;
} timeline;

static void schedule(MienGtkScheduler *scheduler);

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
frame_time(const MienGtkScheduler *scheduler)
{
  GdkFrameClock *clock = scheduler->widget ? gtk_widget_get_frame_clock(scheduler->widget) : NULL;

  return time_at(clock ? gdk_frame_clock_get_frame_time(clock) : g_get_monotonic_time());
}

/* The character's handlers may drop the owner, so the scheduler is not to be used after this. */
static void
advance(MienGtkScheduler *scheduler, gint64 time)
{
  g_autoptr(GObject) owner = g_object_ref(scheduler->owner);

  scheduler->has_started = TRUE;
  if (mien_character_advance(scheduler->character, time))
    scheduler->redraw(owner);
  schedule(scheduler);
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MienGtkScheduler *scheduler = data;

  scheduler->is_snapping = FALSE;
  advance(scheduler, time_at(gdk_frame_clock_get_frame_time(clock)));
  return G_SOURCE_CONTINUE;
}

static void
set_ticking(MienGtkScheduler *scheduler, gboolean ticking)
{
  if (ticking && !scheduler->tick) {
    scheduler->tick = gtk_widget_add_tick_callback(scheduler->widget, on_tick, scheduler, NULL);
  } else if (!ticking && scheduler->tick) {
    gtk_widget_remove_tick_callback(scheduler->widget, scheduler->tick);
    scheduler->tick = 0;
  }
}

static gboolean
is_animated(const MienGtkScheduler *scheduler)
{
  return scheduler->widget && !mien_character_get_reduced_motion(scheduler->character);
}

static gboolean
on_timeout(gpointer data)
{
  MienGtkScheduler *scheduler = data;

  scheduler->timeout = 0;
  if (is_animated(scheduler))
    set_ticking(scheduler, TRUE);
  else
    advance(scheduler, time_at(g_get_monotonic_time()));
  return G_SOURCE_REMOVE;
}

/* Microseconds until the character is to be advanced, or MIEN_NEVER. */
static gint64
time_until_due(MienGtkScheduler *scheduler)
{
  gint64 due;

  if (timeline.is_frozen)
    return MIEN_NEVER;
  if (!is_animated(scheduler)) {
    due = mien_character_get_next_deadline(scheduler->character);
    return due == MIEN_NEVER ? due : due - time_at(g_get_monotonic_time());
  }
  /* `is_snapping` is cleared by the next frame, so ask for one. */
  due = scheduler->is_snapping ? 0 : mien_character_get_next_redraw(scheduler->character);
  return due == MIEN_NEVER ? due : due - frame_time(scheduler);
}

static void
schedule(MienGtkScheduler *scheduler)
{
  gint64 delay = time_until_due(scheduler);

  g_clear_handle_id(&scheduler->timeout, g_source_remove);
  set_ticking(scheduler, is_animated(scheduler) && delay < SHORTEST_WAIT);
  if (scheduler->tick || delay == MIEN_NEVER)
    return;

  /* Rounded up, since waking too early would cost a second wake-up. */
  gint64 milliseconds = MAX(delay, 0) / G_TIME_SPAN_MILLISECOND + 1;
  scheduler->timeout = g_timeout_add((guint)MIN(milliseconds, G_MAXUINT), on_timeout, scheduler);
}

/* A change starts at the character's time. After a wait that is stale, and would skip the blend. */
static void
on_changing(MienGtkScheduler *scheduler)
{
  if (scheduler->has_started && !scheduler->is_ending_transitions)
    advance(scheduler, frame_time(scheduler));
}

static void
on_changed(MienGtkScheduler *scheduler)
{
  g_autoptr(GObject) owner = g_object_ref(scheduler->owner);

  if (scheduler->is_ending_transitions)
    return;
  if (scheduler->has_started && (!scheduler->widget || scheduler->is_snapping)) {
    scheduler->is_ending_transitions = TRUE;
    mien_character_end_transitions(scheduler->character);
    scheduler->is_ending_transitions = FALSE;
  }

  /* A character that nobody has seen stays a cheap still, unless it has something to end. */
  scheduler->redraw(owner);
  if (scheduler->has_started)
    schedule(scheduler);
  else if (mien_character_get_next_deadline(scheduler->character) != MIEN_NEVER)
    advance(scheduler, frame_time(scheduler));
}

void
mien_gtk_scheduler_init(MienGtkScheduler *scheduler, gpointer owner, MienCharacter *character,
                        MienGtkOwnerFunc redraw)
{
  *scheduler = (MienGtkScheduler){ owner, character, redraw, .link.data = scheduler };
  g_queue_push_tail_link(&timeline.schedulers, &scheduler->link);
  g_signal_connect_swapped(character, "changing", G_CALLBACK(on_changing), scheduler);
  g_signal_connect_swapped(character, "changed", G_CALLBACK(on_changed), scheduler);
}

void
mien_gtk_scheduler_clear(MienGtkScheduler *scheduler)
{
  g_signal_handlers_disconnect_by_data(scheduler->character, scheduler);
  g_queue_unlink(&timeline.schedulers, &scheduler->link);
  g_clear_handle_id(&scheduler->timeout, g_source_remove);
  set_ticking(scheduler, FALSE);
}

void
mien_gtk_scheduler_show(MienGtkScheduler *scheduler, GtkWidget *widget)
{
  if (scheduler->widget == widget)
    return;
  set_ticking(scheduler, FALSE);
  scheduler->widget = widget;
  if (widget) {
    scheduler->redraw(scheduler->owner);
    advance(scheduler, frame_time(scheduler));
  } else {
    schedule(scheduler);
  }
}

void
mien_gtk_scheduler_snap(MienGtkScheduler *scheduler)
{
  scheduler->is_snapping = TRUE;
  if (scheduler->has_started)
    schedule(scheduler);
}

static void
advance_all(void)
{
  g_autoptr(GPtrArray) owners = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) schedulers = g_ptr_array_new();

  /* Handlers may make and drop others meanwhile. */
  for (const GList *link = timeline.schedulers.head; link; link = link->next) {
    MienGtkScheduler *scheduler = link->data;

    if (scheduler->has_started) {
      g_ptr_array_add(owners, g_object_ref(scheduler->owner));
      g_ptr_array_add(schedulers, scheduler);
    }
  }
  for (guint i = 0; i < schedulers->len; i++) {
    MienGtkScheduler *scheduler = schedulers->pdata[i];

    scheduler->is_snapping = FALSE;
    advance(scheduler, frame_time(scheduler));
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
