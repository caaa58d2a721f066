/*
 * Private mappings of one file of pattern and one of fresh states. An address has a fixed offset in
 * the file, so the kernel joins neighbours into one mapping for each piece.
 */
#include "lazy-fill.h"

#include "state.h"

#include "runtime/base/private-fd.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>

#define SMALLEST_PIECE ((size_t)256 << 10)
#define FENCE_PIECE ((size_t)1 << 20)

/* Larger pieces take fewer mappings, and larger files. They grow with a range and with the total.
 */
#define PIECES_FOR_A_RANGE 64
#define LARGEST_PIECE_FOR_A_RANGE ((size_t)16 << 20)
#define PIECES_FOR_THE_TOTAL 2048
#define LARGEST_PIECE ((size_t)64 << 20)

/* Each is two mappings, of the 65,530 that the kernel usually allows. */
#define MAX_PIECES 12000

struct fill_file {
    uint64_t word;
    struct dc_private_fd fd;
    uint64_t device, inode;
    size_t size;
};

static struct fill_file pattern, fresh_states, fences;
static atomic_size_t pieces_reserved;

static size_t piece_size(size_t size, size_t total)
{
    size_t wanted = dc_max(dc_min(size / PIECES_FOR_A_RANGE, LARGEST_PIECE_FOR_A_RANGE),
                           dc_min(total / PIECES_FOR_THE_TOTAL, LARGEST_PIECE));
    size_t piece = SMALLEST_PIECE;
    while (piece < wanted)
        piece *= 2;
    return piece;
}

static size_t piece_count(size_t size, size_t piece)
{
    return size ? size / piece + 2 : 0;
}

static bool may_write_file(size_t size)
{
    struct rlimit64 limit;
    return DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &limit) == 0 && limit.rlim_cur >= size;
}

/* The program may have closed the descriptor unseen, and its number may name another file now. */
static bool is_open(const struct fill_file *file)
{
    struct stat64 status;
    return file->fd.number && DC_SYSCALL(DC_SYS_FSTAT, file->fd.number, &status) == 0 &&
           status.st_dev == file->device && status.st_ino == file->inode;
}

static bool create(struct fill_file *file, uint64_t word)
{
    file->word = word;
    file->fd.number = 0;
    file->size = 0;
    long fd = DC_SYSCALL(SYS_memfd_create, "defcheck-fill", MFD_CLOEXEC);
    if (dc_failed(fd))
        return false;
    struct stat64 status = {0};
    bool is_held =
        DC_SYSCALL(DC_SYS_FSTAT, fd, &status) == 0 && dc_private_fd_hold(&file->fd, (int)fd);
    DC_SYSCALL(SYS_close, fd);
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return is_held;
}

/* A forked process shares the file, and can only be writing the same. */
static void lengthen(struct fill_file *file, size_t size)
{
    uint64_t *words = dc_pages_map(SMALLEST_PIECE);
    if (!words)
        return;
    for (size_t i = 0; i < SMALLEST_PIECE / sizeof *words; i++)
        words[i] = file->word;
    struct iovec vector = {words, SMALLEST_PIECE};
    while (file->size < size &&
           DC_SYSCALL(SYS_pwritev, file->fd.number, &vector, 1, file->size) == SMALLEST_PIECE)
        file->size += SMALLEST_PIECE;
    dc_pages_unmap(words, SMALLEST_PIECE);
}

static bool prepare(struct fill_file *file, uint64_t word, size_t size)
{
    if (!is_open(file) && !create(file, word))
        return false;
    if (file->size < size && may_write_file(size))
        lengthen(file, size);
    return file->size >= size;
}

size_t dc_lazy_fill_reserve(size_t size, size_t total)
{
    for (size_t piece = piece_size(size, total); piece >= SMALLEST_PIECE; piece /= 2) {
        if (pieces_reserved + piece_count(size, piece) > MAX_PIECES)
            break;
        if (prepare(&pattern, DC_PATTERN, piece) &&
            prepare(&fresh_states, DC_EACH_BYTE(DC_STATE_FRESH), piece)) {
            pieces_reserved += piece_count(size, piece);
            return piece;
        }
    }
    return 0;
}

void dc_lazy_fill_shrink(size_t old_size, size_t size, size_t piece)
{
    pieces_reserved -= piece_count(old_size, piece) - piece_count(size, piece);
}

static void fill(const struct fill_file *file, uintptr_t start, size_t size, size_t piece)
{
    uintptr_t at = start, end = start + size;
    for (; at < end && at % DC_PAGE_SIZE; at += DC_GRANULE)
        *(dc_word *)at = file->word;
    for (bool is_usable = file->size >= piece && is_open(file);
         is_usable && end - at >= DC_PAGE_SIZE;) {
        size_t part = dc_min(piece - at % piece, dc_round_down(end - at, DC_PAGE_SIZE));
        is_usable = !dc_failed(DC_SYSCALL(DC_SYS_MMAP, at, part, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file->fd.number,
                                          at % piece / DC_MMAP_OFFSET_UNIT));
        at += is_usable ? part : 0;
    }
    for (; at < end; at += DC_GRANULE)
        *(dc_word *)at = file->word;
}

static void fill_states(const struct fill_file *file, uintptr_t address, size_t size, size_t piece)
{
    for (size_t part; size; address += part, size -= part) {
        part = dc_states_adjacent(address, size);
        fill(file, (uintptr_t)dc_state_for_marking(address), part, piece);
    }
}

void dc_lazy_fill(uintptr_t address, size_t size, size_t piece)
{
    fill(&pattern, address, size, piece);
    fill_states(&fresh_states, address, size, piece);
}

bool dc_lazy_fence_prepare(void)
{
    return prepare(&fences, DC_EACH_BYTE(DC_STATE_FENCE), FENCE_PIECE);
}

void dc_lazy_fence(uintptr_t address, size_t size)
{
    fill_states(&fences, address, size, FENCE_PIECE);
}

void dc_states_give_pages_back(uintptr_t address, size_t size)
{
    for (size_t part; size; address += part, size -= part) {
        part = dc_states_adjacent(address, size);
        uintptr_t states = (uintptr_t)dc_state_at(address);
        uintptr_t start = dc_round_up(states, DC_PAGE_SIZE);
        uintptr_t end = dc_round_down(states + part, DC_PAGE_SIZE);
        if (start < end && dc_states_exist(address))
            DC_SYSCALL(SYS_madvise, start, end - start, MADV_DONTNEED);
    }
}
