#include "face/inks.h"

#include "face/key.h"
#include "face/outfit.h"

/* What WCAG asks of graphics. */
#define ENOUGH_CONTRAST 3.0
/* What it asks of text. */
#define HIGH_CONTRAST 4.5
/* Enough to see a line by, and little enough to leave yellow as it is. */
#define FAINT_CONTRAST 1.5
/* Under this, the edge of a drawing is lost in the page. */
#define LOST_CONTRAST 1.22
#define LOST_IN_THE_DARK 1.5

static const MienColor WHITE = MIEN_COLOR_HEX(0xffffff);
static const MienColor DARK = MIEN_COLOR_HEX(0x24252b);
static const MienColor PROPS[][2] = {
  [MIEN_THEME_LIGHT] = { MIEN_COLOR_HEX(0x333a52), MIEN_COLOR_HEX(0x6f7899) },
  [MIEN_THEME_DARK] = { MIEN_COLOR_HEX(0xe4e8f0), MIEN_COLOR_HEX(0x98a1b8) },
};
static const MienColor LEAF = MIEN_COLOR_HEX(0x7ccb5c);

static double
contrast_with_body(const MienInks *inks, MienColor color)
{
  return fmin(mien_color_contrast(color, inks->body_start),
              mien_color_contrast(color, inks->body_end));
}

/* White is the family's look, so it stays for as long as it can be read. */
static MienColor
face_on_body(const MienInks *inks)
{
  double white = contrast_with_body(inks, WHITE);

  return white >= ENOUGH_CONTRAST || white >= contrast_with_body(inks, DARK) ? WHITE : DARK;
}

static MienColor
shade(MienLch body, double lightness, double chroma_share)
{
  return mien_color_from_lch((MienLch){ lightness, body.chroma * chroma_share, body.hue });
}

/* Shadows lean towards violet and lights towards yellow, or both look dirty. */
static MienColor
relight(MienLch body, double lightness, double chroma)
{
  double goal = lightness < body.lightness ? 290 : 100;
  double most_turn =
      fmin(fabs(lightness - body.lightness) * (body.lightness > 0.75 ? 200 : 100), 28);
  double turn = mien_clamp(remainder(goal - body.hue, 360), -most_turn, most_turn);

  /* From yellow, the way to violet that stays warm is through orange. */
  if (goal > 180 && body.hue > 60 && body.hue < 115)
    turn = -most_turn;
  return mien_color_from_lch((MienLch){ mien_clamp(lightness, 0, 1), chroma, body.hue + turn });
}

/* Opaque, since pink mixed with green or cyan is grey. It is lighter than the body, or on a pale
 * one deeper. */
static MienColor
blush_on(MienLch body)
{
  if (body.lightness > 0.78)
    return mien_color_from_lch((MienLch){ fmin(body.lightness - 0.11, 0.82), 0.12, 12 });
  return mien_color_from_lch((MienLch){ mien_clamp(body.lightness + 0.19, 0.76, 0.86), 0.11, 12 });
}

static MienColor
shade_of(MienLch body)
{
  double light = body.lightness;

  return relight(body, light < 0.42 ? light + 0.08 : light - 0.065, 1.06 * body.chroma);
}

static MienColor
lit_of(MienLch body)
{
  double light = body.lightness;

  return relight(body, light > 0.88 ? light - 0.1 : light + 0.09, body.chroma);
}

static void
mix_tones(MienInks *inks, MienTheme theme)
{
  MienLch body = mien_color_to_lch(mien_inks_body(inks));
  double light = body.lightness;
  double darker = light - (theme == MIEN_THEME_DARK ? 0.15 : 0.19);

  /* At either end of the scale there is no room, and a tone goes the other way. */
  inks->inner = light > 0.85 ? shade(body, light - 0.13, 1) : shade(body, (light + 1.02) / 2, 0.62);
  inks->hair = relight(body,
                       light < 0.42   ? light + 0.17
                       : light > 0.85 ? light - 0.3
                                      : darker,
                       0.92 * body.chroma);
  inks->shade = shade_of(body);
  inks->lit = lit_of(body);
  inks->deep = relight(body, 0.24, fmin(body.chroma / 2, 0.07));
  inks->prop = PROPS[theme][0];
  inks->prop_detail = PROPS[theme][1];
  /* On a body as dark or as pale as they are, props would be lost. */
  if (contrast_with_body(inks, inks->prop) < 1.4) {
    inks->prop = PROPS[theme][1];
    inks->prop_detail = PROPS[!theme][0];
  }
  inks->leaf = LEAF;
  inks->blush = blush_on(body);
  inks->face = face_on_body(inks);
}

static MienColor
page_of(MienTheme theme)
{
  return theme == MIEN_THEME_DARK ? DARK : WHITE;
}

static MienColor
stand_out(MienColor color, MienTheme theme, double contrast)
{
  MienLch lch = mien_color_to_lch(color);
  double alpha = color.alpha;

  while (mien_color_contrast(color, page_of(theme)) < contrast) {
    color = relight(lch, lch.lightness + (theme == MIEN_THEME_DARK ? 0.01 : -0.01), lch.chroma);
    lch = mien_color_to_lch(color);
  }
  color.alpha = alpha;
  return color;
}

static void
finish_as_line_art(MienInks *inks, MienTheme theme, gboolean is_glass)
{
  MienColor body = mien_inks_body(inks);
  MienLch lch = mien_color_to_lch(body);
  double away_from_page = theme == MIEN_THEME_DARK ? 0.12 : -0.1;

  /* A line in the page's own color would leave a face with no body. */
  inks->body_start = stand_out(inks->body_start, theme, FAINT_CONTRAST);
  inks->body_end = stand_out(inks->body_end, theme, FAINT_CONTRAST);
  inks->line_art = 1;
  inks->holes = 0;
  inks->fill = is_glass ? 0.44 : 0;
  inks->sheen = is_glass;
  inks->rim = is_glass ? 2.2 : 3.7;
  inks->blush = blush_on((MienLch){ .lightness = theme == MIEN_THEME_DARK ? 0 : 0.95 });
  /* The tint behind the face takes some of the ink's contrast, and this gives it back. */
  inks->face = is_glass ? shade(lch, mien_clamp(lch.lightness + away_from_page, 0, 1), 1) : body;
  inks->face = stand_out(inks->face, theme, ENOUGH_CONTRAST);
}

/* Lines and text in a drawing's color. Black or white that the page hides changes sides, as a
 * brand's own guide would have it, and a yellow stays yellow. */
static MienColor
line_in(MienColor color, MienTheme theme)
{
  if (mien_color_to_lch(color).chroma < 0.03 &&
      mien_color_contrast(color, page_of(theme)) < FAINT_CONTRAST)
    return PROPS[theme][0];
  return stand_out(color, theme, theme == MIEN_THEME_DARK ? ENOUGH_CONTRAST : FAINT_CONTRAST);
}

/* The colors that a swatch has in these inks. */
static MienSwatch
resolve(const MienInks *inks, MienSwatch swatch, gboolean is_recolored)
{
  MienColor color = mien_inks_tone(inks, swatch.tone);

  if (swatch.has_colors && !is_recolored)
    return swatch;
  if (swatch.has_colors || swatch.tone == MIEN_TONE_BODY)
    return (MienSwatch){ TRUE, 0, inks->body_start, mien_inks_body(inks), inks->body_end };
  return (MienSwatch){ TRUE, 0, color, color, color };
}

static double
contrast_with_swatch(MienSwatch swatch, MienColor color)
{
  return fmin(mien_color_contrast(color, swatch.dark), mien_color_contrast(color, swatch.light));
}

/* Drawings have dark features more often than light ones, and a dark rim holds any white. */
static MienColor
face_on_swatch(MienSwatch swatch, MienColor dark)
{
  return contrast_with_swatch(swatch, dark) >=
                 fmin(HIGH_CONTRAST, contrast_with_swatch(swatch, WHITE))
             ? dark
             : WHITE;
}

/* Pale, in the drawing's hue, or dark if the drawing is pale itself. Gray gets a warm one. */
static MienColor
tint_for(MienColor color, MienColor neighbor)
{
  MienLch lch = mien_color_to_lch(color);
  gboolean is_gray = lch.chroma < 0.03;

  if (mien_color_to_lch(neighbor).lightness > 0.82)
    return mien_color_from_lch((MienLch){ 0.38, 0.045, 275 });
  return mien_color_from_lch(
      (MienLch){ 0.945, is_gray ? 0.04 : fmin(lch.chroma / 2, 0.045), is_gray ? 85 : lch.hue });
}

static void
follow_drawing(MienInks *inks, const MienShape *shape, MienTheme theme, gboolean high_contrast)
{
  const MienDrawingColors *colors = &shape->colors;
  gboolean is_recolored = inks->recolor > 0;

  inks->inner =
      tint_for(mien_inks_body(inks), resolve(inks, colors->against_tint, is_recolored).dark);

  MienSwatch eyes = resolve(inks, colors->under_eyes, is_recolored);
  MienSwatch mouth = resolve(inks, colors->under_mouth, is_recolored);
  MienSwatch edge = resolve(inks, colors->edge, is_recolored);

  inks->ground = eyes.middle;
  inks->face = face_on_swatch(eyes, DARK);
  /* One ink for both is best, while it can be read. */
  inks->lips = contrast_with_swatch(mouth, inks->face) >= ENOUGH_CONTRAST
                   ? inks->face
                   : face_on_swatch(mouth, DARK);
  inks->blush = blush_on(mien_color_to_lch(inks->ground));
  inks->holes = 0;

  double least = theme == MIEN_THEME_DARK ? LOST_IN_THE_DARK : LOST_CONTRAST;
  inks->keyline = theme == MIEN_THEME_DARK || high_contrast ? PROPS[theme][0] : PROPS[!theme][1];
  inks->keyline.alpha =
      contrast_with_swatch(edge, inks->page) < (high_contrast ? ENOUGH_CONTRAST : least);
}

MienColor
mien_inks_tone(const MienInks *inks, MienTone tone)
{
  const MienColor *const colors[] = {
    &inks->body_start, &inks->inner, &inks->hair,        &inks->leaf,   &inks->shade,
    &inks->lit,        &inks->deep,  &inks->face,        &inks->blush,  &inks->trim,
    &inks->trim_shade, &inks->prop,  &inks->prop_detail, &inks->accent,
  };

  return *colors[tone];
}

MienColor
mien_inks_darken(MienColor color)
{
  MienLch lch = mien_color_to_lch(color);

  return relight(lch, fmax(lch.lightness - 0.22, 0.6 * lch.lightness), 0.92 * lch.chroma);
}

MienColor
mien_inks_main_color(const MienLook *look, MienTheme theme)
{
  const MienShape *shape = mien_look_shape(look);
  const MienColorSpec *color_spec = mien_look_color_spec(look);

  if (mien_look_keeps_own_colors(look))
    return shape->colors.color;
  return mien_color_mix(color_spec->in_theme[theme].start, color_spec->in_theme[theme].end, 0.5);
}

MienInks
mien_inks_new(const MienLook *look, MienTheme theme, gboolean high_contrast)
{
  return mien_inks_new_for_variant(look, mien_look_variant(look), theme, high_contrast);
}

static void
add_trim(MienInks *inks, const MienLook *look, MienTrimSet trims)
{
  const MienTrim *trim = mien_deal_trim(mien_look_get_key(look), trims, mien_look_accessory(look));

  inks->trim = trim->color;
  inks->trim_shade = trim->shade;
}

static MienInks
mix_inks(const MienLook *look, MienVariant variant, MienTheme theme, gboolean high_contrast)
{
  const MienShape *shape = mien_look_shape(look);
  gboolean has_own_colors = mien_look_keeps_own_colors(look);
  gboolean is_line_art = variant == MIEN_VARIANT_OUTLINE || variant == MIEN_VARIANT_GLASS;
  gboolean shows_colors = !is_line_art && mien_variant_series(variant) != MIEN_SERIES_KAOMOJI;
  MienColor own = shape->colors.color;
  MienColorSpec own_spec = { .in_theme = { { own, own }, { own, own } } };
  const MienColorSpec *color_spec = has_own_colors ? &own_spec : mien_look_color_spec(look);
  const MienColorSpec *face = mien_look_face_color_spec(look);
  MienPoint direction = mien_color_spec_direction(color_spec);
  MienColor accent = mien_inks_main_color(look, theme);

  accent.alpha = 1;
  accent = stand_out(accent, theme, high_contrast ? HIGH_CONTRAST : ENOUGH_CONTRAST);
  /* A sticker brings its own white page. */
  if (variant == MIEN_VARIANT_STICKER)
    theme = MIEN_THEME_LIGHT;

  MienInks inks = {
    .body_start = color_spec->in_theme[theme].start,
    .body_end = color_spec->in_theme[theme].end,
    .gradient_x = direction.x,
    .gradient_y = direction.y,
    .accent = accent,
    .page = page_of(theme),
    .fill = 1,
    .sticker = variant == MIEN_VARIANT_STICKER,
    .relief = variant == MIEN_VARIANT_SOFT,
    .recolor = shape->is_one_color && (!has_own_colors || high_contrast || is_line_art),
  };

  if (high_contrast) {
    inks.body_start.alpha = inks.body_end.alpha = 1;
    inks.body_start = stand_out(inks.body_start, theme, HIGH_CONTRAST);
    inks.body_end = stand_out(inks.body_end, theme, HIGH_CONTRAST);
  }

  /* Hands have no keyline. */
  if (has_own_colors && !high_contrast)
    inks.body_start = inks.body_end =
        shows_colors ? stand_out(own, theme, FAINT_CONTRAST) : line_in(own, theme);

  /* Parts must not show through each other, so the mark fades as one. */
  inks.opacity = fmax(inks.body_start.alpha, inks.body_end.alpha);
  inks.body_start.alpha = inks.opacity > 0 ? inks.body_start.alpha / inks.opacity : 1;
  inks.body_end.alpha = inks.opacity > 0 ? inks.body_end.alpha / inks.opacity : 1;

  MienColor plain_body = mien_inks_body(&inks);
  mix_tones(&inks, theme);
  /* A hole shows the page, which must stand out from the body as any ink would. */
  inks.holes = contrast_with_body(&inks, page_of(theme)) >= ENOUGH_CONTRAST;
  add_trim(&inks, look, mien_trims_beside(mien_inks_body(&inks)));
  if (is_line_art)
    finish_as_line_art(&inks, theme, variant == MIEN_VARIANT_GLASS);
  inks.lips = inks.face;
  inks.ground = mien_inks_body(&inks);
  if (shape->is_drawing && shows_colors)
    follow_drawing(&inks, shape, theme, high_contrast);
  if (face) {
    inks.face = inks.lips = face->in_theme[theme].start;
    inks.holes = 0;
  }
  inks.eye_rim = inks.line_art > 0 || mien_color_contrast(inks.face, inks.deep) < HIGH_CONTRAST;
  inks.lid = (inks.eye_rim > 0 ? shade_of : lit_of)(
      mien_color_to_lch(shape->is_drawing ? inks.ground : plain_body));
  return inks;
}

typedef struct {
  gsize mixed;
  MienInks inks;
  MienTrimSet trims;
} KeptInks;

/* Most looks are solid and in a color that their key dealt. Their inks then follow from that color
 * alone, but for the trim, and so are mixed only once. */
MienInks
mien_inks_new_for_variant(const MienLook *look, MienVariant variant, MienTheme theme,
                          gboolean high_contrast)
{
  static KeptInks all_kept[MIEN_KEY_COLOR_COUNT][2];
  int color = mien_look_dealt_color(look);

  if (color < 0 || variant != MIEN_VARIANT_SOLID || high_contrast ||
      mien_look_shape(look)->is_drawing || mien_look_face_color_spec(look))
    return mix_inks(look, variant, theme, high_contrast);

  KeptInks *kept = &all_kept[color][theme];
  if (g_once_init_enter(&kept->mixed)) {
    kept->inks = mix_inks(look, variant, theme, FALSE);
    kept->trims = mien_trims_beside(mien_inks_body(&kept->inks));
    g_once_init_leave(&kept->mixed, TRUE);
  }

  MienInks inks = kept->inks;
  add_trim(&inks, look, kept->trims);
  return inks;
}
