# shellcheck shell=sh
# Builds and runs test programs against tests/simulator/simulator.h. Source it after lib.sh.

# usage: product_objects BUILD-FOLDER REGEX
# The objects of libdefcheck.so whose paths start so.
product_objects() {
    make -s --no-print-directory -C "$1" print-libdefcheck_so_OBJECTS print-SPEC_OBJECTS \
        print-QUICK_OBJECTS | grep -E "^($2)" | sed "s|^|$1/|"
}

# usage: simulate SPECS SOURCE...
# Makes a program of each source and runs it, for each ABI in SIMULATED_ABIS (by default both).
# SPECS is an extended regex for the start of the specs' paths under specs/.
simulate() {
    specs=$1 failed=
    shift
    for abi in ${SIMULATED_ABIS:-x86_64 armhf}; do
        use_abi "$abi"
        if [ "$abi" = armhf ]; then
            built=$BUILD_DIR/armhf-build arch=arm emulator=qemu-arm
        else
            built=$BUILD_DIR arch=x86_64 emulator=
        fi
        compile="$STOCK_CC -g -Wall -D_GNU_SOURCE -I$SOURCE_DIR/include -I$SOURCE_DIR/tests/simulator
            -I$SOURCE_DIR -I$SOURCE_DIR/arch/$arch $UAPI_FLAGS"
        # shellcheck disable=SC2046 # Lists of paths without spaces.
        {
            ar rc "host-$abi.a" $(product_objects "$built" "wrappers/engine/|(runtime|arch/$arch)/base/")
            $compile -r -Wl,--wrap=dc_identify_fd "$SOURCE_DIR"/tests/simulator/*.c \
                $(product_objects "$built" "wrappers/generated/(fs/io\.|$specs)") "host-$abi.a" \
                -o "simulator-$abi.o"
        }
        for source; do
            program=./$(basename "$source" .c)-$abi
            $compile "$source" "simulator-$abi.o" -o "$program"
            echo "$program"
            timeout 60 ${emulator:+$emulator -L "$SYSROOT"} "$program" >"$program.log" ||
                failed="$failed $program"
            cat "$program.log"
        done
    done
    [ -z "$failed" ] || fail "$failed"
}

# usage: expect_quick_runs NAME
# The program of NAME.c compared quick wrappers with ordinary ones.
expect_quick_runs() {
    for abi in ${SIMULATED_ABIS:-x86_64 armhf}; do
        expect_match "$1-$abi.log" '; [1-9][0-9]* quick runs'
    done
}
