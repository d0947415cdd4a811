#include "fuzz/mutation.hpp"

#include "level/spec/level.hpp"
#include "support/read_file.hpp"

#include <array>
#include <filesystem>
#include <list>
#include <map>
#include <random>

namespace ferretsim::fuzz {
namespace {

/// A value, and the keys that lead to it, as in ".bodies..position".
struct Node {
    Json* value;
    std::string context;
};

void unpackRows(Json& table) {
    const std::vector<double>& numbers = *table.packedRows;
    Json row = table.items.front();
    for (std::size_t next = 0; next < numbers.size(); table.items.push_back(row))
        for (Json& cell : row.items)
            cell.number = numbers[next++];
    table.packedRows = {};
}

void gather(Json& value, const std::string& context, std::vector<Node>& nodes) {
    if (value.packedRows)
        unpackRows(value);
    nodes.push_back({&value, context});
    for (Json& item : value.items)
        gather(item, context + '.' + item.key, nodes);
}

/// Every value of the example levels.
struct Donors {
    Donors() {
        const std::filesystem::path source = FERRETSIM_SOURCE_DIR;
        for (const char* folder : {"levels", "tests/level/data"})
            for (const auto& file : std::filesystem::directory_iterator(source / folder))
                if (file.path().extension() == ".json")
                    gather(roots.emplace_back(parseJson(readFile(file.path(), mostLevelBytes), "")), "", all);
        for (const Node& node : all)
            byContext[node.context].push_back(node);
    }

    std::list<Json> roots;
    std::vector<Node> all;
    std::map<std::string, std::vector<Node>> byContext;
};

class Mutation {
public:
    explicit Mutation(unsigned seed) : random_(seed) {}

    void change(Json& root) {
        std::vector<Node> nodes;
        gather(root, "", nodes);
        const Node& node = oneOf(nodes);
        Json& value = *node.value;
        const auto choice = random_() % 8;
        if (choice == 0)
            replace(value, *oneOf(nodes).value);
        else if (choice == 1)
            replace(value, donorFor(node));
        else if (choice == 2 && !value.items.empty())
            value.items.erase(value.items.begin() + std::ptrdiff_t(random_() % value.items.size()));
        else if (value.is(Json::Kind::Number))
            value.number = random_() % 4 == 0 ? -oneOf(edges) : oneOf(edges);
        else if (value.is(Json::Kind::List) || value.is(Json::Kind::Object))
            addItem(value, donorFor(node));
        else
            replace(value, like(value, nodes));
    }

private:
    static constexpr std::array edges{0.0,  0.5,  1.0,   2.0,    3.0,   180.0,  1e-9,    1e-20,  1e4,
                                      1e10, 1e20, 1e100, 1e-100, 1e160, 1e-160, 1.7e308, 5e-324, 0x1p31};

    template <class List>
    const typename List::value_type& oneOf(const List& list) {
        return list[random_() % list.size()];
    }

    const Json& donorFor(const Node& node) {
        static const Donors donors;
        const auto alike = donors.byContext.find(node.context);
        return *oneOf(alike != donors.byContext.end() ? alike->second : donors.all).value;
    }

    /// Of the same kind, so that a name may come to stand for something else in the level.
    const Json& like(const Json& value, std::vector<Node> nodes) {
        std::erase_if(nodes, [&](const Node& node) { return !node.value->is(value.kind); });
        return *oneOf(nodes).value;
    }

    static void replace(Json& value, const Json& other) {
        Json copy = other; // which may lie inside it
        copy.key = value.key;
        value = std::move(copy);
    }

    void addItem(Json& value, const Json& donor) {
        if (!donor.is(value.kind) || donor.items.empty())
            return;
        const Json& item = oneOf(donor.items);
        if (value.is(Json::Kind::Object))
            std::erase_if(value.items, [&](const Json& member) { return member.key == item.key; });
        value.items.push_back(item);
    }

    std::mt19937 random_;
};

} // namespace

std::string mutatedLevel(std::string_view text, unsigned seed) {
    Json root = parseJson(text, "");
    Mutation mutation(seed);
    for (unsigned i = 0; i <= seed % 2; ++i)
        mutation.change(root);
    return textOf(root);
}

} // namespace ferretsim::fuzz
