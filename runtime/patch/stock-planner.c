/* Decides whether a module is stock code that may be changed, and collects its sites. */
#include "stock-planner.h"

#include "elf-file.h"
#include "known-plans.h"

#include "runtime/base/hash.h"

#include <string.h>

#define RECENT_RECIPE_BITS 13

/* Searches may read this far past the code. */
#define OVERREAD 32

_Static_assert(sizeof(struct dc_recipe) == offsetof(struct dc_recipe, original) + DC_LONGEST_SITE,
               "recipes are compared as bytes");

static uint32_t index_of(struct dc_stock_plan *plan, const struct dc_recipe *recipe)
{
    static uint32_t recent[1 << RECENT_RECIPE_BITS];
    uint32_t words[sizeof *recipe / sizeof(uint32_t)];
    uint64_t hash = DC_EMPTY_HASH;
    memcpy(words, recipe, sizeof words);
    for (size_t i = 0; i < DC_COUNT(words); i++)
        hash = dc_hash_more(hash, words[i]);
    uint32_t *index = &recent[dc_hash(hash, RECENT_RECIPE_BITS)];
    if (*index >= plan->recipe_count || memcmp(&plan->recipes[*index], words, sizeof words) != 0) {
        *index = plan->recipe_count++;
        plan->recipes[*index] = *recipe;
    }
    return *index;
}

bool dc_add_stock_site(struct dc_planning *planning, size_t offset, struct dc_recipe recipe)
{
    struct dc_stock_plan *plan = planning->plan;
    struct dc_stock_site *sites = plan->sites;
    const uint8_t *bytes = planning->code.bytes + offset;
    size_t index = plan->site_count;
    while (index && sites[index - 1].offset > offset)
        index--;
    if (plan->site_count == plan->room ||
        (index &&
         sites[index - 1].offset + plan->recipes[sites[index - 1].recipe].length > offset) ||
        (index < plan->site_count && offset + recipe.length > sites[index].offset) ||
        memcmp((const void *)(planning->code.address + offset), bytes, recipe.length) != 0)
        return false;
    memcpy(recipe.original, bytes, recipe.length);
    memmove(&sites[index + 1], &sites[index], (plan->site_count++ - index) * sizeof *sites);
    sites[index] = (struct dc_stock_site){offset, index_of(plan, &recipe)};
    return true;
}

/* The first letter is a rare one, so this is several times faster than memmem. */
static bool holds_text(const uint8_t *at, size_t size, const char *text)
{
    size_t length = strlen(text);
    for (const uint8_t *end = at + size; (at = memchr(at, *text, end - at)); at++)
        if ((size_t)(end - at) >= length && at[1] == (uint8_t)text[1] &&
            memcmp(at, text, length) == 0)
            return true;
    return false;
}

/* Whether the module's constants or the names of its symbols include the text. */
static bool mentions(const struct dc_segment *segment, const char *text)
{
    const ElfW(Phdr) * table;
    size_t count = dc_file_segments(segment->file, segment->file_size, &table);
    for (size_t i = 0; i < count; i++) {
        /* Unless it starts the file, a segment of code holds nothing else. */
        bool has_constants =
            !(table[i].p_flags & PF_W) && (!(table[i].p_flags & PF_X) || table[i].p_offset == 0);
        if (table[i].p_type == PT_LOAD && has_constants &&
            dc_file_holds(segment->file_size, table[i].p_offset, table[i].p_filesz) &&
            holds_text(segment->file + table[i].p_offset, table[i].p_filesz, text))
            return true;
    }
    return false;
}

/* NULL if the module has no such tag. */
static const ElfW(Dyn) * dynamic_entry(const struct dc_segment *segment, long tag)
{
    const ElfW(Phdr) *dynamic = dc_file_segment(segment->file, segment->file_size, PT_DYNAMIC);
    const ElfW(Dyn) *entries = dynamic ? (const void *)(segment->file + dynamic->p_offset) : NULL;
    for (size_t i = 0; dynamic && i < dynamic->p_filesz / sizeof *entries && entries[i].d_tag; i++)
        if (entries[i].d_tag == tag)
            return &entries[i];
    return NULL;
}

static bool names_symbol(const struct dc_segment *segment, const char *name)
{
    const ElfW(Dyn) *start = dynamic_entry(segment, DT_STRTAB);
    const ElfW(Dyn) *size = dynamic_entry(segment, DT_STRSZ);
    size_t left;
    const uint8_t *names = start && size ? dc_file_bytes_at(segment->file, segment->file_size,
                                                            start->d_un.d_ptr, &left)
                                         : NULL;
    return names && memmem(names, dc_min(left, size->d_un.d_val), name, strlen(name) + 1);
}

/* Certified builds of BoringSSL, AWS-LC and wolfSSL end the process if their code has changed. */
static bool checks_own_code(const struct dc_segment *segment)
{
    return mentions(segment, "FIPS integrity test") ||
           names_symbol(segment, "wolfCrypt_SetCb_fips");
}

static void drop_requests(struct dc_stock_plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->site_count; i++)
        if (plan->recipes[plan->sites[i].recipe].kind != DC_CLIENT_REQUEST)
            plan->sites[kept++] = plan->sites[i];
    plan->site_count = kept;
}

/* False if the planner has to look for itself. */
static bool add_known_sites(struct dc_planning *planning)
{
    const struct dc_segment *segment = planning->segment;
    const struct dc_known_plan *known = dc_known_plan_for(segment->file, segment->file_size);
    if (!known || !known->site_count || !segment->paints_frames || segment->is_debugged)
        return false;
    for (size_t i = 0; i < known->site_count; i++) {
        struct dc_recipe recipe = known->recipes[known->sites[i].recipe];
        recipe.target += recipe.target ? segment->bias : 0;
        dc_add_stock_site(planning, known->sites[i].offset, recipe);
    }
    return true;
}

const char *defcheck_plan_stock_code(const struct dc_segment *segment, struct dc_stock_plan *plan)
{
    const ElfW(Phdr) *header = segment->header;
    /* Checked code fills its own variables, and a module of specs is defcheck's. */
    if (names_symbol(segment, "__defcheck_module_start") ||
        names_symbol(segment, "defcheck_module"))
        return NULL;
    if (dynamic_entry(segment, DT_TEXTREL) || header->p_flags & PF_W)
        return "its code is changed as it is loaded or run";
    if (!(header->p_flags & PF_R) || header->p_filesz > UINT32_MAX ||
        !dc_file_holds(segment->file_size, header->p_offset, (uint64_t)header->p_filesz + OVERREAD))
        return "its code cannot be read";
    struct dc_planning planning = {
        .segment = segment,
        .code = {segment->file + header->p_offset, header->p_filesz,
                 segment->bias + header->p_vaddr},
        .plan = plan,
    };
    if (add_known_sites(&planning))
        return NULL;
    if (checks_own_code(segment))
        return "it verifies its own code";
    const char *obstacle = dc_find_stock_sites(&planning);
    /* A module that only asks has nothing to tell, and a yes could only change its behaviour. */
    if (!planning.tells_valgrind)
        drop_requests(plan);
    return obstacle;
}
