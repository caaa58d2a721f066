// What a request calls defined is not reported for its value, until its block is freed.
// expect: not wrong count
// expect: Uninitialised byte(s) found during client check request
// expect: ERROR SUMMARY: 7 errors
// stock: yes
#include "unset.h"

static void checks(void)
{
    char *bytes = with_hole(40, 12, 12);
    REPORTED(NEED(DEFCHECK_CHECK_MEM_IS_DEFINED(bytes, 40) == (uintptr_t)(bytes + 12)));
    DEFCHECK_MAKE_MEM_DEFINED(bytes, 40);
    SILENT(DEFCHECK_CHECK_MEM_IS_DEFINED(bytes, 40); emit(bytes + 14, 9));

    /* A whole copy is as good. */
    SILENT(emit(memcpy(calloc(1, 40), bytes, 40), 40));
    free(bytes);
}

static void in_part(void)
{
    char *bytes = with_hole(64, 8, 40);
    DEFCHECK_MAKE_MEM_DEFINED(bytes + 8, 11);
    DEFCHECK_MAKE_MEM_DEFINED(bytes + 30, 18);
    REPORTED(NEED(DEFCHECK_CHECK_MEM_IS_DEFINED(bytes, 64) == (uintptr_t)(bytes + 19)));
    for (size_t i = 19; i < 30; i++)
        DEFCHECK_MAKE_MEM_DEFINED(bytes + i, 1);
    SILENT(emit(bytes, 64));
    DEFCHECK_MAKE_MEM_UNDEFINED(bytes + 24, 8);
    REPORTED(emit(bytes, 64));
    free(bytes);
}

static void in_blocks_of_size(size_t size)
{
    char *bytes = fresh(size);
    DEFCHECK_MAKE_MEM_DEFINED(bytes, size);
    SILENT(emit(bytes + 1, size - 2));
    FILE *file = fdopen(scratch(), "w");
    SILENT(fwrite(bytes + 8, 1, 50, file); fclose(file));
    NEED(bytes = realloc(bytes, 4 * size));
    SILENT(emit(bytes + 1, size - 2));
    REPORTED(emit(bytes, 2 * size));
    free(bytes);
}

static void in_a_reused_block(void)
{
    char *first = with_hole(72, 0, 72), *later;
    DEFCHECK_MAKE_MEM_DEFINED(first, 72);
    uintptr_t address = (uintptr_t)first;
    free(first);
    while ((uintptr_t)(later = calloc(1, 72)) != address)
        free(later);
    REPORTED(emit(put_unset(later, 0, 20), 72));
}

static void as_an_argument(void)
{
    int backlog = 0, fd = scratch();
    put_unset(&backlog, 0, sizeof backlog);
    REPORTED(listen(fd, backlog));
    DEFCHECK_MAKE_MEM_DEFINED(&backlog, sizeof backlog);
    SILENT(listen(fd, backlog));
}

int main(void)
{
    checks();
    in_part();
    in_blocks_of_size(100);
    in_blocks_of_size(300000);
    in_a_reused_block();
    as_an_argument();
    return 0;
}
