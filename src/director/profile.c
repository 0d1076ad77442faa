#include "director/profile.h"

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

  *profile = (MienProfile){ mien_shelf_new(binding_free), MIEN_LIP_TUNING_DEFAULT };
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

  mien_shelf_free(profile->bindings);
  g_strfreev(profile->lip_tuning.parameter_ids);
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
  mien_shelf_put(profile->bindings, intent, binding);
  return binding;
}

const MienBinding *
mien_profile_find(const MienProfile *profile, const char *intent)
{
  return profile ? mien_shelf_find(profile->bindings, intent, NULL) : NULL;
}
