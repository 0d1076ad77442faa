/* One step of a part, as a dict or as a string. */
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "bodies/lowpoly/plan.h"

#define DEFAULT_EXTRUSION 0.1

static const char *const OPERATIONS[] = { "extrude", "scale", "translate", "rotate",
                                          "bulge",   "tilt",  NULL };

static gboolean
is_list(const MienLiteral *value)
{
  return value && value->kind == MIEN_LITERAL_LIST;
}

static MienVector
read_scale(MienPlan *plan, const MienLiteral *value)
{
  double factors[3] = { 1, 1, 1 };

  if (is_list(value))
    mien_plan_read_numbers(plan, value, 2, 3, factors);
  else
    factors[0] = factors[1] = mien_plan_read_number(plan, value, 1);
  return (MienVector){ factors[0], factors[1], factors[2] };
}

/* A number on its own stands for the item at `lone`. */
static void
read_pair(MienPlan *plan, const MienLiteral *value, guint lone, double *first, double *second)
{
  double pair[2] = { 0 };

  if (is_list(value))
    mien_plan_read_numbers(plan, value, 1, 2, pair);
  else
    pair[lone] = mien_plan_read_number(plan, value, 0);
  *first = pair[0];
  *second = pair[1];
}

static MienStep
read_operations(MienPlan *plan, const MienLiteral *dict)
{
  MienStep step = { .line = dict->line };

  mien_plan_check_keys(plan, dict, OPERATIONS);
  step.extrude = mien_plan_read_number(plan, mien_literal_get(dict, "extrude"), DEFAULT_EXTRUSION);
  step.scale = read_scale(plan, mien_literal_get(dict, "scale"));
  mien_plan_read_vector(plan, mien_literal_get(dict, "translate"), &step.translate);
  step.rotate = mien_plan_read_number(plan, mien_literal_get(dict, "rotate"), 0);
  read_pair(plan, mien_literal_get(dict, "bulge"), 1, &step.bulge_sides, &step.bulge_front);
  read_pair(plan, mien_literal_get(dict, "tilt"), 0, &step.tilt_x, &step.tilt_y);
  return step;
}

/* Returns the member that "key: number" stands for, if any. */
static MienLiteral *
parse_clause(MienPlan *plan, const MienLiteral *string, char *clause)
{
  g_autofree char *quoted = mien_quote(g_strstrip(clause));
  char *colon = strchr(clause, ':');
  MienLiteral member = { .kind = MIEN_LITERAL_NUMBER, .line = string->line };

  if (!*clause)
    return NULL;
  if (colon)
    *colon = '\0';
  /* An unknown key is only a warning, whatever its value. */
  if (!colon || (g_strv_contains(OPERATIONS, g_strchomp(clause)) &&
                 !mien_number_parse_list(colon + 1, &member.number, 1))) {
    mien_plan_refuse(plan, string, "a step in a string takes 'key: number', not %s", quoted);
    return NULL;
  }
  member.key = g_strdup(clause);
  return g_memdup2(&member, sizeof member);
}

static MienLiteral *
parse_clauses(MienPlan *plan, const MienLiteral *string)
{
  MienLiteral *dict = g_new0(MienLiteral, 1);
  MienLiteral **link = &dict->first;
  g_auto(GStrv) clauses = g_strsplit_set(string->text, ",", -1);

  dict->kind = MIEN_LITERAL_DICT;
  dict->line = string->line;
  for (char **clause = clauses; *clause; clause++) {
    *link = parse_clause(plan, string, *clause);
    if (*link)
      link = &(*link)->next;
  }
  return dict;
}

MienStep
mien_plan_read_step(MienPlan *plan, const MienLiteral *value)
{
  if (value->kind == MIEN_LITERAL_STRING) {
    g_autoptr(MienLiteral) dict = parse_clauses(plan, value);

    return read_operations(plan, dict);
  }
  mien_plan_expect(plan, value, MIEN_LITERAL_DICT);
  return read_operations(plan, value);
}
