AC_DEFUN([DEFCHECK_WRAPPERS], [
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for programs that run during the build])
AS_IF([test -z "$CC_FOR_BUILD"],
      [AS_IF([test "$cross_compiling" = yes], [CC_FOR_BUILD=cc], [CC_FOR_BUILD=$CC])])

AC_MSG_CHECKING([for libseccomp on the build machine])
AC_LANG_CONFTEST([AC_LANG_PROGRAM([[#include <seccomp.h>]], [[return !seccomp_version();]])])
AS_IF([$CC_FOR_BUILD -o conftest conftest.c -lseccomp >&AS_MESSAGE_LOG_FD 2>&1],
      [AC_MSG_RESULT([yes])],
      [AC_MSG_RESULT([no])
       AC_MSG_ERROR([libseccomp is missing: install libseccomp-dev])])
rm -f conftest conftest.c

AC_CHECK_FUNC([_dl_find_object], [], [AC_MSG_ERROR([defcheck needs glibc 2.35 or later])])
])
