# shellcheck shell=sh
# Follows the how-to $page word for word, with a copy of the install, outside the checkout.
: "${page:?}"

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp -R "$STAGE" "$outside/installed"
mkdir "$outside/home"
cd "$outside/home" || exit
PATH=$outside/installed/bin:/usr/bin:/bin

# usage: on_board defcheck [OPTION] PROGRAM
on_board() {
    shift
    options=
    [ $# -eq 1 ] || { options=$1 && shift; }
    DEFCHECK_OPTIONS=$options qemu-arm -L "$SYSROOT" \
        -E LD_PRELOAD="$outside/installed/lib/defcheck/arm-linux-gnueabihf/libdefcheck.so" "$@"
}

type_in() {
    echo "\$ $1"
    eval "$1" >"$WORK/output" 2>&1 </dev/null 3<&- || fail "$1: $(cat "$WORK/output")"
    commands=$((commands + 1))
}

# Removed lines leave a mark, before which the added ones go.
edit() {
    case $1 in
    -*)
        grep -qxF -e "${1#-}" "$file" || fail "$file has no line '${1#-}'"
        awk -v old="${1#-}" '{ print $0 == old ? "@" : $0 }' "$file"
        ;;
    +*) awk -v new="${1#+}" '$0 == "@" && !done++ { print new } { print }' "$file" ;;
    esac >../edited
    cp ../edited "$file"
}

kind='' commands=0
while IFS= read -r line <&3; do
    case $kind:$line in
    diff:'```') sed -i '/^@$/d' "$file" && kind= ;;
    *:'```') kind= ;;
    :'```'*) kind=${line#???} file=${line#* } kind=${kind%% *} ;;
    c:*) printf '%s\n' "$line" >>"$file" ;;
    diff:*) edit "$line" ;;
    console:'$ '*) type_in "${line#??}" ;;
    console:'board$ '*) type_in "on_board ${line#* }" ;;
    console:... | console:) ;;
    console:*) expect_text output "${line#==812==}" ;;
    esac
done 3<"$page"
expect_equal "$commands" "$(grep -cE '^(board)?\$ ' "$page")"
