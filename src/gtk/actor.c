#include "actor.h"

#define FIRST_PROPERTY (2 * MIEN_GTK_FIRST_WEARER_PROPERTY)

/**
 * MienGtkActor:
 *
 * Anything that shows one living character: [class@Avatar] and [class@Paintable].
 *
 * Changes blend, except that a new key or package, or a change while the actor cannot be seen,
 * shows at once. An actor that cannot be seen, or that holds still, uses no frames, and no timer
 * but one for a gesture or state that is due to end.
 *
 * A property cannot fail, so a bad value is a warning and changes nothing. For values from outside
 * the program, use the setters here and those of [method@Actor.get_character].
 *
 * Only Mien's own types implement it, and they are for the main thread only.
 */
G_DEFINE_INTERFACE(MienGtkActor, mien_gtk_actor, MIEN_GTK_TYPE_WEARER)

G_DEFINE_ENUM_TYPE(MienGtkAnimationMode, mien_gtk_animation_mode,
                   G_DEFINE_ENUM_VALUE(MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, "while-busy"),
                   G_DEFINE_ENUM_VALUE(MIEN_GTK_ANIMATION_MODE_ALWAYS, "always"),
                   G_DEFINE_ENUM_VALUE(MIEN_GTK_ANIMATION_MODE_ON_HOVER, "on-hover"),
                   G_DEFINE_ENUM_VALUE(MIEN_GTK_ANIMATION_MODE_NEVER, "never"))

enum {
  PROP_CHARACTER,
  PROP_STATE,
  PROP_EMOTION,
  PROP_HUD,
  PROP_UNREAD,
  PROP_FRAMING,
  PROP_WEAR,
  PROP_HUD_JSON,
  PROP_PACKAGE,
  PROP_PACKAGE_PATH,
  PROP_LOADING,
  PROP_STAGE,
  PROP_ANIMATION,
  PROP_FOLLOWS_POINTER,
  PROP_REACTS_TO_CLICK,
  PROP_DARK,
  PROP_DARK_SET,
  PROP_HIGH_CONTRAST,
  PROP_FOLLOWS_ACCENT,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static void
mien_gtk_actor_default_init(MienGtkActorInterface *iface)
{
  /**
   * MienGtkActor:character:
   *
   * The character that is shown. Give one to several actors, such as an agent's row and the header
   * bar, and they move as one. Setting `NULL` gives the actor a new one of its own.
   *
   * The look, package, state, emotion, HUD, count, framing and wear are the character's, so setting
   * them on one actor changes all. Set this before them. The first actor that can be seen gives the
   * character its style, and it moves while any that can be seen lets it.
   *
   * Once an actor has had a character, Mien gives that its time for good, on the main thread. Do
   * not advance it yourself.
   *
   * Since: 1.1
   */
  properties[PROP_CHARACTER] =
      g_param_spec_object("character", NULL, NULL, MIEN_TYPE_CHARACTER, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:state:
   *
   * What the agent is doing, such as `thinking`. A name such as `custom.deploying` must be in
   * [property@Wearer:catalog] or the package by then.
   */
  properties[PROP_STATE] = g_param_spec_string("state", NULL, NULL, "idle", MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:emotion:
   *
   * How the agent feels, such as `happy`. It shows in every state.
   */
  properties[PROP_EMOTION] =
      g_param_spec_string("emotion", NULL, NULL, "neutral", MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:hud:
   *
   * What the dial round the character shows, or `NULL` for no dial.
   */
  properties[PROP_HUD] = g_param_spec_boxed("hud", NULL, NULL, MIEN_TYPE_HUD, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:count:
   *
   * The unread count, or 0 for none.
   *
   * Since: 1.1
   */
  properties[PROP_UNREAD] =
      g_param_spec_uint("count", NULL, NULL, 0, G_MAXUINT, 0, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:framing:
   *
   * How much of a package's model shows.
   */
  properties[PROP_FRAMING] = g_param_spec_enum("framing", NULL, NULL, MIEN_TYPE_FRAMING,
                                               MIEN_FRAMING_AUTO, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:wear:
   *
   * The package's expressions that stay on, as for [method@Mien.Character.set_wear], or `NULL` for
   * those that it wears by itself. Names that are set before the package has come are checked then.
   *
   * Since: 1.1
   */
  properties[PROP_WEAR] = g_param_spec_boxed("wear", NULL, NULL, G_TYPE_STRV, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:hud-json:
   *
   * Sets [property@Actor:hud] from text such as `{"kind": "progress", "value": 0.65}`, as a UI file
   * needs. It reads `NULL` once the HUD has been changed in another way.
   */
  properties[PROP_HUD_JSON] = g_param_spec_string("hud-json", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:package:
   *
   * The character package. Traits that are set on the actor, and those of its key, beat the
   * package's.
   */
  properties[PROP_PACKAGE] =
      g_param_spec_boxed("package", NULL, NULL, MIEN_TYPE_PACKAGE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:package-path:
   *
   * A folder or file to load [property@Actor:package] from, off the main thread. The actor stays as
   * it is until then, and also if [signal@Actor::load-failed]. Setting it again loads again. It may
   * be any path that [ctor@Mien.Package.new_from_path] takes, such as `ROOT#MODEL`.
   *
   * If the key has changed too, in either order, the actor shows that key's mark meanwhile, and not
   * the last agent's package.
   */
  properties[PROP_PACKAGE_PATH] =
      g_param_spec_string("package-path", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:loading:
   *
   * Whether [property@Actor:package-path] is being loaded.
   */
  properties[PROP_LOADING] =
      g_param_spec_boolean("loading", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);

  /**
   * MienGtkActor:stage:
   *
   * A stage on which actors that look the same are drawn once. Give one to all rows of a list.
   */
  properties[PROP_STAGE] =
      g_param_spec_object("stage", NULL, NULL, MIEN_TYPE_STAGE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:animation:
   *
   * When the character moves. The desktop's wish for less motion beats it.
   */
  properties[PROP_ANIMATION] =
      g_param_spec_enum("animation", NULL, NULL, MIEN_GTK_TYPE_ANIMATION_MODE,
                        MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:follows-pointer:
   *
   * Whether the character looks at the pointer while that is in its window.
   */
  properties[PROP_FOLLOWS_POINTER] =
      g_param_spec_boolean("follows-pointer", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:reacts-to-click:
   *
   * Whether a click plays the next of its emotes. The click still reaches what is round it.
   */
  properties[PROP_REACTS_TO_CLICK] =
      g_param_spec_boolean("reacts-to-click", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:dark:
   *
   * Whether the page is dark. Until this is set, the CSS `color` tells.
   */
  properties[PROP_DARK] = g_param_spec_boolean("dark", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:dark-set:
   *
   * Whether [property@Actor:dark] counts. Setting that sets this.
   */
  properties[PROP_DARK_SET] =
      g_param_spec_boolean("dark-set", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:high-contrast:
   *
   * Whether colors stand out more even if neither GTK nor libadwaita asks for it.
   */
  properties[PROP_HIGH_CONTRAST] =
      g_param_spec_boolean("high-contrast", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkActor:follows-accent:
   *
   * Whether [property@Wearer:color] is kept at the accent color of libadwaita or of GTK's theme.
   * The look's own color is kept, and is the one in [property@Wearer:look-text].
   *
   * Since: 1.1
   */
  properties[PROP_FOLLOWS_ACCENT] =
      g_param_spec_boolean("follows-accent", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  for (guint id = 0; id < PROP_COUNT; id++)
    g_object_interface_install_property(iface, properties[id]);

  /**
   * MienGtkActor::state-ended:
   * @self: the actor
   * @state: the state that ended
   *
   * Emitted when a state has ended by itself, in `idle`, whether or not it could be seen.
   */
  g_signal_new("state-ended", MIEN_GTK_TYPE_ACTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_STRING);

  /**
   * MienGtkActor::gesture-ended:
   * @self: the actor
   * @name: the gesture or emote
   * @completed: `FALSE` if it was interrupted, or dropped from the queue
   *
   * Emitted once for each gesture and emote that was played or queued, whether or not it could be
   * seen.
   */
  g_signal_new("gesture-ended", MIEN_GTK_TYPE_ACTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);

  /**
   * MienGtkActor::load-failed:
   * @self: the actor
   * @error: the cause
   *
   * Emitted when [property@Actor:package-path] cannot be shown. With no handler, that is a warning.
   */
  g_signal_new("load-failed", MIEN_GTK_TYPE_ACTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_ERROR);
}

MienGtkDriver *
mien_gtk_driver_of(gpointer actor)
{
  return G_STRUCT_MEMBER_P(actor, MIEN_GTK_ACTOR_GET_IFACE(actor)->driver_offset);
}

void
mien_gtk_actor_override_properties(GObjectClass *object_class)
{
  mien_gtk_wearer_override_properties(object_class);
  for (guint id = 0; id < PROP_COUNT; id++)
    g_object_class_override_property(object_class, FIRST_PROPERTY + id, properties[id]->name);
}

/* Where the driver keeps a property, or NULL. */
static gpointer
field_of(MienGtkDriver *driver, guint property)
{
  void *const fields[PROP_COUNT] = {
    [PROP_HUD_JSON] = &driver->hud_json,
    [PROP_PACKAGE_PATH] = &driver->appearance->path,
    [PROP_ANIMATION] = &driver->animation,
    [PROP_FOLLOWS_POINTER] = &driver->follows_pointer,
    [PROP_REACTS_TO_CLICK] = &driver->reacts_to_click,
    [PROP_DARK] = &driver->dark,
    [PROP_DARK_SET] = &driver->dark_set,
    [PROP_HIGH_CONTRAST] = &driver->high_contrast,
    [PROP_FOLLOWS_ACCENT] = &driver->follows_accent,
  };

  return property < PROP_COUNT ? fields[property] : NULL;
}

void
mien_gtk_actor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  MienGtkDriver *driver = mien_gtk_driver_of(object);
  gconstpointer field = field_of(driver, id - FIRST_PROPERTY);

  switch (id - FIRST_PROPERTY) {
  case PROP_STATE:
  case PROP_EMOTION:
  case PROP_HUD:
  case PROP_UNREAD:
  case PROP_FRAMING:
  case PROP_WEAR:
    g_object_get_property(G_OBJECT(driver->character), spec->name, value);
    break;
  case PROP_CHARACTER:
    g_value_set_object(value, driver->character);
    break;
  case PROP_PACKAGE:
    g_value_set_boxed(value, driver->appearance->package);
    break;
  case PROP_LOADING:
    g_value_set_boolean(value, driver->appearance->loading != NULL);
    break;
  case PROP_STAGE:
    g_value_set_object(value, mien_source_get_stage(driver->cache.source));
    break;
  default:
    if (field)
      mien_gtk_field_get(field, value);
    else
      mien_gtk_wearer_get_property(object, id, value, spec);
  }
}

static void
set_option(MienGtkDriver *driver, guint property, const GValue *value)
{
  if (mien_gtk_field_set(field_of(driver, property), value)) {
    mien_gtk_driver_update(driver);
    g_object_notify_by_pspec(G_OBJECT(driver->owner), properties[property]);
  }
  if (property == PROP_DARK)
    g_object_set(driver->owner, "dark-set", TRUE, NULL);
}

static void
set_hud_json(MienGtkDriver *driver, const char *json, GError **error)
{
  g_autoptr(MienHud) hud = json ? mien_hud_new_from_json(json, error) : NULL;

  if (json && (!hud || g_strcmp0(json, driver->hud_json) == 0))
    return;
  mien_character_set_hud(driver->character, hud, NULL);
  if (!json)
    return;
  g_free(driver->hud_json);
  driver->hud_json = g_strdup(json);
  g_object_notify_by_pspec(G_OBJECT(driver->owner), properties[PROP_HUD_JSON]);
}

static void
set_stage(MienGtkDriver *driver, MienStage *stage)
{
  if (stage == mien_source_get_stage(driver->cache.source))
    return;
  mien_source_set_stage(driver->cache.source, stage);
  g_object_notify_by_pspec(G_OBJECT(driver->owner), properties[PROP_STAGE]);
}

void
mien_gtk_actor_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkDriver *driver = mien_gtk_driver_of(object);
  g_autoptr(GError) error = NULL;

  switch (id - FIRST_PROPERTY) {
  case PROP_STATE:
    mien_character_set_state(driver->character, g_value_get_string(value), &error);
    break;
  case PROP_EMOTION:
    mien_character_set_emotion(driver->character, g_value_get_string(value), &error);
    break;
  case PROP_HUD:
    mien_character_set_hud(driver->character, g_value_get_boxed(value), &error);
    break;
  case PROP_UNREAD:
    mien_character_set_count(driver->character, g_value_get_uint(value));
    break;
  case PROP_FRAMING:
    mien_character_set_framing(driver->character, (MienFraming)g_value_get_enum(value));
    break;
  case PROP_WEAR:
    mien_gtk_appearance_set_wear(driver->appearance, g_value_get_boxed(value), &error);
    break;
  case PROP_CHARACTER:
    mien_gtk_driver_set_character(driver, g_value_get_object(value));
    break;
  case PROP_HUD_JSON:
    set_hud_json(driver, g_value_get_string(value), &error);
    break;
  case PROP_PACKAGE:
    mien_gtk_actor_set_package(MIEN_GTK_ACTOR(object), g_value_get_boxed(value), &error);
    break;
  case PROP_PACKAGE_PATH:
    mien_gtk_appearance_load_package(driver->appearance, g_value_get_string(value));
    break;
  case PROP_STAGE:
    set_stage(driver, g_value_get_object(value));
    break;
  default:
    if (field_of(driver, id - FIRST_PROPERTY))
      set_option(driver, id - FIRST_PROPERTY, value);
    else
      mien_gtk_wearer_set_property(object, id, value, spec);
  }
  if (error)
    g_warning("%s:%s: %s", G_OBJECT_TYPE_NAME(object), spec->name, error->message);
}

/**
 * mien_gtk_actor_get_character: (get-property character)
 * @self: an actor
 *
 * Gets the character, for all that the actor has no property for: speech, cues, packs, priorities,
 * the gaze and the pose. The actor follows every change to it, and itself gives it its time, theme,
 * contrast, direction, breathing, rest and reduced motion. Main thread only.
 *
 * Returns: (transfer none): the character, until [property@Actor:character] is set
 */
MienCharacter *
mien_gtk_actor_get_character(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_gtk_driver_of(self)->character;
}

/**
 * mien_gtk_actor_set_state:
 * @self: an actor
 * @name: (nullable): a state such as `thinking`, or `NULL` for `idle`
 * @error: return location for an error
 *
 * Says what the agent is doing, until the next call. Main thread only.
 *
 * Returns: whether there is such a state
 */
gboolean
mien_gtk_actor_set_state(MienGtkActor *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), FALSE);

  return mien_character_set_state(mien_gtk_driver_of(self)->character, name, error);
}

/**
 * mien_gtk_actor_get_state: (get-property state)
 * @self: an actor
 *
 * Gets [property@Actor:state].
 *
 * Returns: its canonical name
 */
const char *
mien_gtk_actor_get_state(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_character_get_state(mien_gtk_driver_of(self)->character);
}

/**
 * mien_gtk_actor_get_package: (get-property package)
 * @self: an actor
 *
 * Gets [property@Actor:package].
 *
 * Returns: (transfer none) (nullable): the package, or `NULL` if there is none
 */
MienPackage *
mien_gtk_actor_get_package(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_gtk_driver_of(self)->appearance->package;
}

/**
 * mien_gtk_actor_play_gesture:
 * @self: an actor
 * @name: a gesture such as `nod`
 * @error: return location for an error
 *
 * As [method@Mien.Character.play_gesture], at the default priority. Main thread only.
 *
 * Returns: whether it won; if so, [signal@Actor::gesture-ended] will follow
 */
MienOutcome
mien_gtk_actor_play_gesture(MienGtkActor *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), MIEN_OUTCOME_ERROR);

  return mien_character_play_gesture(mien_gtk_driver_of(self)->character, name,
                                     MIEN_PRIORITY_DEFAULT, error);
}

/**
 * mien_gtk_actor_play_emote:
 * @self: an actor
 * @word: the name of an emote, or any word for an emotion
 * @error: return location for an error
 *
 * As [method@Mien.Character.play_emote], at the default priority. Main thread only.
 *
 * Returns: whether it plays, waits or is lost
 */
MienOutcome
mien_gtk_actor_play_emote(MienGtkActor *self, const char *word, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), MIEN_OUTCOME_ERROR);

  return mien_character_play_emote(mien_gtk_driver_of(self)->character, word, MIEN_PRIORITY_DEFAULT,
                                   error);
}

/**
 * mien_gtk_actor_set_character: (set-property character)
 * @self: an actor
 * @character: (nullable): the character to show, or `NULL` for a new one
 *
 * Sets [property@Actor:character]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_actor_set_character(MienGtkActor *self, MienCharacter *character)
{
  g_return_if_fail(MIEN_GTK_IS_ACTOR(self));
  g_return_if_fail(!character || MIEN_IS_CHARACTER(character));

  mien_gtk_driver_set_character(mien_gtk_driver_of(self), character);
}

/**
 * mien_gtk_actor_set_emotion:
 * @self: an actor
 * @name: (nullable): an emotion such as `happy`, or `NULL` for `neutral`
 * @error: return location for an error
 *
 * Sets [property@Actor:emotion]. Main thread only.
 *
 * Returns: whether there is such an emotion
 *
 * Since: 1.1
 */
gboolean
mien_gtk_actor_set_emotion(MienGtkActor *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), FALSE);

  return mien_character_set_emotion(mien_gtk_driver_of(self)->character, name, error);
}

/**
 * mien_gtk_actor_get_emotion: (get-property emotion)
 * @self: an actor
 *
 * Gets [property@Actor:emotion].
 *
 * Returns: its canonical name
 *
 * Since: 1.1
 */
const char *
mien_gtk_actor_get_emotion(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_character_get_emotion(mien_gtk_driver_of(self)->character);
}

/**
 * mien_gtk_actor_set_hud:
 * @self: an actor
 * @hud: (nullable): the HUD to copy, or `NULL` for no dial
 * @error: return location for an error
 *
 * Sets [property@Actor:hud]. Main thread only.
 *
 * Returns: whether the HUD had every field that its kind needs
 *
 * Since: 1.1
 */
gboolean
mien_gtk_actor_set_hud(MienGtkActor *self, const MienHud *hud, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), FALSE);

  return mien_character_set_hud(mien_gtk_driver_of(self)->character, hud, error);
}

/**
 * mien_gtk_actor_get_hud: (get-property hud)
 * @self: an actor
 *
 * Gets [property@Actor:hud].
 *
 * Returns: (transfer none) (nullable): the HUD, until it is next set
 *
 * Since: 1.1
 */
const MienHud *
mien_gtk_actor_get_hud(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_character_get_hud(mien_gtk_driver_of(self)->character);
}

/**
 * mien_gtk_actor_set_count: (set-property count)
 * @self: an actor
 * @count: how many messages are unread, or 0 for none
 *
 * Sets [property@Actor:count]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_actor_set_count(MienGtkActor *self, guint count)
{
  g_return_if_fail(MIEN_GTK_IS_ACTOR(self));

  mien_character_set_count(mien_gtk_driver_of(self)->character, count);
}

/**
 * mien_gtk_actor_get_count: (get-property count)
 * @self: an actor
 *
 * Gets [property@Actor:count].
 *
 * Returns: how many messages are unread
 *
 * Since: 1.1
 */
guint
mien_gtk_actor_get_count(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), 0);

  return mien_character_get_count(mien_gtk_driver_of(self)->character);
}

/**
 * mien_gtk_actor_set_animation: (set-property animation)
 * @self: an actor
 * @animation: when the character moves
 *
 * Sets [property@Actor:animation]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_actor_set_animation(MienGtkActor *self, MienGtkAnimationMode animation)
{
  g_return_if_fail(MIEN_GTK_IS_ACTOR(self));

  g_object_set(self, "animation", animation, NULL);
}

/**
 * mien_gtk_actor_get_animation: (get-property animation)
 * @self: an actor
 *
 * Gets [property@Actor:animation].
 *
 * Returns: when the character moves
 *
 * Since: 1.1
 */
MienGtkAnimationMode
mien_gtk_actor_get_animation(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), MIEN_GTK_ANIMATION_MODE_WHILE_BUSY);

  return mien_gtk_driver_of(self)->animation;
}

/**
 * mien_gtk_actor_set_package_path: (set-property package-path)
 * @self: an actor
 * @path: (nullable): what to load, or `NULL` for no package
 *
 * Sets [property@Actor:package-path]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_actor_set_package_path(MienGtkActor *self, const char *path)
{
  g_return_if_fail(MIEN_GTK_IS_ACTOR(self));

  g_object_set(self, "package-path", path, NULL);
}

/**
 * mien_gtk_actor_get_package_path: (get-property package-path)
 * @self: an actor
 *
 * Gets [property@Actor:package-path].
 *
 * Returns: (nullable): the path, or `NULL` if the package was set in another way
 *
 * Since: 1.1
 */
const char *
mien_gtk_actor_get_package_path(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_gtk_driver_of(self)->appearance->path;
}

/**
 * mien_gtk_actor_get_loading: (get-property loading)
 * @self: an actor
 *
 * Gets [property@Actor:loading].
 *
 * Returns: whether a package is being loaded
 *
 * Since: 1.1
 */
gboolean
mien_gtk_actor_get_loading(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), FALSE);

  return mien_gtk_driver_of(self)->appearance->loading != NULL;
}

/**
 * mien_gtk_actor_set_stage: (set-property stage)
 * @self: an actor
 * @stage: (nullable): the stage to share pictures on, or `NULL` for none
 *
 * Sets [property@Actor:stage]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_actor_set_stage(MienGtkActor *self, MienStage *stage)
{
  g_return_if_fail(MIEN_GTK_IS_ACTOR(self));

  g_object_set(self, "stage", stage, NULL);
}

/**
 * mien_gtk_actor_get_stage: (get-property stage)
 * @self: an actor
 *
 * Gets [property@Actor:stage].
 *
 * Returns: (transfer none) (nullable): the stage, or `NULL` if it is on none
 *
 * Since: 1.1
 */
MienStage *
mien_gtk_actor_get_stage(MienGtkActor *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  return mien_source_get_stage(mien_gtk_driver_of(self)->cache.source);
}
