#include "bodies/lowpoly/shading.h"

#include <string.h>

#include "face/color-spec.h"

#define SHADOW_STEPS 14
#define LIGHT_STEPS 8
#define SHADE_COUNT (SHADOW_STEPS + 1 + LIGHT_STEPS)

/* How far the tints move the lightness, in OKLCH. */
#define SHADOW_REACH 0.24
#define LIGHT_REACH 0.15
#define MOST_TINT_OPACITY 0.6
#define SHADOW_LIGHTNESS 0.42 /* times the body's */
#define LIGHT_LIGHTNESS 0.97
#define DEPTH_SHADOW 0.45
/* Shadows lean towards violet, and lights towards yellow, by up to so many degrees. */
#define SHADOW_HUE 320
#define LIGHT_HUE 95
#define HUE_LEAN 28

/* From the upper left, and in front. */
static const MienVector KEY_LIGHT = { -0.48, 0.64, 0.6 };

struct MienShading {
  MienVisibility *visibility;
  guint8 *shades; /* of each facet, from the darkest; SHADE_COUNT if it does not show */
  guint *sorted;  /* the facets, by their shades */
  guint starts[SHADE_COUNT + 2];
};

typedef struct {
  MienPaint paint;
  double most_opacity;  /* before MOST_TINT_OPACITY limits it */
  int direction, steps; /* from the untinted shade */
} Tint;

MienShading *
mien_shading_new(MienVisibility *visibility)
{
  MienShading *shading = g_new0(MienShading, 1);

  shading->visibility = visibility;
  shading->shades = g_new(guint8, visibility->mesh->facet_count);
  shading->sorted = g_new(guint, visibility->mesh->facet_count + 1);
  return shading;
}

void
mien_shading_free(MienShading *shading)
{
  g_free(shading->shades);
  g_free(shading->sorted);
  g_free(shading);
}

/* Facets that face the viewer keep roughly the look's color, which the face's ink was chosen for. A
 * pale color cannot get lighter, so it is modelled with shadow. */
static double
untinted_level(MienLch body)
{
  return mien_lerp(0.56, 0.92, mien_smoothstep(0.8, 0.98, body.lightness));
}

/* From -1 to 1. The light wraps round, so that facets on the dark side still differ. */
static double
light_of(MienVector normal, double level)
{
  double lit = mien_vector_dot(mien_vector_unit(normal), KEY_LIGHT);

  return mien_clamp((lit - level) / (lit > level ? 1 - level : level + 0.7), -1, 1);
}

static gboolean
shows(const MienVisibility *visibility, guint facet)
{
  return visibility->facets[facet].is_whole || visibility->facets[facet].fragment_count > 0;
}

static guint8
shade_of(const MienVisibility *visibility, MienDepthCue cue, double level, guint first, guint end)
{
  MienVector normal = { 0, 0, 0 };
  double depth = 0;

  for (guint i = first; i < end; i++) {
    const guint *at = visibility->mesh->facets[i].corners;
    MienVector corner = visibility->points[at[0]];

    depth += (corner.z + visibility->points[at[1]].z + visibility->points[at[2]].z) / 3;
    normal = mien_vector_add(
        normal, mien_vector_cross(mien_vector_subtract(visibility->points[at[1]], corner),
                                  mien_vector_subtract(visibility->points[at[2]], corner)));
  }

  double behind = (cue.front - depth / (end - first)) / cue.unit;
  double light = mien_clamp(
      light_of(normal, level) - DEPTH_SHADOW * mien_smoothstep(0.05, 0.45, behind), -1, 1);
  return (guint8)(SHADOW_STEPS + 0.5 + light * (light > 0 ? LIGHT_STEPS : SHADOW_STEPS));
}

static void
shade_polygons(MienShading *shading, MienDepthCue cue, double level)
{
  const MienVisibility *visibility = shading->visibility;
  const MienFacet *facets = visibility->mesh->facets;
  guint count = visibility->mesh->facet_count;

  for (guint first = 0, end = 0; first < count; first = end) {
    gboolean any_shows = FALSE;

    while (end < count && facets[end].polygon == facets[first].polygon &&
           facets[end].tube == facets[first].tube)
      any_shows |= shows(visibility, end++);

    guint8 shade = any_shows ? shade_of(visibility, cue, level, first, end) : SHADE_COUNT;
    for (guint i = first; i < end; i++)
      shading->shades[i] = shows(visibility, i) ? shade : SHADE_COUNT;
  }
}

static void
sort_by_shade(MienShading *shading)
{
  guint count = shading->visibility->mesh->facet_count;
  guint next[SHADE_COUNT + 2] = { 0 };

  for (guint i = 0; i < count; i++)
    next[shading->shades[i] + 1]++;
  for (int shade = 0; shade <= SHADE_COUNT; shade++)
    next[shade + 1] += next[shade];
  memcpy(shading->starts, next, sizeof next);
  for (guint i = 0; i < count; i++)
    shading->sorted[next[shading->shades[i]]++] = i;
}

static MienPaint
ink_of(MienLch body, double lightness, double most_chroma, double towards_hue)
{
  double hue = body.hue + HUE_LEAN * sin(mien_radians(towards_hue - body.hue));

  return mien_paint_flat(
      mien_color_from_lch((MienLch){ lightness, fmin(1.2 * body.chroma, most_chroma), hue }));
}

static MienPathView
trace_steps(MienShading *shading, const Tint *tint, int from, int to)
{
  int one = SHADOW_STEPS + tint->direction * from;
  int other = SHADOW_STEPS + tint->direction * to;
  guint first = shading->starts[MIN(one, other)];

  return mien_visibility_trace(shading->visibility, shading->sorted + first,
                               shading->starts[MAX(one, other) + 1] - first);
}

/* Where two anti-aliased tints meet, a quarter of the product of their opacities is lost. One base
 * layer under the stronger tints keeps every opacity low. */
static void
draw_tint(MienShading *shading, Tint tint, const MienMatrix *to_scene, MienScene *scene)
{
  double most = fmin(tint.most_opacity, MOST_TINT_OPACITY);
  int middle = tint.steps * 5 / 8;
  double base = most * middle / tint.steps;

  mien_scene_draw(scene, trace_steps(shading, &tint, middle, tint.steps), to_scene,
                  mien_style_fill(tint.paint, base));
  for (int step = 1; step <= tint.steps; step++) {
    double opacity = most * step / tint.steps;

    if (step != middle)
      mien_scene_draw(
          scene, trace_steps(shading, &tint, step, step), to_scene,
          mien_style_fill(tint.paint, step < middle ? opacity : (opacity - base) / (1 - base)));
  }
}

void
mien_shading_fill(MienShading *shading, const MienInks *inks, const MienMatrix *to_scene,
                  MienScene *scene)
{
  MienPaint paint = mien_gradient_across(inks->body_start, inks->body_end,
                                         mien_point(inks->gradient_x, -inks->gradient_y),
                                         shading->visibility->window);

  mien_scene_draw(scene, mien_visibility_silhouette(shading->visibility), to_scene,
                  mien_style_fill(paint, 1));
}

void
mien_shading_tint(MienShading *shading, const MienInks *inks, MienDepthCue cue,
                  const MienMatrix *to_scene, MienScene *scene)
{
  MienLch body = mien_color_to_lch(mien_inks_body(inks));
  double dark = SHADOW_LIGHTNESS * body.lightness;
  /* A dark color cannot get much darker, so it is modelled with light. */
  double reach = LIGHT_REACH + 0.12 * mien_smoothstep(0.6, 0.25, body.lightness);
  Tint shadow = { ink_of(body, dark, 0.14, SHADOW_HUE),
                  SHADOW_REACH / fmax(body.lightness - dark, 0.01), -1, SHADOW_STEPS };
  Tint light = { ink_of(body, fmax(LIGHT_LIGHTNESS, body.lightness), 0.06, LIGHT_HUE),
                 reach / fmax(LIGHT_LIGHTNESS - body.lightness, 0.01), 1, LIGHT_STEPS };

  shade_polygons(shading, cue, untinted_level(body));
  sort_by_shade(shading);
  draw_tint(shading, shadow, to_scene, scene);
  draw_tint(shading, light, to_scene, scene);
}
