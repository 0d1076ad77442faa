#include "hero.h"

#define HERO_KEY "agent-scout"

/* A paintable with no widget is a still that nothing draws: just a look with properties. */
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
  static const char *const traits[] = { "face", "nose", "line-weight" };

  for (gsize i = 0; i < G_N_ELEMENTS(traits); i++)
    g_object_bind_property(demo_hero_get(), traits[i], wearer, traits[i], G_BINDING_SYNC_CREATE);
}
