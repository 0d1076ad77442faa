/* A look's traits as bodies need them. What is returned lasts as long as the look is unchanged. */
#pragma once

#include <mien/mien-look.h>

#include "face/cast.h"
#include "face/mouth.h"
#include "face/style.h"
#include "face/traits.h"

/* As mien_look_set_trait() and mien_look_get_trait(). */
gboolean mien_look_set_text(MienLook *look, MienTrait trait, const char *text, GError **error);
const char *mien_look_text(const MienLook *look, MienTrait trait);
/* What was set on the look itself, or NULL. */
const char *mien_look_own_text(const MienLook *look, MienTrait trait);
/* Sets a trait from its member of a JSON object, or unsets it if there is none. A bad value is an
 * error of that member. */
void mien_look_read_trait(MienLook *look, MienTrait trait, MienJson object);
/* Sets the traits that the object's `look` text has, if it has one. */
void mien_look_read_text(MienLook *look, MienJson object);
/* Whether the key picks a trait, unless the look or its preset has one. */
gboolean mien_look_deals(const MienLook *look, MienTrait trait);
/* The look's own value or its preset's, or NULL if neither has one. */
const MienTraitValue *mien_look_chosen(const MienLook *look, MienTrait trait);
/* The same, or else what the key picked from a cast. */
const MienTraitValue *mien_look_given(const MienLook *look, MienTrait trait);
/* The index among the trait's choices. */
int mien_look_choice(const MienLook *look, MienTrait trait);
/* Fails if a variant that was just set, which may be NULL, is not of the look's series. The look
 * would show the series' first, which is not what was asked for. */
gboolean mien_look_check_variant(const MienLook *look, const char *variant, GError **error);

MienShape *mien_look_shape(const MienLook *look);
const MienColorSpec *mien_look_color_spec(const MienLook *look);
/* The index of that among the colors that keys deal, or -1 if the look was given one. */
int mien_look_dealt_color(const MienLook *look);
/* Whether its shape is a drawing that ignores that color. One of a single color takes the look's,
 * unless that is only what the key dealt. */
gboolean mien_look_keeps_own_colors(const MienLook *look);
const MienFamily *mien_look_family(const MienLook *look);
MienActing mien_look_acting(const MienLook *look);
const MienColorSpec *mien_look_face_color_spec(const MienLook *look); /* or NULL */
const MienNose *mien_look_nose(const MienLook *look);                 /* or NULL */
const MienEyeStyle *mien_look_eye_style(const MienLook *look);
const MienLips *mien_look_rest_mouth(const MienLook *look);
const MienArt *mien_look_accessory(const MienLook *look); /* or NULL */
const MienArt *mien_look_coat(const MienLook *look);      /* or NULL */
MienVariant mien_look_variant(const MienLook *look);

/* Whether two looks are drawn the same, whatever their keys, but for an accessory's color. */
gboolean mien_look_is_twin(const MienLook *look, const MienLook *other);

/* Sets in `traits` whatever the look has from its key, its preset or itself. */
void mien_look_collect_traits(const MienLook *look, MienTraits *traits);

/* Replaces what the key picked, by indices in the pools of a cast, which may be NULL. */
void mien_look_repick(MienLook *look, MienCast *cast, guint shape, guint color);
