/* Reads a module's code from its file. */
#include "plan.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void dc_plan_add(struct dc_plan *plan, const struct dc_code *code, struct dc_site site)
{
    uintptr_t start = dc_code_address(site.start);
    size_t size = dc_max(site.replaced, site.before + 2);
    if (plan->count < plan->room &&
        memcmp((const void *)start, code->bytes + (start - code->address), size) == 0)
        plan->sites[plan->count++] = site;
    else
        plan->uncertain++;
}

static bool holds(size_t file_size, uint64_t offset, uint64_t size)
{
    return offset <= file_size && size <= file_size - offset;
}

/* Constants may share a segment with code, so only sections tell the two apart. */
static bool plan_file(const uint8_t *file, size_t size, uintptr_t bias, struct dc_plan *plan)
{
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header || !header->e_shnum ||
        !holds(size, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr))) ||
        !holds(size, header->e_phoff, header->e_phnum * sizeof(ElfW(Phdr))))
        return false;
    const ElfW(Phdr) *segments = (const void *)(file + header->e_phoff);
    for (size_t i = 0; i < header->e_phnum; i++)
        if (segments[i].p_type == PT_LOAD && segments[i].p_flags & PF_X)
            plan->code_end = bias + segments[i].p_vaddr + segments[i].p_memsz;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++)
        if (section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_EXECINSTR &&
            holds(size, section->sh_offset, section->sh_size))
            dc_find_sites(&(struct dc_code){file + section->sh_offset, section->sh_size,
                                            bias + section->sh_addr},
                          plan);
    return true;
}

bool defcheck_plan_syscalls(const struct link_map *module, const char *path, struct dc_plan *plan)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    /* Only calls that the loader makes too: an inherited seccomp filter may kill any other. */
    struct stat status;
    size_t size = fstat(fd, &status) == 0 ? status.st_size : 0;
    void *file = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    close(fd);
    if (file == MAP_FAILED)
        return false;
    bool is_planned = plan_file(file, size, module->l_addr, plan);
    munmap(file, size);
    return is_planned;
}
