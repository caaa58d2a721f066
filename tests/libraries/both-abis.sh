# shellcheck shell=sh
# Wraps the sample library for $ABI. The caller defines `check OPTIONS PROGRAM [ARGUMENT]...`.

# usage: build_library FILE LATEST-VERSION
build_library() {
    echo "SAMPLE_1 { global: sample_*; local: *; }; $2 { global: sample_changed; } SAMPLE_1;" >versions
    $STOCK_CC -g -O2 -fexceptions -shared -fPIC -DLATEST="\"$2\"" "$HERE/sample.c" -o "$1" \
        -Wl,-soname,libsample.so.1,--version-script=versions
}

expect_right_counts() {
    expect_status 0
    expect_text stdout finished
    expect_no_text stderr 'wrong count'
}

build_library libsample.so.1 SAMPLE_2
build_library later.so SAMPLE_3
defcheck-spec build --target="$ABI" -I. "$HERE/sample.spec" -o sample.so
flags="-g -I$SOURCE_DIR/tests/cases -I$SOURCE_DIR/include"
link="./libsample.so.1 -Wl,-rpath,$WORK"

# shellcheck disable=SC2086
{
    $STOCK_CC $flags -O1 "$HERE/calls.c" $link -Wl,-z,now -o stock
    $CHECKED_CC $flags -O2 -DIS_CHECKED "$HERE/calls.c" $link -o checked
    $CHECKED_CC $flags -fno-pie -no-pie -DIS_CHECKED "$HERE/calls.c" $link -o not-pie
    $STOCK_CC $flags "$HERE/loading.c" -o loading
    $STOCK_CC $flags -DPLUGIN -shared -fPIC "$HERE/loading.c" $link -o plugin.so
    $STOCK_CXX "$HERE/unwinding.cc" $link -o unwinding
}

for program in stock checked not-pie; do
    check '--specs=sample.so --leak-check=full' ./$program
    expect_right_counts
    expect_text stderr 'Function param sample_submit(job).priority points to uninitialised byte(s)'
    expect_text stderr 'Function param sample_fill(buffer) points to unaddressable byte(s)'
    expect_text stderr 'Function param sample_mix(j) contains uninitialised byte(s)'
    expect_text stderr 'Function param device_submit(job).priority'
    grep -A1 'param sample_send(job)' stderr >report
    expect_match report 'at 0x.*: try_one_report_for_one_bug \(calls.c'
    grep -A2 ' 1,234 bytes in 1 blocks' stderr >leak
    expect_match leak 'at 0x.*: sample_allocate \(sample.c'
    expect_match leak 'by 0x.*: main \(calls.c'
done

check --specs=sample.so ./loading ./libsample.so.1 ./plugin.so ./later.so
expect_right_counts

check --specs=sample.so ./unwinding
expect_status 0
expect_equal "$(tr '\n' , <stdout)" 'unwound,caught 5,cancelled,'
