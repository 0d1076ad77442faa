#include "describe.h"

#include <glib/gi18n-lib.h>

/* All other captions are numbers. */
static const char *const WORDY_CAPTIONS[] = {
  /* Translators: each “sync” says how a synchronization is going. */
  NC_("sync", "idle"), NC_("sync", "syncing"), NC_("sync", "done"), NC_("sync", "error"), NULL,
};

void
mien_gtk_append_phrase(GString *list, const char *phrase)
{
  if (!phrase)
    return;
  if (list->len > 0)
    /* Translators: this goes between the items of a list, as in “Thinking, Working”. */
    g_string_append(list, C_("list separator", ", "));
  g_string_append(list, phrase);
}

char *
mien_gtk_describe_count(guint count)
{
  if (count == 0)
    return NULL;
  /* Translators: how many of an AI agent’s messages the user has not read. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u unread", "%u unread", count), count);
}

char *
mien_gtk_describe_reading(const MienHud *hud)
{
  g_autofree char *caption = hud ? mien_hud_dup_caption(hud) : NULL;

  if (caption && g_strv_contains(WORDY_CAPTIONS, caption))
    return g_strdup(g_dpgettext2(GETTEXT_PACKAGE, "sync", caption));
  return g_steal_pointer(&caption);
}

static char *
describe_hud(const MienHud *hud)
{
  g_autofree char *reading = mien_gtk_describe_reading(hud);

  if (!reading)
    return NULL;
  /* Translators: a title and its value, such as “Indexing: 65%”. */
  return g_strdup_printf(C_("plate label", "%1$s: %2$s"),
                         mien_gtk_get_label(MIEN_KIND_HUD, mien_hud_get_kind(hud)), reading);
}

char *
mien_gtk_describe_state(MienGtkActor *actor)
{
  const char *label = mien_gtk_get_label(MIEN_KIND_STATE, mien_gtk_actor_get_state(actor));

  /* A screen reader would say "underscore" in the name of an app's own state. */
  return g_strdelimit(g_strdup(label), "_", ' ');
}

static char *
describe_named(MienGtkActor *actor, const char *name)
{
  g_autofree char *state = mien_gtk_describe_state(actor);
  const MienPackage *package = mien_gtk_actor_get_package(actor);

  if (!name && package)
    name = mien_package_get_name(package);
  if (!name)
    /* Translators: %s is what an AI agent is doing, such as “Thinking”. */
    return g_strdup_printf(_("Agent: %s"), state);
  /* Translators: an AI agent’s name, and what it is doing, such as “Quill: Thinking”. */
  return g_strdup_printf(C_("avatar label", "%1$s: %2$s"), name, state);
}

char *
mien_gtk_describe_actor(MienGtkActor *actor, const char *name)
{
  MienCharacter *character = mien_gtk_actor_get_character(actor);
  g_autofree char *state = describe_named(actor, name);
  g_autofree char *count = mien_gtk_describe_count(mien_character_get_count(character));
  g_autofree char *hud = describe_hud(mien_character_get_hud(character));
  GString *text = g_string_new(state);

  mien_gtk_append_phrase(text, count);
  mien_gtk_append_phrase(text, hud);
  return g_string_free(text, FALSE);
}

gboolean
mien_gtk_actor_has_news(MienGtkActor *actor)
{
  MienCharacter *character = mien_gtk_actor_get_character(actor);

  return !g_str_equal(mien_character_get_state(character), "idle") ||
         mien_character_get_count(character) > 0 || mien_character_get_hud(character);
}

void
mien_gtk_follow_description(gpointer actor, GCallback callback, gpointer data)
{
  static const char *const signals[] = { "notify::state", "notify::package", "notify::count",
                                         "notify::hud" };

  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_connect_swapped(actor, signals[i], callback, data);
}
