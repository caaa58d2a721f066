// libstdc++ calls malloc on behalf of checked code, so one unset byte of such a block counts.
// expect: Conditional jump or move
static volatile int sink;

int main()
{
    char *volatile bytes = new char[16];
    if (bytes[5])
        sink++;
    delete[] bytes;
}
