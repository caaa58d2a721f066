# Framebuffer devices: drivers/video/fbdev/core/fbmem.c, fbcmap.c and fbcon.c.
include <linux/fb.h>
include <linux/ioctl.h>

fd framebuffer = major == 29

ioctl FBIOGET_FSCREENINFO on framebuffer -> out struct fb_fix_screeninfo
ioctl FBIOGET_VSCREENINFO on framebuffer -> out struct fb_var_screeninfo
ioctl FBIOPUT_VSCREENINFO on framebuffer -> inout struct fb_var_screeninfo { ignore reserved }
ioctl FBIOPAN_DISPLAY on framebuffer -> struct fb_var_screeninfo {
    in xoffset, yoffset, vmode
    ignore *
}

# The reply does not say how long the device's map is, so all that was asked for counts as written.
ioctl FBIOGETCMAP on framebuffer -> in struct fb_cmap {
    red -> out u16[len]
    green -> out u16[len]
    blue -> out u16[len]
    transp -> out u16[len]
}
ioctl FBIOPUTCMAP on framebuffer -> in struct fb_cmap {
    red -> in u16[len]
    green -> in u16[len]
    blue -> in u16[len]
    transp -> in u16[len]
}

ioctl FBIOGET_CON2FBMAP on framebuffer -> struct fb_con2fbmap { in console; out framebuffer }
ioctl FBIOPUT_CON2FBMAP on framebuffer -> in struct fb_con2fbmap
ioctl FBIOBLANK on framebuffer: int

# Drivers answer the rest. DRM's emulation waits for its first CRTC, and others read its number.
ioctl FBIO_WAITFORVSYNC on framebuffer { ignore arg }
ioctl FBIOGET_VBLANK on framebuffer -> out struct fb_vblank

# Video memory of the sis driver.
struct sis_memory_request { u32 offset; u32 size }
ioctl FBIO_ALLOC on framebuffer -> struct sis_memory_request { out offset; inout size }
ioctl FBIO_FREE on framebuffer -> in u32

unimplemented ioctl FBIO_CURSOR, FBIOGET_GLYPH, FBIOGET_HWCINFO, FBIOPUT_MODEINFO,
                    FBIOGET_DISPINFO on framebuffer
