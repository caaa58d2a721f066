#ifndef DEFCHECK_TESTS_UNIT_H
#define DEFCHECK_TESTS_UNIT_H

#include <check.h>

/* Each unit test program defines this. */
Suite *unit_suite(void);

#endif
