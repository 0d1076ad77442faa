#include <math.h>

#include "base/error.h"
#include "support/support.h"

Test(error, a_range_holds_its_ends_and_no_nan)
{
  assert_ok(mien_check_range("size", 1, 1, 2.5, &error));
  assert_ok(mien_check_range("size", 2.5, 1, 2.5, &error));
  assert_fails(mien_check_range("size", 2.75, 1, 2.5, &error), MIEN_ERROR_INVALID_VALUE,
               "size must be from 1 to 2.5, not 2.75");
  assert_fails(mien_check_range("size", NAN, 1, 2, &error), MIEN_ERROR_INVALID_VALUE, "not NaN");
  assert_fails(mien_check_finite("time", INFINITY, &error), MIEN_ERROR_INVALID_VALUE,
               "time must be a finite number, not inf");
}

Test(error, a_quote_is_one_line_of_utf8)
{
  g_autofree char *quoted = mien_quote("é\n\033\xff");

  cr_expect_str_eq(quoted, "'é\\x0a\\x1b\uFFFD'");
}

Test(error, a_long_quote_is_cut)
{
  g_autofree char *text = g_strnfill(61, 'a');
  g_autofree char *quoted = mien_quote(text);
  g_autofree char *expected = g_strdup_printf("'%.60s...'", text);

  cr_expect_str_eq(quoted, expected);
}
