#include <hb.h>

#include "support/support.h"

static char *
spell(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);

  return mien_character_to_text(character);
}

Test(kaomoji, the_shape_picks_the_brackets_and_the_state_and_face_the_rest)
{
  static const char *const cases[][2] = {
    { "series=kaomoji", "(•ᴗ•)" },
    { "shape=bear", "ʕ•ᴗ•ʔ" },
    { "face=eyes", "(• •)" },
    { "face=line nose=hook", "(•ʖ‿•)" },
    { "face=line nose=none mouth=flat", "(•_•)" },
    { "state=error", "(×~×)⚠" },
    { "state=success shape=cat", "\\(=^▿^=)/✓" },
    { "state=success acting=quiet badge=never", "(^▿^)" },
    { "state=waiting_user", "\\(◉o◉)?" },
    { "emotion=love", "(♥▿♥)" },
    { "emotion=sad", "(╥ᴖ╥)" },
    { "emotion=angry", "(òᴖó#)" },
    { "state=angry", "(òᴖó)#" },
    { "eyes=wink", "(•ᴗ^)" },
    { "eyes=squint mouth=o", "(>o<)" },
    { "pose=30,0,0", "( •ᴗ•)" },
    { "gaze=-1,0", "(◐ᴗ◐ )" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = spell(cases[i][0]);

    cr_expect_str_eq(text, cases[i][1], "%s gives %s", cases[i][0], text);
  }
}

static void
expect_distinct(MienKind kind, const char *prefix)
{
  g_auto(GStrv) names = support_list(kind);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (char **name = names; *name; name++) {
    g_autofree char *words = g_strconcat(prefix, *name, NULL);

    cr_expect(g_hash_table_add(seen, spell(words)), "%s is spelt as another is", words);
  }
}

Test(kaomoji, every_name_has_a_spelling_of_its_own)
{
  expect_distinct(MIEN_KIND_SHAPE, "shape=");
  expect_distinct(MIEN_KIND_STATE, "face=cute state=");
  expect_distinct(MIEN_KIND_STATE, "face=eyes state=");
  expect_distinct(MIEN_KIND_STATE, "face=line state=");
  expect_distinct(MIEN_KIND_EMOTION, "face=cute emotion=");
  expect_distinct(MIEN_KIND_EMOTION, "face=eyes emotion=");
  expect_distinct(MIEN_KIND_EMOTION, "face=line emotion=");
  expect_distinct(MIEN_KIND_EYES, "face=eyes eyes=");
  expect_distinct(MIEN_KIND_MOUTH, "face=line mouth=");
  expect_distinct(MIEN_KIND_NOSE, "face=line nose=");
}

Test(kaomoji, it_blinks_and_talks)
{
  g_autoptr(MienCharacter) character =
      support_character("series=kaomoji state=speaking eyes=neutral");
  gboolean has_blinked = FALSE;
  gboolean has_shut_its_mouth = FALSE;
  gboolean has_opened_it = FALSE;

  for (gint64 now = 0; now < 7 * SECOND; now += SECOND / 30) {
    mien_character_advance(character, now);

    g_autofree char *text = mien_character_to_text(character);
    has_blinked |= g_str_has_prefix(text, "(-");
    has_shut_its_mouth |= g_str_has_prefix(text, "(•ᴗ");
    has_opened_it |= g_str_has_prefix(text, "(•▿");
  }
  cr_assert(has_blinked && has_shut_its_mouth && has_opened_it);
}

Test(kaomoji, every_glyph_is_in_dejavu_sans_and_runs_left_to_right)
{
  g_autofree char *font_path = support_source_path("tests/fixtures/fonts/DejaVuSans.ttf");
  g_autofree char *path = support_source_path("faces/kaomoji.json");
  g_autofree char *text = NULL;
  hb_blob_t *blob = hb_blob_create_from_file(font_path);
  hb_face_t *face = hb_face_create(blob, 0);
  hb_set_t *covered = hb_set_create();

  hb_face_collect_unicodes(face, covered);
  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  for (const char *next = text; *next; next = g_utf8_next_char(next)) {
    gunichar character = g_utf8_get_char(next);
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);

    cr_expect(character == '\n' || hb_set_has(covered, character), "U+%04X is missing", character);
    cr_expect(hb_script_get_horizontal_direction(script) != HB_DIRECTION_RTL &&
                  !g_unichar_ismark(character),
              "U+%04X", character);
  }
  hb_set_destroy(covered);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
}
