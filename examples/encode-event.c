/* Encodes a software event with libpfm4 three times, and opens it. */
#include <err.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    if (pfm_initialize() != PFM_SUCCESS)
        errx(1, "cannot start libpfm4");
    for (int round = 0; round < 3; round++) {
        struct perf_event_attr attributes = {.size = sizeof attributes};
        pfm_perf_encode_arg_t request = {.attr = &attributes, .size = sizeof request};
        int result =
            pfm_get_os_event_encoding("perf::TASK-CLOCK", PFM_PLM3, PFM_OS_PERF_EVENT, &request);
        if (result != PFM_SUCCESS)
            errx(1, "cannot encode: %s", pfm_strerror(result));
        int fd = perf_event_open(&attributes, 0, -1, -1, 0);
        puts(fd >= 0 ? "opened" : "encoded, but the kernel does not allow the event");
        if (fd >= 0)
            close(fd);
    }
    pfm_terminate();
    return 0;
}
