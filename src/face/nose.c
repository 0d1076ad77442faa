#include "face/nose.h"

static void
read_nose(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  MienNose *nose = entry;
  MienPoint *point = nose->points;

  nose->name = name;
  if (mien_json_length(json) != MIEN_NOSE_POINTS)
    mien_json_fail(json, "expected %d points", MIEN_NOSE_POINTS);

  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    double pair[2] = { 0 };

    mien_json_numbers(item, -3, 3, pair, 2);
    *point++ = mien_point(pair[0], pair[1]);
  }
}

MienTable mien_noses_table = MIEN_TABLE("faces/noses.json", "noses", "nose", MienNose, read_nose);

void
mien_nose_add_path(MienPath *path, const MienNose *nose, const MienPlate *plate, MienPoint origin,
                   double unit)
{
  for (int i = 0; i < MIEN_NOSE_POINTS; i++) {
    MienPoint point = mien_plate_project(plate, origin.x + unit * nose->points[i].x,
                                         origin.y + unit * nose->points[i].y);

    (i == 0 ? mien_path_move_to : mien_path_line_to)(path, point);
  }
}
