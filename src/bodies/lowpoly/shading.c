#include "bodies/lowpoly/shading.h"

#include <string.h>

#include "face/color-spec.h"

#define SHADOW_STEPS 14
#define LIGHT_STEPS 8
#define SHADE_COUNT (SHADOW_STEPS + 1 + LIGHT_STEPS)

/* How far the glazes move the lightness, in OKLCH. */
#define SHADOW_REACH 0.24
#define LIGHT_REACH 0.15
#define THICKEST_GLAZE 0.6
#define DEPTH_SHADOW 0.3
/* Shadows lean towards violet, and lights towards yellow, by up to so many degrees. */
#define SHADOW_HUE 320
#define LIGHT_HUE 95
#define HUE_LEAN 28

/* From the upper left, and in front. */
static const MienVector KEY_LIGHT = { -0.48, 0.64, 0.6 };

struct MienShading {
  const MienSight *sight;
  MienOutliner *outliner;
  guint8 *shades; /* of each facet, from the darkest; SHADE_COUNT if it does not show */
  guint *sorted;  /* the facets, by their shades */
  guint starts[SHADE_COUNT + 2];
};

typedef struct {
  MienPaint paint;
  double thickest;
  int way, steps; /* from the unglazed shade */
} Glaze;

MienShading *
mien_shading_new(const MienSight *sight, MienOutliner *outliner)
{
  MienShading *shading = g_new0(MienShading, 1);

  shading->sight = sight;
  shading->outliner = outliner;
  shading->shades = g_new(guint8, sight->shell->facet_count);
  shading->sorted = g_new(guint, sight->shell->facet_count + 1);
  return shading;
}

void
mien_shading_free(MienShading *shading)
{
  g_free(shading->shades);
  g_free(shading->sorted);
  g_free(shading);
}

/* What faces the viewer keeps about the look's color, which the face's ink was chosen for. A pale
 * one has no room for light, so its form must come from shadow. */
static double
unglazed_level(MienLch body)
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
shows(const MienSight *sight, guint facet)
{
  return sight->glimpses[facet].is_whole || sight->glimpses[facet].shard_count > 0;
}

static guint8
shade_of(const MienSight *sight, MienDepthCue cue, double level, guint first, guint end)
{
  MienVector normal = { 0, 0, 0 };
  double depth = 0;

  for (guint i = first; i < end; i++) {
    const guint *at = sight->shell->facets[i].corners;
    MienVector corner = sight->points[at[0]];

    depth += (corner.z + sight->points[at[1]].z + sight->points[at[2]].z) / 3;
    normal = mien_vector_add(normal,
                             mien_vector_cross(mien_vector_subtract(sight->points[at[1]], corner),
                                               mien_vector_subtract(sight->points[at[2]], corner)));
  }

  double behind = (cue.front - depth / (end - first)) / cue.unit;
  double light =
      mien_clamp(light_of(normal, level) - DEPTH_SHADOW * mien_smoothstep(0, 0.6, behind), -1, 1);
  return (guint8)(SHADOW_STEPS + 0.5 + light * (light > 0 ? LIGHT_STEPS : SHADOW_STEPS));
}

static void
shade_polygons(MienShading *shading, MienDepthCue cue, double level)
{
  const MienSight *sight = shading->sight;
  const MienFacet *facets = sight->shell->facets;
  guint count = sight->shell->facet_count;

  for (guint first = 0, end = 0; first < count; first = end) {
    gboolean any_shows = FALSE;

    while (end < count && facets[end].polygon == facets[first].polygon &&
           facets[end].tube == facets[first].tube)
      any_shows |= shows(sight, end++);

    guint8 shade = any_shows ? shade_of(sight, cue, level, first, end) : SHADE_COUNT;
    for (guint i = first; i < end; i++)
      shading->shades[i] = shows(sight, i) ? shade : SHADE_COUNT;
  }
}

static void
sort_by_shade(MienShading *shading)
{
  guint count = shading->sight->shell->facet_count;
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

static Glaze
shadow_on(MienLch body)
{
  double lightness = 0.42 * body.lightness;

  return (Glaze){ ink_of(body, lightness, 0.14, SHADOW_HUE),
                  fmin(SHADOW_REACH / fmax(body.lightness - lightness, 0.01), THICKEST_GLAZE), -1,
                  SHADOW_STEPS };
}

/* A dark body has little room for shadow, so its form comes from the light. */
static Glaze
light_on(MienLch body)
{
  const double lightness = 0.97;
  double reach = LIGHT_REACH + 0.12 * mien_smoothstep(0.6, 0.25, body.lightness);

  return (Glaze){ ink_of(body, fmax(lightness, body.lightness), 0.06, LIGHT_HUE),
                  fmin(reach / fmax(lightness - body.lightness, 0.01), THICKEST_GLAZE), 1,
                  LIGHT_STEPS };
}

static MienPathView
trace_steps(MienShading *shading, const Glaze *glaze, int from, int to)
{
  int one = SHADOW_STEPS + glaze->way * from;
  int other = SHADOW_STEPS + glaze->way * to;
  guint first = shading->starts[MIN(one, other)];

  return mien_outliner_trace(shading->outliner, shading->sorted + first,
                             shading->starts[MAX(one, other) + 1] - first);
}

/* Where two glazes meet, a quarter of the product of their opacities is missing. One coat under the
 * stronger ones keeps them all thin. */
static void
draw_glaze(MienShading *shading, Glaze glaze, const MienMatrix *to_scene, MienScene *scene)
{
  int middle = glaze.steps * 5 / 8;
  double coat = glaze.thickest * middle / glaze.steps;

  mien_scene_draw(scene, trace_steps(shading, &glaze, middle, glaze.steps), to_scene,
                  mien_style_fill(glaze.paint, coat));
  for (int step = 1; step <= glaze.steps; step++) {
    double opacity = glaze.thickest * step / glaze.steps;

    if (step != middle)
      mien_scene_draw(
          scene, trace_steps(shading, &glaze, step, step), to_scene,
          mien_style_fill(glaze.paint, step < middle ? opacity : (opacity - coat) / (1 - coat)));
  }
}

void
mien_shading_draw(MienShading *shading, const MienInks *inks, MienDepthCue cue,
                  const MienMatrix *to_scene, MienScene *scene)
{
  MienLch body = mien_color_to_lch(mien_inks_body(inks));
  MienPaint paint =
      mien_gradient_across(inks->body_start, inks->body_end,
                           mien_point(inks->gradient_x, -inks->gradient_y), shading->sight->window);

  shade_polygons(shading, cue, unglazed_level(body));
  sort_by_shade(shading);
  mien_scene_draw(scene, mien_outliner_silhouette(shading->outliner), to_scene,
                  mien_style_fill(paint, 1));
  draw_glaze(shading, shadow_on(body), to_scene, scene);
  draw_glaze(shading, light_on(body), to_scene, scene);
}
