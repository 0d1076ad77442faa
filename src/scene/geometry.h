/* Points, boxes and affine maps. y runs downwards. */
#pragma once

#include "base/maths.h"

/* Single precision halves the size of a retained scene, and is exact to 0.001 px at 8192. */
typedef struct {
  float x, y;
} MienPoint;

typedef struct {
  double left, top, right, bottom;
} MienBox;

/* (x, y) goes to (xx·x + xy·y + x0, yx·x + yy·y + y0). */
typedef struct {
  double xx, yx, xy, yy, x0, y0;
} MienMatrix;

#define MIEN_BOX_EMPTY ((MienBox){ HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL })
#define MIEN_BOX_ALL ((MienBox){ -HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL })
#define MIEN_IDENTITY ((MienMatrix){ 1, 0, 0, 1, 0, 0 })

static inline MienPoint
mien_point(double x, double y)
{
  return (MienPoint){ (float)x, (float)y };
}

static inline gboolean
mien_point_equal(MienPoint a, MienPoint b)
{
  return a.x == b.x && a.y == b.y;
}

static inline MienPoint
mien_point_lerp(MienPoint from, MienPoint to, double amount)
{
  return mien_point(mien_lerp(from.x, to.x, amount), mien_lerp(from.y, to.y, amount));
}

static inline double
mien_length(double x, double y)
{
  return sqrt(x * x + y * y);
}

static inline double
mien_point_distance(MienPoint a, MienPoint b)
{
  return mien_length(a.x - b.x, a.y - b.y);
}

/* Grows a box to hold a disc. */
static inline void
mien_box_add(MienBox *box, MienPoint centre, double radius)
{
  box->left = MIN(box->left, centre.x - radius);
  box->top = MIN(box->top, centre.y - radius);
  box->right = MAX(box->right, centre.x + radius);
  box->bottom = MAX(box->bottom, centre.y + radius);
}

static inline MienBox
mien_box_grow(MienBox box, double margin)
{
  return (MienBox){ box.left - margin, box.top - margin, box.right + margin, box.bottom + margin };
}

static inline MienBox
mien_box_union(MienBox a, MienBox b)
{
  return (MienBox){ MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                    MAX(a.bottom, b.bottom) };
}

static inline MienBox
mien_box_intersection(MienBox a, MienBox b)
{
  return (MienBox){ MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                    MIN(a.bottom, b.bottom) };
}

static inline MienBox
mien_box_around(MienPoint centre, double radius)
{
  return (MienBox){ centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius };
}

static inline gboolean
mien_box_is_empty(MienBox box)
{
  return !(box.right > box.left && box.bottom > box.top);
}

static inline double
mien_box_width(MienBox box)
{
  return box.right - box.left;
}

static inline double
mien_box_height(MienBox box)
{
  return box.bottom - box.top;
}

/* The longer one. */
static inline double
mien_box_side(MienBox box)
{
  return fmax(mien_box_width(box), mien_box_height(box));
}

/* The side of a square with its area. */
static inline double
mien_box_size(MienBox box)
{
  return sqrt(mien_box_width(box) * mien_box_height(box));
}

/* Its edges count. */
static inline gboolean
mien_box_holds(MienBox box, MienPoint point)
{
  return point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
}

/* Boxes that only touch do not meet. */
static inline gboolean
mien_box_meets(MienBox a, MienBox b)
{
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline MienPoint
mien_box_centre(MienBox box)
{
  return mien_point((box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

/* From 0 to 3, in reading order. */
static inline MienPoint
mien_box_corner(MienBox box, int corner)
{
  return mien_point(corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top);
}

static inline MienPoint
mien_matrix_apply(const MienMatrix *matrix, MienPoint point)
{
  return mien_point(matrix->xx * point.x + matrix->xy * point.y + matrix->x0,
                    matrix->yx * point.x + matrix->yy * point.y + matrix->y0);
}

static inline gboolean
mien_matrix_equal(const MienMatrix *a, const MienMatrix *b)
{
  return a->xx == b->xx && a->yx == b->yx && a->xy == b->xy && a->yy == b->yy && a->x0 == b->x0 &&
         a->y0 == b->y0;
}

/* How much a matrix enlarges, averaged over all directions. */
static inline double
mien_matrix_magnification(const MienMatrix *matrix)
{
  return sqrt(fabs(matrix->xx * matrix->yy - matrix->xy * matrix->yx));
}

/* The most by which it enlarges, in any direction. */
static inline double
mien_matrix_stretch(const MienMatrix *m)
{
  return (mien_length(m->xx + m->yy, m->yx - m->xy) + mien_length(m->xx - m->yy, m->yx + m->xy)) /
         2;
}

/* How much longer it makes a circle than one of the same area. */
static inline double
mien_matrix_elongation(const MienMatrix *matrix)
{
  return mien_matrix_stretch(matrix) / mien_matrix_magnification(matrix);
}

static inline MienMatrix
mien_matrix_subtract(const MienMatrix *a, const MienMatrix *b)
{
  return (MienMatrix){ a->xx - b->xx, a->yx - b->yx, a->xy - b->xy,
                       a->yy - b->yy, a->x0 - b->x0, a->y0 - b->y0 };
}

/* Its entries are not finite if the matrix has no inverse. */
static inline MienMatrix
mien_matrix_invert(const MienMatrix *m)
{
  double determinant = m->xx * m->yy - m->xy * m->yx;
  MienMatrix inverse = {
    m->yy / determinant, -m->yx / determinant, -m->xy / determinant, m->xx / determinant, 0, 0
  };

  inverse.x0 = -inverse.xx * m->x0 - inverse.xy * m->y0;
  inverse.y0 = -inverse.yx * m->x0 - inverse.yy * m->y0;
  return inverse;
}

/* Each of these returns `first` followed by another step. */

static inline MienMatrix
mien_matrix_then(MienMatrix first, MienMatrix second)
{
  return (MienMatrix){
    second.xx * first.xx + second.xy * first.yx,
    second.yx * first.xx + second.yy * first.yx,
    second.xx * first.xy + second.xy * first.yy,
    second.yx * first.xy + second.yy * first.yy,
    second.xx * first.x0 + second.xy * first.y0 + second.x0,
    second.yx * first.x0 + second.yy * first.y0 + second.y0,
  };
}

static inline MienMatrix
mien_matrix_move(MienMatrix first, double x, double y)
{
  first.x0 += x;
  first.y0 += y;
  return first;
}

static inline MienMatrix
mien_matrix_scale(MienMatrix first, double x, double y, MienPoint about)
{
  return mien_matrix_then(first, (MienMatrix){ x, 0, 0, y, about.x * (1 - x), about.y * (1 - y) });
}

/* A positive angle turns clockwise. */
static inline MienMatrix
mien_matrix_rotate(MienMatrix first, double degrees, MienPoint about)
{
  if (degrees == 0)
    return first;

  double cosine = cos(mien_radians(degrees));
  double sine = sin(mien_radians(degrees));

  return mien_matrix_then(mien_matrix_move(first, -about.x, -about.y),
                          (MienMatrix){ cosine, sine, -sine, cosine, about.x, about.y });
}
