// What a request calls undefined is so to the byte, until it changes or a library may have run.
// expect: not wrong count
// expect: ERROR SUMMARY: 2 errors
#include "pictures.h"

#ifdef LIBRARY
#include "pictures-library.h"
#else
static char *requested(void)
{
    char *bytes = memset(fresh(32), 'a', 32);
    DEFCHECK_MAKE_MEM_UNDEFINED(bytes, 32);
    return bytes;
}

/* A store through another mapping is unseen, as a device's is. */
static char *with_one_byte_changed(size_t index)
{
    int fd = scratch();
    NEED(write(fd, "the old contents", 16) == 16 && ftruncate(fd, 32) == 0);
    char *bytes = mmap(NULL, 32, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    char *alias = mmap(NULL, 32, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    NEED(bytes != MAP_FAILED && alias != MAP_FAILED);
    DEFCHECK_MAKE_MEM_UNDEFINED(bytes, 32);
    alias[index] = '!';
    return bytes;
}

int main(void)
{
    emit("the first call opens a file", 1);
    REPORTED(emit(requested() + 20, 1));
    SILENT(emit(draw(requested(), "================================"), 32));

    SILENT(emit(with_one_byte_changed(2), 32));
    SILENT(emit(with_one_byte_changed(30), 1));

    /* The program's word holds even at the offset that a library has been pointed to. */
    for (volatile int round = 0; round < 2; round++) {
        char *bytes = fresh(32);
        EXPECT_ERRORS(round, DEFCHECK_MAKE_MEM_UNDEFINED(bytes, 3);
                      emit(round ? bytes : draw(bytes, "="), 1));
    }
    return 0;
}
#endif
