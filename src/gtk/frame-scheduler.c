#include "frame-scheduler.h"

#include "rest.h"

/* A wait shorter than this, in microseconds, is not worth leaving the frame clock for. */
#define SHORTEST_WAIT (20 * G_TIME_SPAN_MILLISECOND)
/* Up to this size in logical pixels, motion is too slight to need every frame. */
#define LARGEST_SMALL_SIZE 64
/* Small views take their frames on multiples of this, so that a window paints them together. */
#define BEAT (G_TIME_SPAN_SECOND / 30 + 1)
/* The eye follows no single one of so many moving characters. */
#define CROWD 16

struct MienGtkScheduler {
  MienCharacter *character; /* holds the scheduler */
  GPtrArray *views;

  GtkWidget *ticking_widget;
  guint tick, timeout;
  gint64 time, woken_at; /* on the timeline */
  gboolean has_started, is_snapping, is_in_crowd;
  gboolean is_directing; /* so the changes that it hears of are its own */
  GList link;            /* among all schedulers */
};

#define SCHEDULER_KEY "mien-gtk-scheduler"

/* One clock for all characters, since a stage needs that. It starts at 0 when first read. */
static struct {
  gboolean is_running, is_frozen;
  gint64 zero;   /* on the monotonic clock, while it runs */
  gint64 paused; /* its time, while it does not */
  GQueue schedulers;
  guint crowd; /* how many of them are moving on the beat */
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

static const MienGtkView *
view_at(const MienGtkScheduler *scheduler, guint index)
{
  return scheduler->views->pdata[index];
}

static gboolean
is_in_backdrop(const MienGtkView *view)
{
  return (gtk_widget_get_state_flags(view->widget) & GTK_STATE_FLAG_BACKDROP) != 0;
}

/* The least time between two of a view's frames: 0 for each of its window's, or MIEN_NEVER. */
static gint64
frame_interval(const MienGtkView *view)
{
  if (!view->widget || view->animation == MIEN_GTK_ANIMATION_MODE_NEVER)
    return MIEN_NEVER;
  if (view->animation == MIEN_GTK_ANIMATION_MODE_ALWAYS)
    return 0;
  if (view->is_large)
    return is_in_backdrop(view) ? BEAT : 0;

  gint64 beat = timeline.crowd < CROWD ? BEAT : 2 * BEAT;
  return is_in_backdrop(view) ? 2 * beat : beat;
}

/* What all of a character's views ask for together. */
typedef struct {
  GtkWidget *widget; /* the one in sight that wants the most frames, or NULL if none is in sight */
  gint64 interval;   /* of its frames */
  gboolean never_rests, is_large;
} Demand;

static Demand
demand_of(const MienGtkScheduler *scheduler)
{
  Demand demand = { .interval = MIEN_NEVER };

  for (guint i = 0; i < scheduler->views->len; i++) {
    const MienGtkView *view = view_at(scheduler, i);
    gint64 interval = frame_interval(view);

    if (!view->widget)
      continue;
    if (!demand.widget || interval < demand.interval) {
      demand.widget = view->widget;
      demand.interval = interval;
    }
    demand.never_rests |= view->animation == MIEN_GTK_ANIMATION_MODE_ALWAYS;
    demand.is_large |= view->is_large;
  }
  return demand;
}

static gboolean
is_seen(const MienGtkScheduler *scheduler)
{
  return demand_of(scheduler).widget != NULL;
}

static gboolean
is_animated(const MienGtkScheduler *scheduler)
{
  return demand_of(scheduler).interval != MIEN_NEVER &&
         !mien_character_get_reduced_motion(scheduler->character);
}

static gint64
frame_time(const MienGtkScheduler *scheduler)
{
  GtkWidget *widget = demand_of(scheduler).widget;
  GdkFrameClock *clock = widget ? gtk_widget_get_frame_clock(widget) : NULL;

  return time_at(clock ? gdk_frame_clock_get_frame_time(clock) : g_get_monotonic_time());
}

/* It goes backwards, since a paintable's handlers may drop views. */
static void
redraw_views(const MienGtkScheduler *scheduler)
{
  for (guint i = scheduler->views->len; i > 0; i = MIN(i - 1, scheduler->views->len)) {
    const MienGtkView *view = view_at(scheduler, i - 1);
    g_autoptr(GObject) owner = g_object_ref(view->owner);

    view->redraw(owner);
  }
}

static MienGtkSpell
current_spell(const MienGtkScheduler *scheduler)
{
  if (!is_animated(scheduler) || demand_of(scheduler).never_rests)
    return (MienGtkSpell){ FALSE, scheduler->woken_at, MIEN_NEVER };
  return mien_gtk_spell_at(scheduler->character, scheduler->woken_at, scheduler->time);
}

/* Tells the character whether to breathe, blink and rest. */
static void
direct(MienGtkScheduler *scheduler)
{
  MienCharacter *character = scheduler->character;
  Demand demand = demand_of(scheduler);
  gboolean is_idle = g_str_equal(mien_character_get_core_state(character), "idle");

  if (mien_character_get_gesture(character) || mien_character_is_saying(character))
    scheduler->woken_at = scheduler->time;

  gboolean rests = current_spell(scheduler).rests;
  scheduler->is_directing = TRUE;
  mien_character_set_breathing(character, demand.never_rests || !is_idle);
  mien_character_set_resting(character, rests);
  mien_character_set_blinks_at_rest(character, rests && demand.is_large);
  scheduler->is_directing = FALSE;
}

/* The character's handlers may drop its last view, and with that the character and its scheduler.
 */
#define HOLD_CHARACTER(scheduler)                                                                  \
  G_GNUC_UNUSED g_autoptr(MienCharacter) held_character = g_object_ref((scheduler)->character)

static void
advance(MienGtkScheduler *scheduler, gint64 time)
{
  HOLD_CHARACTER(scheduler);
  MienCharacter *character = scheduler->character;
  gboolean has_changed = FALSE;

  scheduler->time = MAX(scheduler->time, time);

  /* A spell starts at its own time, however late this frame is. */
  MienGtkSpell spell = current_spell(scheduler);
  if (scheduler->has_started && spell.rests != mien_character_get_resting(character)) {
    has_changed = mien_character_advance(character, spell.start);
    direct(scheduler);
  }
  scheduler->has_started = TRUE;
  has_changed |= mien_character_advance(character, time);
  direct(scheduler);
  if (has_changed)
    redraw_views(scheduler);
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

/* The widget may be NULL, for no ticks. */
static void
tick_with(MienGtkScheduler *scheduler, GtkWidget *widget)
{
  if (scheduler->ticking_widget == widget)
    return;
  if (scheduler->ticking_widget)
    gtk_widget_remove_tick_callback(scheduler->ticking_widget, scheduler->tick);
  scheduler->ticking_widget = widget;
  if (widget)
    scheduler->tick = gtk_widget_add_tick_callback(widget, on_tick, scheduler, NULL);
}

static gboolean
on_timeout(gpointer data)
{
  MienGtkScheduler *scheduler = data;

  scheduler->timeout = 0;
  if (is_animated(scheduler))
    tick_with(scheduler, demand_of(scheduler).widget);
  else
    advance(scheduler, time_at(g_get_monotonic_time()));
  return G_SOURCE_REMOVE;
}

/* The time is exact, so that all timeouts of one beat run before its frame. */
static void
wait_until(MienGtkScheduler *scheduler, gint64 time)
{
  g_autoptr(GSource) source = g_timeout_source_new(0);

  g_source_set_ready_time(source, MAX(timeline.zero + time, 0));
  g_source_set_callback(source, on_timeout, scheduler, NULL);
  scheduler->timeout = g_source_attach(source, NULL);
}

static void
set_in_crowd(MienGtkScheduler *scheduler, gboolean is_in_crowd)
{
  if (is_in_crowd != scheduler->is_in_crowd)
    timeline.crowd = is_in_crowd ? timeline.crowd + 1 : timeline.crowd - 1;
  scheduler->is_in_crowd = is_in_crowd;
}

/* When the character is to be advanced, or MIEN_NEVER. */
static gint64
next_due(const MienGtkScheduler *scheduler)
{
  if (timeline.is_frozen || !scheduler->has_started)
    return MIEN_NEVER;
  if (!is_animated(scheduler))
    return mien_character_get_next_deadline(scheduler->character);
  return MIN(mien_character_get_next_redraw(scheduler->character), current_spell(scheduler).end);
}

static void
schedule(MienGtkScheduler *scheduler)
{
  gint64 due = next_due(scheduler);
  Demand demand = demand_of(scheduler);
  gboolean takes_frames = is_animated(scheduler) && !timeline.is_frozen;
  gboolean is_on_beat = takes_frames && demand.interval > 0;
  gint64 now = takes_frames ? time_at(g_get_monotonic_time()) : 0;
  /* `is_snapping` is cleared by the next frame, so ask for one. */
  gboolean ticks =
      takes_frames && (scheduler->is_snapping || (!is_on_beat && due - now < SHORTEST_WAIT));

  g_clear_handle_id(&scheduler->timeout, g_source_remove);
  tick_with(scheduler, ticks ? demand.widget : NULL);
  set_in_crowd(scheduler, is_on_beat && due <= now);
  if (ticks || due >= MIEN_NEVER / 2)
    return;
  wait_until(scheduler, is_on_beat ? (MAX(due, now) / demand.interval + 1) * demand.interval : due);
}

/* A change starts at the character's time. After a wait that is stale, and would skip the blend. */
static void
on_changing(MienGtkScheduler *scheduler)
{
  if (scheduler->has_started && !scheduler->is_directing)
    advance(scheduler, frame_time(scheduler));
}

static void
on_changed(MienGtkScheduler *scheduler)
{
  HOLD_CHARACTER(scheduler);

  if (scheduler->is_directing)
    return;
  direct(scheduler);
  if (scheduler->has_started && (!is_seen(scheduler) || scheduler->is_snapping)) {
    scheduler->is_directing = TRUE;
    mien_character_end_transitions(scheduler->character);
    scheduler->is_directing = FALSE;
  }

  /* A character that nobody has seen stays a cheap still, unless it has something to end. */
  redraw_views(scheduler);
  if (scheduler->has_started)
    schedule(scheduler);
  else if (mien_character_get_next_deadline(scheduler->character) != MIEN_NEVER)
    advance(scheduler, frame_time(scheduler));
}

/* Setting a value again notifies nothing, so an app that polls its agents lets them rest. */
static void
on_notify(MienGtkScheduler *scheduler, GParamSpec *spec)
{
  static const char *const news[] = { "state", "emotion", "count", "look", "package", NULL };

  if (g_strv_contains(news, spec->name))
    scheduler->woken_at = scheduler->time;
}

static void
scheduler_free(MienGtkScheduler *scheduler)
{
  g_queue_unlink(&timeline.schedulers, &scheduler->link);
  g_clear_handle_id(&scheduler->timeout, g_source_remove);
  g_ptr_array_unref(scheduler->views);
  g_free(scheduler);
}

static MienGtkScheduler *
scheduler_of(MienCharacter *character)
{
  MienGtkScheduler *scheduler = g_object_get_data(G_OBJECT(character), SCHEDULER_KEY);

  if (scheduler)
    return scheduler;
  scheduler = g_new(MienGtkScheduler, 1);
  *scheduler = (MienGtkScheduler){ character, g_ptr_array_new(), .link.data = scheduler };
  g_queue_push_tail_link(&timeline.schedulers, &scheduler->link);
  g_object_set_data_full(G_OBJECT(character), SCHEDULER_KEY, scheduler,
                         (GDestroyNotify)scheduler_free);
  g_signal_connect_swapped(character, "changing", G_CALLBACK(on_changing), scheduler);
  g_signal_connect_swapped(character, "changed", G_CALLBACK(on_changed), scheduler);
  g_signal_connect_swapped(character, "notify", G_CALLBACK(on_notify), scheduler);
  return scheduler;
}

/* Views that are out of sight count only while all are. */
static gboolean
may_move(const MienGtkScheduler *scheduler)
{
  if (is_seen(scheduler))
    return demand_of(scheduler).interval != MIEN_NEVER;
  for (guint i = 0; i < scheduler->views->len; i++) {
    if (view_at(scheduler, i)->animation != MIEN_GTK_ANIMATION_MODE_NEVER)
      return TRUE;
  }
  return FALSE;
}

static void
on_views_changed(MienGtkScheduler *scheduler)
{
  HOLD_CHARACTER(scheduler);

  mien_character_set_reduced_motion(scheduler->character, !may_move(scheduler));
  if (is_seen(scheduler))
    advance(scheduler, frame_time(scheduler));
  else
    schedule(scheduler);
}

void
mien_gtk_view_join(MienGtkView *view, MienCharacter *character)
{
  view->scheduler = scheduler_of(character);
  g_ptr_array_add(view->scheduler->views, view);
  on_views_changed(view->scheduler);
}

void
mien_gtk_view_leave(MienGtkView *view)
{
  MienGtkScheduler *scheduler = g_steal_pointer(&view->scheduler);

  view->widget = NULL;
  g_ptr_array_remove(scheduler->views, view);
  tick_with(scheduler, NULL);
  if (is_seen(scheduler))
    on_views_changed(scheduler);
  else
    schedule(scheduler);
}

gpointer
mien_gtk_first_owner_of(MienCharacter *character)
{
  const MienGtkScheduler *scheduler = scheduler_of(character);

  for (guint i = 0; i < scheduler->views->len; i++) {
    if (view_at(scheduler, i)->widget)
      return view_at(scheduler, i)->owner;
  }
  return scheduler->views->len > 0 ? view_at(scheduler, 0)->owner : NULL;
}

GPtrArray *
mien_gtk_owners_of(MienCharacter *character)
{
  const MienGtkScheduler *scheduler = scheduler_of(character);
  GPtrArray *owners = g_ptr_array_new();

  for (guint i = 0; i < scheduler->views->len; i++)
    g_ptr_array_add(owners, view_at(scheduler, i)->owner);
  return owners;
}

void
mien_gtk_view_show(MienGtkView *view, GtkWidget *widget)
{
  MienGtkScheduler *scheduler = view->scheduler;
  gboolean comes_into_sight = widget && !is_seen(scheduler);

  if (view->widget == widget)
    return;
  view->widget = widget;
  tick_with(scheduler, NULL);
  if (comes_into_sight) {
    scheduler->is_snapping = TRUE;
    scheduler->woken_at = frame_time(scheduler);
  }
  if (widget)
    view->redraw(view->owner);
  on_views_changed(scheduler);
}

void
mien_gtk_view_set_animation(MienGtkView *view, MienGtkAnimationMode animation)
{
  if (view->animation == animation)
    return;
  view->animation = animation;
  if (view->widget)
    view->scheduler->woken_at = frame_time(view->scheduler);
  on_views_changed(view->scheduler);
}

void
mien_gtk_view_set_size(MienGtkView *view, double size)
{
  MienGtkScheduler *scheduler = view->scheduler;
  gboolean is_large = size > LARGEST_SMALL_SIZE;

  if (view->is_large == is_large)
    return;
  view->is_large = is_large;
  if (is_animated(scheduler) && !timeline.is_frozen)
    tick_with(scheduler, demand_of(scheduler).widget);
}

void
mien_gtk_view_snap(MienGtkView *view)
{
  view->scheduler->is_snapping = TRUE;
  schedule(view->scheduler);
}

void
mien_gtk_view_wake(MienGtkView *view)
{
  gint64 now = frame_time(view->scheduler);

  view->scheduler->woken_at = now;
  advance(view->scheduler, now);
}

static void
advance_all(void)
{
  g_autoptr(GPtrArray) characters = g_ptr_array_new_with_free_func(g_object_unref);

  /* Handlers may make and drop others meanwhile. */
  for (const GList *link = timeline.schedulers.head; link; link = link->next) {
    const MienGtkScheduler *scheduler = link->data;

    if (scheduler->has_started)
      g_ptr_array_add(characters, g_object_ref(scheduler->character));
  }
  for (guint i = 0; i < characters->len; i++) {
    MienGtkScheduler *scheduler = scheduler_of(characters->pdata[i]);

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
