/* Gets outputs behind a pointer in a struct, with a buffer in each kind of memory. */
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/utsname.h>

#define ROOM (8 * sizeof(struct ifreq))

int main(int count, char **words)
{
    static char global[ROOM];
    char local[ROOM] = {0};
    const char *kind = count > 1 ? words[1] : "";
    char *buffer = !strcmp(kind, "global")  ? global
                   : !strcmp(kind, "stack") ? local
                                            : calloc(1, ROOM);
    struct ifconf list = {.ifc_len = ROOM, .ifc_buf = buffer};
    struct utsname names = {0};
    return ioctl(socket(AF_INET, SOCK_DGRAM, 0), SIOCGIFCONF, &list) || uname(&names);
}
