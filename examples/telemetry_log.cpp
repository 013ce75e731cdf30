// Keeps readings in a MessagePack log.
//
//     telemetry_log FILE NAME PRICE [LEVEL]    appends a reading; a missing level is NaN
//     telemetry_log FILE                       prints the readings as JSON Lines
#include <jsonplug/jsonplug.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>

namespace telemetry {

struct Reading {
    std::string_view name;
    jsonplug::Decimal price;
    double level = 0;
};

void append(const jsonplug::JsonObjectSerializer& format, const char* file,
            const Reading& reading) {
    std::ofstream log(file, std::ios::binary | std::ios::app);
    jsonplug::RecordWriter writer(format, log);
    writer.write(reading);
    writer.finish();
}

/// It takes the log in pieces, as from a socket. Once warm, reading them allocates nothing.
void print_all(const jsonplug::JsonObjectSerializer& format, std::istream& log) {
    const auto json = jsonplug::load();
    jsonplug::PushReader reader(format);
    jsonplug::Borrowed<Reading> reading;
    std::string line;
    for (std::array<char, 16> piece{}; log;) {
        log.read(piece.data(), piece.size());
        reader.feed({piece.data(), static_cast<std::size_t>(log.gcount())});
        if (!log) {
            reader.finish();
        }
        while (const auto status = reader.next_into(reading)) {
            status->value();
            json->serialize(*reading, line, {.non_finite = jsonplug::NonFinite::null});
            std::cout << line << '\n';
        }
    }
}

} // namespace telemetry

int main(int argc, char** argv) {
    if (argc != 2 && argc != 4 && argc != 5) {
        std::cerr << "usage: telemetry_log FILE [NAME PRICE [LEVEL]]\n";
        return 2;
    }
    try {
        const auto msgpack = jsonplug::load_format("msgpack");
        if (argc > 2) {
            const double level = argc > 4 ? jsonplug::Value::parse(argv[4]).as<double>() : NAN;
            telemetry::append(*msgpack, argv[1], {argv[2], {argv[3]}, level});
        } else if (std::ifstream log(argv[1], std::ios::binary); log) {
            telemetry::print_all(*msgpack, log);
        } else {
            std::cerr << "cannot open " << argv[1] << '\n';
            return 1;
        }
    } catch (const jsonplug::Error& error) {
        std::cerr << error.message() << '\n';
        return 1;
    }
}
