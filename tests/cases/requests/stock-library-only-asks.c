// A library that asks whether Valgrind runs it, and has nothing to tell, keeps to its native path.
// expect: clean
// stock: yes
#include "case.h"
int believes_in_valgrind(void);

#ifdef LIBRARY
#include <valgrind/valgrind.h>

int believes_in_valgrind(void)
{
    return RUNNING_ON_VALGRIND;
}
#else
int main(void)
{
    NEED(!believes_in_valgrind());
    return 0;
}
#endif
