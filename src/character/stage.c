#include "character/stage.h"

#include "face/look.h"

/**
 * MienStage:
 *
 * Lets avatars that look the same be drawn once: give one stage to each [class@Source] of a list.
 *
 * They share a picture when they agree in look, state, emotion, theme, size and phase. Each key has
 * one of four phases, so that neighbours do not all blink together. A character that is in a
 * transition, or has a gesture, gaze, pose, mouth, HUD, pack or package of its own, is drawn alone
 * until that has passed.
 *
 * On a stage, a character keeps to the rhythm of the clock that advances it, so a state that hops
 * or shakes joins that rhythm instead of starting it. Advance them all by one clock, and use the
 * stage and all on it from one thread at a time.
 */
struct _MienStage {
  GObject parent_instance;
  GHashTable *spots; /* a set, keyed by their appearances */
};

G_DEFINE_FINAL_TYPE(MienStage, mien_stage, G_TYPE_OBJECT)

/* The name of a state lasts for ever, and compares by address. */
typedef struct {
  const MienLook *look;
  const char *state, *emotion;
  MienSettings settings;
  guint32 phase;
  int side;
  double scale;
} Appearance;

struct MienSpot {
  Appearance appearance; /* points at the next two */
  MienLook *look;
  char *emotion;
  guint members;
  MienFramebuffer framebuffer;
  double age; /* of the framebuffer's picture */
};

static guint
appearance_hash(gconstpointer data)
{
  const Appearance *appearance = data;
  guint hash = g_direct_hash(mien_look_shape(appearance->look));

  hash = hash * 31 + g_str_hash(mien_look_get_color(appearance->look));
  hash = hash * 31 + g_direct_hash(appearance->state);
  return (hash * 31 + (guint)appearance->side) * 31 + appearance->phase;
}

static gboolean
appearance_equal(gconstpointer first, gconstpointer second)
{
  const Appearance *a = first;
  const Appearance *b = second;

  return a->state == b->state && mien_settings_equal(&a->settings, &b->settings) &&
         a->phase == b->phase && a->side == b->side && a->scale == b->scale &&
         g_str_equal(a->emotion, b->emotion) && mien_look_is_twin(a->look, b->look);
}

static void
spot_free(gpointer data)
{
  MienSpot *spot = data;

  mien_look_free(spot->look);
  g_free(spot->emotion);
  mien_framebuffer_clear(&spot->framebuffer);
  g_free(spot);
}

static void
mien_stage_finalize(GObject *object)
{
  g_hash_table_unref(MIEN_STAGE(object)->spots);
  G_OBJECT_CLASS(mien_stage_parent_class)->finalize(object);
}

static void
mien_stage_class_init(MienStageClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_stage_finalize;
}

static void
mien_stage_init(MienStage *self)
{
  self->spots = g_hash_table_new_full(appearance_hash, appearance_equal, spot_free, NULL);
}

/**
 * mien_stage_new:
 *
 * Makes an empty stage.
 *
 * Returns: (transfer full): the stage
 */
MienStage *
mien_stage_new(void)
{
  return g_object_new(MIEN_TYPE_STAGE, NULL);
}

/**
 * mien_stage_count_appearances:
 * @self: a stage
 *
 * Tells how well the stage is sharing.
 *
 * Returns: how many pictures it keeps
 */
guint
mien_stage_count_appearances(MienStage *self)
{
  g_return_val_if_fail(MIEN_IS_STAGE(self), 0);

  return g_hash_table_size(self->spots);
}

static gboolean
can_share(MienCharacter *character)
{
  const MienDirection *own = mien_character_direction(character);
  const MienSettings *settings = &own->settings;

  /* A pose or a gaze is seldom another's too, and would take a picture for each of its values. */
  return !mien_character_embodiment(character) && !own->hud && !settings->has_mouth &&
         settings->turn == 0 && settings->tilt == 0 && settings->roll == 0 &&
         settings->gaze_x == 0 && settings->gaze_y == 0 &&
         mien_director_is_plain(mien_character_director(character)) &&
         mien_mixer_is_steady(mien_character_mixer(character));
}

static MienSpot *
take_spot(MienStage *self, const Appearance *appearance)
{
  MienSpot *spot = g_hash_table_lookup(self->spots, appearance);

  if (!spot) {
    spot = g_new0(MienSpot, 1);
    spot->appearance = *appearance;
    spot->appearance.look = spot->look = mien_look_copy(appearance->look);
    spot->appearance.emotion = spot->emotion = g_strdup(appearance->emotion);
    g_hash_table_add(self->spots, spot);
  }
  spot->members++;
  return spot;
}

void
mien_stage_leave(MienStage *self, MienSpot *spot)
{
  if (spot && --spot->members == 0)
    g_hash_table_remove(self->spots, spot);
}

MienSpot *
mien_stage_draw(MienStage *self, MienSpot *spot, MienCharacter *character, int side, double scale)
{
  const MienDirection *direction = mien_character_direction(character);
  MienMoment moment = mien_mixer_moment(mien_character_mixer(character));
  const Appearance appearance = {
    .look = direction->look,
    .state = direction->state,
    .emotion = mien_character_get_emotion(character),
    .settings = direction->settings,
    .phase = moment.seed,
    .side = side,
    .scale = scale,
  };

  if (!can_share(character)) {
    mien_stage_leave(self, spot);
    return NULL;
  }
  if (!spot || !appearance_equal(spot, &appearance)) {
    mien_stage_leave(self, spot);
    spot = take_spot(self, &appearance);
  }
  if (!spot->framebuffer.scene || spot->age != moment.age) {
    mien_framebuffer_draw(&spot->framebuffer, character, side, scale);
    spot->age = moment.age;
  }
  return spot;
}

const MienFramebuffer *
mien_spot_framebuffer(const MienSpot *spot)
{
  return &spot->framebuffer;
}
