// A stock library's frame holds the pattern, on a real kernel too.
// expect: clean
// stock: yes
#include "case.h"

#include <dlfcn.h>
int has_painted_frame(void);

#ifdef LIBRARY
int has_painted_frame(void)
{
    const unsigned char *pattern = dlsym(RTLD_DEFAULT, "__defcheck_pattern");
    unsigned char buffer[100], *volatile start = buffer;
    for (const unsigned char *at = start; at < start + sizeof buffer; at++)
        if (*at != pattern[(uintptr_t)at % 8])
            return 0;
    return 1;
}
#else
int main(void)
{
    NEED(has_painted_frame());
    return 0;
}
#endif
