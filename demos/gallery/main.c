/* A window in which to change an avatar and watch it blend. */
#include "controls.h"

#define STAGE_SIZE 288

static const char STYLE[] = ".stage { padding: 24px; }"
                            ".controls { padding: 24px; }"
                            ".controls > label { font-weight: bold; }"
                            ".controls > .frame { border-radius: 12px; }"
                            ".setting { padding: 8px 12px; }"
                            ".previews { padding: 6px; }"
                            ".previews button { padding: 3px; margin: 1px; border-radius: 8px; }"
                            ".previews button:checked { background: alpha(currentColor, 0.18); }";

static const Choice STATE = { "state", MIEN_KIND_STATE, NULL };
static const Choice FACE = { "face", MIEN_KIND_FACE, NULL };
static const Choice NOSE = { "nose", MIEN_KIND_NOSE, NULL };
static const Choice VARIANT = { "variant", MIEN_KIND_VARIANT, NULL };
static const Choice SHAPE = { "shape", MIEN_KIND_SHAPE, mien_look_set_shape };
static const Choice COLOR = { "color", MIEN_KIND_COLOR, mien_look_set_color };

static GtkWidget *
new_small_avatar(MienGtkAvatar *leader, int size)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "size", size, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  g_autofree char *text = g_strdup_printf("%d", size);
  GtkWidget *caption = gtk_label_new(text);

  g_object_bind_property(leader, "look", avatar, "look", G_BINDING_SYNC_CREATE);
  g_object_bind_property(leader, "state", avatar, "state", G_BINDING_SYNC_CREATE);
  gtk_widget_add_css_class(caption, "caption");
  gtk_widget_add_css_class(caption, "dim-label");
  gtk_widget_set_valign(box, GTK_ALIGN_END);
  gtk_box_append(GTK_BOX(box), avatar);
  gtk_box_append(GTK_BOX(box), caption);
  return box;
}

static GtkWidget *
new_stage(MienGtkAvatar *avatar)
{
  static const int sizes[] = { 16, 24, 32, 48, 64 };
  GtkWidget *stage = gtk_box_new(GTK_ORIENTATION_VERTICAL, 24);
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 18, "halign", GTK_ALIGN_CENTER, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
    gtk_box_append(GTK_BOX(row), new_small_avatar(avatar, sizes[i]));
  g_object_set(stage, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(stage, "stage");
  gtk_box_append(GTK_BOX(stage), GTK_WIDGET(avatar));
  gtk_box_append(GTK_BOX(stage), row);
  return stage;
}

static GtkWidget *
add_setting(GtkWidget *card, const char *title, GtkWidget *control)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = gtk_label_new_with_mnemonic(title);

  g_object_set(label, "hexpand", TRUE, "xalign", 0.0, "mnemonic-widget", control, NULL);
  gtk_widget_set_size_request(control, 260, -1);
  gtk_widget_add_css_class(row, "setting");
  gtk_box_append(GTK_BOX(row), label);
  gtk_box_append(GTK_BOX(row), control);
  if (gtk_widget_get_first_child(card))
    gtk_box_append(GTK_BOX(card), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append(GTK_BOX(card), row);
  return row;
}

static gboolean
face_has_nose(GBinding *binding, const GValue *face, GValue *has_nose, gpointer data)
{
  g_value_set_boolean(has_nose, g_str_equal(g_value_get_string(face), "line"));
  return TRUE;
}

static GtkWidget *
new_settings(MienGtkAvatar *avatar)
{
  GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  add_setting(card, "_State", control_new_drop_down(avatar, &STATE));
  add_setting(card, "Face", control_new_toggles(avatar, &FACE));
  GtkWidget *nose = add_setting(card, "_Nose", control_new_drop_down(avatar, &NOSE));
  add_setting(card, "Variant", control_new_toggles(avatar, &VARIANT));

  g_object_bind_property_full(avatar, "face", nose, "sensitive", G_BINDING_SYNC_CREATE,
                              face_has_nose, NULL, NULL, NULL);
  return card;
}

static void
add_card(GtkWidget *column, const char *title, GtkWidget *card)
{
  if (title)
    gtk_box_append(GTK_BOX(column), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                                 "margin-top", 12, NULL));
  gtk_widget_add_css_class(card, "view");
  gtk_widget_add_css_class(card, "frame");
  gtk_box_append(GTK_BOX(column), card);
}

static GtkWidget *
new_controls(MienGtkAvatar *avatar)
{
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);

  gtk_widget_add_css_class(column, "controls");
  gtk_widget_set_valign(column, GTK_ALIGN_CENTER);
  add_card(column, NULL, new_settings(avatar));
  add_card(column, "Shape", control_new_previews(avatar, &SHAPE));
  add_card(column, "Color", control_new_previews(avatar, &COLOR));
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "hexpand", FALSE, NULL);
}

static GtkWidget *
new_header_bar(void)
{
  GtkWidget *bar = gtk_header_bar_new();
  GtkWidget *dark =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "weather-clear-night-symbolic",
                   "tooltip-text", "Dark Style", NULL);

  g_object_bind_property(gtk_settings_get_default(), DARK_SETTING, dark, "active",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  gtk_header_bar_pack_end(GTK_HEADER_BAR(bar), dark);
  return bar;
}

static void
load_style(void)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string(provider, STYLE);
#else
  gtk_css_provider_load_from_data(provider, STYLE, -1);
#endif
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
activate(GtkApplication *app)
{
  MienGtkAvatar *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "size", STAGE_SIZE, NULL);
  GtkWindow *window = GTK_WINDOW(gtk_application_window_new(app));
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);

  load_style();
  gtk_box_append(GTK_BOX(content), new_stage(avatar));
  gtk_box_append(GTK_BOX(content), new_controls(avatar));
  gtk_window_set_title(window, "Mien");
  gtk_window_set_titlebar(window, new_header_bar());
  gtk_window_set_default_size(window, 960, -1);
  gtk_window_set_child(window, content);
  gtk_window_present(window);
}

int
main(int argc, char **argv)
{
  g_autoptr(GtkApplication) app = gtk_application_new(NULL, G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect(app, "activate", G_CALLBACK(activate), NULL);
  return g_application_run(G_APPLICATION(app), argc, argv);
}
