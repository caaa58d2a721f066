# shellcheck shell=sh
# The checks that hold on each ABI. `under OPTIONS PROGRAM...` runs a program of the current one.

build() {
    name=$1
    shift
    $STOCK_CC -w -I. -O2 "$HERE/$name.c" -o "$name" "$@"
}

expect_output() {
    expect_status 0
    expect_equal "$(cat stdout)" "$1"
}

check_loading() {
    build loader -DLIBRARY -shared -fPIC -o libone.so.1
    cp libone.so.1 libtwo.so
    printf 'const char message[] = "FIPS integrity test failed";\n' >certified.c
    build loader -DLIBRARY -shared -fPIC certified.c -o libcertified.so
    build loader
    under '' ./loader ./libone.so.1 ./libtwo.so ./libcertified.so
    expect_output '30 30 0 and 0 mappings more'
    expect_equal "$(grep -c 'are not painted' stderr)" 1
    expect_text stderr 'Stack frames of ./libcertified.so are not painted: it verifies its own code'
    under --unpainted-module=libone.so ./loader ./libone.so.1 ./libtwo.so
    expect_output '0 30 and 0 mappings more'
    under --paint-frames=no ./loader ./libone.so.1 ./libcertified.so
    expect_output '0 0 and 0 mappings more'
    expect_no_text stderr 'are not painted'
}

check_harmlessness() {
    ln -sfn "$(pkg-config --variable=includedir valgrind)" valgrind
    build interrupted
    under '' ./interrupted
    expect_output '0 wrong, 0 strays'

    for level in -O0 -O2; do
        build tight-stacks $level -U_FORTIFY_SOURCE
        under '' ./tight-stacks
        expect_output ''
    done

    build other-patcher
    under '' ./other-patcher
    expect_output 'painted 1, as in the file 1, painted 0, changes kept 1'
}
