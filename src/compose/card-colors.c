#include "compose/card-colors.h"

/* WCAG's strictest level for text. */
#define TEXT_CONTRAST 7.0
/* Under this, a body is lost on its stage. */
#define BODY_CONTRAST 1.5
#define LIGHTNESS_STEP 0.02
/* A body that is this colorful, or more, tints its card in full. */
#define FULL_CHROMA 0.12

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
ink(const MienCardColors *colors, MienLch body, Tone tone)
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

/* A character's inks are made for its theme, so the stage leaves that only for a body that would
 * vanish: white on a light card, or black on a dark one. */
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
  const MienColorSpec *color_spec = mien_look_color_spec(look);
  MienColor middle =
      mien_color_mix(color_spec->in_theme[theme].start, color_spec->in_theme[theme].end, 0.5);
  MienLch body = mien_color_to_lch(middle);
  MienCardColors colors = { .page_start = tint(body, TONES[theme].page_start),
                            .page_end = tint(body, TONES[theme].page_end),
                            .stage = stage_for(middle, theme) };

  if (background) {
    colors.page_start = lay_over(background->in_theme[theme].start, colors.page_start);
    colors.page_end = lay_over(background->in_theme[theme].end, colors.page_end);
  }
  colors.name = ink(&colors, body, TONES[theme_of_page(&colors)].name);
  colors.caption = ink(&colors, body, TONES[theme_of_page(&colors)].caption);
  return colors;
}
