/* The Character page's list of expressions to wear. */
#include "drive.h"

STUDIO_SUITE(wear);

static gboolean
is_ticked(const char *name)
{
  return gtk_check_button_get_active(find_control(name, GTK_TYPE_CHECK_BUTTON));
}

Test(wear, what_is_ticked_shows_at_once_and_is_saved)
{
  open_copy("packages/sorrel", "fox");
  cr_assert_eq(mien_character_get_parameter(document->character, "ParamEyeBallForm"), 0);
  press("love");
  press("proud");
  press("sad");
  press("proud");
  assert_record("avatar/wear", "['love','sad']");
  cr_assert_gt(mien_character_get_parameter(document->character, "ParamEyeBallForm"), 0);

  studio_document_undo(document);
  cr_assert(is_ticked("proud"));
  studio_document_redo(document);
  cr_assert_not(is_ticked("proud"));
  studio_document_save(document, "fox");
  wait_for_work();
  assert_shell("tr -d ' \\t\\n' <fox/character.json", "\"wear\":[\"love\",\"sad\"]");
}

Test(wear, a_missing_one_is_kept_until_it_is_unticked)
{
  shell("cp -r \"$DEMOS/packages/wick\" . && "
        "sed -i 's/\"type\"/\"wear\": [\"cape\", \"DIM\"], &/' wick/character.json");
  open_path("wick");
  cr_assert(is_ticked("dim") && find("Missing"));
  press("dim");
  assert_record("avatar/wear", "['cape']");
  press("cape");
  assert_record("avatar/wear", NULL);
  cr_assert_null(find("Missing"));
}
