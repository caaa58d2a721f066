# Vectors of buffers.
include <linux/uio.h>

# The kernel refuses a longer vector before it reads any of it.
const vector_length(count) = count <= UIO_MAXIOV ? count : 0

shape gathered(count) = in struct iovec[vector_length(count)] { iov_base -> in byte[iov_len] }

# The kernel wrote the first `total` bytes.
shape scattered(count, total) = in struct iovec[vector_length(count)] spread total {
    iov_base -> out byte[iov_len]
}

# The kernel will write them after the call has returned.
shape scattered_later(count) = in struct iovec[vector_length(count)] {
    iov_base -> async byte[iov_len]
}
