#include "touched-pages.h"

#include <fcntl.h>
#include <string.h>

#define BATCH 256
#define WORTH_ASKING ((size_t)64 << 10)

#define PRESENT_OR_SWAPPED (UINT64_C(3) << 62)
#define OF_A_FILE (UINT64_C(1) << 61)

long dc_page_map_open(size_t size)
{
    /* Under qemu-user the page map is the emulator's, and 32 bits need no short cut. */
    if (sizeof size < 8 || size < WORTH_ASKING)
        return -1;
    return DC_SYSCALL(SYS_openat, AT_FDCWD, "/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
}

void dc_page_map_close(long page_map)
{
    if (page_map >= 0)
        DC_SYSCALL(SYS_close, page_map);
}

void dc_page_map_read(long page_map, uintptr_t start, size_t pages, uint8_t *uses)
{
    memset(uses, DC_PAGE_PRIVATE, pages);
    for (size_t done = 0, count; page_map >= 0 && done < pages; done += count) {
        uint64_t entries[BATCH] = {0};
        count = dc_min(pages - done, BATCH);
        if (DC_SYSCALL(SYS_pread64, page_map, entries, count * sizeof *entries,
                       (start / DC_PAGE_SIZE + done) * sizeof *entries) !=
            (long)(count * sizeof *entries))
            return;
        for (size_t i = 0; i < count; i++)
            if (!(entries[i] & PRESENT_OR_SWAPPED))
                uses[done + i] = DC_PAGE_UNTOUCHED;
            else if (entries[i] & OF_A_FILE)
                uses[done + i] = DC_PAGE_SHARED;
    }
}

void dc_for_each_touched_part(uintptr_t start, uintptr_t end, dc_range_visitor *visit,
                              void *context)
{
    long page_map = start < end ? dc_page_map_open(end - start) : -1;
    while (start < end) {
        uint8_t uses[BATCH];
        size_t pages = dc_min((end - 1) / DC_PAGE_SIZE - start / DC_PAGE_SIZE + 1, BATCH);
        dc_page_map_read(page_map, start, pages, uses);
        for (size_t i = 0; i < pages; i++) {
            uintptr_t next = dc_min(end, dc_round_down(start, DC_PAGE_SIZE) + DC_PAGE_SIZE);
            if (uses[i] != DC_PAGE_UNTOUCHED)
                visit(start, next, context);
            start = next;
        }
    }
    dc_page_map_close(page_map);
}
