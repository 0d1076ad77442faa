/* Which body a character has, and what only a model's has to offer. */
#include "character/character-private.h"

#include "overlay/overlay.h"
#include "package/package.h"

MienBody *
mien_character_make_body(MienCharacter *self)
{
  const MienPackage *package = self->embodiment;

  MienBody *body = package ? package->kind->instantiate(
                                 package->asset ? package->asset->data : NULL, package->display)
                           : mien_mark_kind.instantiate(NULL, (MienDisplay){ .scale = 1 });

  if (!self->overlay)
    self->overlay = mien_overlay_new();
  mien_overlay_attach(self->overlay, body);
  return body;
}

void
mien_character_embody(MienCharacter *self, MienPackage *package)
{
  MienPackage *embodiment = package && package->kind != &mien_mark_kind ? package : NULL;

  if (embodiment == self->embodiment)
    return;

  /* The old body may use its package's data until it is replaced. */
  G_GNUC_UNUSED g_autoptr(MienPackage) old = self->embodiment;
  self->embodiment = embodiment ? mien_package_ref(embodiment) : NULL;
  self->is_dirty = TRUE;
  if (self->director)
    mien_director_set_body(self->director, mien_character_make_body(self));
}

MienPackage *
mien_character_embodiment(MienCharacter *self)
{
  return self->embodiment;
}

void
mien_character_take_package(MienCharacter *self, MienPackage *package)
{
  /* First, so that a new body starts in its own expressions. */
  mien_character_take_wardrobe(self, package ? package->wardrobe : NULL);
  mien_character_embody(self, package);
  g_set_object(&self->direction.package_catalog, (package ? package->catalog : NULL));
  mien_character_unset_parameter(self, NULL);
  mien_character_unset_parts(self);
  mien_character_equip(self, package ? package->profile : NULL,
                       package ? package->clip_library : NULL);
  mien_character_redirect(self);
}

/**
 * mien_character_set_package:
 * @self: a character
 * @package: (nullable): a package, or `NULL` for the default mark
 * @error: where to put an error
 *
 * Gives a character the look, clips, expressions and bindings of a package. It keeps its state, its
 * emotion and [property@Character:wear]. An avatar of a type that cannot be shown is an error,
 * which changes nothing.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_character_set_package(MienCharacter *self, MienPackage *package, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  g_autoptr(MienPackage) old = self->package;

  self->package = package ? mien_package_ref(package) : NULL;
  mien_character_take_package(self, package);
  if (package != old)
    g_object_notify(G_OBJECT(self), "package");
  mien_character_set_look(self, package ? package->look : NULL);
  mien_character_announce(self, NULL);
  return TRUE;
}

/**
 * mien_character_get_package: (get-property package)
 * @self: a character
 *
 * Gets [property@Character:package].
 *
 * Returns: (transfer none) (nullable): the package, or `NULL` if there is none
 *
 * Since: 1.1
 */
MienPackage *
mien_character_get_package(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->package;
}

/**
 * mien_character_set_framing: (set-property framing)
 * @self: a character
 * @framing: how much of a model shows
 *
 * Sets [property@Character:framing].
 */
void
mien_character_set_framing(MienCharacter *self, MienFraming framing)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(framing <= MIEN_FRAMING_WHOLE);

  if (self->direction.settings.framing == framing)
    return;

  MIEN_CHANGE(self);
  self->direction.settings.framing = framing;
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), "framing");
}

/**
 * mien_character_get_framing: (get-property framing)
 * @self: a character
 *
 * Gets [property@Character:framing].
 *
 * Returns: how much of a model shows
 */
MienFraming
mien_character_get_framing(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_FRAMING_AUTO);

  return self->direction.settings.framing;
}

/**
 * mien_character_hit_test:
 * @self: a character
 * @x: a point's distance from the left of the square that the character is drawn in
 * @y: its distance from the top
 * @size: the side of that square
 *
 * Tells which of a Live2D model's hit areas a point is in, in the current frame.
 *
 * Returns: (nullable): the first such area's name, such as `Head`, or `NULL` if there is none
 */
const char *
mien_character_hit_test(MienCharacter *self, double x, double y, double size)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  MienMixer *mixer = mien_character_mixer(self);
  const MienBody *body = mien_mixer_body(mixer);

  if (!body->klass->hit_test || !(x >= 0 && x <= size && y >= 0 && y <= size && size < G_MAXFLOAT))
    return NULL;

  MienView view = { size, 1, 0 };
  MienMoment moment = mien_mixer_moment(mixer);
  return body->klass->hit_test(body, mien_mixer_values(mixer), view,
                               mien_overlay_point_to_body(body, &moment, view, mien_point(x, y)));
}
