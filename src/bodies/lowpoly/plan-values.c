/* The checked values of a spec, and the findings about them. */
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"
#include "bodies/lowpoly/plan.h"

static const char *const KIND_NAMES[] = {
  [MIEN_LITERAL_NONE] = "None",       [MIEN_LITERAL_BOOLEAN] = "True or False",
  [MIEN_LITERAL_NUMBER] = "a number", [MIEN_LITERAL_STRING] = "a string",
  [MIEN_LITERAL_LIST] = "a list",     [MIEN_LITERAL_DICT] = "a dict",
};

void
mien_plan_set_subject(MienPlan *plan, const char *kind, const char *name)
{
  g_autofree char *quoted = name ? mien_quote(name) : NULL;

  g_free(plan->subject);
  plan->subject = name ? g_strconcat(kind, " ", quoted, NULL) : g_strdup(kind);
}

void
mien_plan_report(MienPlan *plan, guint line, MienSeverity severity, const char *code,
                 const char *format, ...)
{
  const MienSpecOptions *options = plan->options;
  gboolean is_first_error = !plan->has_failed;
  va_list arguments;

  if (options->is_strict)
    severity = MIEN_SEVERITY_ERROR;
  is_first_error &= severity == MIEN_SEVERITY_ERROR;
  plan->has_failed |= is_first_error;
  if (plan->finding_count++ == MIEN_MAX_FINDINGS)
    options->report(severity, "too-many-findings",
                    g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "%s: over the limit of %d findings",
                                plan->source, MIEN_MAX_FINDINGS),
                    options->data);
  if (plan->finding_count > MIEN_MAX_FINDINGS && !is_first_error)
    return;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  int kind = g_str_has_prefix(code, "too-many-") ? MIEN_ERROR_LIMIT : MIEN_ERROR_INVALID_DATA;
  options->report(severity, code,
                  g_error_new(MIEN_ERROR, kind, "%s:%u: %s%s%s", plan->source, line,
                              plan->subject ? plan->subject : "", plan->subject ? ": " : "", cause),
                  options->data);
}

void
mien_plan_refuse(MienPlan *plan, const MienLiteral *value, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  mien_plan_report(plan, value->line, MIEN_SEVERITY_ERROR, "invalid-field", "%s%s%s",
                   value->key ? value->key : "", value->key ? ": " : "", cause);
}

static gboolean
has_room(const MienPlan *plan)
{
  return plan->finding_count <= MIEN_MAX_FINDINGS;
}

char *
mien_plan_hint(const MienPlan *plan, GTree *names, const char *name)
{
  g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (GTreeNode *node = has_room(plan) ? g_tree_node_first(names) : NULL;
       node && list->len < MIEN_MOST_NAMES_COMPARED; node = g_tree_node_next(node))
    g_ptr_array_add(list, g_tree_node_key(node));
  return mien_name_hint((const char *const *)list->pdata, name);
}

void
mien_plan_check_keys(MienPlan *plan, const MienLiteral *dict, const char *const *keys)
{
  guint32 seen = 0; /* a bit for each of the keys */

  if (!dict || dict->kind != MIEN_LITERAL_DICT)
    return;
  for (const MienLiteral *member = dict->first; member && has_room(plan); member = member->next) {
    g_autoptr(GError) error = NULL;
    guint index = 0;

    while (keys[index] && strcmp(keys[index], member->key) != 0)
      index++;
    if (keys[index] && (seen & 1U << index))
      mien_plan_report(plan, member->line, MIEN_SEVERITY_WARNING, "unread-key",
                       "'%s' is given twice, and only the last is read", member->key);
    else if (!mien_json_check_key(member->key, keys, &error))
      mien_plan_report(plan, member->line, MIEN_SEVERITY_WARNING, "unknown-key", "%s",
                       error->message);
    seen |= 1U << index;
  }
}

void
mien_plan_check_unread(MienPlan *plan, const MienLiteral *dict, const char *const *keys,
                       const char *reason)
{
  for (; *keys; keys++) {
    const MienLiteral *member = mien_literal_get(dict, *keys);

    if (member)
      mien_plan_report(plan, member->line, MIEN_SEVERITY_WARNING, "unread-key",
                       "'%s' is not read: %s", *keys, reason);
  }
}

const MienLiteral *
mien_plan_require(MienPlan *plan, const MienLiteral *dict, const char *key)
{
  const MienLiteral *value = mien_literal_get(dict, key);

  if (!value)
    mien_plan_report(plan, dict->line, MIEN_SEVERITY_ERROR, "invalid-field", "'%s' is missing",
                     key);
  return value;
}

gboolean
mien_plan_expect(MienPlan *plan, const MienLiteral *value, MienLiteralKind kind)
{
  if (value && value->kind != kind)
    mien_plan_refuse(plan, value, "expected %s, not %s", KIND_NAMES[kind], KIND_NAMES[value->kind]);
  return value && value->kind == kind;
}

const MienLiteral *
mien_plan_first_item(MienPlan *plan, const MienLiteral *list)
{
  return mien_plan_expect(plan, list, MIEN_LITERAL_LIST) ? list->first : NULL;
}

const char *
mien_plan_read_name(MienPlan *plan, const MienLiteral *value)
{
  if (!mien_plan_expect(plan, value, MIEN_LITERAL_STRING))
    return NULL;
  if (*value->text && strlen(value->text) <= MIEN_MAX_SPEC_NAME_BYTES)
    return value->text;
  mien_plan_refuse(plan, value, "expected a name of 1 to %d bytes", MIEN_MAX_SPEC_NAME_BYTES);
  return NULL;
}

gboolean
mien_plan_read_flag(MienPlan *plan, const MienLiteral *value, gboolean fallback)
{
  gboolean is_bit =
      value && value->kind == MIEN_LITERAL_NUMBER && (value->number == 0 || value->number == 1);

  return is_bit || mien_plan_expect(plan, value, MIEN_LITERAL_BOOLEAN) ? value->number != 0
                                                                       : fallback;
}

double
mien_plan_read_number(MienPlan *plan, const MienLiteral *value, double fallback)
{
  if (!mien_plan_expect(plan, value, MIEN_LITERAL_NUMBER))
    return fallback;
  if (fabs(value->number) <= MIEN_MAX_SPEC_NUMBER)
    return value->number;
  mien_plan_refuse(plan, value, "expected a number from -%d to %d, not %s", MIEN_MAX_SPEC_NUMBER,
                   MIEN_MAX_SPEC_NUMBER, mien_number_text(value->number).text);
  return fallback;
}

guint
mien_plan_read_numbers(MienPlan *plan, const MienLiteral *list, guint fewest, guint most,
                       double *numbers)
{
  guint count = 0;

  if (!mien_plan_expect(plan, list, MIEN_LITERAL_LIST))
    return 0;

  const MienLiteral *item = list->first;
  for (; item && count < most; item = item->next) {
    MienLiteral named = *item;

    named.key = list->key;
    double number = mien_plan_read_number(plan, &named, NAN);
    if (isnan(number))
      return 0;
    numbers[count++] = number;
  }
  if (!item && count >= fewest)
    return count;
  if (fewest == most)
    mien_plan_refuse(plan, list, "expected %u numbers", most);
  else
    mien_plan_refuse(plan, list, "expected %u to %u numbers", fewest, most);
  return 0;
}

gboolean
mien_plan_read_vector(MienPlan *plan, const MienLiteral *list, MienVector *vector)
{
  double numbers[3] = { 0 };

  if (!mien_plan_read_numbers(plan, list, 3, 3, numbers))
    return FALSE;
  *vector = (MienVector){ numbers[0], numbers[1], numbers[2] };
  return TRUE;
}
