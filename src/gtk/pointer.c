#include "pointer.h"

static void
look_at(MienGtkPointer *pointer, double x, double y)
{
  GtkWidget *window = gtk_event_controller_get_widget(pointer->follow);
  int width = gtk_widget_get_width(pointer->widget);
  int height = gtk_widget_get_height(pointer->widget);
  double size = MAX(MIN(width, height), 1);
  graphene_point_t point;

  if (gtk_widget_compute_point(window, pointer->widget, &GRAPHENE_POINT_INIT((float)x, (float)y),
                               &point))
    mien_character_look_at(pointer->character, point.x - (width - size) / 2,
                           point.y - (height - size) / 2, size, NULL);
}

static void
look_ahead(MienGtkPointer *pointer)
{
  mien_character_set_gaze(pointer->character, 0, 0, NULL);
}

/* On GTK 4.8, a window's own controller never hears that the pointer has left. */
static void
on_window_flags_changed(GtkWidget *window, GtkStateFlags before, MienGtkPointer *pointer)
{
  if (before & ~gtk_widget_get_state_flags(window) & GTK_STATE_FLAG_PRELIGHT)
    look_ahead(pointer);
}

static void
poke(MienGtkPointer *pointer)
{
  mien_character_poke(pointer->character);
}

static void
add_hover(MienGtkPointer *pointer)
{
  pointer->hover = gtk_event_controller_motion_new();
  g_signal_connect_swapped(pointer->hover, "notify::contains-pointer",
                           G_CALLBACK(pointer->hover_changed), pointer->data);
  gtk_widget_add_controller(pointer->widget, pointer->hover);
}

static void
add_follow(MienGtkPointer *pointer)
{
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(pointer->widget));

  pointer->follow = gtk_event_controller_motion_new();
  gtk_event_controller_set_propagation_phase(pointer->follow, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(pointer->follow, "motion", G_CALLBACK(look_at), pointer);
  g_signal_connect(window, "state-flags-changed", G_CALLBACK(on_window_flags_changed), pointer);
  gtk_widget_add_controller(window, pointer->follow);
}

/* It claims nothing, so a row or a button round the avatar still gets its click. */
static void
add_click(MienGtkPointer *pointer)
{
  pointer->click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  g_signal_connect_swapped(pointer->click, "pressed", G_CALLBACK(poke), pointer);
  gtk_widget_add_controller(pointer->widget, pointer->click);
}

static void
remove_controller(GtkEventController **controller)
{
  GtkEventController *removed = g_steal_pointer(controller);

  if (removed)
    gtk_widget_remove_controller(gtk_event_controller_get_widget(removed), removed);
}

static void
remove_follow(MienGtkPointer *pointer)
{
  g_signal_handlers_disconnect_by_data(gtk_event_controller_get_widget(pointer->follow), pointer);
  remove_controller(&pointer->follow);
  look_ahead(pointer);
}

void
mien_gtk_pointer_attach(MienGtkPointer *pointer, GtkWidget *widget, MienGtkSenses senses)
{
  if (!widget)
    senses = (MienGtkSenses){ 0 };
  pointer->widget = widget;

  if (!senses.hovers)
    remove_controller(&pointer->hover);
  else if (!pointer->hover)
    add_hover(pointer);

  if (!senses.clicks)
    remove_controller(&pointer->click);
  else if (!pointer->click)
    add_click(pointer);

  if (!senses.follows && pointer->follow)
    remove_follow(pointer);
  else if (senses.follows && !pointer->follow)
    add_follow(pointer);
}

gboolean
mien_gtk_pointer_is_hovering(const MienGtkPointer *pointer)
{
  return pointer->hover &&
         gtk_event_controller_motion_contains_pointer(GTK_EVENT_CONTROLLER_MOTION(pointer->hover));
}
