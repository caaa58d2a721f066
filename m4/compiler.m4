AC_DEFUN([DEFCHECK_COMPILER], [
AC_ARG_VAR([CLANG], [clang 19, which defcheck-cc runs])
AC_ARG_VAR([CLANGXX], [clang++ 19, which defcheck-c++ runs])
AC_ARG_VAR([LLVM_CONFIG], [llvm-config of the same LLVM])
AS_IF([test "$enable_developer_tools" = yes], [
    AC_PATH_PROG([CLANG], [clang-19], [], [/usr/bin$PATH_SEPARATOR$PATH])
    AC_PATH_PROG([CLANGXX], [clang++-19], [], [/usr/bin$PATH_SEPARATOR$PATH])
    AC_PATH_PROG([LLVM_CONFIG], [llvm-config-19])
    AS_IF([test -z "$CLANG" || test -z "$CLANGXX"],
          [AC_MSG_ERROR([install the Debian package clang-19])])
    AS_IF([test -n "$LLVM_CONFIG"], [LLVM_INCLUDEDIR=$("$LLVM_CONFIG" --includedir)
                                     LLVM_BINDIR=$("$LLVM_CONFIG" --bindir)])
    AS_IF([test ! -f "$LLVM_INCLUDEDIR/llvm/Passes/PassPlugin.h"],
          [AC_MSG_ERROR([install the Debian package llvm-19-dev])])
])
AC_SUBST([LLVM_INCLUDEDIR])
AC_SUBST([LLVM_BINDIR])
])
