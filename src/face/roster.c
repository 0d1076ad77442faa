#include "face/roster.h"

#include "base/hash.h"
#include "face/catalog.h"
#include "face/look.h"

/* The steps with which keys walk the pools start at 1 to this. */
#define STEP_COUNT 10

/**
 * MienRoster:
 *
 * Gives the members of a team distinct looks.
 *
 * A key gets its own look unless an earlier member has that shape and color; then it gets a free
 * pair, and keeps its nose. A look that has been given stays for as long as its key does. The
 * built-in pools have 451 pairs, and a larger team shares them evenly.
 */
struct _MienRoster {
  GObject parent_instance;
  MienCatalog *catalog; /* or NULL */
  MienCast *cast;       /* likewise */
  guint shape_count, color_count;
  GHashTable *members; /* by key */
  /* Twins share a shape and a color. A nose does not tell them apart: most faces have none. */
  guint *wearers;            /* of each pair */
  guint fewest;              /* no pair has fewer */
  GHashTable *other_wearers; /* of a shape or a color that no key picks, by their names */
};

/* Indices in the pools. */
typedef struct {
  guint shape, color;
} Pair;

typedef struct {
  Pair pair;
  guint *wearers; /* of the shape and the color that it shows */
} Member;

/* What a member shows whichever pair it gets, or NULL for a trait that follows the pair. */
typedef struct {
  const char *shape, *color;
  Pair place; /* of those in the pools, or past their ends */
} Fixed;

G_DEFINE_FINAL_TYPE(MienRoster, mien_roster, G_TYPE_OBJECT)

static void
mien_roster_finalize(GObject *object)
{
  MienRoster *self = MIEN_ROSTER(object);

  g_clear_object(&self->catalog);
  g_clear_pointer(&self->cast, mien_cast_unref);
  g_hash_table_unref(self->members);
  g_free(self->wearers);
  g_hash_table_unref(self->other_wearers);
  G_OBJECT_CLASS(mien_roster_parent_class)->finalize(object);
}

static void
mien_roster_class_init(MienRosterClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_roster_finalize;
}

static void
fit_to_pools(MienRoster *self)
{
  self->shape_count = mien_cast_count(self->cast, MIEN_TRAIT_SHAPE);
  self->color_count = mien_cast_count(self->cast, MIEN_TRAIT_COLOR);
  g_free(self->wearers);
  self->wearers = g_new0(guint, (gsize)self->shape_count * self->color_count);
}

static void
mien_roster_init(MienRoster *self)
{
  fit_to_pools(self);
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

/**
 * mien_roster_new_for_catalog:
 * @catalog: (nullable): a catalog, or `NULL` for the built-in entries alone
 *
 * Makes an empty roster that deals from the cast that @catalog has now, and whose looks have that
 * catalog. For another cast, make another roster.
 *
 * Returns: (transfer full): the roster
 *
 * Since: 1.1
 */
MienRoster *
mien_roster_new_for_catalog(MienCatalog *catalog)
{
  g_return_val_if_fail(catalog == NULL || MIEN_IS_CATALOG(catalog), NULL);

  MienRoster *self = mien_roster_new();

  g_set_object(&self->catalog, catalog);
  self->cast = mien_catalog_dup_cast(catalog);
  fit_to_pools(self);
  return self;
}

static guint *
find_wearers(MienRoster *self, Pair pair, Fixed fixed)
{
  Pair shown = { fixed.shape ? fixed.place.shape : pair.shape,
                 fixed.color ? fixed.place.color : pair.color };

  if (shown.shape < self->shape_count && shown.color < self->color_count)
    return &self->wearers[shown.shape * self->color_count + shown.color];

  g_autofree char *names = g_strconcat(
      fixed.shape ? fixed.shape : mien_cast_name(self->cast, MIEN_TRAIT_SHAPE, pair.shape), "\n",
      fixed.color ? fixed.color : mien_cast_name(self->cast, MIEN_TRAIT_COLOR, pair.color), NULL);
  if (!g_hash_table_contains(self->other_wearers, names))
    g_hash_table_insert(self->other_wearers, g_strdup(names), g_new0(guint, 1));
  return g_hash_table_lookup(self->other_wearers, names);
}

static Member
own_place(MienRoster *self, const char *key, Fixed fixed)
{
  MienPicks picks = mien_cast_picks(self->cast, key);
  Pair pair = { picks.shape, picks.color };

  return (Member){ pair, find_wearers(self, pair, fixed) };
}

static guint
common_factor(guint a, guint b)
{
  while (b > 0) {
    guint rest = a % b;

    a = b;
    b = rest;
  }
  return a;
}

/* Each step changes both the shape and the color. One that has no factor in common with their
 * counts visits every shape and every color in turn. Where the counts share a factor, it comes back
 * to its start before it has seen every pair, so each lap begins one color on. */
static Member
least_worn_place(MienRoster *self, const char *key, Fixed fixed)
{
  guint pairs = self->shape_count * self->color_count;
  guint lap = pairs / common_factor(self->shape_count, self->color_count);
  guint step = 1 + mien_hash_key("roster:", key) % STEP_COUNT;
  guint choices = (fixed.shape ? 1 : self->shape_count) * (fixed.color ? 1 : self->color_count);
  gboolean is_free = !fixed.shape && !fixed.color;
  guint fewest = is_free ? self->fewest : 0;
  Member own = own_place(self, key, fixed);
  Member best = own;

  while (common_factor(step, pairs) > 1)
    step++;
  for (guint i = 1; i < choices && fewest < *best.wearers; i++) {
    Pair pair = { (own.pair.shape + i * step) % self->shape_count,
                  (own.pair.color + i * step + i / lap) % self->color_count };
    guint *wearers = find_wearers(self, pair, fixed);

    if (*wearers < *best.wearers)
      best = (Member){ pair, wearers };
  }
  if (is_free)
    self->fewest = *best.wearers;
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
  self->fewest = 0;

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

/* The index of a value in its pool, or the pool's count. */
static guint
find_place(const MienRoster *self, MienTrait trait, const MienTraitValue *value)
{
  guint count = mien_cast_count(self->cast, trait);

  for (guint i = 0; value && i < count; i++) {
    if (g_str_equal(mien_cast_name(self->cast, trait, i), value->text))
      return i;
  }
  return count;
}

static Fixed
fixed_in(const MienRoster *self, const MienLook *look)
{
  const MienTraitValue *shape = mien_look_chosen(look, MIEN_TRAIT_SHAPE);
  const MienTraitValue *color = mien_look_chosen(look, MIEN_TRAIT_COLOR);

  return (Fixed){ shape ? shape->text : NULL,
                  color ? color->text : NULL,
                  { find_place(self, MIEN_TRAIT_SHAPE, shape),
                    find_place(self, MIEN_TRAIT_COLOR, color) } };
}

void
mien_roster_add_look_if_free(MienRoster *self, const MienLook *look)
{
  admit_if_free(self, mien_look_get_key(look), fixed_in(self, look));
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

  admit(self, mien_look_get_key(look), fixed_in(self, look));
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
  self->fewest = 0;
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

  MienLook *look = mien_look_new(self->catalog);
  mien_look_set_key(look, key, NULL);
  mien_look_repick(look, self->cast, member->pair.shape, member->pair.color);
  return look;
}
