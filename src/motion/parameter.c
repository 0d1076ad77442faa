#include "motion/parameter.h"

#include <string.h>

#include "base/maths.h"
#include "base/name.h"

MienSpring
mien_pace_spring(MienPace pace)
{
  static const MienSpring springs[MIEN_PACE_COUNT] = {
    [MIEN_PACE_QUICK] = { 7 * MIEN_TAU, 0.85 },
    [MIEN_PACE_EVEN] = { 14, 1 },
    [MIEN_PACE_LOOSE] = { 3 * MIEN_TAU, 0.6 },
    [MIEN_PACE_LATE] = { 3.5 * MIEN_TAU, 0.5 },
  };

  return springs[pace];
}

double
mien_pace_delay(MienPace pace)
{
  static const double delays[MIEN_PACE_COUNT] = {
    [MIEN_PACE_LOOSE] = 0.04, [MIEN_PACE_LATE] = 0.16
  };

  return delays[pace];
}

int
mien_parameter_find(const MienParameter *parameters, guint count, const char *id)
{
  for (guint i = 0; i < count; i++) {
    if (*parameters[i].id == *id && strcmp(parameters[i].id, id) == 0)
      return (int)i;
  }
  return -1;
}

int
mien_parameter_match(const MienParameter *parameters, guint count, const char *id)
{
  int exact = mien_parameter_find(parameters, count, id);

  if (exact >= 0)
    return exact;

  const char *meant = mien_name_equal(id, "PARAM_TERE") ? "ParamCheek" : id;
  for (guint i = 0; i < count; i++) {
    if (mien_name_equal(parameters[i].id, meant))
      return (int)i;
  }
  for (guint i = 0; i < count; i++) {
    if (parameters[i].role && mien_name_equal(parameters[i].role, meant))
      return (int)i;
  }
  return -1;
}

double
mien_parameter_confine(const MienParameter *parameter, double value)
{
  double range = parameter->max - parameter->min;

  if (parameter->wraps && range > 0 && (value < parameter->min || value > parameter->max))
    return parameter->min + range * mien_fraction((value - parameter->min) / range);
  return mien_clamp(value, parameter->min, parameter->max);
}

static void
join(MienGroup *group, int index)
{
  if (index < 0)
    return;
  group->at = g_renew(int, group->at, group->count + 1);
  group->at[group->count++] = index;
}

MienGroup
mien_parameters_that_blink(const MienParameter *parameters, guint count)
{
  MienGroup group = { 0 };

  for (guint i = 0; i < count; i++) {
    if (parameters[i].blinks)
      join(&group, (int)i);
  }
  if (group.count == 0) {
    join(&group, mien_parameter_match(parameters, count, MIEN_ID_EYE_L_OPEN));
    join(&group, mien_parameter_match(parameters, count, MIEN_ID_EYE_R_OPEN));
  }
  return group;
}

MienGroup
mien_parameters_that_talk(const MienParameter *parameters, guint count)
{
  MienGroup group = { 0 };

  for (guint i = 0; i < count; i++) {
    if (parameters[i].talks)
      join(&group, (int)i);
  }
  if (group.count == 0)
    join(&group, mien_parameter_match(parameters, count, MIEN_ID_MOUTH_OPEN_Y));
  return group;
}

gboolean
mien_group_has(const MienGroup *group, int index)
{
  for (guint i = 0; i < group->count; i++) {
    if (group->at[i] == index)
      return TRUE;
  }
  return FALSE;
}

void
mien_group_clear(MienGroup *group)
{
  g_clear_pointer(&group->at, g_free);
  group->count = 0;
}
