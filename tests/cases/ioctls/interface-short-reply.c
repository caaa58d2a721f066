// SIOCGIFFLAGS sets a short, and the rest of the union stays as it was.
// expect: Conditional jump or move depends on uninitialised value(s)
// needs: kernel
#include "case.h"

#include <net/if.h>

int main(void)
{
    struct ifreq *request = fresh(sizeof *request);
    strcpy(request->ifr_name, "lo");
    NEED(ioctl(socket(AF_INET, SOCK_DGRAM, 0), SIOCGIFFLAGS, request) == 0);
    use(&request->ifr_addr, sizeof request->ifr_addr);
    free(request);
    return 0;
}
