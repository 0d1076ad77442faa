#include "face/art.h"

#include "face/color-spec.h"
#include "scene/curve.h"
#include "scene/path-data.h"

#define LARGEST_LENGTH 200
#define FADE_SHARE 0.16
#define MEASURED_PHASES 12
#define MEASURED_POINTS_A_CURVE 6

/* In the order of their enums. */
static const char *const TONES[] = { "body",      "inner", "hair",       "leaf",   "shade",
                                     "lit",       "deep",  "face",       "blush",  "trim",
                                     "trimShade", "prop",  "propDetail", "accent", NULL };
static const char *const ANCHORS[] = { "body",     "crown",     "forehead", "neck",   "temple",
                                       "ears",     "leftEar",   "rightEar", "chin",   "ground",
                                       "face",     "leftEye",   "rightEye", "bridge", "mouth",
                                       "leftHand", "rightHand", NULL };
static const char *const DEPTHS[] = { "front", "back", "skin", "top", NULL };

static MienKeys
read_track(MienJson json)
{
  double numbers[MIEN_MOST_TRACK_KEYS] = { 0 };
  MienKeys track = { .count = MIN(mien_json_length(json), MIEN_MOST_TRACK_KEYS) };

  mien_json_numbers(json, -360, 360, numbers, track.count);
  for (guint i = 0; i < track.count; i++)
    track.keys[i] = (float)numbers[i];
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

static void
read_anchor(MienJson json, MienPiece *piece)
{
  double point[2] = { 0 };

  if (!mien_json_is_list(json)) {
    piece->anchor = (MienAnchor)mien_json_choice(json, ANCHORS, "anchor", MIEN_ANCHOR_BODY);
    return;
  }
  mien_json_numbers(json, -LARGEST_LENGTH, LARGEST_LENGTH, point, 2);
  piece->anchor = MIEN_ANCHOR_POINT;
  piece->point = mien_point(point[0], point[1]);
}

MienPiece
mien_piece_read(MienJson json)
{
  /* The tracks come first, in their order. */
  const char *const *keys = MIEN_JSON_KEYS(
      "x", "y", "turn", "scale", "stretch", "opacity", "path", "stroke", "fill", "fine", "cut",
      "color", "tone", "depth", "at", "phase", "spin", "orbit", "travel", "growth");
  MienPiece piece = {
    .path = mien_path_read(mien_json_require(json, "path")),
    .pen = mien_json_number(mien_json_get(json, "stroke"), 0, LARGEST_LENGTH, 0),
    .is_fine = mien_json_boolean(mien_json_get(json, "fine"), FALSE),
    .is_cut = mien_json_boolean(mien_json_get(json, "cut"), FALSE),
    .tone = (MienTone)mien_json_choice(mien_json_get(json, "tone"), TONES, "tone", 0),
    .depth = (MienDepth)mien_json_choice(mien_json_get(json, "depth"), DEPTHS, "depth", 0),
    .spin = mien_json_number(mien_json_get(json, "spin"), -720, 720, 0),
    .orbit = mien_json_number(mien_json_get(json, "orbit"), -720, 720, 0),
    .phase = mien_json_number(mien_json_get(json, "phase"), 0, 1, 0),
    .growth = mien_json_number(mien_json_get(json, "growth"), -1, 4, 0),
  };

  mien_json_allow_keys(json, keys);
  mien_json_numbers(mien_json_get(json, "travel"), -LARGEST_LENGTH, LARGEST_LENGTH, piece.travel,
                    2);
  piece.is_filled = mien_json_boolean(mien_json_get(json, "fill"), piece.pen <= 0);
  piece.has_color = read_color(mien_json_get(json, "color"), &piece.color);
  for (MienTrackKind kind = 0; kind < MIEN_TRACK_KIND_COUNT; kind++)
    piece.tracks[kind] = read_track(mien_json_get(json, keys[kind]));
  return piece;
}

static double
track_at(const MienPiece *piece, MienTrackKind kind, double along)
{
  const MienKeys *track = &piece->tracks[kind];

  if (track->count == 0)
    return kind >= MIEN_TRACK_KIND_SCALE;

  double position = along * track->count;
  guint index = (guint)position;

  return mien_lerp(track->keys[index % track->count], track->keys[(index + 1) % track->count],
                   mien_smoothstep(0, 1, position - index));
}

double
mien_piece_presence(const MienPiece *piece, double periods)
{
  double along = mien_fraction(periods + piece->phase);
  double opacity = track_at(piece, MIEN_TRACK_KIND_OPACITY, along);

  if (piece->travel[0] == 0 && piece->travel[1] == 0 && piece->growth == 0)
    return opacity;
  return opacity * mien_smoothstep(0, FADE_SHARE, fmin(along, 1 - along));
}

/* Multiplies `scale` by the piece's own. */
static MienMatrix
pose(const MienPiece *piece, double periods, double *scale)
{
  const MienPoint origin = { 0, 0 };
  double along = mien_fraction(periods + piece->phase);
  double turn = track_at(piece, MIEN_TRACK_KIND_TURN, along) + piece->spin * along;

  *scale *= track_at(piece, MIEN_TRACK_KIND_SCALE, along) * (1 + piece->growth * along);

  MienMatrix matrix = { .xx = *scale,
                        .yy = *scale * track_at(piece, MIEN_TRACK_KIND_STRETCH, along) };
  matrix = mien_matrix_move(mien_matrix_rotate(matrix, turn, origin),
                            track_at(piece, MIEN_TRACK_KIND_X, along) + piece->travel[0] * along,
                            track_at(piece, MIEN_TRACK_KIND_Y, along) + piece->travel[1] * along);
  return mien_matrix_rotate(matrix, piece->orbit * along, origin);
}

double
mien_piece_add_path(const MienPiece *piece, double periods, double scale, double least_pen,
                    MienPath *path)
{
  /* The pen of a filled piece only rounds its corners. */
  double floor = piece->is_filled ? 0 : fmin(16 * scale, 1) * least_pen;
  MienMatrix matrix = pose(piece, periods, &scale);

  mien_path_add(path, mien_path_view(piece->path), &matrix);
  return fmax(scale * piece->pen, floor);
}

/* Clockwise from the right. */
static const MienPoint DIRECTIONS[MIEN_PIECE_CORNERS] = {
  { 1, 0 },  { 0.7071F, 0.7071F },   { 0, 1 },  { -0.7071F, 0.7071F },
  { -1, 0 }, { -0.7071F, -0.7071F }, { 0, -1 }, { 0.7071F, -0.7071F },
};

static void
add_reaches(const MienPiece *piece, double periods, double *reaches)
{
  MienPathView path = mien_path_view(piece->path);
  double scale = 1;
  MienMatrix matrix = pose(piece, periods, &scale);

  for (guint i = 1; i < path.length; i++) {
    MienCurve curve = mien_segment_curve(&path.segments[i]);
    int steps = path.segments[i].verb == MIEN_VERB_CURVE ? MEASURED_POINTS_A_CURVE : 1;

    for (int step = 0; step <= steps; step++) {
      MienPoint point =
          mien_matrix_apply(&matrix, mien_curve_at(&curve, (float)step / (float)steps));

      for (int j = 0; j < MIEN_PIECE_CORNERS; j++)
        reaches[j] = MAX(reaches[j], point.x * DIRECTIONS[j].x + point.y * DIRECTIONS[j].y +
                                         scale * piece->pen / 2);
    }
  }
}

void
mien_piece_find_corners(MienPiece *piece, int phases)
{
  double reaches[MIEN_PIECE_CORNERS];

  for (int i = 0; i < MIEN_PIECE_CORNERS; i++)
    reaches[i] = -LARGEST_LENGTH;
  for (int phase = 0; phase < phases; phase++)
    add_reaches(piece, (double)phase / phases, reaches);
  for (int i = 0; i < MIEN_PIECE_CORNERS; i++) {
    int next = (i + 1) % MIEN_PIECE_CORNERS;

    piece->corners[i] =
        mien_point(G_SQRT2 * (reaches[i] * DIRECTIONS[next].y - reaches[next] * DIRECTIONS[i].y),
                   G_SQRT2 * (reaches[next] * DIRECTIONS[i].x - reaches[i] * DIRECTIONS[next].x));
  }
}

static void
read_art(MienJson json, const char *name, gpointer entry)
{
  MienJson pieces = mien_json_require(json, "pieces");
  MienArt *art = entry;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("pieces", "at", "period", "loud", "repeatsBadge"));
  *art = (MienArt){
    .name = name,
    .pieces = g_new(MienPiece, mien_json_length(pieces)),
    .period = mien_json_number(mien_json_get(json, "period"), 0.1, 60, 0),
    .is_loud = mien_json_boolean(mien_json_get(json, "loud"), FALSE),
    .repeats_badge = mien_json_boolean(mien_json_get(json, "repeatsBadge"), FALSE),
  };
  MIEN_JSON_FOREACH (item, mien_json_first_item(pieces)) {
    MienJson own_anchor = mien_json_get(item, "at");
    MienPiece *piece = &art->pieces[art->piece_count++];

    *piece = mien_piece_read(item);
    read_anchor(mien_json_exists(own_anchor) ? own_anchor : mien_json_get(json, "at"), piece);
    mien_piece_find_corners(piece, art->period > 0 ? MEASURED_PHASES : 1);
    art->anchors |= 1U << piece->anchor;
  }
}

MienTable mien_props_table = MIEN_TABLE("faces/props.json", "props", "prop", MienArt, read_art);
MienTable mien_signs_table = MIEN_TABLE("faces/signs.json", "signs", "sign", MienArt, read_art);
MienTable mien_accessories_table =
    MIEN_TABLE("faces/accessories.json", "accessories", "accessory", MienArt, read_art);
MienTable mien_coats_table = MIEN_TABLE("faces/coats.json", "coats", "coat", MienArt, read_art);

double
mien_art_size(double weight)
{
  double left = 1 - mien_clamp(2 * weight - 1, 0, 1);

  return 1 - left * left * (2.7 * left - 1.7);
}
