// Valgrind's requests do the same in checked code, and unknown ones give their default.
// expect: said 42
// expect: ERROR SUMMARY: 10 errors
#define _GNU_SOURCE
#include <valgrind/memcheck.h>

#define REQUEST(name) VALGRIND_##name
#include "exercise.h"

int main(void)
{
    NEED(RUNNING_ON_VALGRIND && VALGRIND_DO_CLIENT_REQUEST_EXPR(77, 0x7777, 0, 0, 0, 0, 0) == 77);
    NEED(VALGRIND_PRINTF("said %d\n", 42) == 8);
    exercise_requests();
    return 0;
}
