# shellcheck shell=sh
# The platforms where tests run, and what each offers to a test's "needs:" header.

PLATFORMS='guest-armhf qemu-user guest-x86_64 guest-newest guest-arm64 newest-clang host'
EVERY_GUEST_HAS='kernel guest virtio-gpu vt loop uinput fbdev'

features_of() {
    case $1 in
    host | newest-clang) echo x86_64 kernel ;;
    qemu-user) echo armhf ;;
    guest-x86_64) echo "x86_64 $EVERY_GUEST_HAS rxe vgem bochs vivid" ;;
    guest-newest) echo "$(features_of guest-x86_64) newest drivers" ;;
    guest-armhf) echo "armhf $EVERY_GUEST_HAS vgem vivid drivers" ;;
    guest-arm64) echo "armhf $EVERY_GUEST_HAS rxe vivid" ;;
    esac
}

# usage: tests_for PLATFORM FILE...
# Prints the files whose needs PLATFORM meets. A platform leaves to a cheaper one of its ABI what
# that can run, but qemu-user only imitates signals and processes.
# A test that no platform can run goes to the host, to fail.
tests_for() {
    platform=$1
    shift
    case $platform in
    guest-x86_64) cheaper=host ;;
    guest-newest) cheaper=guest-x86_64 ;;
    guest-armhf) cheaper=qemu-user ;;
    guest-arm64) cheaper=guest-armhf ;;
    *) cheaper= ;;
    esac
    awk -v platform="$platform" -v cheaper="$cheaper" -v everywhere="${TEST_EVERYWHERE:-}" -v offers="$(
        for each in $PLATFORMS; do
            printf '%s %s,' "$each" "$(features_of "$each")"
        done)" '
        function meets(where, file,    count, words) {
            for (count = split(needs[file], words); count > 0; count--)
                if (!((where, words[count]) in has))
                    return 0
            return 1
        }
        function is_homeless(file,    where) {
            for (where in platforms)
                if (meets(where, file))
                    return 0
            return 1
        }
        BEGIN {
            for (row = split(offers, rows, ",") - 1; row > 0; row--) {
                for (column = split(rows[row], words); column > 0; column--)
                    has[words[1], words[column]]
                platforms[words[1]]
            }
        }
        FNR == 1 && FILENAME ~ /\.guest$/ { needs[FILENAME] = "guest" }
        sub(/^(\/\/|#) needs: /, "") { needs[FILENAME] = needs[FILENAME] " " $0 }
        END {
            for (i = 1; i < ARGC; i++) {
                file = ARGV[i]
                is_emulated = cheaper == "qemu-user" && file ~ /\/cases\/process\//
                is_covered = cheaper && !everywhere && !is_emulated && meets(cheaper, file)
                if (meets(platform, file) ? !is_covered : platform == "host" && is_homeless(file))
                    print file
            }
        }' "$@" </dev/null
}

# usage: with_prefix PREFIX... <PATHS
# Keeps the paths that start with a prefix, whose leading "tests/" may be left out.
with_prefix() {
    while read -r path; do
        for prefix; do
            case $path in "$prefix"* | tests/"$prefix"*) echo "$path" && break ;; esac
        done
    done
}

# usage: chosen_tests_for PLATFORM PREFIX...
# Prints the cases and guest tests for PLATFORM, relative to the source tree.
chosen_tests_for() (
    platform=$1
    shift
    cd "$SOURCE_DIR" || exit
    # shellcheck disable=SC2046 # Test names have no spaces.
    tests_for "$platform" $(find tests -name '*.guest' -o -path 'tests/cases/*.c' \
        -o -path 'tests/cases/*.cc' | sort | with_prefix "$@")
)
