# Reads the layers, then lines of `nm` and of `grep '#include'`. Prints each edge that points up.

function layer_of(path,    parts, folder, longest) {
    if (split(path, parts, "/") > 3 && parts[1] == "arch")
        return parts[3] in rank ? parts[3] : ""
    for (folder in layer_of_folder)
        if (index(path, folder) == 1 && length(folder) > length(longest))
            longest = folder
    return longest == "" ? "" : layer_of_folder[longest]
}

function complain(text) {
    print text
    failed = 1
}

function check(user, what, layer,    own) {
    own = layer_of(user)
    if (own != "" && layer != "" && rank[layer] > rank[own])
        complain(user " (" own ") " what ", of the higher layer " layer)
}

NR == FNR {
    if (NF && $1 !~ /^#/) {
        rank[$1] = FNR
        for (i = 2; i <= NF; i++)
            layer_of_folder[$i] = $1
    }
    next
}

{
    file = substr($1, 1, index($1, ":") - 1)
    if (layer_of(file) == "" && !seen[file]++)
        complain(file " is in no layer")
}

$1 ~ /:#include$/ {
    header = substr($2, 2, length($2) - 2)
    if (header ~ /\.\.\//)
        complain(file " must name " header " by its path from the top")
    else
        check(file, "includes " header, layer_of(header) layer_of("arch/any/" header))
    next
}

# Undefined, or weak and undefined.
$3 ~ /^[Uwv]$/ {
    users[++use_count] = file
    used[use_count] = $2
    next
}

{ definer[$2] = file }

END {
    for (i = 1; i <= use_count; i++)
        if (used[i] in definer)
            check(users[i], "uses " used[i], layer_of(definer[used[i]]))
    exit failed
}
