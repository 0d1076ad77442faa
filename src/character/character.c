#include "character/character.h"

#include "base/error.h"
#include "character/canvas.h"
#include "face/hud.h"
#include "face/state.h"
#include "mark/mark.h"
#include "paint/cairo-sink.h"

/* Cairo's coordinates end at about eight million. */
#define FARTHEST_COORDINATE 1e6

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
struct _MienCharacter {
  GObject parent_instance;
  MienLook *look;
  MienMouth mouth;
  MienHud *hud;
  MienDirection direction; /* points at the three above */
  MienMixer *mixer;        /* made when first needed, as setting up a still needs none */
  MienScene *scene;

  gboolean has_started;
  gboolean is_dirty; /* set since the last advance */
  gint64 origin;     /* the caller's time at the first advance */
  gint64 now;        /* this and the next count from there */
  gint64 state_ends_at;
};

G_DEFINE_FINAL_TYPE(MienCharacter, mien_character, G_TYPE_OBJECT)

enum {
  PROP_LOOK = 1,
  PROP_STATE,
  PROP_THEME,
  PROP_REDUCED_MOTION,
  PROP_BREATHING,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static guint state_ended_signal;

static const char *
idle_state(void)
{
  return mien_table_names(&mien_states_table)[0];
}

/* Adds a duration that is not negative, and stops at MIEN_NEVER. */
static gint64
later(gint64 time, gint64 duration)
{
  return time > MIEN_NEVER - duration ? MIEN_NEVER : time + duration;
}

MienMixer *
mien_character_mixer(MienCharacter *self)
{
  if (!self->mixer)
    self->mixer = mien_mixer_new(mien_mark_new(), &self->direction);
  return self->mixer;
}

static void
redirect(MienCharacter *self)
{
  self->is_dirty = TRUE;
  if (self->has_started)
    mien_mixer_direct(self->mixer, &self->direction);
  else if (self->mixer)
    mien_mixer_settle(self->mixer, &self->direction);
}

static void
redirect_and_notify(MienCharacter *self, guint property)
{
  redirect(self);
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
    g_value_set_static_string(value, self->direction.state);
    break;
  case PROP_THEME:
    g_value_set_enum(value, (int)self->direction.theme);
    break;
  case PROP_REDUCED_MOTION:
    g_value_set_boolean(value, self->direction.reduced_motion);
    break;
  case PROP_BREATHING:
    g_value_set_boolean(value, self->direction.breathing);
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
  case PROP_THEME:
    mien_character_set_theme(self, (MienTheme)g_value_get_enum(value));
    break;
  case PROP_REDUCED_MOTION:
    mien_character_set_reduced_motion(self, g_value_get_boolean(value));
    break;
  case PROP_BREATHING:
    mien_character_set_breathing(self, g_value_get_boolean(value));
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
  g_clear_pointer(&self->mixer, mien_mixer_free);
  g_clear_pointer(&self->scene, mien_scene_free);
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

  g_object_class_install_properties(object_class, PROP_COUNT, properties);

  /**
   * MienCharacter::state-ended:
   * @self: the character
   * @state: the state that ended
   *
   * Emitted from [method@Character.advance] when a state has ended by itself, in `idle`.
   */
  state_ended_signal = g_signal_new("state-ended", MIEN_TYPE_CHARACTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mien_character_init(MienCharacter *self)
{
  self->look = mien_look_new(NULL);
  self->direction = (MienDirection){ .look = self->look, .state = idle_state(), .breathing = TRUE };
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

  if (look)
    mien_character_set_look(self, look);
  return self;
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
 * mien_character_set_theme: (set-property theme)
 * @self: a character
 * @theme: the kind of page
 *
 * Sets [property@Character:theme].
 */
void
mien_character_set_theme(MienCharacter *self, MienTheme theme)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(theme == MIEN_THEME_LIGHT || theme == MIEN_THEME_DARK);

  if (self->direction.theme == theme)
    return;
  self->direction.theme = theme;
  redirect_and_notify(self, PROP_THEME);
}

/**
 * mien_character_get_theme: (get-property theme)
 * @self: a character
 *
 * Gets [property@Character:theme].
 *
 * Returns: the kind of page
 */
MienTheme
mien_character_get_theme(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_THEME_LIGHT);

  return self->direction.theme;
}

static void
set_flag(MienCharacter *self, gboolean *flag, gboolean value, guint property)
{
  if (*flag == !!value)
    return;
  *flag = !!value;
  redirect_and_notify(self, property);
}

/**
 * mien_character_set_reduced_motion: (set-property reduced-motion)
 * @self: a character
 * @reduced_motion: whether to hold still
 *
 * Sets [property@Character:reduced-motion].
 */
void
mien_character_set_reduced_motion(MienCharacter *self, gboolean reduced_motion)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.reduced_motion, reduced_motion, PROP_REDUCED_MOTION);
}

/**
 * mien_character_get_reduced_motion: (get-property reduced-motion)
 * @self: a character
 *
 * Gets [property@Character:reduced-motion].
 *
 * Returns: whether it holds still
 */
gboolean
mien_character_get_reduced_motion(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.reduced_motion;
}

/**
 * mien_character_set_breathing: (set-property breathing)
 * @self: a character
 * @breathing: whether to breathe and drift
 *
 * Sets [property@Character:breathing].
 */
void
mien_character_set_breathing(MienCharacter *self, gboolean breathing)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.breathing, breathing, PROP_BREATHING);
}

/**
 * mien_character_get_breathing: (get-property breathing)
 * @self: a character
 *
 * Gets [property@Character:breathing].
 *
 * Returns: whether it breathes and drifts
 */
gboolean
mien_character_get_breathing(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.breathing;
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
 * Returns: whether there is such a state
 */
gboolean
mien_character_set_state(MienCharacter *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  const MienState *state = mien_table_find(&mien_states_table, name ? name : idle_state(), error);

  if (!state)
    return FALSE;
  if (state->duration <= 0)
    self->state_ends_at = MIEN_NEVER;
  if (state->name != self->direction.state) {
    if (state->duration > 0)
      mien_character_end_state_after(self, llround(state->duration * G_USEC_PER_SEC));
    self->direction.state = state->name;
    redirect_and_notify(self, PROP_STATE);
  }
  return TRUE;
}

/**
 * mien_character_get_state: (get-property state)
 * @self: a character
 *
 * Gets the state.
 *
 * Returns: its canonical name
 */
const char *
mien_character_get_state(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->direction.state;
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

  const MienState *state = mien_table_find(&mien_states_table, self->direction.state, NULL);

  return state->core;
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

  self->state_ends_at = later(self->now, MAX(duration, 0));
}

/**
 * mien_character_set_eyes:
 * @self: a character
 * @name: (nullable): eyes such as `wink`, or `NULL` for those of the state
 * @error: return location for an error
 *
 * Overrides the eyes of every state. The cute face shows the nearest of its own.
 *
 * Returns: whether there are such eyes
 */
gboolean
mien_character_set_eyes(MienCharacter *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  const MienEyes *eyes = name ? mien_table_find(&mien_eyes_table, name, error) : NULL;

  if (name && !eyes)
    return FALSE;
  self->direction.eyes = eyes ? eyes->name : NULL;
  redirect(self);
  return TRUE;
}

/**
 * mien_character_set_mouth:
 * @self: a character
 * @mouth: (nullable): a mouth, or `NULL` for that of the state
 * @error: return location for an error
 *
 * Overrides the mouth of every state. [func@Mouth.parse] gives the named ones.
 *
 * Returns: whether all six numbers were in range
 */
gboolean
mien_character_set_mouth(MienCharacter *self, const MienMouth *mouth, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (mouth && !mien_mouth_check(mouth, error))
    return FALSE;
  if (mouth)
    self->mouth = *mouth;
  self->direction.mouth = mouth ? &self->mouth : NULL;
  redirect(self);
  return TRUE;
}

/**
 * mien_character_set_pose:
 * @self: a character
 * @turn: degrees to the right of the screen
 * @tilt: degrees up
 * @roll: degrees clockwise
 * @error: return location for an error
 *
 * Turns the head, on top of the state's own pose. A mark keeps its face in view: it turns 45
 * degrees at most and tilts 35.
 *
 * Returns: whether the angles were finite
 */
gboolean
mien_character_set_pose(MienCharacter *self, double turn, double tilt, double roll, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (!mien_check_finite("the turn", turn, error) || !mien_check_finite("the tilt", tilt, error) ||
      !mien_check_finite("the roll", roll, error))
    return FALSE;
  self->direction.turn = turn;
  self->direction.tilt = tilt;
  self->direction.roll = remainder(roll, 360);
  redirect(self);
  return TRUE;
}

/**
 * mien_character_set_gaze:
 * @self: a character
 * @x: from -1 for the left of the screen to 1 for the right
 * @y: from -1 for down to 1 for up
 * @error: return location for an error
 *
 * Aims the eyes; more than 1 counts as 1. At 0, 0 they glance about by themselves.
 *
 * Returns: whether the numbers were finite
 */
gboolean
mien_character_set_gaze(MienCharacter *self, double x, double y, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (!mien_check_finite("the gaze's x", x, error) || !mien_check_finite("the gaze's y", y, error))
    return FALSE;
  self->direction.gaze_x = x;
  self->direction.gaze_y = y;
  redirect(self);
  return TRUE;
}

/**
 * mien_character_set_hud:
 * @self: a character
 * @hud: (nullable): the HUD to copy, or `NULL` for none
 * @error: return location for an error
 *
 * Shows a number on a dial round the body. A new value eases in, and a new kind fades in. No HUD
 * runs by itself: to make a clock or a timer tick, set it again.
 *
 * Returns: whether the HUD had every field that its kind needs; if not, the last one stays
 */
gboolean
mien_character_set_hud(MienCharacter *self, const MienHud *hud, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (hud && !mien_hud_check(hud, error))
    return FALSE;
  mien_hud_free(self->hud);
  self->direction.hud = self->hud = hud ? mien_hud_copy(hud) : NULL;
  redirect(self);
  return TRUE;
}

/* Counts from the first advance, as `now` does. */
static gint64
next_change(MienCharacter *self)
{
  double wait = floor(mien_mixer_next_change(mien_character_mixer(self)) * G_USEC_PER_SEC);

  return MIN(isinf(wait) ? MIEN_NEVER : later(self->now, (gint64)wait), self->state_ends_at);
}

static void
move_to(MienCharacter *self, gint64 now)
{
  self->now = now;
  mien_mixer_advance(mien_character_mixer(self), now);
}

/**
 * mien_character_advance:
 * @self: a character
 * @time: microseconds on any monotonic clock, such as GTK's frame clock
 *
 * Moves the character to a time. The first call starts its life, in the pose of its still. A time
 * before the last one counts as the last. A long gap costs no more than a short one.
 *
 * Returns: `FALSE` if the picture is the same as after the last call
 */
gboolean
mien_character_advance(MienCharacter *self, gint64 time)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (!self->has_started)
    self->origin = time;
  self->has_started = TRUE;

  guint64 elapsed = time > self->origin ? (guint64)time - (guint64)self->origin : 0;
  gint64 now = MAX((gint64)MIN(elapsed, MIEN_NEVER - 1), self->now);
  gboolean changed = now > self->now && next_change(self) <= now;
  const char *ended = self->state_ends_at <= now ? self->direction.state : NULL;

  /* The state ends at its own time, however late this call is. Handlers run after the move. */
  if (ended) {
    g_object_freeze_notify(G_OBJECT(self));
    move_to(self, self->state_ends_at);
    mien_character_set_state(self, NULL, NULL);
  }
  move_to(self, now);
  changed |= self->is_dirty;
  self->is_dirty = FALSE;

  if (ended) {
    G_GNUC_UNUSED g_autoptr(MienCharacter) kept_alive = g_object_ref(self);

    g_object_thaw_notify(G_OBJECT(self));
    g_signal_emit(self, state_ended_signal, 0, ended);
  }
  return changed;
}

/**
 * mien_character_settle:
 * @self: a character
 *
 * Ends every transition at once. The character is then exactly its still, with its eyes open, and
 * lives on from there.
 */
void
mien_character_settle(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  self->is_dirty = TRUE;
  if (self->mixer)
    mien_mixer_settle(self->mixer, &self->direction);
}

static gint64
to_callers_time(MienCharacter *self, gint64 time)
{
  return time == MIEN_NEVER ? MIEN_NEVER : later(self->origin, time);
}

/**
 * mien_character_get_next_redraw:
 * @self: a character
 *
 * Tells when time will next change the picture. A host that shows the character needs no frames
 * before then. Ask again after a setter.
 *
 * Returns: the character's time while it moves, a later one while it rests, or [const@NEVER]
 */
gint64
mien_character_get_next_redraw(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_NEVER);

  return to_callers_time(self, next_change(self));
}

/**
 * mien_character_get_next_deadline:
 * @self: a character
 *
 * Tells when something next ends by itself. A host that does not show the character needs only
 * advance it then, for its signals to come on time.
 *
 * Returns: that time, or [const@NEVER]
 */
gint64
mien_character_get_next_deadline(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_NEVER);

  return to_callers_time(self, self->state_ends_at);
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

const MienScene *
mien_character_scene(MienCharacter *self, MienView view, gboolean *changed)
{
  if (!self->scene)
    self->scene = mien_scene_new();

  mien_scene_begin_frame(self->scene, view.size, view.size);
  mien_mixer_draw(mien_character_mixer(self), view, self->scene);

  gboolean differs = mien_scene_end_frame(self->scene);
  if (changed)
    *changed = differs;
  return self->scene;
}

/**
 * mien_character_draw:
 * @self: a character
 * @cr: any Cairo context
 * @x: the left of the square to draw in
 * @y: its top
 * @size: its side; one user unit counts as a logical pixel
 *
 * Draws the current frame. The context's state and current path stay as they were. A square that
 * is empty or not finite draws nothing.
 */
void
mien_character_draw(MienCharacter *self, cairo_t *cr, double x, double y, double size)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(cr != NULL);

  if (size > 0 && size < FARTHEST_COORDINATE && isfinite(x) && isfinite(y))
    mien_cairo_draw_scene(
        cr, mien_character_scene(self, (MienView){ size, mien_cairo_scale(cr) }, NULL), x, y);
}

/**
 * mien_character_snapshot:
 * @self: a character
 * @canvas: (nullable): how to frame it, or `NULL` for the default
 * @error: return location for an error
 *
 * Takes the current frame as a picture, to save or to keep.
 *
 * Returns: (transfer full): the picture, or `NULL` if the canvas has no room or is over the limit
 */
MienPicture *
mien_character_snapshot(MienCharacter *self, const MienCanvas *canvas, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  g_autoptr(MienCanvas) fallback = canvas ? NULL : mien_canvas_new();
  MienView view = { 0 };

  if (!canvas)
    canvas = fallback;
  if (!mien_canvas_view(canvas, &view, error))
    return NULL;
  return mien_canvas_frame(canvas, mien_character_scene(self, view, NULL), error);
}

/**
 * mien_character_to_text:
 * @self: a character
 *
 * Gets the current frame as text, with no newline at its end. In the pixel series that is lines
 * of half-blocks in 24-bit terminal colors; in any other it is the kaomoji, such as `(•ᴗ•)`.
 *
 * Returns: (transfer full): the text
 */
char *
mien_character_to_text(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  GString *text = g_string_new(NULL);

  mien_mixer_write(mien_character_mixer(self), text);
  return g_string_free(text, FALSE);
}
