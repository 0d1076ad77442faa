/* Hand-made scenes and images, and other people's programs to read our files. */
#pragma once

#include "scene/scene.h"
#include "support/support.h"

#define SKETCH_SIDE 40

/* A scene, with the 0xRRGGBBAA colors that every sink must give some of its pixels. */
typedef struct {
  const char *name;
  void (*write)(MienScene *scene);
  struct {
    int x, y;
    guint32 rgba;
  } probes[4];
} Sketch;

/* The last has no name. */
extern const Sketch sketches[];

MienScene *sketch_scene(void (*write)(MienScene *scene));
MienImage *sketch_render(const MienScene *scene, double scale);
void sketch_draw(MienScene *scene, const char *data, MienStyle style);
void sketch_erase(MienScene *scene, const char *data, MienStyle style);
MienPaint sketch_flat(guint32 rgba);

/* An image of one row, from 0xRRGGBBAA colors. */
#define sketch_row(...)                                                                            \
  sketch_image((const guint32[]){ __VA_ARGS__ },                                                   \
               sizeof((guint32[]){ __VA_ARGS__ }) / sizeof(guint32), 1)
MienImage *sketch_image(const guint32 *colors, int width, int height);
guint32 sketch_color_at(const MienImage *image, int x, int y);

/* Expects two images to look the same on white paper, but for how they smooth their edges. */
void sketch_expect_alike(const MienImage *expected, const MienImage *actual, const char *name);

/* Runs a command in a folder and returns its output. Skips the test if there is no such program. */
char *sketch_run(const char *folder, const char *command);
void sketch_save(const char *folder, const char *name, GBytes *bytes);
MienImage *sketch_load(const char *folder, const char *name);
