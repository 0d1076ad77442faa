/* Past one of these, input is refused at once, with MIEN_ERROR_LIMIT. */
#pragma once

#define MIEN_MAX_OUTPUT_SIDE 8192
#define MIEN_MAX_SCALE 64
#define MIEN_MAX_ANIMATION_SECONDS 3600
#define MIEN_MAX_FPS 120
#define MIEN_MAX_FRAMES 100000
#define MIEN_MAX_TRACKED_NUMBERS ((gsize)1 << 26) /* in all the frames of a vector animation */
#define MIEN_MAX_SCRIPT_STEPS 100000
#define MIEN_MAX_INPUT_SIDE 16384
#define MIEN_MAX_CONVERSATIONS 1024
#define MIEN_MAX_KEY_BYTES 4096
#define MIEN_MAX_BATCH_FILES 1000000
#define MIEN_MAX_TABLE_COLUMNS 16384
#define MIEN_MAX_INDEX_BYTES ((gsize)1 << 30)
#define MIEN_MAX_CARD_TEXT_BYTES 4096
#define MIEN_MAX_PACK_EMOTES 1024
#define MIEN_MAX_PRESETS 100000   /* in one file */
#define MIEN_MAX_CAST_ENTRIES 256 /* in each pool */
#define MIEN_MAX_BINDINGS 10000   /* of one kind */
#define MIEN_MAX_NAME_BYTES 64
#define MIEN_MAX_TEXT_BYTES ((gsize)32 << 20)
#define MIEN_MAX_IMAGE_FILE_BYTES ((gsize)1 << 30)
#define MIEN_MAX_JPEG_SCANS 64                  /* each is a pass over the whole picture */
#define MIEN_MAX_APNG_PIXELS ((guint64)1 << 32) /* of all the frames that are compared */
#define MIEN_MAX_FBX_BYTES ((gsize)256 << 20)
#define MIEN_MAX_FONT_BYTES ((gsize)256 << 20)
#define MIEN_MAX_SPEECH_SECONDS 3600
#define MIEN_MAX_JSON_DEPTH 64
#define MIEN_MAX_JSON_VALUES 2000000 /* each takes 80 bytes or more, once it is parsed */
#define MIEN_MAX_MTN_CURVES 65536
#define MIEN_MAX_PATH_SEGMENTS 65536
#define MIEN_MAX_OUTLINE_SEGMENTS 2048
#define MIEN_MAX_SHAPE_SEGMENTS 131072       /* of its parts and clips together */
#define MIEN_MAX_SHAPE_PARTS 8192            /* groups included */
#define MIEN_MAX_MOVING_CLIP_SEGMENTS 524288 /* a clip counts for each part that may move in it */
#define MIEN_MAX_GROUP_DEPTH 16
#define MIEN_MAX_GRADIENT_STOPS 32
#define MIEN_MAX_SHAPE_STOPS 32768 /* Cairo writes a PDF in time that grows as their square */
#define MIEN_MAX_SCAN_LEVELS 8
#define MIEN_MAX_SCAN_ENTRIES 50000
#define MIEN_MAX_ZIP_ENTRIES 50000
#define MIEN_MAX_ZIP_NAME_BYTES 4096
#define MIEN_MAX_ZIP_BYTES ((gsize)2 << 30) /* packed, and unpacked */
#define MIEN_MAX_ASSET_BYTES ((gsize)256 << 20)
#define MIEN_MAX_TEXTURE_BYTES ((guint64)2 << 30)
#define MIEN_MAX_FINDINGS 1000

/* Of users' own accessories, faces, states and the like. */
#define MIEN_MAX_ENTRY_FILE_BYTES ((gsize)1 << 20)
#define MIEN_MAX_ENTRIES 256 /* of one kind, in one file */
#define MIEN_MAX_PIECES 64   /* of one entry */
#define MIEN_MAX_FILE_PIECES 4096
#define MIEN_MAX_MOVES 32 /* in one list */
#define MIEN_MAX_FIDGETS 16
#define MIEN_MAX_CATALOG_FILES 16 /* of one package */

#define MIEN_MAX_SVG_BYTES (16 << 20) /* packed, and unpacked */
#define MIEN_MAX_SVG_DEPTH 128
/* These count an element again for each reference to it. */
#define MIEN_MAX_SVG_ELEMENTS 32768
#define MIEN_MAX_SVG_PATH_BYTES (8 << 20)
#define MIEN_MAX_SVG_PIXELS (1 << 24)
#define MIEN_MAX_SVG_PICTURES 256 /* masks, patterns and bitmaps */

#define MIEN_MAX_SPEC_BYTES ((gsize)4 << 20)
#define MIEN_MAX_SPEC_TRIANGLES 1000000
#define MIEN_MAX_SPEC_BONES 256
#define MIEN_MAX_SPEC_NAME_BYTES 256
#define MIEN_MAX_SPEC_NUMBER 10000 /* of a length, a factor or an angle, either way */

#define MIEN_MAX_MOC_BYTES ((gsize)256 << 20)
/* A moc can use a range or an object many times over. With every use counted, it may come to this
 * many times its size, plus the allowance. That bounds its memory and the work of a frame. */
#define MIEN_MAX_MOC_EXPANSION 8
#define MIEN_MOC_EXPANSION_ALLOWANCE ((gsize)1 << 20)
#define MIEN_MAX_EXPANDED_MOC_BYTES ((gsize)1 << 30)
#define MIEN_MAX_MOC_DEPTH 32 /* of a .moc's objects, and of a .moc3's draw order groups */
#define MIEN_MAX_MOC_AXES 20  /* of one object */
#define MIEN_MAX_OVERDRAW 4096
#define MIEN_MAX_MOC_WARNINGS 32
#define MIEN_MAX_PHYSICS_ITEMS 65536 /* pendulums, particles, inputs and outputs together */
