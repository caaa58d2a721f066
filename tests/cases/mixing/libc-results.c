// What libc's own code stores in the caller's unset variables counts as set.
// expect: clean
// libs: -lm -pthread
#include "case.h"

#include <arpa/inet.h>
#include <glob.h>
#include <math.h>
#include <pthread.h>
#include <regex.h>
#include <wchar.h>

static int compare(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

struct padded {
    char key;
    long value;
};

static void conversions(int i)
{
    char text[64], *end, letter;
    unsigned char byte, address[4];
    short half;
    int exponent;
    long double whole;
    wchar_t wide[64];
    snprintf(text, sizeof text, "%d %d x", i % 256, i);
    NEED(sscanf(text, "%hhu %hd %c", &byte, &half, &letter) == 3);
    NEED(byte == i % 256 && half == i && letter == 'x');
    NEED(strtol(text, &end, 10) == byte && *end == ' ');
    use(wide, mbstowcs(wide, text, 64) * sizeof *wide);
    NEED(frexp(i + 1, &exponent) < 1 && exponent > 0);
    NEED(modfl(i + 0.5L, &whole) == 0.5L && whole == i);
    snprintf(text, sizeof text, "%d.%d.1.2", i % 256, i / 7 % 256);
    NEED(inet_pton(AF_INET, text, address) == 1);
    use(address, 4);
}

static void *in_thread(void *argument)
{
    for (int i = 0; i < 2000; i++)
        conversions(i);
    return argument;
}

int main(void)
{
    pthread_t thread;
    void *result;
    NEED(!pthread_create(&thread, NULL, in_thread, NULL) && !pthread_join(thread, &result));
    NEED(!result);

    struct padded items[300];
    for (int i = 0; i < 300; i++) {
        items[i].key = (char)(i * 37);
        items[i].value = i * 0x01010101L;
    }
    qsort(items, 300, sizeof *items, compare);
    for (int i = 0; i < 300; i++) {
        use(&items[i].key, 1);
        use(&items[i].value, sizeof(long));
    }

    regex_t pattern;
    regmatch_t matches[2];
    NEED(!regcomp(&pattern, "a(b+)", REG_EXTENDED) && !regexec(&pattern, "xabb", 2, matches, 0));
    NEED(matches[1].rm_eo == 4);
    glob_t names;
    NEED(!glob("/*", 0, NULL, &names));
    use(names.gl_pathv[0], strlen(names.gl_pathv[0]));
}
