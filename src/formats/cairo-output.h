/* Whole images and documents from the Cairo sink, at `scale` times a scene's size. */
#pragma once

#include "raster/image.h"
#include "scene/scene.h"

MienImage *mien_cairo_render_image(const MienScene *scene, double scale, GError **error);
GBytes *mien_cairo_write_pdf(const MienScene *scene, double scale, GError **error);
