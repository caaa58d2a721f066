/* defcheck-merge: one report from the results of many runs. */
#include "results.h"

#include <errno.h>
#include <error.h>
#include <fts.h>
#include <getopt.h>

#define EXIT_ERRORS_FOUND 1
#define EXIT_TROUBLE 2

typedef void writer(FILE *output, const struct dc_results *results);

const char *dc_source_root;

static const char usage[] =
    "usage: defcheck-merge [OPTIONS] FOLDER-OR-FILE...\n\n"
    "Merges the results of runs with --results-dir, or the XML of defcheck or Memcheck.\n"
    "The exit status is 0 if they have no error, 1 if they have any, and 2 for trouble.\n\n"
    "  --format=text|sarif|html\n      what to write to standard output [text]\n"
    "  --source-root=FOLDER\n      the top of the project's source [the current folder]\n"
    "  --help\n      print this text\n"
    "  --version\n      print the version";

static writer *writer_for(const char *format)
{
    if (strcmp(format, "sarif") == 0)
        return dc_write_sarif;
    if (strcmp(format, "html") == 0)
        return dc_write_html;
    if (strcmp(format, "text") != 0)
        error(EXIT_TROUBLE, 0, "--format takes text, sarif or html, not '%s'", format);
    return dc_write_text;
}

static void set_source_root(const char *folder)
{
    const char *root = realpath(folder, NULL);
    if (!root)
        error(EXIT_TROUBLE, errno, "--source-root: %s", folder);
    else
        dc_source_root = concat(root, root[1] ? "/" : "", NULL);
}

static writer *read_options(int count, char **arguments)
{
    static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                            {"source-root", required_argument, NULL, 's'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {0}};
    const char *format = "text", *root = ".";
    for (int option; (option = getopt_long(count, arguments, "h", options, NULL)) != -1;) {
        if (option == 'f')
            format = optarg;
        else if (option == 's')
            root = optarg;
        else if (option == '?')
            exit(EXIT_TROUBLE);
        else
            exit(puts(option == 'h' ? usage : "defcheck-merge " PACKAGE_VERSION) < 0);
    }
    if (optind == count)
        error(EXIT_TROUBLE, 0, "no results to merge; see defcheck-merge --help");
    set_source_root(root);
    return writer_for(format);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_wanted(const FTSENT *entry)
{
    const char *suffix = strrchr(entry->fts_name, '.');
    if (entry->fts_level == FTS_ROOTLEVEL)
        return entry->fts_info != FTS_D && entry->fts_info != FTS_DP;
    return entry->fts_info == FTS_F && suffix && strcmp(suffix, ".xml") == 0;
}

/* One damaged file must not hide the errors in the others. */
static bool read_all(struct dc_results *results, char **paths)
{
    bool is_whole = true;
    FTS *tree = fts_open(paths, FTS_LOGICAL, by_name);
    if (!tree)
        error(EXIT_TROUBLE, errno, "cannot read the results");
    for (const FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_errno)
            error(0, entry->fts_errno, "%s", entry->fts_path);
        is_whole &=
            !entry->fts_errno && (!is_wanted(entry) || dc_read_results(results, entry->fts_path));
    }
    fts_close(tree);
    return is_whole;
}

int main(int count, char **arguments)
{
    static struct dc_results results;
    program_invocation_name = arguments[0] = "defcheck-merge";
    writer *write_results = read_options(count, arguments);
    bool is_whole = read_all(&results, arguments + optind);
    if (!results.files)
        error(EXIT_TROUBLE, 0, "found no results; runs leave them with --results-dir=FOLDER");
    write_results(stdout, &results);
    if (fflush(stdout) != 0 || ferror(stdout))
        error(EXIT_TROUBLE, errno, "cannot write");
    if (!is_whole)
        return EXIT_TROUBLE;
    return results.errors ? EXIT_ERRORS_FOUND : EXIT_SUCCESS;
}
