#include "motion/body.h"

#include "formats/terminal.h"

#define TEXT_CELLS 48

/* The stroke is wide enough to take the corners of the square round the disc. */
void
mien_view_erase_outside_disc(MienView view, MienScene *scene)
{
  MienPath *ring = mien_scene_scratch(scene);

  mien_path_add_ellipse(ring, mien_point(view.size / 2, view.size / 2), 1.5 * view.disc,
                        1.5 * view.disc);
  mien_scene_erase(scene, mien_path_view(ring), &MIEN_IDENTITY,
                   (MienStyle){ .opacity = 1, .pen = (float)view.disc });
}

void
mien_body_write_picture(const MienBody *body, const MienMoment *moment, const double *values,
                        GString *text)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, TEXT_CELLS, TEXT_CELLS);
  body->klass->draw(body, moment, values, (MienView){ TEXT_CELLS, 1, 0 }, scene);
  mien_scene_end_frame(scene);
  mien_terminal_write_scene(scene, text);
}
