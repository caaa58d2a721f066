# packages: g++
cat >throw.cc <<'END'
#include <cstdio>
template <int N> struct Fib { enum { value = Fib<N - 1>::value + Fib<N - 2>::value }; };
template <> struct Fib<1> { enum { value = 1 }; };
template <> struct Fib<0> { enum { value = 0 }; };
int main() { try { throw int(Fib<30>::value); } catch (int n) { std::printf("%d\n", n); } }
END
checked g++ -O1 throw.cc -o throw
./throw
