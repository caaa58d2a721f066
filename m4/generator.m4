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

AS_IF([test "$DEFCHECK_ABI" = x86_64-linux-gnu], [debian_arch=amd64], [debian_arch=armhf])
saved_CPPFLAGS=$CPPFLAGS
CPPFLAGS="-I/usr/$DEFCHECK_ABI/include $CPPFLAGS"
AC_CHECK_HEADER([drm/drm.h], [],
    [AC_MSG_ERROR([install the Debian package linux-libc-dev-$debian_arch-cross])])
CPPFLAGS=$saved_CPPFLAGS
])
