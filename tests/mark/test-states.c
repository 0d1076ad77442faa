/* The 49 states, their effects and their belts. */
#include <stdlib.h>

#include "face/state.h"
#include "overlay/effect.h"
#include "support/probe.h"
#include "support/support.h"

#define SIZE 48
#define FILM_FRAMES 4
#define BELT_STEPS 48
/* In the box's units. */
#define BEAD_MARGIN 3.0
#define BELT_REACH 49.0

static const struct {
  const char *name, *core;
} STATES[] = {
  { "idle", "idle" },
  { "listening", "listening" },
  { "thinking", "thinking" },
  { "working", "working" },
  { "waiting_user", "waiting_user" },
  { "speaking", "speaking" },
  { "success", "success" },
  { "error", "error" },
  { "reading", "working" },
  { "searching", "working" },
  { "writing", "working" },
  { "planning", "thinking" },
  { "running", "working" },
  { "loading", "working" },
  { "uploading", "working" },
  { "downloading", "working" },
  { "sending", "working" },
  { "receiving", "working" },
  { "messaging", "speaking" },
  { "composing", "working" },
  { "dictating", "speaking" },
  { "drowsy", "idle" },
  { "sleeping", "idle" },
  { "waking", "idle" },
  { "bored", "idle" },
  { "arriving", "idle" },
  { "leaving", "idle" },
  { "happy", "idle" },
  { "excited", "idle" },
  { "laughing", "idle" },
  { "playful", "idle" },
  { "proud", "success" },
  { "celebrating", "success" },
  { "shy", "idle" },
  { "sad", "idle" },
  { "angry", "idle" },
  { "confused", "thinking" },
  { "suspicious", "thinking" },
  { "surprised", "idle" },
  { "scared", "idle" },
  { "curious", "listening" },
  { "humming", "idle" },
  { "refusing", "idle" },
  { "notifying", "waiting_user" },
  { "offline", "idle" },
  { "paused", "idle" },
  { "queued", "idle" },
  { "cancelled", "idle" },
  { "rate_limited", "working" },
};
static const char *const TALKING[] = { "speaking", "composing", "dictating", "messaging",
                                       "sending",  "laughing",  "humming",   NULL };
static const char *const BELTED[] = { "searching", "writing",     "running",  "loading",
                                      "uploading", "downloading", "sending",  "receiving",
                                      "messaging", "dictating",   "arriving", "leaving",
                                      NULL };
static const char *const PASSING[] = { "waking", "arriving", NULL };
static const char *const FACES[] = { "cute", "eyes", "line" };

static const MienState *
find_state(const char *name)
{
  const MienState *state;

  assert_ok(state = mien_table_find(&mien_states_table, name, &error));
  return state;
}

static MienCharacter *
character_in(const char *state, const char *face, const char *shape)
{
  g_autofree char *words =
      g_strdup_printf("state=%s face=%s shape=%s badge=always", state, face, shape);

  return support_character(words);
}

Test(states, there_are_49_in_order_and_each_refines_a_core_state)
{
  g_auto(GStrv) names = support_list(MIEN_KIND_STATE);

  cr_assert_eq(G_N_ELEMENTS(STATES), 49);
  cr_assert_eq(g_strv_length(names), G_N_ELEMENTS(STATES));
  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++) {
    g_autoptr(MienCharacter) character = character_in(STATES[i].name, "cute", "mochi");

    cr_expect_str_eq(names[i], STATES[i].name);
    cr_expect_str_eq(mien_character_get_core_state(character), STATES[i].core);
  }
}

Test(states, every_effect_and_belt_belongs_to_one_state)
{
  g_autoptr(GHashTable) effects = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) belts = g_hash_table_new(NULL, NULL);

  cr_expect_null(find_state("idle")->effect);
  for (gsize i = 1; i < G_N_ELEMENTS(STATES); i++) {
    const MienState *state = find_state(STATES[i].name);

    cr_assert_not_null(state->effect, "%s has no effect", state->name);
    cr_expect(g_hash_table_add(effects, (gpointer)state->effect), "%s shares its effect",
              state->name);
    cr_expect(!state->belt || g_hash_table_add(belts, (gpointer)state->belt), "%s shares its belt",
              state->name);
  }
  cr_expect_eq(g_hash_table_size(effects),
               g_strv_length((char **)mien_table_names(&mien_effects_table)));
  cr_expect_eq(g_hash_table_size(belts),
               g_strv_length((char **)mien_table_names(&mien_belts_table)));
}

Test(states, only_the_talking_ones_pulse_the_mouth)
{
  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++) {
    g_autoptr(MienCharacter) character = character_in(STATES[i].name, "line", "mochi");
    double least = 1;
    double most = 0;

    for (gint64 now = 0; now < 3 * SECOND; now += SECOND / 30) {
      mien_character_advance(character, now);
      least = fmin(least, probe_parameter(character, MIEN_ID_MOUTH_OPEN_Y));
      most = fmax(most, probe_parameter(character, MIEN_ID_MOUTH_OPEN_Y));
    }
    if (g_strv_contains(TALKING, STATES[i].name))
      cr_expect_gt(most - least, 0.1, "%s does not talk", STATES[i].name);
    else
      cr_expect_eq(most, 0, "%s talks", STATES[i].name);
  }
}

/* One unit of this scene is one of the box. */
static const MienScene *
scene_of(MienCharacter *character)
{
  return mien_character_scene(character, (MienView){ MIEN_BOX, 1, 0 });
}

static double
body_height(MienCharacter *character)
{
  const MienScene *scene = scene_of(character);
  g_autoptr(GPtrArray) nodes = probe_nodes(mien_scene_nodes(scene));
  MienBox body = probe_bounds(scene, nodes->pdata[0]);

  return body.bottom - body.top;
}

Test(states, twelve_have_a_belt)
{
  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++)
    cr_expect_eq(find_state(STATES[i].name)->belt != NULL, g_strv_contains(BELTED, STATES[i].name),
                 "%s", STATES[i].name);
}

Test(states, a_body_keeps_most_of_its_size_in_a_belt)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (const char *const *name = BELTED; *name; name++) {
    for (char **shape = shapes; *shape; shape++) {
      g_autoptr(MienCharacter) character = character_in(*name, "eyes", *shape);
      double belted = body_height(character);
      /* A leaf lies from corner to corner, so a disc holds less of it. */
      double least = g_str_equal(*shape, "leaf") ? 0.55 : 0.65;

      support_direct(character, "badge=never");
      cr_expect_geq(belted / body_height(character), least, "%s keeps %g when %s", *shape,
                    belted / body_height(character), *name);
    }
  }
}

/* A mark's one group ends with the group of its belt. */
static void
split_edges(MienCharacter *character, GArray **body_edges, GArray **belt_edges)
{
  MienNodeRange scene = mien_scene_nodes(scene_of(character));
  MienNodeRange body;
  MienNodeRange belt;

  mien_node_range_next(&scene, &body);
  for (MienNodeRange rest = body; mien_node_range_next(&rest, &belt);)
    ;
  body.end = belt.next - 1;
  *body_edges = probe_edges(body);
  *belt_edges = probe_edges(belt);
  cr_assert((*body_edges)->len > 0 && (*belt_edges)->len > 0);
}

Test(states, belts_keep_between_the_bead_and_the_edge_of_the_box)
{
  for (const char *const *name = BELTED; *name; name++) {
    g_autoptr(MienCharacter) character = character_in(*name, "eyes", "circle");
    const MienDisc *bead = mien_effect_bead(find_state(*name)->belt);
    double gap = HUGE_VAL;
    double reach = 0;

    mien_character_end_state_after(character, MIEN_NEVER);
    for (int step = 0; step < BELT_STEPS; step++) {
      g_autoptr(GArray) body = NULL;
      g_autoptr(GArray) belt = NULL;

      mien_character_advance(character, step * SECOND / 13);
      split_edges(character, &body, &belt);

      MienBox box = mien_edges_bounds(belt);
      gap = fmin(gap, mien_edges_clearance(belt, bead->centre, 1) - bead->radius);
      reach = fmax(reach, fmax(MIEN_BOX / 2 - fmin(box.left, box.top),
                               fmax(box.right, box.bottom) - MIEN_BOX / 2));
    }
    cr_expect_geq(gap, BEAD_MARGIN, "%s comes within %g of its bead", *name, gap);
    cr_expect_leq(reach, BELT_REACH, "%s reaches %g", *name, reach);
  }
}

static double
gap_to_belt(MienCharacter *character)
{
  g_autoptr(GArray) body = NULL;
  g_autoptr(GArray) belt = NULL;
  double gap = HUGE_VAL;

  split_edges(character, &body, &belt);
  for (guint i = 0; i < body->len; i++) {
    const MienEdge *edge = &g_array_index(body, MienEdge, i);

    gap = fmin(gap, mien_edges_clearance(belt, edge->to, 1) - edge->padding);
  }
  return gap;
}

Test(states, no_belt_touches_any_body)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (const char *const *name = BELTED; *name; name++) {
    for (char **shape = shapes; *shape; shape++) {
      g_autoptr(MienCharacter) character = character_in(*name, "eyes", *shape);

      /* The second frame is at the top of a hop. */
      for (int frame = 0; frame < 5; frame++) {
        mien_character_advance(character, frame * SECOND * 32 / 100);
        cr_expect_gt(gap_to_belt(character), 0, "%s touches %s in frame %d", *name, *shape, frame);
      }
    }
  }
}

static void
log_end(MienCharacter *character, const char *state, GString *log)
{
  g_string_append(log, state);
}

Test(states, only_waking_and_arriving_end_by_themselves)
{
  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++) {
    const char *name = STATES[i].name;
    g_autoptr(MienCharacter) character = character_in(name, "cute", "mochi");
    g_autoptr(GString) log = g_string_new(NULL);
    gboolean ends = g_strv_contains(PASSING, name);

    g_signal_connect(character, "state-ended", G_CALLBACK(log_end), log);
    mien_character_advance(character, 0);
    mien_character_advance(character, SECOND);
    cr_expect_str_eq(mien_character_get_state(character), name);
    mien_character_advance(character, ends ? 2 * SECOND : 100 * SECOND);
    cr_expect_str_eq(mien_character_get_state(character), ends ? "idle" : name);
    cr_expect_str_eq(log->str, ends ? name : "");
  }
}

/* Counts the pixels where two images on a white page differ plainly. */
static guint
count_differences(MienImage *a, MienImage *b)
{
  guint count = 0;

  for (int y = 0; y < SIZE; y++) {
    for (int x = 0; x < SIZE; x++) {
      const guint8 *p = support_pixel(a, x, y);
      const guint8 *q = support_pixel(b, x, y);
      int most = 0;

      for (int channel = 0; channel < 3; channel++)
        most = MAX(most, abs((255 - p[channel]) * p[3] - (255 - q[channel]) * q[3]) / 255);
      count += most > 64;
    }
  }
  return count;
}

/* The margin is in pixels a frame. */
static void
expect_distinct(const char *face, guint frames, guint margin)
{
  g_autoptr(GPtrArray) films = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

  for (gsize i = 0; i < G_N_ELEMENTS(STATES); i++) {
    g_autoptr(MienCharacter) character = character_in(STATES[i].name, face, "mochi");

    for (guint frame = 0; frame < frames; frame++) {
      mien_character_advance(character, frame * SECOND * 2 / 5);
      g_ptr_array_add(films, support_render(character, SIZE));
    }
    for (gsize other = 0; other < i; other++) {
      guint count = 0;

      for (guint frame = 0; frame < frames; frame++)
        count += count_differences(films->pdata[i * frames + frame],
                                   films->pdata[other * frames + frame]);
      cr_expect_geq(count, margin * frames, "on %s, %s is %u pixels from %s", face, STATES[i].name,
                    count / frames, STATES[other].name);
    }
  }
}

Test(states, no_two_animate_alike_on_any_face)
{
  for (gsize face = 0; face < G_N_ELEMENTS(FACES); face++)
    expect_distinct(FACES[face], FILM_FRAMES, 70);
}

Test(states, no_two_cute_stills_are_alike)
{
  expect_distinct("cute", 1, 70);
}
