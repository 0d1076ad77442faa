#include "face/art-read.h"

#include "base/error.h"
#include "base/limit.h"
#include "face/color-spec.h"
#include "scene/path-data.h"

#define MEASURED_PHASES 12
/* Of all the pieces of one entry, which are drawn anew in each frame. */
#define MOST_SEGMENTS 2048
/* Past this, a body would shrink to a speck to make room. */
#define FARTHEST_ART 120.0
/* What lies on the skin is cut to the outline, but only from so far. */
#define FARTHEST_ON_SKIN 160.0
/* A sign is drawn inside the face. */
#define FARTHEST_SIGN 60.0
/* The crown and the bridge span 20 units of their own, which may be this many times as long. */
#define CHORD_STRETCH 4

/* In the order of their enums. */
static const char *const TONES[] = { "body",      "inner", "hair",       "leaf",   "shade",
                                     "lit",       "deep",  "face",       "blush",  "trim",
                                     "trimShade", "prop",  "propDetail", "accent", NULL };
static const char *const ANCHORS[] = { "body",     "crown",     "forehead", "neck",   "temple",
                                       "ears",     "leftEar",   "rightEar", "chin",   "ground",
                                       "face",     "leftEye",   "rightEye", "bridge", "mouth",
                                       "leftHand", "rightHand", NULL };
static const char *const DEPTHS[] = { "front", "back", "skin", "top", NULL };

static const struct {
  const char *key;
  double min, max;
} TRACKS[MIEN_TRACK_KIND_COUNT] = {
  { "x", -MIEN_LONGEST_ART, MIEN_LONGEST_ART },
  { "y", -MIEN_LONGEST_ART, MIEN_LONGEST_ART },
  { "turn", -360, 360 },
  { "scale", 0, 8 },
  { "stretch", -8, 8 },
  { "opacity", 0, 1.5 },
};

#define PIECE_KEYS                                                                                 \
  "path", "stroke", "fill", "fine", "color", "x", "y", "turn", "scale", "stretch", "opacity",      \
      "phase", "spin", "orbit", "travel", "growth"

/* A number alone is a track of one value. */
static MienKeys
read_track(MienJson piece, MienTrackKind kind)
{
  MienJson json = mien_json_get(piece, TRACKS[kind].key);
  MienKeys track = { 0 };

  if (mien_json_exists(json) && !mien_json_is_list(json))
    return (MienKeys){ { (float)mien_json_number(json, TRACKS[kind].min, TRACKS[kind].max, 0) },
                       1 };

  mien_json_check_count(json, MIEN_MOST_TRACK_KEYS, "values");
  MIEN_JSON_FOREACH (item, mien_json_first_item(json))
    track.keys[track.count++] =
        (float)mien_json_number(item, TRACKS[kind].min, TRACKS[kind].max, 0);
  return track;
}

static gboolean
read_color(MienJson json, MienColor *color)
{
  const char *text = mien_json_string(json, NULL);
  GError *error = NULL;
  MienColorSpec color_spec;

  if (!text)
    return FALSE;
  if (!mien_color_spec_parse(text, TRUE, &color_spec, &error)) {
    mien_json_take_error(json, error);
    return FALSE;
  }
  if (!mien_color_spec_is_flat(&color_spec))
    mien_json_fail(json, "a piece has one color, not a gradient");
  *color = color_spec.in_theme[MIEN_THEME_LIGHT].start;
  return TRUE;
}

static gboolean
draws_something(MienPathView path)
{
  for (guint i = 0; i < path.length; i++) {
    if (path.segments[i].verb != MIEN_VERB_MOVE)
      return TRUE;
  }
  return FALSE;
}

static MienPiece
read_piece(MienJson json, gboolean is_badge)
{
  mien_json_allow_keys(json, is_badge ? MIEN_JSON_KEYS(PIECE_KEYS, "cut")
                                      : MIEN_JSON_KEYS(PIECE_KEYS, "tone", "depth", "at"));

  MienPiece piece = {
    .path = mien_path_read(mien_json_require(json, "path")),
    .pen = mien_json_number(mien_json_get(json, "stroke"), 0, MIEN_LONGEST_ART, 0),
    .is_fine = mien_json_boolean(mien_json_get(json, "fine"), FALSE),
    .is_cut = mien_json_boolean(mien_json_get(json, "cut"), FALSE),
    .tone = (MienTone)mien_json_choice(mien_json_get(json, "tone"), TONES, "tone", 0),
    .spin = mien_json_number(mien_json_get(json, "spin"), -720, 720, 0),
    .orbit = mien_json_number(mien_json_get(json, "orbit"), -720, 720, 0),
    .phase = mien_json_number(mien_json_get(json, "phase"), 0, 1, 0),
    .growth = mien_json_number(mien_json_get(json, "growth"), -1, 4, 0),
  };

  mien_json_numbers(mien_json_get(json, "travel"), -MIEN_LONGEST_ART, MIEN_LONGEST_ART,
                    piece.travel, 2);
  piece.is_filled = mien_json_boolean(mien_json_get(json, "fill"), piece.pen <= 0);
  piece.has_color = read_color(mien_json_get(json, "color"), &piece.color);
  for (MienTrackKind kind = 0; kind < MIEN_TRACK_KIND_COUNT; kind++)
    piece.tracks[kind] = read_track(json, kind);

  if (piece.has_color && mien_json_exists(mien_json_get(json, "tone")))
    mien_json_fail(json, "give a 'color' or a 'tone', not both");
  if (!piece.is_filled && piece.pen <= 0)
    mien_json_fail(json, "a piece that is not filled needs a 'stroke'");
  if (!draws_something(mien_path_view(piece.path)))
    mien_json_fail(json, "its path draws nothing; for a dot, give 'M0 0h0' a 'stroke'");
  return piece;
}

MienPiece *
mien_pieces_read(MienJson object, gboolean is_badge, guint *count)
{
  MienJson list = mien_json_require(object, "pieces");
  guint segments = 0;

  mien_json_check_count(list, MIEN_MAX_PIECES, "pieces");
  if (mien_json_length(list) == 0)
    mien_json_fail(list, "there must be at least one piece");

  MienPiece *pieces = g_new(MienPiece, mien_json_length(list));
  *count = 0;
  MIEN_JSON_FOREACH (item, mien_json_first_item(list)) {
    MienPiece *piece = &pieces[(*count)++];

    *piece = read_piece(item, is_badge);
    segments += mien_path_view(piece->path).length;
    if (mien_piece_moves(piece) && !mien_json_exists(mien_json_get(object, "period")))
      mien_json_fail(item, "this moves, so a 'period' must stand beside 'pieces'");
    if (*count > 1 && piece[-1].is_cut && !piece->is_cut)
      mien_json_fail(item, "the pieces that are cut out must come last");
  }
  if (segments > MOST_SEGMENTS)
    mien_json_take_error(list,
                         g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                     "over the limit of %d path segments in all", MOST_SEGMENTS));
  return pieces;
}

void
mien_pieces_free(MienPiece *pieces, guint count)
{
  for (guint i = 0; i < count; i++)
    mien_path_free(pieces[i].path);
  g_free(pieces);
}

/* What differs between accessories, coats, props and signs. */
typedef struct {
  MienAnchor anchor; /* these two are defaults */
  MienDepth depth;
  gboolean is_on_face;
} ArtKind;

static void
read_anchor(MienJson json, const ArtKind *kind, MienPiece *piece)
{
  if (mien_json_is_list(json)) {
    double point[2] = { 0 };

    mien_json_numbers(json, -FARTHEST_ART, FARTHEST_ART, point, 2);
    piece->anchor = MIEN_ANCHOR_POINT;
    piece->point = mien_point(point[0], point[1]);
  } else {
    piece->anchor = (MienAnchor)mien_json_choice(json, ANCHORS, "anchor", (int)kind->anchor);
  }
  if (kind->is_on_face && (piece->anchor < MIEN_ANCHOR_FACE || piece->anchor > MIEN_ANCHOR_MOUTH))
    mien_json_fail(json, "a sign is at 'face', 'leftEye', 'rightEye', 'bridge' or 'mouth'");
}

static void
measure_users_piece(MienJson json, const ArtKind *kind, MienPiece *piece)
{
  gboolean is_on_chord = piece->anchor == MIEN_ANCHOR_CROWN || piece->anchor == MIEN_ANCHOR_BRIDGE;
  double reach = mien_piece_measure(piece, TRUE, 0) + mien_length(piece->point.x, piece->point.y);
  double farthest = kind->is_on_face                  ? FARTHEST_SIGN
                    : piece->depth == MIEN_DEPTH_SKIN ? FARTHEST_ON_SKIN
                                                      : FARTHEST_ART;
  double most = farthest / (is_on_chord ? CHORD_STRETCH : 1);

  if (!(reach <= most))
    mien_json_fail(json, "this reaches %.0f units out, and may reach %.0f: %s", ceil(reach), most,
                   is_on_chord ? "its anchor runs from -10 to 10"
                               : "art is drawn for a body of radius 44, about the origin");
}

static void
read_art(MienJson json, const ArtKind *kind, gboolean is_users, MienArt *art)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("pieces", "at", "period", "loud", "repeatsBadge"));
  art->name = mien_entry_name(art);
  art->period = mien_json_number(mien_json_get(json, "period"), 0.1, 60, 0);
  art->is_loud = mien_json_boolean(mien_json_get(json, "loud"), FALSE);
  art->repeats_badge = mien_json_boolean(mien_json_get(json, "repeatsBadge"), FALSE);
  art->pieces = mien_pieces_read(json, FALSE, &art->piece_count);

  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_get(json, "pieces"))) {
    MienJson own_anchor = mien_json_get(item, "at");
    MienPiece *piece = &art->pieces[item.index];

    piece->depth = (MienDepth)mien_json_choice(mien_json_get(item, "depth"), DEPTHS, "depth",
                                               (int)kind->depth);
    read_anchor(mien_json_exists(own_anchor) ? own_anchor : mien_json_get(json, "at"), kind, piece);
    art->anchors |= 1U << piece->anchor;
    /* Every program reads the built-in art as it starts, and tests keep that in its box. */
    if (is_users)
      measure_users_piece(item, kind, piece);
    else
      mien_piece_find_corners(piece, art->period > 0 ? MEASURED_PHASES : 1);
  }
}

static void
read_worn(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  read_art(json, &(ArtKind){ MIEN_ANCHOR_BODY, MIEN_DEPTH_FRONT, FALSE }, known != NULL, entry);
}

static void
read_coat(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  read_art(json, &(ArtKind){ MIEN_ANCHOR_BODY, MIEN_DEPTH_SKIN, FALSE }, known != NULL, entry);
}

static void
read_sign(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  read_art(json, &(ArtKind){ MIEN_ANCHOR_FACE, MIEN_DEPTH_FRONT, TRUE }, known != NULL, entry);
}

static void
clear_art(gpointer entry)
{
  MienArt *art = entry;

  mien_pieces_free(art->pieces, art->piece_count);
}

MienTable mien_props_table =
    MIEN_OPEN_TABLE("faces/props.json", "props", "prop", MienArt, read_worn, clear_art);
MienTable mien_signs_table =
    MIEN_OPEN_TABLE("faces/signs.json", "signs", "sign", MienArt, read_sign, clear_art);
MienTable mien_accessories_table = MIEN_OPEN_TABLE("faces/accessories.json", "accessories",
                                                   "accessory", MienArt, read_worn, clear_art);
MienTable mien_coats_table =
    MIEN_OPEN_TABLE("faces/coats.json", "coats", "coat", MienArt, read_coat, clear_art);
