/* defcheck-cc and defcheck-c++: clang, with the plugin and the runtime. */
#include <err.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ARMHF "arm-linux-gnueabihf"
#define MAX_ADDED_WORDS 48

struct invocation {
    const char *target;
    bool has_input;
    bool stops_before_link;
    bool is_static;
    bool wants_link_flags;
};

struct command {
    const char **words;
    size_t count;
};

static bool matches(const char *pattern, const char *word)
{
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static bool takes_separate_value(const char *word)
{
    return matches("-@([oxIDULB]|M[FTQJ]|include|imacros|isystem|iquote|idirafter|isysroot|target|"
                   "-sysroot|-param|mllvm|X@(clang|assembler|preprocessor|linker))",
                   word);
}

static void study_option(struct invocation *invocation, const char *word, const char *value)
{
    if (matches("--target=*", word))
        invocation->target = strchr(word, '=') + 1;
    else if (matches("-target", word))
        invocation->target = value;
    else if (matches("-@(c|S|E|M|MM|r|fsyntax-only|-precompile|x*-header)", word) ||
             (matches("-x", word) && matches("*-header", value)))
        invocation->stops_before_link = true;
    else if (matches("--print-link-flags", word))
        invocation->wants_link_flags = true;
    else if (matches("-static?(-pie)", word))
        invocation->is_static = true;
    else if (matches("-fsanitize=?(*,)@(address|hwaddress|memory|thread|leak)?(,*)", word))
        errx(1, "%s has a shadow memory or heap of its own; build with one tool at a time", word);
    else if (matches("-m@(32|x32)", word))
        errx(1, "%s: only x86_64 and armhf programs can be checked", word);
}

static struct invocation study(char **words)
{
    struct invocation invocation = {.target = DEFCHECK_ABI};
    for (; *words; words++) {
        const char *word = *words;
        if (word[0] != '-' || !word[1] || matches("-l*", word))
            invocation.has_input |= !matches("*.@(h|hh|hpp|hxx)", word);
        else
            study_option(&invocation, word, words[1] ? words[1] : "");
        if (words[1] && takes_separate_value(word))
            words++;
    }
    return invocation;
}

static const char *abi_of(const char *target)
{
    if (matches("x86_64-*linux?(-gnu)", target))
        return "x86_64-linux-gnu";
    if (matches("@(arm|thumb)*-linux-gnueabihf", target))
        return ARMHF;
    errx(1, "cannot check programs for %s; the targets are x86_64-linux-gnu and " ARMHF, target);
}

static char *joined(const char *first, const char *second, const char *third)
{
    char *text;
    if (asprintf(&text, "%s%s%s", first, second, third) < 0)
        err(1, "cannot build the command");
    return text;
}

static char *find_prefix(void)
{
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        err(1, "cannot find my own installation");
    return dirname(dirname(self));
}

static void add(struct command *command, const char *const *words)
{
    while (*words)
        command->words[command->count++] = *words++;
}

#define ADD(command, ...) add(command, (const char *const[]){__VA_ARGS__, NULL})

static const char *find_runtime_folder(const char *prefix, const char *abi)
{
    const char *folder = joined(prefix, "/lib/defcheck/", abi);
    const char *library = joined(folder, "/", "libdefcheck.so");
    if (access(library, R_OK) != 0)
        err(1, "the runtime for %s is not installed (`make install-armhf` adds armhf's): %s", abi,
            library);
    return folder;
}

static void add_runtime(struct command *command, const char *folder)
{
    const char *library = joined(folder, "/", "libdefcheck.so");
    /* First, so that its malloc and its stand-ins come before libc's. */
    ADD(command, "-Wl,--push-state,--no-as-needed", "-Xlinker", library, "-Wl,--pop-state",
        "-Xlinker", "-rpath", "-Xlinker", folder);
}

int main(int count, char **words)
{
    struct invocation invocation = study(words + 1);
    const char *abi = abi_of(invocation.target), *prefix = find_prefix();
    if (invocation.wants_link_flags) {
        const char *folder = find_runtime_folder(prefix, abi);
        return printf("-L%s -Wl,-rpath,%s -ldefcheck\n", folder, folder) < 0 || fflush(stdout) != 0;
    }
    struct command command = {calloc((size_t)count + MAX_ADDED_WORDS, sizeof(char *)), 0};
    if (!command.words)
        err(1, "cannot build the command");

    const char *plugin = "/lib/defcheck/plugin.so";
    ADD(&command, COMPILER, "--start-no-unused-arguments", joined("-fplugin=", prefix, plugin),
        joined("-fpass-plugin=", prefix, plugin), "-D__DEFCHECK__=1", "-idirafter",
        joined(prefix, "/", "include"), "-gline-tables-only", "-fno-discard-value-names",
        /* These two cost far more compile time in checked code, and gain next to nothing. */
        "-fno-unroll-loops", "-Xclang", "-fexperimental-assignment-tracking=disabled",
        /* Cold paths multiply the blocks. Less effort on long live ranges costs no run time. */
        "-mllvm", "-large-interval-freq-threshold=16", "-mllvm",
        "-large-interval-size-threshold=30", "-mllvm", "-grow-region-complexity-budget=1000",
        /* The newer way to follow variables for a debugger is slow over so many blocks. */
        "-mllvm", "-experimental-debug-variable-locations=false",
        /* With it, the optimiser may assume that no unset value is ever passed. */
        "-Xclang", "-no-enable-noundef-analysis",
        /* Marks where a variable's life starts even at -O0, as in each round of a loop. */
        "-Xclang", "-fsanitize-address-use-after-scope");
    if (invocation.has_input && !invocation.stops_before_link) {
        if (invocation.is_static)
            errx(1, "a static program cannot be checked: the runtime is a shared library");
        add_runtime(&command, find_runtime_folder(prefix, abi));
    }
    /* These come last to override the build's own flags, unless "--" ends the options. */
    size_t options = 1;
    ADD(&command, "--end-no-unused-arguments");
    for (; words[options] && strcmp(words[options], "--") != 0; options++)
        ADD(&command, words[options]);
    ADD(&command, "--start-no-unused-arguments", "-fno-lto", "-fasynchronous-unwind-tables",
        /* A local that the compiler sets would never be found unset. */
        "-Xclang", "-ftrivial-auto-var-init=uninitialized", "--end-no-unused-arguments");
    add(&command, (const char *const *)words + options);

    execv(COMPILER, (char **)command.words);
    err(127, "cannot run %s, the clang that defcheck was built for", COMPILER);
}
