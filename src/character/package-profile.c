/* The bindings and the lip-sync tuning of character.json. */
#include <cJSON.h>
#include <math.h>

#include "base/error.h"
#include "base/name.h"
#include "character/package-reader.h"
#include "director/intent.h"

#define LONGEST_MILLISECONDS 60000
#define LARGEST_WEIGHT 1e9
/* Far beyond what the director follows, and well within the stack. */
#define DEEPEST_SEARCH 256

/* By MienIntentKind. */
static const char *const SECTIONS[] = { "states", "gestures", "emotions" };

static int
read_integer(MienJson json, int max)
{
  double value = mien_json_number(json, 0, max, 0);

  if (value != floor(value))
    mien_json_fail(json, "expected a whole number");
  return (int)value;
}

static double
read_seconds(MienJson object, const char *key, double fallback)
{
  double milliseconds = mien_json_number(mien_json_get(object, key), 0, LONGEST_MILLISECONDS, -1);

  return milliseconds < 0 ? fallback : milliseconds / 1000;
}

/* Without a sound model, every binding would seem to miss. */
static gboolean
knows_repertoire(const MienDocument *record)
{
  return record->reader->package->type == MIEN_AVATAR_MARK || record->reader->package->model;
}

static char *
read_clip_file(MienDocument *record, MienJson json)
{
  const char *model_folder = record->reader->package->model_folder;
  char *path = mien_document_find_file(record, json,
                                       MIEN_FOLDERS("", "avatar/", "avatar/motions/", model_folder),
                                       MIEN_SEVERITY_ERROR);

  if (path && knows_repertoire(record))
    mien_package_read_clip(record->reader, path);
  return path;
}

static void
check_group(MienDocument *record, MienJson json, const MienClipName *name)
{
  if (!knows_repertoire(record) ||
      mien_repertoire_find_clip(record->reader->package->repertoire, name))
    return;

  g_autofree char *quoted = mien_quote(name->group);
  mien_document_report(record, json, MIEN_SEVERITY_WARNING, "missing-clip",
                       "there is no clip %u in the group %s", name->index, quoted);
}

static void
read_motion(MienDocument *record, MienJson json, GArray *motions)
{
  MienJson file = mien_json_get(json, "file");
  MienClipName name = { .weight =
                            mien_json_number(mien_json_get(json, "weight"), 0, LARGEST_WEIGHT, 1) };

  mien_document_check_keys(record, json, MIEN_KEYS_OPEN,
                           MIEN_JSON_KEYS("file", "group", "index", "weight"));
  if (mien_json_exists(file)) {
    name.file = read_clip_file(record, file);
  } else {
    name.group = g_strdup(mien_json_string(mien_json_require(json, "group"), NULL));
    name.index = (guint)read_integer(mien_json_get(json, "index"), G_MAXINT);
  }
  if (name.group)
    check_group(record, json, &name);
  if (name.file || name.group)
    g_array_append_val(motions, name);
}

static char *
read_expression_id(MienDocument *record, MienJson json)
{
  const char *id = mien_json_string(json, NULL);

  if (id && knows_repertoire(record) &&
      !mien_repertoire_find_expression(record->reader->package->repertoire, id)) {
    g_autofree char *quoted = mien_quote(id);

    mien_document_report(record, json, MIEN_SEVERITY_WARNING, "missing-expression",
                         "there is no expression %s", quoted);
  }
  return g_strdup(id);
}

static char *
read_intent(MienJson json, MienIntentKind bare_kind)
{
  const char *text = mien_json_string(json, NULL);
  GError *error = NULL;
  char *intent = text ? mien_intent_parse(text, bare_kind, &error) : NULL;

  if (error)
    mien_json_take_error(json, error);
  return intent;
}

static char *
read_emotion(MienJson json)
{
  g_autofree char *intent = read_intent(json, MIEN_INTENT_EMOTION);

  if (intent && mien_intent_kind(intent) != MIEN_INTENT_EMOTION)
    mien_json_fail(json, "%s is not an emotion", intent);
  return intent ? g_strdup(mien_intent_name(intent)) : NULL;
}

static void
add_step(GStrvBuilder *steps, MienJson json, MienIntentKind kind)
{
  g_autofree char *intent = read_intent(json, kind);

  if (intent)
    g_strv_builder_add(steps, intent);
}

static char **
read_fallback(MienJson json, MienIntentKind kind)
{
  g_autoptr(GStrvBuilder) steps = g_strv_builder_new();

  if (!mien_json_exists(json))
    return NULL;
  if (mien_json_is_list(json)) {
    MIEN_JSON_FOREACH (item, mien_json_first_item(json))
      add_step(steps, item, kind);
  } else {
    add_step(steps, json, kind);
  }
  return g_strv_builder_end(steps);
}

static MienSelection
read_selection(MienJson json)
{
  int index =
      mien_json_choice(json, MIEN_JSON_KEYS("first", "random", "weighted"), "selection", -1);

  return index < 0 ? MIEN_SELECTION_UNSET : (MienSelection)(MIEN_SELECTION_FIRST + index);
}

static void
read_binding(MienDocument *record, MienJson json, MienIntentKind kind, MienBinding *binding)
{
  mien_document_check_keys(record, json, MIEN_KEYS_CLOSED,
                           MIEN_JSON_KEYS("motions", "selection", "loop", "emotion", "expression",
                                          "fadeInMs", "fadeOutMs", "priority", "interruptible",
                                          "fallback"));
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_get(json, "motions")))
    read_motion(record, item, binding->motions);
  binding->selection = read_selection(mien_json_get(json, "selection"));
  binding->loops = mien_json_boolean(mien_json_get(json, "loop"), binding->loops);
  binding->emotion = read_emotion(mien_json_get(json, "emotion"));
  binding->expression = read_expression_id(record, mien_json_get(json, "expression"));
  binding->fade_in = read_seconds(json, "fadeInMs", binding->fade_in);
  binding->fade_out = read_seconds(json, "fadeOutMs", binding->fade_out);
  binding->priority = read_integer(mien_json_get(json, "priority"), MIEN_PRIORITY_CRITICAL);
  binding->is_interruptible =
      mien_json_boolean(mien_json_get(json, "interruptible"), binding->is_interruptible);
  binding->fallback = read_fallback(mien_json_get(json, "fallback"), kind);
}

static void
read_member(MienDocument *record, MienJson member, MienIntentKind kind)
{
  MienProfile *profile = record->reader->package->profile;
  GError *error = NULL;
  g_autofree char *name = mien_intent_parse_name(kind, member.key, &error);

  if (!name) {
    mien_json_take_error(member, error);
    return;
  }

  g_autofree char *intent = mien_intent_join(kind, name);
  if (mien_profile_find(profile, intent))
    mien_json_fail(member, "%s is bound twice", intent);
  else if (!cJSON_IsNull(member.node))
    read_binding(record, member, kind, mien_profile_bind(profile, intent));
}

/* `open` has each binding that has been seen, and whether the search is still inside it. */
static void
check_chain(MienDocument *record, MienJson avatar, const char *intent, GHashTable *open, int depth)
{
  const MienProfile *profile = record->reader->package->profile;
  const MienBinding *binding = mien_profile_find(profile, intent);

  if (!binding || depth > DEEPEST_SEARCH || g_hash_table_contains(open, binding))
    return;

  g_hash_table_insert(open, (gpointer)binding, GINT_TO_POINTER(TRUE));
  for (char **next = binding->fallback; next && *next; next++) {
    if (g_hash_table_lookup(open, mien_profile_find(profile, *next)))
      mien_document_report(record, avatar, MIEN_SEVERITY_WARNING, "fallback-cycle",
                           "%s falls back to %s, which leads back to it", intent, *next);
    if (!mien_profile_find(profile, *next) &&
        g_str_has_prefix(mien_intent_name(*next), MIEN_CUSTOM_PREFIX))
      mien_document_report(record, avatar, MIEN_SEVERITY_WARNING, "missing-fallback",
                           "%s falls back to %s, which has no binding", intent, *next);
    check_chain(record, avatar, *next, open, depth + 1);
  }
  g_hash_table_insert(open, (gpointer)binding, GINT_TO_POINTER(FALSE));
}

static char **
read_parameter_ids(MienJson json)
{
  g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

  if (!mien_json_is_list(json)) {
    if (!mien_name_equal(mien_json_string(json, "auto"), "auto"))
      mien_json_fail(json, "expected \"auto\" or a list of ids");
    return NULL;
  }
  MIEN_JSON_FOREACH (item, mien_json_first_item(json))
    g_strv_builder_add(ids, mien_json_string(item, ""));
  return g_strv_builder_end(ids);
}

static void
read_lip_tuning(MienDocument *record, MienJson json, MienLipTuning *tuning)
{
  mien_document_check_keys(record, json, MIEN_KEYS_OPEN,
                           MIEN_JSON_KEYS("mode", "enabled", "parameterIds", "gain", "gate",
                                          "curve", "attackMs", "releaseMs", "delayMs", "weight",
                                          "blendMode"));
  /* No visemes come with audio, so both modes follow its volume. */
  mien_json_choice(mien_json_get(json, "mode"), MIEN_JSON_KEYS("volume", "viseme"), "mode", 0);
  tuning->is_enabled = mien_json_boolean(mien_json_get(json, "enabled"), tuning->is_enabled);
  tuning->parameter_ids = read_parameter_ids(mien_json_get(json, "parameterIds"));
  tuning->gain = mien_json_number(mien_json_get(json, "gain"), 0, 1000, tuning->gain);
  tuning->gate = mien_json_number(mien_json_get(json, "gate"), 0, 1, tuning->gate);
  tuning->curve = mien_json_number(mien_json_get(json, "curve"), 0.01, 100, tuning->curve);
  tuning->attack = read_seconds(json, "attackMs", tuning->attack);
  tuning->release = read_seconds(json, "releaseMs", tuning->release);
  tuning->delay = read_seconds(json, "delayMs", tuning->delay);
  tuning->weight = mien_json_number(mien_json_get(json, "weight"), 0, 1, tuning->weight);
  tuning->overwrites = mien_json_choice(mien_json_get(json, "blendMode"),
                                        MIEN_JSON_KEYS("add", "overwrite"), "blend mode", 0) == 1;
}

void
mien_package_read_profile(MienDocument *record, MienJson avatar)
{
  MienProfile *profile = record->reader->package->profile;
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);

  for (gsize kind = 0; kind < G_N_ELEMENTS(SECTIONS); kind++) {
    MIEN_JSON_FOREACH (member, mien_json_first_member(mien_json_get(avatar, SECTIONS[kind])))
      read_member(record, member, (MienIntentKind)kind);
  }
  for (const char *const *intent = mien_shelf_names(profile->bindings); *intent; intent++)
    check_chain(record, avatar, *intent, open, 0);
  read_lip_tuning(record, mien_json_get(avatar, "lipSync"), &profile->lip_tuning);
}
