# shellcheck shell=bash
# Completion for defcheck's commands. Options come from --help, so none is listed here.

_defcheck_reply() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$cur")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

_defcheck() {
    local cur words cword index
    # shellcheck disable=SC2034 # _init_completion sets it
    local prev
    _init_completion -n = || return
    for ((index = 1; index <= cword; index++)); do
        if [[ ${words[index]} != -* ]]; then
            # COMP_WORDS is also cut at each '='.
            local offset=1
            while [[ ${COMP_WORDS[offset]} == [-=]* || ${COMP_WORDS[offset - 1]} == = ]]; do
                ((offset++))
            done
            _command_offset "$offset"
            return
        fi
    done

    local options values
    options=$("$1" --help | sed -n 's/^  \(--[^ ]*\)$/\1/p')
    if [[ $cur != *=* ]]; then
        _defcheck_reply "$(sed -E 's/=.+/=/' <<<"$options")"
        return
    fi
    values=$(awk -F= -v name="${cur%%=*}" '$1 == name { print $2 }' <<<"$options")
    cur=${cur#*=}
    case $values in
    FILE) _filedir ;;
    *'|'*) _defcheck_reply "${values//|/ }" ;;
    esac
}

_defcheck_spec() {
    local cur words cword
    _init_completion || return
    if ((cword == 1)); then
        _defcheck_reply "--help --version $("$1" --help | sed -n 's/^    \([a-z][a-z-]*\).*/\1/p')"
    elif [[ $cur == -* ]]; then
        _defcheck_reply "$("$1" "${words[1]}" --help 2>&1 | grep -oE -e '--[a-z-]+' | sort -u)"
    else
        _filedir spec
    fi
}

_defcheck_ctl() {
    local cur words cword
    _init_completion || return
    case $cword:${words[2]-} in
    1:*) _pids ;;
    2:*) _defcheck_reply "$("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')" ;;
    3:leaks) _defcheck_reply --new ;;
    3:snapshot) _filedir ;;
    esac
}

complete -F _defcheck defcheck
complete -F _defcheck_ctl defcheck-ctl
complete -F _defcheck_spec defcheck-spec
