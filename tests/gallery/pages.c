#include "visit.h"

TestSuite(pages, .init = visit_init);

static gboolean
is_in_picker(GtkWidget *widget)
{
  return gtk_widget_get_ancestor(widget, MIEN_GTK_TYPE_PICKER) != NULL;
}

static void
assert_all_have_face(DemoPage *page)
{
  g_autoptr(GPtrArray) wearers = visit_list(page, MIEN_GTK_TYPE_WEARER);
  gboolean shows_choices = g_str_equal(G_OBJECT_TYPE_NAME(page), "DemoCatalog");
  /* The rest of the catalog is other faces and presets. */
  guint count = shows_choices ? 46 : wearers->len;

  for (guint i = 0; i < count; i++) {
    const MienLook *look = mien_gtk_wearer_get_look(wearers->pdata[i]);

    /* A picture has a face of its own. */
    if (is_in_picker(wearers->pdata[i]) ||
        g_strcmp0(gtk_buildable_get_buildable_id(wearers->pdata[i]), "picture") == 0)
      continue;
    cr_assert_str_eq(mien_look_get_face(look), "line", "on %s", G_OBJECT_TYPE_NAME(page));
    cr_assert_str_eq(mien_look_get_nose(look), "long");
    cr_assert_eq(mien_look_get_line_weight(look), 1.25);
  }
}

static void
assert_page_fits(const char *name)
{
  GtkWidget *stack = visit_find(visit_window(), "stack");
  int width = gtk_widget_get_width(stack);
  int room = gtk_widget_get_width(gtk_widget_get_parent(stack));

  cr_assert_leq(width, room, "%s takes %d px of %d", name, width, room);
}

Test(pages, keep_one_look_and_rest_while_hidden)
{
  g_auto(GStrv) names = demo_window_list_pages();
  GtkWidget *button = visit_find(visit_window(), "look_button");
  DemoPage *last = NULL;

  cr_assert_eq(g_strv_length(names), 11);
  for (char **name = names; *name; name++) {
    DemoPage *page = visit(*name);

    g_object_set(button, "face", "line", "nose", "long", "line-weight", 1.25, NULL);
    assert_all_have_face(page);
    g_object_set(button, "face", "cute", "nose", "bow", "line-weight", 1.0, NULL);
    cr_assert(!last || !visit_has_timer(last), "before %s", *name);
    cr_assert_leq(gtk_widget_get_width(GTK_WIDGET(visit_window())), 1080);
    cr_assert_leq(gtk_widget_get_height(GTK_WIDGET(visit_window())), 720);
    assert_page_fits(*name);
    last = page;
  }

  g_autoptr(GPtrArray) pages = visit_list(visit_window(), DEMO_TYPE_PAGE);

  for (guint i = 0; i < pages->len; i++)
    g_object_add_weak_pointer(pages->pdata[i], &pages->pdata[i]);
  gtk_window_destroy(visit_window());
  for (guint i = 0; i < pages->len; i++)
    wait_until(!pages->pdata[i]);
  demo_hero_reset();
}

Test(pages, take_turns_with_the_sidebar_when_narrow)
{
  GtkWindow *window = visit_window();
  GtkWidget *sidebar = visit_find(window, "sidebar");
  g_auto(GStrv) names = demo_window_list_pages();

  /* With no compositor, 10 px of this are the frame. */
  gtk_window_set_default_size(window, 370, 640);
  for (char **name = names; *name; name++) {
    visit(*name);
    cr_assert_leq(gtk_widget_get_width(GTK_WIDGET(window)), 360);
    assert_page_fits(*name);
  }
  wait_until(!gtk_widget_get_mapped(sidebar));
  visit_click(window, "back_button");
  wait_until(!gtk_widget_get_mapped(visit_find(window, "stack")));
  gtk_widget_activate(
      gtk_widget_get_ancestor(visit_find_text(sidebar, "Boot Loop"), GTK_TYPE_LIST_BOX_ROW));
  wait_until(!gtk_widget_get_mapped(sidebar));
  cr_assert(gtk_widget_get_mapped(visit_find_text(window, "Load the model")));
}

Test(pages, toast_is_not_markup)
{
  demo_page_show_toast(visit("template"), "<b>Tom & Jerry</b>");
  cr_assert(visit_find_text(visit_window(), "<b>Tom & Jerry</b>"));
}

static gboolean
is_loading(gpointer actor)
{
  gboolean loading;

  g_object_get(actor, "loading", &loading, NULL);
  return loading;
}

static void
check_body(DemoPage *page, const char *id, gboolean is_built)
{
  MienGtkActor *body = visit_find(page, id);

  wait_until(!is_loading(body));
  cr_assert_eq(gtk_widget_is_visible(GTK_WIDGET(body)), is_built);
  if (!is_built) {
    cr_assert(gtk_widget_is_visible(visit_find(page, "failure")));
    return;
  }
  cr_assert(mien_gtk_actor_get_package(body));
  gtk_widget_activate_action(GTK_WIDGET(page), "play.gesture", "s", "nod");
  cr_assert_str_eq(mien_character_get_gesture(mien_gtk_actor_get_character(body)), "nod");
  cr_assert_str_eq(mien_gtk_actor_get_state(body), "working");
}

Test(pages, bodies_take_the_same_directions)
{
  DemoPage *page = visit("bodies");

  visit_choose(page, "state", "Working");
  check_body(page, "picture", TRUE);
#ifdef WITHOUT_LIVE2D
  check_body(page, "live2d", FALSE);
#else
  check_body(page, "live2d", TRUE);
#endif
#ifdef WITHOUT_LOWPOLY
  check_body(page, "lowpoly", FALSE);
#else
  visit_choose(page, "figure", "Spider");
  check_body(page, "lowpoly", TRUE);
  cr_assert_str_eq(mien_package_get_id(mien_gtk_actor_get_package(visit_find(page, "lowpoly"))),
                   "spider");
#endif
}

Test(pages, catalog_is_searched_and_worn)
{
  DemoPage *page = visit("catalog");

  visit_type(page, "search", "pengu");
  cr_assert_not(visit_find_text(page, "Colors"));
  cr_assert_not(visit_find_text(page, "Mochi"));
  gtk_widget_activate(
      gtk_widget_get_ancestor(visit_find_text(page, "Penguin"), GTK_TYPE_FLOW_BOX_CHILD));
  cr_assert_str_eq(
      mien_look_get_shape(mien_gtk_wearer_get_look(visit_find(visit_window(), "look_button"))),
      "penguin");
  visit_type(page, "search", "zzzz");
  cr_assert(visit_find_text(page, "No Results"));
}

/* On a slow machine the reply would stream on while the window opens. */
static DemoPage *
visit_chat_from_its_start(void)
{
  visit_click(visit_window(), "pause_toggle");

  DemoPage *page = visit("chat");

  visit_click(visit_window(), "pause_toggle");
  return page;
}

static MienGtkAnimationMode
animation_of(gpointer avatar)
{
  MienGtkAnimationMode animation;

  g_object_get(avatar, "animation", &animation, NULL);
  return animation;
}

Test(pages, chat_streams_directives_into_the_newest_avatar)
{
  DemoPage *page = visit_chat_from_its_start();
  g_autoptr(GPtrArray) avatars = visit_list(page, MIEN_GTK_TYPE_AVATAR);
  MienCharacter *speaker = mien_gtk_actor_get_character(avatars->pdata[1]);

  cr_assert_eq(animation_of(avatars->pdata[0]), MIEN_GTK_ANIMATION_MODE_NEVER);
  cr_assert_neq(animation_of(avatars->pdata[1]), MIEN_GTK_ANIMATION_MODE_NEVER);
  cr_assert_str_eq(mien_character_get_state(speaker), "thinking");
  while (g_strcmp0(mien_character_get_gesture(speaker), "celebrate") != 0)
    visit_step(page);
  cr_assert_str_eq(mien_character_get_state(speaker), "speaking");
  cr_assert_not(visit_find_text(page, "Found it"));
  while (visit_has_timer(page))
    visit_step(page);
  for (gint64 time = 0;
       time < 60 * SECOND && g_str_equal(mien_character_get_state(speaker), "speaking");
       time += SECOND / 10)
    mien_character_advance(speaker, time);
  cr_assert_str_eq(mien_character_get_state(speaker), "success");
  cr_assert(visit_find_text(page, "<!--mien:happy:celebrate-->"));

  visit_click(page, "show_source");
  cr_assert(visit_find_text(page, "just after midnight… Found it!"));
  cr_assert_not(visit_find_text(page, "<!--"));

  visit_click(page, "send_button");
  cr_assert_eq(animation_of(avatars->pdata[1]), MIEN_GTK_ANIMATION_MODE_NEVER);
  cr_assert_str_eq(mien_character_get_state(speaker), "idle");
}

/* GTK complains if a wrapping label's sizes disagree, which depends on where its text is cut. */
Test(pages, chat_is_laid_out_at_every_chunk_of_its_script)
{
  DemoPage *page = visit_chat_from_its_start();
  GtkWidget *messages = visit_find(page, "messages");

  for (int turn = 0; turn < 3; turn++) {
    while (visit_has_timer(page)) {
      visit_step(page);
      gtk_widget_measure(messages, GTK_ORIENTATION_VERTICAL, 700, NULL, NULL, NULL, NULL);
    }
    visit_click(page, "send_button");
  }
  cr_assert(visit_find_text(page, "last Tuesday. Let’s move on."));
}

Test(pages, roster_shares_one_stage)
{
  DemoPage *page = visit("roster");
  GListModel *agents = G_LIST_MODEL(gtk_grid_view_get_model(visit_find(page, "grid")));
  g_autoptr(GPtrArray) avatars = visit_list(page, MIEN_GTK_TYPE_AVATAR);
  g_autoptr(MienStage) stage = NULL;

  cr_assert_eq(g_list_model_get_n_items(agents), 1000);
  cr_assert_lt(avatars->len, 400);
  g_object_get(avatars->pdata[0], "stage", &stage, NULL);
  cr_assert_gt(mien_stage_count_appearances(stage), 0);
  for (guint i = 1; i < avatars->len; i++) {
    g_autoptr(MienStage) other = NULL;

    g_object_get(avatars->pdata[i], "stage", &other, NULL);
    cr_assert_eq(other, stage);
  }

  visit_type(page, "search", "deployer-999");
  wait_until(visit_find_text(page, "deployer-999"));

  g_autoptr(MienCharacter) agent = g_list_model_get_item(agents, 0);
  MienGtkActor *avatar =
      MIEN_GTK_ACTOR(gtk_widget_get_prev_sibling(visit_find_text(page, "deployer-999")));

  mien_character_set_state(agent, "error", NULL);
  cr_assert_str_eq(mien_gtk_actor_get_state(avatar), "error");
  cr_assert_str_eq(mien_gtk_wearer_get_key(MIEN_GTK_WEARER(avatar)), "deployer-999");
}
