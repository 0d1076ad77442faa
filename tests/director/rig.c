#include "director/rig.h"

Rig
rig_new(void)
{
  return (Rig){ mien_profile_new(), mien_clip_library_new() };
}

void
rig_clear(Rig *rig)
{
  mien_profile_unref(rig->profile);
  mien_clip_library_unref(rig->clip_library);
}

void
rig_add_clip(Rig *rig, const char *group, const char *file, const char *id, double value)
{
  g_autoptr(MienClip) clip = mien_clip_new();
  MienKey key = { .value = (float)value };

  clip->duration = clip->period = 2;
  clip->fade_in = clip->fade_out = 0.1;
  g_array_append_val(mien_clip_add_curve(clip, MIEN_TARGET_PARAMETER, id)->keys, key);
  mien_clip_library_add_clip(rig->clip_library, group, file, clip);
}

static MienBinding *
binding_of(Rig *rig, const char *intent)
{
  MienBinding *binding = (MienBinding *)mien_profile_find(rig->profile, intent);

  return binding ? binding : mien_profile_bind(rig->profile, intent);
}

MienBinding *
rig_bind_clip(Rig *rig, const char *intent, const char *id, double value)
{
  MienBinding *binding = binding_of(rig, intent);
  MienClipName name = { .group = g_strdup(intent), .index = binding->motions->len, .weight = 1 };

  rig_add_clip(rig, intent, "clip.mtn", id, value);
  g_array_append_val(binding->motions, name);
  return binding;
}

MienBinding *
rig_bind_expression(Rig *rig, const char *intent, const char *id, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *json = g_strdup_printf("{\"FadeInTime\": 0.1, \"FadeOutTime\": 0.1, "
                                          "\"Parameters\": [{\"Id\": \"%s\", \"Value\": %s}]}",
                                          id, g_ascii_dtostr(number, sizeof number, value));
  g_autoptr(GBytes) bytes = support_bytes(json);
  g_autoptr(MienExpression) expression = mien_expression_read(bytes, intent, NULL);
  MienBinding *binding = binding_of(rig, intent);

  mien_clip_library_add_expression(rig->clip_library, intent, "face.exp3.json", expression);
  binding->expression = g_strdup(intent);
  return binding;
}

void
rig_bind_fallback(Rig *rig, const char *intent, const char *chain)
{
  binding_of(rig, intent)->fallback = g_strsplit(chain, " ", -1);
}

MienCharacter *
rig_character(const Rig *rig, const char *words)
{
  MienCharacter *character = support_character(words);

  mien_character_equip(character, rig->profile, rig->clip_library);
  mien_character_advance(character, 0);
  return character;
}

static MienIdleMotion
body_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  return (MienIdleMotion){ 0 };
}

static void
body_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  for (guint i = 0; i < body->parameter_count; i++)
    values[i] = body->parameters[i].initial;
}

static double
body_next_change(const MienBody *body, const MienMoment *moment)
{
  return HUGE_VAL;
}

static void
body_free(MienBody *body)
{
  g_free((gpointer)body->parameters);
  g_free(body);
}

MienBody *
rig_body_new(const char *const *ids)
{
  static const MienBodyClass klass = {
    .direct = body_direct, .pose = body_pose, .next_change = body_next_change, .free = body_free
  };
  guint count = g_strv_length((char **)ids);
  MienParameter *parameters = g_new(MienParameter, count);
  MienBody body = { &klass, parameters, count, .has_own_states = FALSE };

  for (guint i = 0; i < count; i++)
    parameters[i] = (MienParameter){ ids[i], -30, 30, 0, .pace = MIEN_PACE_EVEN };
  return g_memdup2(&body, sizeof body);
}
