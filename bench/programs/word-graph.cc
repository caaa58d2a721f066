// usage: word-graph COUNT
// Everyday C++ over the stock standard library: strings, streams, containers, smart pointers,
// virtual calls and exceptions. It links generated words in a graph and ranks their distances.
#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <queue>
#include <random>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace
{

struct Edge {
    virtual ~Edge() = default;
    virtual long cost() const = 0;
    size_t target = 0;
};

template <long factor> struct WeightedEdge : Edge {
    long cost() const override
    {
        return 1 + target % 7 * factor;
    }
};

struct Graph {
    std::unordered_map<std::string, size_t> numbers;
    std::vector<std::vector<std::unique_ptr<Edge>>> edges;

    size_t number(const std::string &word)
    {
        if (word.size() < 6)
            throw std::invalid_argument(word);
        auto [entry, is_new] = numbers.emplace(word, edges.size());
        if (is_new)
            edges.emplace_back();
        return entry->second;
    }

    void link(size_t from, size_t to)
    {
        if (to % 2)
            edges[from].push_back(std::make_unique<WeightedEdge<2>>());
        else
            edges[from].push_back(std::make_unique<WeightedEdge<3>>());
        edges[from].back()->target = to;
    }

    std::map<size_t, long> distances_from(size_t start) const
    {
        using Step = std::pair<long, size_t>;
        std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
        std::map<size_t, long> distances;
        for (steps.emplace(0, start); !steps.empty();) {
            auto [distance, word] = steps.top();
            steps.pop();
            if (distances.emplace(word, distance).second)
                for (const auto &edge : edges[word])
                    steps.emplace(distance + edge->cost(), edge->target);
        }
        return distances;
    }
};

Graph generate(long count)
{
    std::mt19937 random(1);
    std::stringstream text;
    for (long i = 0; i < count; i++)
        text << "word" << std::hex << random() % (count / 10 + 100) << ' ';

    Graph graph;
    size_t previous = graph.number("beginning");
    for (std::string word; text >> word;) {
        try {
            size_t next = graph.number(word);
            graph.link(std::exchange(previous, next), next);
        } catch (const std::invalid_argument &) {
            previous = 0;
        }
    }
    return graph;
}

} // namespace

int main(int count, char **words)
try {
    Graph graph = generate(std::stol(count == 2 ? words[1] : ""));
    for (size_t start = 0; start < 3; start++) {
        std::vector<long> ranked;
        for (auto [word, distance] : graph.distances_from(start))
            ranked.push_back(distance);
        std::sort(ranked.begin(), ranked.end());
        std::cout << ranked.size() << ' ' << ranked[ranked.size() / 2] << '\n';
    }
} catch (const std::exception &) {
    std::cerr << "usage: word-graph COUNT\n";
    return 2;
}
