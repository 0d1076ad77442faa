#include "scene/path-data.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"

#define LARGEST_NUMBER 1e6

static const char COMMANDS[] = "MLHVCSQTAZ";
static const int ARGUMENT_COUNTS[] = { 2, 2, 1, 1, 6, 4, 4, 2, 7, 0 };

typedef struct {
  const char *data;
  const char *next;
  MienPath *path;
  char previous;         /* the last command, in upper case */
  MienPoint last_handle; /* which S and T mirror */
} Parser;

static gboolean
fail(const Parser *parser, const char *problem, GError **error)
{
  g_autofree char *rest = mien_quote(parser->next);

  if (!*parser->next)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s at the end of the path", problem);
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s at character %td of the path: %s", problem,
                   parser->next - parser->data + 1, rest);
}

static void
skip_separator(Parser *parser)
{
  parser->next = mien_skip_spaces(parser->next);
  if (*parser->next == ',')
    parser->next = mien_skip_spaces(parser->next + 1);
}

static gboolean
read_argument(Parser *parser, gboolean is_flag, double *value, GError **error)
{
  const char *end = parser->next;

  /* An arc's flags are one character each, and need no space after them. */
  if (is_flag && *end != '0' && *end != '1')
    return fail(parser, "expected an arc flag (0 or 1)", error);
  if (is_flag)
    *value = *end++ - '0';
  else if (!mien_number_scan(&end, value))
    return fail(parser, "expected a number", error);
  if (fabs(*value) > LARGEST_NUMBER)
    return fail(parser, "a number is over a million", error);

  parser->next = end;
  skip_separator(parser);
  return TRUE;
}

/* Draws part of the unit circle through a matrix, in pieces of at most a quarter turn. */
static void
add_unit_arc(MienPath *path, const MienMatrix *matrix, double start, double sweep, MienPoint to)
{
  int pieces = MAX((int)ceil(fabs(sweep) / (G_PI / 2) - 0.01), 1);
  double reach = 4 / 3.0 * tan(sweep / pieces / 4);

  for (int i = 0; i < pieces; i++) {
    double a = start + sweep * i / pieces;
    double b = start + sweep * (i + 1) / pieces;

    mien_path_curve_to(
        path,
        mien_matrix_apply(matrix, mien_point(cos(a) - reach * sin(a), sin(a) + reach * cos(a))),
        mien_matrix_apply(matrix, mien_point(cos(b) + reach * sin(b), sin(b) - reach * cos(b))),
        i + 1 < pieces ? mien_matrix_apply(matrix, mien_point(cos(b), sin(b))) : to);
  }
}

/* `arguments` are the two radii, the rotation, the large-arc flag and the sweep flag. */
static void
add_arc(MienPath *path, const double *arguments, MienPoint to)
{
  const MienPoint origin = { 0, 0 };
  MienPoint from = mien_path_current_point(path);
  double radius_x = fabs(arguments[0]);
  double radius_y = fabs(arguments[1]);

  if (mien_point_distance(from, to) < 1e-6)
    return;
  if (MIN(radius_x, radius_y) < 1e-6) {
    mien_path_line_to(path, to);
    return;
  }

  /* Work where the ellipse is the unit circle and the chord's middle is the origin. Radii too
   * short for the chord grow until it is a diameter. */
  MienMatrix upright = mien_matrix_rotate(MIEN_IDENTITY, -arguments[2], origin);
  MienPoint half =
      mien_matrix_apply(&upright, mien_point((to.x - from.x) / 2, (to.y - from.y) / 2));
  double half_chord = mien_length(half.x / radius_x, half.y / radius_y);
  double growth = MAX(half_chord, 1);
  double direction = atan2(half.y / radius_y, half.x / radius_x);
  double half_sweep = asin(half_chord / growth);
  double sense = arguments[4] > 0 ? 1 : -1;

  if (arguments[3] > 0)
    half_sweep = G_PI - half_sweep;

  double apex = direction - sense * G_PI / 2;
  MienPoint middle = mien_point_lerp(from, to, 0.5);
  MienMatrix matrix =
      mien_matrix_move(MIEN_IDENTITY, -cos(apex) * cos(half_sweep), -sin(apex) * cos(half_sweep));

  matrix = mien_matrix_scale(matrix, radius_x * growth, radius_y * growth, origin);
  matrix = mien_matrix_move(mien_matrix_rotate(matrix, arguments[2], origin), middle.x, middle.y);
  add_unit_arc(path, &matrix, apex - sense * half_sweep, 2 * sense * half_sweep, to);
}

static MienPoint
mirrored_handle(const Parser *parser, const char *after_commands)
{
  MienPoint current = mien_path_current_point(parser->path);

  if (!strchr(after_commands, parser->previous))
    return current;
  return mien_point_lerp(parser->last_handle, current, 2);
}

static MienPoint
point_at(const double *arguments, MienPoint origin)
{
  return mien_point(origin.x + arguments[0], origin.y + arguments[1]);
}

static void
run_command(Parser *parser, char command, const double *arguments, MienPoint origin)
{
  MienPath *path = parser->path;
  MienPoint current = mien_path_current_point(path);
  MienPoint handle = current;

  switch (command) {
  case 'M':
    mien_path_move_to(path, point_at(arguments, origin));
    break;
  case 'L':
    mien_path_line_to(path, point_at(arguments, origin));
    break;
  case 'H':
    mien_path_line_to(path, mien_point(origin.x + arguments[0], current.y));
    break;
  case 'V':
    mien_path_line_to(path, mien_point(current.x, origin.y + arguments[0]));
    break;
  case 'C':
    handle = point_at(arguments + 2, origin);
    mien_path_curve_to(path, point_at(arguments, origin), handle, point_at(arguments + 4, origin));
    break;
  case 'S':
    handle = point_at(arguments, origin);
    mien_path_curve_to(path, mirrored_handle(parser, "CS"), handle,
                       point_at(arguments + 2, origin));
    break;
  case 'Q':
    handle = point_at(arguments, origin);
    mien_path_quadratic_to(path, handle, point_at(arguments + 2, origin));
    break;
  case 'T':
    handle = mirrored_handle(parser, "QT");
    mien_path_quadratic_to(path, handle, point_at(arguments, origin));
    break;
  case 'A':
    add_arc(path, arguments, point_at(arguments + 5, origin));
    break;
  default:
    mien_path_close(path);
  }
  parser->last_handle = handle;
  parser->previous = command;
}

static gboolean
read_command(Parser *parser, char letter, GError **error)
{
  char command = g_ascii_toupper(letter);
  int count = ARGUMENT_COUNTS[strchr(COMMANDS, command) - COMMANDS];
  MienPoint current = mien_path_current_point(parser->path);
  double arguments[7] = { 0 };

  for (int i = 0; i < count; i++) {
    if (!read_argument(parser, command == 'A' && (i == 3 || i == 4), &arguments[i], error))
      return FALSE;
  }

  /* Drawing on after a close starts a new subpath at the same point. */
  if (parser->previous == 'Z' && command != 'M')
    mien_path_move_to(parser->path, current);
  run_command(parser, command, arguments, letter == command ? mien_point(0, 0) : current);

  if (mien_path_view(parser->path).length > MIEN_MAX_PATH_SEGMENTS)
    return mien_fail(error, MIEN_ERROR_LIMIT, "the path is over the limit of %d segments",
                     MIEN_MAX_PATH_SEGMENTS);
  return TRUE;
}

static gboolean
read_commands(Parser *parser, GError **error)
{
  char letter = '\0';

  if (g_ascii_toupper(*parser->next) != 'M')
    return fail(parser, "expected M", error);

  while (*parser->next) {
    if (strchr(COMMANDS, g_ascii_toupper(*parser->next))) {
      letter = *parser->next++;
      skip_separator(parser);
    } else if (parser->previous == 'Z' || g_ascii_isalpha(*parser->next)) {
      return fail(parser, "expected a path command", error);
    } else if (parser->previous == 'M') {
      letter = g_ascii_isupper(letter) ? 'L' : 'l';
    }
    if (!read_command(parser, letter, error))
      return FALSE;
  }
  return TRUE;
}

MienPath *
mien_path_parse(const char *data, GError **error)
{
  g_autoptr(MienPath) path = mien_path_new();
  Parser parser = { .data = data, .next = mien_skip_spaces(data), .path = path };

  return read_commands(&parser, error) ? g_steal_pointer(&path) : NULL;
}

MienPath *
mien_path_read(MienJson json)
{
  const char *data = mien_json_string(json, NULL);
  GError *error = NULL;
  MienPath *path = data ? mien_path_parse(data, &error) : NULL;

  if (error)
    mien_json_take_error(json, error);
  return path ? path : mien_path_new();
}
