#include <mien/mien-arbiter.h>

#include "base/error.h"
#include "base/limit.h"
#include "face/catalog.h"
#include "face/key.h"
#include "face/state.h"

#define DEFAULT_HOLD_TIME (600 * G_TIME_SPAN_MILLISECOND)
#define DEFAULT_OUTCOME_TIME (3 * G_TIME_SPAN_SECOND)
#define DEFAULT_EXPIRY_TIME (10 * G_TIME_SPAN_MINUTE)

/* A mood that refines `idle` still beats an empty face. */
typedef enum {
  RANK_NOTHING,
  RANK_MOOD,
  RANK_THINKING,
  RANK_WORKING,
  RANK_LISTENING,
  RANK_SPEAKING,
  RANK_OUTCOME,
  RANK_WAITING,
} Rank;

static const struct {
  const char *core;
  Rank rank;
} RANKS[] = {
  { "thinking", RANK_THINKING },    { "working", RANK_WORKING }, { "listening", RANK_LISTENING },
  { "speaking", RANK_SPEAKING },    { "success", RANK_OUTCOME }, { "error", RANK_OUTCOME },
  { "waiting_user", RANK_WAITING },
};

/* What a conversation has to show: the state that it is in, or an outcome yet to be seen. */
typedef struct {
  char *conversation; /* a GRefString */
  const MienState *state;
  Rank rank;
  gint64 time; /* when last heard of; for the one that shows, since when it does */
} Claim;

/**
 * MienArbiter:
 *
 * Picks one face for many conversations.
 *
 * `waiting_user` comes first; then `success` and `error`, which queue and end by themselves; then
 * `speaking`, `listening`, `working` and `thinking`. Among equals, the face stays with the
 * conversation that has it. Whatever shows stays long enough to be read, and a conversation that
 * falls silent expires, unless it is working or waiting for the user.
 *
 * Like a [class@Character] it reads no clock, and its answer depends only on the reports and their
 * times, not on how often it is advanced.
 */
struct _MienArbiter {
  GObject parent_instance;
  gint64 hold_time, outcome_time, expiry_time;
  MienCatalog *catalog; /* or NULL */

  gboolean has_started;
  gint64 origin; /* the caller's first time, from which the others count */
  gint64 now;

  GArray *states;   /* of Claim: one for each conversation that is not idle, oldest first */
  GArray *outcomes; /* of Claim, oldest first */
  Claim shown;
};

G_DEFINE_FINAL_TYPE(MienArbiter, mien_arbiter, G_TYPE_OBJECT)

static void
clear_claim(gpointer data)
{
  Claim *claim = data;

  g_clear_pointer(&claim->conversation, g_ref_string_release);
  mien_entry_unref(claim->state);
  *claim = (Claim){ 0 };
}

static GArray *
new_claims(void)
{
  GArray *claims = g_array_new(FALSE, FALSE, sizeof(Claim));

  g_array_set_clear_func(claims, clear_claim);
  return claims;
}

static Claim *
claim_at(const GArray *claims, guint index)
{
  return &g_array_index(claims, Claim, index);
}

static void
mien_arbiter_finalize(GObject *object)
{
  MienArbiter *self = MIEN_ARBITER(object);

  g_array_unref(self->states);
  g_array_unref(self->outcomes);
  clear_claim(&self->shown);
  g_clear_object(&self->catalog);
  G_OBJECT_CLASS(mien_arbiter_parent_class)->finalize(object);
}

static void
mien_arbiter_class_init(MienArbiterClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_arbiter_finalize;
}

static void
mien_arbiter_init(MienArbiter *self)
{
  self->hold_time = DEFAULT_HOLD_TIME;
  self->outcome_time = DEFAULT_OUTCOME_TIME;
  self->expiry_time = DEFAULT_EXPIRY_TIME;
  self->states = new_claims();
  self->outcomes = new_claims();
}

/**
 * mien_arbiter_new:
 *
 * Makes an arbiter with no conversations, whose answer is `idle`.
 *
 * Returns: (transfer full): the arbiter
 */
MienArbiter *
mien_arbiter_new(void)
{
  return g_object_new(MIEN_TYPE_ARBITER, NULL);
}

static gint64
later(gint64 time, gint64 duration)
{
  return time > MIEN_NEVER - duration ? MIEN_NEVER : time + duration;
}

static Rank
rank_of(const MienState *state)
{
  for (gsize i = 0; i < G_N_ELEMENTS(RANKS); i++) {
    if (g_str_equal(RANKS[i].core, state->core))
      return RANKS[i].rank;
  }
  return g_str_equal(state->name, "idle") ? RANK_NOTHING : RANK_MOOD;
}

/* The index of a conversation's claim, to a certain state unless that is NULL; or -1. */
static int
find_claim(const GArray *claims, const char *conversation, const MienState *state)
{
  for (guint i = 0; conversation && i < claims->len; i++) {
    const Claim *claim = claim_at(claims, i);

    if ((!state || claim->state == state) && g_str_equal(claim->conversation, conversation))
      return (int)i;
  }
  return -1;
}

/* NULL if every conversation is idle. */
static const Claim *
strongest_claim(const MienArbiter *self)
{
  int holder = find_claim(self->states, self->shown.conversation, NULL);
  const Claim *best = holder < 0 ? NULL : claim_at(self->states, (guint)holder);

  for (guint i = 0; i < self->states->len; i++) {
    if (!best || claim_at(self->states, i)->rank > best->rank)
      best = claim_at(self->states, i);
  }
  if (self->outcomes->len > 0 && (!best || best->rank < RANK_OUTCOME))
    return claim_at(self->outcomes, 0);
  return best;
}

/* An outcome gives way early to a question, or to the next turn of its own conversation. */
static gint64
outcome_duration(const MienArbiter *self, const Claim *next)
{
  gboolean is_overtaken = (next && next->rank == RANK_WAITING) ||
                          find_claim(self->states, self->shown.conversation, NULL) >= 0;

  return is_overtaken ? self->hold_time : MAX(self->outcome_time, self->hold_time);
}

static gint64
next_switch(const MienArbiter *self)
{
  const Claim *shown = &self->shown;
  const Claim *next = strongest_claim(self);

  if (shown->rank == RANK_NOTHING)
    return next ? self->now : MIEN_NEVER;
  if (shown->rank == RANK_OUTCOME)
    return later(shown->time, outcome_duration(self, next));
  if (next && next->state == shown->state && g_str_equal(next->conversation, shown->conversation))
    return MIEN_NEVER;
  return later(shown->time, self->hold_time);
}

static void
switch_face(MienArbiter *self)
{
  const Claim *next = strongest_claim(self);

  clear_claim(&self->shown);
  if (!next)
    return;
  self->shown = (Claim){ g_ref_string_acquire(next->conversation), mien_entry_ref(next->state),
                         next->rank, self->now };
  if (next->rank == RANK_OUTCOME)
    g_array_remove_index(self->outcomes, 0);
}

/* A question or a running tool is silent for as long as it lasts. */
static gboolean
can_expire(const Claim *claim)
{
  return claim->rank != RANK_WAITING && claim->rank != RANK_WORKING;
}

/* The index of the conversation that has been silent for longest, of those that can expire if any
 * can. There must be one. */
static guint
most_silent(const MienArbiter *self)
{
  guint found = 0;

  for (guint i = 1; i < self->states->len; i++) {
    const Claim *claim = claim_at(self->states, i);
    const Claim *best = claim_at(self->states, found);

    if (can_expire(claim) == can_expire(best) ? claim->time < best->time : can_expire(claim))
      found = i;
  }
  return found;
}

static gint64
next_expiry(const MienArbiter *self)
{
  const Claim *first = self->states->len > 0 ? claim_at(self->states, most_silent(self)) : NULL;

  return first && can_expire(first) ? later(first->time, self->expiry_time) : MIEN_NEVER;
}

static gint64
next_deadline(const MienArbiter *self)
{
  gint64 expiry = next_expiry(self);
  gint64 change = next_switch(self);

  return MIN(expiry, change);
}

/* Each thing happens at its own time, however late this call is. */
static void
run_until(MienArbiter *self, gint64 time)
{
  for (gint64 due = next_deadline(self); due <= time; due = next_deadline(self)) {
    self->now = MAX(self->now, due);
    if (next_expiry(self) <= self->now)
      g_array_remove_index(self->states, most_silent(self));
    else
      switch_face(self);
  }
  self->now = time;
}

/**
 * mien_arbiter_set_hold_time:
 * @self: an arbiter
 * @duration: microseconds, above 0; 0.6 s by default
 *
 * Sets the least time for which any state but `idle` shows.
 */
void
mien_arbiter_set_hold_time(MienArbiter *self, gint64 duration)
{
  g_return_if_fail(MIEN_IS_ARBITER(self));
  g_return_if_fail(duration > 0);

  self->hold_time = duration;
  run_until(self, self->now);
}

/**
 * mien_arbiter_set_outcome_time:
 * @self: an arbiter
 * @duration: microseconds, above 0; 3 s by default
 *
 * Sets how long `success` and `error` show. A waiting conversation, or the next turn of their own,
 * cuts that to the hold time.
 */
void
mien_arbiter_set_outcome_time(MienArbiter *self, gint64 duration)
{
  g_return_if_fail(MIEN_IS_ARBITER(self));
  g_return_if_fail(duration > 0);

  self->outcome_time = duration;
  run_until(self, self->now);
}

/**
 * mien_arbiter_set_expiry_time:
 * @self: an arbiter
 * @duration: microseconds, above 0, or [const@NEVER]; 10 minutes by default
 *
 * Sets how long a conversation may go without a report before it counts as `idle`. One that is
 * `waiting_user` or `working` does not expire, and nor does an outcome that has yet to show. So
 * report `idle` for a conversation whose agent has gone.
 */
void
mien_arbiter_set_expiry_time(MienArbiter *self, gint64 duration)
{
  g_return_if_fail(MIEN_IS_ARBITER(self));
  g_return_if_fail(duration > 0);

  self->expiry_time = duration;
  run_until(self, self->now);
}

/**
 * mien_arbiter_set_catalog:
 * @self: an arbiter
 * @catalog: (nullable): a catalog, or `NULL` for the built-in states alone
 *
 * Sets where states such as `custom.deploying` are found from now on. Those already reported stay.
 *
 * Since: 1.1
 */
void
mien_arbiter_set_catalog(MienArbiter *self, MienCatalog *catalog)
{
  g_return_if_fail(MIEN_IS_ARBITER(self));
  g_return_if_fail(catalog == NULL || MIEN_IS_CATALOG(catalog));

  g_set_object(&self->catalog, catalog);
}

static void
append_claim(MienArbiter *self, GArray *claims, const char *conversation, const MienState *state)
{
  Claim claim = { g_ref_string_new(conversation), mien_entry_ref(state), rank_of(state),
                  self->now };

  g_array_append_val(claims, claim);
}

static gboolean
queue_outcome(MienArbiter *self, const char *conversation, const MienState *state, GError **error)
{
  gboolean is_showing = self->shown.state == state &&
                        g_str_equal(self->shown.conversation, conversation) &&
                        find_claim(self->states, conversation, NULL) < 0;

  if (is_showing || find_claim(self->outcomes, conversation, state) >= 0)
    return TRUE;
  if (self->outcomes->len == MIEN_MAX_CONVERSATIONS)
    return mien_fail(error, MIEN_ERROR_LIMIT, "the limit of %d outcomes are waiting to show",
                     MIEN_MAX_CONVERSATIONS);
  append_claim(self, self->outcomes, conversation, state);
  return TRUE;
}

static void
set_state(MienArbiter *self, const char *conversation, const MienState *state)
{
  int index = find_claim(self->states, conversation, NULL);
  Rank rank = rank_of(state);

  if (index >= 0 && claim_at(self->states, (guint)index)->state == state) {
    claim_at(self->states, (guint)index)->time = self->now;
    return;
  }
  if (index >= 0)
    g_array_remove_index(self->states, (guint)index);
  if (rank == RANK_NOTHING || rank == RANK_OUTCOME)
    return;
  if (self->states->len == MIEN_MAX_CONVERSATIONS)
    g_array_remove_index(self->states, most_silent(self));
  append_claim(self, self->states, conversation, state);
}

/**
 * mien_arbiter_report:
 * @self: an arbiter
 * @conversation: any UTF-8 text up to 4 KiB
 * @state: any state; one such as `reading` ranks as the core state that it refines
 * @error: return location for an error
 *
 * Says what a conversation is doing, at the time of the last [method@Arbiter.advance]; so advance
 * first. Repeating a state keeps the conversation from expiring. Past 1024 conversations that are
 * not idle, the most silent one expires early.
 *
 * Returns: `FALSE`, with nothing changed, if an argument is bad or 1024 outcomes wait to show
 */
gboolean
mien_arbiter_report(MienArbiter *self, const char *conversation, const char *state, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ARBITER(self), FALSE);
  g_return_val_if_fail(conversation != NULL, FALSE);
  g_return_val_if_fail(state != NULL, FALSE);

  const MienState *found = mien_state_find(mien_catalog_entries(self->catalog), NULL, state, error);
  gboolean is_taken =
      found && mien_key_check(conversation, error) &&
      (rank_of(found) != RANK_OUTCOME || queue_outcome(self, conversation, found, error));

  if (is_taken) {
    set_state(self, conversation, found);
    run_until(self, self->now);
  }
  mien_entry_unref(found);
  return is_taken;
}

/**
 * mien_arbiter_advance:
 * @self: an arbiter
 * @time: microseconds on any monotonic clock
 *
 * Moves the arbiter to a time. Reports from before the first call count as made at its time. A time
 * before the last one counts as the last.
 */
void
mien_arbiter_advance(MienArbiter *self, gint64 time)
{
  g_return_if_fail(MIEN_IS_ARBITER(self));

  if (!self->has_started)
    self->origin = time;
  self->has_started = TRUE;

  guint64 elapsed = time > self->origin ? (guint64)time - (guint64)self->origin : 0;
  run_until(self, MAX((gint64)MIN(elapsed, MIEN_NEVER - 1), self->now));
}

/**
 * mien_arbiter_get_next_deadline:
 * @self: an arbiter
 *
 * Tells when the answer may next change by itself. A host that advances it then misses nothing. Ask
 * again after a report.
 *
 * Returns: that time, or [const@NEVER]
 */
gint64
mien_arbiter_get_next_deadline(MienArbiter *self)
{
  g_return_val_if_fail(MIEN_IS_ARBITER(self), MIEN_NEVER);

  gint64 deadline = next_deadline(self);

  return deadline == MIEN_NEVER ? MIEN_NEVER : later(self->origin, deadline);
}

/**
 * mien_arbiter_get_state:
 * @self: an arbiter
 *
 * Gets the state to show.
 *
 * Returns: a name that [method@Character.set_state] takes; that of a custom state is valid until
 * the arbiter next changes
 */
const char *
mien_arbiter_get_state(MienArbiter *self)
{
  g_return_val_if_fail(MIEN_IS_ARBITER(self), NULL);

  return self->shown.state ? self->shown.state->name : "idle";
}

/**
 * mien_arbiter_get_conversation:
 * @self: an arbiter
 *
 * Gets the conversation whose state shows.
 *
 * Returns: (nullable): its id, valid until the arbiter next changes; `NULL` while the state is
 * `idle`
 */
const char *
mien_arbiter_get_conversation(MienArbiter *self)
{
  g_return_val_if_fail(MIEN_IS_ARBITER(self), NULL);

  return self->shown.conversation;
}
