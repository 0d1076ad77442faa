#include "animation/script.h"

#include <math.h>

#include "base/error.h"
#include "base/limit.h"
#include "character/character.h"
#include "character/settings.h"

#define SCHEMA_VERSION 1

/* A step whose changes are yet to be read. */
typedef struct {
  gint64 at;
  guint place;
  MienJson json;
} Entry;

static double
read_seconds(MienJson json)
{
  double seconds = mien_json_number(json, -HUGE_VAL, HUGE_VAL, 0);

  if (seconds > MIEN_MAX_ANIMATION_SECONDS)
    mien_json_take_error(json,
                         g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "over the limit of %d seconds",
                                     MIEN_MAX_ANIMATION_SECONDS));
  return mien_json_number(json, 0, MIEN_MAX_ANIMATION_SECONDS, 0);
}

/* Returns the list of steps. */
static MienJson
read_header(MienScript *script, MienJson root)
{
  mien_json_check_format(root, MIEN_FORMAT_SCRIPT);
  if (mien_json_is_list(root))
    return root;

  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, MIEN_JSON_KEYS("schemaVersion", "duration", "steps"));

  MienJson duration = mien_json_get(root, "duration");
  script->duration = read_seconds(duration);
  if (mien_json_exists(duration) && script->duration == 0)
    mien_json_fail(duration, "the value must be more than 0");
  return mien_json_require(root, "steps");
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
  gint64 difference = ((const Entry *)a)->at - ((const Entry *)b)->at;

  return (difference > 0) - (difference < 0);
}

static GArray *
list_by_time(MienJson steps)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));

  mien_json_check_count(steps, MIEN_MAX_SCRIPT_STEPS, "steps");
  MIEN_JSON_FOREACH (step, mien_json_first_item(steps)) {
    double at = read_seconds(mien_json_require(step, "at"));
    Entry entry = { llround(at * G_USEC_PER_SEC), entries->len, step };

    g_array_append_val(entries, entry);
  }
  /* The sort is stable, so steps at one time keep their order. */
  g_array_sort(entries, compare_times);
  return entries;
}

void
mien_step_perform(const MienStep *step, MienCharacter *character, GError **error)
{
  if (step->gesture)
    mien_character_play_gesture(character, step->gesture, MIEN_PRIORITY_DEFAULT, error);
  else if (step->emote)
    mien_character_play_emote(character, step->emote, MIEN_PRIORITY_DEFAULT, error);
}

static void
read_performance(MienStep *step, MienJson json, MienCharacter *trial)
{
  MienJson gesture = mien_json_get(json, "gesture");
  MienJson emote = mien_json_get(json, "emote");
  GError *error = NULL;

  step->gesture = g_strdup(mien_json_string(gesture, NULL));
  step->emote = g_strdup(mien_json_string(emote, NULL));
  if (step->gesture && step->emote)
    mien_json_fail(json, "give a gesture or an emote, not both");
  mien_step_perform(step, trial, &error);
  if (error)
    mien_json_take_error(step->gesture ? gesture : emote, error);
}

/* A body can be large, so all steps check their gestures on one character. */
static void
read_steps(MienScript *script, MienJson steps, MienCharacter *model)
{
  g_autoptr(GArray) entries = list_by_time(steps);
  g_autoptr(MienCharacter) trial = mien_character_new_like(model, model);

  script->steps = g_new(MienStep, entries->len);
  while (script->count < entries->len && !mien_json_has_failed(steps)) {
    const Entry *entry = &g_array_index(entries, Entry, script->count);
    MienStep *step = &script->steps[script->count++];

    model = mien_character_new_like(model, NULL);
    *step = (MienStep){ entry->at, entry->place, model,
                        .sets_state = mien_character_read_step(model, entry->json),
                        .sets_theme = mien_json_exists(mien_json_get(entry->json, "theme")) };
    read_performance(step, entry->json, trial);
  }
}

MienScript *
mien_script_read(GBytes *bytes, const char *source, MienCharacter *start, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienScript) script = g_new0(MienScript, 1);

  script->source = g_filename_display_name(source);
  read_steps(script, read_header(script, mien_json_reader_root(reader)), start);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&script) : NULL;
}

gboolean
mien_script_check_auto_theme(const MienScript *script, GError **error)
{
  for (guint i = 0; script && i < script->count; i++) {
    if (script->steps[i].sets_theme)
      return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                       "%s: steps[%u].theme: the theme auto leaves the choice to the page, so a "
                       "step cannot make it",
                       script->source, script->steps[i].place);
  }
  return TRUE;
}

void
mien_script_free(MienScript *script)
{
  for (guint i = 0; i < script->count; i++) {
    g_object_unref(script->steps[i].model);
    g_free(script->steps[i].gesture);
    g_free(script->steps[i].emote);
  }
  g_free(script->steps);
  g_free(script->source);
  g_free(script);
}
