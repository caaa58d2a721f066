// Stock libstdc++ fills in what checked templates then read, in threads and through exceptions.
// expect: clean
// libs: -std=c++20 -pthread
#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <future>
#include <iomanip>
#include <map>
#include <optional>
#include <random>
#include <regex>
#include <sstream>
#include <unordered_map>
#include <variant>
#include <vector>

static std::optional<int> parse(const std::string &text)
{
    try {
        return std::stoi(text);
    } catch (const std::invalid_argument &) {
        return std::nullopt;
    }
}

static std::string work(int seed)
{
    std::mt19937 random(seed);
    std::map<int, std::variant<char, double, std::string>> values;
    std::unordered_map<std::string, std::optional<int>> parsed;
    std::vector<bool> bits;
    std::stringstream out;
    for (int i = 0; i < 200; i++) {
        char digits[40];
        std::string text(digits, std::to_chars(digits, digits + 40, random() / 7.0).ptr);
        values[random() % 50] = text;
        values[random() % 50] = 'c';
        parsed[text] = parse(i % 9 ? "12" : "x");
        bits.push_back(random() & 1);
        out << std::setw(20) << text << ' ' << parsed[text].value_or(0) << 1.5L << '\n';
    }
    long double number;
    out >> number;
    out << number << std::count(bits.begin(), bits.end(), true) << (bits == std::vector(bits));
    return std::regex_replace(out.str().substr(0, 500), std::regex("[0-4]+\\.(\\d)"), "$1");
}

int main()
{
    auto other = std::async(std::launch::async, work, 1);
    std::ofstream("text") << work(2) << other.get();
    for (const auto &entry : std::filesystem::directory_iterator("."))
        if (entry.path().filename() == "text" && entry.file_size() > 0)
            return 0;
    return 2;
}
