// Unset bytes are an error if zlib consumes them, and then only once.
// expect: Function param compress(source) points to uninitialised byte(s)
// expect: Function param deflate(strm).next_in points to uninitialised byte(s)
// expect: not wrong count
// stock: yes
// libs: -lz
#include "tries.h"
#include <zlib.h>

#define SIZE 4096
#define ROOM 8192

static Bytef *half_set(void)
{
    return memset(fresh(SIZE), 'a', SIZE / 2);
}

static void store(Bytef *input, size_t size)
{
    Bytef *output = fresh(ROOM);
    z_stream stream = {.next_in = input, .avail_in = size, .next_out = output, .avail_out = ROOM};
    NEED(deflateInit(&stream, Z_NO_COMPRESSION) == Z_OK);
    NEED(deflate(&stream, Z_FINISH) == Z_STREAM_END && deflateEnd(&stream) == Z_OK);
    emit(output, stream.total_out);
}

static void inflate_with_unset_tail(Bytef *packed)
{
    z_stream *stream = fresh(sizeof *stream);
    stream->zalloc = NULL;
    stream->zfree = NULL;
    NEED(inflateInit(stream) == Z_OK);
    stream->next_in = packed;
    stream->avail_in = ROOM;
    stream->next_out = fresh(ROOM);
    stream->avail_out = ROOM;
    NEED(inflate(stream, Z_NO_FLUSH) == Z_STREAM_END && inflateEnd(stream) == Z_OK);
}

static void write_file(const char *mode)
{
    gzFile file = gzdopen(scratch(), mode);
    NEED(file && gzwrite(file, half_set(), SIZE) == SIZE && gzclose(file) == Z_OK);
}

int main(void)
{
    Bytef *packed = fresh(ROOM);
    uLongf size = ROOM, room = ROOM;
    REPORTED(compress(fresh(ROOM), &room, half_set(), SIZE));
    SILENT(NEED(compress(packed, &size, half_set(), SIZE / 2) == Z_OK); emit(packed, size));

    SILENT(store(half_set(), SIZE / 2));
    REPORTED(store(half_set(), SIZE));

    SILENT(inflate_with_unset_tail(packed));
    room = ROOM;
    SILENT(NEED(uncompress(fresh(ROOM), &room, packed, ROOM) == Z_OK));

    SILENT(sink = (int)crc32(crc32(0, NULL, 0), half_set(), SIZE / 2));
    REPORTED(sink = (int)crc32(0, half_set(), SIZE));
    REPORTED(write_file("w"));
    REPORTED(write_file("wT"));
    return 0;
}
