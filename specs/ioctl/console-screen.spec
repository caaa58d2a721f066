# The console's mode, font, palette and character maps: drivers/tty/vt/vt_ioctl.c, vt.c and
# consolemap.c.
include <linux/kd.h>

ioctl KDSETMODE: int
ioctl KDGETMODE -> out int
unimplemented ioctl KDMAPDISP, KDUNMAPDISP

if x86_64 {
    ioctl KDADDIO, KDDELIO: ulong
    ioctl KDENABIO, KDDISABIO
} else {
    unimplemented ioctl KDADDIO, KDDELIO, KDENABIO, KDDISABIO
}

const palette_size = 16 * 3
ioctl GIO_CMAP -> out u8[palette_size]
ioctl PIO_CMAP -> in u8[palette_size]
ioctl GIO_SCRNMAP -> out u8[E_TABSZ]
ioctl PIO_SCRNMAP -> in u8[E_TABSZ]
ioctl GIO_UNISCRNMAP -> out u16[E_TABSZ]
ioctl PIO_UNISCRNMAP -> in u16[E_TABSZ]

# ENOMEM says that the list is too short: it is filled, and the count is the one needed.
ioctl GIO_UNIMAP -> struct unimapdesc {
    when ret == 0 || ret == -ENOMEM {
        inout entry_ct
        entries -> out struct unipair[entry_ct] filled entry_ct
    }
}
ioctl PIO_UNIMAP -> struct unimapdesc { in entry_ct; entries -> in struct unipair[entry_ct] }

# Its struct unimapinit is never read.
ioctl PIO_UNIMAPCLR

# A glyph takes 32 rows, of which only the font's height is drawn.
const row_size(width) = (width + 7) / 8
const glyph_size(width) = row_size(width) * 32
const longest_font_name = 31

ioctl KDFONTOP -> struct console_font_op {
    in op
    switch op {
        case KD_FONT_OP_SET {
            in flags, width, height, charcount
            data -> byte[charcount] step glyph_size(width) {
                self: in byte[height * row_size(width)]
            }
        }
        case KD_FONT_OP_GET {
            inout width, height
            if data { in charcount }
            out charcount
            data -> out byte[old charcount * glyph_size(width)] filled charcount * glyph_size(width)
        }
        case KD_FONT_OP_SET_TALL {
            in flags, width, height, charcount
            data -> in byte[charcount * height * row_size(width)]
        }
        case KD_FONT_OP_GET_TALL {
            inout width, height
            if data { in charcount }
            out charcount
            let rows = old height
            data -> out byte[old charcount * rows * row_size(width)] filled (
                charcount * rows * row_size(width))
        }
        case KD_FONT_OP_SET_DEFAULT {
            out width, height
            data -> in string[longest_font_name]
        }
        case KD_FONT_OP_COPY {}
        default { unhandled "operation" op }
    }
}

# KDFONTOP has replaced these.
unimplemented ioctl GIO_FONT, PIO_FONT, GIO_FONTX, PIO_FONTX, PIO_FONTRESET
