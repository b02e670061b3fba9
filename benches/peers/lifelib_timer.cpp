// Times one of lifelib's engines on a macrocell file, through its public headers.
//
// Usage: lifelib-timer tile28|tile44|hash|stream FILE.mc GENERATIONS
//        lifelib-timer edit OPERATION FILE.mc LEFT TOP WIDTH HEIGHT [OFF.mc ON.mc]
// The operations are those of edits.rs, and the rectangle is the bounds of FILE.
// Prints "loaded", then the time in seconds and the population modulo 2^30 + 3.

#include <chrono>
#include <iostream>
#include <sstream>
#include <string>

#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

constexpr uint64_t MEMORY_MIB = 4000;
constexpr uint32_t MODULUS = (1u << 30) + 3;

template <typename Step> void print_time(Step step) {
    std::cout << "loaded" << std::endl;
    const auto start = std::chrono::steady_clock::now();
    step();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << "seconds " << taken.count() << std::endl;
}

template <typename Tiles> void run_tiles(const std::string &file, uint64_t generations) {
    Tiles tiles;
    {
        apg::lifetree<uint32_t, 1> tree(MEMORY_MIB);
        std::vector<apg::bitworld> planes;
        planes.push_back(apg::pattern(&tree, file).flatlayer(0));
        tiles.insertPattern(planes);
    }
    print_time([&] { tiles.advance(0, 0, generations); });
    std::cout << "population " << tiles.totalPopulation() % MODULUS << std::endl;
}

template <typename Tree> void run_tree(const std::string &file, uint64_t generations) {
    Tree tree(MEMORY_MIB);
    apg::pattern cells(&tree, file);
    print_time([&] { cells = cells.advance("b3s23", generations); });
    std::cout << "population " << cells.popcount(MODULUS) << std::endl;
}

// Counts the isolated gliders in each of their 16 phases and orientations.
uint64_t count_gliders(apg::lifetree<uint32_t, 1> &tree, apg::pattern &cells) {
    const apg::pattern halo = apg::pattern(&tree, "3o$3o$3o!", "b3s23").shift(-1, -1);
    apg::pattern glider(&tree, "bo$2bo$3o!", "b3s23");
    uint64_t count = 0;
    for (int phase = 0; phase < 4; phase++) {
        for (const char *turn : {"identity", "rot90", "rot180", "rot270"}) {
            apg::pattern live = glider[phase].transform(turn, 0, 0);
            count += cells.match(live, live.convolve(halo) - live).popcount(MODULUS);
        }
    }
    return count;
}

int run_edit(char **arguments) {
    apg::lifetree<uint32_t, 1> tree(MEMORY_MIB);
    const std::string operation = arguments[0];
    apg::pattern cells(&tree, arguments[1]);
    const int64_t width = std::stoll(arguments[4]), height = std::stoll(arguments[5]);
    // Its macrocell origin is one row off Golly's.
    const int64_t left = std::stoll(arguments[2]), top = std::stoll(arguments[3]) - 1;
    uint64_t answer = 0;
    bool has_answer = false;
    if (operation == "erase") {
        print_time([&] { cells = cells.rmrect(left, top, width / 2, height / 2); });
    } else if (operation == "crop") {
        print_time([&] { cells = cells.subrect(left, top, width / 2, height / 2); });
    } else if (operation == "shift") {
        print_time([&] { cells = cells.shift(1001, -333); });
    } else if (operation == "mirror") {
        print_time([&] { cells = cells.transform("flip_x", 0, 0); });
    } else if (operation == "rotate-and-save") {
        std::ostringstream text;
        print_time([&] {
            cells = cells.transform("rot90", 0, 0);
            cells.write_macrocell(text);
        });
    } else if (operation == "xor-generations") {
        const apg::pattern later = cells[1];
        print_time([&] { cells = cells ^ later; });
    } else if (operation == "side-by-side") {
        print_time([&] { cells = cells | cells.shift(width + 101, 7); });
    } else if (operation == "metafy") {
        // Its pitch is half the side of a tile's root, so the tiles go into one quarter of theirs.
        const apg::pattern off = apg::pattern(&tree, arguments[6]).shift(1024, 1024);
        const apg::pattern on = apg::pattern(&tree, arguments[7]).shift(1024, 1024);
        // It takes the cells in two layers: state 1 becomes the first tile, and state 2 the second.
        apg::lifetree<uint32_t, 2> layers(MEMORY_MIB);
        apg::pattern live(&layers, arguments[1]);
        const apg::pattern box(&layers, layers.rectangle(left, top, width, height), "b3s23");
        apg::pattern states = (box - live) | (live << 1);
        print_time([&] { cells = states.metafy(off, on); });
    } else if (operation == "count-gliders") {
        has_answer = true;
        print_time([&] { answer = count_gliders(tree, cells); });
    } else {
        return 2;
    }
    std::cout << "population " << (has_answer ? answer : cells.popcount(MODULUS)) << std::endl;
    return 0;
}

int main(int count, char **arguments) {
    if (count >= 8 && std::string(arguments[1]) == "edit") {
        return run_edit(arguments + 2);
    }
    if (count != 4) {
        return 2;
    }
    const std::string engine = arguments[1], file = arguments[2];
    const uint64_t generations = std::stoull(arguments[3]);
    if (engine == "tile28") {
        run_tiles<apg::upattern<apg::VTile28, 28, 28>>(file, generations);
#ifdef __AVX512F__
    } else if (engine == "tile44") {
        run_tiles<apg::upattern<apg::VTile44, 28, 44>>(file, generations);
#endif
    } else if (engine == "hash") {
        run_tree<apg::lifetree<uint32_t, 1>>(file, generations);
    } else if (engine == "stream") {
        run_tree<apg::streamtree<uint32_t, 1>>(file, generations);
    } else {
        return 2;
    }
}
