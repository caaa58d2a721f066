/* Three sparse bitmaps, whose bits stand for a byte, a page and 16 MiB. */
#include "excuses.h"

#include "layout.h"

#include "runtime/base/sparse.h"
#include "runtime/blocks/block.h"

#define LEVELS 3
#define BITS_PER_LEVEL 12
#define CELLS_IN_WORD 32
#define CELLS_IN_LEAF ((uintptr_t)CELLS_IN_WORD << DC_SPARSE_LEAF_BITS)

atomic_bool dc_any_excuse_in_heap;

static struct dc_sparse bitmaps[LEVELS];

static size_t cell_size(unsigned level)
{
    return (size_t)1 << level * BITS_PER_LEVEL;
}

static atomic_uint *word_of(unsigned level, uintptr_t cell)
{
    return dc_sparse_find(&bitmaps[level], cell / CELLS_IN_WORD, sizeof(atomic_uint));
}

/* The bits for as many of the cells as lie in the first one's word. */
static unsigned bits_of(uintptr_t cell, uintptr_t end)
{
    size_t count = dc_min(end - cell, CELLS_IN_WORD);
    return ~0U >> (CELLS_IN_WORD - count) << cell % CELLS_IN_WORD;
}

static void set_cells(unsigned level, uintptr_t cell, uintptr_t end)
{
    for (; cell < end; cell = dc_round_up(cell + 1, CELLS_IN_WORD)) {
        atomic_uint *word = dc_sparse_make(&bitmaps[level], cell / CELLS_IN_WORD, sizeof *word);
        if (~*word & bits_of(cell, end))
            *word |= bits_of(cell, end);
    }
}

static void clear_cells(unsigned level, uintptr_t cell, uintptr_t end)
{
    while (cell < end) {
        atomic_uint *word = word_of(level, cell);
        if (word && *word & bits_of(cell, end))
            *word &= ~bits_of(cell, end);
        size_t reach = word ? CELLS_IN_WORD : CELLS_IN_LEAF;
        cell += dc_min(reach - cell % reach, end - cell);
    }
}

void dc_excuse(uintptr_t address, size_t size)
{
    if (size && !dc_any_excuse_in_heap && dc_span_at(address))
        dc_any_excuse_in_heap = true;
    /* Each level takes the ends that do not fill a cell of the next. */
    uintptr_t first = address, end = address + size;
    for (unsigned level = 0; first < end; level++) {
        uintptr_t inner_first = dc_round_up(first, cell_size(1));
        uintptr_t inner_end = dc_round_down(end, cell_size(1));
        if (level == LEVELS - 1 || inner_first < first || inner_first >= inner_end) {
            set_cells(level, first, end);
            return;
        }
        set_cells(level, first, inner_first);
        set_cells(level, inner_end, end);
        first = inner_first / cell_size(1);
        end = inner_end / cell_size(1);
    }
}

void dc_withdraw_excuses(uintptr_t address, size_t size)
{
    for (unsigned level = 0; level < LEVELS && size >= cell_size(level); level++)
        clear_cells(level, dc_round_up(address, cell_size(level)) / cell_size(level),
                    (address + size) / cell_size(level));
}

/* How many bytes the largest excuse of the address covers from there on. */
static size_t reach_of_excuse(uintptr_t address)
{
    for (unsigned level = LEVELS; level--;) {
        uintptr_t cell = address / cell_size(level);
        const atomic_uint *word = word_of(level, cell);
        if (word && *word >> cell % CELLS_IN_WORD & 1)
            return cell_size(level) - address % cell_size(level);
    }
    return 0;
}

size_t dc_excused_size(uintptr_t address, size_t size)
{
    size_t excused = 0;
    for (size_t reach; excused < size && (reach = reach_of_excuse(address + excused));)
        excused += dc_min(reach, size - excused);
    return excused;
}

size_t dc_unexcused_size(uintptr_t address, size_t size)
{
    size_t done = 0;
    while (done < size && !reach_of_excuse(address + done)) {
        uintptr_t at = address + done;
        const atomic_uint *word = word_of(0, at);
        unsigned ahead = word ? *word >> at % CELLS_IN_WORD : 0;
        size_t reach = word ? CELLS_IN_WORD : cell_size(1);
        done += dc_min(ahead ? (size_t)__builtin_ctz(ahead) : reach - at % reach, size - done);
    }
    return done;
}

void dc_copy_excuses(uintptr_t to, uintptr_t from, size_t size)
{
    for (size_t done = 0, excused; done < size; done += excused) {
        done += dc_unexcused_size(from + done, size - done);
        excused = dc_excused_size(from + done, size - done);
        dc_excuse(to + done, excused);
    }
}
