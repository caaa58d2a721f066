#include "../requests.h"

#include <linux/fb.h>

#define COLOURS 16

int main(void)
{
    int fd = open_device("/dev/fb0");
    GIVES(fd, FBIOGET_FSCREENINFO, struct fb_fix_screeninfo);
    ASK(fd, FBIOBLANK, FB_BLANK_UNBLANK);

    struct fb_var_screeninfo *mode = NEW(struct fb_var_screeninfo);
    FILLS(fd, FBIOGET_VSCREENINFO, mode, *mode);
    ASK(fd, FBIOPUT_VSCREENINFO, mode);

    struct fb_var_screeninfo *pan = NEW(struct fb_var_screeninfo);
    pan->xoffset = pan->yoffset = pan->vmode = 0;
    ASK(fd, FBIOPAN_DISPLAY, pan);

    struct fb_con2fbmap *owner = NEW(struct fb_con2fbmap);
    owner->console = 1;
    FILLS(fd, FBIOGET_CON2FBMAP, owner, owner->framebuffer);

    uint16_t(*colours)[COLOURS] = fresh(3 * sizeof *colours);
    struct fb_cmap palette = {0, COLOURS, colours[0], colours[1], colours[2], NULL};
    FILLS(fd, FBIOGETCMAP, &palette, BYTES(colours, 3 * sizeof *colours));
    ASK(fd, FBIOPUTCMAP, &palette);

    // reports: ioctl(FBIOPUTCMAP).green
    UNSET(palette.green[COLOURS - 1]);
    ASK(fd, FBIOPUTCMAP, &palette);

    // reports: ioctl(FBIOPUT_VSCREENINFO).red.length
    UNSET(mode->red.length);
    ASK(fd, FBIOPUT_VSCREENINFO, mode);
    return 0;
}
