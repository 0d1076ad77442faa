/* The table of file formats, which the library's save functions and the command read. */
#pragma once

#include "base/transaction.h"
#include "formats/picture.h"
#include "raster/image.h"

/* A named run of frames. */
typedef struct {
  const char *name;
  guint first, count;
  gboolean is_state;   /* a state's loop, and not a way in or out */
  gboolean is_initial; /* the one such loop in which a player starts */
} MienMarker;

/* An animation as a format sees it. Its frames are square. */
typedef struct MienFrames MienFrames;
struct MienFrames {
  int side; /* in pixels */
  guint count;
  double fps;
  gboolean loops;
  guint columns; /* or 0 to leave them to the format */
  /* Gives a new picture, which has the frame's scene. Frames are asked for in order, and a new pass
   * starts at 0. It also fails if the caller has cancelled, or a write to the output has failed. */
  MienPicture *(*draw)(MienFrames *frames, guint index, GError **error);
  /* They follow one another, and the frame after each is where its motion ends. */
  const MienMarker *markers;
  guint marker_count;
  /* From 0, the default, to 1: how much accuracy a lossy format gives up for a smaller file.
   * One that finds no need to sets it back to 0. */
  double loss;
  /* Set by a format that holds its file back until the last frame: how long it is so far. */
  guint64 held_bytes;
};

/* The same as pixels. */
MienImage *mien_frames_render(MienFrames *frames, guint index, GError **error);

/* A still has `encode`, and a moving format has `write_frames`. */
typedef struct {
  const char *name;       /* for --format */
  const char *endings[2]; /* with the dot; the second is only allowed beside --format */
  const char *remark;     /* or NULL; follows the name in help and errors */
  GBytes *(*encode)(const MienPicture *picture, GError **error);
  gboolean (*write_frames)(MienFrames *frames, MienOutput *output, GError **error);
  gboolean has_auto_theme; /* it writes a picture's `dark` too, and follows the page */

  /* All that follows is optional, and for moving formats. */
  guint extra_passes; /* over the frames, for the caller's progress */
  gboolean has_columns, has_markers;
  /* It fits keyframes to the frames, and to one more at the end, where the motion arrives. */
  gboolean has_keyframes;
  const char *noun;       /* for a warning about either rate */
  int max_fps;            /* a faster animation is drawn at this rate */
  int max_fps_in_browser; /* a faster one is written, but plays too slowly there */
  /* A format of pixels has this if it reads `loss`. It appends words such as "quality 40". */
  void (*describe_loss)(double loss, GString *text);
  /* Adds a NAME.json that goes with the file at a path. */
  gboolean (*save_index)(const MienFrames *frames, const char *path, MienTransaction *transaction,
                         GError **error);
} MienFileFormat;

typedef enum {
  MIEN_STILL_FORMATS = 1 << 0,
  MIEN_MOVING_FORMATS = 1 << 1,
} MienFormatKinds;

/* A new array of MienFileFormat. A value of MienPictureFormat or MienAnimationFormat is an index in
 * that of its kind. */
GPtrArray *mien_file_formats_list(MienFormatKinds kinds);
const MienFileFormat *mien_file_formats_find(const GPtrArray *formats, const char *name,
                                             GError **error);
const MienFileFormat *mien_file_formats_for_path(const GPtrArray *formats, const char *path,
                                                 GError **error);
gboolean mien_file_format_check_auto_theme(const MienFileFormat *format, GError **error);
/* "png, svg or pdf", or ".png, .svg or .pdf". */
char *mien_file_formats_join(const GPtrArray *formats, gboolean as_endings);
