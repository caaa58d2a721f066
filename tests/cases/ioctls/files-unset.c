// Each report names the field, in a flexible array too.
// expect: ioctl(FICLONERANGE).dest_offset
// expect: ioctl(FIDEDUPERANGE).info[0].reserved
// expect: not bytes_deduped
// stock: yes
#include "case.h"

#include <linux/fs.h>

int main(void)
{
    int file = scratch();
    struct file_clone_range *clone = fresh(sizeof *clone);
    clone->src_fd = file;
    clone->src_offset = clone->src_length = 0;
    ioctl(scratch(), FICLONERANGE, clone);

    struct file_dedupe_range *range = fresh(sizeof *range + sizeof *range->info);
    *range = (struct file_dedupe_range){.dest_count = 1};
    range->info[0].dest_fd = file;
    range->info[0].dest_offset = 0;
    ioctl(file, FIDEDUPERANGE, range);
    free(clone);
    free(range);
    return 0;
}
