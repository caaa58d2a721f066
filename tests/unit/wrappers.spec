# A made-up driver on /dev/null, for wrappers.c. Its structs mirror the ones there.
struct link { u64 next; u32 name }
struct query { u32 count; u32 handle; u64 ids; u64 links; u64 counts; u64 values }

const QUERY = _IOWR('q', 1, struct query)
const LISTS = _IOW('q', 2, struct query)
fd null_device any_size = path("/dev/null")
resource thing "thing"

ioctl QUERY on null_device -> struct query {
    inout count
    out handle
    ids -> out u32[count] filled count
    creates thing handle size count
    ignore *
}

ioctl LISTS on null_device -> struct query {
    in count
    links -> in struct link linked next
    counts -> in u32[count]
    values -> in u32[sum(u32, counts, count)]
    ignore *
}

syscall write on null_device(fd fd, ptr buf, size count) {
    buf -> in struct link within count { dispatch name { case QUERY { } } }
}
