/* The table of traits, which the command, scripts, presets, packages and the widgets all read. */
#pragma once

#include <mien/mien-look.h>

#include "face/color-spec.h"
#include "face/nose.h"
#include "face/shape.h"

/* In the order in which they are applied: a default may follow from the traits before it. A preset
 * can hold all but the first two. */
typedef enum {
  MIEN_TRAIT_KEY,
  MIEN_TRAIT_PRESET,
  MIEN_TRAIT_SHAPE,
  MIEN_TRAIT_COLOR,
  MIEN_TRAIT_FACE,
  MIEN_TRAIT_FACE_COLOR,
  MIEN_TRAIT_NOSE,
  MIEN_TRAIT_LINE_WEIGHT,
  MIEN_TRAIT_SERIES,
  MIEN_TRAIT_VARIANT,
  MIEN_TRAIT_GRID,
  MIEN_TRAIT_EYE_STYLE,
  MIEN_TRAIT_REST_MOUTH,
  MIEN_TRAIT_OUTFIT,
  MIEN_TRAIT_ACCESSORY,
  MIEN_TRAIT_COAT,
  MIEN_TRAIT_ACTING,
  MIEN_TRAIT_BADGE,
  MIEN_TRAIT_COUNT,
} MienTrait;

#define MIEN_FIRST_PRESET_TRAIT MIEN_TRAIT_SHAPE

/* How a value is written in JSON. As text, numbers have commas between them. */
typedef enum {
  MIEN_VALUE_TEXT,
  MIEN_VALUE_SWITCH, /* true or false, and on the command line a flag */
  MIEN_VALUE_NUMBER,
  MIEN_VALUE_PAIR,
  MIEN_VALUE_MOUTH, /* a text, or six numbers */
  MIEN_VALUE_OBJECT,
  MIEN_VALUE_LIST, /* of strings; as text, it stays JSON */
} MienValueType;

/* How users know a trait or a setting. */
typedef struct {
  const char *name; /* of its option and its property */
  const char *key;  /* in JSON */
  MienValueType type;
  const char *placeholder, *help;
} MienOption;

/* Immutable, and in a reference-counted box. */
typedef struct {
  char *text; /* the canonical spelling */
  double number;
  int index; /* among the trait's choices */
  MienShape *shape;
  MienColorSpec *color;
  gconstpointer entry; /* of the trait's table or a catalog, or NULL for none */
} MienTraitValue;

/* When a key picks a trait. */
typedef enum {
  MIEN_DEALT_NEVER,
  MIEN_DEALT_ALWAYS,
  MIEN_DEALT_IN_OUTFIT,
} MienDealt;

/* The bodies that a trait shows on. */
typedef enum {
  MIEN_SCOPE_FACES, /* those that wear a look's face */
  MIEN_SCOPE_MARKS,
  MIEN_SCOPE_ALL, /* through the overlay */
} MienTraitScope;

typedef struct MienTraitInfo MienTraitInfo;
struct MienTraitInfo {
  MienOption option;
  gboolean (*parse)(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
                    MienTraitValue *value, GError **error);
  const char *const *choices; /* if it has a fixed few, of which the first is the default */
  MienTable *table;           /* if it names an entry */
  const char *fallback;       /* the default of any other, or NULL */
  gboolean may_be_none;
  MienKind kind; /* under which a catalog lists its choices or its table, if it does */
  MienDealt dealt;
  MienTraitScope scope;
};

extern const MienTraitInfo mien_traits[MIEN_TRAIT_COUNT];

typedef enum {
  MIEN_ACTING_FULL,
  MIEN_ACTING_QUIET, /* with no hands or props */
} MienActing;

typedef enum {
  MIEN_BADGE_AUTO,
  MIEN_BADGE_ALWAYS,
  MIEN_BADGE_NEVER,
} MienBadgeMode;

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

/* In the order of their enums. */
extern const char *const mien_acting_names[];
extern const char *const mien_series_names[];
extern const char *const mien_variant_names[];

#define MIEN_NONE "none"

/* The traits that a look or a preset sets. NULL leaves one to the next in line. */
typedef struct {
  MienTraitValue *at[MIEN_TRAIT_COUNT];
} MienTraits;

void mien_traits_clear(MienTraits *traits);
/* Takes over each trait that `other` sets. */
void mien_traits_overlay(MienTraits *traits, const MienTraits *other);
/* NULL unsets a trait. An error changes nothing. `catalog` may be NULL. */
gboolean mien_traits_set(MienTraits *traits, MienTrait trait, const char *text,
                         MienCatalog *catalog, GError **error);
/* The JSON keys of all traits, and then that of a look's text. */
#define MIEN_LOOK_TEXT_KEY "look"
const char *const *mien_trait_keys(void);

/* The text of a JSON value, or NULL if it is absent. One of the wrong type is an error. */
char *mien_option_read(const MienOption *option, MienJson json);
/* The JSON value of a trait's canonical text. */
struct cJSON *mien_option_write(const MienOption *option, const char *text);
gboolean mien_option_parse_number(const MienOption *option, const char *text, double *number,
                                  GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienTraits, mien_traits_clear)
