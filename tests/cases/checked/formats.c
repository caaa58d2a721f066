// Only a format's conversions say how its strings are read, and not its plain text.
// expect: not wrong count
// expect: Conditional jump
#include "tries.h"

int main(void)
{
    FILE *out = fmemopen(NULL, 1000, "w");
    char *name = memcpy(fresh(16), "set", 3);
    name[15] = 0;
    REPORTED(fprintf(out, "%s fails %d", name, 1));
    REPORTED(fprintf(out, "cannot open %s.so", name));
    REPORTED(fprintf(out, "%.2s %s", name, name));
    REPORTED(fprintf(out, "%.*s.", 12, name));
    SILENT(fprintf(out, "%.3s %.*s %%s", name, 3, name));
    return 0;
}
