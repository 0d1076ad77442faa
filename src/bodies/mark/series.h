/* The ways of drawing a frame. A change from one to another is a cross-fade. */
#pragma once

#include "bodies/mark/frame.h"

typedef struct {
  MienVariant variant;
  void (*paint)(const MienMarkFrame *frame, MienScene *scene);
  void (*write)(const MienMarkFrame *frame, GString *text);
} MienSeriesPainter;

/* The vector variants share one, since they blend by their inks. */
const MienSeriesPainter *mien_series_painter(MienVariant variant);
