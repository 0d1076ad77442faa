/* What still and moving SVG files share. */
#pragma once

#include "base/digits.h"
#include "formats/picture.h"

/* A file that is being written. */
typedef struct {
  const MienPicture *picture; /* which gives its size, its title and the prefix of its ids */
  double units;               /* of the view box, to a logical pixel */
  GString *definitions;       /* NULL until there is one */
  GHashTable *defined;        /* of ids */
} MienSvg;

MienSvg mien_svg_new(const MienPicture *picture);
void mien_svg_clear(MienSvg *svg);

/* The elements of a still. Its gradients and clips go to the definitions. */
GString *mien_svg_draw_scene(MienSvg *svg, const MienScene *scene);
/* The file, round the elements of each theme. `dark` may be NULL. */
GBytes *mien_svg_finish(const MienSvg *svg, const GString *light, const GString *dark);

/* For an id or a class. */
char *mien_svg_make_name(const MienSvg *svg, guint64 hash);
/* Defines an element unless it is there, and writes a reference to it. `rest` follows its id. */
void mien_svg_write_reference(MienSvg *svg, GString *out, const char *element, const GString *rest);

void mien_svg_open_attribute(GString *out, const char *name);
void mien_svg_write_integer(GString *out, const char *name, double value);
void mien_svg_write_color(GString *out, guint32 rgba);

static inline char
mien_svg_letter(MienVerb verb)
{
  static const char letters[] = {
    [MIEN_VERB_MOVE] = 'm', [MIEN_VERB_LINE] = 'l', [MIEN_VERB_CURVE] = 'c', [MIEN_VERB_CLOSE] = 'z'
  };

  return letters[verb];
}

/* Writes a number of path data, with a space only if it needs one. Returns its end. */
static inline char *
mien_svg_format_coordinate(char *text, long value, gboolean follows_letter)
{
  *text = ' ';
  return mien_format_integer(text + (value >= 0 && !follows_letter), value);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienSvg, mien_svg_clear)
