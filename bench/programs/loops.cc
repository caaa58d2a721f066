// usage: loops AMOUNT
// Tight loops in header-only C++, all of which MemorySanitizer can follow: sorting and merging,
// hashing, and matrices. An amount of 1000 takes about a second natively.
#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <queue>
#include <vector>

namespace
{

class Random
{
public:
    uint32_t operator()()
    {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return state >> 33;
    }

private:
    uint64_t state = 1;
};

uint64_t fold(uint64_t hash, uint64_t value)
{
    return (hash ^ value) * 0x100000001b3U;
}

struct Record {
    uint32_t key, serial;
};

uint64_t sortAndMerge(Random &random)
{
    constexpr size_t count = 20000, kept = 500;
    std::vector<uint32_t> left(count), right(count), merged(2 * count);
    std::generate(left.begin(), left.end(), std::ref(random));
    std::generate(right.begin(), right.end(), std::ref(random));
    std::sort(left.begin(), left.end());
    std::sort(right.begin(), right.end());
    std::merge(left.begin(), left.end(), right.begin(), right.end(), merged.begin());

    std::vector<Record> records;
    records.reserve(count);
    for (uint32_t serial = 0; serial < count; serial++)
        records.push_back({merged[random() % merged.size()], serial});
    std::stable_sort(records.begin(), records.end(),
                     [](const Record &a, const Record &b) { return a.key < b.key; });

    std::priority_queue<uint32_t> smallest;
    for (const Record &record : records) {
        smallest.push(record.serial ^ record.key % count);
        if (smallest.size() > kept)
            smallest.pop();
    }
    return std::accumulate(merged.begin(), merged.end(), uint64_t{smallest.top()}, fold);
}

// Open addressing; a key of 0 marks a free slot.
class Counter
{
public:
    void add(uint64_t key)
    {
        if (2 * used >= slots.size())
            grow();
        Slot &slot = find(key);
        used += !slot.key;
        slot.key = key;
        slot.count++;
    }

    uint64_t count(uint64_t key)
    {
        return find(key).count;
    }

private:
    struct Slot {
        uint64_t key, count;
    };

    Slot &find(uint64_t key)
    {
        size_t mask = slots.size() - 1, index = key * 0x9e3779b97f4a7c15U >> 32 & mask;
        while (slots[index].key && slots[index].key != key)
            index = (index + 1) & mask;
        return slots[index];
    }

    void grow()
    {
        std::vector<Slot> old(2 * slots.size());
        old.swap(slots);
        for (const Slot &slot : old)
            if (slot.key)
                find(slot.key) = slot;
    }

    std::vector<Slot> slots = std::vector<Slot>(16);
    size_t used = 0;
};

uint64_t countWords(Random &random)
{
    constexpr size_t length = 150000, wordLength = 7;
    std::vector<char> text(length);
    for (char &letter : text)
        letter = "acgt"[random() % 4];
    auto wordAt = [&](size_t start) {
        return std::accumulate(&text[start], &text[start + wordLength], uint64_t{1}, fold) | 1;
    };
    Counter counter;
    for (size_t start = 0; start + wordLength < length; start++)
        counter.add(wordAt(start));
    uint64_t hash = 0;
    for (size_t start = 0; start + wordLength < length; start++)
        hash = fold(hash, counter.count(wordAt(start)));
    return hash;
}

template <typename Number> class Matrix
{
public:
    Matrix(size_t size, Random &random) : size(size), cells(size * size)
    {
        for (Number &cell : cells)
            cell = random() % 100;
    }

    Number &operator()(size_t row, size_t column)
    {
        return cells[row * size + column];
    }

    uint64_t checksum() const
    {
        return std::accumulate(cells.begin(), cells.end(), uint64_t{0}, fold);
    }

private:
    size_t size;
    std::vector<Number> cells;
};

uint64_t multiplyAndRoute(Random &random, size_t size)
{
    Matrix<double> a(size, random), b(size, random), product(size, random);
    for (size_t row = 0; row < size; row++)
        for (size_t column = 0; column < size; column++) {
            double sum = 0;
            for (size_t k = 0; k < size; k++)
                sum += a(row, k) * b(k, column);
            product(row, column) = sum;
        }

    Matrix<int> distance(size, random);
    for (size_t via = 0; via < size; via++)
        for (size_t from = 0; from < size; from++)
            for (size_t to = 0; to < size; to++)
                distance(from, to) =
                    std::min(distance(from, to), distance(from, via) + distance(via, to));
    return fold(product.checksum(), distance.checksum());
}

} // namespace

int main(int count, char **words)
{
    constexpr long amountPerRound = 14;
    long amount = count == 2 ? std::strtol(words[1], nullptr, 10) : 0;
    if (amount <= 0) {
        std::fputs("usage: loops AMOUNT\n", stderr);
        return 2;
    }
    Random random;
    uint64_t checksum = 0;
    for (long done = 0; done < amount; done += amountPerRound) {
        checksum = fold(checksum, sortAndMerge(random));
        checksum = fold(checksum, countWords(random));
        checksum = fold(checksum, multiplyAndRoute(random, 110 + random() % 20));
    }
    std::printf("%" PRIx64 "\n", checksum);
}
