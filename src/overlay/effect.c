#include "overlay/effect.h"

#include "face/color-spec.h"
#include "face/shape-measure.h"
#include "face/silhouette.h"
#include "scene/path-data.h"

#define MOST_KEYS 12
/* How much larger an effect is at the smallest sizes, where it says more than the face. */
#define SMALL_GROWTH 0.28
/* A pixel, in an effect's own units, at 16 px. */
#define THICKEST_FLOOR 4.6
#define MEASURING_STEPS 40
#define FADE_SHARE 0.16

typedef enum {
  TRACK_X,
  TRACK_Y,
  TRACK_TURN,
  /* These rest at 1. */
  TRACK_SCALE,
  TRACK_STRETCH, /* of the height alone, and not of the pen */
  TRACK_OPACITY,
  TRACK_COUNT,
} TrackKind;

/* Values evenly spaced over one period, and eased between. The first is that of a still. */
typedef struct {
  double keys[MOST_KEYS];
  guint count;
} Track;

typedef struct {
  MienPath *path;
  double pen;
  gboolean is_filled;
  gboolean is_fine;
  gboolean is_cut; /* out of the pieces before it; these come last */
  gboolean has_color;
  MienColor color;
  double phase; /* periods ahead of the others */
  /* Over each period these run evenly, and then start again. */
  double spin;  /* degrees about its own origin */
  double orbit; /* degrees about the effect's */
  double travel[2];
  double growth; /* of its scale */
  Track tracks[TRACK_COUNT];
} Piece;

struct MienEffect {
  double radius;
  double period;
  Piece *pieces;
  guint piece_count;
  gboolean mirrors;
  MienDisc bead; /* of no radius unless it is a belt */
};

static Track
read_track(MienJson json, double fallback)
{
  Track track = { .keys = { fallback }, .count = MAX(mien_json_length(json), 1) };

  if (track.count > MOST_KEYS)
    mien_json_fail(json, "expected at most %d keys", MOST_KEYS);
  mien_json_numbers(json, -360, 360, track.keys, track.count);
  return track;
}

static gboolean
read_color(MienJson json, MienColor *color)
{
  const char *text = mien_json_string(json, NULL);
  GError *error = NULL;
  MienColorSpec color_spec;

  if (text && mien_color_spec_parse(text, TRUE, &color_spec, &error)) {
    *color = color_spec.in_theme[MIEN_THEME_LIGHT].start;
    return TRUE;
  }
  if (error)
    mien_json_take_error(json, error);
  return FALSE;
}

static Piece
read_piece(MienJson json)
{
  /* The tracks come first, in their order. */
  const char *const *keys =
      MIEN_JSON_KEYS("x", "y", "turn", "scale", "stretch", "opacity", "path", "stroke", "fill",
                     "fine", "cut", "color", "phase", "spin", "orbit", "travel", "growth");
  Piece piece = {
    .path = mien_path_read(mien_json_require(json, "path")),
    .pen = mien_json_number(mien_json_get(json, "stroke"), 0, MIEN_BOX, 0),
    .is_fine = mien_json_boolean(mien_json_get(json, "fine"), FALSE),
    .is_cut = mien_json_boolean(mien_json_get(json, "cut"), FALSE),
    .spin = mien_json_number(mien_json_get(json, "spin"), -720, 720, 0),
    .orbit = mien_json_number(mien_json_get(json, "orbit"), -720, 720, 0),
    .phase = mien_json_number(mien_json_get(json, "phase"), 0, 1, 0),
    .growth = mien_json_number(mien_json_get(json, "growth"), -1, 4, 0),
  };

  mien_json_allow_keys(json, keys);
  mien_json_numbers(mien_json_get(json, "travel"), -MIEN_BOX, MIEN_BOX, piece.travel, 2);
  piece.is_filled = mien_json_boolean(mien_json_get(json, "fill"), piece.pen <= 0);
  piece.has_color = read_color(mien_json_get(json, "color"), &piece.color);
  for (TrackKind kind = 0; kind < TRACK_COUNT; kind++)
    piece.tracks[kind] = read_track(mien_json_get(json, keys[kind]), kind >= TRACK_SCALE);
  return piece;
}

static double
track_at(const Track *track, double periods)
{
  double position = mien_fraction(periods) * track->count;
  guint index = (guint)position;

  return mien_lerp(track->keys[index % track->count], track->keys[(index + 1) % track->count],
                   mien_smoothstep(0, 1, position - index));
}

/* A piece that travels or grows fades at both ends of its way, where it jumps back. */
static double
opacity_of(const Piece *piece, double periods)
{
  double along = mien_fraction(periods + piece->phase);
  double opacity = track_at(&piece->tracks[TRACK_OPACITY], along);

  if (piece->travel[0] == 0 && piece->travel[1] == 0 && piece->growth == 0)
    return opacity;
  return opacity * mien_smoothstep(0, FADE_SHARE, fmin(along, 1 - along));
}

/* Appends a piece as it is at a time, and returns its pen. */
static double
pose_piece(const Piece *piece, double periods, double least_pen, MienPath *path)
{
  const MienPoint origin = { 0, 0 };
  double along = mien_fraction(periods + piece->phase);
  double scale = track_at(&piece->tracks[TRACK_SCALE], along) * (1 + piece->growth * along);
  MienMatrix matrix = { .xx = scale, .yy = scale * track_at(&piece->tracks[TRACK_STRETCH], along) };

  matrix = mien_matrix_rotate(
      matrix, track_at(&piece->tracks[TRACK_TURN], along) + piece->spin * along, origin);
  matrix =
      mien_matrix_move(matrix, track_at(&piece->tracks[TRACK_X], along) + piece->travel[0] * along,
                       track_at(&piece->tracks[TRACK_Y], along) + piece->travel[1] * along);
  matrix = mien_matrix_rotate(matrix, piece->orbit * along, origin);
  mien_path_add(path, mien_path_view(piece->path), &matrix);
  /* The pen of a filled piece only rounds its corners. */
  return fmax(scale * piece->pen, piece->is_filled ? 0 : least_pen);
}

/* The farthest that a piece ever is from the centre. */
static double
measure_reach(const Piece *piece)
{
  g_autoptr(MienPath) path = mien_path_new();
  double reach = 0;

  for (int step = 0; step < MEASURING_STEPS; step++) {
    mien_path_clear(path);

    double pen = pose_piece(piece, (double)step / MEASURING_STEPS, THICKEST_FLOOR, path);
    g_autoptr(GArray) edges = mien_edges_new(mien_path_view(path), pen);
    for (guint i = 0; i < edges->len; i++) {
      const MienEdge *edge = &g_array_index(edges, MienEdge, i);
      double farther =
          fmax(mien_length(edge->from.x, edge->from.y), mien_length(edge->to.x, edge->to.y));

      reach = fmax(reach, farther + edge->padding);
    }
  }
  return reach;
}

static void
read_effect(MienJson json, const char *name, gpointer entry)
{
  MienJson pieces = mien_json_require(json, "pieces");
  MienEffect *effect = entry;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("period", "pieces", "bead", "mirrors"));
  effect->mirrors = mien_json_boolean(mien_json_get(json, "mirrors"), FALSE);
  effect->period = mien_json_number(mien_json_require(json, "period"), 0.2, 60, 1);
  effect->pieces = g_new(Piece, mien_json_length(pieces));
  MIEN_JSON_FOREACH (item, mien_json_first_item(pieces)) {
    Piece piece = read_piece(item);

    effect->pieces[effect->piece_count++] = piece;
    effect->radius = fmax(effect->radius, measure_reach(&piece));
  }
}

static void
read_belt(MienJson json, const char *name, gpointer entry)
{
  MienEffect *belt = entry;
  double bead[3] = { 0 };

  read_effect(json, name, belt);
  mien_json_numbers(mien_json_require(json, "bead"), -MIEN_BOX / 2, MIEN_BOX / 2, bead, 3);
  belt->bead = (MienDisc){ mien_point(MIEN_BOX / 2 + bead[0], MIEN_BOX / 2 + bead[1]), bead[2] };
}

MienTable mien_effects_table =
    MIEN_TABLE("faces/effects.json", "effects", "effect", MienEffect, read_effect);
MienTable mien_belts_table = MIEN_TABLE("faces/belts.json", "belts", "belt", MienEffect, read_belt);

const MienDisc *
mien_effect_bead(const MienEffect *effect)
{
  return effect->bead.radius > 0 ? &effect->bead : NULL;
}

gboolean
mien_effect_mirrors(const MienEffect *effect)
{
  return effect->mirrors;
}

double
mien_effect_radius(const MienEffect *effect, const MienOptics *optics)
{
  return effect->radius * (1 + SMALL_GROWTH * optics->smallness);
}

static void
draw_piece(const Piece *piece, double periods, MienColor ink, double pixel, const MienMatrix *outer,
           MienScene *scene)
{
  MienPath *path = mien_scene_scratch(scene);
  double pen = pose_piece(piece, periods, pixel, path);
  MienStyle style = mien_style_stroke(mien_paint_flat(piece->has_color ? piece->color : ink),
                                      opacity_of(piece, periods), pen);

  style.filled = piece->is_filled;
  if (piece->is_cut)
    mien_scene_erase(scene, mien_path_view(path), outer, style);
  else
    mien_scene_draw(scene, mien_path_view(path), outer, style);
}

/* A belt is drawn in the box's own units, round its middle. */
static MienPlacement
place_effect(const MienEffect *effect, const MienOptics *optics)
{
  double radius = mien_effect_radius(effect, optics);

  if (mien_effect_bead(effect))
    return (MienPlacement){ .scale = 1 };

  MienPlacement room = mien_effect_room(radius, optics->smallness);
  room.scale *= radius / effect->radius;
  return room;
}

void
mien_effect_draw(MienShare share, const MienMoment *moment, MienColor ink, const MienOptics *optics,
                 const MienMatrix *to_scene, MienScene *scene)
{
  const MienEffect *effect = share.item;
  MienPlacement place = place_effect(effect, optics);
  /* It comes late and leaves early, while the body is out of its way. */
  double presence = mien_smoothstep(0.3, 1, share.weight);
  double scale = place.scale * (mien_effect_bead(effect) ? 1 : mien_lerp(0.3, 1, presence));
  double opacity = mien_effect_bead(effect) ? presence * presence : fmin(2 * presence, 1);
  double age = moment->is_staged ? moment->age : share.age;
  double periods = mien_moment_cycles(moment, age, effect->period);
  double least_pen =
      fmin(optics->pixel / place.scale, mien_effect_bead(effect) ? MIEN_BOX / 16 : THICKEST_FLOOR);
  MienMatrix matrix = mien_matrix_then(
      (MienMatrix){ scale, 0, 0, scale, MIEN_BOX / 2 + place.dx, MIEN_BOX / 2 + place.dy },
      *to_scene);

  if (presence <= 0)
    return;

  guint group = mien_scene_begin_group(scene, opacity);
  for (guint i = 0; i < effect->piece_count; i++) {
    const Piece *piece = &effect->pieces[i];

    if (optics->shows_detail || !piece->is_fine)
      draw_piece(piece, periods, ink, least_pen, &matrix, scene);
  }
  mien_scene_end_group(scene, group);
}
