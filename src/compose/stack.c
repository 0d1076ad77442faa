#include <mien/mien-stack.h>

#include "base/error.h"
#include "base/limit.h"
#include "character/character.h"
#include "compose/canvas.h"
#include "compose/describe.h"
#include "compose/footprint.h"
#include "face/catalog.h"
#include "overlay/overlay.h"
#include "text/text.h"

/* These are shares of a member's size. A step of over half of it, with the gap, keeps each member
 * clear of all but its two neighbors. */
#define GAP 0.04
#define SHORTEST_STEP 0.58

#define NARROWEST_GAP 1.25

/* The "+N" disc that ends a stack. These are shares of a member's size. */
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

/* Draws a disc, drawn out into a pill if the number needs it, as a scene that is as high as a
 * member. Returns a box round the number. */
static MienBox
draw_overflow(MienCatalog *catalog, MienTheme theme, guint count, double size, MienScene *scene)
{
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(catalog);
  g_autofree char *text = g_strdup_printf("+%u", count);
  g_autoptr(MienLettering) number = mien_lettering_new();
  double advance = mien_text_add_line(number, text, (MienTypeface){ fonts, TRUE }, 1);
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
                  mien_style_fill(mien_paint_flat(COLORS[theme].disc), 1));
  mien_lettering_draw(number, scene, &(MienMatrix){ em, 0, 0, em, label.left, label.bottom },
                      mien_style_fill(mien_paint_flat(COLORS[theme].number), 1));
  mien_scene_end_frame(scene);
  label.left -= CLEARANCE * size;
  label.right += CLEARANCE * size;
  return label;
}

/**
 * MienStack:
 *
 * A row of overlapping characters, as for the members of a team.
 *
 * Each goes behind the one before it, as far as leaves its face in view. The gap between the two
 * follows the front one's silhouette and is a real cut-out, so a stack suits any page. Neighbors
 * make room for a badge or a count, which would otherwise seem to be theirs.
 */
struct _MienStack {
  GObject parent_instance;
  GPtrArray *members;
  MienCharacter *first; /* of those that were not added as photos, or NULL */
  MienTheme theme;
  guint max, total;
  gboolean is_right_to_left, is_steady;
  GArray *places; /* of a steady stack's tiles, once they are known */
  MienView placed_view;
};

G_DEFINE_FINAL_TYPE(MienStack, mien_stack, G_TYPE_OBJECT)

/* The sides on which a member has a badge or a count. */
typedef struct {
  gboolean left, right;
} Signs;

/* A member, or the overflow. */
typedef struct {
  MienScene *scene;
  MienBox face; /* what must stay in view */
  Signs signs;
  double x;
} Tile;

typedef Tile (*TileFunc)(MienCharacter *character, MienView view);

typedef struct {
  GArray *tiles;
  MienView view;
  double gap;
  gboolean is_right_to_left;
  const GArray *places; /* or NULL, to place each tile by what it shows */
  double left, right;
} Row;

static void
forget_places(MienStack *self)
{
  g_clear_pointer(&self->places, g_array_unref);
}

static void
mien_stack_finalize(GObject *object)
{
  forget_places(MIEN_STACK(object));
  g_ptr_array_unref(MIEN_STACK(object)->members);
  G_OBJECT_CLASS(mien_stack_parent_class)->finalize(object);
}

static void
mien_stack_class_init(MienStackClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_stack_finalize;
}

static void
mien_stack_init(MienStack *self)
{
  self->members = g_ptr_array_new_with_free_func(g_object_unref);
}

/**
 * mien_stack_new:
 *
 * Makes an empty stack, with no maximum.
 *
 * Returns: (transfer full): the stack
 */
MienStack *
mien_stack_new(void)
{
  return g_object_new(MIEN_TYPE_STACK, NULL);
}

/**
 * mien_stack_add:
 * @self: a stack
 * @character: a character, which the stack keeps a reference to
 *
 * Adds a member behind the others.
 */
void
mien_stack_add(MienStack *self, MienCharacter *character)
{
  g_return_if_fail(MIEN_IS_STACK(self));
  g_return_if_fail(MIEN_IS_CHARACTER(character));

  g_ptr_array_add(self->members, g_object_ref(character));
  if (!self->first)
    self->first = character;
  forget_places(self);
}

/**
 * mien_stack_add_photo:
 * @self: a stack
 * @image: an image, which is copied
 * @error: return location for an error
 *
 * Adds a person behind the others: an idle character with the body of
 * [ctor@Package.new_for_image].
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
mien_stack_add_photo(MienStack *self, const MienImage *image, GError **error)
{
  g_return_val_if_fail(MIEN_IS_STACK(self), FALSE);
  g_return_val_if_fail(image != NULL, FALSE);

  g_autoptr(MienPackage) package = mien_package_new_for_image(image, error);

  if (!package)
    return FALSE;

  MienCharacter *person = mien_character_new(NULL);
  mien_character_embody(person, package);
  g_ptr_array_add(self->members, person);
  forget_places(self);
  return TRUE;
}

/**
 * mien_stack_set_theme:
 * @self: a stack
 * @theme: the kind of page
 *
 * Sets the theme of the "+N" disc for a stack of photos alone. Otherwise the first character's
 * counts.
 *
 * Since: 1.1
 */
void
mien_stack_set_theme(MienStack *self, MienTheme theme)
{
  g_return_if_fail(MIEN_IS_STACK(self));
  g_return_if_fail(theme == MIEN_THEME_LIGHT || theme == MIEN_THEME_DARK);

  self->theme = theme;
}

/**
 * mien_stack_set_max:
 * @self: a stack
 * @max: the most members to draw, or 0 for all
 *
 * Limits the members that are drawn. The rest cost nothing to draw, and are counted on a "+N" disc
 * in the theme and the fonts of the first character.
 */
void
mien_stack_set_max(MienStack *self, guint max)
{
  g_return_if_fail(MIEN_IS_STACK(self));

  self->max = max;
  forget_places(self);
}

/**
 * mien_stack_set_total:
 * @self: a stack
 * @total: how many members there are, added or not
 *
 * Counts members that were never added, so that a large team needs characters only for those that
 * are drawn. A total below the number that were added has no effect.
 */
void
mien_stack_set_total(MienStack *self, guint total)
{
  g_return_if_fail(MIEN_IS_STACK(self));

  self->total = total;
  forget_places(self);
}

/**
 * mien_stack_set_right_to_left:
 * @self: a stack
 * @right_to_left: whether the first member is on the right
 *
 * Sets the direction of the row. The characters themselves are not mirrored.
 */
void
mien_stack_set_right_to_left(MienStack *self, gboolean right_to_left)
{
  g_return_if_fail(MIEN_IS_STACK(self));

  self->is_right_to_left = right_to_left;
  forget_places(self);
}

/**
 * mien_stack_set_steady:
 * @self: a stack
 * @steady: whether members keep their places
 *
 * Places members by how they look at rest, so that in an animation neither they nor the width move.
 * The places are kept until any setter is called. Call this again after a look has changed, or to
 * make room for a new badge or count.
 */
void
mien_stack_set_steady(MienStack *self, gboolean steady)
{
  g_return_if_fail(MIEN_IS_STACK(self));

  self->is_steady = steady;
  forget_places(self);
}

static void
tile_clear(gpointer data)
{
  Tile *tile = data;

  mien_scene_free(tile->scene);
}

static Signs
signs_of(MienCharacter *character, MienView view)
{
  const MienBody *body = mien_mixer_body(mien_character_mixer(character));
  double age = mien_mixer_moment(mien_character_mixer(character)).age;
  const MienCrossfade *effects = mien_overlay_effects(body->overlay, view.size);
  const MienEffect *effect =
      mien_crossfade_share(effects, mien_crossfade_count(effects, age) - 1, age).item;
  Signs signs = { 0 };

  if (effect && !mien_effect_bead(effect))
    *(body->is_mirrored ? &signs.left : &signs.right) = TRUE;
  if (mien_character_get_count(character) > 0)
    *(body->overlay->count.is_left ? &signs.left : &signs.right) = TRUE;
  return signs;
}

/* The scene is copied, since one character may be in a stack twice. */
static Tile
member_tile(MienCharacter *character, MienView view)
{
  MienMixer *mixer = mien_character_mixer(character);
  const MienBody *body = mien_mixer_body(mixer);
  MienMoment moment = mien_mixer_moment(mixer);
  Tile tile = { .scene = mien_scene_new(), .signs = signs_of(character, view) };

  /* A round canvas frames the whole row. */
  view.disc = 0;
  mien_scene_begin_frame(tile.scene, view.size, view.size);
  mien_scene_add_scene(tile.scene, mien_character_scene(character, view), &MIEN_IDENTITY);
  mien_scene_end_frame(tile.scene);
  tile.face = body->klass->find_face(body, &moment, mien_mixer_values(mixer), view);
  return tile;
}

/* Whole device pixels keep the pixel series sharp. */
static double
round_up(const Row *row, double length)
{
  return ceil(length * row->view.scale) / row->view.scale;
}

/* A sign moves about in its corner, so it claims all of its side. */
static MienBox
extent_of(const Row *row, const Tile *tile)
{
  MienBox box = mien_footprint_between(tile->scene, 0, row->view.size);

  if (tile->signs.left)
    box.left = 0;
  if (tile->signs.right)
    box.right = row->view.size;
  return box;
}

static gboolean
has_sign_between(const Tile *left, const Tile *right)
{
  return left->signs.right || right->signs.left;
}

static double
place_behind(const Row *row, const Tile *front, const Tile *tile)
{
  gboolean is_apart =
      row->is_right_to_left ? has_sign_between(tile, front) : has_sign_between(front, tile);
  MienBox clear = is_apart ? extent_of(row, tile) : tile->face;
  MienBox cover = is_apart ? extent_of(row, front)
                           : mien_footprint_between(front->scene, clear.top - row->gap,
                                                    clear.bottom + row->gap);
  double shortest = SHORTEST_STEP * row->view.size;

  if (!row->is_right_to_left)
    return front->x + round_up(row, fmax(cover.right + row->gap - clear.left, shortest));

  shortest += mien_scene_width(tile->scene) - row->view.size;
  return front->x - round_up(row, fmax(clear.right + row->gap - cover.left, shortest));
}

static void
append(Row *row, Tile tile)
{
  if (row->places)
    tile.x = g_array_index(row->places, double, row->tiles->len);
  else if (row->tiles->len > 0)
    tile.x = place_behind(row, &g_array_index(row->tiles, Tile, row->tiles->len - 1), &tile);
  row->left = fmin(row->left, tile.x);
  row->right = fmax(row->right, tile.x + round_up(row, mien_scene_width(tile.scene)));
  g_array_append_val(row->tiles, tile);
}

static void
draw_tile(const Row *row, const Tile *tile, const Tile *front, MienScene *scene)
{
  MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, tile->x - row->left, 0);
  MienBox room = mien_footprint_between(tile->scene, 0, row->view.size);
  guint group = mien_scene_begin_group(scene, 1);

  room.left += matrix.x0;
  room.right += matrix.x0;
  mien_scene_add_scene(scene, tile->scene, &matrix);
  if (front)
    mien_footprint_erase(scene, front->scene, front->x - row->left, row->gap, room);
  mien_scene_end_group(scene, group);
}

static MienScene *
draw_row(const Row *row)
{
  const Tile *tiles = &g_array_index(row->tiles, Tile, 0);
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, row->right - row->left, row->view.size);
  for (guint i = row->tiles->len; i-- > 0;)
    draw_tile(row, &tiles[i], i > 0 ? &tiles[i - 1] : NULL, scene);
  mien_scene_end_frame(scene);
  return scene;
}

static guint
count_all(const MienStack *self)
{
  return MAX(self->total, self->members->len);
}

static guint
count_shown(const MienStack *self)
{
  return self->max > 0 ? MIN(self->max, self->members->len) : self->members->len;
}

static Tile
resting_tile(MienCharacter *character, MienView view)
{
  g_autoptr(MienCharacter) resting = mien_character_new(mien_character_get_look(character));

  mien_character_embody(resting, mien_character_embodiment(character));
  mien_character_dress_like(resting, character);
  mien_character_set_framing(resting, mien_character_get_framing(character));

  Tile tile = member_tile(resting, view);
  tile.signs = signs_of(character, view);
  return tile;
}

static Tile
overflow_tile(const MienStack *self, guint count, MienView view)
{
  MienCharacter *first = self->first;
  MienCatalog *catalog = first ? mien_look_get_catalog(mien_character_get_look(first)) : NULL;
  MienTheme theme = first ? mien_character_get_theme(first) : self->theme;
  Tile tile = { .scene = mien_scene_new() };

  tile.face = draw_overflow(catalog, theme, count, view.size, tile.scene);
  return tile;
}

/* The caller frees the tiles. */
static Row
line_up(const MienStack *self, MienView view, TileFunc make_tile)
{
  Row row = { .tiles = g_array_new(FALSE, FALSE, sizeof(Tile)),
              .view = view,
              .gap = fmax(GAP * view.size, NARROWEST_GAP),
              .is_right_to_left = self->is_right_to_left,
              .places = self->places };
  guint shown = count_shown(self);
  guint hidden = count_all(self) - shown;

  g_array_set_clear_func(row.tiles, tile_clear);
  for (guint i = 0; i < shown; i++)
    append(&row, make_tile(self->members->pdata[i], view));
  if (hidden > 0)
    append(&row, overflow_tile(self, hidden, view));
  return row;
}

static void
ensure_places(MienStack *self, MienView view)
{
  if (self->places && self->placed_view.size == view.size && self->placed_view.scale == view.scale)
    return;
  forget_places(self);

  g_autoptr(GArray) tiles = line_up(self, view, resting_tile).tiles;

  self->placed_view = view;
  self->places = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i < tiles->len; i++)
    g_array_append_val(self->places, g_array_index(tiles, Tile, i).x);
}

static gboolean
check_count(const MienStack *self, MienView view, GError **error)
{
  guint count = count_shown(self);

  if (count == 0)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "a stack needs at least one member");
  if (count * fmax(SHORTEST_STEP * view.size * view.scale, 1) > MIEN_MAX_OUTPUT_SIDE)
    return mien_fail(error, MIEN_ERROR_LIMIT,
                     "a stack of %u is over the limit of %d px a side: set a%s maximum",
                     count_all(self), MIEN_MAX_OUTPUT_SIDE, self->max > 0 ? " lower" : "");
  return TRUE;
}

static char *
describe(const MienStack *self)
{
  MienCharacter *only = count_all(self) == 1 ? self->first : NULL;

  return only ? mien_describe_character(only) : mien_describe_many("Group", count_all(self));
}

/**
 * mien_stack_snapshot:
 * @self: a stack
 * @canvas: (nullable): how to frame it, or `NULL` for the default
 * @error: return location for an error
 *
 * Takes the members' current frames as one picture. The canvas's size is its height, and its width
 * follows from the members' shapes. A round canvas gives it round ends.
 *
 * Returns: (transfer full): the picture, or `NULL` if the stack is empty or over the limit
 */
MienPicture *
mien_stack_snapshot(MienStack *self, const MienCanvas *canvas, GError **error)
{
  g_return_val_if_fail(MIEN_IS_STACK(self), NULL);

  g_autoptr(MienCanvas) frame = canvas ? mien_canvas_copy(canvas) : mien_canvas_new();
  MienView view = { 0 };

  if (!mien_canvas_view(frame, &view, error) || !check_count(self, view, error))
    return NULL;
  if (self->is_steady)
    ensure_places(self, view);

  Row row = line_up(self, view, member_tile);
  g_autoptr(MienScene) scene = draw_row(&row);

  g_array_unref(row.tiles);
  return mien_canvas_frame(frame, scene, describe(self), error);
}
