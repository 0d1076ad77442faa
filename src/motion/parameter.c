#include "motion/parameter.h"

#include <string.h>

#include "base/name.h"

MienSpring
mien_pace_spring(MienPace pace)
{
  static const MienSpring springs[MIEN_PACE_COUNT] = {
    [MIEN_PACE_QUICK] = { 20, 0.9 },
    [MIEN_PACE_EVEN] = { 14, 1 },
    [MIEN_PACE_LOOSE] = { 12, 0.68 },
  };

  return springs[pace];
}

int
mien_parameter_find(const MienParameter *parameters, guint count, const char *id)
{
  for (guint i = 0; i < count; i++) {
    if (strcmp(parameters[i].id, id) == 0)
      return (int)i;
  }
  return -1;
}

int
mien_parameter_match(const MienParameter *parameters, guint count, const char *id)
{
  int exact = mien_parameter_find(parameters, count, id);
  const char *meant = mien_name_equal(id, "PARAM_TERE") ? "ParamCheek" : id;

  for (guint i = 0; exact < 0 && i < count; i++) {
    if (mien_name_equal(parameters[i].id, meant))
      return (int)i;
  }
  return exact;
}
