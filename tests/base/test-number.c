#include "base/digits.h"
#include "base/number.h"
#include "support/support.h"

Test(number, scanning_stops_where_the_number_does)
{
  static const struct {
    const char *text;
    double value;
    const char *rest;
  } cases[] = {
    { "1.5", 1.5, "" }, { "-.5.5", -0.5, ".5" }, { "+2e2px", 200, "px" },
    { "1em", 1, "em" }, { "1,5", 1, ",5" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *cursor = cases[i].text;
    double value;

    cr_assert(mien_number_scan(&cursor, &value), "%s", cases[i].text);
    cr_expect_eq(value, cases[i].value, "%s", cases[i].text);
    cr_expect_str_eq(cursor, cases[i].rest);
  }
}

Test(number, only_finite_decimals_are_numbers)
{
  static const char *const texts[] = { "", " 1", "-", ".", "--1", "0x10", "inf", "nan", "1e999" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *cursor = texts[i];
    double value;

    cr_expect_not(mien_number_scan(&cursor, &value), "%s", texts[i]);
    cr_expect_eq(cursor, texts[i]);
  }
}

Test(number, a_list_has_exactly_its_count)
{
  static const char *const refused[] = { "", "1", "1,", "1 2", "1,2,", "1,2,3", "1,2x" };
  double values[2];

  cr_assert(mien_number_parse_list(" 1.5 , -2 ", values, 2));
  cr_expect(values[0] == 1.5 && values[1] == -2);
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
    cr_expect_not(mien_number_parse_list(refused[i], values, 2), "%s", refused[i]);
}

static gboolean
is_written_as_by_printf(long value)
{
  char text[MIEN_INTEGER_BYTES + 1];
  char expected[sizeof text];

  *mien_format_integer(text, value) = '\0';
  g_snprintf(expected, sizeof expected, "%ld", value);
  return g_str_equal(text, expected);
}

Test(number, whole_numbers_are_written_as_by_printf)
{
  long value = -11000;

  while (value < 11000 && is_written_as_by_printf(value))
    value++;
  cr_expect_eq(value, 11000, "%ld", value);
  cr_expect(is_written_as_by_printf(G_MINLONG));
  cr_expect(is_written_as_by_printf(G_MAXLONG));
}
