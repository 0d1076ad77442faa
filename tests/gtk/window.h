/* Real windows, and what can be seen of a widget in one. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#include "support/support.h"

/* Runs the main loop until a condition holds. The limit is only there to end a failing test. */
#define wait_until(condition)                                                                      \
  do {                                                                                             \
    gint64 limit = g_get_monotonic_time() + 60 * SECOND;                                           \
    while (!(condition)) {                                                                         \
      cr_assert(g_get_monotonic_time() < limit, "Never true: %s", #condition);                     \
      window_iterate();                                                                            \
    }                                                                                              \
  } while (0)

/* The `.init` of every suite. */
void window_init_gtk(void);
void window_iterate(void);

/* Puts a widget in a new window, and returns once that has been painted. */
GtkWindow *window_show(gpointer widget);
void window_wait_for_paint(gpointer widget);
void window_set_animations(gboolean enabled);

gboolean window_is_ticking(gpointer widget);

/* Counts a signal's emissions. */
void window_count(gpointer instance, const char *signal, guint *counter);
/* Whether the main loop has nothing to do, now or after any timeout. */
gboolean window_is_asleep(void);

/* What the widget would paint now. No frame passes, so this does not depend on timing. */
MienImage *window_capture(gpointer widget);
/* Whether that is the library's still for words such as "shape=cat state=thinking". */
gboolean window_shows_still(gpointer widget, const char *words);
