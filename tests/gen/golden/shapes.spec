# One of each construct, over declared types, so that the output is the same with any headers.
struct span { ptr base; size length }
struct chunk { u16 kind; u16 length }
struct extension { u64 next; u32 name }
struct query { u32 count; u32 mask; u64 ids; u64 extensions; u32 handle; byte label[12] }

const QUERY = _IOWR('q', 1, struct query)
const CHUNKS = _IO('q', 2)
const LABELLED = 1
fd widget any_size = class("widget") && driver("acme")
resource widget_buffer "buffer"

shape scattered(count, total) = in struct span[count] spread total { base -> out byte[length] }

ioctl QUERY on widget -> struct query {
    inout count
    in mask
    out handle
    ids -> out u32[count] filled count
    extensions -> in struct extension linked next
    if mask & LABELLED { label: in string }
    creates widget_buffer handle size count * 4
}

ioctl CHUNKS -> in struct chunk[] until kind == 0 step align(length, 4) {
    dispatch kind { case LABELLED { tail: in byte[length - sizeof(self)] } }
}

syscall preadv(fd fd, iov -> scattered(count, ret), int count, s64 offset)
syscall nanosleep(ptr rest) { when ret == -EINTR { rest -> out long[2] } }
