#include "compose/face-box.h"

#include "compose/footprint.h"
#include "face/look.h"
#include "face/values.h"

/* From the middle of a face to its edges, in eye radii. */
#define HALF_WIDTH 2.8
#define HALF_HEIGHT 1.6
/* As a share of the size. */
#define KAOMOJI_SPACE 0.05

/* From a shape's own units, given how far its outline was rolled and where that was drawn. */
static MienMatrix
match_body(const MienShape *shape, double roll, MienBox drawn)
{
  MienMatrix rolling = mien_matrix_rotate(MIEN_IDENTITY, roll, shape->seat.centre);
  g_autoptr(MienPath) rolled = mien_path_new();

  mien_path_add(rolled, mien_path_view(shape->outline), &rolling);

  MienBox own = mien_path_loose_bounds(mien_path_view(rolled));
  double across = (drawn.right - drawn.left) / (own.right - own.left);
  double down = (drawn.bottom - drawn.top) / (own.bottom - own.top);
  return mien_matrix_then(rolling, (MienMatrix){ across, 0, 0, down, drawn.left - across * own.left,
                                                 drawn.top - down * own.top });
}

/* A kaomoji is all face, and would read as one word with a neighbor that came any closer. */
static MienBox
kaomoji_box(const MienScene *scene)
{
  double size = mien_scene_height(scene);
  MienBox box = mien_footprint_between(scene, 0, size);

  box.left -= KAOMOJI_SPACE * size;
  box.right += KAOMOJI_SPACE * size;
  return box;
}

MienBox
mien_face_box(MienCharacter *character, const MienScene *scene)
{
  const MienLook *look = mien_character_get_look(character);
  const MienBody *body = mien_mixer_body(mien_character_mixer(character));

  if (body->klass->find_face)
    return body->klass->find_face(body, (MienView){ mien_scene_height(scene), 1, 0 });
  if (mien_variant_series(mien_look_variant(look)) == MIEN_SERIES_KAOMOJI)
    return kaomoji_box(scene);

  const MienShape *shape = mien_look_shape(look);
  const MienLookValues *values =
      (const MienLookValues *)mien_mixer_values(mien_character_mixer(character));
  MienPlate plate = mien_plate_new(shape->seat, values->face.turn, values->face.tilt);
  MienMatrix to_scene = match_body(shape, values->face.roll, mien_footprint_largest(scene));
  MienBox box = MIEN_BOX_EMPTY;

  for (int corner = 0; corner < 4; corner++) {
    MienPoint point = mien_plate_project(&plate, corner & 1 ? HALF_WIDTH : -HALF_WIDTH,
                                         corner & 2 ? HALF_HEIGHT : -HALF_HEIGHT);

    mien_box_add(&box, mien_matrix_apply(&to_scene, point), 0);
  }
  return box;
}
