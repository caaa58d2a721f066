AC_DEFUN([DEFCHECK_REPORTER], [
    PKG_CHECK_MODULES([LIBDW], [libdw], [],
        [AC_MSG_ERROR([install the Debian package libdw-dev])])
    PKG_CHECK_MODULES([LIBXML], [libxml-2.0], [],
        [AC_MSG_ERROR([install the Debian package libxml2-dev])])
    AC_CHECK_LIB([iberty], [cplus_demangle], [:],
        [AC_MSG_ERROR([install the Debian package libiberty-dev])])
    AS_IF([test "$enable_developer_tools" = yes], [PKG_CHECK_MODULES([JANSSON], [jansson], [],
        [AC_MSG_ERROR([install the Debian package libjansson-dev])])])
    dnl Without this, libiberty.h declares a basename of its own.
    AC_SUBST([REPORTER_CFLAGS], ["-DHAVE_DECL_BASENAME=1 $LIBDW_CFLAGS $LIBXML_CFLAGS"])
    AC_SUBST([REPORTER_LIBS], ["$LIBDW_LIBS $LIBXML_LIBS -liberty"])
])
