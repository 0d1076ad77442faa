/* Sources, and the stages on which they share pixels. */
#include <mien/mien-source.h>
#include <mien/mien-stage.h>
#include <stdatomic.h>

#include "base/limit.h"
#include "character/character.h"
#include "face/inks.h"
#include "face/look.h"
#include "raster/redraw.h"

/* A square of pixels, and all that is kept to draw them again with the least work. A zeroed one
 * is ready. */
typedef struct {
  MienScene *scene;
  MienPixels pixels;
  MienRedraw *redraw;
  guint64 serial; /* no other picture in the process has had it */
} MienFramebuffer;

static void
framebuffer_clear(MienFramebuffer *framebuffer)
{
  g_clear_pointer(&framebuffer->scene, mien_scene_free);
  g_free(framebuffer->pixels.words);
  g_clear_pointer(&framebuffer->redraw, mien_redraw_free);
  *framebuffer = (MienFramebuffer){ 0 };
}

static void
framebuffer_draw(MienFramebuffer *framebuffer, MienCharacter *character, int side, double scale)
{
  static atomic_uint_fast64_t last_serial;
  MienView view = { side / scale, scale, 0 };

  if (side != framebuffer->pixels.width) {
    framebuffer_clear(framebuffer);
    framebuffer->scene = mien_scene_new();
    framebuffer->pixels = (MienPixels){ g_malloc_n((gsize)side, (gsize)side * sizeof(guint32)),
                                        side, side, (gsize)side };
    framebuffer->redraw = mien_redraw_new(framebuffer->pixels);
  }

  if (mien_character_compose(character, view, framebuffer->scene)) {
    mien_redraw_draw(framebuffer->redraw, framebuffer->scene);
    framebuffer->serial = atomic_fetch_add(&last_serial, 1) + 1;
  }
}

/* The framebuffer of all who share an appearance. */
typedef struct Slot Slot;

/**
 * MienStage:
 *
 * Lets avatars that look the same be drawn once: give one stage to each [class@Source] of a list.
 *
 * They share a picture when they agree in look, state, emotion, count, theme, size and phase. Each
 * key has one of four phases, so that neighbours do not all blink together. A character that is in
 * a transition, or has a gesture, gaze, pose, mouth, HUD, pack or package of its own, is drawn
 * alone until that has passed.
 *
 * On a stage, a character keeps to the rhythm of the clock that advances it, so a state that hops
 * or shakes joins that rhythm instead of starting it. Advance them all by one clock, and use the
 * stage and all on it from one thread at a time.
 */
struct _MienStage {
  GObject parent_instance;
  GHashTable *slots; /* a set, keyed by their appearances */
};

G_DEFINE_FINAL_TYPE(MienStage, mien_stage, G_TYPE_OBJECT)

/* The name of a state lasts for ever, and compares by address. */
typedef struct {
  const MienLook *look;
  const MienState *state;
  const char *emotion;
  MienSettings settings;
  guint32 phase;
  int side;
  double scale;
} Appearance;

struct Slot {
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
  hash = hash * 31 + g_str_hash(mien_look_text(appearance->look, MIEN_TRAIT_EYE_STYLE));
  hash = hash * 31 + g_direct_hash(appearance->state);
  return (hash * 31 + (guint)appearance->side) * 31 + appearance->phase;
}

static guint32
trim_of(const Appearance *appearance)
{
  const MienSettings *settings = &appearance->settings;

  return mien_color_pack(
      mien_inks_new(appearance->look, settings->theme, settings->high_contrast).trim);
}

/* The key picks the color of an accessory, so twins may differ in that. */
static gboolean
have_same_trim(const Appearance *a, const Appearance *b)
{
  return g_strcmp0(mien_look_get_key(a->look), mien_look_get_key(b->look)) == 0 ||
         !mien_look_accessory(a->look) || trim_of(a) == trim_of(b);
}

static gboolean
appearance_equal(gconstpointer first, gconstpointer second)
{
  const Appearance *a = first;
  const Appearance *b = second;

  return a->state == b->state && mien_settings_equal(&a->settings, &b->settings) &&
         a->phase == b->phase && a->side == b->side && a->scale == b->scale &&
         g_str_equal(a->emotion, b->emotion) && mien_look_is_twin(a->look, b->look) &&
         have_same_trim(a, b);
}

static void
slot_free(gpointer data)
{
  Slot *slot = data;

  mien_look_free(slot->look);
  g_free(slot->emotion);
  mien_entry_unref(slot->appearance.state);
  framebuffer_clear(&slot->framebuffer);
  g_free(slot);
}

static void
mien_stage_finalize(GObject *object)
{
  g_hash_table_unref(MIEN_STAGE(object)->slots);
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
  self->slots = g_hash_table_new_full(appearance_hash, appearance_equal, slot_free, NULL);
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

  return g_hash_table_size(self->slots);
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

static Slot *
take_slot(MienStage *self, const Appearance *appearance)
{
  Slot *slot = g_hash_table_lookup(self->slots, appearance);

  if (!slot) {
    slot = g_new0(Slot, 1);
    slot->appearance = *appearance;
    slot->appearance.look = slot->look = mien_look_copy(appearance->look);
    slot->appearance.emotion = slot->emotion = g_strdup(appearance->emotion);
    mien_entry_ref(appearance->state);
    g_hash_table_add(self->slots, slot);
  }
  slot->members++;
  return slot;
}

static void
stage_leave(MienStage *self, Slot *slot)
{
  if (slot && --slot->members == 0)
    g_hash_table_remove(self->slots, slot);
}

/* Moves a character from its slot, which may be NULL, to the one for its appearance now, and brings
 * that up to date. Returns NULL if the character looks like no other. */
static Slot *
stage_draw(MienStage *self, Slot *slot, MienCharacter *character, int side, double scale)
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
    stage_leave(self, slot);
    return NULL;
  }
  if (!slot || !appearance_equal(slot, &appearance)) {
    stage_leave(self, slot);
    slot = take_slot(self, &appearance);
  }
  if (!slot->framebuffer.scene || slot->age != moment.age) {
    framebuffer_draw(&slot->framebuffer, character, side, scale);
    slot->age = moment.age;
  }
  return slot;
}

static const MienFramebuffer *
slot_framebuffer(const Slot *slot)
{
  return &slot->framebuffer;
}

/**
 * MienSource:
 *
 * Draws a character's frames into pixels that it keeps: the fastest way to animate one.
 *
 * A frame that is the same as the last costs no pixels, what lies still beneath the motion is not
 * drawn again, and on a [class@Stage] characters that look the same are drawn once.
 *
 * ```c
 * mien_character_advance(character, now);
 * guint64 serial = mien_source_draw(source, 96, 2);
 * if (serial != shown)
 *   upload(mien_source_get_pixels(source, NULL));
 * shown = serial;
 * ```
 */
struct _MienSource {
  GObject parent_instance;
  MienCharacter *character;
  MienStage *stage;
  Slot *slot;
  MienFramebuffer framebuffer; /* empty while it has a slot */
};

G_DEFINE_FINAL_TYPE(MienSource, mien_source, G_TYPE_OBJECT)

static void
mien_source_finalize(GObject *object)
{
  MienSource *self = MIEN_SOURCE(object);

  mien_source_set_stage(self, NULL);
  framebuffer_clear(&self->framebuffer);
  g_clear_object(&self->character);
  G_OBJECT_CLASS(mien_source_parent_class)->finalize(object);
}

static void
mien_source_class_init(MienSourceClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_source_finalize;
}

static void
mien_source_init(MienSource *self)
{
}

/**
 * mien_source_new:
 * @character: the character to draw, which the caller goes on directing and advancing
 *
 * Makes a source. It has no pixels until it first draws.
 *
 * Returns: (transfer full): the source
 */
MienSource *
mien_source_new(MienCharacter *character)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(character), NULL);

  MienSource *self = g_object_new(MIEN_TYPE_SOURCE, NULL);

  self->character = g_object_ref(character);
  return self;
}

/**
 * mien_source_set_stage:
 * @self: a source
 * @stage: (nullable): the stage to share pictures on, or `NULL` for none
 *
 * Joins or leaves a stage. The character changes its rhythm with a jump, so do this before it
 * shows.
 */
void
mien_source_set_stage(MienSource *self, MienStage *stage)
{
  g_return_if_fail(MIEN_IS_SOURCE(self));
  g_return_if_fail(!stage || (MIEN_IS_STAGE(stage) && self->character));

  if (self->stage == stage)
    return;

  gboolean was_staged = self->stage != NULL;
  mien_source_release(self);
  g_set_object(&self->stage, stage);
  if (was_staged != (stage != NULL))
    mien_character_count_staged(self->character, stage != NULL);
}

/**
 * mien_source_get_stage:
 * @self: a source
 *
 * Gets the stage.
 *
 * Returns: (transfer none) (nullable): the stage, or `NULL` if it is on none
 */
MienStage *
mien_source_get_stage(MienSource *self)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self), NULL);

  return self->stage;
}

static const MienFramebuffer *
framebuffer_of(MienSource *self)
{
  return self->slot ? slot_framebuffer(self->slot) : &self->framebuffer;
}

/**
 * mien_source_draw:
 * @self: a source
 * @side: the width and height in pixels, from 1 to 8192
 * @scale: the pixels to each logical one, such as a widget's scale factor
 *
 * Brings the pixels up to the character's current frame.
 *
 * Returns: a serial, which is never 0. Equal serials mean equal pixels, from any source
 */
guint64
mien_source_draw(MienSource *self, int side, double scale)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self) && self->character, 0);
  g_return_val_if_fail(side >= 1 && side <= MIEN_MAX_OUTPUT_SIDE, 0);
  g_return_val_if_fail(mien_character_can_scale(side, scale), 0);

  if (self->stage)
    self->slot = stage_draw(self->stage, self->slot, self->character, side, scale);
  if (self->slot)
    framebuffer_clear(&self->framebuffer);
  else
    framebuffer_draw(&self->framebuffer, self->character, side, scale);
  return framebuffer_of(self)->serial;
}

/**
 * mien_source_get_pixels:
 * @self: a source
 * @size: (out) (optional): return location for their number of bytes
 *
 * Gets what was last drawn: rows with no gaps, of native words of premultiplied 0xAARRGGBB, as in
 * `CAIRO_FORMAT_ARGB32` and `GDK_MEMORY_DEFAULT`.
 *
 * Returns: (transfer none) (array length=size) (nullable): the pixels, until this source or
 *   another on its stage next draws; or `NULL` if there are none
 */
const guint8 *
mien_source_get_pixels(MienSource *self, gsize *size)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self), NULL);

  const MienPixels *pixels = &framebuffer_of(self)->pixels;

  if (size)
    *size = (gsize)pixels->height * pixels->stride * sizeof *pixels->words;
  return (const guint8 *)pixels->words;
}

/**
 * mien_source_release:
 * @self: a source
 *
 * Frees the pixels, as for a row that has gone out of view. The next draw makes them again.
 */
void
mien_source_release(MienSource *self)
{
  g_return_if_fail(MIEN_IS_SOURCE(self));

  stage_leave(self->stage, g_steal_pointer(&self->slot));
  framebuffer_clear(&self->framebuffer);
}
