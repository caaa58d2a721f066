import "cycle.spec" #! imports form a cycle: cycle.spec -> cycle.spec
