#include "director/pack-set.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/name.h"
#include "director/emotion.h"
#include "face/state.h"

static const MienPack *
find_personality(const MienPackSet *set)
{
  for (guint i = set->packs->len; i-- > 0;) {
    const MienPack *pack = set->packs->pdata[i];

    if (pack->kind == MIEN_PACK_PERSONALITY)
      return pack;
  }
  return NULL;
}

gboolean
mien_pack_set_fits(const MienPackSet *set, const MienPack *pack)
{
  const MienPack *personality = find_personality(set);

  if (pack->kind == MIEN_PACK_PERSONALITY)
    return pack == personality;
  return !pack->extends ||
         mien_name_equal(pack->extends, (personality ? personality : mien_pack_default())->id);
}

/* An emote replaces an earlier one of its name, in that one's place. */
static void
merge(GPtrArray *all, GHashTable *places, GArray *more)
{
  for (guint i = 0; i < more->len; i++) {
    MienEmote *emote = &g_array_index(more, MienEmote, i);
    char *folded = mien_name_fold(emote->name);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, folded));

    if (place == 0)
      g_ptr_array_set_size(all, (int)(place = all->len + 1));
    all->pdata[place - 1] = emote;
    g_hash_table_insert(places, folded, GUINT_TO_POINTER(place));
  }
}

MienPackSet *
mien_pack_set_new(const MienPackSet *others, MienPack *pack)
{
  g_autoptr(GHashTable) emote_places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) flavor_places =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackSet *set = g_atomic_rc_box_new(MienPackSet);

  *set = (MienPackSet){ g_ptr_array_new_with_free_func((GDestroyNotify)mien_pack_unref), NULL,
                        g_ptr_array_new(), g_ptr_array_new() };
  for (guint i = 0; others && i < others->packs->len; i++)
    g_ptr_array_add(set->packs, mien_pack_ref(others->packs->pdata[i]));
  if (pack)
    g_ptr_array_add(set->packs, mien_pack_ref(pack));

  merge(set->emotes, emote_places, mien_pack_default()->emotes);
  for (guint i = 0; i < set->packs->len; i++) {
    MienPack *next = set->packs->pdata[i];

    if (!mien_pack_set_fits(set, next))
      continue;
    if (next->kind == MIEN_PACK_PERSONALITY)
      set->idle = next->idle;
    merge(set->emotes, emote_places, next->emotes);
    merge(set->flavors, flavor_places, next->flavors);
  }
  if (!set->idle && set->flavors->len > 0)
    set->idle = mien_pack_default()->idle;
  return set;
}

MienPackSet *
mien_pack_set_default(void)
{
  static MienPackSet *set;
  static gsize made;

  if (g_once_init_enter(&made)) {
    set = mien_pack_set_new(NULL, NULL);
    g_once_init_leave(&made, TRUE);
  }
  return set;
}

MienPackSet *
mien_pack_set_ref(MienPackSet *set)
{
  return g_atomic_rc_box_acquire(set);
}

static void
set_clear(gpointer data)
{
  MienPackSet *set = data;

  g_ptr_array_unref(set->emotes);
  g_ptr_array_unref(set->flavors);
  g_ptr_array_unref(set->packs);
}

void
mien_pack_set_unref(MienPackSet *set)
{
  g_atomic_rc_box_release_full(set, set_clear);
}

static const MienEmote *
find_by_name(const GPtrArray *emotes, const char *name)
{
  for (guint i = 0; i < emotes->len; i++) {
    if (mien_name_equal(((const MienEmote *)emotes->pdata[i])->name, name))
      return emotes->pdata[i];
  }
  return NULL;
}

static const MienEmote *
find_default_flavor(const char *name)
{
  const GArray *flavors = mien_pack_default()->flavors;

  for (guint i = 0; i < flavors->len; i++) {
    if (mien_name_equal(g_array_index(flavors, MienEmote, i).name, name))
      return &g_array_index(flavors, MienEmote, i);
  }
  return NULL;
}

/* One of the emotes that have this word for their emotion, or with `loosely` any word for it. */
static const MienEmote *
pick_by_emotion(const GPtrArray *emotes, const char *word, gboolean loosely, guint32 seed)
{
  g_autoptr(GPtrArray) equals = g_ptr_array_new();

  for (guint i = 0; word && i < emotes->len; i++) {
    const char *own = ((const MienEmote *)emotes->pdata[i])->emotion;

    if (own && loosely)
      own = mien_emotion_for_word(own);
    if (own && mien_name_equal(own, word))
      g_ptr_array_add(equals, emotes->pdata[i]);
  }
  return equals->len > 0 ? equals->pdata[(guint)(mien_hash_unit(seed, 0) * equals->len)] : NULL;
}

/* By the word itself, then by its emotion, and then by the core emotion that that refines. */
static const MienEmote *
find_by_emotion(const GPtrArray *emotes, const char *word, guint32 seed)
{
  const char *emotion = mien_emotion_for_word(word);
  const MienEmote *found = pick_by_emotion(emotes, word, FALSE, seed);

  if (found || !emotion)
    return found;
  found = pick_by_emotion(emotes, emotion, TRUE, seed);
  return found ? found : pick_by_emotion(emotes, mien_emotion_core(emotion), TRUE, seed);
}

/* For an absent clip: the built-in emote of its name, or else one of the nearest emotion. */
static void
find_substitute(MienEmote *emote, guint32 seed)
{
  const GPtrArray *built_in = mien_pack_set_default()->emotes;
  const char *feeling = emote->emotion ? emote->emotion : emote->name;
  const MienEmote *found = find_by_name(built_in, emote->name);

  found = found ? found : find_by_name(built_in, feeling);
  found = found ? found : find_by_emotion(built_in, feeling, seed);
  emote->clip = found ? found->clip : NULL;
  if (!emote->emotion)
    emote->emotion = found ? found->emotion : emote->name;
}

/* The names of emotes, and with `every_word` those of flavors and emotions too. */
static char **
list_words(const MienPackSet *set, gboolean every_word)
{
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();

  for (guint i = 0; i < set->emotes->len; i++) {
    const MienEmote *emote = set->emotes->pdata[i];

    g_strv_builder_add_many(words, emote->name, every_word ? emote->emotion : NULL, NULL);
  }
  for (guint i = 0; every_word && i < set->flavors->len; i++)
    g_strv_builder_add(words, ((const MienEmote *)set->flavors->pdata[i])->name);
  return g_strv_builder_end(words);
}

static void
fail_unknown(const MienPackSet *set, const char *word, GError **error)
{
  int gesture = mien_name_index(mien_gesture_names, word);

  if (gesture >= 0) {
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "'%s' is a gesture, not an emote",
              mien_gesture_names[gesture]);
    return;
  }

  g_auto(GStrv) words = list_words(set, TRUE);
  g_auto(GStrv) names = list_words(set, FALSE);
  gboolean is_near = mien_name_nearest((const char *const *)words, word) != NULL;
  mien_name_fail((const char *const *)(is_near ? words : names), word, "emote", error);
}

gboolean
mien_pack_set_choose(const MienPackSet *set, const char *word, guint32 seed, MienEmote *emote,
                     GError **error)
{
  const MienEmote *found = find_by_name(set->emotes, word);

  found = found ? found : find_by_name(set->flavors, word);
  found = found ? found : find_by_emotion(set->emotes, word, seed);
  found = found ? found : find_default_flavor(word);
  if (!found && mien_emotion_for_word(word)) {
    *emote = (MienEmote){ .name = (char *)word, .emotion = (char *)word };
    return TRUE;
  }
  if (!found) {
    fail_unknown(set, word, error);
    return FALSE;
  }

  *emote = (MienEmote){ .name = found->name, .emotion = found->emotion, .clip = found->clip };
  if (!emote->clip)
    find_substitute(emote, seed);
  return TRUE;
}
