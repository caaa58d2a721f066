# shellcheck shell=sh
# Fetches from this machine's own Debian mirror into a cache, without root and without changing
# the machine's apt state.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/defcheck
# shellcheck disable=SC2034 # For the scripts that read this one.
NEWEST_KERNEL_SUITE=trixie-backports

# usage: cached NAME COMMAND...
# Prints the cache's folder NAME. If there is none, COMMAND first fills it, as its working folder.
cached() {
    folder=$CACHE/$1
    shift
    mkdir -p "$CACHE"
    (
        flock 9
        [ ! -d "$folder" ] || exit 0
        echo "Fetching $folder" >&2
        rm -rf "$folder.part"
        mkdir "$folder.part"
        (cd "$folder.part" && "$@" >&2)
        mv "$folder.part" "$folder"
    ) 9>"$folder.lock"
    echo "$folder"
}

# Names a cache folder after the recipe on standard input, so that a new recipe is fetched anew.
fingerprint() {
    sha256sum | cut -c 1-8
}

# Prints "URI SUITE" lines: the machine's Debian sources, or the given suite on its main mirror.
debian_sources() {
    # shellcheck disable=SC2016 # apt's own variables.
    if [ -n "$1" ]; then
        apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed "s/\$/ $1/; q"
    else
        apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' | sort -u
    fi
}

# usage: use_apt deb|deb-src ARCHITECTURE [SUITE]
# Gives private_apt fresh lists of its own, which last until this shell exits.
use_apt() {
    apt_state=$(mktemp -d)
    trap 'rm -rf "$apt_state"' EXIT
    apt_architecture=$2
    mkdir -p "$apt_state/lists/partial" "$apt_state/archives/partial"
    : >"$apt_state/status"
    debian_sources "${3:-}" |
        sed "s|.*|$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & main|" \
            >"$apt_state/sources.list"
    if [ ! -s "$apt_state/sources.list" ]; then
        echo "apt knows no Debian mirror; run apt-get update as root" >&2
        exit 1
    fi
    private_apt apt-get --error-on=any update
}

# usage: private_apt apt-get|apt-cache ARGUMENT...
private_apt() {
    {
        apt-config dump Acquire
        cat <<END
Dir::Etc::Parts "/dev/null";
Dir::Etc::SourceParts "/dev/null";
Dir::Etc::SourceList "$apt_state/sources.list";
Dir::State "$apt_state";
Dir::State::Status "$apt_state/status";
Dir::Cache "$apt_state";
APT::Architecture "$apt_architecture";
APT::Architectures { "$apt_architecture"; };
APT::Install-Recommends "false";
APT::Get::Assume-Yes "true";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
quiet "2";
END
    } >"$apt_state/apt.conf"
    APT_CONFIG=$apt_state/apt.conf "$@"
}
