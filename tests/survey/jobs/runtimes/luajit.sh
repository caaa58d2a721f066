# packages: luajit
checked luajit -e '
local ffi = require "ffi"
ffi.cdef "void *malloc(size_t); void free(void *); long write(int, const void *, size_t);"
local text = ffi.cast("char *", ffi.C.malloc(100000))
for i = 0, 99999 do text[i] = i % 50 == 49 and 10 or 97 + i * i % 26 end
ffi.C.write(1, text, 100000)
ffi.C.free(text)
print(pcall(error, "caught"))'
