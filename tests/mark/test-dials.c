#include "overlay/dial.h"
#include "support/probe.h"
#include "support/shuffle.h"
#include "support/support.h"

#define PROGRESS(value) "{\"kind\":\"progress\",\"value\":" #value "}"
#define CLOCK(date) "{\"kind\":\"clock\",\"date\":" #date ",\"utcOffsetMinutes\":0}"
#define CONTEXT(used) "{\"kind\":\"context\",\"total\":100,\"used\":" #used "}"
#define BALANCE(value) "{\"kind\":\"balance\",\"low\":5,\"value\":" #value "}"
#define SYNC(state) "{\"kind\":\"sync\",\"state\":\"" #state "\"}"

static void
show(MienDials *dials, const char *json, double now)
{
  g_autoptr(MienHud) hud = mien_hud_new_from_json(json, NULL);

  mien_dials_show(dials, hud, now, now == 0);
}

static MienReading
reading_at(const MienDials *dials, double now)
{
  return mien_dial_reading(mien_crossfade_share(&dials->fade, 0, now).item, now);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienDials, mien_dials_clear)

Test(dials, a_value_keeps_its_place_and_speed_when_retargeted)
{
  const double instant = 1e-6;
  g_auto(MienDials) dials;

  mien_dials_init(&dials);
  show(&dials, PROGRESS(0), 0);
  show(&dials, PROGRESS(1), 1);

  double before = reading_at(&dials, 1.1 - instant).fill;
  double at = reading_at(&dials, 1.1).fill;
  cr_assert_float_eq(at, 1 - 2.4 * exp(-1.4), 1e-9);

  show(&dials, PROGRESS(0.2), 1.1);
  cr_assert_str_eq(dials.readout, "20%");
  cr_assert_float_eq(reading_at(&dials, 1.1).fill, at, 1e-12);
  cr_assert_float_eq((reading_at(&dials, 1.1 + instant).fill - at) / (at - before), 1, 1e-3);
  cr_assert(mien_dials_are_moving(&dials, 1.9));
  cr_assert_not(mien_dials_are_moving(&dials, 2));
  cr_assert_eq(reading_at(&dials, 2).fill, 0.2);
}

Test(dials, a_hand_crosses_the_hour_by_the_short_way)
{
  g_auto(MienDials) dials;

  mien_dials_init(&dials);
  show(&dials, CLOCK(3540000), 0);
  show(&dials, CLOCK(3660000), 1);
  for (int frame = 0; frame < 60; frame++)
    cr_assert_leq(fabs(remainder(reading_at(&dials, 1 + frame / 60.0).minute, 1)), 1.001 / 60);
}

static gboolean
look_alike(MienCharacter *a, MienCharacter *b, int size)
{
  g_autoptr(MienImage) first = support_render(a, size);
  g_autoptr(MienImage) second = support_render(b, size);

  return support_images_match(first, second, 0);
}

Test(dials, a_bad_hud_leaves_the_last_good_one)
{
  g_autoptr(MienCharacter) character = support_character("hud=" PROGRESS(0.5));
  g_autoptr(MienCharacter) same = support_character("hud=" PROGRESS(0.5));
  g_autoptr(MienCharacter) bare = support_character("");
  g_autoptr(MienHud) hud = mien_hud_new("timer", NULL);

  assert_ok(mien_hud_set_number(hud, "remainingMs", 5, &error));
  assert_fails(mien_character_set_hud(character, hud, &error), MIEN_ERROR_INVALID_VALUE,
               "'totalMs' is missing");
  cr_assert(look_alike(character, same, 48));
  cr_assert_not(look_alike(character, bare, 48));
  assert_ok(mien_character_set_hud(character, NULL, &error));
  cr_assert(look_alike(character, bare, 48));
}

Test(dials, settling_and_reduced_motion_jump_to_the_value)
{
  g_autoptr(MienCharacter) character = support_character("hud=" PROGRESS(0));
  g_autoptr(MienCharacter) still = support_character("hud=" PROGRESS(1));

  mien_character_advance(character, 0);
  support_direct(character, "hud=" PROGRESS(1));
  cr_assert_not(look_alike(character, still, 48));
  mien_character_settle(character);
  cr_assert(look_alike(character, still, 48));

  mien_character_set_reduced_motion(character, TRUE);
  support_direct(character, "hud=" SYNC(syncing));
  support_direct(still, "hud=" SYNC(syncing));
  cr_assert(look_alike(character, still, 48));
  cr_assert_eq(mien_character_get_next_redraw(character), MIEN_NEVER);
}

Test(dials, a_character_asks_for_frames_while_its_dial_moves)
{
  g_autoptr(MienCharacter) character = support_character("hud=" SYNC(done));

  mien_character_set_breathing(character, FALSE);
  mien_character_advance(character, 0);
  mien_character_advance(character, SECOND / 2);
  support_direct(character, "hud=" SYNC(done));
  cr_assert_gt(mien_character_get_next_redraw(character), SECOND / 2);

  support_direct(character, "hud=" SYNC(syncing));
  for (gint64 now = SECOND; now < 5 * SECOND; now += SECOND / 4) {
    mien_character_advance(character, now);
    cr_assert_eq(mien_character_get_next_redraw(character), now);
  }
}

Test(dials, the_spinner_comes_round_with_a_loop)
{
  g_autoptr(MienCharacter) looped = support_character("hud=" SYNC(syncing));
  g_autoptr(MienCharacter) start = support_character("hud=" SYNC(syncing));

  mien_character_set_loop(looped, 2 * SECOND);
  mien_character_advance(looped, 0);
  mien_character_advance(looped, 2 * SECOND);
  cr_assert(look_alike(looped, start, 48));
}

/* The nodes of the dial, which is the first group in the mark's own, and those that follow it. */
static MienNodeRange
split_off_dial(MienCharacter *character, int size, MienNodeRange *rest)
{
  MienNodeRange scene = mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 }));
  MienNodeRange dial;

  mien_node_range_next(&scene, rest);
  mien_node_range_next(rest, &dial);
  return dial;
}

static GPtrArray *
dial_nodes(const char *words, int size, MienCharacter *character)
{
  MienNodeRange rest;

  support_direct(character, words);
  return probe_nodes(split_off_dial(character, size, &rest));
}

static MienStyle
first_style(const char *words, int size)
{
  g_autoptr(MienCharacter) character = support_character("color=blue font=pinned");
  g_autoptr(GPtrArray) nodes = dial_nodes(words, size, character);

  return ((const MienNode *)nodes->pdata[0])->style;
}

Test(dials, the_pen_follows_the_line_weight_down_to_a_pixel)
{
  double light = first_style("line-weight=0.8 hud=" PROGRESS(1), 64).pen;
  double heavy = first_style("line-weight=1.25 hud=" PROGRESS(1), 64).pen;

  cr_assert_float_eq(heavy / light, 1.25 / 0.8, 1e-4);
  cr_assert_float_eq(first_style("line-weight=0.8 hud=" PROGRESS(1), 16).pen, 1, 1e-4);
}

Test(dials, warnings_begin_at_their_thresholds)
{
  static const struct {
    const char *words;
    guint32 color;
  } cases[] = {
    { "hud=" CONTEXT(79), 0x3d86f5ff }, { "hud=" CONTEXT(80), 0xd47c00ff },
    { "hud=" CONTEXT(95), 0xee4f4bff }, { "hud=" BALANCE(5), 0x3d86f5ff },
    { "hud=" BALANCE(4), 0xee4f4bff },  { "hud=" SYNC(error), 0xee4f4bff },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    cr_expect_eq(first_style(cases[i].words, 48).paint.start_color, cases[i].color, "%s",
                 cases[i].words);
}

Test(dials, text_shows_only_where_it_can_be_read)
{
  g_autoptr(MienCharacter) character = support_character("font=pinned");
  g_autoptr(GPtrArray) small = dial_nodes("hud=" PROGRESS(0.5), 80, character);
  g_autoptr(GPtrArray) large = dial_nodes("", 96, character);

  cr_assert_eq(small->len, 2);
  cr_assert_eq(large->len, 3);
}

Test(dials, a_caption_that_stays_is_laid_out_once)
{
  g_auto(MienDials) dials;

  mien_dials_init(&dials);
  show(&dials, PROGRESS(0.5), 0);

  const MienDial *dial = dials.of_kind[MIEN_HUD_PROGRESS];
  const MienLettering *lettering = mien_dial_caption(dial, NULL)->lettering;
  show(&dials, PROGRESS(0.501), 1);
  cr_assert_eq(mien_dial_caption(dial, NULL)->lettering, lettering);
  show(&dials, PROGRESS(0.6), 2);
  cr_assert_str_eq(mien_dial_caption(dial, NULL)->text, "60%");
}

Test(dials, a_hud_turns_belts_off)
{
  g_autoptr(MienCharacter) belted = support_character("face=eyes state=loading hud=" PROGRESS(1));
  g_autoptr(MienCharacter) cute = support_character("badge=always state=loading hud=" PROGRESS(1));
  MienNodeRange rest;
  g_autoptr(GPtrArray) nodes = probe_nodes(split_off_dial(belted, 48, &rest));

  /* Only a corner effect cuts a gap. */
  cr_assert_eq(((const MienNode *)nodes->pdata[nodes->len - 1])->kind, MIEN_NODE_ERASER);

  g_autoptr(GPtrArray) cute_nodes = probe_nodes(split_off_dial(cute, 48, &rest));
  cr_assert_eq(nodes->len, cute_nodes->len);
}

static double
gap_between(const GArray *body, const GArray *others)
{
  double gap = HUGE_VAL;

  for (guint i = 0; i < others->len; i++) {
    const MienEdge *edge = &g_array_index(others, MienEdge, i);

    gap = fmin(gap, mien_edges_clearance(body, edge->to, 1) - edge->padding);
  }
  return gap;
}

static void
assert_well_spaced(MienCharacter *character, int size, const char *words)
{
  MienNodeRange rest;
  MienNodeRange group;
  g_autoptr(GArray) dial = probe_edges(split_off_dial(character, size, &rest));
  MienBox box = mien_edges_bounds(dial);

  cr_expect(box.left >= 0 && box.top >= 0 && box.right <= size && box.bottom <= size,
            "%s leaves the box at %d px", words, size);

  /* On the eyes face the body is one group, and only the effect follows it. */
  mien_node_range_next(&rest, &group);

  g_autoptr(GArray) body = probe_edges(group);
  g_autoptr(GArray) effect = probe_edges(rest);
  cr_assert(dial->len > 0 && body->len > 0);
  cr_expect_gt(gap_between(body, dial), 0, "%s touches the dial at %d px", words, size);
  cr_expect_gt(gap_between(body, effect), 0, "%s touches the effect at %d px", words, size);
}

Test(dials, no_body_touches_its_dial_or_its_effect)
{
  static const int sizes[] = { 24, 32, 48, 128 };
  g_autoptr(Shuffle) shuffle = shuffle_new(11);

  for (char **shape = shuffle->names[MIEN_KIND_SHAPE]; *shape; shape++) {
    for (char **kind = shuffle->names[MIEN_KIND_HUD]; *kind; kind++) {
      g_autofree char *words = g_strdup_printf(
          "key=%s color=blue shape=%s state=%s face=eyes line-weight=1.25 font=pinned", *kind,
          *shape, shuffle_name(shuffle, MIEN_KIND_STATE));
      g_autoptr(MienCharacter) character = support_character(words);

      shuffle_hud(shuffle, character, *kind);
      shuffle_pose(shuffle, character);
      mien_character_advance(character, 0);
      mien_character_advance(character, g_rand_int_range(shuffle->rand, 0, 3 * SECOND));
      assert_well_spaced(character, sizes[g_rand_int_range(shuffle->rand, 0, 4)], words);
    }
  }
}
