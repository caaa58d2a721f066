// Unset bytes are found in the buffers of stdio and iostream, and each bug gives one report.
// expect: not wrong count
// expect: ERROR SUMMARY: 5 errors
// stock: yes
#include <fstream>

#include "unset.h"

static void through_fwrite(size_t size, bool is_buffered)
{
    FILE *file = fdopen(scratch(), "w");
    if (!is_buffered)
        setbuf(file, nullptr);
    fputs("odd", file);
    REPORTED(fwrite(with_hole(size, 8, 12), 1, size, file));
    SILENT(fclose(file));
}

int main()
{
    through_fwrite(40, true);
    through_fwrite(40, false);
    through_fwrite(40000, true);

    FILE *file = fdopen(scratch(), "w");
    const char *record = with_hole(16, 12, 4);
    REPORTED(fputs("v1", file); for (int i = 0; i < 16; i++) fputc(record[i], file); fclose(file));

    std::ofstream stream("/dev/null", std::ios::binary);
    REPORTED(stream << "v1"; stream.write(record, 16); stream.close());
    return 0;
}
