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
demo_page_show_toast(DemoPage *self, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor(GTK_WIDGET(self), ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *markup = g_markup_escape_text(text, -1);

  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), adw_toast_new(markup));
}

#define HERO_KEY "agent-scout"

/* A paintable with no widget is never drawn, so it serves as a look with properties. */
MienGtkWearer *
demo_hero_get(void)
{
  static MienGtkWearer *hero;

  if (!hero)
    hero = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "key", HERO_KEY, NULL);
  return hero;
}

MienLook *
demo_hero_dup_look(void)
{
  return mien_look_copy(mien_gtk_wearer_get_look(demo_hero_get()));
}

void
demo_hero_reset(void)
{
  g_autoptr(MienLook) look = mien_look_new_for_key(HERO_KEY, NULL);

  mien_gtk_wearer_set_look(demo_hero_get(), look);
}

void
demo_hero_lend_look(gpointer wearer)
{
  g_object_bind_property(demo_hero_get(), "look", wearer, "look", G_BINDING_SYNC_CREATE);
}

void
demo_hero_share_look(gpointer wearer)
{
  g_object_bind_property(demo_hero_get(), "look", wearer, "look",
                         G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
}

void
demo_hero_lend_face(gpointer wearer)
{
  static const char *const traits[] = {
    "face", "nose", "line-weight", "outfit", "acting", "badge"
  };

  for (gsize i = 0; i < G_N_ELEMENTS(traits); i++)
    g_object_bind_property(demo_hero_get(), traits[i], wearer, traits[i], G_BINDING_SYNC_CREATE);
}
