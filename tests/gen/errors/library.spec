include <stdio.h>
include <stdlib.h>
include <zlib.h>

function zlibVersion() #! name the library first
library "/usr/lib/libz.so.1" #! named by its soname
library "libz.so.1"
function compres(a) #! the headers declare no function 'compres'
function puts(text) #! has no function 'puts'
function crc32(crc, buf) #! crc32 takes 3 argument(s), not 2
function adler32(u8 adler, buf, len) #! the headers make 'adler' long unsigned int, not u8
function gzprintf(file, format, extra) #! 'extra' is variadic, so it needs a type
function gzputs(file, s) feeds gzclos #! describes no function 'gzclos'; did you mean 'gzclose'?
function gzclose(file) succeeds ret succeeds 1 #! already stated
function gzclearerr(file) succeeds ret #! the result is void
function gzeof(file)
function gzeof(file) #! gzeof is already described on line 16
function gzread(file, buf -> out byte[len] consumed ret, len) #! 'consumed' needs a plain 'in' array
function hidden(a) returns int #! with 'returns', 'a' needs a type
function allocate(opaque, items, count) through z_stream.avail_in #! no function pointer
function release(opaque, address) through z_stream.zfree
function inflateEnd(strm -> z_stream { avail_in: release; ignore * }) #! must be a pointer field
library "libc.so.6"
function sprintf(text -> out string, format) #! sprintf is variadic, so nothing can follow its call
checked strtol(text, end, base) = use_integer(txt, base) #! there is no parameter 'txt'
checked atoi(text, base) #! atoi takes 1 argument(s), not 2
