#include "engine/direct_calls.hpp"

#include "engine/text_reading.hpp"
#include "engine/workspace.hpp"
#include "json/text_writer.hpp"

namespace jsonplug::detail {

bool DirectReading::take_back(const jsonplug_direct_reading* reading, const jsonplug_type* type,
                              void* object, const char* text, std::size_t size,
                              std::uint32_t depth) noexcept {
    const auto& self = *static_cast<const DirectReading*>(reading);
    self.bytes_handed_back += size;
    return depth <= self.max_depth && guarded([&] {
               return fits_by_reference({text, size},
                                        {type, object, self.max_depth - depth, *self.options});
           });
}

bool DirectWriting::take_back(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                              const void* object, std::uint32_t depth) noexcept {
    const auto& self = *static_cast<const DirectWriting*>(writing);
    auto& text = *static_cast<StringOutput*>(self.output);
    return depth <= self.max_depth && guarded([&] {
               WorkspaceLease workspace;
               const std::size_t before = text.size();
               TextWriter writer(text, *self.options, depth);
               const bool complete =
                   walk(*type, object, writer, self.max_depth - depth, workspace->walker).complete;
               self.bytes_handed_back += text.size() - before;
               workspace.used_for(text.size() - before);
               return complete;
           });
}

} // namespace jsonplug::detail
