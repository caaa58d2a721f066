#include "../requests.h"

#include <linux/kd.h>
#include <linux/keyboard.h>
#include <linux/tiocl.h>
#include <linux/vt.h>

#define KDSKBMUTE 0x4b51
#define GLYPHS 256
#define GLYPH_ROWS 32

static int console;

static void keyboard(void)
{
    GIVES(console, KDGKBTYPE, char);
    GIVES(console, KDGKBMODE, int);
    GIVES(console, KDGKBMETA, int);
    GIVES(console, KDGKBLED, char);
    GIVES(console, KDGETLED, char);
    ASK(console, KDSKBMODE, K_UNICODE);
    ASK(console, KDSKBMETA, K_ESCPREFIX);
    ASK(console, KDSKBLED, 0);
    ASK(console, KIOCSOUND, 0);
    NEED(ioctl(console, KDSKBMUTE, 1) == -1);

    struct kbentry *key = NEW(struct kbentry);
    key->kb_table = K_NORMTAB;
    key->kb_index = 30;
    FILLS(console, KDGKBENT, key, key->kb_value);
    ASK(console, KDSKBENT, key);

    struct kbsentry *function = NEW(struct kbsentry);
    function->kb_func = KVAL(K_F1);
    FILLS(console, KDGKBSENT, function, BYTES(function->kb_string, sizeof "\033[[A"));
    ASK(console, KDSKBSENT, function);

    struct kbdiacrsuc *accents = NEW(struct kbdiacrsuc);
    FILLS(console, KDGKBDIACRUC, accents, accents->kbdiacruc[1]);
    ASK(console, KDSKBDIACRUC, accents);
    struct kbdiacrs *old_accents = NEW(struct kbdiacrs);
    FILLS(console, KDGKBDIACR, old_accents, old_accents->kbdiacr[1]);
}

static void switching(void)
{
    GIVES(console, KDGETMODE, int);
    GIVES(console, VT_OPENQRY, int);
    GIVES(console, VT_GETMODE, struct vt_mode);
    GIVES(console, VT_GETHIFONTMASK, short);
    ASK(console, KDSETMODE, KD_TEXT);

    struct vt_stat *state = NEW(struct vt_stat);
    FILLS(console, VT_GETSTATE, state, state->v_state);
    ASK(console, VT_ACTIVATE, state->v_active);
    ASK(console, VT_WAITACTIVE, state->v_active);

    struct vt_mode *mode = NEW(struct vt_mode);
    mode->mode = VT_AUTO;
    ASK(console, VT_SETMODE, mode);

    char *subcode = fresh(1);
    *subcode = TIOCL_GETFGCONSOLE;
    NEED(ASK(console, TIOCLINUX, subcode) + 1 == state->v_active);
}

static void character_maps(void)
{
    GIVES(console, GIO_CMAP, char[48]);
    GIVES(console, GIO_SCRNMAP, char[E_TABSZ]);
    GIVES(console, GIO_UNISCRNMAP, short[E_TABSZ]);

    struct unimapdesc *map = NEW(struct unimapdesc);
    map->entry_ct = 0;
    NEED(ioctl(console, GIO_UNIMAP, map) == -1 && errno == ENOMEM);
    map->entries = fresh(map->entry_ct * sizeof *map->entries);
    FILLS(console, GIO_UNIMAP, map, map->entries[map->entry_ct - 1]);
    ASK(console, PIO_UNIMAPCLR, NEW(struct unimapinit));
    ASK(console, PIO_UNIMAP, map);
}

static struct console_font_op *font(void)
{
    struct console_font_op *font = NEW(struct console_font_op);
    font->op = KD_FONT_OP_GET;
    font->width = 8;
    font->height = GLYPH_ROWS;
    font->charcount = GLYPHS;
    font->data = fresh(sizeof(char[GLYPHS][GLYPH_ROWS]));
    FILLS(console, KDFONTOP, font, BYTES(font->data, GLYPHS * GLYPH_ROWS));

    font->op = KD_FONT_OP_SET;
    font->flags = 0;
    UNSET(font->data[font->height]);
    ASK(console, KDFONTOP, font);
    return font;
}

static void faults(struct console_font_op *font)
{
    // reports: ioctl(KDFONTOP).data[65]
    UNSET(font->data['A' * GLYPH_ROWS + 3]);
    ASK(console, KDFONTOP, font);

    // reports: ioctl(KDGKBENT).kb_index
    struct kbentry *key = NEW(struct kbentry);
    key->kb_table = K_NORMTAB;
    ASK(console, KDGKBENT, key);

    // reports: ioctl(VT_SETMODE).acqsig
    struct vt_mode *mode = NEW(struct vt_mode);
    mode->mode = VT_PROCESS;
    mode->relsig = SIGUSR1;
    ASK(console, VT_SETMODE, mode);
    ASK(console, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});

    // reports: ioctl(GIO_UNIMAP).entries
    struct unimapdesc map = {.entry_ct = 16, .entries = fresh(16 * sizeof(struct unipair))};
    free(map.entries);
    ioctl(-1, GIO_UNIMAP, &map);
}

int main(void)
{
    console = open_device("/dev/tty5");
    keyboard();
    switching();
    character_maps();
    faults(font());
    return 0;
}
