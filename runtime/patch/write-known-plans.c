/* Runs during the build, linked with the planner. Prints dc_known_plans as C. */
#include "elf-file.h"
#include "known-plans.h"

#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_SITES 65536

static void *zeros(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        err(1, "calloc");
    return block;
}

static void print_bytes(const uint8_t *bytes, size_t size)
{
    printf("{");
    for (size_t i = 0; i < size; i++)
        printf("%d,", bytes[i]);
    printf("}");
}

static void print_syscalls(const char *name, const struct dc_plan *plan, uintptr_t bias)
{
    printf("static const struct dc_site %s_syscalls[] = {\n", name);
    for (const struct dc_site *site = plan->sites; site < plan->sites + plan->count; site++) {
        printf("{.start = %#zx, .replaced = %d, .before = %d, .after = %d, .relative_fields = ",
               site->start - bias, site->replaced, site->before, site->after);
        print_bytes(site->relative_fields, sizeof site->relative_fields);
        printf("},\n");
    }
    printf("};\n");
}

static void print_stock_sites(const char *name, const struct dc_stock_plan *plan, uintptr_t bias)
{
    printf("static const struct dc_stock_site %s_sites[] = {\n", name);
    for (size_t i = 0; i < plan->site_count; i++)
        printf("{%#x, %u},\n", plan->sites[i].offset, plan->sites[i].recipe);
    printf("};\nstatic const struct dc_recipe %s_recipes[] = {\n", name);
    for (const struct dc_recipe *r = plan->recipes; r < plan->recipes + plan->recipe_count; r++)
        printf("{.target = %#zx, .size = %u, .spared = %d, .kind = %d, .length = %d, .before = %d, "
               ".pushed = %d, .operand = %d, .relative_field = %d},\n",
               r->target ? r->target - bias : 0, r->size, r->spared, r->kind, r->length, r->before,
               r->pushed, r->operand, r->relative_field);
    printf("};\n");
}

/* Its header is NULL unless the file has just one segment of code. */
static struct dc_segment segment_of(const char *path)
{
    struct stat status;
    int fd = open(path, O_RDONLY);
    if (fd < 0 || fstat(fd, &status) < 0)
        err(1, "%s", path);
    struct dc_segment segment = {.file = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0),
                                 .file_size = status.st_size,
                                 .paints_frames = true};
    if (segment.file == MAP_FAILED)
        err(1, "%s", path);
    close(fd);
    const ElfW(Phdr) *table = NULL;
    size_t found = 0;
    for (size_t i = dc_file_segments(segment.file, segment.file_size, &table); i-- > 0;)
        if (table[i].p_type == PT_LOAD && table[i].p_flags & PF_X)
            segment.header = found++ ? NULL : &table[i];
    return segment;
}

/* The planner keeps off what has changed in memory, so it is shown a copy with the syscalls gone.
 */
static void plan_stock_code(const char *name, struct dc_segment segment,
                            const struct dc_plan *syscalls, uintptr_t bias, size_t *site_count)
{
    size_t size = segment.header->p_filesz;
    uint8_t *code = memcpy(zeros(size, 1), segment.file + segment.header->p_offset, size);
    segment.bias = (uintptr_t)code - segment.header->p_vaddr;
    for (const struct dc_site *site = syscalls->sites; site < syscalls->sites + syscalls->count;
         site++)
        for (size_t i = 0; i < site->replaced; i++)
            code[site->start - bias - segment.header->p_vaddr + i] ^= UINT8_MAX;
    struct dc_stock_plan plan = {.sites = zeros(MOST_SITES, sizeof *plan.sites),
                                 .recipes = zeros(MOST_SITES, sizeof *plan.recipes),
                                 .targets = zeros(size / 8 + 1, 1),
                                 .room = MOST_SITES};
    *site_count = defcheck_plan_stock_code(&segment, &plan) ? 0 : plan.site_count;
    print_stock_sites(name, &plan, segment.bias);
    free(plan.sites);
    free(plan.recipes);
    free(plan.targets);
    free(code);
}

/* False if the module must be planned for in each run. */
static bool print_plan(const char *name, const char *soname)
{
    static struct dc_site sites[MOST_SITES];
    struct link_map *module;
    void *handle = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, (void *)&module) != 0)
        errx(1, "%s is not loaded", soname);
    struct dc_segment segment = segment_of(module->l_name);
    struct dc_plan syscalls = {.sites = sites, .room = MOST_SITES};
    struct dc_module_key key;
    if (!segment.header || !dc_module_key_of(segment.file, segment.file_size, &key) ||
        !defcheck_plan_syscalls(module, module->l_name, &syscalls))
        return false;
    size_t site_count;
    print_syscalls(name, &syscalls, module->l_addr);
    plan_stock_code(name, segment, &syscalls, module->l_addr, &site_count);
    printf("static const struct dc_known_plan %s = {{%zu, ", name, segment.file_size);
    print_bytes(key.build_id, sizeof key.build_id);
    printf("}, %s_syscalls, %zu, %zu, %s_sites, %s_recipes, %zu};\n", name, syscalls.count,
           syscalls.uncertain, name, name, site_count);
    return true;
}

int main(void)
{
    printf("#include \"runtime/patch/known-plans.h\"\n");
    bool knows_libc = print_plan("libc", LIBC_SO), knows_loader = print_plan("loader", LD_SO);
    printf("const struct dc_known_plan *const dc_known_plans[] = {%s%sNULL};\n",
           knows_libc ? "&libc, " : "", knows_loader ? "&loader, " : "");
    return fflush(stdout) != 0 || ferror(stdout);
}
