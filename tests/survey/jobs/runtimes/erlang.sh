# packages: erlang-base
# erl is a script that sets these and starts erlexec, which becomes the virtual machine.
export ROOTDIR=/usr/lib/erlang EMU=beam PROGNAME=erl
BINDIR=$(echo "$ROOTDIR"/erts-*/bin)
export BINDIR
checked "$BINDIR/erlexec" +sbwt none +sbwtdcpu none -noshell -eval '
{ok, Text} = file:read_file("words.txt"), Self = self(),
Workers = [spawn(fun() -> Self ! {self(), byte_size(L)} end) || L <- binary:split(Text, <<"\n">>, [global])],
io:format("~p ~s", [lists:sum([receive {W, N} -> N end || W <- Workers]), os:cmd("wc -l words.txt")]),
halt().'
