# shellcheck shell=sh
# shellcheck source=tests/harness/lib.sh
. "$SOURCE_DIR/tests/harness/lib.sh"

# usage: build NAME [COMPILER [FLAG]...]
build() {
    name=$1 compiler=${2:-$STOCK_CC}
    shift $(($# > 1 ? 2 : 1))
    $compiler -g -w -o "$name" "$HERE/programs/$name".c* "$@"
}

# usage: place FILE COMMENT
# Prints "(FILE:LINE)" for the line that has the comment.
place() {
    echo "($1:$(grep -nF "/* $2 */" "$HERE/programs/$1" | cut -d: -f1))"
}

# usage: expect_summary ERRORS CONTEXTS [SUPPRESSED-ERRORS SUPPRESSED-CONTEXTS]
expect_summary() {
    expect_text stderr "ERROR SUMMARY: $1 errors from $2 contexts (suppressed: ${3:-0} from ${4:-0})"
}

# usage: expect_count FILE TEXT NUMBER
expect_count() {
    expect_equal "$(grep -cF -e "$2" "$1")" "$3"
}

# usage: expect_refusal STATUS MESSAGE DEFCHECK-ARGUMENT...
expect_refusal() {
    refusal=$1 message=$2
    shift 2
    run defcheck "$@"
    expect_status "$refusal"
    expect_text stderr "$message"
    expect_empty stdout
}

# usage: xpath FILE EXPRESSION
xpath() {
    xmllint --xpath "$2" "$1"
}
