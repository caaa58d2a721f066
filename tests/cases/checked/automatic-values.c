// A build's own hardening hides no unset local.
// expect: variable 'limit'
// libs: -ftrivial-auto-var-init=zero
#include "case.h"

int main(void)
{
    int limit;
    if (sink)
        limit = sink;
    if (limit > 10)
        sink++;
    return 0;
}
