// The response is defined by either carrier, even where the kernel writes what was there already.
// expect: clean
// expect: not unhandled
// needs: rxe
// stock: yes
#include "uverbs.h"

#include <defcheck.h>

int main(void)
{
    int fd = open_adapter();
    struct ib_uverbs_query_port *request = fresh(sizeof *request);
    struct ib_uverbs_query_port_resp *answer = fresh(sizeof *answer);
    request->port_num = 1;
    for (int round = 0; round < 4; round++) {
        DEFCHECK_MAKE_MEM_UNDEFINED(answer, sizeof *answer);
        NEED((round % 2 ? by_ioctl : by_write)(fd, IB_USER_VERBS_CMD_QUERY_PORT, WHOLE(request),
                                               WHOLE(answer)) == 0);
        use(WHOLE(answer));
        NEED(write(scratch(), WHOLE(answer)) > 0);
    }
}
