# The plugin is loaded by clang, so it must be built with the headers of that very release.
AC_DEFUN([DEFCHECK_COMPILER], [
AC_ARG_VAR([CLANG], [clang 18 to 22, which defcheck-cc runs; "no" leaves checked builds out])
AC_ARG_VAR([CLANGXX], [clang++ of the same release])
AC_ARG_VAR([LLVM_CONFIG], [llvm-config of the same release])
builds_plugin=no
AS_IF([test "$enable_developer_tools" = yes && test "$CLANG" != no], [
    chosen_clang=$CLANG chosen_clangxx=$CLANGXX chosen_llvm_config=$LLVM_CONFIG
    dnl 19 comes first because all the tests run with it.
    for candidate in ${chosen_clang:-clang-19 clang-22 clang-21 clang-20 clang-18 clang}; do
        CLANG=$candidate CLANGXX=$chosen_clangxx LLVM_CONFIG=$chosen_llvm_config clang_release=
        unset ac_cv_path_CLANG ac_cv_path_CLANGXX ac_cv_path_LLVM_CONFIG
        AC_PATH_PROG([CLANG], [$candidate], [], [/usr/bin$PATH_SEPARATOR$PATH])
        AS_IF([test -n "$CLANG"], [clang_release=$("$CLANG" -dumpversion | cut -d . -f 1)])
        AS_CASE([$clang_release], [18 | 19 | 20 | 21 | 22], [DEFCHECK_LLVM],
            [AS_IF([test -n "$chosen_clang"],
                [AC_MSG_ERROR([checked builds need clang 18 to 22, which $candidate is not])])])
        test $builds_plugin = no || break
    done
    AS_IF([test $builds_plugin = no], [AC_MSG_WARN([defcheck-cc is left out; for checked builds, dnl
install the Debian packages clang-19, libclang-19-dev and llvm-19-dev])])
])
AM_CONDITIONAL([CHECKED_BUILDS], [test $builds_plugin = yes])
AC_SUBST([LLVM_INCLUDEDIR])
AC_SUBST([LLVM_BINDIR])
])

AC_DEFUN([DEFCHECK_LLVM], [
    clang_folders=$(dirname "$CLANG")$PATH_SEPARATOR$PATH
    AC_PATH_PROGS([CLANGXX], [clang++-$clang_release clang++], [], [$clang_folders])
    AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-$clang_release], [], [$clang_folders])
    AC_PATH_PROGS([LLVM_CONFIG], [llvm-config], [], [$(dirname "$(realpath "$CLANG")")])
    AS_IF([test -n "$CLANGXX" && test -n "$LLVM_CONFIG"], [
        llvm_release=$("$LLVM_CONFIG" --version | cut -d . -f 1)
        AS_IF([test "$llvm_release" != "$clang_release"], [AC_MSG_ERROR([$CLANG is clang dnl
$clang_release, but $LLVM_CONFIG has the headers of LLVM $llvm_release])])
        AS_IF([test "$("$CLANGXX" -dumpversion | cut -d . -f 1)" != "$clang_release"],
              [AC_MSG_ERROR([$CLANGXX is not of the same release as $CLANG])])
        LLVM_INCLUDEDIR=$("$LLVM_CONFIG" --includedir)
        LLVM_BINDIR=$("$LLVM_CONFIG" --bindir)
        AS_IF([test -f "$LLVM_INCLUDEDIR/llvm/Passes/PassBuilder.h" &&
               test -f "$LLVM_INCLUDEDIR/clang/AST/Attr.h"], [builds_plugin=yes])
    ])
])
