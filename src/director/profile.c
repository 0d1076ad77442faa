#include "director/profile.h"

#include <string.h>

#include "base/error.h"
#include "base/name.h"

static void
clip_name_clear(gpointer data)
{
  MienClipName *name = data;

  g_free(name->file);
  g_free(name->group);
}

static void
binding_free(gpointer data)
{
  MienBinding *binding = data;

  g_array_unref(binding->motions);
  g_free(binding->emotion);
  g_free(binding->expression);
  g_strfreev(binding->fallback);
  g_free(binding);
}

MienProfile *
mien_profile_new(void)
{
  MienProfile *profile = g_atomic_rc_box_new(MienProfile);

  *profile = (MienProfile){ mien_name_map_new(binding_free), MIEN_LIP_TUNING_DEFAULT };
  return profile;
}

MienProfile *
mien_profile_ref(MienProfile *profile)
{
  return g_atomic_rc_box_acquire(profile);
}

static void
profile_clear(gpointer data)
{
  MienProfile *profile = data;

  mien_name_map_free(profile->bindings);
  g_strfreev(profile->lip_tuning.parameter_ids);
  g_free(profile->lip_tuning.form_id);
}

void
mien_profile_unref(MienProfile *profile)
{
  g_atomic_rc_box_release_full(profile, profile_clear);
}

MienBinding *
mien_profile_bind(MienProfile *profile, const char *intent)
{
  MienBinding *binding = g_new(MienBinding, 1);

  *binding = (MienBinding){ .motions = g_array_new(FALSE, FALSE, sizeof(MienClipName)),
                            .loops = TRUE,
                            .fade_in = -1,
                            .fade_out = -1,
                            .is_interruptible = TRUE };
  g_array_set_clear_func(binding->motions, clip_name_clear);
  mien_name_map_put(profile->bindings, intent, binding);
  return binding;
}

const MienBinding *
mien_profile_find(const MienProfile *profile, const char *intent)
{
  return profile ? mien_name_map_find(profile->bindings, intent, NULL) : NULL;
}

char *
mien_profile_state_intent(const MienProfile *profile, const MienState *state)
{
  g_autofree char *own = mien_intent_join(MIEN_INTENT_STATE, state->name);

  return mien_profile_find(profile, own) ? g_steal_pointer(&own)
                                         : mien_intent_join(MIEN_INTENT_STATE, state->core);
}

static char **
list_custom(const MienProfile *profile, MienIntentKind kind, guint most_bindings)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autofree char *prefix = mien_intent_join(kind, MIEN_CUSTOM_PREFIX);
  const char *const *intents = profile ? mien_name_map_names(profile->bindings) : NULL;

  for (guint i = 0; intents && intents[i] && i < most_bindings; i++) {
    if (g_str_has_prefix(intents[i], prefix))
      g_strv_builder_add(names, mien_intent_name(intents[i]));
  }
  return g_strv_builder_end(names);
}

char **
mien_profile_list_custom(const MienProfile *profile, MienIntentKind kind)
{
  return list_custom(profile, kind, G_MAXUINT);
}

gboolean
mien_profile_lacks(const MienProfile *profile, MienIntentKind kind, const char *name)
{
  g_autofree char *intent = mien_intent_join(kind, name);

  return g_str_has_prefix(name, MIEN_CUSTOM_PREFIX) && !mien_profile_find(profile, intent);
}

/* The prefix is left out of the comparison, or it would make any two names alike. */
static char *
hint_custom(char **names, const char *bare_name)
{
  g_autofree const char **bare = g_new0(const char *, g_strv_length(names) + 1);

  for (guint i = 0; names[i]; i++)
    bare[i] = names[i] + strlen(MIEN_CUSTOM_PREFIX);

  const char *nearest = mien_name_nearest(bare, bare_name);
  return nearest ? g_strdup_printf("; did you mean '" MIEN_CUSTOM_PREFIX "%s'?", nearest) : NULL;
}

char *
mien_profile_parse_name(const MienProfile *profile, MienIntentKind kind, const char *name,
                        GError **error)
{
  char *canonical = mien_intent_parse_name(kind, name, NULL);

  if (canonical)
    return canonical;

  g_auto(GStrv) names = list_custom(profile, kind, MIEN_MOST_NAMES_COMPARED);
  g_autofree char *hint = hint_custom(names, name);
  if (!hint || mien_name_nearest(mien_intent_names(kind), name))
    return mien_intent_parse_name(kind, name, error);

  g_autofree char *quoted = mien_quote(name);
  mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "unknown %s %s%s", mien_intent_noun(kind), quoted,
            hint);
  return NULL;
}

char *
mien_profile_advise(const MienProfile *profile, MienIntentKind kind, const char *name)
{
  g_auto(GStrv) names = list_custom(profile, kind, MIEN_MOST_NAMES_COMPARED);
  const char *bare = name + strlen(MIEN_CUSTOM_PREFIX);
  char *custom = hint_custom(names, bare);

  if (custom)
    return custom;

  g_autofree char *standard = mien_name_hint(mien_intent_names(kind), bare);
  if (*standard || !names[0])
    return g_steal_pointer(&standard);
  return mien_name_choices((const char *const *)names);
}
