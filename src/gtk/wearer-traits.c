/* Typed accessors for the traits that most apps set. */
#include "wearer.h"

/**
 * mien_gtk_wearer_set_preset:
 * @self: a wearer
 * @preset: (nullable): a preset, or `NULL` to unset it
 * @error: return location for an error
 *
 * Sets [property@Wearer:preset]. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_preset(MienGtkWearer *self, const char *preset, GError **error)
{
  return mien_gtk_wearer_set_trait(self, "preset", preset, error);
}

/**
 * mien_gtk_wearer_get_preset: (get-property preset)
 * @self: a wearer
 *
 * Gets [property@Wearer:preset].
 *
 * Returns: (nullable): its name, or `NULL` if there is none
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_preset(MienGtkWearer *self)
{
  return mien_gtk_wearer_get_trait(self, "preset");
}

/**
 * mien_gtk_wearer_set_shape:
 * @self: a wearer
 * @shape: (nullable): a shape, or `NULL` to unset it
 * @error: return location for an error
 *
 * Sets [property@Wearer:shape]. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_shape(MienGtkWearer *self, const char *shape, GError **error)
{
  return mien_gtk_wearer_set_trait(self, "shape", shape, error);
}

/**
 * mien_gtk_wearer_get_shape: (get-property shape)
 * @self: a wearer
 *
 * Gets [property@Wearer:shape].
 *
 * Returns: the shape in effect
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_shape(MienGtkWearer *self)
{
  return mien_gtk_wearer_get_trait(self, "shape");
}

/**
 * mien_gtk_wearer_set_color:
 * @self: a wearer
 * @color: (nullable): a color, or `NULL` to unset it
 * @error: return location for an error
 *
 * Sets [property@Wearer:color]. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_color(MienGtkWearer *self, const char *color, GError **error)
{
  return mien_gtk_wearer_set_trait(self, "color", color, error);
}

/**
 * mien_gtk_wearer_get_color: (get-property color)
 * @self: a wearer
 *
 * Gets [property@Wearer:color].
 *
 * From GTK 4.10, widgets have a `get_color` of their own, so in bindings read the property.
 *
 * Returns: the color in effect
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_color(MienGtkWearer *self)
{
  return mien_gtk_wearer_get_trait(self, "color");
}

/**
 * mien_gtk_wearer_set_face:
 * @self: a wearer
 * @face: (nullable): a face, or `NULL` to unset it
 * @error: return location for an error
 *
 * Sets [property@Wearer:face]. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_face(MienGtkWearer *self, const char *face, GError **error)
{
  return mien_gtk_wearer_set_trait(self, "face", face, error);
}

/**
 * mien_gtk_wearer_get_face: (get-property face)
 * @self: a wearer
 *
 * Gets [property@Wearer:face].
 *
 * Returns: the face in effect
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_face(MienGtkWearer *self)
{
  return mien_gtk_wearer_get_trait(self, "face");
}

/**
 * mien_gtk_wearer_set_variant:
 * @self: a wearer
 * @variant: (nullable): a variant, or `NULL` to unset it
 * @error: return location for an error
 *
 * Sets [property@Wearer:variant]. Main thread only.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_gtk_wearer_set_variant(MienGtkWearer *self, const char *variant, GError **error)
{
  return mien_gtk_wearer_set_trait(self, "variant", variant, error);
}

/**
 * mien_gtk_wearer_get_variant: (get-property variant)
 * @self: a wearer
 *
 * Gets [property@Wearer:variant].
 *
 * Returns: the variant in effect
 *
 * Since: 1.1
 */
const char *
mien_gtk_wearer_get_variant(MienGtkWearer *self)
{
  return mien_gtk_wearer_get_trait(self, "variant");
}
