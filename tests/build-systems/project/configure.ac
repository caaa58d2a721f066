AC_INIT([record], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PROG_CXX
LT_INIT([disable-static])
AC_CHECK_FUNC([write], [], [AC_MSG_ERROR([write was not found])])
AC_CHECK_FUNC([no_such_function], [AC_MSG_ERROR([a missing function was found])])
AC_RUN_IFELSE([AC_LANG_PROGRAM([], [])], [], [AC_MSG_ERROR([an empty program failed])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
