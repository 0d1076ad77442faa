/* A stand-up meeting as a play: one agent speaks, and the others turn to it. */
#include "pages.h"

#define LINE_MS 3500
#define PLAYER_SIZE 120
#define NARROW_PLAYER_SIZE 56
#define TURN_DEGREES 22

static const char *const NAMES[] = { "Button", "Nimbus", DEMO_HERO_NAME, "Gizmo", "Widget" };

#define PLAYER_COUNT ((int)G_N_ELEMENTS(NAMES))
#define HERO 2

static const struct {
  int speaker;
  const char *gesture, *audience, *text;
} LINES[] = {
  { HERO, "wave", "listening", N_("Places, everyone. Are we ready to release?") },
  { 0, "nod", "listening", N_("The build is green on every platform.") },
  { 3, "shake_head", "surprised", N_("Not so fast. I found a bug.") },
  { 1, "thinking", "curious", N_("Is it the one that I fixed an hour ago?") },
  { 3, "nod", "laughing", N_("…It is. I forgot to pull.") },
  { 4, "look_at_user", "listening", N_("The release notes are written, with only two puns.") },
  { HERO, "celebrate", "celebrating", N_("Then let’s ship it!") },
};

struct _DemoCast {
  DemoPage parent_instance;
  GtkBox *players;
  GtkLabel *speaker, *line;
  GtkWidget *avatars[PLAYER_COUNT];
  guint position;
};

G_DEFINE_FINAL_TYPE(DemoCast, demo_cast, DEMO_TYPE_PAGE)

static void
direct(DemoCast *self, int player)
{
  int speaker = LINES[self->position].speaker;
  int side = (speaker > player) - (speaker < player);
  MienGtkActor *actor = MIEN_GTK_ACTOR(self->avatars[player]);
  MienCharacter *character = mien_gtk_actor_get_character(actor);

  /* Gaze and pose go by the screen's sides. */
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    side = -side;
  mien_gtk_actor_set_state(actor, player == speaker ? "speaking" : LINES[self->position].audience,
                           NULL);
  mien_character_set_gaze(character, side, 0, NULL);
  mien_character_set_pose(character, side * TURN_DEGREES, 0, 0, NULL);
  if (player == speaker)
    mien_gtk_actor_play_gesture(actor, LINES[self->position].gesture, NULL);
  app_set_css_class(gtk_widget_get_parent(self->avatars[player]), "lit", player == speaker);
}

static void
show_line(DemoCast *self)
{
  for (int player = 0; player < PLAYER_COUNT; player++)
    direct(self, player);
  gtk_label_set_text(self->speaker, NAMES[LINES[self->position].speaker]);
  gtk_label_set_text(self->line, _(LINES[self->position].text));
  demo_page_set_pace(DEMO_PAGE(self), LINE_MS);
}

static void
next_line(DemoPage *page)
{
  DemoCast *self = DEMO_CAST(page);

  self->position = (self->position + 1) % G_N_ELEMENTS(LINES);
  show_line(self);
}

static void
add_player(DemoCast *self, int player, MienRoster *roster)
{
  GtkWidget *avatar = demo_avatar_new(PLAYER_SIZE);
  GtkWidget *name = demo_label_new(NAMES[player], "caption");

  if (player == HERO) {
    demo_hero_lend_look(avatar);
  } else {
    mien_roster_add(roster, NAMES[player], NULL);

    g_autoptr(MienLook) look = mien_roster_dup_look(roster, NAMES[player]);

    mien_gtk_wearer_set_look(MIEN_GTK_WEARER(avatar), look);
    demo_hero_lend_face(avatar);
  }
  self->avatars[player] = avatar;
  gtk_label_set_xalign(GTK_LABEL(name), 0.5F);
  gtk_box_append(self->players,
                 app_box_new(GTK_ORIENTATION_VERTICAL, 12, "player", avatar, name, NULL));
}

static void
set_narrow(DemoPage *page, gboolean narrow)
{
  for (int player = 0; player < PLAYER_COUNT; player++)
    g_object_set(DEMO_CAST(page)->avatars[player], "size",
                 narrow ? NARROW_PLAYER_SIZE : PLAYER_SIZE, NULL);
}

static void
demo_cast_class_init(DemoCastClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->step = next_line;
  DEMO_PAGE_CLASS(klass)->set_narrow = set_narrow;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("cast"));
  gtk_widget_class_bind_template_child(widget_class, DemoCast, players);
  gtk_widget_class_bind_template_child(widget_class, DemoCast, speaker);
  gtk_widget_class_bind_template_child(widget_class, DemoCast, line);
  gtk_widget_class_bind_template_callback(widget_class, next_line);
}

static void
demo_cast_init(DemoCast *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));

  g_autoptr(MienRoster) roster = mien_roster_new();

  for (int player = 0; player < PLAYER_COUNT; player++)
    add_player(self, player, roster);
  show_line(self);
}
