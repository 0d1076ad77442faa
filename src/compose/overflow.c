#include "compose/overflow.h"

#include "text/text.h"

/* These are shares of a member's size. */
#define DIAMETER 0.72
#define MIDDLE 0.52
#define LARGEST_EM 0.27
#define SMALLEST_EM 0.2
#define OUTER_MARGIN 0.05
#define MARGIN 0.12
#define CLEARANCE 0.035

#define SMALLEST_READABLE_EM 8
#define DIGIT_HEIGHT 0.73

static const struct {
  MienColor disc, number;
} COLORS[] = {
  [MIEN_THEME_LIGHT] = { MIEN_COLOR_HEX(0xe4e6eb), MIEN_COLOR_HEX(0x454953) },
  [MIEN_THEME_DARK] = { MIEN_COLOR_HEX(0x43464e), MIEN_COLOR_HEX(0xeceef2) },
};

static double
choose_em(double size, double width_in_ems)
{
  double fitting = (DIAMETER - 2 * MARGIN) * size / width_in_ems;
  double em = mien_clamp(fitting, SMALLEST_EM * size, LARGEST_EM * size);

  return fmax(em, fmin(SMALLEST_READABLE_EM, DIAMETER * size / 2));
}

MienBox
mien_overflow_draw(const MienOverflow *overflow, MienScene *scene)
{
  g_autofree char *text = g_strdup_printf("+%u", overflow->count);
  g_autoptr(MienLettering) number = mien_lettering_new();
  double size = overflow->size;
  double advance = mien_text_add_line(number, text, (MienTypeface){ overflow->fonts, TRUE }, 1);
  double em = choose_em(size, advance);
  double radius = DIAMETER * size / 2;
  double outside = OUTER_MARGIN * size;
  double width = fmax(2 * radius, advance * em + 2 * MARGIN * size) + 2 * outside;
  MienBox label = { (width - advance * em) / 2, MIDDLE * size - DIGIT_HEIGHT * em / 2,
                    (width + advance * em) / 2, MIDDLE * size + DIGIT_HEIGHT * em / 2 };
  MienPath *disc = mien_scene_scratch(scene);

  mien_path_add_round_box(
      disc, (MienBox){ outside, MIDDLE * size - radius, width - outside, MIDDLE * size + radius },
      radius);
  mien_scene_begin_frame(scene, width, size);
  mien_scene_draw(scene, mien_path_view(disc), &MIEN_IDENTITY,
                  mien_style_fill(mien_paint_flat(COLORS[overflow->theme].disc), 1));
  mien_lettering_draw(number, scene, &(MienMatrix){ em, 0, 0, em, label.left, label.bottom },
                      mien_style_fill(mien_paint_flat(COLORS[overflow->theme].number), 1));
  mien_scene_end_frame(scene);
  label.left -= CLEARANCE * size;
  label.right += CLEARANCE * size;
  return label;
}
