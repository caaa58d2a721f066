# Performance counters: kernel/events/core.c.
include <linux/perf_event.h>
import "../system/perf-event.spec"

fd perf_event = anon("perf_event")

ioctl PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_DISABLE, PERF_EVENT_IOC_RESET on perf_event: uint
ioctl PERF_EVENT_IOC_REFRESH, PERF_EVENT_IOC_PAUSE_OUTPUT on perf_event: int
ioctl PERF_EVENT_IOC_SET_OUTPUT, PERF_EVENT_IOC_SET_BPF on perf_event: fd
ioctl PERF_EVENT_IOC_PERIOD on perf_event -> in u64
ioctl PERF_EVENT_IOC_ID on perf_event -> out u64
ioctl PERF_EVENT_IOC_SET_FILTER on perf_event -> in string

ioctl PERF_EVENT_IOC_MODIFY_ATTRIBUTES on perf_event -> perf_attributes

ioctl PERF_EVENT_IOC_QUERY_BPF on perf_event -> struct perf_event_query_bpf {
    in ids_len
    when ret == 0 || ret == -ENOSPC { out prog_cnt; ids: out u32[ids_len] }
}
