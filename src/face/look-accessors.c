/* The public getters and setters of a look's traits, by name and by type. */
#include "face/look.h"

#include "base/error.h"
#include "base/name.h"

/**
 * mien_look_list_traits:
 *
 * Lists the names of a look's traits, such as `shape` and `line-weight`. The key and the preset,
 * which the others build on, come first.
 *
 * Returns: (transfer none) (array zero-terminated=1): the names
 *
 * Since: 1.1
 */
const char *const *
mien_look_list_traits(void)
{
  static const char *names[MIEN_TRAIT_COUNT + 1];
  static gsize is_listed;

  if (g_once_init_enter(&is_listed)) {
    for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
      names[trait] = mien_traits[trait].option.name;
    g_once_init_leave(&is_listed, TRUE);
  }
  return names;
}

/**
 * mien_look_set_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 * @value: (nullable): as the command's option takes it, or `NULL` to unset the trait
 * @error: return location for an error
 *
 * Sets any trait by its name. A switch, such as `outfit`, is `true` or `false`, and off by default.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_look_set_trait(MienLook *self, const char *name, const char *value, GError **error)
{
  g_return_val_if_fail(name != NULL, FALSE);

  int trait = mien_name_find(mien_look_list_traits(), name, "trait", error);

  return trait >= 0 && mien_look_set_text(self, (MienTrait)trait, value, error);
}

/**
 * mien_look_get_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 *
 * Gets any trait by its name, whichever of the look, its preset and its key gives it.
 *
 * Returns: (nullable): its canonical text, or `NULL` if it has no value or there is no such trait
 *
 * Since: 1.1
 */
const char *
mien_look_get_trait(const MienLook *self, const char *name)
{
  g_return_val_if_fail(name != NULL, NULL);

  int trait = mien_name_index(mien_look_list_traits(), name);

  return trait >= 0 ? mien_look_text(self, (MienTrait)trait) : NULL;
}

/**
 * mien_look_shows_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 *
 * Tells whether the look's face has a use for a trait, so that an editor can leave out `nose`,
 * `rest-mouth`, `eye-style` or `face-color`. Every other trait counts as shown.
 *
 * Returns: `FALSE` if the face lacks that part, or there is no such trait
 *
 * Since: 1.1
 */
gboolean
mien_look_shows_trait(const MienLook *self, const char *name)
{
  g_return_val_if_fail(self != NULL && name != NULL, FALSE);

  const MienFamily *family = mien_look_family(self);
  int trait = mien_name_index(mien_look_list_traits(), name);

  switch (trait) {
  case MIEN_TRAIT_NOSE:
    return family->presence * family->has.nose > 0;
  case MIEN_TRAIT_REST_MOUTH:
    return family->presence * family->has.mouth > 0;
  case MIEN_TRAIT_EYE_STYLE:
  case MIEN_TRAIT_FACE_COLOR:
    return family->presence > 0;
  default:
    return trait >= 0;
  }
}

static double
number_of(const MienLook *look, MienTrait trait)
{
  const MienTraitValue *value = mien_look_chosen(look, trait);

  return value ? value->number : (double)g_ascii_strtoll(mien_traits[trait].fallback, NULL, 10);
}

static gboolean
set_number(MienLook *look, MienTrait trait, double number, GError **error)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return mien_look_set_text(look, trait, g_ascii_dtostr(text, sizeof text, number), error);
}

/**
 * mien_look_set_shape:
 * @self: a look
 * @name: (nullable): a built-in shape, or one from the look's catalog
 * @error: return location for an error
 *
 * Sets the shape of the body.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_shape(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_SHAPE, name, error);
}

/**
 * mien_look_get_shape:
 * @self: a look
 *
 * Gets the shape.
 *
 * Returns: its name
 */
const char *
mien_look_get_shape(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_SHAPE);
}

/**
 * mien_look_set_color:
 * @self: a look
 * @color: (nullable): a palette name, a CSS color, or a gradient of two
 * @error: return location for an error
 *
 * Sets the color of the body. Palette names come before those of CSS. A gradient is `A,B` from
 * top to bottom, or `linear-gradient(135deg, A, B)`.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_color(MienLook *self, const char *color, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_COLOR, color, error);
}

/**
 * mien_look_get_color:
 * @self: a look
 *
 * Gets the color.
 *
 * Returns: a palette name, a hex color, or a `linear-gradient()` of two
 */
const char *
mien_look_get_color(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_COLOR);
}

/**
 * mien_look_set_face:
 * @self: a look
 * @name: (nullable): a family, such as `cute`, `eyes` or `line`, or `none` for no face
 * @error: return location for an error
 *
 * Sets the style of the face.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_face(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_FACE, name, error);
}

/**
 * mien_look_get_face:
 * @self: a look
 *
 * Gets the face.
 *
 * Returns: its name
 */
const char *
mien_look_get_face(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_FACE);
}

/**
 * mien_look_get_face_area:
 * @self: a look
 * @in_picture: (out caller-allocates) (optional): the area, as shares of the picture's side
 * @in_file: (out caller-allocates) (optional): the same, in the units of the shape's file
 *
 * Gets the area that the face has on the look's shape, in a large, idle mark with no accessory or
 * dial. Its center is what `face` sets in a shape file, so an editor can map a pointer to that.
 *
 * Since: 1.1
 */
void
mien_look_get_face_area(const MienLook *self, cairo_rectangle_t *in_picture,
                        cairo_rectangle_t *in_file)
{
  g_return_if_fail(self != NULL);

  const MienShape *shape = mien_look_shape(self);
  const MienMatrix *to_box = &shape->to_box;
  double half_width = fmax(3.5, shape->fit.eye_x + 1.6) * shape->seat.eye_radius;
  double half_height = fmax(2.7, shape->fit.mouth_y + 0.8) * shape->seat.eye_radius;
  cairo_rectangle_t area = { shape->seat.centre.x - half_width, shape->seat.centre.y - half_height,
                             2 * half_width, 2 * half_height };

  if (in_picture)
    *in_picture = (cairo_rectangle_t){ area.x / MIEN_BOX, area.y / MIEN_BOX, area.width / MIEN_BOX,
                                       area.height / MIEN_BOX };
  if (in_file)
    *in_file =
        (cairo_rectangle_t){ (area.x - to_box->x0) / to_box->xx, (area.y - to_box->y0) / to_box->yy,
                             area.width / to_box->xx, area.height / to_box->yy };
}

/**
 * mien_look_set_face_color:
 * @self: a look
 * @color: (nullable): a CSS color
 * @error: return location for an error
 *
 * Paints the face in one color. Unset, it is white or dark by contrast, a hole, or the ink,
 * as the face and the variant have it.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_face_color(MienLook *self, const char *color, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_FACE_COLOR, color, error);
}

/**
 * mien_look_get_face_color:
 * @self: a look
 *
 * Gets the face color.
 *
 * Returns: (nullable): a hex color, or `NULL` if it is automatic
 */
const char *
mien_look_get_face_color(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_FACE_COLOR);
}

/**
 * mien_look_set_nose:
 * @self: a look
 * @name: (nullable): a nose, or `none`
 * @error: return location for an error
 *
 * Sets the nose, which only the `line` face shows.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_nose(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_NOSE, name, error);
}

/**
 * mien_look_get_nose:
 * @self: a look
 *
 * Gets the nose.
 *
 * Returns: its name, or `none`
 */
const char *
mien_look_get_nose(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_NOSE);
}

/**
 * mien_look_set_series:
 * @self: a look
 * @name: (nullable): `vector`, `pixel` or `kaomoji`
 * @error: return location for an error
 *
 * Sets the way in which the character is drawn. Unset, it is the series of the variant.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_series(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_SERIES, name, error);
}

/**
 * mien_look_get_series:
 * @self: a look
 *
 * Gets the series.
 *
 * Returns: its name
 */
const char *
mien_look_get_series(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_SERIES);
}

/**
 * mien_look_set_variant:
 * @self: a look
 * @name: (nullable): a variant of any series
 * @error: return location for an error
 *
 * Sets the finish: `solid`, `outline`, `glass`, `sticker` or `soft` in the vector series; `crisp`,
 * `dot` or `block` in the pixel series; `plain` or `bubble` for kaomoji. While the series is set
 * to another, that one shows its first.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_variant(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_VARIANT, name, error);
}

/**
 * mien_look_get_variant:
 * @self: a look
 *
 * Gets the variant.
 *
 * Returns: its name
 */
const char *
mien_look_get_variant(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_VARIANT);
}

/**
 * mien_look_set_line_weight:
 * @self: a look
 * @weight: a finite number, which is clamped to 0.8–1.25
 * @error: return location for an error
 *
 * Sets how thick the pen of the `line` face is. The default is 1.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_line_weight(MienLook *self, double weight, GError **error)
{
  return mien_check_finite("the line weight", weight, error) &&
         set_number(self, MIEN_TRAIT_LINE_WEIGHT, weight, error);
}

/**
 * mien_look_unset_line_weight:
 * @self: a look
 *
 * Leaves the line weight to the preset.
 */
void
mien_look_unset_line_weight(MienLook *self)
{
  mien_look_set_text(self, MIEN_TRAIT_LINE_WEIGHT, NULL, NULL);
}

/**
 * mien_look_get_line_weight:
 * @self: a look
 *
 * Gets the line weight.
 *
 * Returns: the weight, from 0.8 to 1.25
 */
double
mien_look_get_line_weight(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, 1);

  return number_of(self, MIEN_TRAIT_LINE_WEIGHT);
}

/**
 * mien_look_set_grid:
 * @self: a look
 * @cells: from 8 to 64, or 0 to unset it
 * @error: return location for an error
 *
 * Sets how many cells the pixel series has across. The default is 24.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_grid(MienLook *self, int cells, GError **error)
{
  return cells == 0 ? mien_look_set_text(self, MIEN_TRAIT_GRID, NULL, error)
                    : set_number(self, MIEN_TRAIT_GRID, cells, error);
}

/**
 * mien_look_get_grid:
 * @self: a look
 *
 * Gets how many cells the pixel series has across.
 *
 * Returns: the cells, from 8 to 64
 */
int
mien_look_get_grid(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return (int)number_of(self, MIEN_TRAIT_GRID);
}
