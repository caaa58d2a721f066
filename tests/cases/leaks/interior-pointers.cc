// C++ reaches these blocks only through their middles, and none is possibly lost.
// expect: clean
// options: --leak-check=full
// stock: yes
#define _GLIBCXX_USE_CXX11_ABI 0
#include <cstdint>
#include <cstdlib>
#include <string>

struct First {
    virtual ~First() = default;
    long value = 0;
};

struct Second {
    virtual ~Second() = default;
};

struct Both : First, Second {
};

std::string *narrow;
std::wstring *wide;
First *array;
Second *base;
uint64_t *after_length;

int main()
{
    narrow = new std::string("still in use at exit");
    narrow->reserve(100);
    wide = new std::wstring(L"so is this");
    array = new First[3];
    base = new Both;
    after_length = static_cast<uint64_t *>(calloc(4, sizeof(uint64_t)));
    *after_length++ = 3 * sizeof(uint64_t);
    return 0;
}
