// The core requests work alike on a driver that has no spec of its own.
// expect: clean
// expect: not unhandled
// needs: bochs
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "display.h"

int main(void)
{
    show_two_frames(BOCHS);
    return 0;
}
