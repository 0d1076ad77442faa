/* When avatars use frames and timers, and when they use none. */
#include "window.h"

#define ROWS 1000
#define ROW_SIZE 40

TestSuite(pacing, .init = window_init_gtk);

static GtkWidget *
new_busy_avatar(void)
{
  return g_object_new(MIEN_GTK_TYPE_AVATAR, "size", ROW_SIZE, "state", "thinking", NULL);
}

/* While it moves, its next redraw is at the time that it was last advanced to. */
static gint64
time_of(GtkWidget *busy_avatar)
{
  return mien_character_get_next_redraw(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(busy_avatar)));
}

static void
wait_for_move(GtkWidget *busy_avatar)
{
  gint64 before = time_of(busy_avatar);

  wait_until(time_of(busy_avatar) > before);
}

Test(pacing, a_large_idle_avatar_takes_no_frames_between_blinks)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "size", 96, NULL);

  window_show(avatar);
  wait_until(!window_is_ticking(avatar));
  cr_assert_not(window_is_asleep());
  wait_until(window_is_ticking(avatar));
  wait_until(!window_is_ticking(avatar));

  g_object_set(avatar, "state", "working", NULL);
  cr_assert(window_is_ticking(avatar));
  cr_assert_not(window_shows_still(avatar, "state=working"), "it skipped the blend");
}

/* Runs the main loop for a second, and returns the window's frames in each. A slow machine can only
 * have fewer. */
static double
count_frames(GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  gint64 first = gdk_frame_clock_get_frame_counter(clock);
  gint64 start = g_get_monotonic_time();

  wait_until(g_get_monotonic_time() > start + SECOND &&
             gdk_frame_clock_get_frame_counter(clock) > first + 2);
  return (double)((gdk_frame_clock_get_frame_counter(clock) - first) * SECOND) /
         (double)(g_get_monotonic_time() - start);
}

/* They come one by one, so only a shared beat can put them in step. */
static GtkWidget *
show_busy_avatars(int count)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "width-request", ROW_SIZE, NULL);

  window_show(box);
  for (int i = 0; i < count; i++) {
    gtk_box_append(GTK_BOX(box), new_busy_avatar());
    window_wait_for_paint(box);
  }
  wait_for_move(gtk_widget_get_last_child(box));
  return box;
}

Test(pacing, small_busy_avatars_share_a_beat)
{
  GtkWidget *box = show_busy_avatars(4);

  cr_assert_leq(count_frames(box), 32);
  wait_for_move(gtk_widget_get_first_child(box));
  cr_assert_eq(time_of(gtk_widget_get_first_child(box)), time_of(gtk_widget_get_last_child(box)));
}

Test(pacing, a_crowd_takes_every_other_beat)
{
  cr_assert_leq(count_frames(show_busy_avatars(16)), 18);
}

Test(pacing, a_window_in_the_backdrop_takes_fewer_frames)
{
  GtkWidget *box = show_busy_avatars(1);

  gtk_widget_set_state_flags(GTK_WIDGET(gtk_widget_get_root(box)), GTK_STATE_FLAG_BACKDROP, FALSE);
  /* The theme may fade into the backdrop. */
  count_frames(box);
  cr_assert_leq(count_frames(box), 17);
  wait_for_move(gtk_widget_get_first_child(box));
}

Test(pacing, a_large_avatar_and_one_that_always_moves_take_every_frame)
{
  GtkWidget *avatar = gtk_widget_get_first_child(show_busy_avatars(1));

  cr_assert_not(window_is_ticking(avatar));
  mien_gtk_avatar_set_size(MIEN_GTK_AVATAR(avatar), 96);
  window_wait_for_paint(avatar);
  wait_for_move(avatar);
  cr_assert(window_is_ticking(avatar));

  g_object_set(avatar, "size", ROW_SIZE, "animation", MIEN_GTK_ANIMATION_MODE_ALWAYS, NULL);
  gtk_widget_set_state_flags(avatar, GTK_STATE_FLAG_BACKDROP, FALSE);
  window_wait_for_paint(avatar);
  wait_for_move(avatar);
  cr_assert(window_is_ticking(avatar));
}

static void
hide(GtkWidget *avatar)
{
  gtk_widget_set_visible(avatar, FALSE);
}

static void
pause_it(GtkWidget *avatar)
{
  g_object_set(avatar, "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
}

static void
reduce_motion(GtkWidget *avatar)
{
  window_set_animations(FALSE);
}

static void
assert_sleeps_but_for_deadlines(void (*stop)(GtkWidget *avatar))
{
  GtkWidget *avatar = new_busy_avatar();
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));
  guint endings = 0;

  window_count(avatar, "gesture-ended", &endings);
  window_count(avatar, "state-ended", &endings);
  window_show(avatar);
  cr_assert_not(window_is_asleep());
  stop(avatar);
  wait_until(window_is_asleep());

  assert_ok(mien_gtk_actor_play_gesture(MIEN_GTK_ACTOR(avatar), "nod", &error));
  mien_character_end_state_after(character, SECOND / 10);
  cr_assert_not(window_is_ticking(avatar));
  wait_until(endings == 2);
  cr_assert_str_eq(mien_gtk_actor_get_state(MIEN_GTK_ACTOR(avatar)), "idle");
  wait_until(window_is_asleep());
}

Test(pacing, a_hidden_avatar_sleeps)
{
  assert_sleeps_but_for_deadlines(hide);
}

Test(pacing, a_paused_avatar_sleeps)
{
  assert_sleeps_but_for_deadlines(pause_it);
}

Test(pacing, reduced_motion_sleeps)
{
  assert_sleeps_but_for_deadlines(reduce_motion);
}

Test(pacing, one_that_was_never_shown_still_ends_its_state)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(new_busy_avatar());
  guint endings = 0;

  window_count(avatar, "state-ended", &endings);
  mien_character_end_state_after(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)), SECOND / 20);
  wait_until(endings == 1);
}

static GtkAdjustment *
show_scrolled(GtkWidget *list)
{
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "width-request", 200, "height-request",
                   200, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);

  window_show(scroller);
  window_wait_for_paint(scroller);
  return gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
}

static void
assert_only_rows_in_view_tick(GtkWidget **avatars, GtkAdjustment *view)
{
  double top = gtk_adjustment_get_value(view);
  GdkFrameClock *clock = gtk_widget_get_frame_clock(avatars[0]);
  gint64 before[ROWS];
  int ticking = 0;

  window_wait_for_paint(avatars[ROWS - 1]);
  for (int i = 0; i < ROWS; i++)
    before[i] = time_of(avatars[i]);

  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  wait_until(gdk_frame_clock_get_frame_counter(clock) > frame + 4);
  for (int i = 0; i < ROWS; i++) {
    graphene_rect_t box;

    if (!gtk_widget_get_mapped(avatars[i]))
      continue;
    cr_assert(gtk_widget_compute_bounds(
        avatars[i], gtk_widget_get_ancestor(avatars[i], GTK_TYPE_LIST_BOX), &box));
    cr_assert_eq(time_of(avatars[i]) != before[i],
                 box.origin.y + ROW_SIZE > top && box.origin.y < top + 200, "row %d", i);
    ticking += time_of(avatars[i]) != before[i];
  }
  cr_assert(ticking >= 4 && ticking <= 6, "%d tick", ticking);
}

Test(pacing, a_list_box_animates_only_the_rows_in_view)
{
  /* GTK would scroll to a new focus when the row that has it is hidden. */
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "can-focus", FALSE, NULL);
  GtkWidget *avatars[ROWS];

  for (int i = 0; i < ROWS; i++)
    gtk_list_box_append(GTK_LIST_BOX(list), avatars[i] = new_busy_avatar());

  GtkAdjustment *view = show_scrolled(list);
  assert_only_rows_in_view_tick(avatars, view);

  /* Rows come in without any scrolling, too. */
  for (int i = 0; i < 20; i++)
    gtk_widget_set_visible(gtk_widget_get_parent(avatars[i]), FALSE);
  assert_only_rows_in_view_tick(avatars, view);

  gtk_adjustment_set_value(view, gtk_adjustment_get_upper(view));
  assert_only_rows_in_view_tick(avatars, view);

  g_autoptr(MienImage) woken = window_capture(avatars[ROWS - 1]);
  cr_assert_eq(support_pixel(woken, mien_image_get_width(woken) / 2, ROW_SIZE / 2)[3], 255);
}

Test(pacing, an_avatar_that_is_scrolled_away_sleeps)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *avatar = new_busy_avatar();

  gtk_box_append(GTK_BOX(box), avatar);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_BOX, "height-request", 900, NULL));

  GtkAdjustment *view = show_scrolled(box);
  wait_for_move(avatar);
  gtk_adjustment_set_value(view, 500);
  wait_until(window_is_asleep());
  gtk_adjustment_set_value(view, 0);
  wait_for_move(avatar);
  wait_for_move(avatar);
}

static void
set_up_row(GtkListItemFactory *factory, GtkListItem *item, MienStage *stage)
{
  gtk_list_item_set_child(item, g_object_new(MIEN_GTK_TYPE_AVATAR, "size", ROW_SIZE, "halign",
                                             GTK_ALIGN_START, "stage", stage, NULL));
}

static void
bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
  g_object_set(gtk_list_item_get_child(item), "state",
               gtk_list_item_get_position(item) % 2 ? "error" : "thinking", "key",
               gtk_string_object_get_string(gtk_list_item_get_item(item)), NULL);
}

static GtkWidget *
new_list_view(MienStage *stage)
{
  GtkStringList *keys = gtk_string_list_new(NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  for (int i = 0; i < ROWS; i++)
    gtk_string_list_take(keys, g_strdup_printf("%d", i));
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), stage);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
  return gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(keys))), factory);
}

/* After a long jump, GTK 4.8 shows no rows until the next scroll. */
static void
jump_to_middle(GtkWidget *list, GtkAdjustment *view)
{
  for (int nudge = 0; nudge < 2; nudge++) {
    gtk_adjustment_set_value(view, gtk_adjustment_get_upper(view) / 2 + 10 * nudge);
    window_wait_for_paint(list);
  }
}

Test(pacing, a_recycled_row_shows_its_new_agent_at_once)
{
  GtkWidget *list = new_list_view(NULL);
  int checked = 0;

  mien_gtk_freeze_clock();

  GtkAdjustment *view = show_scrolled(list);
  mien_gtk_step_clock(SECOND);
  jump_to_middle(list, view);
  for (GtkWidget *row = gtk_widget_get_first_child(list); row;
       row = gtk_widget_get_next_sibling(row)) {
    GtkWidget *avatar = gtk_widget_get_first_child(row);
    graphene_rect_t box;

    if (!gtk_widget_get_mapped(row) || !gtk_widget_compute_bounds(avatar, list, &box) ||
        box.origin.y < 0 || box.origin.y >= 200)
      continue;

    gint64 position = g_ascii_strtoll(mien_gtk_wearer_get_key(MIEN_GTK_WEARER(avatar)), NULL, 10);
    g_autofree char *words =
        g_strdup_printf("key=%d state=%s", (int)position, position % 2 ? "error" : "thinking");
    cr_assert_gt(position, ROWS / 3);
    cr_assert(window_shows_still(avatar, words), "%s", words);
    checked++;
  }
  cr_assert_geq(checked, 4);
}

Test(pacing, a_stage_keeps_pictures_only_for_rows_in_view)
{
  MienStage *stage = mien_stage_new();
  GtkWidget *list = new_list_view(stage);
  GtkAdjustment *view = show_scrolled(list);

  jump_to_middle(list, view);
  window_wait_for_paint(list);
  cr_assert(mien_stage_count_appearances(stage) >= 4 && mien_stage_count_appearances(stage) <= 8,
            "%u", mien_stage_count_appearances(stage));
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(list)));
  g_assert_finalize_object(stage);
}

static GdkTexture *
texture_of(GtkWidget *avatar)
{
  GtkSnapshot *snapshot = gtk_snapshot_new();

  GTK_WIDGET_GET_CLASS(avatar)->snapshot(avatar, snapshot);

  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  return gsk_texture_node_get_texture(node);
}

Test(pacing, twins_on_a_stage_share_a_texture)
{
  g_autoptr(MienStage) stage = mien_stage_new();
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *twins[] = { new_busy_avatar(), new_busy_avatar() };

  for (int i = 0; i < 2; i++) {
    g_object_set(twins[i], "stage", stage, NULL);
    gtk_box_append(GTK_BOX(box), twins[i]);
  }
  window_show(box);
  window_wait_for_paint(box);
  cr_assert_eq(texture_of(twins[0]), texture_of(twins[1]));
  g_object_set(twins[1], "state", "error", NULL);
  cr_assert_neq(texture_of(twins[0]), texture_of(twins[1]));
}
