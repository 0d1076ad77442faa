/* A user's shapes and colors, as the pools that keys pick from. Immutable. */
#pragma once

#include <mien/mien-findings.h>

#include "face/key.h"
#include "face/traits.h"

typedef struct {
  MienTraits traits; /* the one shape or color */
  char *id;          /* the same bytes for any spelling */
  guint32 hash;
  gboolean is_from_file;
} MienCastEntry;

typedef struct {
  GArray *entries; /* in the order of their ids; empty where the built-in pool stays */
  char **names;    /* in the order of the file */
} MienPool;

typedef struct {
  MienPool shapes, colors;
  char *location; /* a path, a resource's URI, or NULL */
} MienCast;

MienCast *mien_cast_ref(MienCast *cast);
void mien_cast_unref(MienCast *cast);

/* In these three, the cast may be NULL. Where it has no pool for a trait, the built-in one counts.
 */
MienPicks mien_cast_picks(const MienCast *cast, const char *key);
/* For the shape or the color. */
guint mien_cast_count(const MienCast *cast, MienTrait trait);
const char *mien_cast_name(const MienCast *cast, MienTrait trait, guint index);

/* The entry that was picked, or NULL if there is no cast or it has no pool for the trait. */
const MienTraits *mien_cast_picked(const MienCast *cast, MienTrait trait, MienPicks picks);

/* Gives a shape file's JSON. The command has one that takes SVG too. */
typedef GBytes *(*MienShapeConverter)(GBytes *bytes, const char *path, MienFindings *findings,
                                      GError **error);
/* The findings are for the converter. Both may be NULL. */
gboolean mien_catalog_load_cast_with(MienCatalog *self, const char *path,
                                     MienShapeConverter convert, MienFindings *findings,
                                     GError **error);
/* From a value of the property `cast`. */
gboolean mien_catalog_load_cast_at(MienCatalog *self, const char *location, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienCast, mien_cast_unref)
