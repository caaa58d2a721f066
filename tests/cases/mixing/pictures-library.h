/* The library's half of pictures.h. */
char *draw(char *to, const char *picture)
{
    for (volatile char *at = to; *picture; at++, picture++)
        if (*picture == '=')
            *at = *at;
        else if (*picture != '.')
            *at = *picture == '0' ? 0 : *picture == 'R' ? (char)0x84 : *picture;
    return to;
}
