/* What each image in golden/ shows. */
#pragma once

#include <mien/mien.h>

typedef struct {
  char *name; /* its path in golden/, without ".png" */
  int size;
  /* Each row is a list of cells with "|" between, in the words of support_character(). A film's
   * row is "before|after", and its cells are the frames of that change. */
  char **rows;
  /* For a composition, which takes the first row's cells as its characters. */
  MienPicture *(*compose)(GPtrArray *characters);
  double frame_seconds; /* 0 unless it is a film */
} GoldenCase;

/* An array of GoldenCase. */
GArray *golden_cases_new(void);

MienImage *golden_case_render(const GoldenCase *golden);
