/* Avatars in a real window. docs/performance.md has the method. */
#include <mien-gtk/mien-gtk.h>
#include <stdlib.h>

#include "measure.h"
#include "team.h"

#define CROWD 200
#define COLUMNS 20
#define SIZE 48
#define ROUNDS 9
#define FRAMES 30
#define ROWS 1000
#define WATCH_SECONDS 3

typedef GtkWidget *MakeFunc(int index, MienStage *stage);

static guint polls;

static gboolean
advance(GtkWidget *widget, GdkFrameClock *clock, gpointer character)
{
  if (mien_character_advance(character, gdk_frame_clock_get_frame_time(clock)))
    gtk_widget_queue_draw(widget);
  return G_SOURCE_CONTINUE;
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer character)
{
  mien_character_draw(character, cr, 0, 0, SIZE);
}

/* A drawing area is one gtk_snapshot_append_cairo(). */
static GtkWidget *
make_baseline(int index, MienStage *stage)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);
  MienCharacter *character = mien_character_new(look);
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SIZE, "content-height", SIZE, NULL);

  mien_character_set_state(character, team_state(index), NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, character, g_object_unref);
  gtk_widget_add_tick_callback(area, advance, character, NULL);
  return area;
}

static GtkWidget *
make_distinct(int index, MienStage *stage)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);

  return g_object_new(MIEN_GTK_TYPE_AVATAR, "key", key, "size", SIZE, "state", team_state(index),
                      "animation", MIEN_GTK_ANIMATION_MODE_ALWAYS, NULL);
}

/* One look in eight states and four phases: 32 pictures. */
static GtkWidget *
make_staged(int index, MienStage *stage)
{
  GtkWidget *avatar = make_distinct(index, stage);

  g_object_set(avatar, "shape", "cat", "color", "teal", "stage", stage, NULL);
  return avatar;
}

static void
count(guint *counter)
{
  ++*counter;
}

/* Returns the milliseconds that each takes. */
static double
time_frames(GtkWindow *window, guint frames)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  guint painted = 0;
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(count), &painted);
  double start = processor_microseconds();

  while (painted < frames) {
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    g_main_context_iteration(NULL, TRUE);
  }
  g_signal_handler_disconnect(clock, handler);
  return (processor_microseconds() - start) / 1000 / frames;
}

static double
time_crowd(GtkWindow *window, MakeFunc *make)
{
  g_autoptr(MienStage) stage = mien_stage_new();
  GtkWidget *grid = gtk_grid_new();

  for (int i = 0; i < CROWD; i++)
    gtk_grid_attach(GTK_GRID(grid), make(i, stage), i % COLUMNS, i / COLUMNS, 1, 1);
  gtk_window_set_child(window, grid);
  time_frames(window, 5);
  return time_frames(window, FRAMES);
}

static void
print_crowds(GtkWindow *window)
{
  MakeFunc *const makers[] = { make_baseline, make_distinct, make_staged };
  const char *const names[] = { "`gtk_snapshot_append_cairo()`", "distinct avatars",
                                "avatars on a stage" };
  double times[G_N_ELEMENTS(makers)][ROUNDS];
  double shares[G_N_ELEMENTS(makers)][ROUNDS];

  for (int round = 0; round < ROUNDS; round++) {
    for (gsize i = 0; i < G_N_ELEMENTS(makers); i++) {
      times[i][round] = time_crowd(window, makers[i]);
      shares[i][round] = times[i][round] / times[0][round];
    }
  }
  g_print("| 200 at 48 px, GTK %u.%u | Share of the first | ms a frame |\n|---|---|---|\n",
          gtk_get_major_version(), gtk_get_minor_version());
  for (gsize i = 0; i < G_N_ELEMENTS(makers); i++)
    g_print("| %s | %.2f | %.1f |\n", names[i], median(shares[i], ROUNDS),
            median(times[i], ROUNDS));
}

static int
count_poll(GPollFD *descriptors, guint length, int timeout)
{
  polls += timeout != 0;
  return g_poll(descriptors, length, timeout);
}

static void
run_for(guint seconds)
{
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);

  g_timeout_add_once(seconds * 1000, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run(loop);
}

static void
print_wake_ups(const char *name)
{
  run_for(1);
  polls = 0;

  double start = processor_microseconds();
  run_for(WATCH_SECONDS);
  g_print("| %s | %u | %.1f%% |\n", name, polls,
          (processor_microseconds() - start) / WATCH_SECONDS / 1e4);
}

static void
print_list(GtkWindow *window)
{
  GtkWidget *list = gtk_list_box_new();
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "vscrollbar-policy",
                                     GTK_POLICY_EXTERNAL, NULL);
  GtkWidget *spacer = g_object_new(GTK_TYPE_BOX, "height-request", 2000, NULL);

  for (int i = 0; i < ROWS; i++)
    gtk_list_box_append(GTK_LIST_BOX(list), make_distinct(i, NULL));
  gtk_window_set_child(window, NULL);
  g_main_context_set_poll_func(NULL, count_poll);

  g_print("\n| A `GtkListBox` of 1,000 | Wake-ups in %d s | Share of a core |\n|---|---|---|\n",
          WATCH_SECONDS);
  print_wake_ups("an empty window, for comparison");
  gtk_window_set_child(window, scroller);
  print_wake_ups("ten rows in view");
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  print_wake_ups("reduced motion");
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  gtk_widget_set_visible(list, FALSE);
  print_wake_ups("hidden");
  gtk_widget_set_visible(list, TRUE);
  gtk_list_box_prepend(GTK_LIST_BOX(list), spacer);
  print_wake_ups("all scrolled away");
}

int
main(void)
{
  gtk_init();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);

  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width",
                                   COLUMNS * SIZE, "default-height", CROWD / COLUMNS * SIZE, NULL);
  gtk_window_present(window);
  print_crowds(window);
  print_list(window);
  gtk_window_destroy(window);
  return EXIT_SUCCESS;
}
