# shellcheck shell=sh
# Builds the benchmarks' programs, and keeps each build until its compiler or source changes.
# A flavour is native, checked, msan, msan-origins, armhf-native or armhf-checked.

. "$SOURCE_DIR/scripts/debian.sh"

# Valgrind 3.19 cannot read clang's DWARF 5.
BENCH_CFLAGS=${BENCH_CFLAGS:--O2 -gdwarf-4}

make_amalgamation() {
    "$("$SOURCE_DIR/scripts/debian-source" sqlite3)/configure" --quiet --disable-tcl
    make -s sqlite3.c shell.c >/dev/null
}

sqlite_folder() {
    cached sqlite-amalgamation make_amalgamation
}

# usage: compiler_arguments PROGRAM
compiler_arguments() {
    case $1 in
    lua)
        folder=$("$SOURCE_DIR/scripts/debian-source" lua5.4)
        echo -DLUA_USE_POSIX "$(find "$folder/src" -name '*.c' ! -name luac.c | sort)" -lm
        ;;
    bzip2)
        folder=$("$SOURCE_DIR/scripts/debian-source" bzip2)
        for name in blocksort bzip2 bzlib compress crctable decompress huffman randtable; do
            echo "$folder/$name.c"
        done
        ;;
    sqlite)
        folder=$(sqlite_folder)
        echo -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION "$folder/shell.c" \
            "$folder/sqlite3.c" -lm
        ;;
    post-and-poll)
        cc -O2 -shared -fPIC -Wl,-soname,libibverbs.so.1 -o "$WORK/libibverbs.so.1" \
            -Wl,--version-script="$SOURCE_DIR/bench/programs/loopback-verbs.map" \
            "$SOURCE_DIR/bench/programs/loopback-verbs.c"
        echo "$SOURCE_DIR/bench/programs/$1.c" "$WORK/libibverbs.so.1" -Wl,-rpath,"$WORK"
        ;;
    word-graph | loops) echo -std=c++17 "$SOURCE_DIR/bench/programs/$1.cc" ;;
    *) echo "$SOURCE_DIR/bench/programs/$1.c" ;;
    esac
}

# usage: compiler PROGRAM FLAVOUR
compiler() {
    case $1:$2 in
    word-graph:*checked | loops:*checked) echo defcheck-c++ ;;
    word-graph:* | loops:*) echo clang++-19 ;;
    *:*checked) echo defcheck-cc ;;
    *) echo clang-19 ;;
    esac
    case $2 in
    msan) echo -fsanitize=memory ;;
    msan-origins) echo -fsanitize=memory -fsanitize-memory-track-origins ;;
    armhf-*) echo --target=arm-linux-gnueabihf --sysroot="$SYSROOT" ;;
    esac
}

# usage: build PROGRAM FLAVOUR
# Prints the executable's path. The compiler's figures lie beside it, in PATH.figures.
build() (
    executable=$WORK/$1-$2
    command="$(compiler "$1" "$2") $BENCH_CFLAGS -w $(compiler_arguments "$1")"
    recipe=$(
        echo "$command"
        cat "$SOURCE_DIR/bench/programs/"*.h "$SOURCE_DIR/bench/programs/$1".c* 2>/dev/null || true
        case $2 in *checked) cat "$STAGE/bin/defcheck-cc" "$STAGE"/lib/defcheck/*.so | cksum ;; esac
    )
    if [ ! -e "$executable.recipe" ] || [ "$(cat "$executable.recipe")" != "$recipe" ]; then
        echo "Building $1 ($2)" >&2
        # shellcheck disable=SC2086 # A command and its arguments.
        CCACHE_DISABLE=1 "$WORK/measure" "$executable.figures" 1 $command -o "$executable" || exit
        printf '%s\n' "$recipe" >"$executable.recipe"
    fi
    echo "$executable"
)
