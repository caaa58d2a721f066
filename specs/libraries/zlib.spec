# zlib computes with its input, so nothing in its output shows that the input was unset.
include <zlib.h>

library "libz.so.1"

# Streams

# The other fields are not read yet, and only the program's allocator reads `opaque`.
shape new_stream = z_stream { in zalloc, zfree; ignore * }

function deflateInit_(strm -> new_stream, level, version -> in byte, stream_size)
function deflateInit2_(strm -> new_stream, level, method, windowBits, memLevel, strategy,
                       version -> in byte, stream_size)
function inflateInit_(strm -> new_stream, version -> in byte, stream_size)
function inflateInit2_(strm -> new_stream, windowBits, version -> in byte, stream_size)

# A call may leave input for the next one, and what follows a compressed stream is never read.
shape running_stream = z_stream {
    inout avail_in, avail_out
    out next_in, next_out
    next_in -> in byte[avail_in] consumed old avail_in - new avail_in
    next_out -> out byte[old avail_out - new avail_out]
    ignore *
}

function deflate, inflate(strm -> running_stream, flush) succeeds ret != Z_STREAM_ERROR
function deflateSetDictionary,
         inflateSetDictionary(strm, dictionary -> in byte[dictLength], dictLength)

# Whole buffers

function compress(dest -> out byte[new *destLen], destLen -> inout ulong,
                  source -> in byte[sourceLen], sourceLen)
function compress2(dest -> out byte[new *destLen], destLen -> inout ulong,
                   source -> in byte[sourceLen], sourceLen, level)

# Only uncompress2, which it calls, tells where the stream ended.
function uncompress(dest, destLen -> in ulong, source, sourceLen)
function uncompress2(dest -> out byte[new *destLen], destLen -> inout ulong,
                     source -> in byte[*sourceLen] consumed *sourceLen,
                     sourceLen -> inout ulong) also_inside

# Checksums. With a null buffer, these only return the value to start from.

function crc32, crc32_z(crc, buf -> in byte[len], len) { if buf { in crc, len } }
function adler32, adler32_z(adler, buf -> in byte[len], len) { if buf { in adler, len } }

# Files. Data waits in a buffer, and without compression it then reaches write() as it is.

function gzwrite(file, buf -> in byte[len], len) feeds gzwrite, gzflush, gzclose, gzclose_w
function gzfwrite(buf -> in byte[size * nitems], size, nitems,
                  file) feeds gzfwrite, gzflush, gzclose, gzclose_w
function gzputs(file, s -> in string) feeds gzputs, gzflush, gzclose, gzclose_w
function gzputc(file, c) { c: in u8 }
function gzflush(file, flush)
function gzclose, gzclose_w(file)
