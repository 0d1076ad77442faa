/* Real key presses. They go to whichever window has the focus, so these tests run one at a time. */
#include "parts.h"

#define PAST_TABS "Tab Tab Tab Tab "

TestSuite(keyboard, .init = window_init_gtk);

static void
press(const char *keys)
{
  g_autofree char *command = g_strconcat("xdotool key ", keys, NULL);
  int status;

  assert_ok(g_spawn_command_line_sync(command, NULL, NULL, &status, &error));
  cr_assert_eq(status, 0);
}

/* Shows a widget, and after it a button that shows when the focus has left. */
static GtkWidget *
show_before_exit(GtkWidget *widget)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *way_out = gtk_button_new();

  gtk_box_append(GTK_BOX(box), widget);
  gtk_box_append(GTK_BOX(box), way_out);

  GtkWindow *window = window_show(box);
  wait_until(gtk_window_is_active(window));
  return way_out;
}

static gboolean
has(GtkWidget *wearer, const char *trait, const char *name)
{
  g_autofree char *value = NULL;

  g_object_get(wearer, trait, &value, NULL);
  return g_str_equal(value, name);
}

static void
press_for(const char *keys, GtkWidget *wearer, const char *trait, const char *name)
{
  cr_assert_not(has(wearer, trait, name), "%s is %s already", trait, name);
  press(keys);
  wait_until(has(wearer, trait, name));
  /* Tab passes over a row that has not been laid out yet. */
  window_wait_for_paint(wearer);
}

Test(keyboard, tab_goes_between_groups_and_arrows_within)
{
  GtkWidget *picker = mien_gtk_picker_new();
  GtkWidget *way_out = show_before_exit(picker);

  press_for(PAST_TABS "Right", picker, "shape", "circle");
  press_for("Down", picker, "shape", "onigiri");
  cr_assert(gtk_widget_is_focus(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, "Onigiri")));
  press_for("Up Up Left", picker, "shape", "mochi");
  press_for("Left", picker, "shape", "twinbuns");
  press_for("Down Home", picker, "shape", "mochi");
  press_for("Tab Down", picker, "color", "gray");
  press_for("Tab End", picker, "color", "#d94141");
  press_for("Tab t a n Return", picker, "color", "#d2b48c");
  press_for("Tab Tab space", picker, "look-text", "");
  /* Reset has passed the focus to Shuffle. */
  press("Tab");
  wait_until(gtk_widget_is_focus(way_out));
}

Test(keyboard, tabs_turn_the_pages)
{
  GtkWidget *picker = mien_gtk_picker_new();
  GtkWidget *face;

  show_before_exit(picker);
  press("Tab space");
  wait_until((face = parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, "Line")) &&
             gtk_widget_get_width(face) > 0);
  press_for("Tab Tab Tab End", picker, "face", "none");
  press_for("Left", picker, "face", "line");
  press_for("Tab Right", picker, "eye-style", "tall");
  press_for("Tab Tab End", picker, "nose", "none");
}

Test(keyboard, arrows_follow_the_direction)
{
  gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);

  GtkWidget *picker = g_object_new(MIEN_GTK_TYPE_PICKER, "compact", TRUE, NULL);
  show_before_exit(picker);
  /* Versions of GTK differ in how Tab runs through a mirrored row. */
  gtk_widget_grab_focus(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, "Mochi"));
  press_for("Left", picker, "shape", "circle");
  press_for("Down", picker, "shape", "leaf");
}

Test(keyboard, the_button_opens_edits_and_closes)
{
  GtkWidget *button = mien_gtk_picker_button_new();
  GtkWidget *way_out = show_before_exit(button);
  GtkWidget *toggle = parts_find_type(button, GTK_TYPE_TOGGLE_BUTTON);
  GtkWidget *picker;

  cr_assert(gtk_widget_is_focus(toggle));
  press("space");
  wait_until((picker = parts_find_type(button, MIEN_GTK_TYPE_PICKER)) &&
             gtk_widget_get_width(picker) > 0);
  press_for(PAST_TABS "Right", button, "shape", "circle");
  press_for("Tab Right", button, "color", "violet");
  press("Escape");
  wait_until(!gtk_widget_get_mapped(picker) && gtk_widget_is_focus(toggle));
  cr_assert_not(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle)));
  press("Tab");
  wait_until(gtk_widget_is_focus(way_out));
}
