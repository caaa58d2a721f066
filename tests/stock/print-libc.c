/* Prints libc's code as it lies in memory. */
#define _GNU_SOURCE
#include <link.h>
#include <stdio.h>
#include <string.h>

static int print_code(struct dl_phdr_info *module, size_t size, void *unused)
{
    for (int i = 0; strstr(module->dlpi_name, "/libc.so") && i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
            fwrite((void *)(module->dlpi_addr + segment->p_vaddr), 1, segment->p_filesz, stdout);
    }
    return 0;
}

int main(void)
{
    return dl_iterate_phdr(print_code, NULL);
}
