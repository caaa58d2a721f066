# libc's functions that are too hot to wrap. The plugin puts a call of the named hook, which
# runtime/instrumented/ defines, beside each call in checked code. Stock code pays nothing.
# The hook also gets the function's name, first.
# A function that is listed here acts on all its arguments, writes only what its hook accounts for,
# and returns a defined value; with `writes_more`, it only gets its hook.
define _GNU_SOURCE
include <inttypes.h>
include <malloc.h>
include <stdio.h>
include <stdlib.h>
include <string.h>
include <strings.h>
include <wchar.h>

checked memcpy, mempcpy(to, from, size) = copy(to, from, size)
checked __memcpy_chk, __mempcpy_chk(to, from, size, room) = copy(to, from, size)
checked memmove(to, from, size) = move(to, from, size)
checked __memmove_chk(to, from, size, room) = move(to, from, size)
checked bcopy(from, to, size) = move(to, from, size)
checked memccpy(to, from, last, size) = copy_until(to, from, last, size)
checked memset(to, value, size) = fill(to, size) stores value
checked __memset_chk(to, value, size, room) = fill(to, size) stores value
checked bzero, explicit_bzero(to, size) = fill(to, size)
checked __explicit_bzero_chk(to, size, room) = fill(to, size)

checked strcpy, stpcpy(to, from) = copy_string(to, from)
checked __strcpy_chk, __stpcpy_chk(to, from, room) = copy_string(to, from)
checked strncpy, stpncpy(to, from, size) = copy_padded_string(to, from, size)
checked __strncpy_chk, __stpncpy_chk(to, from, size, room) = copy_padded_string(to, from, size)
checked strcat(to, from) = append_string(to, from, SIZE_MAX)
checked __strcat_chk(to, from, room) = append_string(to, from, SIZE_MAX)
checked strncat(to, from, limit) = append_string(to, from, limit)
checked __strncat_chk(to, from, limit, room) = append_string(to, from, limit)

checked strlen, strdup, puts(text) = use_string(text, SIZE_MAX)
checked strnlen, strndup(text, limit) = use_string(text, limit)
checked strrchr(text, wanted) = use_string(text, SIZE_MAX)
checked fputs(text, stream) = use_string(text, SIZE_MAX)

checked strcmp, strcasecmp(a, b) = compare_strings(a, b, SIZE_MAX)
checked strncmp, strncasecmp(a, b, limit) = compare_strings(a, b, limit)
checked memcmp, bcmp(a, b, size) = compare_bytes(a, b, size)
checked strchr, strchrnul(text, wanted) = search_string(text, wanted)
checked memchr(bytes, wanted, size) = search_bytes(bytes, wanted, size)
checked rawmemchr(bytes, wanted) = search_bytes(bytes, wanted, SIZE_MAX)
checked memrchr(bytes, wanted, size) = searched_backwards(bytes, size, ret)
checked strstr, strcasestr(text, wanted) = searched_for_string(text, wanted, ret)
checked strpbrk(text, set) = searched_for_any(text, set, ret)
checked strspn, strcspn(text, set) = spanned(text, set, ret)

checked wmemcpy(to, from, count) = copy_wide(to, from, count)
checked __wmemcpy_chk(to, from, count, room) = copy_wide(to, from, count)
checked wmemmove(to, from, count) = move_wide(to, from, count)
checked __wmemmove_chk(to, from, count, room) = move_wide(to, from, count)
checked wmemset(to, value, count) = fill_wide(to, count) stores value
checked wmemcmp(a, b, count) = compare_wide(a, b, count)
checked wmemchr(items, wanted, count) = search_wide(items, wanted, count)
checked wcslen, wcsdup(text) = use_wide_string(text, SIZE_MAX)
checked wcsnlen(text, limit) = use_wide_string(text, limit)
checked wcsrchr(text, wanted) = use_wide_string(text, SIZE_MAX)
checked wcschr(text, wanted) = search_wide_string(text, wanted)
checked wcscmp(a, b) = compare_wide_strings(a, b, SIZE_MAX)
checked wcsncmp(a, b, limit) = compare_wide_strings(a, b, limit)
checked wcscpy, wcpcpy(to, from) = copy_wide_string(to, from)
checked __wcscpy_chk(to, from, room) = copy_wide_string(to, from)
checked wcsncpy, wcpncpy(to, from, count) = copy_padded_wide_string(to, from, count)
checked __wcsncpy_chk(to, from, count, room) = copy_padded_wide_string(to, from, count)
checked wcscat(to, from) = append_wide_string(to, from, SIZE_MAX)
checked __wcscat_chk(to, from, room) = append_wide_string(to, from, SIZE_MAX)
checked wcsncat(to, from, limit) = append_wide_string(to, from, limit)
checked __wcsncat_chk(to, from, limit, room) = append_wide_string(to, from, limit)

checked atoi, atol, atoll(text) = use_decimal(text)
checked strtol, strtoll, strtoul, strtoull, strtoimax, strtoumax,
        __isoc23_strtol, __isoc23_strtoll, __isoc23_strtoul, __isoc23_strtoull,
        __isoc23_strtoimax, __isoc23_strtoumax(text, end, base) = use_integer(text, base) writes_more
checked atof(text) = use_real(text)
checked strtod, strtof, strtold(text, end) = use_real(text) writes_more

# glibc measures the whole string before it scans any of it.
checked sscanf, __isoc99_sscanf, __isoc23_sscanf(text, format) = use_string(text, SIZE_MAX) writes_more
checked vsscanf, __isoc99_vsscanf,
        __isoc23_vsscanf(text, format, list) = use_string(text, SIZE_MAX) writes_more

checked fread, fread_unlocked(to, size, count, stream) = define_items(to, size, ret)
checked __fread_chk(to, room, size, count, stream) = define_items(to, size, ret)

checked printf(format) formats format
checked __printf_chk(flag, format) formats format
checked fprintf, dprintf(stream, format) formats format
checked __fprintf_chk, __dprintf_chk(stream, flag, format) formats format
checked sprintf(to, format) = define_printed(to, SIZE_MAX, ret) formats format
checked __sprintf_chk(to, flag, room, format) = define_printed(to, SIZE_MAX, ret) formats format
checked snprintf(to, size, format) = define_printed(to, size, ret) formats format
checked __snprintf_chk(to, size, flag, room, format) = define_printed(to, size, ret) formats format
checked vsprintf(to, format, list) = define_printed(to, SIZE_MAX, ret)
checked __vsprintf_chk(to, flag, room, format, list) = define_printed(to, SIZE_MAX, ret)
checked vsnprintf(to, size, format, list) = define_printed(to, size, ret)
checked __vsnprintf_chk(to, size, flag, room, format, list) = define_printed(to, size, ret)

checked malloc(size)
checked calloc(count, size)
checked realloc(block, size)
checked reallocarray(block, count, size)
checked aligned_alloc, memalign(alignment, size)
checked posix_memalign(result, alignment, size)
checked valloc, pvalloc(size)
checked free(block)
checked exit(status)
checked putchar(character)
checked putc, fputc(character, stream)
