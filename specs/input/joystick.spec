# Joysticks: drivers/input/joydev.c.
include <linux/joystick.h>

fd joystick = major == 13 && (minor < 32 || path("*/js*"))

ioctl JSIOCGVERSION on joystick -> out u32
ioctl JSIOCGAXES, JSIOCGBUTTONS on joystick -> out u8
ioctl JSIOCGNAME(len) on joystick -> out byte[len] filled ret

# Their numbers give the size of one correction, but there is one for each axis.
ioctl JSIOCGCORR on joystick -> out struct js_corr[answer(JSIOCGAXES)]
ioctl JSIOCSCORR on joystick -> struct js_corr[answer(JSIOCGAXES)] {
    in type
    if type == JS_CORR_BROKEN { coef: in s32[4] }
    ignore prec
}

ioctl JSIOCGAXMAP, JSIOCGBTNMAP on joystick any_size -> out byte[call.size] filled ret
ioctl JSIOCSAXMAP on joystick any_size -> in u8[answer(JSIOCGAXES)]
ioctl JSIOCSBTNMAP on joystick any_size -> in u16[answer(JSIOCGBUTTONS)]
