# packages: golang-go
printf 'package main\nimport "fmt"\nfunc main() { fmt.Println(6 * 7) }\n' >main.go
export GOPROXY=off
checked go list -deps main.go
checked go tool compile -p main main.go
cksum main.o
