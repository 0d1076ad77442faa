/* Puts an actor's character in a snapshot, in a square or in a round frame. */
#pragma once

#include "driver.h"

/* These draw in the middle of `area`, in a square or a circle that is `size` across. */
void mien_gtk_figure_snapshot(MienGtkDriver *driver, GtkSnapshot *snapshot, graphene_size_t area,
                              double size);
void mien_gtk_figure_snapshot_round(MienGtkDriver *driver, GtkSnapshot *snapshot,
                                    graphene_size_t area, double size);

/* Draws a picture whose canvas has that scale, with its top left at `origin`. */
void mien_gtk_picture_snapshot(const MienPicture *picture, double scale, GtkSnapshot *snapshot,
                               graphene_point_t origin);
