#include "overlay/hud.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/json.h"
#include "base/name.h"
#include "base/number.h"
#include "overlay/hud-text.h"

/* The range of a JavaScript date. A double holds every millisecond of it. */
#define MOST_MILLISECONDS 8.64e15
#define MOST_OFFSET_MINUTES (18 * 60)

/**
 * MienHud:
 *
 * A number that the host has, for a character to show on a dial round its body.
 *
 * | Kind | Fields |
 * |---|---|
 * | `progress` | `value` from 0 to 1 |
 * | `timer` | `remainingMs`, `totalMs` |
 * | `clock` | `date` in milliseconds since 1970; optional `utcOffsetMinutes`, or else local time |
 * | `voice` | `level` from 0 to 1; optional `bands`, a list of up to 32 from 0 to 1 |
 * | `context` | `used`, `total` |
 * | `balance` | `value`; optional `low`, and `unit`, a text |
 * | `gauge` | `value`, `max` |
 * | `kpi` | `value`; optional `delta`, and `series`, a list of up to 64 |
 * | `notify` | `count` |
 * | `sync` | `state`, a text: `idle`, `syncing`, `done` or `error` |
 *
 * A setter that fails leaves the HUD as it was. [method@Character.set_hud] shows it.
 */
G_DEFINE_BOXED_TYPE(MienHud, mien_hud, mien_hud_copy, mien_hud_free)

const char *const mien_sync_names[MIEN_SYNC_COUNT + 1] = { "idle", "syncing", "done", "error" };

/* clang-format off */
#define FIELD(key, place, from, to) \
  .name = (key), .slot = MIEN_HUD_SLOT_##place, .min = (from), .max = (to)

static const MienHudField FIELDS[MIEN_HUD_KIND_COUNT][MIEN_HUD_MOST_FIELDS + 1] = {
  [MIEN_HUD_PROGRESS] = { { FIELD("value", VALUE, 0, 1) } },
  [MIEN_HUD_TIMER]    = { { FIELD("remainingMs", VALUE, 0, MOST_MILLISECONDS) },
                          { FIELD("totalMs", REFERENCE, 0, MOST_MILLISECONDS),
                            .is_divisor = TRUE } },
  [MIEN_HUD_CLOCK]    = { { FIELD("date", VALUE, -MOST_MILLISECONDS, MOST_MILLISECONDS) },
                          { FIELD("utcOffsetMinutes", REFERENCE, -MOST_OFFSET_MINUTES,
                                  MOST_OFFSET_MINUTES), .is_optional = TRUE } },
  [MIEN_HUD_VOICE]    = { { FIELD("level", VALUE, 0, 1) },
                          { FIELD("bands", LIST, 0, 1), .is_optional = TRUE,
                            .most_items = MIEN_HUD_MOST_BANDS } },
  [MIEN_HUD_CONTEXT]  = { { FIELD("used", VALUE, 0, INFINITY) },
                          { FIELD("total", REFERENCE, 0, INFINITY), .is_divisor = TRUE } },
  [MIEN_HUD_BALANCE]  = { { FIELD("value", VALUE, -INFINITY, INFINITY) },
                          { FIELD("low", REFERENCE, -INFINITY, INFINITY), .is_optional = TRUE },
                          { FIELD("unit", UNIT, 0, 0), .is_optional = TRUE } },
  [MIEN_HUD_GAUGE]    = { { FIELD("value", VALUE, -INFINITY, INFINITY) },
                          { FIELD("max", REFERENCE, 0, INFINITY), .is_divisor = TRUE } },
  [MIEN_HUD_KPI]      = { { FIELD("value", VALUE, -INFINITY, INFINITY) },
                          { FIELD("delta", REFERENCE, -INFINITY, INFINITY), .is_optional = TRUE },
                          { FIELD("series", LIST, -INFINITY, INFINITY), .is_optional = TRUE,
                            .most_items = MIEN_HUD_MOST_POINTS } },
  [MIEN_HUD_NOTIFY]   = { { FIELD("count", VALUE, 0, INFINITY), .is_whole = TRUE } },
  [MIEN_HUD_SYNC]     = { { FIELD("state", STATE, 0, 0) } },
};
/* clang-format on */

const MienHudField *
mien_hud_fields(MienHudKind kind)
{
  return FIELDS[kind];
}

/**
 * mien_hud_new:
 * @kind: a kind such as `progress`
 * @error: return location for an error
 *
 * Makes a HUD with no field set yet.
 *
 * Returns: (transfer full): the HUD, or `NULL` if there is no such kind
 */
MienHud *
mien_hud_new(const char *kind, GError **error)
{
  g_return_val_if_fail(kind != NULL, NULL);

  int index = mien_name_find(mien_hud_kind_names, kind, "HUD kind", error);

  if (index < 0)
    return NULL;
  return mien_hud_copy(&(MienHud){ .kind = (MienHudKind)index, .value = NAN, .reference = NAN });
}

/**
 * mien_hud_copy:
 * @self: a HUD
 *
 * Copies a HUD.
 *
 * Returns: (transfer full): the copy
 */
MienHud *
mien_hud_copy(const MienHud *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_memdup2(self, sizeof *self);
}

/**
 * mien_hud_free:
 * @self: (transfer full) (nullable): a HUD
 *
 * Frees a HUD.
 */
void
mien_hud_free(MienHud *self)
{
  g_free(self);
}

static gboolean
is_same_number(double a, double b)
{
  return a == b || (isnan(a) && isnan(b));
}

/**
 * mien_hud_equal:
 * @self: (nullable): a HUD
 * @other: (nullable): another
 *
 * Compares two HUDs.
 *
 * Returns: whether they agree in kind and in every field, or both are `NULL`
 */
gboolean
mien_hud_equal(const MienHud *self, const MienHud *other)
{
  if (!self || !other)
    return self == other;
  if (self->kind != other->kind || self->list_length != other->list_length)
    return FALSE;
  for (guint i = 0; i < self->list_length; i++) {
    if (self->list[i] != other->list[i])
      return FALSE;
  }
  return is_same_number(self->value, other->value) &&
         is_same_number(self->reference, other->reference) && g_str_equal(self->unit, other->unit);
}

/**
 * mien_hud_get_kind:
 * @self: a HUD
 *
 * Gets the kind of dial.
 *
 * Returns: its canonical name, such as `progress`
 *
 * Since: 1.1
 */
const char *
mien_hud_get_kind(const MienHud *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return mien_hud_kind_names[self->kind];
}

/**
 * mien_hud_dup_caption:
 * @self: a HUD
 *
 * Gets the line that a large dial has under it, such as `65%`. It is the same in every locale.
 *
 * Returns: (transfer full) (nullable): the line, or `NULL` if the HUD lacks a field
 */
char *
mien_hud_dup_caption(const MienHud *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return mien_hud_check(self, NULL) ? mien_hud_caption(self) : NULL;
}

static const char *
type_of(MienHudSlot slot)
{
  if (slot == MIEN_HUD_SLOT_VALUE || slot == MIEN_HUD_SLOT_REFERENCE)
    return "a number";
  return slot == MIEN_HUD_SLOT_LIST ? "a list" : "a text";
}

/* The field of that name, if it has the type that `like` has. */
static const MienHudField *
find_field(const MienHud *self, const char *name, MienHudSlot like, GError **error)
{
  const MienHudField *fields = FIELDS[self->kind];
  const char *names[MIEN_HUD_MOST_FIELDS + 1] = { NULL };

  for (int i = 0; i < MIEN_HUD_MOST_FIELDS; i++)
    names[i] = fields[i].name;

  int index = mien_name_find(names, name, "field", error);
  if (index < 0)
    return NULL;
  if (g_str_equal(type_of(fields[index].slot), type_of(like)))
    return &fields[index];
  mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be %s, not %s", names[index],
            type_of(fields[index].slot), type_of(like));
  return NULL;
}

static gboolean
check_number(const MienHudField *field, const char *what, double value, GError **error)
{
  const char *need = NULL;

  if (!mien_check_finite(what, value, error))
    return FALSE;
  if (field->is_divisor && value <= 0)
    need = "more than 0";
  else if (value < field->min && isinf(field->max))
    need = "0 or more";
  else if (field->is_whole && value != floor(value))
    need = "a whole number";
  else
    return mien_check_range(what, value, field->min, field->max, error);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be %s, not %s", what, need,
                   mien_number_text(value).text);
}

/**
 * mien_hud_set_number:
 * @self: a HUD
 * @field: a field of its kind, such as `value`
 * @value: the number
 * @error: return location for an error
 *
 * Sets a field that is a number.
 *
 * Returns: whether there is such a field, and the number is in its range
 */
gboolean
mien_hud_set_number(MienHud *self, const char *field, double value, GError **error)
{
  g_return_val_if_fail(self != NULL && field != NULL, FALSE);

  const MienHudField *found = find_field(self, field, MIEN_HUD_SLOT_VALUE, error);

  if (!found || !check_number(found, found->name, value, error))
    return FALSE;
  if (found->slot == MIEN_HUD_SLOT_VALUE)
    self->value = value;
  else
    self->reference = value;
  return TRUE;
}

/**
 * mien_hud_set_list:
 * @self: a HUD
 * @field: `bands` or `series`
 * @values: (array length=count) (nullable): the numbers
 * @count: how many there are; 0 unsets the field
 * @error: return location for an error
 *
 * Sets a field that is a list of numbers.
 *
 * Returns: whether there is such a field, and the numbers are few enough and in its range
 */
gboolean
mien_hud_set_list(MienHud *self, const char *field, const double *values, gsize count,
                  GError **error)
{
  g_return_val_if_fail(self != NULL && field != NULL, FALSE);
  g_return_val_if_fail(values != NULL || count == 0, FALSE);

  const MienHudField *found = find_field(self, field, MIEN_HUD_SLOT_LIST, error);

  if (!found)
    return FALSE;
  if (count > found->most_items)
    return mien_fail(error, MIEN_ERROR_LIMIT,
                     "%s has %" G_GSIZE_FORMAT " numbers, and the limit is %u", found->name, count,
                     found->most_items);
  for (guint i = 0; i < count; i++) {
    char what[32];

    g_snprintf(what, sizeof what, "%s[%u]", found->name, i);
    if (!check_number(found, what, values[i], error))
      return FALSE;
  }

  for (self->list_length = 0; self->list_length < count; self->list_length++)
    self->list[self->list_length] = values[self->list_length];
  return TRUE;
}

/**
 * mien_hud_set_text:
 * @self: a HUD
 * @field: `unit` or `state`
 * @text: the text; an empty one unsets a unit
 * @error: return location for an error
 *
 * Sets a field that is a text. A long unit is shown cut short.
 *
 * Returns: whether there is such a field, and the text is one that it takes
 */
gboolean
mien_hud_set_text(MienHud *self, const char *field, const char *text, GError **error)
{
  g_return_val_if_fail(self != NULL && field != NULL && text != NULL, FALSE);

  const MienHudField *found = find_field(self, field, MIEN_HUD_SLOT_UNIT, error);

  if (!found)
    return FALSE;
  if (found->slot == MIEN_HUD_SLOT_STATE) {
    int state = mien_name_find(mien_sync_names, text, "sync state", error);

    if (state >= 0)
      self->value = state;
    return state >= 0;
  }

  if (!g_utf8_validate(text, -1, NULL))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be valid UTF-8", found->name);

  g_autofree char *unit = mien_hud_shorten_unit(text);
  g_strlcpy(self->unit, unit, sizeof self->unit);
  return TRUE;
}

gboolean
mien_hud_check(const MienHud *hud, GError **error)
{
  for (const MienHudField *field = FIELDS[hud->kind]; field->name; field++) {
    double number = field->slot == MIEN_HUD_SLOT_REFERENCE ? hud->reference : hud->value;

    if (!field->is_optional && isnan(number))
      return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "'%s' is missing from the %s HUD",
                       field->name, mien_hud_kind_names[hud->kind]);
  }
  return TRUE;
}

/* The JSON form of a HUD. The setters check every value, so both ways in obey one set of rules. */

#define SCHEMA_VERSION 1

static double
read_number(MienJson json)
{
  return mien_json_number(json, -G_MAXDOUBLE, G_MAXDOUBLE, 0);
}

static void
read_list(MienJson json, MienHud *hud, GError **error)
{
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));

  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    double value = read_number(item);

    g_array_append_val(values, value);
  }
  mien_hud_set_list(hud, json.key, (const double *)(gpointer)values->data, values->len, error);
}

static void
read_field(MienJson root, const MienHudField *field, MienHud *hud)
{
  MienJson json = (field->is_optional ? mien_json_get : mien_json_require)(root, field->name);
  GError *error = NULL;

  if (!mien_json_exists(json))
    return;
  if (field->slot == MIEN_HUD_SLOT_LIST)
    read_list(json, hud, &error);
  else if (field->slot == MIEN_HUD_SLOT_UNIT || field->slot == MIEN_HUD_SLOT_STATE)
    mien_hud_set_text(hud, field->name, mien_json_string(json, ""), &error);
  else
    mien_hud_set_number(hud, field->name, read_number(json), &error);

  /* The setter's message names the field already. */
  if (error)
    mien_json_take_error(root, error);
}

static void
read_fields(MienJson root, MienHud *hud)
{
  const MienHudField *fields = mien_hud_fields(hud->kind);
  const char *keys[2 + MIEN_HUD_MOST_FIELDS + 1] = { "schemaVersion", "kind" };

  for (int i = 0; fields[i].name; i++)
    keys[2 + i] = fields[i].name;
  mien_json_allow_keys(root, keys);
  for (int i = 0; fields[i].name; i++)
    read_field(root, &fields[i], hud);
}

/**
 * mien_hud_new_from_json:
 * @json: an object such as `{"kind": "progress", "value": 0.65}`
 * @error: return location for an error
 *
 * Reads a HUD.
 *
 * Returns: (transfer full): the HUD, or `NULL` with an error that names the field and the cause
 */
MienHud *
mien_hud_new_from_json(const char *json, GError **error)
{
  g_return_val_if_fail(json != NULL, NULL);

  g_autoptr(GBytes) bytes = g_bytes_new_static(json, strlen(json));
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "HUD");
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_version(root, SCHEMA_VERSION);

  int kind = mien_json_choice(mien_json_require(root, "kind"), mien_hud_kind_names, "HUD kind", 0);
  g_autoptr(MienHud) hud = mien_hud_new(mien_hud_kind_names[kind], NULL);

  read_fields(root, hud);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&hud) : NULL;
}
