#include "row.h"

struct _DemoRow {
  GtkBox parent_instance;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(DemoRow, demo_row, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
  PROP_CONTROL,
};

/* The wheel is for the list, and must not change whatever passes under the pointer. */
static void
ignore_wheel(GtkWidget *control)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(control);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

static void
add_control(DemoRow *self, GtkWidget *control)
{
  ignore_wheel(control);
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  gtk_widget_set_hexpand(control, FALSE);
  gtk_box_append(GTK_BOX(self), control);
  gtk_label_set_mnemonic_widget(self->label, control);
}

static void
demo_row_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DemoRow *self = DEMO_ROW(object);

  if (id == PROP_TITLE)
    gtk_label_set_text_with_mnemonic(self->label, g_value_get_string(value));
  else
    add_control(self, g_value_get_object(value));
}

static void
demo_row_class_init(DemoRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->set_property = demo_row_set_property;
  g_object_class_install_property(object_class, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROP_CONTROL,
      g_param_spec_object("control", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
}

static void
demo_row_init(DemoRow *self)
{
  self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL);
  gtk_box_set_spacing(GTK_BOX(self), 12);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->label));
  gtk_widget_add_css_class(GTK_WIDGET(self), "row");
}
