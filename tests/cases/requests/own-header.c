// defcheck.h's requests work in checked and stock code.
// expect: Uninitialised byte(s) found during client check request
// expect: Unaddressable byte(s) found during client check request
// expect: block of size 44 free'd
// expect: ERROR SUMMARY: 10 errors
// stock: yes
#define _GNU_SOURCE
#include <defcheck.h>

#define REQUEST(name) DEFCHECK_##name
#include "exercise.h"

int main(void)
{
    NEED(DEFCHECK_RUNNING);
    exercise_requests();
    return 0;
}
