#include "page.h"

typedef struct {
  guint pace;
  guint timer;
  gboolean paused;
} DemoPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DemoPage, demo_page, GTK_TYPE_BOX)

static gboolean
take_step(gpointer self)
{
  DEMO_PAGE_GET_CLASS(self)->step(self);
  return G_SOURCE_CONTINUE;
}

static void
restart_timer(DemoPage *self)
{
  DemoPagePrivate *priv = demo_page_get_instance_private(self);

  g_clear_handle_id(&priv->timer, g_source_remove);
  if (priv->pace > 0 && !priv->paused && gtk_widget_get_mapped(GTK_WIDGET(self)))
    priv->timer = g_timeout_add(priv->pace, take_step, self);
}

static void
demo_page_class_init(DemoPageClass *klass)
{
}

static void
demo_page_init(DemoPage *self)
{
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  g_signal_connect_after(self, "map", G_CALLBACK(restart_timer), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(restart_timer), NULL);
}

void
demo_page_set_pace(DemoPage *self, guint milliseconds)
{
  DemoPagePrivate *priv = demo_page_get_instance_private(self);

  priv->pace = milliseconds;
  restart_timer(self);
}

void
demo_page_set_paused(DemoPage *self, gboolean paused)
{
  DemoPagePrivate *priv = demo_page_get_instance_private(self);

  priv->paused = paused;
  restart_timer(self);
}

void
demo_page_set_narrow(DemoPage *self, gboolean narrow)
{
  if (DEMO_PAGE_GET_CLASS(self)->set_narrow)
    DEMO_PAGE_GET_CLASS(self)->set_narrow(self, narrow);
}

gboolean
demo_page_has_script(DemoPage *self)
{
  return DEMO_PAGE_GET_CLASS(self)->step != NULL;
}
