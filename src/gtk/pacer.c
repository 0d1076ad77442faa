#include "pacer.h"

/* A rest shorter than this, in microseconds, is not worth leaving the frame clock for. */
#define SHORTEST_REST (20 * G_TIME_SPAN_MILLISECOND)

static void schedule(MienGtkPacer *pacer);

static void
advance(MienGtkPacer *pacer)
{
  if (mien_character_advance(pacer->character, gdk_frame_clock_get_frame_time(pacer->clock)))
    gtk_widget_queue_draw(pacer->widget);
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MienGtkPacer *pacer = data;

  pacer->is_snapping = FALSE;
  advance(pacer);
  schedule(pacer);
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
on_rest_over(gpointer data)
{
  MienGtkPacer *pacer = data;

  pacer->timeout = 0;
  set_ticking(pacer, TRUE);
  return G_SOURCE_REMOVE;
}

/* Microseconds until a frame is due, or MIEN_NEVER. */
static gint64
rest_length(MienGtkPacer *pacer)
{
  if (!pacer->clock || mien_character_get_reduced_motion(pacer->character))
    return MIEN_NEVER;
  /* It takes a frame to end the snap. */
  if (pacer->is_snapping)
    return 0;

  gint64 due = mien_character_get_next_redraw(pacer->character);

  return due == MIEN_NEVER ? MIEN_NEVER : due - gdk_frame_clock_get_frame_time(pacer->clock);
}

static void
schedule(MienGtkPacer *pacer)
{
  gint64 rest = rest_length(pacer);

  g_clear_handle_id(&pacer->timeout, g_source_remove);
  set_ticking(pacer, rest < SHORTEST_REST);
  if (!pacer->tick && rest != MIEN_NEVER) {
    guint milliseconds = (guint)MIN(rest / G_TIME_SPAN_MILLISECOND, G_MAXUINT);

    pacer->timeout = g_timeout_add(milliseconds, on_rest_over, pacer);
  }
}

void
mien_gtk_pacer_start(MienGtkPacer *pacer)
{
  pacer->clock = gtk_widget_get_frame_clock(pacer->widget);
  mien_gtk_pacer_begin_change(pacer);
  mien_gtk_pacer_snap(pacer);
  mien_gtk_pacer_end_change(pacer);
}

void
mien_gtk_pacer_stop(MienGtkPacer *pacer)
{
  pacer->clock = NULL;
  schedule(pacer);
}

/* Setters act at the character's time, which after a rest is so old that a blend would be over. */
void
mien_gtk_pacer_begin_change(MienGtkPacer *pacer)
{
  if (pacer->clock)
    advance(pacer);
}

void
mien_gtk_pacer_end_change(MienGtkPacer *pacer)
{
  if (pacer->is_snapping || !pacer->clock)
    mien_character_settle(pacer->character);
  gtk_widget_queue_draw(pacer->widget);
  schedule(pacer);
}

void
mien_gtk_pacer_snap(MienGtkPacer *pacer)
{
  pacer->is_snapping = TRUE;
}
