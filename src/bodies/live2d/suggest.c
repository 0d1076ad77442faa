#include "bodies/live2d/suggest.h"

#include <string.h>

#include "bodies/live2d/hints.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/vetting.h"
#include "director/emotion.h"
#include "face/state.h"

/* The emotions whose expression is near enough to serve for their core emotion too. States show
 * the core ones, and a model's own face suits it better than a procedural one. Sad is not among
 * them, or a model would weep whenever it waits for the user. */
static const char *const STAND_INS[] = { "angry", "laughing", "excited", NULL };

/* Where a meaning comes from, the most reliable first. */
typedef enum {
  FROM_SETTINGS,
  FROM_GROUP,
  FROM_HOTKEY,
  FROM_FILE,
} Evidence;

typedef struct {
  const MienListedClip *listed;
  MienHint state, gesture;
  Evidence evidence;
  MienSpeed speed;
  gboolean is_asleep;
} Candidate;

/* The names of VTube Studio's hotkeys, by the keys of their files. */
static GHashTable *
index_hotkeys(const cJSON *vtube)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const cJSON *hotkeys = mien_loose_list(vtube, "Hotkeys");
  const cJSON *hotkey;

  cJSON_ArrayForEach (hotkey, hotkeys) {
    const char *file = mien_loose_text(hotkey, "File");
    const char *name = mien_loose_text(hotkey, "Name");

    if (file && name)
      g_hash_table_insert(names, mien_model_file_key(file), (gpointer)name);
  }
  return names;
}

static const char *
hotkey_name(GHashTable *hotkeys, const char *file)
{
  g_autofree char *key = mien_model_file_key(file);
  const char *name = g_hash_table_lookup(hotkeys, key);

  return name ? name : "";
}

static gboolean
is_set_as(const cJSON *vtube, const char *setting, const char *file)
{
  const char *named = mien_loose_text(mien_loose_object(vtube, "FileReferences"), setting);
  g_autofree char *wanted = named ? mien_model_file_key(named) : NULL;
  g_autofree char *key = mien_model_file_key(file);

  return g_strcmp0(wanted, key) == 0;
}

static gboolean
is_named(MienHint hint, const char *name)
{
  return g_strcmp0(hint.name, name) == 0;
}

static gboolean
has_strong_hint(const Candidate *candidate)
{
  return candidate->gesture.name || (candidate->state.name && !candidate->state.is_weak);
}

/* Takes the hints of a text, unless an earlier text gave a strong one. */
static void
consider(Candidate *candidate, const char *text, Evidence evidence)
{
  if (has_strong_hint(candidate))
    return;

  Candidate next = { candidate->listed,
                     mien_hint_find(MIEN_INTENT_STATE, text),
                     mien_hint_find(MIEN_INTENT_GESTURE, text),
                     evidence,
                     candidate->speed,
                     FALSE };
  /* "wave_loop" is no idle, and "idle_happy" is no gesture. */
  if (next.state.is_weak && next.gesture.name)
    next.state = (MienHint){ 0 };
  if (is_named(next.state, "idle"))
    next.gesture = (MienHint){ 0 };
  if (has_strong_hint(&next) || !candidate->state.name)
    *candidate = next;
}

static Candidate
classify_clip(const MienListedClip *listed, const cJSON *vtube, GHashTable *hotkeys)
{
  g_autofree char *family = NULL;
  Candidate candidate = { .listed = listed, .speed = mien_hint_speed(listed->file, &family) };

  if (is_set_as(vtube, "IdleAnimation", listed->file))
    consider(&candidate, "idle", FROM_SETTINGS);
  consider(&candidate, listed->group, FROM_GROUP);
  consider(&candidate, hotkey_name(hotkeys, listed->file), FROM_HOTKEY);
  consider(&candidate, family, FROM_FILE);
  if (!candidate.state.name && is_set_as(vtube, "IdleAnimationWhenTrackingLost", listed->file))
    consider(&candidate, "standing", FROM_SETTINGS);
  return candidate;
}

static MienHint
hint_of(const Candidate *candidate, MienIntentKind kind)
{
  return kind == MIEN_INTENT_STATE ? candidate->state : candidate->gesture;
}

/* The lowest is the best. All that are plainly idle are as good as each other. */
static guint
score(const Candidate *candidate, MienIntentKind kind)
{
  MienHint hint = hint_of(candidate, kind);

  if (is_named(hint, "idle") && candidate->is_asleep)
    return G_MAXUINT - 1;
  if (is_named(hint, "idle") && !hint.is_weak)
    return 0;
  return (hint.is_weak ? 1U << 24 : 0) + ((guint)candidate->evidence << 16) + (hint.rank << 8) +
         candidate->speed + 1;
}

/* The best for a name, with each file once, by its most reliable entry. */
static GPtrArray *
choose(const GArray *candidates, MienIntentKind kind, const char *name)
{
  GPtrArray *chosen = g_ptr_array_new();
  g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
  const Candidate *all = (const Candidate *)(gconstpointer)candidates->data;
  guint best = G_MAXUINT;

  for (guint i = 0; i < candidates->len; i++) {
    if (is_named(hint_of(&all[i], kind), name))
      best = MIN(best, score(&all[i], kind));
  }
  for (Evidence evidence = FROM_SETTINGS; evidence <= FROM_FILE; evidence++) {
    for (guint i = 0; i < candidates->len; i++) {
      if (all[i].evidence == evidence && is_named(hint_of(&all[i], kind), name) &&
          score(&all[i], kind) == best && g_hash_table_add(files, all[i].listed->file))
        g_ptr_array_add(chosen, (gpointer)&all[i]);
    }
  }
  return chosen;
}

/* By the bytes of the names, but with "2" before "10", whatever the locale. */
static int
compare_numbered(const char *a, const char *b)
{
  while (*a && *b) {
    char *after_a;
    char *after_b;

    if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
      guint64 number_a = g_ascii_strtoull(a, &after_a, 10);
      guint64 number_b = g_ascii_strtoull(b, &after_b, 10);

      if (number_a != number_b)
        return number_a < number_b ? -1 : 1;
      a = after_a;
      b = after_b;
    } else if (*a == *b) {
      a++;
      b++;
    } else {
      break;
    }
  }
  return (guchar)*a - (guchar)*b;
}

static int
compare_play_order(gconstpointer first, gconstpointer second)
{
  const Candidate *a = *(const Candidate *const *)first;
  const Candidate *b = *(const Candidate *const *)second;

  if ((a->evidence == FROM_SETTINGS) != (b->evidence == FROM_SETTINGS))
    return a->evidence == FROM_SETTINGS ? -1 : 1;
  return compare_numbered(a->listed->file, b->listed->file);
}

/* One group has the order that its author gave it. Clips from several have only their names. */
static void
sort_for_playing(GPtrArray *chosen)
{
  const Candidate *first = chosen->pdata[0];

  for (guint i = 1; i < chosen->len; i++) {
    if (!g_str_equal(((const Candidate *)chosen->pdata[i])->listed->group, first->listed->group)) {
      g_ptr_array_sort(chosen, compare_play_order);
      return;
    }
  }
}

/* Whether a state goes on, rather than marking a moment. */
static gboolean
lasts(const char *name)
{
  const MienState *state = mien_table_find(&mien_states_table, name, NULL);

  return state->duration == 0 && !g_str_equal(name, "success") && !g_str_equal(name, "error");
}

static void
bind_clips(cJSON *section, const GArray *candidates, MienIntentKind kind, const char *name)
{
  g_autoptr(GPtrArray) chosen = choose(candidates, kind, name);

  if (chosen->len == 0)
    return;

  cJSON *binding = cJSON_AddObjectToObject(section, name);
  cJSON *motions = cJSON_AddArrayToObject(binding, "motions");
  sort_for_playing(chosen);
  for (guint i = 0; i < chosen->len; i++) {
    const MienListedClip *listed = ((const Candidate *)chosen->pdata[i])->listed;
    cJSON *motion = cJSON_CreateObject();

    cJSON_AddStringToObject(motion, "group", listed->group);
    cJSON_AddNumberToObject(motion, "index", listed->index);
    cJSON_AddItemToArray(motions, motion);
  }
  /* With no selection, idle clips take turns. */
  if (!g_str_equal(name, "idle"))
    cJSON_AddStringToObject(binding, "selection", chosen->len > 1 ? "random" : "first");
  if (kind == MIEN_INTENT_STATE)
    cJSON_AddBoolToObject(binding, "loop", lasts(name));
  else
    cJSON_AddBoolToObject(binding, "interruptible", TRUE);
}

/* The emotion that all of an expression's parameters are named for. It ranks below any that an
 * expression is named for itself. Mien's own faces make more of a standard blush or tear. */
static MienHint
classify_parameters(const GArray *changes)
{
  MienHint hint = { 0 };

  for (guint i = 0; i < changes->len; i++) {
    const MienParameterChange *change = &g_array_index(changes, MienParameterChange, i);
    MienHint next = mien_hint_find_for_parameter(change->name);

    if (!next.name || !change->rises || change->is_standard ||
        (hint.name && !is_named(next, hint.name)))
      return (MienHint){ 0 };
    hint = (MienHint){ .name = next.name, .rank = G_MAXUINT16 + next.rank };
  }
  return hint;
}

static gboolean
are_all_outfits(const GArray *changes)
{
  for (guint i = 0; i < changes->len; i++) {
    if (!mien_hint_is_outfit(g_array_index(changes, MienParameterChange, i).name))
      return FALSE;
  }
  return changes->len > 0;
}

/* An id may be a file's name, ending and all. */
static MienHint
classify_expression(const MienModel *model, const MienListedExpression *listed, GHashTable *hotkeys)
{
  g_autofree char *id = mien_model_file_stem(listed->id);
  g_autofree char *stem = mien_model_file_stem(listed->file);
  g_autoptr(GArray) changes = mien_model_list_changes(model, listed->expression);
  const char *texts[] = { id, hotkey_name(hotkeys, listed->file), stem };
  MienHint hint = { 0 };

  if (are_all_outfits(changes))
    return hint;
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    if (mien_hint_is_outfit(texts[i]))
      return (MienHint){ 0 };
    if (!hint.name)
      hint = mien_hint_find(MIEN_INTENT_EMOTION, texts[i]);
  }
  return hint.name ? hint : classify_parameters(changes);
}

/* Of two expressions with one id, the second can only be named by its file. */
static const char *
name_expression(const MienAsset *asset, const MienListedExpression *listed)
{
  if (mien_clip_library_find_expression(asset->clip_library, listed->id) == listed->expression)
    return listed->id;

  g_autofree char *folder = mien_model_file_folder(asset->path);
  return g_str_has_prefix(listed->file, folder) ? listed->file + strlen(folder) : listed->file;
}

static const MienListedExpression *
choose_expression(const MienAsset *asset, const MienHint *hints, const char *name)
{
  const GArray *expressions = asset->clip_library->expressions;
  const MienListedExpression *best = NULL;
  guint best_rank = G_MAXUINT;

  for (guint i = 0; i < expressions->len; i++) {
    const MienListedExpression *listed = &g_array_index(expressions, MienListedExpression, i);

    if (is_named(hints[i], name) && hints[i].rank < best_rank &&
        (g_str_equal(name, "neutral") ||
         mien_model_shows_expression(mien_asset_get_model(asset), listed->expression))) {
      best = listed;
      best_rank = hints[i].rank;
    }
  }
  return best;
}

static void
bind_expression(cJSON *section, const MienAsset *asset, const MienHint *hints, const char *name)
{
  const MienListedExpression *best = choose_expression(asset, hints, name);

  for (const char *const *other = STAND_INS; !best && *other; other++) {
    if (g_str_equal(mien_emotion_core(*other), name))
      best = choose_expression(asset, hints, *other);
  }
  if (best)
    cJSON_AddStringToObject(cJSON_AddObjectToObject(section, name), "expression",
                            name_expression(asset, best));
}

/* Forgets the meaning of each clip and expression that loses the face. */
static void
vet(const MienAsset *asset, GArray *candidates, MienHint *hints)
{
  g_autoptr(MienVetting) vetting = mien_vetting_new(mien_asset_get_model(asset));
  const GArray *expressions = asset->clip_library->expressions;

  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);

    if (!is_named(candidate->state, "idle"))
      continue;

    MienFaceVerdict verdict = mien_vetting_try_idle(vetting, candidate->listed->clip);
    candidate->is_asleep = verdict == MIEN_FACE_ASLEEP;
    if (verdict == MIEN_FACE_LOST)
      candidate->state = (MienHint){ 0 };
  }
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);

    if ((candidate->state.name || candidate->gesture.name) &&
        !mien_vetting_passes_clip(vetting, candidate->listed->clip))
      candidate->state = candidate->gesture = (MienHint){ 0 };
  }
  for (guint i = 0; i < expressions->len; i++) {
    MienExpression *expression = g_array_index(expressions, MienListedExpression, i).expression;

    if (hints[i].name && !mien_vetting_passes_expression(vetting, expression))
      hints[i] = (MienHint){ 0 };
  }
}

void
mien_model_suggest_bindings(const MienAsset *asset, cJSON *object)
{
  const MienModelFiles *files = asset->data;
  const GArray *clips = asset->clip_library->clips;
  const GArray *expressions = asset->clip_library->expressions;
  g_autoptr(GHashTable) hotkeys = index_hotkeys(files->vtube);
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_autofree MienHint *hints = g_new0(MienHint, expressions->len + 1);
  cJSON *states = cJSON_AddObjectToObject(object, "states");
  cJSON *gestures = cJSON_AddObjectToObject(object, "gestures");
  cJSON *emotions = cJSON_AddObjectToObject(object, "emotions");

  if (!files->model)
    return;
  for (guint i = 0; i < clips->len; i++) {
    const MienListedClip *listed = &g_array_index(clips, MienListedClip, i);

    if (mien_model_shows_clip(files->model, listed->clip))
      g_array_append_vals(candidates, (Candidate[]){ classify_clip(listed, files->vtube, hotkeys) },
                          1);
  }
  for (guint i = 0; i < expressions->len; i++)
    hints[i] = classify_expression(files->model,
                                   &g_array_index(expressions, MienListedExpression, i), hotkeys);
  /* A model with errors has not been measured. */
  if (files->model->face_tracker)
    vet(asset, candidates, hints);

  for (const char *const *name = mien_intent_names(MIEN_INTENT_STATE); *name; name++)
    bind_clips(states, candidates, MIEN_INTENT_STATE, *name);
  for (const char *const *name = mien_intent_names(MIEN_INTENT_GESTURE); *name; name++)
    bind_clips(gestures, candidates, MIEN_INTENT_GESTURE, *name);
  for (const char *const *name = mien_intent_names(MIEN_INTENT_EMOTION); *name; name++)
    bind_expression(emotions, asset, hints, *name);
}
