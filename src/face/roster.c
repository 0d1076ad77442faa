#include <mien/mien-roster.h>

#include "base/hash.h"
#include "face/builtin-shapes.h"
#include "face/key.h"
#include "face/look.h"

/* Twins share a shape and a color. A nose does not tell them apart: most faces have none. */
#define PAIR_COUNT (MIEN_KEY_SHAPE_COUNT * MIEN_KEY_COLOR_COUNT)

/**
 * MienRoster:
 *
 * Gives the members of a team distinct looks.
 *
 * A key gets its own look unless an earlier member has that shape and color; then it gets a free
 * pair, and keeps its nose. A look that has been given stays for as long as its key does. There are
 * 451 pairs, and a larger team shares them evenly.
 */
struct _MienRoster {
  GObject parent_instance;
  GHashTable *pairs; /* by key */
  guint wearers[PAIR_COUNT];
};

G_DEFINE_FINAL_TYPE(MienRoster, mien_roster, G_TYPE_OBJECT)

static void
mien_roster_finalize(GObject *object)
{
  g_hash_table_unref(MIEN_ROSTER(object)->pairs);
  G_OBJECT_CLASS(mien_roster_parent_class)->finalize(object);
}

static void
mien_roster_class_init(MienRosterClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_roster_finalize;
}

static void
mien_roster_init(MienRoster *self)
{
  self->pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/**
 * mien_roster_new:
 *
 * Makes an empty roster.
 *
 * Returns: (transfer full): the roster
 */
MienRoster *
mien_roster_new(void)
{
  return g_object_new(MIEN_TYPE_ROSTER, NULL);
}

/* The counts of shapes and colors have no common factor, so a pair is a number that gives the
 * shape and the color as its remainders, and the next number changes both. */
static guint
own_pair(const char *key)
{
  MienPicks picks = mien_key_picks(key);
  guint pair = picks.shape;

  while (pair % MIEN_KEY_COLOR_COUNT != picks.color)
    pair += MIEN_KEY_SHAPE_COUNT;
  return pair;
}

static guint
least_worn_pair(const MienRoster *self, const char *key)
{
  /* A step under the count of colors visits every pair. */
  guint step = 1 + mien_hash_key("roster:", key) % (MIEN_KEY_COLOR_COUNT - 1);
  guint pair = own_pair(key);
  guint best = pair;

  for (guint i = 1; i < PAIR_COUNT && self->wearers[best] > 0; i++) {
    pair = (pair + step) % PAIR_COUNT;
    if (self->wearers[pair] < self->wearers[best])
      best = pair;
  }
  return best;
}

static void
admit(MienRoster *self, const char *key)
{
  if (g_hash_table_contains(self->pairs, key))
    return;

  guint pair = least_worn_pair(self, key);
  self->wearers[pair]++;
  g_hash_table_insert(self->pairs, g_strdup(key), GUINT_TO_POINTER(pair));
}

static void
dismiss_all_but(MienRoster *self, GHashTable *staying)
{
  GHashTableIter members;
  gpointer key;
  gpointer pair;

  g_hash_table_iter_init(&members, self->pairs);
  while (g_hash_table_iter_next(&members, &key, &pair)) {
    if (!g_hash_table_contains(staying, key)) {
      self->wearers[GPOINTER_TO_UINT(pair)]--;
      g_hash_table_iter_remove(&members);
    }
  }
}

/**
 * mien_roster_set_keys:
 * @self: a roster
 * @keys: (array zero-terminated=1): the whole team, earliest first
 * @error: return location for an error
 *
 * Makes these the members. Those that were members keep their looks. Of the new ones only later
 * twins change, and never into the look of another key in the list while a pair is free.
 *
 * Returns: whether every key was good; if not, nothing changed
 */
gboolean
mien_roster_set_keys(MienRoster *self, const char *const *keys, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ROSTER(self), FALSE);
  g_return_val_if_fail(keys != NULL, FALSE);

  g_autoptr(GHashTable) staying = g_hash_table_new(g_str_hash, g_str_equal);

  for (const char *const *key = keys; *key; key++) {
    if (!mien_key_check(*key, error))
      return FALSE;
    g_hash_table_add(staying, (gpointer)*key);
  }
  dismiss_all_but(self, staying);

  for (const char *const *key = keys; *key; key++) {
    if (self->wearers[own_pair(*key)] == 0)
      admit(self, *key);
  }
  for (const char *const *key = keys; *key; key++)
    admit(self, *key);
  return TRUE;
}

/**
 * mien_roster_add:
 * @self: a roster
 * @key: the new member, which may be one already
 * @error: return location for an error
 *
 * Adds one member.
 *
 * Returns: whether the key was good
 */
gboolean
mien_roster_add(MienRoster *self, const char *key, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ROSTER(self), FALSE);
  g_return_val_if_fail(key != NULL, FALSE);

  if (!mien_key_check(key, error))
    return FALSE;
  admit(self, key);
  return TRUE;
}

/**
 * mien_roster_remove:
 * @self: a roster
 * @key: the member that leaves, which need not be one
 *
 * Removes one member, and frees its look for later ones.
 *
 * Returns: whether it was a member
 */
gboolean
mien_roster_remove(MienRoster *self, const char *key)
{
  g_return_val_if_fail(MIEN_IS_ROSTER(self), FALSE);
  g_return_val_if_fail(key != NULL, FALSE);

  gpointer pair;

  if (!g_hash_table_lookup_extended(self->pairs, key, NULL, &pair))
    return FALSE;
  self->wearers[GPOINTER_TO_UINT(pair)]--;
  return g_hash_table_remove(self->pairs, key);
}

/**
 * mien_roster_dup_look:
 * @self: a roster
 * @key: a member
 *
 * Gets a member's look. The roster's choice counts as the key's, so a preset or a trait that is
 * set on the look beats it.
 *
 * Returns: (transfer full) (nullable): the look, or `NULL` if the key is not a member
 */
MienLook *
mien_roster_dup_look(MienRoster *self, const char *key)
{
  g_return_val_if_fail(MIEN_IS_ROSTER(self), NULL);
  g_return_val_if_fail(key != NULL, NULL);

  gpointer pair;

  if (!g_hash_table_lookup_extended(self->pairs, key, NULL, &pair))
    return NULL;

  MienLook *look = mien_look_new_for_key(key, NULL);
  mien_look_repick(look, GPOINTER_TO_UINT(pair) % MIEN_KEY_SHAPE_COUNT,
                   GPOINTER_TO_UINT(pair) % MIEN_KEY_COLOR_COUNT);
  return look;
}
