/* A lasting change to some parameters. Immutable, and shared. */
#pragma once

#include <glib.h>

typedef enum {
  MIEN_BLEND_ADD,
  MIEN_BLEND_MULTIPLY,
  MIEN_BLEND_OVERWRITE,
} MienBlend;

typedef struct {
  char *id;
  MienBlend blend;
  double value;
} MienModifier;

typedef struct {
  double fade_in, fade_out; /* in seconds */
  GArray *modifiers;        /* in the order that they apply */
  const char *flaw;         /* static: a warning about something that was guessed, or NULL */
  gboolean is_generic;      /* made for any body, as the built-in ones are */
} MienExpression;

/* Reads an .exp3.json or an .exp.json file, told apart by their keys. */
MienExpression *mien_expression_read(GBytes *bytes, const char *source, GError **error);
MienExpression *mien_expression_ref(MienExpression *expression);
void mien_expression_unref(MienExpression *expression);

double mien_modifier_apply(const MienModifier *modifier, double value, double weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienExpression, mien_expression_unref)
