# What only `make check` needs is no reason to refuse a build, so it is named in a warning.
AC_DEFUN([DEFCHECK_TESTS], [
    MISSING_TEST_PACKAGES=
    PKG_CHECK_MODULES([CHECK], [check], [], [MISSING_TEST_PACKAGES="check"])
    AC_PATH_PROGS([PYTEST], [pytest-3 pytest])
    AS_IF([test -z "$PYTEST"], [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES python3-pytest"])
    AS_IF([test $builds_plugin = no],
        [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES clang-19 llvm-19-dev"])
    AS_IF([test -n "$MISSING_TEST_PACKAGES" && test "$cross_compiling" != yes],
        [AC_MSG_WARN([to run the tests, install: $MISSING_TEST_PACKAGES])])
    AC_SUBST([MISSING_TEST_PACKAGES])
    AC_REQUIRE_AUX_FILE([tap-driver.sh])
])
