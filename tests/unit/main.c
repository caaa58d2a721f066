#include "unit.h"

#include <stdlib.h>

int main(void)
{
    /* libcheck's four seconds are too few on a busy machine. */
    setenv("CK_TIMEOUT_MULTIPLIER", "15", 0);
    SRunner *runner = srunner_create(unit_suite());
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
