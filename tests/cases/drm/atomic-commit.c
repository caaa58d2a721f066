// An atomic commit from arrays with unset spare room, a page flip, and the events of both.
// expect: clean
// expect: not unhandled
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "display.h"

int main(void)
{
    show_two_frames(VIRTIO_GPU);
    return 0;
}
