/* A Python literal, or JSON, as a tree that remembers its lines. Nothing is ever evaluated. */
#pragma once

#include <glib.h>

typedef enum {
  MIEN_LITERAL_NONE,
  MIEN_LITERAL_BOOLEAN,
  MIEN_LITERAL_NUMBER, /* which need not be finite */
  MIEN_LITERAL_STRING,
  MIEN_LITERAL_LIST, /* or a tuple */
  MIEN_LITERAL_DICT,
} MienLiteralKind;

typedef struct MienLiteral MienLiteral;

struct MienLiteral {
  MienLiteralKind kind;
  guint line;
  char *key; /* in a dict */
  double number;
  char *text;
  MienLiteral *first, *next;
};

/* Reads `SPEC = {…}`, or JSON if the text starts with the dict itself. */
MienLiteral *mien_literal_parse(GBytes *bytes, const char *source, GError **error);
void mien_literal_free(MienLiteral *literal);

/* As in Python, the last of equal keys counts. NULL for None, or if `dict` is not one. */
const MienLiteral *mien_literal_get(const MienLiteral *dict, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienLiteral, mien_literal_free)
