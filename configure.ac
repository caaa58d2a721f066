AC_INIT([defcheck], [0.1.0])
AC_CONFIG_SRCDIR([runtime/main/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CHECK_TOOLS([CC], [gcc cc clang-19])
AS_IF([test -z "$CC"], [AC_MSG_ERROR([no C compiler was found; install the package gcc])])
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AS
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; install the package pkg-config])])

AS_CASE([$host],
    [x86_64-*linux-gnu], [DEFCHECK_ARCH=x86_64 DEFCHECK_ABI=x86_64-linux-gnu],
    [arm*-linux-gnueabihf], [DEFCHECK_ARCH=arm DEFCHECK_ABI=arm-linux-gnueabihf],
    [AC_MSG_ERROR([defcheck supports x86_64 and armhf Linux with glibc, not $host])])
AC_SUBST([DEFCHECK_ARCH])
AC_SUBST([DEFCHECK_ABI])
AC_DEFINE_UNQUOTED([DEFCHECK_ABI], ["$DEFCHECK_ABI"], [The ABI that this build checks.])
AM_CONDITIONAL([ARCH_ARM], [test "$DEFCHECK_ARCH" = arm])
AM_CONDITIONAL([ARCH_X86_64], [test "$DEFCHECK_ARCH" = x86_64])

dnl gcc zeroes small structs with rep stos, which takes longer to start than a call takes to check.
saved_CFLAGS=$CFLAGS
TUNING_CFLAGS=-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign
CFLAGS="$CFLAGS $TUNING_CFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [], [TUNING_CFLAGS=])
CFLAGS=$saved_CFLAGS
AC_SUBST([TUNING_CFLAGS])

AC_ARG_ENABLE([developer-tools],
    [AS_HELP_STRING([--disable-developer-tools],
        [leave out defcheck-cc, defcheck-merge and defcheck-spec (the default when cross-compiling)])],
    [], [AS_IF([test "$cross_compiling" = yes],
               [enable_developer_tools=no], [enable_developer_tools=yes])])
AM_CONDITIONAL([DEVELOPER_TOOLS], [test "$enable_developer_tools" = yes])

DEFCHECK_GENERATOR
DEFCHECK_COMPILER
DEFCHECK_PATCHER
DEFCHECK_REPORTER
DEFCHECK_WRAPPERS
DEFCHECK_VALGRIND
DEFCHECK_TESTS

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
