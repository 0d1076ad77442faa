#pragma once

#include <cairo.h>

#include "scene/scene.h"

/* Draws a scene with its top left corner at (x, y), and leaves the context as it was. */
void mien_cairo_draw_scene(cairo_t *cr, const MienScene *scene, double x, double y);

/* How many device pixels one user unit covers. */
double mien_cairo_scale(cairo_t *cr);

void mien_cairo_append_path(cairo_t *cr, MienPathView path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
