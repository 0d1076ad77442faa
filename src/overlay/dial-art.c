#include "overlay/dial-art.h"

#include "scene/scene.h"

/* The strokes that dials are made of.
 *
 * A dial has units of its own, with the origin in its middle. Angles are in turns, clockwise from
 * the top. Each shape is added to a path, which a stroke or a fill then draws and empties. */

/* One cubic curve is a good arc up to this many turns. */
#define LONGEST_CURVE 0.125

static MienPoint
point(double radius, double angle)
{
  return mien_point(radius * sin(angle * MIEN_TAU), -radius * cos(angle * MIEN_TAU));
}

static void
add_line(const MienDialPen *pen, MienPoint from, MienPoint to)
{
  mien_path_move_to(pen->path, from);
  mien_path_line_to(pen->path, to);
}

static void
add_spoke(const MienDialPen *pen, double angle, double inner, double outer)
{
  add_line(pen, point(inner, angle), point(outer, angle));
}

static void
continue_arc(MienPath *path, double radius, double from, double to)
{
  int count = MAX((int)ceil(fabs(to - from) / LONGEST_CURVE), 1);
  double step = (to - from) / count;
  double handle = 4.0 / 3 * tan(step * MIEN_TAU / 4);

  for (int i = 0; i < count; i++) {
    MienPoint start = point(radius, from + i * step);
    MienPoint end = point(radius, from + (i + 1) * step);

    mien_path_curve_to(path, mien_point(start.x - handle * start.y, start.y + handle * start.x),
                       mien_point(end.x + handle * end.y, end.y - handle * end.x), end);
  }
}

static void
add_arc(const MienDialPen *pen, double radius, double from, double to)
{
  mien_path_move_to(pen->path, point(radius, from));
  continue_arc(pen->path, radius, from, to);
}

static void
add_disc(const MienDialPen *pen, MienPoint centre, double radius)
{
  if (radius > 0)
    mien_path_add_ellipse(pen->path, centre, radius, radius);
}

static void
add_triangle(const MienDialPen *pen, MienPoint a, MienPoint b, MienPoint c)
{
  add_line(pen, a, b);
  mien_path_line_to(pen->path, c);
  mien_path_close(pen->path);
}

/* The part of a ring between two angles. */
static void
add_sector(const MienDialPen *pen, double inner, double outer, double from, double to)
{
  add_arc(pen, outer, from, to);
  mien_path_line_to(pen->path, point(inner, to));
  continue_arc(pen->path, inner, to, from);
  mien_path_close(pen->path);
}

static void
draw(const MienDialPen *pen, double width, gboolean filled, double opacity)
{
  MienStyle style = mien_style(mien_paint_flat(pen->ink), opacity, width, filled);

  mien_scene_draw(pen->scene, mien_path_view(pen->path), &pen->to_scene, style);
  mien_path_clear(pen->path);
}

static void
draw_stroke(const MienDialPen *pen, double width, double opacity)
{
  draw(pen, width, FALSE, opacity);
}

/* `rounding` is a stroke round the fill, or 0. */
static void
draw_fill(const MienDialPen *pen, double rounding, double opacity)
{
  draw(pen, rounding, TRUE, opacity);
}

/* Strokes a cut through the group that is open. */
static void
draw_cut(const MienDialPen *pen, double width)
{
  mien_scene_erase(pen->scene, mien_path_view(pen->path), &pen->to_scene,
                   mien_style_stroke(mien_paint_flat(pen->ink), 1, width));
  mien_path_clear(pen->path);
}

#define EDGE MIEN_DIAL_EDGE
/* The opacity of the part of a scale that the value has not reached. */
#define FAINT 0.3
#define SPIN_SECONDS 1.8
#define BADGE_RADIUS 12.5
#define PIP_RADIUS 5.4
/* Where a clock's hands and a voice's rays start. */
#define CLOCK_ROOT 35.0
#define VOICE_ROOT 37.0

/* Each holds 3:1 against a white page and a dark one. */
static const MienColor AMBER = MIEN_COLOR_HEX(0xd47c00);
static const MienColor RED = MIEN_COLOR_HEX(0xee4f4b);
static const MienColor GREEN = MIEN_COLOR_HEX(0x2fa65a);

MienColor
mien_dial_ink(MienColor accent, const MienReading *reading)
{
  MienColor ink = mien_color_mix(accent, AMBER, reading->caution);

  return mien_color_mix(mien_color_mix(ink, GREEN, reading->good), RED, reading->alarm);
}

/* The stroke of a value, which stands out from that of its scale. */
static double
bold(const MienDialPen *pen)
{
  return fmin(1.7 * pen->width, 8.5);
}

/* A round cap would show a value of 0 as a dot, so the stroke thins away to nothing. */
static double
bold_for(const MienDialPen *pen, double fill)
{
  return bold(pen) * mien_smoothstep(0, 0.008, fill);
}

/* How much of one step in a row is lit, when `steps` of them are. */
static double
lit_share(double steps, int index)
{
  return mien_clamp(steps - index, 0, 1);
}

/* A ring that closes. */
static void
draw_progress(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  double radius = EDGE - bold(pen) / 2;

  add_arc(pen, radius, 0, 1);
  draw_stroke(pen, pen->width, FAINT);
  add_arc(pen, radius, 0, reading->fill);
  draw_stroke(pen, bold_for(pen, reading->fill), 1);
}

/* The crown of a stopwatch, and beads that go out. */
static void
draw_timer(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  int count = pen->is_coarse ? 11 : 19;
  double large = fmin(0.66 * bold(pen), 5.4);
  double top = EDGE - pen->width * 0.6;

  add_line(pen, mien_point(-6, -top), mien_point(6, -top));
  add_spoke(pen, 0, EDGE - 1.8 * pen->width, top);
  draw_stroke(pen, 1.2 * pen->width, 1);

  for (int i = 0; i < count; i++) {
    double lit = lit_share(reading->fill * count, i);

    add_disc(pen, point(EDGE - large, mien_lerp(0.075, 0.925, i / (count - 1.0))),
             mien_lerp(0.6 * pen->width, large, lit));
    draw_fill(pen, 0, mien_lerp(FAINT, 1, lit));
  }
}

/* A case with hour marks, and the tips of two hands, which keep off the face. */
static void
draw_clock(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  double rim = EDGE - pen->width / 2;

  add_arc(pen, rim, 0, 1);
  for (int hour = 0; hour < 12; hour += pen->is_coarse ? 3 : 1)
    add_spoke(pen, hour / 12.0, rim - (hour % 3 == 0 ? 5 : 2.2), rim);
  draw_stroke(pen, pen->width, 1.6 * FAINT);

  add_spoke(pen, reading->hour, CLOCK_ROOT + bold(pen) / 2, 42);
  draw_stroke(pen, bold(pen), 1);
  add_spoke(pen, reading->minute, CLOCK_ROOT + pen->width / 2, rim);
  draw_stroke(pen, pen->width, 1);
}

/* Rays, the same on both sides, with the lowest band at the bottom. */
static void
draw_voice(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  int stride = pen->is_coarse ? 2 : 1;
  double inner = VOICE_ROOT + pen->width / 2;

  for (int bar = 0; bar < MIEN_DIAL_BARS; bar += stride) {
    double angle = 0.5 * (bar + stride / 2.0) / MIEN_DIAL_BARS;
    double level = fmax(reading->y[bar], reading->y[bar + stride - 1]);
    double outer = mien_lerp(inner, EDGE - pen->width / 2, level);

    add_spoke(pen, 0.5 - angle, inner, outer);
    add_spoke(pen, 0.5 + angle, inner, outer);
  }
  draw_stroke(pen, pen->width, 1);
}

/* Blocks that fill up. */
static void
draw_context(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  const double rounding = 2;
  int count = pen->is_coarse ? 6 : 10;
  double outer = EDGE - rounding / 2;
  double inner = EDGE - fmin(2 * pen->width, 10) + rounding / 2;
  double margin = (rounding + 1.2 * pen->width) / 2 / (MIEN_TAU * inner);

  for (int i = 0; i < count; i++) {
    double from = (double)i / count + margin;
    double to = (i + 1.0) / count - margin;
    double lit = lit_share(reading->fill * count, i);

    add_sector(pen, inner, outer, from, to);
    draw_fill(pen, rounding, FAINT);
    add_sector(pen, inner, outer, from, mien_lerp(from, to, lit));
    draw_fill(pen, rounding, mien_smoothstep(0, 0.1, lit));
  }
}

static void
add_tick(const MienDialPen *pen, MienPoint at)
{
  add_line(pen, mien_point(at.x - 5.4, at.y + 0.4), mien_point(at.x - 1.6, at.y + 4.2));
  mien_path_line_to(pen->path, mien_point(at.x + 5.4, at.y - 3.8));
}

static void
add_exclamation(const MienDialPen *pen, MienPoint at)
{
  add_line(pen, mien_point(at.x, at.y - 6.2), mien_point(at.x, at.y + 4.8 - 1.2 * pen->width));
  add_line(pen, mien_point(at.x, at.y + 6.4), mien_point(at.x, at.y + 6.4));
}

/* A disc with a sign cut out of it, in the corner across from the effect's. It says by its shape
 * what the color says, for those who cannot see that, and for a body that is red already. */
static void
draw_badge(const MienDialPen *pen, void (*add_sign)(const MienDialPen *, MienPoint), double opacity)
{
  MienPoint centre = mien_point(BADGE_RADIUS - EDGE, BADGE_RADIUS - EDGE);
  guint group = mien_scene_begin_group(pen->scene, opacity);

  add_disc(pen, centre, BADGE_RADIUS);
  draw_fill(pen, 0, 1);
  add_sign(pen, centre);
  draw_cut(pen, mien_clamp(pen->width, 3.2, 4.6));
  mien_scene_end_group(pen->scene, group);
}

static void
draw_coin(const MienDialPen *pen, double opacity)
{
  const double radius = 6.2;
  MienPoint centre = point(EDGE - radius, 0);
  guint group = mien_scene_begin_group(pen->scene, opacity);

  add_disc(pen, centre, radius);
  draw_fill(pen, 0, 1);
  if (!pen->is_coarse) {
    add_disc(pen, centre, 0.62 * radius);
    draw_cut(pen, 0.5 * pen->width);
  }
  mien_scene_end_group(pen->scene, group);
}

/* A bowl that fills from the bottom up both sides, with marks at the low level. */
static void
draw_balance(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  const double side = 0.28;
  double radius = EDGE - bold(pen) / 2;
  double lip = radius - 3;

  add_arc(pen, radius, 0.5 - side, 0.5 + side);
  for (int way = -1; way <= 1; way += 2) {
    add_spoke(pen, 0.5 + way * side, lip, radius);
    add_spoke(pen, 0.5 + way * side * MIEN_DIAL_LOW_FILL, mien_lerp(radius, lip, reading->has_low),
              radius);
  }
  draw_stroke(pen, pen->width, 1.4 * FAINT);
  add_arc(pen, radius, 0.5 - side * reading->fill, 0.5 + side * reading->fill);
  draw_stroke(pen, bold_for(pen, reading->fill), 1);

  draw_coin(pen, 1 - reading->alarm);
  draw_badge(pen, add_exclamation, reading->alarm);
}

/* An arch with a pointer, open at the bottom as a speedometer is. */
static void
draw_gauge(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  const double side = 0.35;
  const double tick = 5;
  int steps = pen->is_coarse ? 6 : 10;
  double rim = EDGE - pen->width / 2;
  double angle = mien_lerp(-side, side, reading->fill);
  double spread = pen->is_coarse ? 0.032 : 0.024;

  add_arc(pen, rim, -side, side);
  for (int i = 0; i <= steps; i++)
    add_spoke(pen, mien_lerp(-side, side, (double)i / steps), rim - tick, rim);
  draw_stroke(pen, pen->width, FAINT);
  add_arc(pen, rim, -side, angle);
  draw_stroke(pen, pen->width, 1);
  for (int i = 0; i <= steps; i++) {
    add_spoke(pen, mien_lerp(-side, side, (double)i / steps), rim - tick, rim);
    draw_stroke(pen, pen->width, mien_smoothstep(-0.3, 0, reading->fill * steps - i));
  }
  add_triangle(pen, point(40.5, angle), point(rim, angle - spread), point(rim, angle + spread));
  draw_fill(pen, pen->width, 1);
}

static MienPoint
trend_point(const MienDialPen *pen, const MienReading *reading, int index)
{
  double inset = 0.8 * bold(pen);

  return mien_point(mien_lerp(pen->left + inset, pen->right - inset, reading->x[index]),
                    mien_lerp(EDGE - inset, 31, reading->y[index]));
}

/* The arrow flips over as `way` goes from -1 for a fall to 1 for a rise. */
static void
draw_change(const MienDialPen *pen, double way, double opacity)
{
  const MienPoint at = { -39, -39 };

  add_triangle(pen, mien_point(at.x, at.y - way * 6), mien_point(at.x - 6, at.y + way * 4),
               mien_point(at.x + 6, at.y + way * 4));
  draw_fill(pen, pen->width, opacity);
}

/* A trend under the body, and an arrow for the change. */
static void
draw_kpi(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  MienPoint last = trend_point(pen, reading, 0);

  mien_path_move_to(pen->path, last);
  for (int i = 1; i < MIEN_HUD_MOST_POINTS; i++) {
    MienPoint next = trend_point(pen, reading, i);

    if (mien_point_distance(last, next) > 0)
      mien_path_line_to(pen->path, next);
    last = next;
  }
  draw_stroke(pen, pen->width, 1);
  add_disc(pen, last, 0.62 * bold(pen));
  draw_fill(pen, 0, 1);
  draw_change(pen, reading->good - reading->alarm, fmin(reading->good + reading->alarm, 1));
}

static void
draw_plus(const MienDialPen *pen, MienPoint at, double arm, double opacity)
{
  add_line(pen, mien_point(at.x - arm, at.y), mien_point(at.x + arm, at.y));
  add_line(pen, mien_point(at.x, at.y - arm), mien_point(at.x, at.y + arm));
  draw_stroke(pen, pen->width, opacity);
}

/* A pip for each of a few, in the gap of an orbit, and then a plus. For none, a faint one waits. */
static void
draw_notify(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  const double pip = PIP_RADIUS;
  const double spacing = 0.052;
  double radius = EDGE - pip;
  double spread = spacing * mien_clamp(reading->pips - 1, 0, MIEN_DIAL_MOST_PIPS);
  double first = -0.125 - spread / 2;

  add_arc(pen, radius, first + spread + 0.8 * spacing, first + 1 - 0.8 * spacing);
  draw_stroke(pen, pen->width, FAINT);
  add_disc(pen, point(radius, first), pip);
  draw_fill(pen, 0, mien_lerp(FAINT, 1, lit_share(reading->pips, 0)));
  for (int i = 1; i < MIEN_DIAL_MOST_PIPS; i++)
    add_disc(pen, point(radius, first + i * spacing), pip * lit_share(reading->pips, i));
  draw_fill(pen, 0, 1);
  draw_plus(pen, point(radius, first + spread), pip - pen->width / 2,
            lit_share(reading->pips, MIEN_DIAL_MOST_PIPS));
}

static void
draw_arrows(const MienDialPen *pen, double turn, double opacity)
{
  const double barb = 4;
  double radius = EDGE - barb - pen->width / 2;
  guint group = mien_scene_begin_group(pen->scene, opacity);

  for (int i = 0; i < 2; i++) {
    double head = turn + 0.5 * i + 0.2;

    add_arc(pen, radius, head - 0.37, head);
    draw_stroke(pen, pen->width, 1);
    add_triangle(pen, point(radius - barb, head), point(radius + barb, head),
                 point(radius, head + 0.03));
    draw_fill(pen, pen->width, 1);
  }
  mien_scene_end_group(pen->scene, group);
}

/* Two arrows that chase each other, and then close into a ring or break into dashes. */
static void
draw_sync(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment)
{
  const int dashes = 7;
  const double radius = EDGE - pen->width / 2;
  /* The work goes on while the character rests. */
  const MienMoment running = { .age = moment->age, .loop = moment->loop };

  draw_arrows(pen, 0, 1.6 * FAINT * reading->idle);
  draw_arrows(pen, mien_fraction(mien_moment_cycles(&running, moment->age, SPIN_SECONDS)),
              reading->busy);

  add_arc(pen, radius, -0.06, 0.81);
  draw_stroke(pen, pen->width, reading->good);
  draw_badge(pen, add_tick, reading->good);

  for (int i = 0; i < dashes; i++) {
    double from = mien_lerp(-0.06, 0.74, i / (dashes - 1.0));

    add_arc(pen, radius, from, from + 0.07);
  }
  draw_stroke(pen, pen->width, reading->alarm);
  draw_badge(pen, add_exclamation, reading->alarm);
}

const MienDialArt *
mien_dial_art(MienHudKind kind)
{
  static const MienDialArt arts[MIEN_HUD_KIND_COUNT] = {
    [MIEN_HUD_PROGRESS] = { draw_progress, EDGE, 1.7, 0 },
    [MIEN_HUD_TIMER] = { draw_timer, 48, 2.2, 0 },
    [MIEN_HUD_CLOCK] = { draw_clock, CLOCK_ROOT, 0, 0 },
    [MIEN_HUD_VOICE] = { draw_voice, VOICE_ROOT, 0, 0 },
    [MIEN_HUD_CONTEXT] = { draw_context, EDGE, 2, 0 },
    [MIEN_HUD_BALANCE] = { draw_balance, 43, 1.3, 2.5 },
    [MIEN_HUD_GAUGE] = { draw_gauge, 40.5, 0.5, 0 },
    [MIEN_HUD_KPI] = { draw_kpi, 42, 1.2, -8 },
    [MIEN_HUD_NOTIFY] = { draw_notify, EDGE - 2 * PIP_RADIUS, 0, 0 },
    [MIEN_HUD_SYNC] = { draw_sync, 41, 0.9, 0 },
  };

  return &arts[kind];
}
