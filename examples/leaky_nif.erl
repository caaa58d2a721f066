%% Loads leaky-nif.c from the current folder, and calls it ten times.
-module(leaky_nif).
-export([run/0, log_sample/1]).

run() ->
    ok = erlang:load_nif("./leaky_nif", 0),
    io:format("wrote ~b bytes~n", [lists:sum([log_sample(N) || N <- lists:seq(1, 10)])]).

log_sample(_) ->
    erlang:nif_error(not_loaded).
