# The library for Valgrind's users is built where Valgrind's header is.
AC_DEFUN([DEFCHECK_VALGRIND], [
AC_CHECK_HEADER([valgrind/memcheck.h], [],
    [AC_MSG_NOTICE([libdefcheck-valgrind.so will not be built; it needs Debian's valgrind])])
AM_CONDITIONAL([VALGRIND_LIBRARY], [test "$ac_cv_header_valgrind_memcheck_h" = yes])
])
