# Capstone is linked in because its soname differs between the releases that boards run.
AC_DEFUN([DEFCHECK_PATCHER], [
AS_IF([test "$DEFCHECK_ABI" = arm-linux-gnueabihf],
      [AC_CHECK_LIB([capstone], [cs_disasm_iter],
           [DECODER_LIBS='-l:libcapstone.a -Wl,--exclude-libs=libcapstone.a'],
           [AC_MSG_ERROR([install the Debian package libcapstone-dev])])],
      [AC_CHECK_LIB([Zydis], [ZydisDecoderDecodeInstruction], [DECODER_LIBS=-lZydis],
           [AC_MSG_ERROR([install the Debian package libzydis-dev])])])
AC_SUBST([DECODER_LIBS])
])
