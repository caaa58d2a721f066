"""The subcommands of defcheck-spec: each module has a docstring, add_arguments() and run()."""
