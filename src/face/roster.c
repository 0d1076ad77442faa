#include "face/roster.h"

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
  GHashTable *members; /* by key */
  guint wearers[PAIR_COUNT];
  GHashTable *other_wearers; /* of a shape or a color that no key picks, by their names */
};

typedef struct {
  guint pair;
  guint *wearers; /* of the shape and the color that it shows */
} Member;

/* What a member shows whichever pair it gets, or NULL for a trait that follows the pair. */
typedef struct {
  const char *shape, *color;
} Fixed;

G_DEFINE_FINAL_TYPE(MienRoster, mien_roster, G_TYPE_OBJECT)

static void
mien_roster_finalize(GObject *object)
{
  g_hash_table_unref(MIEN_ROSTER(object)->members);
  g_hash_table_unref(MIEN_ROSTER(object)->other_wearers);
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
  self->members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->other_wearers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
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
pair_of(MienPicks picks)
{
  guint pair = picks.shape;

  while (pair % MIEN_KEY_COLOR_COUNT != picks.color)
    pair += MIEN_KEY_SHAPE_COUNT;
  return pair;
}

static const char *
shape_of(guint pair)
{
  return mien_builtin_shape_names()[pair % MIEN_KEY_SHAPE_COUNT];
}

static const char *
color_of(guint pair)
{
  return mien_key_color_name(pair % MIEN_KEY_COLOR_COUNT);
}

/* The index of a name among the first pairs, or their count. */
static guint
find_name(const char *(*name_of)(guint pair), guint count, const char *name)
{
  guint index = 0;

  while (index < count && !g_str_equal(name_of(index), name))
    index++;
  return index;
}

static guint *
find_wearers(MienRoster *self, guint pair, Fixed fixed)
{
  MienPicks shown = {
    .shape = fixed.shape ? find_name(shape_of, MIEN_KEY_SHAPE_COUNT, fixed.shape)
                         : pair % MIEN_KEY_SHAPE_COUNT,
    .color = fixed.color ? find_name(color_of, MIEN_KEY_COLOR_COUNT, fixed.color)
                         : pair % MIEN_KEY_COLOR_COUNT,
  };

  if (shown.shape < MIEN_KEY_SHAPE_COUNT && shown.color < MIEN_KEY_COLOR_COUNT)
    return &self->wearers[pair_of(shown)];

  g_autofree char *names = g_strconcat(fixed.shape ? fixed.shape : shape_of(pair), "\n",
                                       fixed.color ? fixed.color : color_of(pair), NULL);
  if (!g_hash_table_contains(self->other_wearers, names))
    g_hash_table_insert(self->other_wearers, g_strdup(names), g_new0(guint, 1));
  return g_hash_table_lookup(self->other_wearers, names);
}

static Member
own_place(MienRoster *self, const char *key, Fixed fixed)
{
  guint pair = pair_of(mien_key_picks(key));

  return (Member){ pair, find_wearers(self, pair, fixed) };
}

static Member
least_worn_place(MienRoster *self, const char *key, Fixed fixed)
{
  /* A step under the count of colors visits every color, every shape and every pair in turn. */
  guint step = 1 + mien_hash_key("roster:", key) % (MIEN_KEY_COLOR_COUNT - 1);
  guint choices =
      (fixed.shape ? 1U : MIEN_KEY_SHAPE_COUNT) * (fixed.color ? 1U : MIEN_KEY_COLOR_COUNT);
  Member best = own_place(self, key, fixed);

  for (guint i = 1, pair = best.pair; i<choices && * best.wearers> 0; i++) {
    pair = (pair + step) % PAIR_COUNT;

    guint *wearers = choices == PAIR_COUNT ? &self->wearers[pair] : find_wearers(self, pair, fixed);
    if (*wearers < *best.wearers)
      best = (Member){ pair, wearers };
  }
  return best;
}

static void
admit(MienRoster *self, const char *key, Fixed fixed)
{
  if (g_hash_table_contains(self->members, key))
    return;

  Member member = least_worn_place(self, key, fixed);
  (*member.wearers)++;
  g_hash_table_insert(self->members, g_strdup(key), g_memdup2(&member, sizeof member));
}

static void
admit_if_free(MienRoster *self, const char *key, Fixed fixed)
{
  if (*own_place(self, key, fixed).wearers == 0)
    admit(self, key, fixed);
}

static gboolean
dismiss_unless_staying(gpointer key, gpointer member, gpointer staying)
{
  if (g_hash_table_contains(staying, key))
    return FALSE;
  (*((Member *)member)->wearers)--;
  return TRUE;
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
  g_hash_table_foreach_remove(self->members, dismiss_unless_staying, staying);

  for (const char *const *key = keys; *key; key++)
    admit_if_free(self, *key, (Fixed){ 0 });
  for (const char *const *key = keys; *key; key++)
    admit(self, *key, (Fixed){ 0 });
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
  admit(self, key, (Fixed){ 0 });
  return TRUE;
}

static Fixed
fixed_in(const MienLook *look)
{
  const MienTraitValue *shape = mien_look_chosen(look, MIEN_TRAIT_SHAPE);
  const MienTraitValue *color = mien_look_chosen(look, MIEN_TRAIT_COLOR);

  return (Fixed){ shape ? shape->text : NULL, color ? color->text : NULL };
}

void
mien_roster_add_look_if_free(MienRoster *self, const MienLook *look)
{
  admit_if_free(self, mien_look_get_key(look), fixed_in(look));
}

/**
 * mien_roster_add_look:
 * @self: a roster
 * @look: a look with the key of the new member, which may be one already
 *
 * Adds a member whose look has a shape or a color of its own, or from its preset. The roster then
 * parts it from its twins by the other, so a team of cats gets distinct colors. Set that shape or
 * color on the result of [method@Roster.dup_look] too.
 *
 * Since: 1.1
 */
void
mien_roster_add_look(MienRoster *self, const MienLook *look)
{
  g_return_if_fail(MIEN_IS_ROSTER(self));
  g_return_if_fail(look != NULL && mien_look_get_key(look) != NULL);

  admit(self, mien_look_get_key(look), fixed_in(look));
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

  const Member *member = g_hash_table_lookup(self->members, key);

  if (!member)
    return FALSE;
  (*member->wearers)--;
  return g_hash_table_remove(self->members, key);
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

  const Member *member = g_hash_table_lookup(self->members, key);

  if (!member)
    return NULL;

  MienLook *look = mien_look_new_for_key(key, NULL);
  mien_look_repick(look, member->pair % MIEN_KEY_SHAPE_COUNT, member->pair % MIEN_KEY_COLOR_COUNT);
  return look;
}
