#include "compose/card.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "character/character.h"
#include "compose/canvas.h"
#include "compose/describe.h"
#include "face/catalog.h"
#include "face/inks.h"
#include "formats/picture.h"
#include "text/text.h"

/* The layout at the default size, with the character on the left. */
#define STAGE_X 304.0
#define STAGE_RADIUS 232.0
#define CHARACTER_SIZE 364.0
#define TEXT_LEFT 604.0
#define TEXT_WIDTH 536.0

#define CAP_HEIGHT 0.73
#define DESCENT 0.24
/* From the name's descenders to the top of the caption. */
#define SPACE_BETWEEN 27

/* WCAG's strictest level for text. */
#define TEXT_CONTRAST 7.0
/* Under this, a body is lost on its stage. */
#define BODY_CONTRAST 1.5
#define LIGHTNESS_STEP 0.02
/* A body that is this colorful, or more, tints its card in full. */
#define FULL_CHROMA 0.12

/* These are tried in order until the text fits. The last cuts it if it must. */
typedef struct {
  double size;
  guint lines;
} TextSize;

static const TextSize NAME_SIZES[] = { { 112, 1 }, { 100, 1 }, { 88, 1 }, { 78, 1 },
                                       { 70, 1 },  { 62, 1 },  { 72, 2 }, { 64, 2 },
                                       { 56, 2 },  { 50, 2 },  { 44, 3 } };
static const TextSize CAPTION_SIZES[] = { { 36, 2 }, { 33, 3 }, { 30, 4 }, { 27, 5 } };

/* Returns the distance from the first baseline to the last. */
static double
add_fitted(MienLettering *lettering, const char *text, MienParagraph *paragraph,
           const TextSize *sizes, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    paragraph->size = sizes[i].size;
    paragraph->max_lines = sizes[i].lines;

    MienTextFit fit = mien_text_add_paragraph(NULL, text, paragraph);
    if (!fit.is_cut && !fit.splits_a_word)
      break;
  }
  return (mien_text_add_paragraph(lettering, text, paragraph).lines - 1) * paragraph->leading *
         paragraph->size;
}

/* The colors of a share card, worked out from its character's look. */

typedef struct {
  double lightness, chroma;
} Tone;

static const struct {
  Tone page_start, page_end, stage, name, caption;
} TONES[] = {
  [MIEN_THEME_LIGHT] = { { 0.91, 0.055 },
                         { 0.965, 0.02 },
                         { 0.992, 0.004 },
                         { 0.27, 0.06 },
                         { 0.42, 0.045 } },
  [MIEN_THEME_DARK] = { { 0.235, 0.055 },
                        { 0.17, 0.025 },
                        { 0.305, 0.055 },
                        { 0.97, 0.015 },
                        { 0.83, 0.04 } },
};

static MienColor
tint(MienLch body, Tone tone)
{
  return mien_color_from_lch(
      (MienLch){ tone.lightness, tone.chroma * fmin(body.chroma / FULL_CHROMA, 1), body.hue });
}

static MienColor
lay_over(MienColor color, MienColor page)
{
  MienColor seen = mien_color_mix(page, color, color.alpha);

  seen.alpha = 1;
  return seen;
}

static double
least_contrast(MienColor color, MienColor start, MienColor end)
{
  return fmin(fmin(mien_color_contrast(color, start), mien_color_contrast(color, end)),
              mien_color_contrast(color, mien_color_mix(start, end, 0.5)));
}

/* Takes a tone towards black or white for as long as it is hard to read. */
static MienColor
readable_color(const MienCardColors *colors, MienLch body, Tone tone)
{
  double step = tone.lightness < 0.5 ? -LIGHTNESS_STEP : LIGHTNESS_STEP;

  while (tone.lightness > 0 && tone.lightness < 1 &&
         least_contrast(tint(body, tone), colors->page_start, colors->page_end) < TEXT_CONTRAST)
    tone.lightness = mien_clamp(tone.lightness + step, 0, 1);
  if (tone.lightness <= 0 || tone.lightness >= 1)
    tone.chroma = 0;
  return tint(body, tone);
}

static MienTheme
theme_of_page(const MienCardColors *colors)
{
  double black = least_contrast((MienColor){ 0, 0, 0, 1 }, colors->page_start, colors->page_end);
  double white = least_contrast((MienColor){ 1, 1, 1, 1 }, colors->page_start, colors->page_end);

  return black >= white ? MIEN_THEME_LIGHT : MIEN_THEME_DARK;
}

/* A character's colors suit its theme, so the disc behind it takes the other theme only for a body
 * that would vanish: white on a light card, or black on a dark one. */
static MienColor
stage_for(MienColor body, MienTheme theme)
{
  static const Tone opposite[] = {
    [MIEN_THEME_LIGHT] = { 0.36, 0.04 }, [MIEN_THEME_DARK] = { 0.9, 0.03 }
  };
  MienColor usual = tint(mien_color_to_lch(body), TONES[theme].stage);

  return mien_color_contrast(body, usual) >= BODY_CONTRAST
             ? usual
             : tint(mien_color_to_lch(body), opposite[theme]);
}

MienCardColors
mien_card_colors_new(const MienLook *look, MienTheme theme, const MienColorSpec *background)
{
  MienColor middle = mien_inks_main_color(look, theme);
  MienLch body = mien_color_to_lch(middle);
  MienCardColors colors = { .page_start = tint(body, TONES[theme].page_start),
                            .page_end = tint(body, TONES[theme].page_end),
                            .stage = stage_for(middle, theme) };

  if (background) {
    colors.page_start = lay_over(background->in_theme[theme].start, colors.page_start);
    colors.page_end = lay_over(background->in_theme[theme].end, colors.page_end);
  }
  colors.name = readable_color(&colors, body, TONES[theme_of_page(&colors)].name);
  colors.caption = readable_color(&colors, body, TONES[theme_of_page(&colors)].caption);
  return colors;
}

/**
 * MienCard:
 *
 * A share card: one character, large, beside a name and a caption, as for the preview of a link.
 *
 * Its colors come from the character's look and theme, and its fonts from the look's catalog. Text
 * is never markup. Long text shrinks, and then ends in an ellipsis. A name that runs from right to
 * left mirrors the layout. A setter that fails leaves the card as it was.
 */
struct _MienCard {
  GObject parent_instance;
  MienCharacter *character;
  char *name, *caption; /* empty, never NULL */
  int width, height;
};

G_DEFINE_FINAL_TYPE(MienCard, mien_card, G_TYPE_OBJECT)

typedef struct {
  MienScene *scene;
  MienCardColors colors;
  MienMatrix to_scene; /* from the layout at the default size */
  MienPoint stage;
  gboolean is_mirrored;
} Painter;

static void
mien_card_finalize(GObject *object)
{
  MienCard *self = MIEN_CARD(object);

  g_object_unref(self->character);
  g_free(self->name);
  g_free(self->caption);
  G_OBJECT_CLASS(mien_card_parent_class)->finalize(object);
}

static void
mien_card_class_init(MienCardClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_card_finalize;
}

/* A binding can make a card without mien_card_new(), so it starts with a character of its own. */
static void
mien_card_init(MienCard *self)
{
  self->character = mien_character_new(NULL);
  self->name = g_strdup("");
  self->caption = g_strdup("");
  self->width = MIEN_CARD_WIDTH;
  self->height = MIEN_CARD_HEIGHT;
}

/**
 * mien_card_new:
 * @character: a character, which the card keeps a reference to
 *
 * Makes a card of 1200 by 630 pixels, with no text.
 *
 * Returns: (transfer full): the card
 */
MienCard *
mien_card_new(MienCharacter *character)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(character), NULL);

  MienCard *self = g_object_new(MIEN_TYPE_CARD, NULL);
  g_set_object(&self->character, character);
  return self;
}

/* As on a web page, a run of spaces and line breaks is one space, and none is left at an end. */
static char *
fold_spaces(const char *text)
{
  g_auto(GStrv) words = g_strsplit_set(text, " \t\n\v\f\r", -1);
  GString *folded = g_string_new(NULL);

  for (char **word = words; *word; word++) {
    if (**word && folded->len > 0)
      g_string_append_c(folded, ' ');
    g_string_append(folded, *word);
  }
  return g_string_free(folded, FALSE);
}

static gboolean
set_text(char **field, const char *what, const char *text, GError **error)
{
  if (!text)
    text = "";
  if (strlen(text) > MIEN_MAX_CARD_TEXT_BYTES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "a %s of %zu bytes is over the limit of %d", what,
                     strlen(text), MIEN_MAX_CARD_TEXT_BYTES);
  if (!g_utf8_validate(text, -1, NULL))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the %s is not valid UTF-8", what);

  g_free(*field);
  *field = fold_spaces(text);
  return TRUE;
}

/**
 * mien_card_set_name:
 * @self: a card
 * @name: (nullable): up to 4096 bytes of UTF-8, or `NULL` for none
 * @error: return location for an error
 *
 * Sets the name, which is shown in bold on up to three lines.
 *
 * Returns: whether it was taken
 */
gboolean
mien_card_set_name(MienCard *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CARD(self), FALSE);

  return set_text(&self->name, "name", name, error);
}

/**
 * mien_card_set_caption:
 * @self: a card
 * @caption: (nullable): up to 4096 bytes of UTF-8, or `NULL` for none
 * @error: return location for an error
 *
 * Sets the caption, which is wrapped under the name on up to five lines. Line breaks in it count
 * as spaces.
 *
 * Returns: whether it was taken
 */
gboolean
mien_card_set_caption(MienCard *self, const char *caption, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CARD(self), FALSE);

  return set_text(&self->caption, "caption", caption, error);
}

/**
 * mien_card_set_size:
 * @self: a card
 * @width: logical pixels, from 1 to 8192
 * @height: the same
 * @error: return location for an error
 *
 * Sets the size. The layout is scaled to fit and centered, and the page fills the rest.
 *
 * Returns: whether it was taken
 */
gboolean
mien_card_set_size(MienCard *self, int width, int height, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CARD(self), FALSE);

  if (!mien_check_side("the width", width, error) || !mien_check_side("the height", height, error))
    return FALSE;
  self->width = width;
  self->height = height;
  return TRUE;
}

static void
draw_page(const Painter *painter, const MienColorSpec *background)
{
  MienBox page = { 0, 0, mien_scene_width(painter->scene), mien_scene_height(painter->scene) };
  MienPoint direction = background ? mien_color_spec_direction(background)
                                   : mien_point(painter->is_mirrored ? -1 : 1, 0.3);
  MienPaint paint =
      mien_gradient_across(painter->colors.page_start, painter->colors.page_end, direction, page);
  MienPath *path = mien_scene_scratch(painter->scene);

  mien_path_add_box(path, page);
  mien_scene_draw(painter->scene, mien_path_view(path), &MIEN_IDENTITY, mien_style_fill(paint, 1));
}

/* A disc, with a faint halo that stops short of the text. */
static void
draw_stage(const Painter *painter)
{
  static const struct {
    double growth, opacity;
  } discs[] = { { 22, 0.36 }, { 0, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS(discs); i++) {
    MienPath *path = mien_scene_scratch(painter->scene);
    double radius = STAGE_RADIUS + discs[i].growth;

    mien_path_add_ellipse(path, painter->stage, radius, radius);
    mien_scene_draw(painter->scene, mien_path_view(path), &painter->to_scene,
                    mien_style_fill(mien_paint_flat(painter->colors.stage), discs[i].opacity));
  }
}

/* On whole device pixels, which keeps the pixel series sharp. */
static void
draw_character(const Painter *painter, MienCharacter *character, double scale)
{
  double size = fmax(round(CHARACTER_SIZE * painter->to_scene.xx * scale), 1) / scale;
  MienPoint centre = mien_matrix_apply(&painter->to_scene, painter->stage);
  MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, round((centre.x - size / 2) * scale) / scale,
                                       round((centre.y - size / 2) * scale) / scale);

  mien_scene_add_scene(
      painter->scene,
      mien_character_scene(character,
                           (MienView){ size, scale, STAGE_RADIUS * painter->to_scene.xx }),
      &matrix);
}

static void
draw_lettering(const Painter *painter, const MienLettering *lettering, double baseline,
               MienColor color)
{
  double left = painter->is_mirrored ? MIEN_CARD_WIDTH - TEXT_LEFT - TEXT_WIDTH : TEXT_LEFT;
  MienMatrix matrix = mien_matrix_then(
      mien_matrix_move(MIEN_IDENTITY, left, painter->stage.y + baseline), painter->to_scene);

  mien_lettering_draw(lettering, painter->scene, &matrix,
                      mien_style_fill(mien_paint_flat(color), 1));
}

/* The name and the caption, either of which may be empty, are centered together on the stage. */
static void
draw_text(const Painter *painter, MienCard *self)
{
  g_autoptr(MienFonts) fonts =
      mien_catalog_dup_fonts(mien_look_get_catalog(mien_character_get_look(self->character)));
  g_autoptr(MienLettering) name = mien_lettering_new();
  g_autoptr(MienLettering) caption = mien_lettering_new();
  MienParagraph paragraph = { .typeface = { fonts, TRUE },
                              .leading = 1.16,
                              .width = TEXT_WIDTH,
                              .is_flush_right = painter->is_mirrored };
  double name_baseline = 0;
  double caption_baseline = 0;
  double height = 0;

  if (*self->name) {
    height = add_fitted(name, self->name, &paragraph, NAME_SIZES, G_N_ELEMENTS(NAME_SIZES));
    name_baseline = CAP_HEIGHT * paragraph.size;
    height += name_baseline + (*self->caption ? DESCENT * paragraph.size + SPACE_BETWEEN : 0);
  }
  if (*self->caption) {
    paragraph.typeface.is_bold = FALSE;
    paragraph.leading = 1.42;

    double depth =
        add_fitted(caption, self->caption, &paragraph, CAPTION_SIZES, G_N_ELEMENTS(CAPTION_SIZES));
    caption_baseline = height + CAP_HEIGHT * paragraph.size;
    height = caption_baseline + depth;
  }
  draw_lettering(painter, name, name_baseline - height / 2, painter->colors.name);
  draw_lettering(painter, caption, caption_baseline - height / 2, painter->colors.caption);
}

/* The text is outlines, so the title is all that a screen reader gets of it. */
static char *
describe(MienCard *self)
{
  if (!*self->name && !*self->caption)
    return mien_describe_character(self->character);
  return g_strconcat(self->name, *self->name && *self->caption ? ": " : "", self->caption, NULL);
}

static Painter
painter_new(MienCard *self, MienScene *scene, double padding, const MienColorSpec *background)
{
  g_autofree char *text = g_strconcat(self->name, self->caption, NULL);
  double zoom = fmin((self->width - 2 * padding) / MIEN_CARD_WIDTH,
                     (self->height - 2 * padding) / MIEN_CARD_HEIGHT);
  Painter painter = {
    .scene = scene,
    .colors = mien_card_colors_new(mien_character_get_look(self->character),
                                   mien_character_get_theme(self->character), background),
    .to_scene = { zoom, 0, 0, zoom, (self->width - zoom * MIEN_CARD_WIDTH) / 2,
                  (self->height - zoom * MIEN_CARD_HEIGHT) / 2 },
    .is_mirrored = mien_text_is_right_to_left(text),
  };
  double x = painter.is_mirrored ? MIEN_CARD_WIDTH - STAGE_X : STAGE_X;

  painter.stage = mien_point(*text ? x : MIEN_CARD_WIDTH / 2.0, MIEN_CARD_HEIGHT / 2.0);
  return painter;
}

/**
 * mien_card_snapshot:
 * @self: a card
 * @canvas: (nullable): how to frame it, or `NULL` for the default
 * @error: return location for an error
 *
 * Takes the card, with its character's current frame, as a picture. It has the canvas's scale,
 * padding and id prefix, but its own size and shape. A background takes the place of the look's
 * tint, and the text changes color to suit it.
 *
 * Returns: (transfer full): the picture, or `NULL` if the canvas leaves no room or is over the
 * limit
 */
MienPicture *
mien_card_snapshot(MienCard *self, const MienCanvas *canvas, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CARD(self), NULL);

  g_autoptr(MienCanvas) frame = canvas ? mien_canvas_copy(canvas) : mien_canvas_new();
  const MienColorSpec *background = frame->has_background ? &frame->background : NULL;

  if (!mien_canvas_check_padding(frame, MIN(self->width, self->height), error))
    return NULL;

  MienScene *scene = mien_scene_new();
  Painter painter = painter_new(self, scene, frame->padding, background);
  mien_scene_begin_frame(scene, self->width, self->height);
  draw_page(&painter, background);
  draw_stage(&painter);
  draw_character(&painter, self->character, frame->scale);
  draw_text(&painter, self);
  mien_scene_end_frame(scene);
  return mien_picture_new(scene, frame->scale, frame->id_prefix, describe(self), error);
}
