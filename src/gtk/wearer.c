#include "wearer.h"

/**
 * MienGtkWearer:
 *
 * Anything that has a [struct@Mien.Look], with each of its traits as a property.
 *
 * A trait that is set beats the preset's, which beats the key's, in whatever order they are set.
 * Reading one gives the winner, and `NULL` unsets it. A property cannot fail, so a bad name is a
 * warning and changes nothing; for names from outside the program, use the setters of the look.
 *
 * Only Mien's own types implement it, and they are for the main thread only.
 */
G_DEFINE_INTERFACE(MienGtkWearer, mien_gtk_wearer, G_TYPE_OBJECT)

/* After these comes a property for each of the look's other traits: a boolean for a switch, and
 * otherwise its text. */
enum {
  PROP_CATALOG,
  PROP_LOOK,
  PROP_LINE_WEIGHT,
  PROP_GRID,
  FIRST_TEXT_PROPERTY,
};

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
   */
  properties[PROP_CATALOG] = g_param_spec_object("catalog", NULL, NULL, MIEN_TYPE_CATALOG, early);

  /**
   * MienGtkWearer:look:
   *
   * The key, the preset and all the traits, as one value.
   */
  properties[PROP_LOOK] = g_param_spec_boxed("look", NULL, NULL, MIEN_TYPE_LOOK, early);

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
   * The style of the face: `cute`, `eyes` or `line`.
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

/* One setting can change many properties: a key picks several. */
void
mien_gtk_wearer_notify_changes(MienGtkWearer *self, const MienLook *before)
{
  GObject *object = G_OBJECT(self);

  g_object_freeze_notify(object);
  for (guint property = 0; property < property_count; property++) {
    if (looks_differ_in(property, before, mien_gtk_wearer_get_look(self))) {
      g_object_notify_by_pspec(object, properties[property]);
      g_object_notify_by_pspec(object, properties[PROP_LOOK]);
    }
  }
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
  MIEN_GTK_WEARER_GET_IFACE(wearer)->wear(wearer, look);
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

static MienLook *
copy_own_look(MienGtkWearer *self)
{
  const MienGtkWearerInterface *iface = MIEN_GTK_WEARER_GET_IFACE(self);

  return mien_look_copy(iface->get_own_look ? iface->get_own_look(self) : iface->get_look(self));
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
    return mien_look_set_trait(look, properties[property]->name, g_value_get_string(value), error);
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
  else if (set_part(look, property, value, &error))
    MIEN_GTK_WEARER_GET_IFACE(self)->wear(self, look);
  else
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
  MIEN_GTK_WEARER_GET_IFACE(self)->wear(self, copy);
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
  MIEN_GTK_WEARER_GET_IFACE(self)->wear(self, look);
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
