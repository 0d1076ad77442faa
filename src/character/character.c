#include "character/character-private.h"

#include "face/state.h"
#include "overlay/overlay.h"

/**
 * MienCharacter:
 *
 * A living character: a look, what the host has told it, and a time.
 *
 * The library reads no clock. [method@Character.advance] gives the character its time, setters act
 * at the last time given, and drawing changes nothing. A frame depends only on those calls, so it
 * is the same at any frame rate. Until it is first advanced a character is a still, and setters act
 * at once; after that every change eases in.
 *
 * A setter that fails leaves the character as it was. Use a character from one thread at a time;
 * separate characters can work on separate threads.
 */
G_DEFINE_FINAL_TYPE(MienCharacter, mien_character, G_TYPE_OBJECT)

enum {
  PROP_LOOK = 1,
  PROP_STATE,
  PROP_EMOTION,
  PROP_HUD,
  PROP_UNREAD,
  PROP_FRAMING,
  PROP_THEME,
  PROP_HIGH_CONTRAST,
  PROP_RIGHT_TO_LEFT,
  PROP_REDUCED_MOTION,
  PROP_BREATHING,
  PROP_BLINKS_AT_REST,
  PROP_RESTING,
  PROP_PACKAGE,
  PROP_WEAR,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static guint changing_signal;
static guint changed_signal;
static guint state_ended_signal;
static guint gesture_ended_signal;

MienDirector *
mien_character_director(MienCharacter *self)
{
  if (!self->director)
    self->director = mien_director_new(mien_character_make_body(self), &self->direction);
  return self->director;
}

MienMixer *
mien_character_mixer(MienCharacter *self)
{
  return mien_director_mixer(mien_character_director(self));
}

MienChange *
mien_change_begin(MienCharacter *self)
{
  g_object_ref(self);
  /* The count rises afterwards, so that what a handler sets is a change of its own. */
  if (self->open_changes == 0 && !self->is_advancing)
    g_signal_emit(self, changing_signal, 0);
  self->open_changes++;
  return self;
}

void
mien_change_end(MienChange *self)
{
  if (--self->open_changes == 0 && !self->is_advancing)
    g_signal_emit(self, changed_signal, 0);
  g_object_unref(self);
}

void
mien_character_redirect(MienCharacter *self)
{
  self->is_dirty = TRUE;
  if (self->director)
    mien_director_direct(self->director);
}

void
mien_character_announce(MienCharacter *self, const char *ended_state)
{
  G_GNUC_UNUSED g_autoptr(MienCharacter) kept_alive = g_object_ref(self);
  MienEnding ending;

  if (self->director && !mien_director_gesture(self->director) &&
      !mien_director_has_cue(self->director))
    mien_character_forget_openings(self);
  if (ended_state)
    g_signal_emit(self, state_ended_signal, 0, ended_state);
  while (self->director && mien_director_take_ending(self->director, &ending)) {
    g_signal_emit(self, gesture_ended_signal, 0, ending.name, ending.is_complete);
    g_free(ending.name);
  }
}

static void
redirect_and_notify(MienCharacter *self, guint property)
{
  mien_character_redirect(self);
  g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

static void
mien_character_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  MienCharacter *self = MIEN_CHARACTER(object);

  switch (id) {
  case PROP_LOOK:
    g_value_set_boxed(value, self->look);
    break;
  case PROP_STATE:
    g_value_set_string(value, self->direction.state->name);
    break;
  case PROP_EMOTION:
    g_value_set_string(value, mien_character_get_emotion(self));
    break;
  case PROP_HUD:
    g_value_set_boxed(value, self->hud);
    break;
  case PROP_UNREAD:
    g_value_set_uint(value, mien_character_get_count(self));
    break;
  case PROP_HIGH_CONTRAST:
    g_value_set_boolean(value, self->direction.settings.high_contrast);
    break;
  case PROP_RIGHT_TO_LEFT:
    g_value_set_boolean(value, self->direction.settings.right_to_left);
    break;
  case PROP_FRAMING:
    g_value_set_enum(value, (int)self->direction.settings.framing);
    break;
  case PROP_THEME:
    g_value_set_enum(value, (int)self->direction.settings.theme);
    break;
  case PROP_REDUCED_MOTION:
    g_value_set_boolean(value, self->direction.settings.reduced_motion);
    break;
  case PROP_BREATHING:
    g_value_set_boolean(value, self->direction.settings.breathing);
    break;
  case PROP_BLINKS_AT_REST:
    g_value_set_boolean(value, self->direction.settings.blinks_at_rest);
    break;
  case PROP_RESTING:
    g_value_set_boolean(value, self->direction.settings.resting);
    break;
  case PROP_WEAR:
    g_value_set_boxed(value, self->wear);
    break;
  case PROP_PACKAGE:
    g_value_set_boxed(value, self->package);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static void
mien_character_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienCharacter *self = MIEN_CHARACTER(object);
  g_autoptr(GError) error = NULL;

  switch (id) {
  case PROP_LOOK:
    mien_character_set_look(self, g_value_get_boxed(value));
    break;
  case PROP_STATE:
    if (!mien_character_set_state(self, g_value_get_string(value), &error))
      g_warning("MienCharacter:state: %s", error->message);
    break;
  case PROP_EMOTION:
    if (!mien_character_set_emotion(self, g_value_get_string(value), &error))
      g_warning("MienCharacter:emotion: %s", error->message);
    break;
  case PROP_HUD:
    if (!mien_character_set_hud(self, g_value_get_boxed(value), &error))
      g_warning("MienCharacter:hud: %s", error->message);
    break;
  case PROP_UNREAD:
    mien_character_set_count(self, g_value_get_uint(value));
    break;
  case PROP_HIGH_CONTRAST:
    mien_character_set_high_contrast(self, g_value_get_boolean(value));
    break;
  case PROP_RIGHT_TO_LEFT:
    mien_character_set_right_to_left(self, g_value_get_boolean(value));
    break;
  case PROP_FRAMING:
    mien_character_set_framing(self, (MienFraming)g_value_get_enum(value));
    break;
  case PROP_THEME:
    mien_character_set_theme(self, (MienTheme)g_value_get_enum(value));
    break;
  case PROP_REDUCED_MOTION:
    mien_character_set_reduced_motion(self, g_value_get_boolean(value));
    break;
  case PROP_BREATHING:
    mien_character_set_breathing(self, g_value_get_boolean(value));
    break;
  case PROP_BLINKS_AT_REST:
    mien_character_set_blinks_at_rest(self, g_value_get_boolean(value));
    break;
  case PROP_RESTING:
    mien_character_set_resting(self, g_value_get_boolean(value));
    break;
  case PROP_WEAR:
    mien_character_take_wear(self, g_value_get_boxed(value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static void
mien_character_finalize(GObject *object)
{
  MienCharacter *self = MIEN_CHARACTER(object);

  mien_look_free(self->look);
  mien_hud_free(self->hud);
  g_clear_pointer(&self->director, mien_director_free);
  g_clear_pointer(&self->embodiment, mien_package_unref);
  g_clear_pointer(&self->package, mien_package_unref);
  g_clear_pointer(&self->worn, g_ptr_array_unref);
  g_clear_pointer(&self->wardrobe, mien_wardrobe_unref);
  mien_entry_unref(self->direction.state);
  g_clear_object(&self->direction.package_catalog);
  g_strfreev(self->wear);
  g_free(self->emotion);
  mien_character_forget_openings(self);
  g_clear_pointer(&self->overlay, mien_overlay_free);
  G_OBJECT_CLASS(mien_character_parent_class)->finalize(object);
}

static void
mien_character_class_init(MienCharacterClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = mien_character_get_property;
  object_class->set_property = mien_character_set_property;
  object_class->finalize = mien_character_finalize;

  /**
   * MienCharacter:look:
   *
   * What the character looks like.
   */
  properties[PROP_LOOK] = g_param_spec_boxed("look", NULL, NULL, MIEN_TYPE_LOOK, flags);

  /**
   * MienCharacter:state:
   *
   * What the character is doing. A property cannot fail, so an unknown name is a warning; for
   * names from outside the program, call [method@Character.set_state].
   */
  properties[PROP_STATE] = g_param_spec_string("state", NULL, NULL, "idle", flags);

  /**
   * MienCharacter:emotion:
   *
   * How the character feels. As for the state, an unknown name is a warning.
   */
  properties[PROP_EMOTION] = g_param_spec_string("emotion", NULL, NULL, "neutral", flags);

  /**
   * MienCharacter:hud:
   *
   * What the dial round the character shows, if anything. One that lacks a field is a warning.
   */
  properties[PROP_HUD] = g_param_spec_boxed("hud", NULL, NULL, MIEN_TYPE_HUD, flags);

  /**
   * MienCharacter:count:
   *
   * The unread count, on a red pill in a bottom corner. 0 shows none, and over 99 shows `99+`.
   *
   * Since: 1.1
   */
  properties[PROP_UNREAD] = g_param_spec_uint("count", NULL, NULL, 0, G_MAXUINT, 0, flags);

  /**
   * MienCharacter:high-contrast:
   *
   * Whether a mark's colors are made opaque, and moved until they have 4.5:1 against the page.
   */
  properties[PROP_HIGH_CONTRAST] = g_param_spec_boolean("high-contrast", NULL, NULL, FALSE, flags);

  /**
   * MienCharacter:right-to-left:
   *
   * Whether a mark of the vector series is mirrored, with its effects in the left corner. Signs,
   * belts and dials are not mirrored, and the gaze and the pose keep their sides. The count moves
   * to the left on every body.
   */
  properties[PROP_RIGHT_TO_LEFT] = g_param_spec_boolean("right-to-left", NULL, NULL, FALSE, flags);

  /**
   * MienCharacter:framing:
   *
   * How much of a model shows. A change jumps.
   */
  properties[PROP_FRAMING] =
      g_param_spec_enum("framing", NULL, NULL, MIEN_TYPE_FRAMING, MIEN_FRAMING_AUTO, flags);

  /**
   * MienCharacter:theme:
   *
   * The kind of page that the character is on.
   */
  properties[PROP_THEME] =
      g_param_spec_enum("theme", NULL, NULL, MIEN_TYPE_THEME, MIEN_THEME_LIGHT, flags);

  /**
   * MienCharacter:reduced-motion:
   *
   * Whether the character holds still. Changes then jump, and it asks for no redraws.
   */
  properties[PROP_REDUCED_MOTION] =
      g_param_spec_boolean("reduced-motion", NULL, NULL, FALSE, flags);

  /**
   * MienCharacter:breathing:
   *
   * Whether the character breathes and drifts. Without that, an idle one only blinks and glances,
   * and needs no redraws between.
   */
  properties[PROP_BREATHING] = g_param_spec_boolean("breathing", NULL, NULL, TRUE, flags);

  /**
   * MienCharacter:blinks-at-rest:
   *
   * Whether the character goes on blinking while it is [property@Character:resting].
   *
   * Since: 1.1
   */
  properties[PROP_BLINKS_AT_REST] =
      g_param_spec_boolean("blinks-at-rest", NULL, NULL, FALSE, flags);

  /**
   * MienCharacter:resting:
   *
   * Whether the character eases into the still of its state, and holds that.
   * Changes still blend, and gestures, speech and a spinning dial still play. When a rest ends, the
   * state plays from its start.
   *
   * Since: 1.1
   */
  properties[PROP_RESTING] = g_param_spec_boolean("resting", NULL, NULL, FALSE, flags);

  /**
   * MienCharacter:package:
   *
   * What [method@Character.set_package] was last given.
   *
   * Since: 1.1
   */
  properties[PROP_PACKAGE] = g_param_spec_boxed("package", NULL, NULL, MIEN_TYPE_PACKAGE,
                                                G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);

  /**
   * MienCharacter:wear:
   *
   * The expressions that stay on, or `NULL` for those that the package wears. It may be set before
   * the package and outlasts it, so a name that the package lacks is skipped. To check the names,
   * call [method@Character.set_wear].
   *
   * Since: 1.1
   */
  properties[PROP_WEAR] = g_param_spec_boxed("wear", NULL, NULL, G_TYPE_STRV, flags);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);

  /**
   * MienCharacter::changing:
   * @self: the character
   *
   * Emitted before a call that may change the character. Changes start at the character's time, so
   * a host that has let it rest advances it here.
   */
  changing_signal = g_signal_new("changing", MIEN_TYPE_CHARACTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  /**
   * MienCharacter::changed:
   * @self: the character
   *
   * Emitted after each [signal@Character::changing], when the next redraw and deadline may have
   * moved. Time alone emits neither.
   */
  changed_signal = g_signal_new("changed", MIEN_TYPE_CHARACTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  /**
   * MienCharacter::state-ended:
   * @self: the character
   * @state: the state that ended
   *
   * Emitted from [method@Character.advance] when a state has ended by itself, in `idle`.
   */
  state_ended_signal = g_signal_new("state-ended", MIEN_TYPE_CHARACTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  /**
   * MienCharacter::gesture-ended:
   * @self: the character
   * @name: the gesture or emote, or a cue's motion
   * @completed: `FALSE` if it was interrupted, or dropped from the queue
   *
   * Emitted once for each gesture and emote that was played or queued, from the call that ends it.
   */
  gesture_ended_signal =
      g_signal_new("gesture-ended", MIEN_TYPE_CHARACTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
mien_character_init(MienCharacter *self)
{
  self->look = mien_look_new(NULL);
  self->direction = (MienDirection){ .look = self->look,
                                     .state = mien_state_find(NULL, NULL, "idle", NULL),
                                     .settings.breathing = TRUE };
  self->is_dirty = TRUE;
  self->state_ends_at = MIEN_NEVER;
}

/**
 * mien_character_new:
 * @look: (nullable): its look, or `NULL` for the default
 *
 * Makes an idle character.
 *
 * Returns: (transfer full): the character
 */
MienCharacter *
mien_character_new(const MienLook *look)
{
  MienCharacter *self = g_object_new(MIEN_TYPE_CHARACTER, NULL);

  /* Nothing listens yet, and nothing has been drawn. */
  if (look) {
    mien_look_free(self->look);
    self->direction.look = self->look = mien_look_copy(look);
  }
  return self;
}

/**
 * mien_character_new_for_key:
 * @key: a key, as for [method@Look.set_key]
 * @error: return location for an error
 *
 * Makes an idle character with the look that a key picks.
 *
 * Returns: (transfer full): the character, or `NULL` if the key is not valid
 *
 * Since: 1.1
 */
MienCharacter *
mien_character_new_for_key(const char *key, GError **error)
{
  g_return_val_if_fail(key != NULL, NULL);

  g_autoptr(MienLook) look = mien_look_new_for_key(key, error);

  return look ? mien_character_new(look) : NULL;
}

/**
 * mien_character_set_look: (set-property look)
 * @self: a character
 * @look: (nullable): the look to copy, or `NULL` for the default
 *
 * Changes the look. The body morphs and the colors blend; to show another agent at once, call
 * [method@Character.settle] next.
 */
void
mien_character_set_look(MienCharacter *self, const MienLook *look)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  g_autoptr(MienLook) old = self->look;

  self->direction.look = self->look = look ? mien_look_copy(look) : mien_look_new(NULL);
  if (!mien_look_equal(old, self->look))
    redirect_and_notify(self, PROP_LOOK);
}

/**
 * mien_character_get_look: (get-property look)
 * @self: a character
 *
 * Gets the look. To change it, change a copy and set that.
 *
 * Returns: (transfer none): the look, until it is next set
 */
const MienLook *
mien_character_get_look(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->look;
}

/**
 * mien_character_set_state:
 * @self: a character
 * @name: (nullable): a state such as `thinking`, or `NULL` for `idle`
 * @error: return location for an error
 *
 * Says what the agent is doing, until the next call; only `waking` and `arriving` end by
 * themselves. Setting the state that it is already in restarts nothing, but a lasting one then
 * forgets [method@Character.end_state_after].
 *
 * A name such as `custom.deploying` is looked for in the catalog of the look, and then in the
 * package. The character keeps that state whatever becomes of either.
 *
 * Returns: whether there is such a state
 */
gboolean
mien_character_set_state(MienCharacter *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  const MienState *state = mien_intent_find_state(&self->direction, name ? name : "idle", error);

  if (!state)
    return FALSE;
  mien_character_take_state(self, state);
  mien_entry_unref(state);
  return TRUE;
}

void
mien_character_take_state(MienCharacter *self, const MienState *state)
{
  MIEN_CHANGE(self);

  if (self->closing.holds_cue) {
    self->closing = (MienClosing){ 0 };
    mien_character_end_reply(self);
  }
  if (state->duration <= 0)
    self->state_ends_at = MIEN_NEVER;
  if (state != self->direction.state) {
    if (state->duration > 0)
      mien_character_end_state_after(self, llround(state->duration * G_USEC_PER_SEC));
    MIEN_ENTRY_SET(self->direction.state, state);
    redirect_and_notify(self, PROP_STATE);
    if (!self->is_advancing)
      mien_character_announce(self, NULL);
  }
}

/**
 * mien_character_get_state: (get-property state)
 * @self: a character
 *
 * Gets the state.
 *
 * Returns: its canonical name; that of a custom state is valid until the state changes
 */
const char *
mien_character_get_state(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->direction.state->name;
}

/**
 * mien_character_get_core_state:
 * @self: a character
 *
 * Gets which of the eight core states the state refines, such as `working` for `reading`.
 *
 * Returns: its name
 */
const char *
mien_character_get_core_state(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->direction.state->core;
}

/**
 * mien_character_set_emotion:
 * @self: a character
 * @name: (nullable): an emotion such as `happy` or `custom.smug`, or `NULL` for `neutral`
 * @error: return location for an error
 *
 * Says how the agent feels, until the next call. It shows in every state.
 *
 * Returns: whether it is a name of the vocabulary
 */
gboolean
mien_character_set_emotion(MienCharacter *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  const MienProfile *profile =
      self->director ? mien_director_capabilities(self->director)->profile : NULL;
  g_autofree char *canonical =
      mien_profile_parse_name(profile, MIEN_INTENT_EMOTION, name ? name : "neutral", error);

  if (canonical && !g_str_equal(canonical, mien_character_get_emotion(self))) {
    g_free(self->emotion);
    self->direction.emotion = self->emotion = g_strdup(canonical);
    redirect_and_notify(self, PROP_EMOTION);
  }
  return canonical != NULL;
}

/**
 * mien_character_get_emotion: (get-property emotion)
 * @self: a character
 *
 * Gets the emotion.
 *
 * Returns: its canonical name
 */
const char *
mien_character_get_emotion(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->emotion ? self->emotion : "neutral";
}

/**
 * mien_character_end_state_after:
 * @self: a character
 * @duration: microseconds from the character's time, or [const@NEVER]
 *
 * Makes the current state end by itself, as `success` often should. The character then goes `idle`
 * and emits [signal@Character::state-ended].
 */
void
mien_character_end_state_after(MienCharacter *self, gint64 duration)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  self->state_ends_at = mien_time_after(self->now, MAX(duration, 0));
}

void
mien_character_imitate(MienCharacter *self, MienCharacter *model)
{
  /* The model took these values, so no setter can fail. */
  mien_character_set_look(self, model->look);
  mien_character_set_emotion(self, model->emotion, NULL);
  mien_character_set_hud(self, model->hud, NULL);
  g_set_object(&self->direction.package_catalog, model->direction.package_catalog);
  self->direction.settings = model->direction.settings;
  self->direction.settings.resting = FALSE;
  mien_character_dress_like(self, model);
}

MienCharacter *
mien_character_new_like(MienCharacter *settings, MienCharacter *body)
{
  MienCharacter *self = mien_character_new(settings->look);

  if (body) {
    mien_character_embody(self, body->embodiment);
    mien_director_imitate(mien_character_director(self), mien_character_director(body));
  }
  mien_character_imitate(self, settings);
  mien_character_take_state(self, settings->direction.state);
  return self;
}

const MienDirection *
mien_character_direction(MienCharacter *self)
{
  return &self->direction;
}

void
mien_character_set_loop(MienCharacter *self, gint64 length)
{
  self->direction.loop = (double)length / G_USEC_PER_SEC;
  mien_character_settle(self);
}

void
mien_character_count_staged(MienCharacter *self, gboolean joins)
{
  self->staged_sources = joins ? self->staged_sources + 1 : self->staged_sources - 1;

  gboolean is_staged = self->staged_sources > 0;
  if (self->direction.is_staged == is_staged)
    return;

  MIEN_CHANGE(self);
  self->direction.is_staged = is_staged;
  mien_character_end_transitions(self);
}
