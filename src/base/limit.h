/* Past one of these, input is refused at once, with MIEN_ERROR_LIMIT. */
#pragma once

#define MIEN_MAX_OUTPUT_SIDE 8192
#define MIEN_MAX_SCALE 64
#define MIEN_MAX_INPUT_SIDE 16384
#define MIEN_MAX_KEY_BYTES 4096
#define MIEN_MAX_NAME_BYTES 64
#define MIEN_MAX_TEXT_BYTES ((gsize)32 << 20)
#define MIEN_MAX_IMAGE_FILE_BYTES ((gsize)1 << 30)
#define MIEN_MAX_FONT_BYTES ((gsize)256 << 20)
#define MIEN_MAX_JSON_DEPTH 64
#define MIEN_MAX_PATH_SEGMENTS 2048
#define MIEN_MAX_SHAPE_PARTS 32
