# Turns bench/run's results into Markdown tables of ratios. Fails if defcheck or a native run did.

function median(row, tool, figure,    count, i, j, sorted, value) {
    count = runs[row, tool]
    for (i = 1; i <= count; i++) {
        value = figures[row, tool, i, figure]
        for (j = i; j > 1 && sorted[j - 1] > value; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = value
    }
    return (sorted[int((count + 1) / 2)] + sorted[int(count / 2) + 1]) / 2
}

# A number, what went wrong, or "-" for what was not measured.
function ratio(row, tool, base_row, base_tool, figure) {
    if ((row, tool) in fault)
        return fault[row, tool]
    if (!runs[row, tool] || !runs[base_row, base_tool])
        return "-"
    return median(row, tool, figure) / median(base_row, base_tool, figure)
}

function is_number(value) {
    return value ~ /^[0-9]/
}

function native_for(tool) {
    return tool ~ /^armhf/ ? "armhf-native" : "native"
}

function geometric_mean(prefix, tool, figure,    count, i, names, product, value) {
    product = 1
    count = split(REAL_PROGRAMS, names)
    for (i = 1; i <= count; i++) {
        value = cell(prefix, names[i], tool, figure)
        if (!is_number(value))
            return "-"
        product *= value
    }
    return product ^ (1 / count)
}

function cell(prefix, row, tool, figure,    value) {
    if (row == "mean")
        return geometric_mean(prefix, tool, figure)
    if (row == "buffer")
        return ratio(row, tool, "memcpy", "native", figure)
    if (row == "threads") {
        value = ratio(row, tool, "one-thread", tool, ELAPSED)
        return is_number(value) ? 2 / value : value
    }
    return ratio(prefix row, tool, prefix row, native_for(tool), figure)
}

function native_figure(row, tool, figure,    value) {
    if (!runs[row, tool])
        return "-"
    value = median(row, tool, figure)
    if (figure == MEMORY)
        return sprintf("%.1f MiB", value / 1024)
    return value < 0.1 ? sprintf("%.2f ms", value * 1000) : sprintf("%.2f s", value)
}

function line(prefix, row, figure, count, columns,    i, text, value, is_measured) {
    text = "| " label[row] " |"
    for (i = 1; i <= count; i++) {
        value = cell(prefix, row, columns[i], figure)
        if (columns[i] !~ /native/ && value != "-")
            is_measured = 1
        if (columns[i] ~ /native/ && row != "threads" && !((row, columns[i]) in fault))
            value = native_figure(row == "buffer" ? "memcpy" : prefix row, columns[i], figure)
        else if (is_number(value))
            value = sprintf(value < 10 ? "%.2f" : "%.1f", value)
        text = text " " value " |"
    }
    return is_measured ? text "\n" : ""
}

function table(title, prefix, rows, tool_pattern, figure,
               all, body, columns, count, head, i, names, rule, total) {
    total = split(tools, all)
    for (i = 1; i <= total; i++) {
        if (all[i] ~ tool_pattern) {
            columns[++count] = all[i]
            head = head " " label[all[i]] " |"
            rule = rule "---:|"
        }
    }
    total = split(rows, names)
    for (i = 1; i <= total; i++)
        body = body line(prefix, names[i], figure, count, columns)
    if (body != "")
        printf "\n%s\n\n| |%s\n|---|%s\n%s", title, head, rule, body
}

BEGIN {
    CPU = 3
    ELAPSED = 4
    MEMORY = 5
    REAL_PROGRAMS = "lua bzip2 sqlite loops"
    label["lua"] = "Lua"
    label["bzip2"] = "bzip2"
    label["sqlite"] = "SQLite"
    label["loops"] = "C++ loops"
    label["mean"] = "Geometric mean of those"
    label["c++"] = "C++ containers and streams"
    label["server"] = "Threaded server"
    label["alloc"] = "malloc and free"
    label["calls"] = "write, sendmsg, ioctl, read"
    label["inside"] = "Syscall inside libc"
    label["bare"] = "Bare syscall"
    label["buffer"] = "Checking 1 MiB, over memcpy"
    label["post"] = "RDMA post and poll"
    label["start"] = "Empty program"
    label["start-large"] = "clang --version"
    label["crowd"] = "200 threads"
    label["threads"] = "Allocate and write"
    label["native"] = label["armhf-native"] = "Native"
    label["checked"] = label["armhf-checked"] = "defcheck, checked"
    label["stock"] = label["armhf-stock"] = "defcheck, stock"
    label["msan"] = "MSan"
    label["msan-origins"] = "MSan, origins"
    label["memcheck"] = "Memcheck"
    label["memcheck-origins"] = "Memcheck, origins"
}

NF == MEMORY {
    run = ++runs[$1, $2]
    for (field = CPU; field <= MEMORY; field++)
        figures[$1, $2, run, field] = $field + 0
    next
}

{
    fault[$1, $2] = $3
    if ($2 !~ /^(msan|memcheck)/)
        failures = failures "\n" $1 ", " $2 ": " $3 "; see bench-work/" $1 "-" $2 ".stderr"
}

END {
    programs = REAL_PROGRAMS " mean c++"
    single_costs = " server alloc calls inside bare buffer post start start-large"
    table("CPU time over native", "", programs single_costs, "^[^a]", CPU)
    table("Peak memory over native", "", programs " server alloc crowd", "^[^a]", MEMORY)
    table("Compile time over plain clang", "compile:", programs, "^(native|checked|msan)", CPU)
    table("Throughput of two threads over one", "", "threads", "^[^a]", ELAPSED)
    table("armhf, emulated by qemu-user: CPU time over native", "", programs " alloc", "^armhf", CPU)
    if (failures != "") {
        print failures
        exit 1
    }
}
