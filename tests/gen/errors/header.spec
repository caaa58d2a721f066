
include <linux/no-such-header.h> #! linux/no-such-header.h: No such file
