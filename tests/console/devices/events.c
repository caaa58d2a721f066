#include "../requests.h"

#include <linux/perf_event.h>
#include <linux/userfaultfd.h>

#define PAGE 4096

static void counter(void)
{
    struct perf_event_attr attributes = {
        .type = PERF_TYPE_SOFTWARE,
        .size = sizeof attributes,
        .config = PERF_COUNT_SW_PAGE_FAULTS,
        .sample_period = 1000,
    };
    int fd =
        must_succeed("perf_event_open", syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0));
    ASK(fd, PERF_EVENT_IOC_RESET, 0);
    ASK(fd, PERF_EVENT_IOC_DISABLE, PERF_IOC_FLAG_GROUP);
    ASK(fd, PERF_EVENT_IOC_SET_OUTPUT, -1L);
    GIVES(fd, PERF_EVENT_IOC_ID, uint64_t);
    ASK(fd, PERF_EVENT_IOC_PERIOD, &attributes.sample_period);

    // reports: ioctl(PERF_EVENT_IOC_PERIOD)
    UNSET(attributes.sample_period);
    ASK(fd, PERF_EVENT_IOC_PERIOD, &attributes.sample_period);
}

static void page_faults(void)
{
    int fd = must_succeed("userfaultfd", (int)syscall(SYS_userfaultfd, 0));
    struct uffdio_api *api = NEW(struct uffdio_api);
    api->api = UFFD_API;
    api->features = 0;
    ASK(fd, UFFDIO_API, api);
    USE(*api);

    struct uffdio_register *watch = NEW(struct uffdio_register);
    watch->range.start = (uintptr_t)mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    watch->range.len = PAGE;
    watch->mode = UFFDIO_REGISTER_MODE_MISSING;
    FILLS(fd, UFFDIO_REGISTER, watch, watch->ioctls);

    struct uffdio_zeropage *zero = NEW(struct uffdio_zeropage);
    zero->range = watch->range;
    zero->mode = 0;
    ASK(fd, UFFDIO_ZEROPAGE, zero);
    NEED(ioctl(fd, UFFDIO_ZEROPAGE, zero) == -1 && zero->zeropage == -EEXIST);
    ASK(fd, UFFDIO_UNREGISTER, &watch->range);
}

int main(void)
{
    page_faults();
    counter();
    return 0;
}
