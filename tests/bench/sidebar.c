/* What a chat client's sidebar costs, at rest and busy. docs/performance.md has the method. */
#include <mien-gtk/mien-gtk.h>
#include <stdlib.h>

#include "measure.h"

#define SIZE 32
#define COLUMNS 3
#define IDLE_AGENTS 35
#define BUSY_AGENTS 50
#define SPINNERS 5
#define ROUNDS 5
#define SETTLING_SECONDS 10
/* The time from one nudge to the next. */
#define RESTING_SECONDS 30
#define MOVING_SECONDS 2

typedef struct {
  double frames; /* a second */
  double share;  /* of a core, in percent */
} Cost;

static void
run_for(guint seconds)
{
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);

  g_timeout_add_once(seconds * 1000, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run(loop);
}

static Cost
measure(GtkWindow *window, GtkWidget *rows, guint settling_seconds, guint seconds)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));

  gtk_window_set_child(window, rows);
  run_for(settling_seconds);

  gint64 first_frame = gdk_frame_clock_get_frame_counter(clock);
  double start = processor_microseconds();
  run_for(seconds);
  return (Cost){ (double)(gdk_frame_clock_get_frame_counter(clock) - first_frame) / seconds,
                 (processor_microseconds() - start) / seconds / 1e4 };
}

static void
add_row(GtkWidget *rows, int index, GtkWidget *icon)
{
  g_autofree char *name = g_strdup_printf("Agent %d", index);

  gtk_grid_attach(GTK_GRID(rows), icon, index % COLUMNS * 2, index / COLUMNS, 1, 1);
  gtk_grid_attach(GTK_GRID(rows), gtk_label_new(name), index % COLUMNS * 2 + 1, index / COLUMNS, 1,
                  1);
}

static void
add_agent(GtkWidget *rows, int index, const char *state, MienGtkAnimationMode animation)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);

  add_row(rows, index,
          g_object_new(MIEN_GTK_TYPE_AVATAR, "key", key, "size", SIZE, "state", state, "animation",
                       animation, NULL));
}

static GtkWidget *
new_quiet_rows(MienGtkAnimationMode animation)
{
  static const char *const others[] = { "error", "success", "waiting_user", "sleeping" };
  GtkWidget *rows = gtk_grid_new();

  for (int i = 0; i < IDLE_AGENTS + (int)G_N_ELEMENTS(others); i++)
    add_agent(rows, i, i < IDLE_AGENTS ? "idle" : others[i - IDLE_AGENTS], animation);
  return rows;
}

static GtkWidget *
new_busy_rows(void)
{
  static const char *const states[] = { "thinking", "working", "speaking", "listening" };
  GtkWidget *rows = gtk_grid_new();

  for (int i = 0; i < BUSY_AGENTS; i++)
    add_agent(rows, i, states[i % (int)G_N_ELEMENTS(states)], MIEN_GTK_ANIMATION_MODE_WHILE_BUSY);
  return rows;
}

static GtkWidget *
new_spinner_rows(void)
{
  GtkWidget *rows = gtk_grid_new();

  for (int i = 0; i < SPINNERS; i++)
    add_row(rows, i,
            g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, "width-request", SIZE,
                         "height-request", SIZE, NULL));
  return rows;
}

static void
print_header(const char *title)
{
  g_print("| %s, GTK %u.%u | Share of the first | Frames a second | Share of a core |\n"
          "|---|---|---|---|\n",
          title, gtk_get_major_version(), gtk_get_minor_version());
}

static void
print_cost(const char *name, double ratio, Cost cost)
{
  g_print("| %s | %.3f | %.1f | %.2f%% |\n", name, ratio, cost.frames, cost.share);
}

static void
print_quiet(GtkWindow *window)
{
  Cost always = measure(window, new_quiet_rows(MIEN_GTK_ANIMATION_MODE_ALWAYS), 1, MOVING_SECONDS);
  Cost resting = measure(window, new_quiet_rows(MIEN_GTK_ANIMATION_MODE_WHILE_BUSY),
                         SETTLING_SECONDS, RESTING_SECONDS);

  print_header("39 quiet agents");
  print_cost("`always`", 1, always);
  print_cost("the default", resting.share / always.share, resting);
}

static void
print_busy(GtkWindow *window)
{
  double frames[2][ROUNDS];
  double shares[2][ROUNDS];
  double ratios[ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < 2; i++) {
      Cost cost = measure(window, i ? new_busy_rows() : new_spinner_rows(), 1, MOVING_SECONDS);

      frames[i][round] = cost.frames;
      shares[i][round] = cost.share;
    }
    ratios[round] = shares[1][round] / shares[0][round];
  }
  print_header("Busy");
  print_cost("5 `GtkSpinner`s", 1, (Cost){ median(frames[0], ROUNDS), median(shares[0], ROUNDS) });
  print_cost("50 avatars", median(ratios, ROUNDS),
             (Cost){ median(frames[1], ROUNDS), median(shares[1], ROUNDS) });
}

int
main(void)
{
  gtk_init();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);

  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 360,
                                   "default-height", 600, NULL);
  gtk_window_present(window);
  print_busy(window);
  g_print("\n");
  print_quiet(window);
  gtk_window_destroy(window);
  return EXIT_SUCCESS;
}
