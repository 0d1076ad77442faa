/* The traits that a look or a preset sets. Each may be left to the next in line. */
#pragma once

#include <mien/mien-catalog.h>

#include "face/color-spec.h"
#include "face/nose.h"
#include "face/shape.h"

typedef enum {
  MIEN_TRAIT_SHAPE,
  MIEN_TRAIT_COLOR,
  MIEN_TRAIT_FACE,
  MIEN_TRAIT_FACE_COLOR,
  MIEN_TRAIT_NOSE,
  MIEN_TRAIT_SERIES,
  MIEN_TRAIT_VARIANT,
  /* These are numbers. */
  MIEN_TRAIT_LINE_WEIGHT,
  MIEN_TRAIT_GRID,
  MIEN_TRAIT_COUNT,
} MienTrait;

typedef enum {
  MIEN_FACE_CUTE,
  MIEN_FACE_EYES,
  MIEN_FACE_LINE,
} MienFaceStyle;

typedef enum {
  MIEN_SERIES_VECTOR,
  MIEN_SERIES_PIXEL,
  MIEN_SERIES_KAOMOJI,
} MienSeries;

/* Those of each series in turn, its default first. */
typedef enum {
  MIEN_VARIANT_SOLID,
  MIEN_VARIANT_OUTLINE,
  MIEN_VARIANT_GLASS,
  MIEN_VARIANT_STICKER,
  MIEN_VARIANT_SOFT,
  MIEN_VARIANT_CRISP,
  MIEN_VARIANT_DOT,
  MIEN_VARIANT_BLOCK,
  MIEN_VARIANT_PLAIN,
  MIEN_VARIANT_BUBBLE,
} MienVariant;

MienSeries mien_variant_series(MienVariant variant);
MienVariant mien_series_default_variant(MienSeries series);

/* In the order of their enums. The first of each is the default. */
extern const char *const mien_face_names[];
extern const char *const mien_series_names[];
extern const char *const mien_variant_names[];

#define MIEN_NO_NOSE "none"

/* One trait's value. Its name is the canonical spelling. */
typedef struct {
  gboolean is_set;
  const char *name; /* NULL for a number */
  union {
    MienShape *shape;
    MienColorSpec *color_spec; /* in a reference-counted box */
    const MienNose *nose;      /* NULL for none */
    int index;
    double number;
  };
} MienTraitValue;

/* All zeros sets nothing. */
typedef struct {
  MienTraitValue at[MIEN_TRAIT_COUNT];
} MienTraits;

void mien_traits_clear(MienTraits *traits);
/* Takes over each trait that `other` sets. */
void mien_traits_overlay(MienTraits *traits, const MienTraits *other);

/* NULL unsets a trait. An error changes nothing. `catalog` may be NULL. */
gboolean mien_traits_set(MienTraits *traits, MienTrait trait, const char *text,
                         MienCatalog *catalog, GError **error);
gboolean mien_traits_set_line_weight(MienTraits *traits, double weight, GError **error);
gboolean mien_traits_set_grid(MienTraits *traits, double cells, GError **error);

/* Reads an object such as { "shape": "cat", "lineWeight": 1.1 }. */
void mien_traits_read(MienTraits *traits, MienJson json, MienCatalog *catalog);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienTraits, mien_traits_clear)
