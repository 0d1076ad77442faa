/* A contact sheet: square pictures of one size in a grid, with labels. */
#pragma once

#include <mien/mien-catalog.h>
#include <mien/mien-picture.h>

typedef struct MienSheet MienSheet;

/* The theme gives the colors of the labels, and of the page unless `background` is a CSS color. */
MienSheet *mien_sheet_new(guint columns, MienTheme theme, const char *background, GError **error);
void mien_sheet_free(MienSheet *sheet);

/* Sets the labels in the fonts that a catalog pins. */
void mien_sheet_use_fonts(MienSheet *sheet, MienCatalog *catalog);

/* Cells fill the grid row by row. `label` may be NULL. */
void mien_sheet_add(MienSheet *sheet, MienPicture *picture, const char *label);

MienPicture *mien_sheet_finish(const MienSheet *sheet, double scale, const char *id_prefix,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSheet, mien_sheet_free)
