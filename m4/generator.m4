AC_DEFUN([DEFCHECK_GENERATOR], [
dnl Debian's Python packages belong to /usr/bin/python3, which need not be first on PATH.
AC_ARG_VAR([PYTHON], [Python 3.10 or later, with lark and pyelftools])
AC_CACHE_CHECK([for Python with lark and pyelftools], [ac_cv_path_PYTHON],
    [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
        [AS_IF(["$ac_path_PYTHON" -I -c 'import lark, elftools' 2>/dev/null],
               [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])],
        [AC_MSG_ERROR([install the Debian packages python3-lark and python3-pyelftools])],
        [/usr/bin$PATH_SEPARATOR$PATH])])
AC_SUBST([PYTHON], [$ac_cv_path_PYTHON])

AC_ARG_WITH([uapi-headers],
    [AS_HELP_STRING([--with-uapi-headers=DIR],
        [describe the kernel of these headers, which scripts/uapi-headers can fetch
         (default: the system's)])],
    [], [with_uapi_headers=no])
AS_IF([test "$with_uapi_headers" != no], [
    UAPI_HEADERS=$(cd "$with_uapi_headers" 2>/dev/null && pwd)
    AS_CASE([$UAPI_HEADERS], [*[[!-+./0-9@A-Z_a-z]]*],
        [AC_MSG_ERROR([make cannot use the path $UAPI_HEADERS; choose one of plain characters])])
    AS_IF([test -z "$UAPI_HEADERS" || test ! -f "$UAPI_HEADERS/linux/version.h"],
        [AC_MSG_ERROR([--with-uapi-headers: $with_uapi_headers has no linux/version.h])])
    AS_IF([test "$DEFCHECK_ARCH" = arm], [own_header=unistd-eabi.h], [own_header=unistd_64.h])
    AS_IF([test ! -f "$UAPI_HEADERS/$DEFCHECK_ABI/asm/$own_header" &&
           test ! -f "$UAPI_HEADERS/asm/$own_header"],
        [AC_MSG_ERROR([--with-uapi-headers: $with_uapi_headers has no asm/ for $DEFCHECK_ABI])])
])
AC_SUBST([UAPI_HEADERS])

AS_IF([test "$DEFCHECK_ABI" = x86_64-linux-gnu], [debian_arch=amd64], [debian_arch=armhf])
saved_CPPFLAGS=$CPPFLAGS
CPPFLAGS="-I/usr/$DEFCHECK_ABI/include $CPPFLAGS"
AC_CHECK_HEADER([drm/drm.h], [],
    [AC_MSG_ERROR([install the Debian package linux-libc-dev-$debian_arch-cross])])
CPPFLAGS=$saved_CPPFLAGS
])
