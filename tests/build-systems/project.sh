# shellcheck shell=sh
# Copies a C++ program with a C shared library to $WORK, for a build system to build.
. "$SOURCE_DIR/tests/harness/lib.sh"
cp "$HERE"/project/* .
chmod u+w ./*
export CC=defcheck-cc CXX=defcheck-c++

# usage: step COMMAND...
step() {
    run "$@"
    expect_status 0
}

# usage: expect_recipe_finds_bug HEADING
# Runs the commands that docs/test-suites.md gives under that heading. Two tests have the one bug.
expect_recipe_finds_bug() {
    sed -n "/^$1\$/,/^\`\`\`\$/p" "$SOURCE_DIR/docs/test-suites.md" | sed '1,3d; $d' >recipe
    expect_text recipe --trace-children
    run sh -e recipe
    expect_status 1
    expect_equal "$(grep -c 'Syscall param write(buf)' stderr)" 1
    expect_equal "$(grep 'ERROR SUMMARY' stderr | cut -d ' ' -f 4-8)" '2 errors from 1 contexts'
}

# usage: expect_checked PROGRAM
# The unset field lives on the stack and is copied by the library, so both halves must be checked.
expect_checked() {
    run defcheck --error-exitcode=97 "$1"
    expect_status 97
    expect_text stderr 'Syscall param write(buf) points to uninitialised byte(s)'
    expect_text stderr 'save_record (record.c:9)'
    step defcheck -q --error-exitcode=97 "$1" flags
    expect_empty stderr
}
