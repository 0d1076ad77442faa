/* The unread count: a red pill in a bottom corner, with digits of our own so that it needs no font.
 */
#pragma once

#include "motion/body.h"
#include "motion/crossfade.h"

typedef struct {
  MienCrossfade fade; /* of numbers as pointers, so NULL is none */
  gboolean is_left;
} MienCount;

void mien_count_init(MienCount *count);
void mien_count_clear(MienCount *count);
/* Times are in seconds. With `snap` there is no transition. */
void mien_count_show(MienCount *count, const MienSettings *settings, double now, gboolean snap);

/* From 0 with no count to 1 with one. */
double mien_count_presence(const MienCount *count, double now);
/* How much of a view's width it takes, with the gap round it. */
double mien_count_width(const MienCount *count, double now, MienView view);

/* Cuts the gap round the pill out of the open group. */
void mien_count_cut_gap(const MienCount *count, double now, MienView view, MienScene *scene);
void mien_count_draw(const MienCount *count, double now, MienView view, MienScene *scene);
/* Appends " [3]", or nothing for 0. */
void mien_count_write(guint number, GString *text);
