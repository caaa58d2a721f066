// The auxiliary vector follows the environment's null pointer, whatever defcheck has hidden there.
// expect: clean
// stock: yes
#include "case.h"
#include <elf.h>
#include <sys/auxv.h>

extern void *__libc_stack_end;

static unsigned long find_after(char **environment, unsigned long type)
{
    while (*environment)
        environment++;
    for (unsigned long *entry = (void *)(environment + 1); entry[0] != AT_NULL; entry += 2)
        if (entry[0] == type)
            return entry[1];
    return 0;
}

int main(int count, char **arguments, char **environment)
{
    char **from_stack = (char **)__libc_stack_end + 1 + count + 1;
    for (unsigned long type = AT_PHDR; type <= AT_PAGESZ; type++) {
        NEED(getauxval(type) && find_after(environment, type) == getauxval(type));
        NEED(find_after(from_stack, type) == getauxval(type));
    }
    NEED(find_after(environment, AT_SYSINFO_EHDR) == getauxval(AT_SYSINFO_EHDR));
    return 0;
}
