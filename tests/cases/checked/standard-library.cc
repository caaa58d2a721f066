// Checked C++ over stock libstdc++, with threads and exceptions, raises no alarm.
// expect: clean
// stock: yes
// libs: -pthread
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <future>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

struct alignas(128) Aligned {
    char byte = 1;
};

static std::optional<std::variant<char, std::string>> parse(const std::string &word)
{
    if (word.size() > 3)
        return std::nullopt;
    if (word.size() == 1)
        return word[0];
    return word;
}

static size_t work(int seed)
{
    std::stringstream stream;
    for (int i = 0; i < 2000; i++)
        stream << i * seed << ' ' << static_cast<char>(128 + i % 128) << ' ';
    std::map<std::string, bool> seen;
    std::vector<std::pair<char, double>> pairs;
    for (std::string word; stream >> word;) {
        auto parsed = parse(word);
        seen[word] = parsed && parsed->index();
        try {
            pairs.emplace_back(word[0], std::stod(word));
        } catch (const std::invalid_argument &error) {
            seen[error.what()] = true;
        }
    }
    std::sort(pairs.begin(), pairs.end());
    std::ofstream out("/dev/null");
    for (const auto &[word, flag] : seen)
        out << word << flag;
    return pairs.size();
}

int main()
{
    auto other = std::async(std::launch::async, work, 3);
    auto aligned = std::make_unique<Aligned>();
    bool right = work(7) == 2000 && other.get() == 2000 &&
                 reinterpret_cast<size_t>(aligned.get()) % 128 == 0;
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
