/* Fills large blocks by private mappings of one file of pattern and one of fresh states. */
#include "state.h"

#include "internal/private-fd.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define SMALLEST_PIECE ((size_t)256 << 10)
#define LARGEST_PIECE ((size_t)16 << 20)
#define PIECES_WANTED 64

/* A quarter of the kernel's usual limit on mappings. Beyond it, blocks are filled at once. */
#define MAX_PIECES 16384

struct template
{
    uint64_t word;
    struct dc_private_fd fd;
    size_t size;
};

static struct template pattern;
static struct template fresh_states = {.word = DC_EACH_BYTE(DC_STATE_FRESH)};

/* The callers hold the lock for large blocks. */
static size_t pieces_wanted;

static size_t piece_size(size_t size)
{
    size_t piece = dc_round_up(size / PIECES_WANTED, SMALLEST_PIECE);
    return dc_min(piece, LARGEST_PIECE);
}

static size_t piece_count(size_t size)
{
    return 2 * (size / piece_size(size) + 1);
}

static bool may_write_file(size_t size)
{
    struct rlimit64 limit;
    return DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &limit) == 0 && limit.rlim_cur >= size;
}

static bool write_words(long fd, uint64_t word, size_t size)
{
    uint64_t *words = dc_pages_map(SMALLEST_PIECE);
    if (!words)
        return false;
    for (size_t i = 0; i < SMALLEST_PIECE / sizeof word; i++)
        words[i] = word;
    size_t written = 0;
    while (written < size && DC_SYSCALL(SYS_write, fd, words, SMALLEST_PIECE) == SMALLEST_PIECE)
        written += SMALLEST_PIECE;
    dc_pages_unmap(words, SMALLEST_PIECE);
    return written >= size;
}

static bool prepare(struct template *template, size_t size)
{
    if (template->size >= size)
        return true;
    long fd =
        may_write_file(size) ? DC_SYSCALL(SYS_memfd_create, "defcheck-fill", MFD_CLOEXEC) : -EFBIG;
    if (dc_failed(fd))
        return false;
    if (write_words(fd, template->word, size) && dc_private_fd_hold(&template->fd, (int)fd))
        template->size = size;
    DC_SYSCALL(SYS_close, fd);
    return template->size >= size;
}

static void fill(struct template *template, uintptr_t start, size_t size, size_t piece)
{
    uintptr_t at = start, end = start + size;
    for (; at < end && at % DC_PAGE_SIZE; at += DC_GRANULE)
        *(dc_word *)at = template->word;
    while (end - at >= DC_PAGE_SIZE) {
        size_t part = dc_min(piece, dc_round_down(end - at, DC_PAGE_SIZE));
        if (dc_failed(DC_SYSCALL(DC_SYS_MMAP, at, part, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, template->fd.number)))
            break;
        at += part;
    }
    for (; at < end; at += DC_GRANULE)
        *(dc_word *)at = template->word;
}

void dc_fill_fresh_lazily(uintptr_t address, size_t size)
{
    size_t piece = piece_size(size);
    pattern.word = DC_PATTERN;
    pieces_wanted += piece_count(size);
    bool affordable = pieces_wanted <= MAX_PIECES || piece > SMALLEST_PIECE;
    if (!affordable || !prepare(&pattern, piece) || !prepare(&fresh_states, piece)) {
        dc_fill_fresh(address, size);
        return;
    }
    fill(&pattern, address, size, piece);
    for (size_t part; size; address += part, size -= part) {
        part = dc_states_adjacent(address, size);
        fill(&fresh_states, (uintptr_t)dc_state_for_marking(address), part, piece);
    }
}

void dc_release_lazy_fill(uintptr_t address, size_t size)
{
    pieces_wanted -= piece_count(size);
    dc_states_discard(address, size);
}
