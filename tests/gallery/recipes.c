#include "gallery/share-card.h"
#include "visit.h"

TestSuite(recipes, .init = visit_init);

static guint
count_members(gpointer stack)
{
  g_auto(GStrv) keys = NULL;

  g_object_get(stack, "keys", &keys, NULL);
  return keys ? g_strv_length(keys) : 0;
}

Test(recipes, resources_lose_nobody_and_are_never_overfull)
{
  static const guint slots[] = { 2, 3, 6, 1, 12 };
  DemoPage *page = visit("resources");
  g_autoptr(GPtrArray) stacks = visit_list(page, MIEN_GTK_TYPE_AVATAR_STACK);
  gboolean has_queue_moved = FALSE;

  cr_assert_eq(stacks->len, G_N_ELEMENTS(slots));
  for (int step = 0; step < 40; step++) {
    guint total = 0;

    visit_step(page);
    for (guint i = 0; i < G_N_ELEMENTS(slots); i++) {
      cr_assert_leq(count_members(stacks->pdata[i]), slots[i]);
      total += count_members(stacks->pdata[i]);
    }
    cr_assert_eq(total, 12);
    has_queue_moved |= !visit_find_text(page, "2 agents");
  }
  cr_assert(has_queue_moved);
}

Test(recipes, boot_loops_and_pauses)
{
  DemoPage *page = visit("boot");
  GdkPaintable *avatar = adw_status_page_get_paintable(visit_find(page, "status"));
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));

  while (!visit_find_text(page, "Ready"))
    visit_step(page);

  g_autofree char *progress = mien_hud_dup_caption(mien_character_get_hud(character));

  cr_assert_str_eq(progress, "100%");
  while (visit_find_text(page, "Ready"))
    visit_step(page);
  cr_assert_str_eq(mien_character_get_state(character), "sleeping");

  visit_click(visit_window(), "pause_toggle");
  cr_assert_not(visit_has_timer(page));
  visit_click(visit_window(), "pause_toggle");
  wait_until(visit_find_text(page, "Waking Up"));

  visit_click(visit_window(), "dark_toggle");
  wait_until(mien_character_get_theme(character) == MIEN_THEME_DARK);
}

Test(recipes, restricted_opens_on_request)
{
  DemoPage *page = visit("restricted");

  cr_assert_str_eq(mien_gtk_actor_get_state(visit_find(page, "guard")), "refusing");
  cr_assert_not(visit_has_timer(page));
  visit_click(page, "button");
  visit_step(page);
  cr_assert(visit_find_text(page, "Access Granted"));
  cr_assert_not(visit_has_timer(page));
}

Test(recipes, cast_has_one_speaker_at_a_time)
{
  DemoPage *page = visit("cast");
  g_autoptr(GPtrArray) avatars = visit_list(page, MIEN_GTK_TYPE_AVATAR);

  for (int line = 0; line < 8; line++) {
    const char *speaker = gtk_label_get_text(visit_find(page, "speaker"));

    for (guint i = 0; i < avatars->len; i++) {
      const char *name =
          gtk_label_get_text(GTK_LABEL(gtk_widget_get_next_sibling(avatars->pdata[i])));

      cr_assert_eq(g_str_equal(mien_gtk_actor_get_state(avatars->pdata[i]), "speaking"),
                   g_str_equal(name, speaker));
    }
    visit_click(page, "next");
  }
}

Test(recipes, walkthrough_goes_both_ways)
{
  DemoPage *page = visit("walkthrough");

  cr_assert_not(gtk_widget_is_sensitive(visit_find(page, "back")));
  for (int i = 0; i < 3; i++)
    visit_click(page, "next");
  cr_assert(visit_find_text(page, "Start Over"));
  visit_click(page, "back");
  cr_assert_str_eq(mien_gtk_actor_get_state(visit_find(page, "guide")), "waiting_user");

  AdwCarousel *carousel = visit_find(page, "carousel");

  wait_until(adw_carousel_get_position(carousel) == 2);
  adw_carousel_scroll_to(carousel, adw_carousel_get_nth_page(carousel, 1), FALSE);
  wait_until(g_str_equal(mien_gtk_actor_get_state(visit_find(page, "guide")), "working"));
}

static GtkWindow *
open_dialog(DemoPage *page)
{
  GListModel *windows = gtk_window_get_toplevels();

  visit_click(page, "open");

  g_autoptr(GtkWindow) dialog =
      g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);

  cr_assert_eq(gtk_window_get_transient_for(dialog), visit_window());
  window_wait_for_paint(dialog);
  g_object_set(visit_find(dialog, "look"), "shape", "bell", NULL);
  return dialog;
}

static GBytes *
encode_card(gpointer root)
{
  g_autoptr(MienPicture) picture = demo_share_card_dup_picture(visit_find(root, "card"), NULL);

  return mien_picture_encode(picture, MIEN_PICTURE_FORMAT_SVG, NULL);
}

Test(recipes, template_dialog_makes_the_card_that_it_shows)
{
  DemoPage *page = visit("template");
  g_autoptr(GBytes) first = encode_card(page);

  visit_click(open_dialog(page), "cancel");

  g_autoptr(GBytes) cancelled = encode_card(page);
  GtkWindow *dialog = open_dialog(page);

  cr_assert(g_bytes_equal(first, cancelled));
  visit_type(dialog, "name", " ");
  cr_assert_not(gtk_widget_is_sensitive(visit_find(dialog, "create")));
  visit_choose(dialog, "template", "Night Watch");

  g_autoptr(GBytes) preview = encode_card(dialog);

  visit_click(dialog, "create");

  g_autoptr(GBytes) created = encode_card(page);

  cr_assert(g_bytes_equal(preview, created));
  cr_assert_not(g_bytes_equal(first, created));
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(demo_hero_get())), "bell");
  visit_click(page, "copy");
  cr_assert(visit_find_text(visit_window(), "Card copied"));
}
