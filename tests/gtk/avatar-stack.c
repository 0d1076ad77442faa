#include "parts.h"

#define SIZE 40
/* GTK's pixels go through premultiplied alpha once more than a still's. */
#define TOLERANCE 2

TestSuite(avatar_stack, .init = window_init_gtk);

static const char *const KEYS[] = { "ada", "bo", "cy", NULL };

static GtkWidget *
show_stack(const char *property, gconstpointer members)
{
  GtkWidget *stack =
      g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "size", SIZE, property, members, NULL);

  window_show(stack);
  return stack;
}

/* Whether it is the library's stack for members such as "key=ada state=working,key=bo". */
static gboolean
shows(GtkWidget *widget, const char *members, guint total)
{
  g_autoptr(MienStack) stack = mien_stack_new();
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_auto(GStrv) words = g_strsplit(members, ",", -1);
  gboolean is_mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;

  for (int i = 0; words[i]; i++) {
    g_autoptr(MienCharacter) character = support_character(words[i]);

    mien_character_set_right_to_left(character, is_mirrored);
    mien_stack_add(stack, character);
  }
  mien_stack_set_total(stack, total);
  mien_stack_set_right_to_left(stack, is_mirrored);
  mien_stack_set_steady(stack, TRUE);
  mien_canvas_set_size(canvas, SIZE, NULL);
  window_wait_for_paint(widget);

  g_autoptr(MienPicture) picture = mien_stack_snapshot(stack, canvas, NULL);
  g_autoptr(MienImage) still = mien_picture_render(picture, NULL);
  g_autoptr(MienImage) shown = window_capture(widget);
  return support_images_match(still, shown, TOLERANCE);
}

static GListStore *
new_team(void)
{
  GListStore *team = g_list_store_new(MIEN_GTK_TYPE_PAINTABLE);

  for (int i = 0; KEYS[i]; i++) {
    g_autoptr(GObject) member = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "key", KEYS[i], NULL);

    g_list_store_append(team, member);
  }
  return team;
}

Test(avatar_stack, members_wear_its_look_in_both_directions)
{
  const char *members = "key=ada face=line nose=hook line-weight=1.2,"
                        "key=bo face=line nose=hook line-weight=1.2";

  window_set_animations(FALSE);

  GtkWidget *stack = show_stack("keys", KEYS);
  cr_assert(shows(stack, "key=ada,key=bo,key=cy", 0));
  g_object_set(stack, "face", "line", "nose", "hook", "line-weight", 1.2, "max", 2, NULL);
  cr_assert(shows(stack, members, 3));
  cr_assert_not(shows(stack, members, 4));
  gtk_widget_set_direction(stack, GTK_TEXT_DIR_RTL);
  cr_assert(shows(stack, members, 3));
}

Test(avatar_stack, it_follows_its_model_and_the_items)
{
  g_autoptr(GListStore) team = new_team();
  g_autoptr(GObject) bo = g_list_model_get_item(G_LIST_MODEL(team), 1);

  window_set_animations(FALSE);

  GtkWidget *stack = show_stack("model", team);
  g_object_set(stack, "face", "eyes", NULL);
  g_object_set(bo, "state", "thinking", "shape", "cat", "face", "cute", NULL);
  cr_assert(shows(stack, "key=ada face=eyes,key=bo shape=cat state=thinking,key=cy face=eyes", 0));
  assert_accessible(stack, DESCRIPTION, "Agent: Thinking");
  g_list_store_remove(team, 0);
  cr_assert(shows(stack, "key=bo shape=cat state=thinking,key=cy face=eyes", 0));
  cr_assert_null(mien_gtk_paintable_get_widget(MIEN_GTK_PAINTABLE(bo)));

  g_object_set(stack, "keys", KEYS, "face", NULL, "model", NULL, NULL);
  cr_assert(shows(stack, "key=ada,key=bo,key=cy", 0));
}

Test(avatar_stack, a_dark_page_reaches_the_members_and_the_count)
{
  window_set_animations(FALSE);

  GtkWidget *stack = show_stack("keys", KEYS);

  g_object_set(stack, "max", 1, "color", "black", NULL);
  cr_assert(shows(stack, "key=ada color=black theme=light", 3));
  parts_add_css("mien-avatar-stack { color: white; }");
  cr_assert(shows(stack, "key=ada color=black theme=dark", 3));
}

Test(avatar_stack, members_move_and_the_width_does_not)
{
  g_autoptr(GListStore) team = new_team();
  g_autoptr(GObject) ada = g_list_model_get_item(G_LIST_MODEL(team), 0);

  mien_gtk_freeze_clock();

  GtkWidget *stack = show_stack("model", team);
  int width = gtk_widget_get_width(stack);

  g_object_set(ada, "state", "celebrating", NULL);
  window_wait_for_paint(stack);
  for (int frame = 0; frame < 6; frame++) {
    g_autoptr(MienImage) before = window_capture(stack);

    mien_gtk_step_clock(SECOND / 10);
    gtk_widget_queue_resize(stack);
    window_wait_for_paint(stack);

    g_autoptr(MienImage) after = window_capture(stack);
    cr_assert_eq(gtk_widget_get_width(stack), width);
    cr_assert_not(support_images_match(before, after, TOLERANCE));
  }
}

Test(avatar_stack, a_member_shows_the_gestures_of_its_item)
{
  g_autoptr(GListStore) team = new_team();
  g_autoptr(MienGtkActor) ada = g_list_model_get_item(G_LIST_MODEL(team), 0);
  g_autoptr(MienCharacter) zed = mien_character_new_for_key("zed", NULL);
  guint endings = 0;

  mien_gtk_freeze_clock();

  GtkWidget *stack = show_stack("model", team);

  /* It goes back to the item's character once the stack's look adds nothing. */
  g_object_set(stack, "face", "line", NULL);
  cr_assert_str_eq(mien_look_get_face(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(ada))), "cute");
  g_object_set(stack, "face", NULL, NULL);
  mien_gtk_actor_set_character(ada, zed);
  window_wait_for_paint(stack);

  g_autoptr(MienImage) before = window_capture(stack);
  window_count(ada, "gesture-ended", &endings);
  mien_gtk_actor_play_gesture(ada, "wave", NULL);
  mien_gtk_step_clock(SECOND / 3);

  g_autoptr(MienImage) waving = window_capture(stack);
  cr_assert_not(support_images_match(before, waving, 100));
  mien_gtk_step_clock(10 * SECOND);
  cr_assert_eq(endings, 1);
}

Test(avatar_stack, it_makes_room_for_a_count)
{
  g_autoptr(GListStore) team = new_team();
  g_autoptr(GObject) ada = g_list_model_get_item(G_LIST_MODEL(team), 0);

  window_set_animations(FALSE);

  GtkWidget *stack = show_stack("model", team);
  int width = gtk_widget_get_width(stack);

  g_object_set(ada, "count", 3, NULL);
  cr_assert(shows(stack, "key=ada count=3,key=bo,key=cy", 0));
  cr_assert_gt(gtk_widget_get_width(stack), width);
  assert_accessible(stack, LABEL, "3 agents, 3 unread");
  g_object_set(ada, "count", 0, NULL);
  window_wait_for_paint(stack);
  cr_assert_eq(gtk_widget_get_width(stack), width);
}

static gboolean
has_pixel(GtkWidget *stack, int x, int y, guint32 rgba)
{
  window_wait_for_paint(stack);

  g_autoptr(MienImage) shown = window_capture(stack);
  guint32 expected = GUINT32_TO_BE(rgba);

  return memcmp(support_pixel(shown, x, y), &expected, sizeof expected) == 0;
}

Test(avatar_stack, a_paintable_joins_as_a_round_photo_that_stays_current)
{
  GtkWidget *sitter =
      g_object_new(GTK_TYPE_BOX, "name", "sitter", "width-request", 90, "height-request", 30, NULL);
  g_autoptr(GdkPaintable) photo = gtk_widget_paintable_new(sitter);
  g_autoptr(GListStore) team = new_team();
  g_autoptr(GListStore) people = g_list_store_new(GDK_TYPE_PAINTABLE);
  g_autoptr(GObject) ada = g_list_model_get_item(G_LIST_MODEL(team), 0);

  parts_add_css("#sitter { background: #f00; } #sitter.later { background: #0f0; }");
  window_show(sitter);
  g_list_store_append(people, photo);
  g_list_store_append(people, ada);

  GtkWidget *stack = show_stack("model", people);
  wait_until(has_pixel(stack, SIZE / 2, 6, 0xff0000ff));
  cr_assert(has_pixel(stack, 5, 5, 0));
  assert_accessible(stack, LABEL, "2 members");
  gtk_widget_add_css_class(sitter, "later");
  wait_until(has_pixel(stack, SIZE / 2, 6, 0x00ff00ff));
}

Test(avatar_stack, it_uses_frames_only_while_it_moves_and_is_seen)
{
  g_autoptr(GListStore) team = new_team();
  g_autoptr(GObject) ada = g_list_model_get_item(G_LIST_MODEL(team), 0);
  GtkWidget *stack = show_stack("model", team);

  wait_until(!window_is_ticking(stack));
  g_object_set(ada, "state", "working", NULL);
  wait_until(window_is_ticking(stack));
  g_object_set(stack, "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
  cr_assert_not(window_is_ticking(stack));
  g_object_set(stack, "animation", MIEN_GTK_ANIMATION_MODE_ALWAYS, NULL);
  wait_until(window_is_ticking(stack));
  gtk_widget_set_visible(stack, FALSE);
  cr_assert_not(window_is_ticking(stack));
}

Test(avatar_stack, its_label_counts_everyone)
{
  g_autoptr(GtkStringList) keys = gtk_string_list_new(NULL);
  g_autoptr(GtkWidget) stack =
      g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "model", keys, NULL));
  int width;

  cr_assert(gtk_test_accessible_has_role(GTK_ACCESSIBLE(stack), GTK_ACCESSIBLE_ROLE_IMG));
  assert_accessible(stack, LABEL, "0 agents");
  gtk_widget_measure(stack, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  cr_assert_eq(width, 0);
  gtk_string_list_append(keys, "ada");
  assert_accessible(stack, LABEL, "1 agent");
  g_object_set(stack, "total", 1000, NULL);
  assert_accessible(stack, LABEL, "1000 agents");
}

Test(avatar_stack, more_than_fit_in_a_texture_are_counted)
{
  g_autoptr(GtkStringList) keys = gtk_string_list_new(NULL);
  int width;

  for (int i = 0; i < 100; i++)
    gtk_string_list_append(keys, "ada");

  g_autoptr(GtkWidget) stack =
      g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "size", 512, "model", keys, NULL));
  gtk_widget_measure(stack, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  cr_assert(width > 4096 && width <= 8192, "%d", width);
}

Test(avatar_stack, the_model_outlives_it)
{
  GListStore *team = new_team();
  GObject *ada = g_list_model_get_item(G_LIST_MODEL(team), 0);
  GtkWidget *stack = g_object_ref(show_stack("model", team));

  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(stack)));
  g_assert_finalize_object(stack);
  g_object_set(ada, "state", "working", "shape", "cat", NULL);
  g_list_store_remove_all(team);
  g_assert_finalize_object(team);
  g_assert_finalize_object(ada);
}
