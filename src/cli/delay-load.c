/* Cairo and Pango bring two dozen libraries, which would take a third of the time of a command that
 * calls neither. So the command defines the functions that Mien uses, and each loads the real one
 * on its first call. The linker then drops the libraries, unless a function is missing here. */
#include <cairo-pdf.h>
#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <stdlib.h>
#ifdef CAIRO_HAS_SVG_SURFACE
#include <cairo-svg.h>
#endif

#include "base/module.h"
#include "base/transaction.h"

/* A library is as necessary as if it were linked, so the command ends without it. */
static gpointer
find_function(const char *name)
{
  /* Pango's and HarfBuzz's are found through the second. */
  const char *library =
      g_str_has_prefix(name, "cairo_") ? "libcairo.so.2" : "libpangocairo-1.0.so.0";
  gpointer address = NULL;
  const char *problem = mien_module_load(library, &(MienSymbol){ name, &address }, 1);

  if (problem) {
    mien_transaction_abandon_all();
    g_printerr("%s: %s\n", g_get_prgname(), problem);
    _Exit(EXIT_FAILURE);
  }
  return address;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FORWARD(Result, name, parameters, arguments)                                               \
  Result name parameters                                                                           \
  {                                                                                                \
    static gpointer address;                                                                       \
                                                                                                   \
    if (g_once_init_enter(&address))                                                               \
      g_once_init_leave(&address, find_function(#name));                                           \
    return ((__typeof__(name) *)address)arguments;                                                 \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
FORWARD(void, cairo_append_path, (cairo_t *cr, const cairo_path_t *path), (cr, path))
FORWARD(void, cairo_clip, (cairo_t *cr), (cr))
FORWARD(void, cairo_clip_extents, (cairo_t *cr, double *x1, double *y1, double *x2, double *y2),
        (cr, x1, y1, x2, y2))
FORWARD(void, cairo_close_path, (cairo_t *cr), (cr))
FORWARD(cairo_path_t *, cairo_copy_path, (cairo_t *cr), (cr))
FORWARD(cairo_t *, cairo_create, (cairo_surface_t *target), (target))
FORWARD(void, cairo_curve_to, (cairo_t *cr, double x1, double y1, double x2, double y2, double x3,
        double y3), (cr, x1, y1, x2, y2, x3, y3))
FORWARD(void, cairo_destroy, (cairo_t *cr), (cr))
FORWARD(void, cairo_fill, (cairo_t *cr), (cr))
FORWARD(void, cairo_fill_preserve, (cairo_t *cr), (cr))
FORWARD(cairo_font_options_t *, cairo_font_options_create, (void), ())
FORWARD(void, cairo_font_options_destroy, (cairo_font_options_t *options), (options))
FORWARD(void, cairo_font_options_set_hint_metrics, (cairo_font_options_t *options,
        cairo_hint_metrics_t hint_metrics), (options, hint_metrics))
FORWARD(void, cairo_font_options_set_hint_style, (cairo_font_options_t *options,
        cairo_hint_style_t hint_style), (options, hint_style))
FORWARD(cairo_surface_t *, cairo_get_group_target, (cairo_t *cr), (cr))
FORWARD(void, cairo_get_matrix, (cairo_t *cr, cairo_matrix_t *matrix), (cr, matrix))
FORWARD(cairo_surface_t *, cairo_get_target, (cairo_t *cr), (cr))
FORWARD(void, cairo_identity_matrix, (cairo_t *cr), (cr))
FORWARD(cairo_surface_t *, cairo_image_surface_create, (cairo_format_t format, int width,
        int height), (format, width, height))
FORWARD(cairo_surface_t *, cairo_image_surface_create_for_data, (unsigned char *data,
        cairo_format_t format, int width, int height, int stride), (data, format, width, height,
        stride))
FORWARD(cairo_surface_t *, cairo_image_surface_create_from_png_stream, (cairo_read_func_t read_func,
        void *closure), (read_func, closure))
FORWARD(unsigned char *, cairo_image_surface_get_data, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_line_to, (cairo_t *cr, double x, double y), (cr, x, y))
FORWARD(void, cairo_mask, (cairo_t *cr, cairo_pattern_t *pattern), (cr, pattern))
FORWARD(void, cairo_mask_surface, (cairo_t *cr, cairo_surface_t *surface, double surface_x,
        double surface_y), (cr, surface, surface_x, surface_y))
FORWARD(cairo_status_t, cairo_matrix_invert, (cairo_matrix_t *matrix), (matrix))
FORWARD(void, cairo_matrix_multiply, (cairo_matrix_t *result, const cairo_matrix_t *a,
        const cairo_matrix_t *b), (result, a, b))
FORWARD(void, cairo_matrix_transform_point, (const cairo_matrix_t *matrix, double *x, double *y),
        (matrix, x, y))
FORWARD(void, cairo_move_to, (cairo_t *cr, double x, double y), (cr, x, y))
FORWARD(void, cairo_new_path, (cairo_t *cr), (cr))
FORWARD(void, cairo_paint, (cairo_t *cr), (cr))
FORWARD(void, cairo_paint_with_alpha, (cairo_t *cr, double alpha), (cr, alpha))
FORWARD(void, cairo_path_destroy, (cairo_path_t *path), (path))
FORWARD(void, cairo_pattern_add_color_stop_rgba, (cairo_pattern_t *pattern, double offset,
        double red, double green, double blue, double alpha), (pattern, offset, red, green, blue,
        alpha))
FORWARD(cairo_pattern_t *, cairo_pattern_create_for_surface, (cairo_surface_t *surface), (surface))
FORWARD(cairo_pattern_t *, cairo_pattern_create_linear, (double x0, double y0, double x1,
        double y1), (x0, y0, x1, y1))
FORWARD(cairo_pattern_t *, cairo_pattern_create_radial, (double cx0, double cy0, double radius0,
        double cx1, double cy1, double radius1), (cx0, cy0, radius0, cx1, cy1, radius1))
FORWARD(cairo_pattern_t *, cairo_pattern_create_rgb, (double red, double green, double blue), (red,
        green, blue))
FORWARD(cairo_pattern_t *, cairo_pattern_create_rgba, (double red, double green, double blue,
        double alpha), (red, green, blue, alpha))
FORWARD(void, cairo_pattern_destroy, (cairo_pattern_t *pattern), (pattern))
FORWARD(cairo_status_t, cairo_pattern_get_color_stop_rgba, (cairo_pattern_t *pattern, int index,
        double *offset, double *red, double *green, double *blue, double *alpha), (pattern, index,
        offset, red, green, blue, alpha))
FORWARD(cairo_extend_t, cairo_pattern_get_extend, (cairo_pattern_t *pattern), (pattern))
FORWARD(cairo_status_t, cairo_pattern_get_linear_points, (cairo_pattern_t *pattern, double *x0,
        double *y0, double *x1, double *y1), (pattern, x0, y0, x1, y1))
FORWARD(void, cairo_pattern_get_matrix, (cairo_pattern_t *pattern, cairo_matrix_t *matrix),
        (pattern, matrix))
FORWARD(cairo_status_t, cairo_pattern_get_radial_circles, (cairo_pattern_t *pattern, double *x0,
        double *y0, double *r0, double *x1, double *y1, double *r1), (pattern, x0, y0, r0, x1, y1,
        r1))
FORWARD(cairo_status_t, cairo_pattern_get_rgba, (cairo_pattern_t *pattern, double *red,
        double *green, double *blue, double *alpha), (pattern, red, green, blue, alpha))
FORWARD(cairo_pattern_type_t, cairo_pattern_get_type, (cairo_pattern_t *pattern), (pattern))
FORWARD(cairo_pattern_t *, cairo_pattern_reference, (cairo_pattern_t *pattern), (pattern))
FORWARD(void, cairo_pattern_set_extend, (cairo_pattern_t *pattern, cairo_extend_t extend), (pattern,
        extend))
FORWARD(void, cairo_pattern_set_matrix, (cairo_pattern_t *pattern, const cairo_matrix_t *matrix),
        (pattern, matrix))
FORWARD(cairo_status_t, cairo_pattern_status, (cairo_pattern_t *pattern), (pattern))
FORWARD(cairo_surface_t *, cairo_pdf_surface_create_for_stream, (cairo_write_func_t write_func,
        void *closure, double width_in_points, double height_in_points), (write_func, closure,
        width_in_points, height_in_points))
FORWARD(void, cairo_pdf_surface_set_metadata, (cairo_surface_t *surface,
        cairo_pdf_metadata_t metadata, const char *utf8), (surface, metadata, utf8))
FORWARD(cairo_pattern_t *, cairo_pop_group, (cairo_t *cr), (cr))
FORWARD(void, cairo_pop_group_to_source, (cairo_t *cr), (cr))
FORWARD(void, cairo_push_group, (cairo_t *cr), (cr))
FORWARD(void, cairo_rectangle, (cairo_t *cr, double x, double y, double width, double height), (cr,
        x, y, width, height))
FORWARD(void, cairo_restore, (cairo_t *cr), (cr))
FORWARD(void, cairo_save, (cairo_t *cr), (cr))
FORWARD(void, cairo_scale, (cairo_t *cr, double sx, double sy), (cr, sx, sy))
FORWARD(void, cairo_set_dash, (cairo_t *cr, const double *dashes, int num_dashes, double offset),
        (cr, dashes, num_dashes, offset))
FORWARD(void, cairo_set_fill_rule, (cairo_t *cr, cairo_fill_rule_t fill_rule), (cr, fill_rule))
FORWARD(void, cairo_set_line_cap, (cairo_t *cr, cairo_line_cap_t line_cap), (cr, line_cap))
FORWARD(void, cairo_set_line_join, (cairo_t *cr, cairo_line_join_t line_join), (cr, line_join))
FORWARD(void, cairo_set_line_width, (cairo_t *cr, double width), (cr, width))
FORWARD(void, cairo_set_matrix, (cairo_t *cr, const cairo_matrix_t *matrix), (cr, matrix))
FORWARD(void, cairo_set_operator, (cairo_t *cr, cairo_operator_t op), (cr, op))
FORWARD(void, cairo_set_source, (cairo_t *cr, cairo_pattern_t *source), (cr, source))
FORWARD(void, cairo_set_source_rgb, (cairo_t *cr, double red, double green, double blue), (cr, red,
        green, blue))
FORWARD(void, cairo_set_source_rgba, (cairo_t *cr, double red, double green, double blue,
        double alpha), (cr, red, green, blue, alpha))
FORWARD(void, cairo_set_source_surface, (cairo_t *cr, cairo_surface_t *surface, double x, double y),
        (cr, surface, x, y))
FORWARD(void, cairo_set_tolerance, (cairo_t *cr, double tolerance), (cr, tolerance))
FORWARD(cairo_status_t, cairo_status, (cairo_t *cr), (cr))
FORWARD(const char *, cairo_status_to_string, (cairo_status_t status), (status))
FORWARD(void, cairo_stroke, (cairo_t *cr), (cr))
FORWARD(void, cairo_stroke_preserve, (cairo_t *cr), (cr))
FORWARD(void, cairo_surface_destroy, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_surface_finish, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_surface_flush, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_surface_get_device_scale, (cairo_surface_t *surface, double *x_scale,
        double *y_scale), (surface, x_scale, y_scale))
FORWARD(cairo_surface_type_t, cairo_surface_get_type, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_surface_mark_dirty, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_surface_set_fallback_resolution, (cairo_surface_t *surface,
        double x_pixels_per_inch, double y_pixels_per_inch), (surface, x_pixels_per_inch,
        y_pixels_per_inch))
FORWARD(cairo_status_t, cairo_surface_set_user_data, (cairo_surface_t *surface,
        const cairo_user_data_key_t *key, void *user_data, cairo_destroy_func_t destroy), (surface,
        key, user_data, destroy))
FORWARD(cairo_status_t, cairo_surface_status, (cairo_surface_t *surface), (surface))
FORWARD(void, cairo_translate, (cairo_t *cr, double tx, double ty), (cr, tx, ty))
FORWARD(void, cairo_user_to_device, (cairo_t *cr, double *x, double *y), (cr, x, y))
#ifdef CAIRO_HAS_SVG_SURFACE
FORWARD(cairo_surface_t *, cairo_svg_surface_create_for_stream, (cairo_write_func_t write_func,
        void *closure, double width_in_points, double height_in_points), (write_func, closure,
        width_in_points, height_in_points))
#endif

FORWARD(PangoAttribute *, pango_attr_insert_hyphens_new, (gboolean insert_hyphens),
        (insert_hyphens))
FORWARD(void, pango_attr_list_insert, (PangoAttrList *list, PangoAttribute *attr), (list, attr))
FORWARD(PangoAttrList *, pango_attr_list_new, (void), ())
FORWARD(void, pango_attr_list_unref, (PangoAttrList *list), (list))
FORWARD(PangoAttribute *, pango_attr_shape_new, (const PangoRectangle *ink_rect,
        const PangoRectangle *logical_rect), (ink_rect, logical_rect))
FORWARD(void, pango_cairo_context_set_font_options, (PangoContext *context,
        const cairo_font_options_t *options), (context, options))
FORWARD(PangoFontMap *, pango_cairo_font_map_get_default, (void), ())
FORWARD(gboolean, pango_color_parse, (PangoColor *color, const char *spec), (color, spec))
FORWARD(void, pango_context_set_base_dir, (PangoContext *context, PangoDirection direction),
        (context, direction))
FORWARD(void, pango_context_set_language, (PangoContext *context, PangoLanguage *language),
        (context, language))
FORWARD(void, pango_context_set_round_glyph_positions, (PangoContext *context,
        gboolean round_positions), (context, round_positions))
FORWARD(PangoCoverage *, pango_coverage_new, (void), ())
FORWARD(void, pango_coverage_set, (PangoCoverage *coverage, int index_, PangoCoverageLevel level),
        (coverage, index_, level))
FORWARD(void, pango_font_description_free, (PangoFontDescription *desc), (desc))
FORWARD(const char *, pango_font_description_get_family, (const PangoFontDescription *desc),
        (desc))
FORWARD(PangoWeight, pango_font_description_get_weight, (const PangoFontDescription *desc), (desc))
FORWARD(PangoFontDescription *, pango_font_description_new, (void), ())
FORWARD(void, pango_font_description_set_absolute_size, (PangoFontDescription *desc, double size),
        (desc, size))
FORWARD(void, pango_font_description_set_family, (PangoFontDescription *desc, const char *family),
        (desc, family))
FORWARD(void, pango_font_description_set_weight, (PangoFontDescription *desc, PangoWeight weight),
        (desc, weight))
FORWARD(hb_font_t *, pango_font_get_hb_font, (PangoFont *font), (font))
FORWARD(PangoFontMetrics *, pango_font_get_metrics, (PangoFont *font, PangoLanguage *language),
        (font, language))
FORWARD(GType, pango_font_get_type, (void), ())
FORWARD(PangoContext *, pango_font_map_create_context, (PangoFontMap *fontmap), (fontmap))
FORWARD(GType, pango_font_map_get_type, (void), ())
FORWARD(PangoFont *, pango_fontset_get_font, (PangoFontset *fontset, guint wc), (fontset, wc))
FORWARD(GType, pango_fontset_get_type, (void), ())
FORWARD(void, pango_fontset_simple_append, (PangoFontsetSimple *fontset, PangoFont *font), (fontset,
        font))
FORWARD(PangoFontsetSimple *, pango_fontset_simple_new, (PangoLanguage *language), (language))
FORWARD(void, pango_get_log_attrs, (const char *text, int length, int level,
        PangoLanguage *language, PangoLogAttr *attrs, int attrs_len), (text, length, level,
        language, attrs, attrs_len))
FORWARD(int, pango_glyph_string_get_width, (PangoGlyphString *glyphs), (glyphs))
FORWARD(PangoLanguage *, pango_language_from_string, (const char *language), (language))
FORWARD(int, pango_layout_get_line_count, (PangoLayout *layout), (layout))
FORWARD(PangoLayoutLine *, pango_layout_get_line_readonly, (PangoLayout *layout, int line), (layout,
        line))
FORWARD(const PangoLogAttr *, pango_layout_get_log_attrs_readonly, (PangoLayout *layout,
        gint *n_attrs), (layout, n_attrs))
FORWARD(const char *, pango_layout_get_text, (PangoLayout *layout), (layout))
FORWARD(int, pango_layout_get_width, (PangoLayout *layout), (layout))
FORWARD(gboolean, pango_layout_is_ellipsized, (PangoLayout *layout), (layout))
FORWARD(PangoLayout *, pango_layout_new, (PangoContext *context), (context))
FORWARD(void, pango_layout_set_attributes, (PangoLayout *layout, PangoAttrList *attrs), (layout,
        attrs))
FORWARD(void, pango_layout_set_auto_dir, (PangoLayout *layout, gboolean auto_dir), (layout,
        auto_dir))
FORWARD(void, pango_layout_set_ellipsize, (PangoLayout *layout, PangoEllipsizeMode ellipsize),
        (layout, ellipsize))
FORWARD(void, pango_layout_set_font_description, (PangoLayout *layout,
        const PangoFontDescription *desc), (layout, desc))
FORWARD(void, pango_layout_set_height, (PangoLayout *layout, int height), (layout, height))
FORWARD(void, pango_layout_set_text, (PangoLayout *layout, const char *text, int length), (layout,
        text, length))
FORWARD(void, pango_layout_set_width, (PangoLayout *layout, int width), (layout, width))
FORWARD(void, pango_layout_set_wrap, (PangoLayout *layout, PangoWrapMode wrap), (layout, wrap))

FORWARD(hb_blob_t *, hb_blob_create, (const char *data, unsigned int length, hb_memory_mode_t mode,
        void *user_data, hb_destroy_func_t destroy), (data, length, mode, user_data, destroy))
FORWARD(void, hb_blob_destroy, (hb_blob_t *blob), (blob))
FORWARD(const char *, hb_blob_get_data, (hb_blob_t *blob, unsigned int *length), (blob, length))
FORWARD(unsigned int, hb_blob_get_length, (hb_blob_t *blob), (blob))
FORWARD(hb_draw_funcs_t *, hb_draw_funcs_create, (void), ())
FORWARD(void, hb_draw_funcs_make_immutable, (hb_draw_funcs_t *dfuncs), (dfuncs))
FORWARD(void, hb_draw_funcs_set_close_path_func, (hb_draw_funcs_t *dfuncs,
        hb_draw_close_path_func_t func, void *user_data, hb_destroy_func_t destroy), (dfuncs, func,
        user_data, destroy))
FORWARD(void, hb_draw_funcs_set_cubic_to_func, (hb_draw_funcs_t *dfuncs,
        hb_draw_cubic_to_func_t func, void *user_data, hb_destroy_func_t destroy), (dfuncs, func,
        user_data, destroy))
FORWARD(void, hb_draw_funcs_set_line_to_func, (hb_draw_funcs_t *dfuncs, hb_draw_line_to_func_t func,
        void *user_data, hb_destroy_func_t destroy), (dfuncs, func, user_data, destroy))
FORWARD(void, hb_draw_funcs_set_move_to_func, (hb_draw_funcs_t *dfuncs, hb_draw_move_to_func_t func,
        void *user_data, hb_destroy_func_t destroy), (dfuncs, func, user_data, destroy))
FORWARD(void, hb_face_collect_unicodes, (hb_face_t *face, hb_set_t *out), (face, out))
FORWARD(hb_face_t *, hb_face_create, (hb_blob_t *blob, unsigned int index), (blob, index))
FORWARD(void, hb_face_destroy, (hb_face_t *face), (face))
FORWARD(unsigned int, hb_face_get_glyph_count, (const hb_face_t *face), (face))
FORWARD(hb_face_t *, hb_face_reference, (hb_face_t *face), (face))
FORWARD(hb_blob_t *, hb_face_reference_table, (const hb_face_t *face, hb_tag_t tag), (face, tag))
FORWARD(hb_font_t *, hb_font_create, (hb_face_t *face), (face))
FORWARD(void, hb_font_destroy, (hb_font_t *font), (font))
FORWARD(hb_face_t *, hb_font_get_face, (hb_font_t *font), (font))
FORWARD(hb_bool_t, hb_font_get_glyph_extents, (hb_font_t *font, hb_codepoint_t glyph,
        hb_glyph_extents_t *extents), (font, glyph, extents))
FORWARD(hb_position_t, hb_font_get_glyph_h_advance, (hb_font_t *font, hb_codepoint_t glyph), (font,
        glyph))
FORWARD(hb_font_t *, hb_font_reference, (hb_font_t *font), (font))
FORWARD(void, hb_font_set_scale, (hb_font_t *font, int x_scale, int y_scale), (font, x_scale,
        y_scale))
FORWARD(unsigned int, hb_ot_color_glyph_get_layers, (hb_face_t *face, hb_codepoint_t glyph,
        unsigned int start_offset, unsigned int *layer_count, hb_ot_color_layer_t *layers), (face,
        glyph, start_offset, layer_count, layers))
FORWARD(hb_blob_t *, hb_ot_color_glyph_reference_png, (hb_font_t *font, hb_codepoint_t glyph),
        (font, glyph))
FORWARD(hb_bool_t, hb_ot_color_has_png, (hb_face_t *face), (face))
FORWARD(hb_bool_t, hb_ot_color_has_svg, (hb_face_t *face), (face))
FORWARD(unsigned int, hb_ot_color_palette_get_colors, (hb_face_t *face, unsigned int palette_index,
        unsigned int start_offset, unsigned int *color_count, hb_color_t *colors), (face,
        palette_index, start_offset, color_count, colors))
FORWARD(hb_direction_t, hb_script_get_horizontal_direction, (hb_script_t script), (script))
FORWARD(hb_set_t *, hb_set_create, (void), ())
FORWARD(void, hb_set_destroy, (hb_set_t *set), (set))
FORWARD(hb_bool_t, hb_set_next, (const hb_set_t *set, hb_codepoint_t *codepoint), (set, codepoint))
FORWARD(float, hb_style_get_value, (hb_font_t *font, hb_style_tag_t style_tag), (font, style_tag))
FORWARD(hb_tag_t, hb_tag_from_string, (const char *str, int len), (str, len))
FORWARD(hb_unicode_funcs_t *, hb_unicode_funcs_get_default, (void), ())
FORWARD(hb_script_t, hb_unicode_script, (hb_unicode_funcs_t *ufuncs, hb_codepoint_t unicode),
        (ufuncs, unicode))
#if HB_VERSION_ATLEAST(7, 0, 0)
FORWARD(void, hb_font_draw_glyph, (hb_font_t *font, hb_codepoint_t glyph, hb_draw_funcs_t *dfuncs,
        void *draw_data), (font, glyph, dfuncs, draw_data))
#else
FORWARD(void, hb_font_get_glyph_shape, (hb_font_t *font, hb_codepoint_t glyph,
        hb_draw_funcs_t *dfuncs, void *draw_data), (font, glyph, dfuncs, draw_data))
#endif
/* clang-format on */
