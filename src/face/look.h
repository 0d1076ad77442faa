/* A look's traits as bodies need them. What is returned lasts as long as the look is unchanged. */
#pragma once

#include <mien/mien-look.h>

#include "face/traits.h"

MienShape *mien_look_shape(const MienLook *look);
const MienColorSpec *mien_look_color_spec(const MienLook *look);
MienFaceStyle mien_look_face(const MienLook *look);
const MienColorSpec *mien_look_face_color_spec(const MienLook *look); /* or NULL */
const MienNose *mien_look_nose(const MienLook *look);                 /* or NULL */
MienVariant mien_look_variant(const MienLook *look);

/* Whether two looks are drawn the same, whatever their keys. */
gboolean mien_look_is_twin(const MienLook *look, const MienLook *other);

/* Sets in `traits` whatever the look has from its key, its preset or itself. */
void mien_look_collect_traits(const MienLook *look, MienTraits *traits);

/* Replaces what the key picked, by indices in the pools. */
void mien_look_repick(MienLook *look, guint shape, guint color);
