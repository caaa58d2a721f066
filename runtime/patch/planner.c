/* Reads a module's code from its file. */
#include "plan.h"

#include "elf-file.h"
#include "known-plans.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void dc_plan_add(struct dc_plan *plan, const struct dc_code *code, struct dc_site site)
{
    uintptr_t start = dc_code_address(site.start);
    size_t size = dc_max(site.replaced, site.before + 2);
    memcpy(site.original, code->bytes + (start - code->address), site.replaced);
    if (plan->count < plan->room &&
        memcmp((const void *)start, code->bytes + (start - code->address), size) == 0)
        plan->sites[plan->count++] = site;
    else
        plan->uncertain++;
}

static void add_known_sites(const struct dc_known_plan *known, const struct dc_code *code,
                            uintptr_t bias, struct dc_plan *plan)
{
    for (size_t i = 0; i < known->syscall_count; i++) {
        struct dc_site site = known->syscalls[i];
        site.start += bias;
        if (site.start - code->address < code->size)
            dc_plan_add(plan, code, site);
    }
}

/* Constants may share a segment with code, so only sections tell the two apart. */
static bool plan_file(const uint8_t *file, size_t size, uintptr_t bias, struct dc_plan *plan)
{
    const ElfW(Phdr) *segments = NULL;
    const ElfW(Shdr) * sections;
    size_t segment_count = dc_file_segments(file, size, &segments);
    size_t section_count = dc_file_sections(file, size, &sections);
    if (!segment_count || !section_count)
        return false;
    for (size_t i = 0; i < segment_count; i++)
        if (segments[i].p_type == PT_LOAD && segments[i].p_flags & PF_X)
            plan->code_end = bias + segments[i].p_vaddr + segments[i].p_memsz;
    const struct dc_known_plan *known = dc_known_plan_for(file, size);
    plan->uncertain = known ? known->uncertain_syscalls : 0;
    for (const ElfW(Shdr) *section = sections; section < sections + section_count; section++) {
        if (section->sh_type != SHT_PROGBITS || !(section->sh_flags & SHF_EXECINSTR) ||
            !dc_file_holds(size, section->sh_offset, section->sh_size))
            continue;
        struct dc_code code = {file + section->sh_offset, section->sh_size,
                               bias + section->sh_addr};
        if (known)
            add_known_sites(known, &code, bias, plan);
        else
            dc_find_sites(&code, plan);
    }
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
