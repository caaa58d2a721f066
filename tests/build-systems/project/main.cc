// Leaves a field unset, unless it is given an argument.
#include "record.h"

#include <stdexcept>
#include <string>

int main(int count, char **words)
{
    record entry;
    entry.id = count;
    try {
        if (count > 1)
            throw std::runtime_error(words[1]);
    } catch (const std::exception &error) {
        entry.flags = std::string(error.what()).size();
    }
    return save_record(1, &entry) ? 0 : 2;
}
