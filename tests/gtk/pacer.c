/* An avatar always breathes, so these tests of resting drive a character that does not. */
#include "gtk/pacer.h"

#include "window.h"

static MienGtkPacer pacer;

static void
start_resting(void)
{
  window_init_gtk();
  pacer = (MienGtkPacer){ .widget = gtk_label_new("Host"), .character = mien_character_new(NULL) };
  mien_character_set_breathing(pacer.character, FALSE);
  window_show(pacer.widget);
  mien_gtk_pacer_start(&pacer);
  wait_until(pacer.timeout != 0);
}

TestSuite(pacer, .init = start_resting);

Test(pacer, rests_without_a_tick_and_wakes_by_itself)
{
  cr_assert_not(window_is_ticking(pacer.widget));
  wait_until(window_is_ticking(pacer.widget));
  cr_assert_eq(pacer.timeout, 0);
}

Test(pacer, a_change_ends_the_rest_and_starts_from_now)
{
  gint64 now = gdk_frame_clock_get_frame_time(pacer.clock);

  wait_until(gdk_frame_clock_get_frame_time(pacer.clock) > now);
  mien_gtk_pacer_begin_change(&pacer);
  support_direct(pacer.character, "state=thinking");
  mien_gtk_pacer_end_change(&pacer);
  cr_assert(window_is_ticking(pacer.widget));
  cr_assert_gt(mien_character_get_next_redraw(pacer.character), now);
}

Test(pacer, stopping_removes_the_timeout)
{
  guint timeout = pacer.timeout;

  mien_gtk_pacer_stop(&pacer);
  cr_assert_null(g_main_context_find_source_by_id(NULL, timeout));
  cr_assert_not(window_is_ticking(pacer.widget));
}
