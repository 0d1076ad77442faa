/* Users' own families, eye styles, art and states: reading them, and how long they last. */
#include "support/probe.h"
#include "support/support.h"

#define SIZE 64
#define DOT "{'path': 'M0 0h0', 'stroke': 20}"
#define HAT(color)                                                                                 \
  "{'accessories': {'hat': {'at': 'crown', 'pieces': [{'path': 'M0-4h0', 'stroke': 9, 'color': "   \
  "'" color "'}]}}}"
#define PIECE(keys) "{'props': {'a': {'period': 1, 'pieces': [{'path': 'M0 0h9v9z', " keys "}]}}}"
#define STATE(keys) "{'states': {'a': {'refines': 'working', " keys "}}}"

/* The JSON has single quotes in place of double ones. */
static gboolean
load(MienCatalog *catalog, const char *json, GError **error)
{
  g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
  g_autoptr(GBytes) bytes = support_bytes(text);

  return mien_catalog_load_bytes(catalog, bytes, error);
}

static MienCharacter *
character_of(MienCatalog *catalog, const char *words)
{
  g_autoptr(MienLook) look = mien_look_new(catalog);
  MienCharacter *character = mien_character_new(look);

  support_direct(character, words);
  return character;
}

static gboolean
look_alike(MienCharacter *a, MienCharacter *b, guint tolerance)
{
  g_autoptr(MienImage) first = support_render(a, SIZE);
  g_autoptr(MienImage) second = support_render(b, SIZE);

  return support_images_match(first, second, tolerance);
}

static gboolean
draws_as(MienCatalog *catalog, const char *words, const char *built_in, guint tolerance)
{
  g_autoptr(MienCharacter) own = character_of(catalog, words);
  g_autoptr(MienCharacter) other = support_character(built_in);

  return look_alike(own, other, tolerance);
}

static MienCatalog *
load_copies(const char *const *names)
{
  MienCatalog *catalog = mien_catalog_new();

  for (; *names; names++) {
    g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/faces/%s.json", *names);

    assert_ok(mien_catalog_load(catalog, path, &error));
  }
  return catalog;
}

Test(entries, a_copy_of_our_styles_and_states_draws_as_ours)
{
  static const char *const faces[] = { "cute", "eyes", "line" };
  g_autoptr(MienCatalog) catalog = load_copies((const char *[]){ "styles", "states", NULL });
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_auto(GStrv) styles = support_list(MIEN_KIND_EYE_STYLE);

  for (guint i = 0; states[i]; i++) {
    g_autofree char *look = g_strdup_printf("face=%s eye-style=%s state=", faces[i % 3],
                                            styles[i / 3 % g_strv_length(styles)]);
    g_autofree char *own = g_strconcat(look, "custom.", states[i], NULL);
    g_autofree char *ours = g_strconcat(look, states[i], NULL);

    cr_expect(draws_as(catalog, own, ours, 0), "%s", own);
  }
}

/* A user's art is measured more finely, so its body may shrink by a fraction of a pixel more. */
Test(entries, a_copy_of_our_art_draws_as_ours)
{
  g_autoptr(MienCatalog) catalog = load_copies(
      (const char *[]){ "accessories", "coats", "props", "signs", "effects", "belts", NULL });
  g_auto(GStrv) accessories = support_list(MIEN_KIND_ACCESSORY);
  g_auto(GStrv) listed = mien_catalog_list(catalog, MIEN_KIND_ACCESSORY);
  g_auto(GStrv) coats = support_list(MIEN_KIND_COAT);

  cr_assert(g_strv_equal((const char *const *)listed, (const char *const *)accessories));
  for (guint i = 0; accessories[i]; i++) {
    g_autofree char *words =
        g_strdup_printf("accessory=%s coat=%s", accessories[i], coats[i % g_strv_length(coats)]);

    cr_expect(draws_as(catalog, words, words, 64), "%s", words);
  }
}

Test(entries, one_loader_tells_each_kind_by_its_keys)
{
  g_autoptr(MienCatalog) catalog = support_entries_catalog();
  g_autoptr(MienLook) look = NULL;

  assert_ok(mien_catalog_load(catalog, SOURCE_ROOT "/tests/fixtures/kite.json", &error));
  assert_ok(load(
      catalog, "{'presets': {'p': {'shape': 'kite', 'face': 'doodle', 'coat': 'blaze'}}}", &error));
  assert_ok(
      look = mien_look_new_from_string("preset=p accessory=Beacon eye-style=DOE", catalog, &error));
  cr_assert_str_eq(mien_look_get_face(look), "doodle");
  cr_assert_str_eq(mien_look_get_trait(look, "acting"), "full");

  g_autofree char *text = mien_look_to_string(look);
  cr_assert_str_eq(text, "preset=p eye-style=doe accessory=beacon");
  assert_fails(mien_look_set_trait(look, "coat", "blase", &error), MIEN_ERROR_UNKNOWN_NAME,
               "did you mean 'blaze'");
}

Test(entries, each_mistake_is_named)
{
  static const char *const cases[][2] = {
    { "{}", "there is nothing to add" },
    { "{'steps': []}", "this is an animation script" },
    { "{'acessories': {}}", "did you mean 'accessories'" },
    { "{'coats': []}", "coats: expected an object" },
    { "{'coats': {'a/b': {}}}", "coats.a/b" },
    { "{'coats': {'None': {}}}", "means no coat" },
    { "{'coats': {'a': {}}}", "'pieces' is missing" },
    { "{'coats': {'a': {'pieces': []}}}", "at least one piece" },
    { "{'coats': {'a': {'at': 'crwon', 'pieces': [" DOT "]}}}", "did you mean 'crown'" },
    { "{'coats': {'a': {'pieces': [{'path': 'M0 0'}]}}}", "draws nothing" },
    { "{'coats': {'a': {'pieces': [{'path': 'M0 0h9v9z', 'spin': 9}]}}}", "a 'period' must" },
    { "{'props': {'a': {'pieces': [{'path': 'M0 0H512V512Z'}]}}}", "reaches 725 units" },
    { "{'props': {'a': {'at': 'crown', 'pieces': [{'path': 'M0 0H40V9Z'}]}}}", "from -10 to 10" },
    { "{'signs': {'a': {'at': 'crown', 'pieces': [" DOT "]}}}", "a sign is at 'face'" },
    { PIECE("'x': [0, 0, 0, 0, 150]"), "may reach 120" },
    { PIECE("'colour': 'red'"), "did you mean 'color'" },
    { PIECE("'color': 'red,blue'"), "not a gradient" },
    { PIECE("'color': 'red', 'tone': 'lit'"), "not both" },
    { PIECE("'fill': false"), "needs a 'stroke'" },
    { PIECE("'cut': true"), "unknown key 'cut'" },
    { "{'effects': {'a': {'pieces': [{'path': 'M0 0H30V9Z'}]}}}", "may reach 20" },
    { "{'effects': {'a': {'pieces': [{'path': 'M0 0H1V1Z'}]}}}", "too small" },
    { "{'effects': {'a': {'pieces': [{'path': 'M0 0h9v9z', 'cut': true}, " DOT "]}}}",
      "come last" },
    { "{'belts': {'a': {'bead': [0, 0, 30], 'pieces': [{'path': 'M0 0H51V9Z'}]}}}",
      "leaves the box" },
    { "{'belts': {'a': {'bead': [30, 0, 30], 'pieces': [" DOT "]}}}", "a disc in the box" },
    { "{'families': {'a': {'like': 'lime'}}}", "did you mean 'line'" },
    { "{'families': {'a': {'like': 'b'}, 'b': {'like': 'a'}}}", "a.like: unknown face 'b'" },
    { "{'families': {'a': {'like': 'cute', 'colors': false}}}", "cannot have 'pupils'" },
    { "{'families': {'a': {'eyeWidth': 0}}}", "a.eyeWidth" },
    { "{'eyeStyles': {'big-eyes': {}, 'BigEyes': {}}}", "the same name as 'big-eyes'" },
    { "{'states': {'a': {}}}", "'refines' is missing" },
    { "{'states': {'a': {'refines': 'reading'}}}", "unknown core state 'reading'" },
    { "{'states': {'idle': {}, 'custom.idle': {}}}", "the same name as 'custom.idle'" },
    { STATE("'pose': {'gazex': 1}"), "did you mean 'gazeX'" },
    { STATE("'pose': {'squash': 1}"), "pose.squash" },
    { STATE("'pose': {'mouth': [1]}"), "6 numbers" },
    { STATE("'faces': {'lines': {}}"), "did you mean 'line'" },
    { STATE("'prop': 'laptpo'"), "did you mean 'laptop'" },
    { STATE("'effect': 'geer'"), "did you mean 'gear'" },
    { STATE("'blink': 0.001"), "half a second" },
    { STATE("'moves': [{'of': 'roll', 'wave': 'hop', 'by': 1}]"), "a hop is of 'lift'" },
    { STATE("'fidgets': [[{'of': 'roll', 'wave': 'sway', 'by': 1}]]"), "a fidget must end" },
  };
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(load(catalog, cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
}

Test(entries, a_file_past_a_limit_is_refused)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *spaces = g_strnfill(1 << 20, ' ');
  g_autofree char *large = g_strconcat(HAT("red"), spaces, NULL);
  g_autoptr(GString) path = g_string_new("M0 0");

  for (int i = 0; i < 600; i++)
    g_string_append(path, "h1h-1");

  g_autofree char *detailed = g_strdup_printf(
      "{'coats': {'a': {'pieces': [{'path': '%s'}, {'path': '%s'}]}}}", path->str, path->str);
  assert_fails(load(catalog, large, &error), MIEN_ERROR_LIMIT, "1 MiB");
  assert_fails(load(catalog, detailed, &error), MIEN_ERROR_LIMIT, "2048 path segments in all");

  g_autoptr(GString) crowded = g_string_new("{'props': {");
  for (int i = 0; i < 65; i++) {
    g_string_append_printf(crowded, "'p%d': {'pieces': [", i);
    for (int j = 0; j < 64; j++)
      g_string_append(crowded, DOT ",");
    g_string_append(crowded, "]},");
  }
  g_string_append(crowded, "}}");
  assert_fails(load(catalog, crowded->str, &error), MIEN_ERROR_LIMIT,
               "props.p64: over the limit of 4096");
}

Test(entries, a_file_with_an_error_adds_nothing)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);

  assert_fails(load(catalog, "{'eyeStyles': {'good': {}}, 'states': {'bad': {}}}", &error),
               MIEN_ERROR_INVALID_DATA, "states.bad");
  assert_fails(mien_look_set_trait(look, "eye-style", "good", &error), MIEN_ERROR_UNKNOWN_NAME,
               "good");
}

Test(entries, keys_never_deal_them_even_under_a_built_in_name)
{
  g_autoptr(MienCatalog) catalog = support_entries_catalog();

  assert_ok(load(catalog, "{'eyeStyles': {'button': {'width': 1.5}}}", &error));
  cr_assert_not(draws_as(catalog, "eye-style=button", "eye-style=button", 0));
  cr_assert(draws_as(catalog, "key=agent-42", "key=agent-42 eye-style=button", 0));
  for (int i = 0; i < 200; i++) {
    g_autofree char *text = g_strdup_printf("key=%d outfit=true", i);
    g_autoptr(MienLook) own = mien_look_new_from_string(text, catalog, NULL);
    g_autoptr(MienLook) usual = mien_look_new_from_string(text, NULL, NULL);

    cr_assert(mien_look_equal(own, usual), "%s", text);
  }
}

Test(entries, a_family_takes_the_poses_of_the_one_that_it_is_like)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_ok(load(catalog, "{'families': {'a': {'like': 'line'}, 'b': {'like': 'a'}}}", &error));
  cr_assert(draws_as(catalog, "face=b state=thinking", "face=line state=thinking", 0));
}

Test(entries, a_family_blends_with_any_other)
{
  g_autoptr(MienCharacter) character = support_character("catalog=entries face=doodle");

  mien_character_advance(character, 0);
  support_direct(character, "face=none");
  mien_character_advance(character, SECOND / 12);

  double presence = probe_parameter(character, "facePresence");
  cr_assert(presence > 0.1 && presence < 0.9, "%g", presence);
  cr_assert_float_eq(probe_parameter(character, "layoutEyeWidth"), 1 - presence * (1 - 0.56), 1e-6);
}

Test(entries, an_accessory_that_moves_asks_for_frames_until_a_rest)
{
  g_autoptr(MienCharacter) character =
      support_character("catalog=entries state=offline badge=never acting=quiet");

  mien_character_advance(character, 0);
  mien_character_advance(character, 5 * SECOND);
  cr_assert_gt(mien_character_get_next_redraw(character), 5 * SECOND);
  support_direct(character, "accessory=beacon");
  mien_character_advance(character, 10 * SECOND);
  cr_assert_eq(mien_character_get_next_redraw(character), 10 * SECOND);
  mien_character_set_resting(character, TRUE);
  mien_character_advance(character, 15 * SECOND);
  cr_assert_eq(mien_character_get_next_redraw(character), MIEN_NEVER);
}

Test(entries, the_family_none_draws_no_face_in_any_series)
{
  static const char *const series[] = { "vector", "pixel", "kaomoji" };

  for (gsize i = 0; i < G_N_ELEMENTS(series); i++) {
    g_autofree char *words =
        g_strconcat("shape=bear face=none state=error series=", series[i], NULL);
    g_autoptr(MienCharacter) plain = support_character(words);
    g_autoptr(MienCharacter) made_up = support_character(words);

    support_direct(made_up, "face-color=red eyes=wide mouth=open eye-style=owl");
    cr_expect(look_alike(plain, made_up, 0), "%s", series[i]);
  }
}

Test(entries, what_is_in_use_outlasts_its_catalog_and_its_replacement)
{
  static const char *const words =
      "face=doodle eye-style=doe accessory=beacon coat=blaze state=custom.deploying badge=always";
  MienCatalog *dropped = support_entries_catalog();
  g_autoptr(MienCatalog) kept = support_entries_catalog();
  g_autoptr(MienCharacter) orphan = character_of(dropped, words);
  g_autoptr(MienCharacter) twin = character_of(kept, words);

  mien_character_advance(orphan, 0);
  mien_character_advance(twin, 0);
  assert_ok(load(dropped, "{'states': {'deploying': {'refines': 'error'}}}", &error));
  mien_character_set_look(orphan, NULL);
  mien_character_set_look(twin, NULL);
  g_assert_finalize_object(dropped);
  cr_assert_str_eq(mien_character_get_core_state(orphan), "working");

  /* Now only the cross-fades have the art. */
  support_direct(orphan, "state=idle");
  support_direct(twin, "state=idle");
  mien_character_advance(orphan, SECOND / 30);
  mien_character_advance(twin, SECOND / 30);
  cr_assert(look_alike(orphan, twin, 0));
}

Test(entries, a_replaced_entry_is_another_look)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_ok(load(catalog, HAT("red"), &error));

  g_autoptr(MienCharacter) first = character_of(catalog, "accessory=hat");
  g_autoptr(MienImage) before = support_render(first, SIZE);
  assert_ok(load(catalog, HAT("green"), &error));

  g_autoptr(MienCharacter) second = character_of(catalog, "accessory=hat");
  g_autoptr(MienImage) after = support_render(first, SIZE);
  cr_assert(support_images_match(before, after, 0));
  cr_assert_not(look_alike(first, second, 0));
  mien_character_set_look(first, mien_character_get_look(second));
  cr_assert(look_alike(first, second, 0));
}

static gpointer
replace_and_draw(gpointer catalog)
{
  for (int i = 0; i < 40; i++) {
    g_autoptr(MienLook) look = mien_look_new(catalog);

    if (!load(catalog, HAT("red"), NULL) || !load(catalog, STATE("'effect': 'bell'"), NULL) ||
        !mien_look_set_trait(look, "accessory", "hat", NULL))
      return NULL;

    g_autoptr(MienCharacter) character = mien_character_new(look);
    if (!mien_character_set_state(character, "custom.a", NULL))
      return NULL;
    g_free(mien_character_to_text(character));
    g_strfreev(mien_catalog_list(catalog, MIEN_KIND_STATE));
  }
  return catalog;
}

Test(entries, threads_may_replace_what_others_use)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("entries", replace_and_draw, catalog);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    cr_assert_not_null(g_thread_join(threads[i]));
}
