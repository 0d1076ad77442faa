/* The bindings and the lip-sync tuning of character.json. */
#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "director/intent.h"
#include "face/values.h"
#include "package/reader.h"

#define LONGEST_MILLISECONDS 60000
#define LARGEST_WEIGHT 1e9
/* Far beyond what the director follows, and well within the stack. */
#define DEEPEST_SEARCH 256

/* By MienIntentKind. */
static const char *const SECTIONS[] = { "states", "gestures", "emotions" };

static double
read_seconds(MienJson object, const char *key, double fallback)
{
  double milliseconds = mien_json_number(mien_json_get(object, key), 0, LONGEST_MILLISECONDS, -1);

  return milliseconds < 0 ? fallback : milliseconds / 1000;
}

gboolean
mien_document_knows_clips(const MienDocument *record)
{
  const MienPackage *package = record->reader->package;

  return !(package->kind->capabilities & MIEN_BODY_LISTS_CLIPS) ||
         (package->asset && package->asset->parameter_ids);
}

static char *
read_clip_file(MienDocument *record, MienJson json)
{
  const MienAsset *asset = record->reader->package->asset;
  char *path = mien_document_find_file(
      record, json, MIEN_FOLDERS("", "avatar/", "avatar/motions/", asset ? asset->path : NULL),
      MIEN_SEVERITY_ERROR);

  if (path && mien_document_knows_clips(record))
    mien_package_read_clip(record->reader, path);
  return path;
}

static void
check_group(MienDocument *record, MienJson json, const MienClipName *name)
{
  const MienClipLibrary *clip_library = record->reader->package->clip_library;

  if (!mien_document_knows_clips(record) || !mien_document_takes_warnings(record) ||
      mien_clip_library_find_clip(clip_library, name))
    return;

  g_autofree char *quoted = mien_quote(name->group);
  g_autofree char *hint = mien_clip_library_hint_group(clip_library, name->group);
  mien_document_report(record, json, MIEN_SEVERITY_WARNING, "missing-clip",
                       "there is no clip %u in the group %s%s", name->index, quoted, hint);
}

static void
read_motion(MienDocument *record, MienJson json, GArray *motions)
{
  MienJson file = mien_json_get(json, "file");
  MienClipName name = { .weight =
                            mien_json_number(mien_json_get(json, "weight"), 0, LARGEST_WEIGHT, 1) };

  mien_document_check_keys(record, json, MIEN_JSON_KEYS("file", "group", "index", "weight"));
  if (mien_json_exists(file)) {
    name.file = read_clip_file(record, file);
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("group", "index"),
                               "'file' names the clip");
  } else {
    name.group = g_strdup(mien_json_string(mien_json_require(json, "group"), NULL));
    name.index = (guint)mien_document_read_integer(mien_json_get(json, "index"), G_MAXINT);
  }
  if (name.group)
    check_group(record, json, &name);
  if (name.file || name.group)
    g_array_append_val(motions, name);
}

static char *
read_expression_id(MienDocument *record, MienJson json)
{
  const MienClipLibrary *clip_library = record->reader->package->clip_library;
  const char *id = mien_json_string(json, NULL);

  if (id && mien_document_knows_clips(record) && mien_document_takes_warnings(record) &&
      !mien_clip_library_find_expression(clip_library, id)) {
    g_autofree char *quoted = mien_quote(id);
    g_autofree char *hint = mien_clip_library_hint_expression(clip_library, id);

    mien_document_report(record, json, MIEN_SEVERITY_WARNING, "missing-expression",
                         "there is no expression %s%s", quoted, hint);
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

/* A chain tries an intent once, however often it is listed. */
static void
add_step(GStrvBuilder *steps, GHashTable *listed, MienJson json, MienIntentKind kind)
{
  char *intent = read_intent(json, kind);

  if (intent && g_hash_table_add(listed, intent))
    g_strv_builder_add(steps, intent);
}

static char **
read_fallback(MienJson json, MienIntentKind kind)
{
  g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
  g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  if (!mien_json_exists(json))
    return NULL;
  if (mien_json_is_list(json)) {
    MIEN_JSON_FOREACH (item, mien_json_first_item(json))
      add_step(steps, listed, item, kind);
  } else {
    add_step(steps, listed, json, kind);
  }
  return g_strv_builder_end(steps);
}

static gboolean
has_uneven_weights(const GArray *motions)
{
  for (guint i = 1; i < motions->len; i++) {
    if (g_array_index(motions, MienClipName, i).weight !=
        g_array_index(motions, MienClipName, 0).weight)
      return TRUE;
  }
  return FALSE;
}

/* All bindings have the same keys, but each kind has a use for only some. */
static void
check_unread(MienDocument *record, MienJson json, MienIntentKind kind, const MienBinding *binding)
{
  if (kind != MIEN_INTENT_STATE && binding->loops)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("loop"), "only a state's clip repeats");
  if (kind != MIEN_INTENT_STATE)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("emotion"),
                               "only a state has one; give an 'expression'");
  if (kind == MIEN_INTENT_EMOTION)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("priority", "interruptible"),
                               "an emotion does not compete");
  if (kind == MIEN_INTENT_EMOTION && binding->motions->len > 0)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("motions"),
                               "an emotion shows an 'expression'");
  if (!binding->expression)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("fadeInMs", "fadeOutMs"),
                               "there is no 'expression' to fade");
  if (binding->selection == MIEN_SELECTION_UNSET && has_uneven_weights(binding->motions))
    mien_document_report(record, json, MIEN_SEVERITY_WARNING, "unread-key",
                         "'weight' is not read: set 'selection' to 'weighted'");
}

static void
read_binding(MienDocument *record, MienJson json, MienIntentKind kind, MienBinding *binding)
{
  mien_document_check_keys(record, json,
                           MIEN_JSON_KEYS("motions", "selection", "loop", "emotion", "expression",
                                          "fadeInMs", "fadeOutMs", "priority", "interruptible",
                                          "fallback"));
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_get(json, "motions")))
    read_motion(record, item, binding->motions);

  int selection = mien_json_choice(mien_json_get(json, "selection"),
                                   MIEN_JSON_KEYS("first", "random", "weighted"), "selection", -1);
  binding->selection =
      selection < 0 ? MIEN_SELECTION_UNSET : (MienSelection)(MIEN_SELECTION_FIRST + selection);
  binding->loops = mien_json_boolean(mien_json_get(json, "loop"), binding->loops);
  binding->emotion = read_emotion(mien_json_get(json, "emotion"));
  binding->expression = read_expression_id(record, mien_json_get(json, "expression"));
  binding->fade_in = read_seconds(json, "fadeInMs", binding->fade_in);
  binding->fade_out = read_seconds(json, "fadeOutMs", binding->fade_out);
  binding->priority =
      mien_document_read_integer(mien_json_get(json, "priority"), MIEN_PRIORITY_CRITICAL);
  binding->is_interruptible =
      mien_json_boolean(mien_json_get(json, "interruptible"), binding->is_interruptible);
  binding->fallback = read_fallback(mien_json_get(json, "fallback"), kind);
  check_unread(record, json, kind, binding);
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

/* `verb` says what the binding of `user` does with the name. */
static void
check_custom(MienDocument *record, MienJson avatar, const char *user, const char *verb,
             MienIntentKind kind, const char *name)
{
  const MienProfile *profile = record->reader->package->profile;

  if (!mien_profile_lacks(profile, kind, name) || !mien_document_takes_warnings(record))
    return;

  g_autofree char *intent = mien_intent_join(kind, name);
  g_autofree char *advice = mien_profile_advise(profile, kind, name);
  mien_document_report(record, avatar, MIEN_SEVERITY_WARNING, "missing-fallback",
                       "%s %s %s, which has no binding%s", user, verb, intent, advice);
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
  if (binding->emotion && mien_intent_kind(intent) == MIEN_INTENT_STATE)
    check_custom(record, avatar, intent, "shows", MIEN_INTENT_EMOTION, binding->emotion);
  for (char **next = binding->fallback; next && *next; next++) {
    if (g_hash_table_lookup(open, mien_profile_find(profile, *next)))
      mien_document_report(record, avatar, MIEN_SEVERITY_WARNING, "fallback-cycle",
                           "%s falls back to %s, which leads back to it", intent, *next);
    check_custom(record, avatar, intent, "falls back to", mien_intent_kind(*next),
                 mien_intent_name(*next));
    check_chain(record, avatar, *next, open, depth + 1);
  }
  g_hash_table_insert(open, (gpointer)binding, GINT_TO_POINTER(FALSE));
}

static void
check_parameter_ids(MienDocument *record, MienJson list)
{
  const MienPackage *package = record->reader->package;
  const char *look_ids[MIEN_LOOK_PARAMETER_COUNT + 1] = { NULL };
  const char *const *known =
      package->asset ? (const char *const *)package->asset->parameter_ids : NULL;

  if (!known && !package->look)
    return;
  for (guint i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++)
    look_ids[i] = mien_look_parameters[i].id;
  known = known ? known : look_ids;
  MIEN_JSON_FOREACH (item, mien_json_first_item(list)) {
    const char *id = mien_json_string(item, NULL);

    if (id && mien_document_takes_warnings(record) && mien_name_index(known, id) < 0) {
      g_autofree char *quoted = mien_quote(id);
      g_autofree char *hint = mien_name_hint(known, id);

      mien_document_report(record, item, MIEN_SEVERITY_WARNING, "missing-parameter",
                           "there is no parameter %s%s", quoted, hint);
    }
  }
}

static char **
read_parameter_ids(MienDocument *record, MienJson json)
{
  g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

  if (!mien_json_is_list(json)) {
    if (!mien_name_equal(mien_json_string(json, "auto"), "auto"))
      mien_json_fail(json, "expected \"auto\" or a list of ids");
    return NULL;
  }
  check_parameter_ids(record, json);
  MIEN_JSON_FOREACH (item, mien_json_first_item(json))
    g_strv_builder_add(ids, mien_json_string(item, ""));
  return g_strv_builder_end(ids);
}

static void
read_lip_tuning(MienDocument *record, MienJson json, MienLipTuning *tuning)
{
  MienJson form = mien_json_get(json, "mouthFormParameterId");

  mien_document_check_keys(record, json,
                           MIEN_JSON_KEYS("mode", "enabled", "parameterIds", "gain", "gate",
                                          "curve", "attackMs", "releaseMs", "delayMs", "weight",
                                          "blendMode", "mouthFormParameterId"));
  tuning->prefers_visemes = mien_json_choice(mien_json_get(json, "mode"),
                                             MIEN_JSON_KEYS("volume", "viseme"), "mode", 0) == 1;
  if (mien_json_is_string(form))
    tuning->form_id = g_strdup(mien_json_string(form, NULL));
  tuning->is_enabled = mien_json_boolean(mien_json_get(json, "enabled"), tuning->is_enabled);
  tuning->parameter_ids = read_parameter_ids(record, mien_json_get(json, "parameterIds"));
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
    MienJson section = mien_json_get(avatar, SECTIONS[kind]);

    if (!mien_json_check_count(section, MIEN_MAX_BINDINGS, "bindings"))
      continue;
    MIEN_JSON_FOREACH (member, mien_json_first_member(section))
      read_member(record, member, (MienIntentKind)kind);
  }
  for (const char *const *intent = mien_name_map_names(profile->bindings); *intent; intent++)
    check_chain(record, avatar, *intent, open, 0);
  read_lip_tuning(record, mien_json_get(avatar, "lipSync"), &profile->lip_tuning);
}
