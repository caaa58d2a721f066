// Random data holds a field of pattern sooner or later. Amid zeros or text, such a field is unset.
// expect: not wrong count
// expect: ERROR SUMMARY: 4 errors
#include "pictures.h"

#ifdef LIBRARY
#include "pictures-library.h"
#else
int main(void)
{
    SILENT(inspect(DRAWN("RRRRRRRR====RRRRRRRR"), 20));
    SILENT(inspect(DRAWN("RRRRRRRR======RRRRRRRR"), 22));
    REPORTED(inspect(DRAWN("RRRRRRRR.......RRRRRRRR"), 23));

    SILENT(inspect(DRAWN("0RRRRRRR====RRRRRRR0"), 20));
    REPORTED(inspect(DRAWN("00RRRRRR....RRRRRRR0"), 20));

    SILENT(inspect(DRAWN("Raaaaaaa====aaaaaaaR"), 20));
    REPORTED(inspect(DRAWN("Raaaaaaa....aaaaaaaa"), 20));

    /* Unset neighbours are no noise either. */
    REPORTED(inspect(DRAWN("....RRRR....RRRR....") + 4, 12));
    return 0;
}
#endif
