#include "base/findings.h"

typedef struct {
  MienSeverity severity;
  const char *code; /* static */
  char *path;
  GError *error;
} Finding;

/**
 * MienFindings:
 *
 * All that is wrong with some packages, in the order that it was found. Immutable.
 */
struct MienFindings {
  GArray *list;
  GHashTable *messages;
};

G_DEFINE_BOXED_TYPE(MienFindings, mien_findings, mien_findings_ref, mien_findings_unref)

static void
finding_clear(gpointer data)
{
  Finding *finding = data;

  g_free(finding->path);
  g_error_free(finding->error);
}

MienFindings *
mien_findings_new(void)
{
  MienFindings *self = g_atomic_rc_box_new(MienFindings);

  self->list = g_array_new(FALSE, FALSE, sizeof(Finding));
  self->messages = g_hash_table_new(g_str_hash, g_str_equal);
  g_array_set_clear_func(self->list, finding_clear);
  return self;
}

/**
 * mien_findings_ref:
 * @self: findings
 *
 * Adds a reference.
 *
 * Returns: (transfer full): the findings
 */
MienFindings *
mien_findings_ref(MienFindings *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
findings_clear(gpointer data)
{
  MienFindings *self = data;

  g_hash_table_unref(self->messages);
  g_array_unref(self->list);
}

/**
 * mien_findings_unref:
 * @self: (transfer full): findings
 *
 * Drops a reference.
 */
void
mien_findings_unref(MienFindings *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, findings_clear);
}

void
mien_findings_take(MienFindings *self, MienSeverity severity, const char *code, const char *path,
                   GError *error)
{
  if (g_hash_table_contains(self->messages, error->message)) {
    g_error_free(error);
    return;
  }

  Finding finding = { severity, code, g_utf8_make_valid(path, -1), error };
  g_hash_table_add(self->messages, error->message);
  g_array_append_val(self->list, finding);
}

void
mien_findings_add_all(MienFindings *self, const MienFindings *other)
{
  for (guint i = 0; i < other->list->len; i++) {
    const Finding *finding = &g_array_index(other->list, Finding, i);

    mien_findings_take(self, finding->severity, finding->code, finding->path,
                       g_error_copy(finding->error));
  }
}

/**
 * mien_findings_get_length:
 * @self: findings
 *
 * Counts the errors and warnings.
 *
 * Returns: their number
 */
guint
mien_findings_get_length(const MienFindings *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->list->len;
}

/**
 * mien_findings_get_message:
 * @self: findings
 * @index: which of them, from 0
 * @severity: (out) (optional): how bad it is
 * @code: (out) (optional) (transfer none): its kind, for programs, such as "unsafe-path"
 * @path: (out) (optional) (transfer none): the file that it concerns, as UTF-8
 *
 * Gets one finding.
 *
 * Returns: its message, which names the file, the place in it and the cause
 */
const char *
mien_findings_get_message(const MienFindings *self, guint index, MienSeverity *severity,
                          const char **code, const char **path)
{
  g_return_val_if_fail(self != NULL && index < self->list->len, NULL);

  const Finding *finding = &g_array_index(self->list, Finding, index);

  if (severity)
    *severity = finding->severity;
  if (code)
    *code = finding->code;
  if (path)
    *path = finding->path;
  return finding->error->message;
}

/**
 * mien_findings_check:
 * @self: findings
 * @error: where to put the first error, with a count of the others
 *
 * Checks that none of the findings is an error.
 *
 * Returns: `TRUE` if there are only warnings, or nothing
 */
gboolean
mien_findings_check(const MienFindings *self, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  const GError *first = NULL;
  guint count = 0;

  for (guint i = 0; i < self->list->len; i++) {
    const Finding *finding = &g_array_index(self->list, Finding, i);

    if (finding->severity == MIEN_SEVERITY_ERROR && count++ == 0)
      first = finding->error;
  }
  if (count == 1)
    g_propagate_error(error, g_error_copy(first));
  else if (count > 1)
    g_set_error(error, first->domain, first->code, "%s (the first of %u errors)", first->message,
                count);
  return count == 0;
}

void
mien_findings_add_to_json(const MienFindings *self, cJSON *object)
{
  cJSON *issues = cJSON_AddArrayToObject(object, "issues");

  for (guint i = 0; i < self->list->len; i++) {
    const Finding *finding = &g_array_index(self->list, Finding, i);
    cJSON *json = cJSON_CreateObject();

    cJSON_AddStringToObject(json, "severity",
                            finding->severity == MIEN_SEVERITY_ERROR ? "error" : "warning");
    cJSON_AddStringToObject(json, "code", finding->code);
    cJSON_AddStringToObject(json, "message", finding->error->message);
    cJSON_AddStringToObject(json, "path", finding->path);
    cJSON_AddItemToArray(issues, json);
  }
}
