#include "compose/card-text.h"

#define CAP_HEIGHT 0.73
#define DESCENT 0.24
/* From the name's descenders to the top of the caption. */
#define SPACE_BETWEEN 27

/* A way to set a text. Each list ends with the one that takes whatever is left, by cutting it. */
typedef struct {
  double size;
  guint lines;
} Setting;

static const Setting NAME_SETTINGS[] = { { 112, 1 }, { 100, 1 }, { 88, 1 }, { 78, 1 },
                                         { 70, 1 },  { 62, 1 },  { 72, 2 }, { 64, 2 },
                                         { 56, 2 },  { 50, 2 },  { 44, 3 } };
static const Setting CAPTION_SETTINGS[] = { { 36, 2 }, { 33, 3 }, { 30, 4 }, { 27, 5 } };

/* Returns the distance from the first baseline to the last. */
static double
add_fitted(MienLettering *lettering, const char *text, MienParagraph *paragraph,
           const Setting *settings, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    paragraph->size = settings[i].size;
    paragraph->max_lines = settings[i].lines;

    MienTextFit fit = mien_text_add_paragraph(NULL, text, paragraph);
    if (!fit.is_cut && !fit.splits_a_word)
      break;
  }
  return (mien_text_add_paragraph(lettering, text, paragraph).lines - 1) * paragraph->leading *
         paragraph->size;
}

MienCardBaselines
mien_card_text_set(const MienCardText *text, MienLettering *name, MienLettering *caption)
{
  MienParagraph paragraph = { .typeface = { text->fonts, TRUE },
                              .leading = 1.16,
                              .width = text->width,
                              .is_flush_right = text->is_flush_right };
  MienCardBaselines below_top = { 0 };
  double height = 0;

  if (*text->name) {
    height = add_fitted(name, text->name, &paragraph, NAME_SETTINGS, G_N_ELEMENTS(NAME_SETTINGS));
    below_top.name = CAP_HEIGHT * paragraph.size;
    height += CAP_HEIGHT * paragraph.size +
              (*text->caption ? DESCENT * paragraph.size + SPACE_BETWEEN : 0);
  }
  if (*text->caption) {
    paragraph.typeface.is_bold = FALSE;
    paragraph.leading = 1.42;

    double depth = add_fitted(caption, text->caption, &paragraph, CAPTION_SETTINGS,
                              G_N_ELEMENTS(CAPTION_SETTINGS));
    below_top.caption = height + CAP_HEIGHT * paragraph.size;
    height += CAP_HEIGHT * paragraph.size + depth;
  }
  return (MienCardBaselines){ below_top.name - height / 2, below_top.caption - height / 2 };
}
