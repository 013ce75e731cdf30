// The text forms of times, dates, UUIDs and bytes.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

#include <boost/uuid/uuid.hpp>

#include <cstring>

namespace jsonplug::test {
namespace {

template <class T> void require_round_trip(const T& value, bool may_be_refused) {
    const auto text = core().try_serialize(value);
    require(text ? core().deserialize<T>(*text) == value : may_be_refused, "a value reads back");
}

template <class... T> void read_as(const std::string& text) {
    const auto check = [](const auto& result) {
        if (result) {
            require_round_trip(*result, false);
        }
    };
    (check(core().try_deserialize<T>(text)), ...);
}

} // namespace

void fuzz(std::string_view input) {
    using namespace std::chrono;
    using Thirds = sys_time<duration<std::int64_t, std::ratio<1, 3>>>;
    read_as<sys_time<nanoseconds>, sys_seconds, sys_time<duration<std::int32_t, std::ratio<60>>>,
            Thirds, sys_days, year_month_day, boost::uuids::uuid, std::vector<std::byte>>(
        '"' + std::string(input) + '"');

    const auto bytes = std::as_bytes(std::span(input));
    require_round_trip(std::vector(bytes.begin(), bytes.end()), false);
    if (std::int64_t ticks = 0; input.size() >= sizeof ticks) {
        std::memcpy(&ticks, input.data(), sizeof ticks);
        require_round_trip(sys_time<nanoseconds>(nanoseconds(ticks)), false);
        require_round_trip(Thirds(Thirds::duration(ticks)), true);
        require_round_trip(sys_days(days(ticks)), true);
    }
}

} // namespace jsonplug::test
