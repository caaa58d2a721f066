#include "symbols.h"

#include "held-files.h"

#include "runtime/base/text.h"
#include "runtime/options/options.h"

#include <ctype.h>
#include <dwarf.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libiberty/demangle.h>
#include <unistd.h>

/* More than the length of any name. */
#define RANK_IF_EXPORTED (1 << 20)

/*
 * libdw looks symbols and functions up by linear search, and finds no unit without
 * .debug_aranges, which clang leaves out. Sorted ranges serve all three.
 */
struct range {
    Dwarf_Addr start;
    Dwarf_Addr end;
    int rank; /* among ranges with one start, the highest wins */
    const char *symbol;
    bool is_exported;
    Dwarf_Die die;
    struct range_index *functions; /* of a unit, once needed */
};

struct range_index {
    struct range *items;
    size_t count;
};

struct module {
    const char *path;
    Dwarf_Addr dwarf_bias;
    struct range_index symbols;
    struct range_index units;
    struct dc_map locations;
    bool defines_new_or_delete;
};

static int compare_ranges(const void *left, const void *right)
{
    const struct range *a = left;
    const struct range *b = right;
    return a->start != b->start ? (a->start < b->start ? -1 : 1) : a->rank - b->rank;
}

static void sort_ranges(struct range_index *index)
{
    if (index->count)
        qsort(index->items, index->count, sizeof *index->items, compare_ranges);
}

static struct range *find_range(const struct range_index *index, Dwarf_Addr address)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (index->items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address < index->items[low - 1].end ? &index->items[low - 1] : NULL;
}

static void add_ranges(struct range_index *index, Dwarf_Die *covering, const Dwarf_Die *die)
{
    Dwarf_Addr base;
    struct range range = {.die = *die};
    for (ptrdiff_t next = 0;
         (next = dwarf_ranges(covering, next, &base, &range.start, &range.end)) > 0;)
        /* The linker leaves code that it discarded at address 0. */
        if (range.start && range.start < range.end)
            *DC_APPEND(*index) = range;
}

static int add_function(Dwarf_Die *function, void *index)
{
    add_ranges(index, function, function);
    return DWARF_CB_OK;
}

static void index_units(struct module *module, Dwarf *dwarf)
{
    Dwarf_Die unit;
    Dwarf_Die split_unit;
    uint8_t type;
    for (Dwarf_CU *cu = NULL;
         dwarf_get_units(dwarf, cu, &cu, NULL, &type, &unit, &split_unit) == 0;)
        add_ranges(&module->units, &unit,
                   type == DW_UT_skeleton && split_unit.addr ? &split_unit : &unit);
    sort_ranges(&module->units);
}

bool dc_is_new_or_delete(const char *symbol)
{
    /* These leave out the placement forms, which unoptimised code defines for itself. */
    static const char *const globs[] = {"_Zn[wa][mj]", "_Zn[wa][mj][SR][tK]*", "_Zd[la]Pv",
                                        "_Zd[la]Pv[mj]*", "_Zd[la]Pv[SR][tK]*"};
    for (size_t i = 0;
         symbol && dc_starts_with(symbol, "_Z") && islower(symbol[2]) && i < DC_COUNT(globs); i++)
        if (fnmatch(globs[i], symbol, 0) == 0)
            return true;
    return false;
}

static void index_symbols(struct module *module, Dwfl_Module *file)
{
    int count = dwfl_module_getsymtab(file);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start;
        GElf_Word section;
        const char *name = dwfl_module_getsym_info(file, i, &symbol, &start, &section, NULL, NULL);
        if (!name || GELF_ST_TYPE(symbol.st_info) != STT_FUNC || section == SHN_UNDEF ||
            !symbol.st_size)
            continue;
        module->defines_new_or_delete |= dc_is_new_or_delete(name);
        bool is_exported = GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
        /* Of several aliases, the short public one is what the program called. */
        *DC_APPEND(module->symbols) = (struct range){
            .start = start,
            .end = start + symbol.st_size,
            .rank = (is_exported ? RANK_IF_EXPORTED : 0) - (int)strcspn(name, "@"),
            .symbol = name,
            .is_exported = is_exported,
        };
    }
    sort_ranges(&module->symbols);
}

/* A libdw session that also finds separate debug files. NULL if memory runs out. */
static Dwfl *begin_session(void)
{
    /* These would ask the servers in DEBUGINFOD_URLS, but the reporter has no environment. */
    /* libdw's own folders come first. */
    static char *debug_folders;
    if (!debug_folders && dc_options.extra_debuginfo_path)
        debug_folders = concat(":.debug:/usr/lib/debug:", dc_options.extra_debuginfo_path, NULL);
    static const Dwfl_Callbacks callbacks = {
        .find_elf = dwfl_build_id_find_elf,
        .find_debuginfo = dwfl_standard_find_debuginfo,
        .debuginfo_path = &debug_folders,
    };
    return dwfl_begin(&callbacks);
}

static Dwfl_Module *add_file(Dwfl *session, const char *path, uint64_t bias)
{
    int fd = dc_open_held_module(path);
    Dwfl_Module *file = dwfl_report_elf(session, path, path, fd, bias, true);
    if (!file && fd >= 0)
        close(fd);
    return file;
}

static void load_module(struct module *module, const char *path)
{
    module->path = xstrdup(path);
    Dwfl *session = begin_session();
    Dwfl_Module *file = session ? add_file(session, path, 0) : NULL;
    if (!file || dwfl_report_end(session, NULL, NULL) != 0)
        return;
    index_symbols(module, file);
    Dwarf *dwarf = dwfl_module_getdwarf(file, &module->dwarf_bias);
    if (dwarf)
        index_units(module, dwarf);
}

static const char *string_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static void name_from_die(struct dc_location *location, Dwarf_Die *die)
{
    const char *linkage_name = string_attribute(die, DW_AT_linkage_name);
    location->plain_name = string_attribute(die, DW_AT_name);
    location->symbol = linkage_name ? linkage_name : location->plain_name;
}

static const char *source_path(Dwarf_Die *unit, const char *file)
{
    const char *directory = string_attribute(unit, DW_AT_comp_dir);
    return file && *file != '/' && directory ? concat(directory, "/", file, NULL) : file;
}

/*
 * Adds the inlined calls under `scope` that hold the address. `position` comes in as the address's
 * own line, and goes out as the line of the outermost of those calls.
 */
static void add_inlined(struct dc_locations *found, Dwarf_Die *unit, Dwarf_Die *scope,
                        Dwarf_Addr address, struct dc_location *position)
{
    Dwarf_Die child;
    int missing = dwarf_child(scope, &child);
    while (!missing && dwarf_haspc(&child, address) <= 0)
        missing = dwarf_siblingof(&child, &child);
    if (missing)
        return;
    add_inlined(found, unit, &child, address, position);
    if (dwarf_tag(&child) != DW_TAG_inlined_subroutine)
        return;
    struct dc_location *inlined = DC_APPEND(*found);
    *inlined = *position;
    inlined->is_inlined = true;
    name_from_die(inlined, &child);

    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(unit, &files, NULL);
    size_t file = number_attribute(&child, DW_AT_call_file);
    position->file = source_path(unit, dwarf_filesrc(files, file, NULL, NULL));
    position->line = (unsigned)number_attribute(&child, DW_AT_call_line);
}

static struct range *function_in(struct range *unit, Dwarf_Addr address)
{
    if (!unit->functions) {
        unit->functions = xcalloc(1, sizeof *unit->functions);
        dwarf_getfuncs(&unit->die, add_function, unit->functions, 0);
        sort_ranges(unit->functions);
    }
    return find_range(unit->functions, address);
}

static void read_debug_info(struct module *module, struct dc_locations *found,
                            struct dc_location *outermost)
{
    Dwarf_Addr address = outermost->offset - module->dwarf_bias;
    struct range *unit = find_range(&module->units, address);
    if (!unit)
        return;
    Dwarf_Line *line = dwarf_getsrc_die(&unit->die, address);
    int number;
    if (line && dwarf_lineno(line, &number) == 0) {
        outermost->file = source_path(&unit->die, dwarf_linesrc(line, NULL, NULL));
        outermost->line = (unsigned)number;
    }
    struct range *function = function_in(unit, address);
    if (function) {
        add_inlined(found, &unit->die, &function->die, address, outermost);
        name_from_die(outermost, &function->die);
    }
}

static void choose_printed_name(struct dc_location *location)
{
    location->function = location->symbol;
    if (!location->symbol || !dc_options.demangle)
        return;
    const char *demangled = cplus_demangle(location->symbol, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
    if (demangled)
        location->function = demangled;
}

static void locate(struct module *module, uint64_t offset, struct dc_locations *found)
{
    struct dc_location outermost = {.module = module->path, .offset = offset};
    read_debug_info(module, found, &outermost);
    const struct range *symbol = find_range(&module->symbols, offset);
    if (symbol) {
        outermost.symbol = xstrndup(symbol->symbol, strcspn(symbol->symbol, "@"));
        outermost.is_exported = symbol->is_exported;
    }
    *DC_APPEND(*found) = outermost;
    for (size_t i = 0; i < found->count; i++)
        choose_printed_name(&found->items[i]);
}

static struct dc_map modules;

static struct module *module_of(const char *path)
{
    struct module *module = dc_map_obtain(&modules, path, sizeof *module);
    if (!module->path)
        load_module(module, path);
    return module;
}

bool dc_function_at(const char *path, uint64_t offset, Dwarf_Die *function, Dwarf_Addr *address)
{
    struct module *module = module_of(path);
    *address = offset - module->dwarf_bias;
    struct range *unit = find_range(&module->units, *address);
    const struct range *found = unit ? function_in(unit, *address) : NULL;
    if (found)
        *function = found->die;
    return found;
}

/* dwarf_decl_file takes file 0 to mean none, where clang's DWARF 5 means the unit's own. */
const char *dc_declaring_file(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Die unit;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &number) != 0 ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}

bool dc_defines_new_or_delete(const char *path)
{
    return module_of(path)->defines_new_or_delete;
}

void dc_symbols_load(const char *path)
{
    module_of(path);
}

void dc_symbols_forget(void)
{
    /* Nothing is freed: contexts are told apart by the addresses of their locations. */
    modules = (struct dc_map){0};
}

const struct dc_locations *dc_symbolise(const char *path, uint64_t offset)
{
    struct module *module = module_of(path);
    char key[20];
    snprintf(key, sizeof key, "%" PRIx64, offset);
    struct dc_locations *found = dc_map_obtain(&module->locations, key, sizeof *found);
    if (!found->count)
        locate(module, offset, found);
    return found;
}
