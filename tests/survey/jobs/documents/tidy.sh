# packages: tidy
checked tidy -quiet -indent page.html
