#include "wearer.h"

/**
 * MienGtkWearer:
 *
 * Anything that has a [struct@Mien.Look], with each of its traits as a property.
 *
 * A trait that is set beats the preset's, which beats the key's, in whatever order they are set.
 * Reading one gives the winner, and `NULL` or the empty text unsets it. A property cannot fail, so
 * a bad name is a warning and changes nothing; for names from outside the program, use the setters.
 *
 * Only Mien's own types implement it, and they are for the main thread only.
 */
G_DEFINE_INTERFACE(MienGtkWearer, mien_gtk_wearer, G_TYPE_OBJECT)

/* After these comes a property for each of the look's other traits: a boolean for a switch, and
 * otherwise its text. */
enum {
  PROP_CATALOG,
  PROP_LOOK,
  PROP_LOOK_TEXT,
  PROP_LINE_WEIGHT,
  PROP_GRID,
  FIRST_TEXT_PROPERTY,
};

#define TEXT_STATE_KEY "mien-gtk-look-text"

static GParamSpec **properties;
static guint property_count = FIRST_TEXT_PROPERTY;

static void
mien_gtk_wearer_default_init(MienGtkWearerInterface *iface)
{
  /* A constructor sets these before the traits that build on them, whatever its caller's order. */
  const GParamFlags early = MIEN_GTK_PROPERTY | G_PARAM_CONSTRUCT;
  const char *const *traits = mien_look_list_traits();
  g_autoptr(MienLook) plain = mien_look_new(NULL);

  properties = g_new(GParamSpec *, property_count + g_strv_length((char **)traits));

  /**
   * MienGtkWearer:catalog:
   *
   * Where the app's own shapes and presets are found. After construction, set it before naming one.
   *
   * The key picks from its [property@Mien.Catalog:cast], and picks again when that changes.
   */
  properties[PROP_CATALOG] = g_param_spec_object("catalog", NULL, NULL, MIEN_TYPE_CATALOG, early);

  /**
   * MienGtkWearer:look:
   *
   * The key, the preset and all the traits, as one value.
   */
  properties[PROP_LOOK] = g_param_spec_boxed("look", NULL, NULL, MIEN_TYPE_LOOK, early);

  /**
   * MienGtkWearer:look-text:
   *
   * What was chosen, as the text of [method@Mien.Look.to_string]. It is made for
   * `g_settings_bind()`, and is empty while nothing is chosen.
   *
   * Setting it replaces the preset and all the traits. A key that was set in any other way stays,
   * and is not in the text, so one setting can dress many agents. A key in the text takes its
   * place until a text comes that has none.
   *
   * Since: 1.1
   */
  properties[PROP_LOOK_TEXT] = g_param_spec_string("look-text", NULL, NULL, "", MIEN_GTK_PROPERTY);

  /**
   * MienGtkWearer:line-weight:
   *
   * How thick the pen of the `line` face is, clamped to 0.8–1.25. Setting 0 unsets it.
   */
  properties[PROP_LINE_WEIGHT] =
      g_param_spec_double("line-weight", NULL, NULL, 0, G_MAXDOUBLE, 1, MIEN_GTK_PROPERTY);

  /**
   * MienGtkWearer:grid:
   *
   * The cells on a side of the `pixel` series. Setting 0 unsets it.
   */
  properties[PROP_GRID] = g_param_spec_int("grid", NULL, NULL, 0, G_MAXINT, 24, MIEN_GTK_PROPERTY);

  /**
   * MienGtkWearer:key:
   *
   * Any text that stands for the agent. It picks a shape, a color, a nose, an eye style and a
   * resting mouth.
   */

  /**
   * MienGtkWearer:preset:
   *
   * A named look, built in or from the catalog.
   */

  /**
   * MienGtkWearer:shape:
   *
   * The shape of the body, built in or from the catalog.
   */

  /**
   * MienGtkWearer:color:
   *
   * The color of the body: a palette name, a CSS color, or a gradient of two.
   */

  /**
   * MienGtkWearer:face:
   *
   * The family of the face, such as `cute`, `eyes` or `line`, or `none`.
   */

  /**
   * MienGtkWearer:face-color:
   *
   * A CSS color for the face, or `NULL` for an automatic one.
   */

  /**
   * MienGtkWearer:nose:
   *
   * The nose of the `line` face.
   */

  /**
   * MienGtkWearer:series:
   *
   * The way in which the character is drawn.
   */

  /**
   * MienGtkWearer:variant:
   *
   * The finish, such as `outline`, `sticker` or `dot`.
   */

  /**
   * MienGtkWearer:eye-style:
   *
   * The form of the eyes, such as `tall` or `owl`.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:rest-mouth:
   *
   * The mouth of an idle face, such as `smile` or `cat`.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:outfit:
   *
   * Whether the key also picks an accessory and a coat.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:accessory:
   *
   * A hat, glasses or the like, or `none`.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:coat:
   *
   * Markings on the body, such as `spots`, or `none`.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:acting:
   *
   * `full`, with hands and props, or `quiet`. Unset, it is `full` for the `cute` face alone.
   *
   * Since: 1.1
   */

  /**
   * MienGtkWearer:badge:
   *
   * When the state's corner sign shows: `auto`, `always` or `never`.
   *
   * Since: 1.1
   */

  for (; *traits; traits++) {
    if (g_strcmp0(mien_look_get_trait(plain, *traits), "false") == 0)
      properties[property_count++] =
          g_param_spec_boolean(*traits, NULL, NULL, FALSE, MIEN_GTK_PROPERTY);
    else if (!g_str_equal(*traits, "line-weight") && !g_str_equal(*traits, "grid"))
      properties[property_count++] =
          g_param_spec_string(*traits, NULL, NULL, NULL, MIEN_GTK_PROPERTY);
  }
  for (guint id = 0; id < property_count; id++)
    g_object_interface_install_property(iface, properties[id]);
}

void
mien_gtk_wearer_override_properties(GObjectClass *object_class)
{
  for (guint id = 0; id < property_count; id++)
    g_object_class_override_property(object_class, MIEN_GTK_FIRST_WEARER_PROPERTY + id,
                                     properties[id]->name);
}

static gboolean
looks_differ_in(guint property, const MienLook *a, const MienLook *b)
{
  const char *name = properties[property]->name;

  if (property == PROP_CATALOG)
    return mien_look_get_catalog(a) != mien_look_get_catalog(b);
  if (property == PROP_LOOK)
    return !mien_look_equal(a, b);
  if (property == PROP_LOOK_TEXT)
    return FALSE; /* see notify_text() */
  return g_strcmp0(mien_look_get_trait(a, name), mien_look_get_trait(b, name)) != 0;
}

gboolean
mien_gtk_looks_differ(const MienLook *a, const MienLook *b)
{
  for (guint property = 0; property < property_count; property++) {
    if (looks_differ_in(property, a, b))
      return TRUE;
  }
  return FALSE;
}

static MienLook *
copy_own_look(MienGtkWearer *self)
{
  const MienGtkWearerInterface *iface = MIEN_GTK_WEARER_GET_IFACE(self);

  return mien_look_copy(iface->get_own_look ? iface->get_own_look(self) : iface->get_look(self));
}

/* What `look-text` must remember. An interface has no fields, so it is the object's data. */
typedef struct {
  char *notified;
  char *key;       /* that the last text had, if any */
  char *other_key; /* that this replaced */
} TextState;

static void
text_state_free(gpointer data)
{
  TextState *state = data;

  g_free(state->notified);
  g_free(state->key);
  g_free(state->other_key);
  g_free(state);
}

static TextState *
text_state_of(gpointer object)
{
  TextState *state = g_object_get_data(object, TEXT_STATE_KEY);

  if (!state) {
    state = g_new0(TextState, 1);
    state->notified = g_strdup("");
    g_object_set_data_full(object, TEXT_STATE_KEY, state, text_state_free);
  }
  return state;
}

/* Wearers that share a look share the keys of its text too. */
static TextState *
text_keys_of(MienGtkWearer *self)
{
  const MienGtkWearerInterface *iface = MIEN_GTK_WEARER_GET_IFACE(self);

  return text_state_of(iface->get_look_holder ? iface->get_look_holder(self) : G_OBJECT(self));
}

static gboolean
has_key_of_text(MienGtkWearer *self, const MienLook *look)
{
  const char *key = text_keys_of(self)->key;

  return key && g_strcmp0(key, mien_look_get_key(look)) == 0;
}

/* The text can change while the picture does not: the user may choose what the key had picked. */
static void
notify_text(MienGtkWearer *self)
{
  TextState *state = text_state_of(self);
  g_autofree char *before = state->notified;

  state->notified = mien_gtk_wearer_dup_look_text(self);
  if (!g_str_equal(before, state->notified)) {
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_LOOK_TEXT]);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_LOOK]);
  }
}

/* One setting can change many properties: a key picks several. */
void
mien_gtk_wearer_notify_changes(MienGtkWearer *self, const MienLook *before)
{
  GObject *object = G_OBJECT(self);

  mien_gtk_wearer_follow_cast(self);
  g_object_freeze_notify(object);
  for (guint property = 0; property < property_count; property++) {
    if (looks_differ_in(property, before, mien_gtk_wearer_get_look(self))) {
      g_object_notify_by_pspec(object, properties[property]);
      g_object_notify_by_pspec(object, properties[PROP_LOOK]);
    }
  }
  notify_text(self);
  g_object_thaw_notify(object);
}

void
mien_gtk_wearer_keep_look(MienGtkWearer *self, MienLook **field, const MienLook *look,
                          void (*show)(MienGtkWearer *self))
{
  g_autoptr(MienLook) before = *field;

  *field = mien_look_copy(look);
  show(self);
  mien_gtk_wearer_notify_changes(self, before);
}

void
mien_gtk_wearer_wear(gpointer wearer, const MienLook *look)
{
  /* A handler may drop the last reference. */
  g_autoptr(GObject) object = g_object_ref(wearer);

  g_object_freeze_notify(object);
  MIEN_GTK_WEARER_GET_IFACE(wearer)->wear(wearer, look);
  notify_text(wearer);
  g_object_thaw_notify(object);
}

void
mien_gtk_wearer_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const MienLook *look = mien_gtk_wearer_get_look(MIEN_GTK_WEARER(object));
  guint property = id - MIEN_GTK_FIRST_WEARER_PROPERTY;

  if (property == PROP_CATALOG)
    g_value_set_object(value, mien_look_get_catalog(look));
  else if (property == PROP_LOOK)
    g_value_set_boxed(value, look);
  else if (property == PROP_LOOK_TEXT)
    g_value_take_string(value, mien_gtk_wearer_dup_look_text(MIEN_GTK_WEARER(object)));
  else if (property == PROP_LINE_WEIGHT)
    g_value_set_double(value, mien_look_get_line_weight(look));
  else if (property == PROP_GRID)
    g_value_set_int(value, mien_look_get_grid(look));
  else if (property < property_count && G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, g_str_equal(mien_look_get_trait(look, spec->name), "true"));
  else if (property < property_count)
    g_value_set_string(value, mien_look_get_trait(look, spec->name));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

/* GSettings and UI files have no NULL. */
static const char *
null_if_empty(const char *text)
{
  return text && *text ? text : NULL;
}

static gboolean
set_part(MienLook *look, guint property, const GValue *value, GError **error)
{
  switch (property) {
  case PROP_CATALOG:
    mien_look_set_catalog(look, g_value_get_object(value));
    return TRUE;
  case PROP_LINE_WEIGHT:
    if (g_value_get_double(value) != 0)
      return mien_look_set_line_weight(look, g_value_get_double(value), error);
    mien_look_unset_line_weight(look);
    return TRUE;
  case PROP_GRID:
    return mien_look_set_grid(look, g_value_get_int(value), error);
  default:
    if (G_VALUE_HOLDS_BOOLEAN(value))
      return mien_look_set_trait(look, properties[property]->name,
                                 g_value_get_boolean(value) ? "true" : "false", error);
    return mien_look_set_trait(look, properties[property]->name,
                               null_if_empty(g_value_get_string(value)), error);
  }
}

void
mien_gtk_wearer_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkWearer *self = MIEN_GTK_WEARER(object);
  guint property = id - MIEN_GTK_FIRST_WEARER_PROPERTY;
  g_autoptr(MienLook) look = copy_own_look(self);
  g_autoptr(GError) error = NULL;

  if (property >= property_count)
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  else if (property == PROP_LOOK)
    mien_gtk_wearer_set_look(self, g_value_get_boxed(value));
  else if (property == PROP_LOOK_TEXT)
    mien_gtk_wearer_set_look_text(self, g_value_get_string(value), &error);
  else if (set_part(look, property, value, &error))
    mien_gtk_wearer_wear(self, look);
  if (error)
    g_warning("%s:%s: %s", G_OBJECT_TYPE_NAME(self), spec->name, error->message);
}

/**
 * mien_gtk_wearer_set_look: (set-property look)
 * @self: a wearer
 * @look: (nullable): the look to copy, or `NULL` for the default
 *
 * Replaces the key, the preset and all the traits. If the look has no catalog, the wearer keeps
 * its own. Main thread only.
 */
void
mien_gtk_wearer_set_look(MienGtkWearer *self, const MienLook *look)
{
  g_return_if_fail(MIEN_GTK_IS_WEARER(self));

  g_autoptr(MienLook) copy = look ? mien_look_copy(look) : mien_look_new(NULL);

  if (!mien_look_get_catalog(copy))
    mien_look_set_catalog(copy, mien_look_get_catalog(mien_gtk_wearer_get_look(self)));
  mien_gtk_wearer_wear(self, copy);
}

/**
 * mien_gtk_wearer_get_look: (get-property look)
 * @self: a wearer
 *
 * Gets the look. To change it, change a copy and set that.
 *
 * Returns: (transfer none): the look, until it or any part of it is next set
 */
const MienLook *
mien_gtk_wearer_get_look(MienGtkWearer *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), NULL);

  return MIEN_GTK_WEARER_GET_IFACE(self)->get_look(self);
}

/**
 * mien_gtk_wearer_set_key:
 * @self: a wearer
 * @key: (nullable): a key, as for [method@Mien.Look.set_key]
 * @error: return location for an error
 *
 * Stands for another agent. Main thread only.
 *
 * Returns: whether the key was taken
 */
gboolean
mien_gtk_wearer_set_key(MienGtkWearer *self, const char *key, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), FALSE);

  g_autoptr(MienLook) look = copy_own_look(self);

  if (!mien_look_set_key(look, key, error))
    return FALSE;
  mien_gtk_wearer_wear(self, look);
  return TRUE;
}

/**
 * mien_gtk_wearer_get_key: (get-property key)
 * @self: a wearer
 *
 * Gets [property@Wearer:key].
 *
 * Returns: (nullable): the key, or `NULL` if there is none
 */
const char *
mien_gtk_wearer_get_key(MienGtkWearer *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), NULL);

  return mien_look_get_key(mien_gtk_wearer_get_look(self));
}

/**
 * mien_gtk_wearer_set_look_text:
 * @self: a wearer
 * @text: (nullable): a text, as for [ctor@Mien.Look.new_from_string]
 * @error: return location for an error
 *
 * Sets [property@Wearer:look-text]. Main thread only.
 *
 * Returns: whether the text was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_look_text(MienGtkWearer *self, const char *text, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), FALSE);

  TextState *state = text_keys_of(self);
  g_autoptr(MienLook) own = copy_own_look(self);
  g_autoptr(MienLook) look =
      mien_look_new_from_string(text ? text : "", mien_look_get_catalog(own), error);

  if (!look)
    return FALSE;
  if (!has_key_of_text(self, own)) {
    g_free(state->other_key);
    state->other_key = g_strdup(mien_look_get_key(own));
  }
  g_free(state->key);
  state->key = g_strdup(mien_look_get_key(look));
  if (!state->key)
    mien_look_set_key(look, state->other_key, NULL);
  mien_gtk_wearer_wear(self, look);
  return TRUE;
}

/**
 * mien_gtk_wearer_dup_look_text:
 * @self: a wearer
 *
 * Gets [property@Wearer:look-text].
 *
 * Returns: (transfer full): the text
 *
 * Since: 1.1
 */
char *
mien_gtk_wearer_dup_look_text(MienGtkWearer *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), NULL);

  g_autoptr(MienLook) look = copy_own_look(self);

  if (!has_key_of_text(self, look))
    mien_look_set_key(look, NULL, NULL);
  return mien_look_to_string(look);
}

/**
 * mien_gtk_wearer_set_catalog: (set-property catalog)
 * @self: a wearer
 * @catalog: (nullable): a catalog, or `NULL` for the built-in entries alone
 *
 * Sets [property@Wearer:catalog]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_wearer_set_catalog(MienGtkWearer *self, MienCatalog *catalog)
{
  g_return_if_fail(MIEN_GTK_IS_WEARER(self));

  g_object_set(self, "catalog", catalog, NULL);
}

/**
 * mien_gtk_wearer_get_catalog: (get-property catalog)
 * @self: a wearer
 *
 * Gets [property@Wearer:catalog].
 *
 * Returns: (transfer none) (nullable): the catalog
 *
 * Since: 1.1
 */
MienCatalog *
mien_gtk_wearer_get_catalog(MienGtkWearer *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), NULL);

  return mien_look_get_catalog(mien_gtk_wearer_get_look(self));
}

/**
 * mien_gtk_wearer_set_trait:
 * @self: a wearer
 * @name: one of [func@Mien.Look.list_traits]
 * @value: (nullable): as for [method@Mien.Look.set_trait]; the empty text unsets it too
 * @error: return location for an error
 *
 * Sets any trait by its name. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_trait(MienGtkWearer *self, const char *name, const char *value, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), FALSE);

  g_autoptr(MienLook) look = copy_own_look(self);

  if (!mien_look_set_trait(look, name, null_if_empty(value), error))
    return FALSE;
  mien_gtk_wearer_wear(self, look);
  return TRUE;
}

/**
 * mien_gtk_wearer_get_trait:
 * @self: a wearer
 * @name: one of [func@Mien.Look.list_traits]
 *
 * Gets any trait by its name.
 *
 * Returns: (nullable): the value in effect, as from [method@Mien.Look.get_trait]
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_trait(MienGtkWearer *self, const char *name)
{
  g_return_val_if_fail(MIEN_GTK_IS_WEARER(self), NULL);

  return mien_look_get_trait(mien_gtk_wearer_get_look(self), name);
}
