#include "simulator.h"

#include <asm/ioctls.h>
#include <errno.h>
#include <linux/kd.h>
#include <linux/serial.h>
#include <linux/tiocl.h>
#include <linux/vt.h>

static int tty;

static long settle_rs485(void *argument)
{
    REPLY(*(struct serial_rs485 *)argument, .flags = SER_RS485_ENABLED);
    return 0;
}

static void serial_line(void)
{
    struct serial_rs485 rs485 = {.flags = SER_RS485_ENABLED};
    IOCTL(tty, TIOCSRS485, &rs485, settle_rs485);
    READS(rs485.delay_rts_after_send, ".delay_rts_after_send");
    IGNORES(rs485.padding1);
    rs485.flags = 0;
    IGNORES(rs485.delay_rts_after_send);

    struct serial_struct port = {0};
    IOCTL(tty, TIOCSSERIAL, &port, NULL);
    READS(port.custom_divisor, ".custom_divisor");
    IGNORES(port.line);
}

static long three_pairs(void *argument)
{
    struct unimapdesc *map = argument;
    int room = map->entry_ct;
    for (int i = 0; i < 3 && i < room; i++)
        REPLY(map->entries[i], 'a' + i, i);
    REPLY(map->entry_ct, 3);
    return room < 3 ? -ENOMEM : 0;
}

static void unicode_map(void)
{
    struct unipair pairs[4];
    struct unimapdesc map = {4, pairs};
    IOCTL(tty, GIO_UNIMAP, &map, three_pairs);
    LEAVES(pairs[3]);
    map.entry_ct = 2;
    IOCTL(tty, GIO_UNIMAP, &map, three_pairs);
    LEAVES(pairs[2]);
}

static long narrow_font(void *argument)
{
    struct console_font_op *font = argument;
    REPLY(BYTES(font->data, 2 * 32), 0);
    REPLY(font->width, 8);
    REPLY(font->height, 16);
    REPLY(font->charcount, 2);
    return 0;
}

static void fonts(void)
{
    unsigned char glyphs[4][32][2] = {0};
    struct console_font_op font = {KD_FONT_OP_GET, 0, 16, 32, 4, &glyphs[0][0][0]};
    IOCTL(tty, KDFONTOP, &font, narrow_font);
    IGNORES(font.flags);
    LEAVES(glyphs[1]);

    font = (struct console_font_op){KD_FONT_OP_SET, 0, 12, 24, 4, &glyphs[0][0][0]};
    IOCTL(tty, KDFONTOP, &font, NULL);
    READS(glyphs[3][23][1], ".data[3]");
    IGNORES(glyphs[3][24]);

    font.op = 77;
    expect_warning("KDFONTOP) operation 0x4d");
    IOCTL(tty, KDFONTOP, &font, NULL);
}

static void consoles(void)
{
    struct vt_stat state;
    IOCTL(tty, VT_GETSTATE, &state, NULL);
    WRITES(state.v_state);
    LEAVES(state.v_signal);

    struct {
        char unused, subcode;
        struct tiocl_selection area;
    } select = {.subcode = TIOCL_SETSEL};
    IOCTL(tty, TIOCLINUX, &select.subcode, NULL);
    READS(select.area.ye, ".ye");
}

void run_scenarios(void)
{
    tty = simulate_device(&(struct device){.class = "tty", .major = 188});
    serial_line();
    unicode_map();
    fonts();
    consoles();
}
